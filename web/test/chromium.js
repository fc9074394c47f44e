// Helpers for tests that play the game in Chromium. Screenshots go to the folder that SCREENSHOTS
// names, if it is set.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { chromiumOptions, serve } from "./browser.js";
import { cellsIn, eventually } from "./pictures.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("./pictures.js").Point} Point */

export const DESKTOP = { viewport: { width: 800, height: 600 } };
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const server = await serve();
export const { url } = server;
after(() => server.close());

/**
 * @typedef {object} Profile
 * @property {() => Promise<Page>} restart Quits the browser, starts it again, and gives its new tab.
 * @property {string} folder Where the browser keeps the profile.
 */

/**
 * Runs `play` in a fresh browser profile. The profile is on disk, as a player's is, because a
 * private one stores large values differently. The test fails if the page reports an unexpected
 * error, or requests anything but its own files.
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page, log: string[], profile: Profile) => Promise<void>} play
 * @param {RegExp} [expected] Matches the errors that the test expects, which do not fail it.
 */
export async function inBrowser(options, play, expected) {
  const folder = mkdtempSync(join(tmpdir(), "lifelapse-profile-"));
  /** @type {string[][]} */
  const [faults, log] = [[], []];
  /** @type {import("playwright-core").BrowserContext | undefined} */
  let context;
  const restart = async () => {
    await context?.close();
    const permissions = ["clipboard-read", "clipboard-write"];
    context = await chromium.launchPersistentContext(folder, { ...chromiumOptions(options.deviceScaleFactor), ...options, permissions });
    context.setDefaultTimeout(120_000);
    context.on("console", (message) => (message.type() === "error" || message.text().includes("%cERROR") ? faults : log).push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("blob:") || faults.push(request.url()));
    return context.pages()[0];
  };
  try {
    await play(await restart(), log, { restart, folder });
    assert.deepEqual(faults.filter((fault) => !expected?.test(fault)), []);
  } finally {
    await context?.close();
    rmSync(folder, { recursive: true });
  }
}

/** @param {Page} page @param {string} address */
export async function load(page, address = url) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.locator("#cover").waitFor({ state: "hidden" });
}

/**
 * Presses one of the game's controls with the mouse, or with a finger on a phone. It is found through
 * the page's elements for screen readers.
 * @param {Page} page @param {string | RegExp} name @param {"button" | "textbox"} role
 */
export async function press(page, name, role = "button") {
  await page.evaluate(() => document.querySelector("#reader:not([hidden])")?.dispatchEvent(new MouseEvent("click")));
  const controls = page.getByRole(role, { name, exact: true });
  await controls.last().waitFor();
  // The pause lets the layout come to rest, and keeps two presses from being a double click.
  await sleep(1000);
  // Screen readers are also told of the items that a list has scrolled out of sight.
  const foot = await page.evaluate(() => innerHeight);
  const measure = () => controls.all().then((all) => Promise.all(all.map((control) => control.boundingBox())));
  const inSight = async () => (await measure()).filter((box) => box && box.y + box.height / 2 < foot).at(-1);
  let box = await inSight();
  if (!box) {
    const below = (await measure()).at(-1);
    assert.ok(below, `${name} has no place`);
    await page.mouse.move(below.x + below.width / 2, foot - 30);
    await sleep(500);
    await page.mouse.wheel(0, below.y + below.height - foot + 20);
    await sleep(2000);
    box = await inSight();
  }
  assert.ok(box, `${name} is not in sight`);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (await page.evaluate(() => navigator.maxTouchPoints > 0)) await page.touchscreen.tap(x, y);
  else await page.mouse.click(x, y, { delay: 100 });
}

/** @param {string[]} log @param {string} words */
export const toast = (log, words) => eventually(() => assert.ok(log.some((line) => line.includes(words)), `no toast says ${words}: ${log}`));

/** @param {Page} page @param {string} name */
export const keep = async (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

/** @param {Page} page */
export const cellsOn = async (page, side = 10) => cellsIn(PNG.sync.read(await page.screenshot()), side);

/** @param {Page} page @param {Point[]} cells */
export const shows = (page, cells, side = 10) => eventually(async () => assert.deepEqual(await cellsOn(page, side), cells));

/** @param {Page} page @param {string} keys */
export async function downloaded(page, keys) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(keys)]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

/** @param {Page} page */
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** @param {Page} page @param {string} name @param {string} text */
export const drop = (page, name, text) =>
  page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector("canvas")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [name, text]);
