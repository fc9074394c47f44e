// The web build, through real input. Screenshots go to the folder that SCREENSHOTS names, if it is set.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { serveAndLaunch } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {[number, number]} Point */

const DESKTOP = { viewport: { width: 800, height: 600 } };
const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** @type {Point[]} */
const GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];

const [plain, dense] = [await serveAndLaunch(), await serveAndLaunch(PHONE.deviceScaleFactor)];
const { browser, url } = plain;
after(() => Promise.all([plain.close(), dense.close()]));

/**
 * Plays in a fresh profile. Afterwards there must have been no error, and no request for anything else.
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page, log: string[]) => Promise<void>} play
 */
async function inBrowser(options, play) {
  const context = await (options.deviceScaleFactor ? dense : plain).browser.newContext({ ...options, permissions: ["clipboard-read", "clipboard-write"] });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  /** @type {string[][]} */
  const [faults, log] = [[], []];
  page.on("console", (message) => (message.type() === "error" || message.text().includes("%cERROR") ? faults : log).push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("blob:") || faults.push(request.url()));
  try {
    await play(page, log);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** @param {Page} page @param {string} address */
async function load(page, address = url) {
  await page.goto("about:blank");
  await page.goto(address);
  await page.locator("#cover").waitFor({ state: "hidden" });
}

/**
 * Polls until `check` stops throwing.
 * @param {() => unknown} check
 */
async function eventually(check) {
  for (const end = Date.now() + 90_000; ; await sleep(200)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** @param {string[]} log @param {string} words */
const toast = (log, words) => eventually(() => assert.ok(log.some((line) => line.includes(words)), `no toast says ${words}: ${log}`));

/** @param {Page} page @param {string} name */
const keep = async (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

/**
 * The live cells near the middle of a picture, where the corner of cell (0, 0) is.
 * @param {{ width: number, height: number, data: Uint8Array }} picture In RGBA.
 * @param {number} side A cell's, in pixels.
 * @returns {Point[]}
 */
function cellsIn({ width, height, data }, side) {
  const along = Array.from({ length: 14 }, (_, index) => index - 4);
  const green = (/** @type {Point} */ [x, y]) => data[4 * ((height / 2 + (y + 0.5) * side) * width + width / 2 + (x + 0.5) * side) + 1];
  return along.flatMap((y) => along.map((x) => /** @type {Point} */ ([x, y]))).filter((cell) => green(cell) > 200);
}

/** @param {Page} page */
const cellsOn = async (page, side = 10) => cellsIn(PNG.sync.read(await page.screenshot()), side);

/** @param {Page} page @param {Point[]} cells */
const shows = (page, cells, side = 10) => eventually(async () => assert.deepEqual(await cellsOn(page, side), cells));

/** @param {Page} page @param {string} keys */
async function downloaded(page, keys) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(keys)]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

/** @param {Page} page */
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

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
    await sleep(2500);
    await load(page);
    await shows(page, stopped);
    await page.keyboard.press("Home");
    await shows(page, GLIDER);
    assert.equal(await page.evaluate(() => scrollY), 0);
  }));

test("patterns come and go by clipboard, file and link", () =>
  inBrowser(DESKTOP, async (page, log) => {
    // Now, since the browser takes a while to start handing its pickers over.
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

    // The link button, in a toolbar of this width.
    await page.mouse.click(500, 33, { delay: 100 });
    await toast(log, "Copied a link");
    const link = await clipboard(page);
    assert.ok(link.startsWith(`${url}#v1=`));

    await page.keyboard.press("Control+o");
    await toast(log, "Opened row.cells");
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["#CXRLE Pos=0,0\n2o$2o!"], "block.rle"));
      document.querySelector("canvas")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    /** @type {Point[]} */
    const block = [[-1, -1], [0, -1], [-1, 0], [0, 0]];
    await toast(log, "Opened block.rle");
    await sleep(2500);

    await load(page, link.slice(0, -9));
    await toast(log, "damaged or cut short");
    await shows(page, block, 20);
    await load(page, link);
    await shows(page, GLIDER);
    assert.equal(page.url(), url);
    await page.goto(`${url}#pattern=pulsar`);
    await toast(log, "Pulsar.");
  }));

test("on a phone a tap draws, two fingers zoom and draw nothing, and a field takes text", () =>
  inBrowser(PHONE, async (page) => {
    await load(page);
    await keep(page, "phone");
    await page.keyboard.press("c");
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
    await shows(page, [[2, 2], [3, 2], [2, 3], [3, 3]], 20);
    await keep(page, "landscape");

    // The field for a generation, typed into as a phone's keyboard does: with no keys, and a correction.
    const focuses = (/** @type {string} */ id) => eventually(async () => assert.equal(await page.evaluate(() => document.activeElement?.id), id));
    await page.touchscreen.tap(550, 297);
    await focuses("typing");
    await page.keyboard.insertText("1x");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await shows(page, [], 20);
    await focuses("game");
  }));

test("storage that is full or blocked gives a toast, and the game goes on", async () => {
  const faults = {
    "storage is full": () => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
    "blocks this page's storage": () => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    },
  };
  for (const [words, fault] of Object.entries(faults)) {
    await inBrowser(DESKTOP, async (page, log) => {
      await page.addInitScript(fault);
      await load(page);
      await toast(log, words);
      await page.keyboard.press("c");
      await page.mouse.click(405, 305);
      await shows(page, [[0, 0]]);
    });
  }
});

test("a browser with no WebGL2 is told so, as is one that loses it", async () => {
  await inBrowser(DESKTOP, async (page) => {
    await page.addInitScript(() => void (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(url);
    await page.getByText("This browser has no WebGL2").waitFor();
  });
  const page = await browser.newPage(DESKTOP);
  await load(page);
  await page.evaluate(() => document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
  await page.getByText("The game has stopped on an error").waitFor();
  await page.close();
});
