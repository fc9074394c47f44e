// Tests of tours, wonders, tabs, collections and the page's bare form.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { DESKTOP, PHONE, inBrowser, keep, load, press, url } from "./chromium.js";

/** @typedef {import("playwright-core").Page} Page */

const TOURED = `#C [[ LABEL 1 -3 16 "<b>A glider</b>" ZOOM 16 GPS 10 "It starts here." PAUSE 2 T 20 X 5 Y 5 "It has moved." PAUSE 9 ]]
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!`;

/** Waits until the game tells a screen reader of these words. @param {Page} page @param {string} words */
async function says(page, words) {
  await page.evaluate(() => document.querySelector("#reader:not([hidden])")?.dispatchEvent(new MouseEvent("click")));
  await page.getByText(words).or(page.getByRole("button", { name: words })).first().waitFor({ state: "attached" });
}

test("the bare form plays a link's tour in a frame, and touches no storage", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await page.addInitScript(() => {
      for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
        Object.defineProperty(window, name, { get: () => console.log(`touched ${name}`) });
      }
      navigator.serviceWorker.register = async () => assert.fail("a worker was registered");
    });
    const fragment = deflateSync(`speed = 15.0\npaused = false\nview = { cell = [0, 0], offset = [0.0, 0.0], cell_width = 10.0 }\ncells = '''\n${TOURED}'''`).toString("base64url");
    await page.route(`${url}host`, (route) =>
      route.fulfill({ contentType: "text/html", body: `<iframe src="${url}?bare#v1=${fragment}" width="640" height="480"></iframe>` }),
    );
    await page.goto(`${url}host`);
    const frame = /** @type {Page} */ (/** @type {unknown} */ (page.frames()[1]));
    await frame.locator("#cover").waitFor({ state: "hidden" });
    await says(frame, "It has moved.");
    await keep(page, "bare");
    assert.equal(await frame.getByRole("button", { name: "Menu" }).count(), 0);
    assert.deepEqual(log.filter((line) => line.startsWith("touched")), []);
  }));

test("tabs, a tour and a collection are used by touch, and outlast the browser", () =>
  inBrowser(PHONE, async (first, _, profile) => {
    const file = (/** @type {string} */ name, /** @type {string} */ text) => {
      writeFileSync(join(profile.folder, name), text);
      return join(profile.folder, name);
    };
    const files = [file("toured.rle", TOURED), file("row.rle", "#N A long row\nx = 10, y = 1\n10o!")];
    execFileSync("python3", ["-m", "zipfile", "--create", "Mine.zip", ...files], { cwd: profile.folder });
    await load(first);
    await first.setInputFiles("#file", files);
    await says(first, "A long row");
    await first.setInputFiles("#file", join(profile.folder, "Mine.zip"));
    await says(first, "Library");
    await sleep(3000);

    const page = await profile.restart();
    await load(page);
    await press(page, "toured");
    for (const name of ["Menu", "Library"]) await press(page, name);
    await press(page, "Search the library", "textbox");
    await sleep(1000);
    await page.keyboard.type("long row", { delay: 100 });
    await says(page, "A long row");
    await keep(page, "collection");
  }));

test("a phone plays Life inside Life to its end, and a finger sets the adder", () =>
  inBrowser(PHONE, async (page, log) => {
    await load(page, `${url}#wonder=life-in-life`);
    await says(page, "So each circuit is a cell.");
    await says(page, "983,040");
    await keep(page, "life-in-life");

    for (const name of ["Menu", "Wonders", /^A machine that adds/]) await press(page, name);
    await says(page, "Press a digit at the top");
    await press(page, "The 8 of the first number");
    await sleep(8000);
    await keep(page, "adder");
    await page.getByText("Press a digit at the top").waitFor({ state: "detached" });
    assert.deepEqual(log.filter((line) => line.includes("WARN%c src/toasts")), []);
  }));
