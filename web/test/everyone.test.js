// Tests of what lets anyone play: their own script and keyboard, the share sheet, reduced motion and
// screen readers. They need system fonts for Japanese, Arabic and Devanagari.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { DESKTOP, PHONE, cellsOn, clipboard, downloaded, inBrowser, keep, load, press, toast, url } from "./chromium.js";
import { eventually } from "./pictures.js";

/** @typedef {import("playwright-core").Page} Page */

/** The start of `lifelapse duel --seed 1`. */
const SEED_1 = `
#CXRLE Pos=-9,-8
x = 18, y = 16, rule = Immigration:P18,16
9.B2A4.B$7.A$6.AB.A.ABA.B.A$B12.B2.BA$.A2.A.2B2.A3.A.B$B2.A3.B$.BAB5.A
3.A2.B$3.B2.B2AB2.2A$4.2B2.A2BA2.A$.A2.B3.B5.ABA$10.A3.B2.A$.A.B3.B2.
2A.B2.B$BA2.A12.A$B.A.BAB.B.AB$10.B$.A4.2BA!
`;

/** @param {Page} page @param {string} id */
const focuses = (page, id) => eventually(async () => assert.equal(await page.evaluate(() => document.activeElement?.id), id));

/** Clears the board, and opens the field for words. @param {Page} page */
async function openWords(page) {
  await load(page);
  await page.keyboard.press("c");
  await page.keyboard.press("t");
  await focuses(page, "typing");
}

/** Waits until the game's field holds `text`, and leaves it all selected. @param {Page} page @param {string} text */
const holds = (page, text) =>
  eventually(async () => {
    await page.keyboard.press("Control+a");
    await sleep(500);
    await page.keyboard.press("Control+c");
    await sleep(500);
    assert.equal(await clipboard(page), text);
  });

/** Calls a function of one of the page's modules. @param {Page} page @param {string} file @param {string} name @param {unknown[]} values */
const call = (page, file, name, ...values) =>
  page.evaluate(async ({ module, name, values }) => (await import(module))[name](...values), { module: url + file, name, values });

/** Gives the page a share sheet that logs what it is offered, and ends as the page's `name` says. @param {Page} page */
const fakeShareSheet = (page) =>
  page.addInitScript(() => {
    navigator.canShare = () => true;
    navigator.share = async (data) => {
      console.log(`shared ${data?.url ?? data?.files?.[0].type}`);
      if (window.name) throw new DOMException("", window.name);
    };
  });

test("an input method, a dead key and AltGr reach a field, whose own keys still work", () =>
  inBrowser(DESKTOP, async (page) => {
    await openWords(page);
    const session = await page.context().newCDPSession(page);
    const compose = (/** @type {string} */ text) => session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await page.keyboard.type("Jos");
    await compose("´");
    await page.keyboard.insertText("é");
    await compose("や");
    await compose("やま");
    await page.keyboard.insertText("山");
    await compose("た");
    await compose("");
    // A browser on Windows reports AltGr as Ctrl and then AltGraph.
    await page.keyboard.down("Control");
    await page.keyboard.down("AltGraph");
    await page.keyboard.insertText("ą");
    await page.keyboard.up("Control");
    await page.keyboard.up("AltGraph");
    await holds(page, "José山ą");

    await page.keyboard.type("abcx");
    for (const key of ["Backspace", "Shift+ArrowLeft"]) await page.keyboard.press(key);
    await sleep(1000);
    await page.keyboard.press("Control+x");
    await eventually(async () => assert.equal(await clipboard(page), "c"));
    await page.keyboard.press("Home");
    await sleep(1000);
    await page.keyboard.press("Control+v");
    await holds(page, "cab");
    await page.keyboard.press("Escape");
    await focuses(page, "game");
  }));

test("a name in any script is written in cells, with the browser's fonts", () =>
  inBrowser(DESKTOP, async (page) => {
    await openWords(page);
    await page.keyboard.insertText("山田 محمد नमस्ते");
    await sleep(1500);
    await keep(page, "scripts-typed");
    await page.keyboard.press("Enter");
    await focuses(page, "game");
    await sleep(1500);
    await page.mouse.click(400, 300);
    await eventually(async () => {
      const saved = readFileSync((await downloaded(page, "Control+s")).path, "utf8");
      assert.ok(Number(/^x = (\d+)/m.exec(saved)?.[1]) > 100, saved);
    });
    await keep(page, "scripts-stamped");

    assert.equal(await call(page, "lettering.js", "missingLetter", "aé山 محمد\u200c नमस्ते"), undefined);
    assert.equal(await call(page, "lettering.js", "missingLetter", "山\u0379"), 0x379);
    assert.equal(await call(page, "lettering.js", "missingLetter", "山\u{3fff0}"), 0x3fff0);
  }));

