// Tests that play the game in Chromium, through real input events.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, PHONE, cellsOn, clipboard, downloaded, drop, inBrowser, keep, load, press, shows, toast, url } from "./chromium.js";
import { GLIDER, cellsIn, eventually } from "./pictures.js";

/** Waits until the board, when copied, has these cells. @param {import("playwright-core").Page} page @param {string} cells */
const holds = (page, cells) =>
  eventually(async () => {
    await page.keyboard.press("Control+c");
    assert.ok((await clipboard(page)).endsWith(`\n${cells}\n`));
  });

test("a glider is drawn, run, filmed, rewound, and there after a reload", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await load(page);
    await eventually(async () => assert.ok((await cellsOn(page)).length > 0));
    await keep(page, "desktop");
    await page.keyboard.press("Space");
    await page.keyboard.press("c");
    for (const [x, y] of GLIDER) await page.mouse.click(405 + 10 * x, 305 + 10 * y);
    await shows(page, GLIDER);

    await page.keyboard.type("--- ");
    await eventually(async () => assert.ok((await cellsOn(page))[0][1] >= 2));
    await page.keyboard.press("Space");
    const video = await downloaded(page, "e");
    assert.match(video.name, /^lifelapse-.*\.mp4$/);
    const decoded = spawnSync("ffmpeg", ["-v", "warning", "-i", video.path, "-f", "rawvideo", "-pix_fmt", "rgba", "-"], { maxBuffer: 1 << 30 });
    assert.deepEqual([decoded.status, `${decoded.stderr}`], [0, ""]);
    const last = { width: 800, height: 600, data: decoded.stdout.subarray(-800 * 600 * 4) };
    assert.equal(cellsIn(last, 10).length, 5);
    await toast(log, "Saved lifelapse-");

    const stopped = cellsIn(last, 10);
    await shows(page, stopped);
    await load(page);
    await shows(page, stopped);
    await page.keyboard.press("Home");
    await shows(page, GLIDER);
    assert.equal(await page.evaluate(() => scrollY), 0);
  }));

test("patterns come and go by clipboard, file and link", () =>
  inBrowser(DESKTOP, async (page, log) => {
    // The handler is registered early, since the browser takes a while to start intercepting file
    // pickers.
    page.on("filechooser", (chooser) => chooser.setFiles({ name: "row.cells", mimeType: "text/plain", buffer: Buffer.from("OOOO\n") }));
    await load(page);
    await page.evaluate(() => navigator.clipboard.writeText("#C <img src=x>\nx = 3, y = 3\nbo$2bo$3o!"));
    await page.keyboard.press("c");
    await page.keyboard.press("Control+v");
    await sleep(1500);
    await page.mouse.click(415, 315);
    await shows(page, GLIDER);
    await page.keyboard.press("Meta+c");
    await eventually(async () => assert.equal(await clipboard(page), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
    const saved = await downloaded(page, "Control+s");
    assert.match(readFileSync(saved.path, "utf8"), /^#CXRLE Pos=0,0\n#C <img src=x>\n.*\nbo\$2bo\$3o!/);

    for (const name of ["Menu", "Share", "Send a link"]) await press(page, name);
    await toast(log, "Copied a link");
    const link = await clipboard(page);
    assert.ok(link.startsWith(`${url}#v1=`));

    assert.equal(await page.locator("body input[type=file]").count(), 1);
    await page.keyboard.press("Control+o");
    await toast(log, "Opened row.cells");
    await drop(page, "block.rle", "#CXRLE Pos=0,0\n2o$2o!");
    await toast(log, "Opened block.rle");
    await sleep(2500);

    await load(page, link.slice(0, -9));
    await toast(log, "damaged or cut short");
    await holds(page, "2o$2o!");
    await load(page, link);
    await holds(page, "bo$2bo$3o!");
    assert.equal(page.url(), url);
    await page.goto(`${url}#pattern=pulsar`);
    await toast(log, "Pulsar.");
  }));

test("on a phone a tap draws, two fingers zoom and draw nothing, and a field takes text", () =>
  inBrowser(PHONE, async (page) => {
    await load(page);
    await keep(page, "phone");
    await press(page, "Clear");
    await press(page, "Close");
    await page.touchscreen.tap(195, 335);
    await shows(page, [[1, 1]], 20);

    const session = await page.context().newCDPSession(page);
    /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {number[]} xs */
    const touch = (type, ...xs) => session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 320, id })) });
    await touch("touchStart", 150);
    await touch("touchStart", 150, 210);
    await touch("touchMove", 135, 225);
    await touch("touchMove", 120, 240);
    await touch("touchEnd");
    await shows(page, [[2, 2], [3, 2], [2, 3], [3, 3]], 20);

    await page.setViewportSize({ width: 640, height: 360 });
    await eventually(async () => assert.equal(await page.evaluate(() => document.querySelector("canvas")?.width), 1280));
    await keep(page, "landscape");
    await shows(page, [[2, 2], [3, 2], [2, 3], [3, 3]], 20);

    // This types into the field for a generation as a phone's keyboard does: by inserting text with
    // no key events, and then correcting it.
    const focuses = (/** @type {string} */ id) => eventually(async () => assert.equal(await page.evaluate(() => document.activeElement?.id), id));
    for (const name of ["Menu", "Go to"]) await press(page, name);
    await press(page, "A generation or a cell", "textbox");
    await focuses("typing");
    await page.keyboard.insertText("1x");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await shows(page, [], 20);
    await focuses("game");
  }));

test("a browser with no WebGL2 is told so", () =>
  inBrowser(DESKTOP, async (page) => {
    await page.addInitScript(() => void (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(url);
    await page.getByText("This browser has no WebGL2").waitFor();
  }));

test("a phone's memory is bounded, whatever the settings allow", (context) =>
  inBrowser(PHONE, async (page, log) => {
    await load(page);
    // The pattern is 40,000 different seeds, each of which grows into chaos at the speed of light.
    const seed = (/** @type {number} */ index) => `2ob${index.toString(2).replaceAll("0", "b").replaceAll("1", "o")}150b`;
    const rows = Array.from({ length: 200 }, (_, row) => Array.from({ length: 200 }, (_, column) => seed(200 * row + column)).join(""));
    await drop(page, "chaos.rle", `x = 0, y = 0, rule = B2/S\n${rows.join("150$")}!`);
    await toast(log, "Opened chaos.rle");
    // The wait begins first, because a quick machine reaches the limit before the last key is released.
    const stop = page.waitForEvent("console", { predicate: (message) => message.text().includes("needs more than the 128 MiB"), timeout: 300_000 });
    await Promise.all([stop, page.keyboard.type("+".repeat(30) + " ")]);
    const mebibytes = () => page.evaluate(async (module) => (await (await import(module)).default()).memory.buffer.byteLength >> 20, `${url}lifelapse.js`);
    // The wait lets an autosave happen, so that its memory is counted too.
    await sleep(15_000);
    context.diagnostic(`${await mebibytes()} MiB in all`);
    assert.ok((await mebibytes()) < 600);

    await drop(page, "long.rle", "b".repeat(17 << 20));
    await toast(log, "limit of 16 MiB");
  }));