test("a link goes to the share sheet, and is copied only if the sheet fails", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await fakeShareSheet(page);
    await load(page);
    await page.evaluate(() => navigator.clipboard.writeText("untouched"));
    for (const [ending, copied] of [["", "untouched"], ["AbortError", "untouched"], ["NotAllowedError", `${url}#NotAllowedError`]]) {
      await page.evaluate((ending) => void (window.name = ending), ending);
      await call(page, "sharing.js", "shareLink", `${url}#${ending}`, `Copied after ${ending}.`);
      await toast(log, `shared ${url}#${ending}`);
      assert.equal(await clipboard(page), copied);
    }
    await page.locator("[aria-live]").getByText("Copied after NotAllowedError.").waitFor({ state: "attached" });
    assert.equal(log.filter((line) => line.includes("Copied after")).length, 1);
  }));

test("on a phone a finished video is offered for sharing", () =>
  inBrowser(PHONE, async (page, log) => {
    await fakeShareSheet(page);
    await load(page, `${url}#pattern=glider`);
    await toast(log, "Glider");
    await sleep(2000);
    await downloaded(page, "e");
    await toast(log, "send it to another app");
    await keep(page, "sharing-offer");
    await call(page, "sharing.js", "shareFile");
    await toast(log, "shared video/mp4");
  }));

test("on a phone Back closes a page, then a puzzle, and only then leaves the game", () =>
  inBrowser(PHONE, async (page) => {
    const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
    const goBack = async () => {
      await sleep(1000);
      await page.evaluate(() => history.back());
    };
    await load(page);
    for (const name of ["Menu", "Close", "Take the tour", "Menu"]) await press(page, name);
    await button("Library").waitFor();
    await goBack();
    await button("Leave").waitFor();
    await goBack();
    await button("Random").waitFor();
    await goBack();
    await page.waitForURL("about:blank");
  }));

test("a duel is played by touch, outlasts the browser, and gets the desktop's move from the computer", () =>
  inBrowser(PHONE, async (first, _, profile) => {
    const duel = `start = """${SEED_1}"""\nmoves = []\nlevel = "hard"`;
    await load(first, `${url}#d1=${deflateSync(duel).toString("base64url")}`);
    for (const name of ["Skip lesson", "Pass", "Play"]) await press(first, name);
    const moves = async (/** @type {Page} */ page) => (await call(page, "storage.js", "load", "duels", 10_000))?.match(/moves = (.*) }/)?.[1];
    await eventually(async () => assert.equal(await moves(first), "[[], [[-1, 2], [-3, -4], [-6, 0]]]"));
    await keep(first, "duel");
    await sleep(2000);

    const page = await profile.restart();
    await load(page);
    await press(page, "Carry on with it");
    await page.getByText("Your move.").waitFor({ state: "attached" });
    await press(page, "Take back");
    await eventually(async () => assert.equal(await moves(page), "[]"));
  }));

test("with reduced motion the game and its links start paused and calm", () =>
  inBrowser({ ...DESKTOP, reducedMotion: "reduce" }, async (page, log) => {
    const isStill = async () => {
      await eventually(async () => assert.ok((await cellsOn(page)).length > 0));
      await sleep(1500);
      const before = await cellsOn(page);
      for (let look = 0; look < 4; look++) assert.deepEqual(await cellsOn(page), before);
    };
    await load(page);
    await isStill();
    const settings = () => call(page, "storage.js", "load", "settings", 10_000);
    await eventually(async () => assert.match(await settings(), /calm = true/));
    await load(page, `${url}#pattern=r-pentomino`);
    await toast(log, "R-pentomino");
    await isStill();
    assert.equal(await call(page, "accessibility.js", "hasChosenCalm"), false);
  }));

test("the browser leaves the game's keys alone", () =>
  inBrowser(DESKTOP, async (page) => {
    await load(page);
    const isBlocked = (/** @type {{ key: string, ctrlKey?: boolean, metaKey?: boolean, shiftKey?: boolean }} */ key) =>
      page.evaluate((key) => !document.querySelector("canvas")?.dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true })), key);
    for (const key of ["Tab", "PageUp", "PageDown", "F10"]) assert.ok(await isBlocked({ key }), key);
    for (const key of "+=-0") assert.ok((await isBlocked({ key, ctrlKey: true })) && (await isBlocked({ key, metaKey: true })), key);
    assert.ok(await isBlocked({ key: "Tab", shiftKey: true }));
    for (const key of ["Tab", "PageDown", "l"]) assert.ok(!(await isBlocked({ key, ctrlKey: true })), key);
  }));

test("a screen reader finds the controls, presses one, and follows the game's focus", () =>
  inBrowser(DESKTOP, async (page) => {
    await load(page);
    await page.getByRole("button", { name: "Show the controls to a screen reader" }).dispatchEvent("click");
    await page.getByRole("button", { name: "Clear", exact: true }).dispatchEvent("click");
    await page.getByText("Population 0").waitFor({ state: "attached" });
    await page.keyboard.press("Tab");
    const random = await page.getByRole("button", { name: "Random", exact: true }).getAttribute("id");
    await eventually(async () => assert.equal(await page.locator("canvas").getAttribute("aria-activedescendant"), random));
  }));
