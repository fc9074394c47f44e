// What the page keeps, however it ends and however full its storage is.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, drop, inBrowser, load, shows, toast, url } from "./chromium.js";
import { eventually } from "./pictures.js";

/** @typedef {import("playwright-core").Page} Page */

const SAMPLES = new URL("../../tests/stored/format-1/", import.meta.url);
const SAMPLE_NAME = "2026-12-25-120000-0000002a";
const SAMPLE = readFileSync(new URL(`boards/${SAMPLE_NAME}.toml`, SAMPLES), "utf8");

/** @param {Page} page @returns {Promise<Record<string, string>>} */
const inDatabase = (page) =>
  page.evaluate(async (module) => {
    const entries = /** @type {[string, { text: string }][]} */ (await (await import(module)).readAll());
    return Object.fromEntries(entries.map(([key, { text }]) => [key, text.slice(0, 4096)]));
  }, `${url}database.js`);

/** @param {Page} page */
const boardsIn = async (page) => Object.entries(await inDatabase(page)).filter(([key]) => key.startsWith("boards/"));

/** Goes to the page's origin without starting the game. @param {Page} page */
const prepare = (page) => page.goto(`${url}icon.svg`);

/** @param {Page} page */
async function drawOneCell(page) {
  await page.keyboard.press("c");
  await page.mouse.click(405, 305);
  await shows(page, [[0, 0]]);
}

/** @param {Page} page */
const blockStorage = (page) =>
  page.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  });

test("what the first release left in local storage moves to the database, whole", () =>
  inBrowser(DESKTOP, async (page) => {
    const kept = {
      settings: readFileSync(new URL("settings.toml", SAMPLES), "utf8"),
      [`boards/${SAMPLE_NAME}`]: SAMPLE,
      "boards/2026-12-26-named-later": SAMPLE.replace(/^title = .*/m, 'title = "Saved earlier"'),
      "library/mine.rle": "#N Mine é\n3o!",
    };
    const times = { [`times/${SAMPLE_NAME}`]: "0001798200002000", "times/2026-12-26-named-later": "0001798200001000" };
    await prepare(page);
    await page.evaluate((items) => {
      localStorage.setItem("another program's", "stays");
      for (const [key, text] of Object.entries(items)) localStorage.setItem(`lifelapse/${key}`, text);
    }, { ...kept, ...times });
    await load(page);
    await eventually(async () => assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), ["another program's"]));
    await eventually(async () => assert.equal((await boardsIn(page)).length, 2));
    // The latest board is taken up, and may have been saved again under a new name.
    const cells = (/** @type {string} */ text) => (text.includes('title = "Glider"') ? text.split("[cells]")[1] : text);
    assert.deepEqual(Object.values(await inDatabase(page)).map(cells).sort(), Object.values(kept).map(cells).sort());
    assert.equal(await page.locator("canvas").getAttribute("alt"), "Glider - Lifelapse");
  }));

test("a change is saved when the tab closes, long before it is due", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await load(page);
    // A board of this many cells is saved only every half minute.
    await drop(page, "blocks.rle", `#N blocks\n${`${"2o2b".repeat(1000)}$`.repeat(2).concat("2$").repeat(80)}!`);
    const populations = async (/** @type {Page} */ page) =>
      (await boardsIn(page)).flatMap(([, text]) => text.match(/title = "blocks[^]*?population = "(\d+)"/)?.[1] ?? []);
    await eventually(async () => assert.deepEqual(await populations(page), ["320000"]));
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Control+x");
    await toast(log, "Copied");
    await sleep(1000);
    assert.deepEqual(await populations(page), ["320000"]);

    await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
    const next = await page.context().newPage();
    await load(next);
    await eventually(async () => assert.deepEqual(await populations(next), ["0"]));
  }));

test("storage is asked to persist once the player has made something", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await page.addInitScript(() => void (Object(navigator.storage).persist = async () => (console.log("asked to persist"), true)));
    await load(page);
    await eventually(async () => assert.equal((await boardsIn(page)).length, 1));
    assert.ok(!log.includes("asked to persist"));
    await drawOneCell(page);
    await toast(log, "asked to persist");
  }));

test("full storage gives up its oldest unedited boards, and never a drawing", () =>
  inBrowser(DESKTOP, async (page, log) => {
    // Random, since the browser compresses what it stores.
    const padding = () => Buffer.from(Array.from({ length: 750_000 }, () => Math.random() * 256)).toString("base64");
    const board = (/** @type {boolean} */ isEdited) => `${SAMPLE.replace("format = 1", `format = 1\nedited = ${isEdited}`)}\n# ${padding()}`;
    const boards = { drawing: board(true), old: board(false), newer: board(false), latest: SAMPLE };
    await prepare(page);
    await page.evaluate(async ({ module, boards }) => {
      const { put } = await import(module);
      for (const [time, [name, text]] of Object.entries(boards).entries()) await put(`boards/${name}`, { text, time });
    }, { module: `${url}database.js`, boards });
    await load(page);

    // The browser's own quota is slow to notice that room has been made, so this one is exact.
    const limit = (/** @type {number} */ most) =>
      page.evaluate(async ({ module, most }) => {
        const { load, storedKeys } = await import(module);
        const put = (Object(window).put ??= IDBObjectStore.prototype.put);
        IDBObjectStore.prototype.put = function (/** @type {unknown[]} */ ...values) {
          const used = storedKeys().reduce((/** @type {number} */ sum, /** @type {string} */ key) => sum + load(key).length, 0);
          if (used > most) throw new DOMException("", "QuotaExceededError");
          return put.apply(this, values);
        };
      }, { module: `${url}storage.js`, most });
    const large = async () => (await boardsIn(page)).map(([key]) => key.slice(7)).filter((name) => name in boards && name !== "latest");

    await limit(2_500_000);
    await page.keyboard.press(".");
    // The game may have saved once already, before there was a limit.
    await eventually(async () => assert.deepEqual(await large(), ["drawing", "newer"]));
    await eventually(async () => assert.ok(!("boards/latest" in (await inDatabase(page)))));
    assert.ok(!log.some((line) => line.includes("Not saved")));

    await limit(500_000);
    await page.keyboard.press(".");
    await toast(log, "storage is full");
    assert.deepEqual(await large(), ["drawing"]);
    assert.equal((await boardsIn(page)).length, 2);
  }));

test("a database that fails to be read is not written over", () =>
  inBrowser(DESKTOP, async (page, log) => {
    const settings = readFileSync(new URL("settings.toml", SAMPLES), "utf8");
    await prepare(page);
    await page.evaluate(async ([module, text]) => void (await (await import(module)).put("settings", { text, time: 1 })), [`${url}database.js`, settings]);
    await page.addInitScript(() => {
      const { getAll } = IDBObjectStore.prototype;
      let failures = 2;
      IDBObjectStore.prototype.getAll = function () {
        if (failures-- > 0) throw new DOMException("", "UnknownError");
        return getAll.call(this);
      };
    });
    await load(page);
    await toast(log, "Not saved");
    assert.equal((await inDatabase(page)).settings, settings);
  }));

test("blocked storage gives a toast, and the game goes on", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await blockStorage(page);
    await load(page);
    await toast(log, "blocks this page's storage");
    await drawOneCell(page);
  }));

for (const isBlocked of [false, true]) {
  test(`lost graphics come back with the board${isBlocked ? ", even with storage blocked" : ""}`, () =>
    inBrowser(DESKTOP, async (page) => {
      const lose = () => page.evaluate(() => document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext());
      if (isBlocked) await blockStorage(page);
      await load(page);
      await drawOneCell(page);
      await Promise.all([page.waitForEvent("load"), lose()]);
      await page.locator("#cover").waitFor({ state: "hidden" });
      await shows(page, [[0, 0]]);
    }, /./));
}

test("a fault in the browser's wasm restarts the game with its link, but not for ever", () =>
  inBrowser(DESKTOP, async (page) => {
    const fault = () => page.evaluate(() => reportError(new WebAssembly.RuntimeError("a fault")));
    // However slow the machine, every fault is then an early one.
    await page.addInitScript(() => {
      const now = performance.now.bind(performance);
      performance.now = () => (new Error().stack?.includes("lifecycle.js") ? 0 : now());
    });
    await load(page, `${url}#pattern=pulsar`);
    for (let restarts = 0; restarts < 2; restarts++) {
      await Promise.all([page.waitForEvent("load"), fault()]);
      await page.locator("#cover").waitFor({ state: "hidden" });
      await eventually(async () => assert.equal(await page.locator("canvas").getAttribute("alt"), "Pulsar - Lifelapse"));
    }
    await fault();
    await page.getByText("The game has stopped on an error").waitFor();
  }, /a fault/));

test("a fault before the first frame or a panic at the start restarts the game, and a later panic is shown", () =>
  inBrowser(DESKTOP, async (page) => {
    const panic = () =>
      page.evaluate(async (module) => {
        (await import(module)).showStopped("a panic");
        reportError(new WebAssembly.RuntimeError("a fault"));
      }, `${url}host.js`);
    const showsThePulsar = async () => {
      await eventually(async () => assert.equal(await page.locator("canvas").getAttribute("alt"), "Pulsar - Lifelapse"));
      await page.locator("#cover").waitFor({ state: "hidden" });
    };
    await page.addInitScript(() => {
      const now = performance.now.bind(performance);
      performance.now = () => (new Error().stack?.includes("lifecycle.js") ? Number(sessionStorage.time ?? 0) : now());
      if (location.href === "about:blank" || sessionStorage.hasFaulted) return;
      sessionStorage.hasFaulted = true;
      WebAssembly.instantiateStreaming = () => Promise.reject(new WebAssembly.RuntimeError("a fault"));
    });
    await page.goto(`${url}#pattern=pulsar`);
    await showsThePulsar();
    assert.equal(await page.evaluate(() => /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0]).type), "reload");
    await Promise.all([page.waitForEvent("load"), panic()]);
    await showsThePulsar();

    await load(page);
    await page.evaluate(() => (sessionStorage.time = 60_000));
    await panic();
    assert.match(await page.locator("#cover").innerText(), /stopped on an error[^]*a panic/);
  }, /a fault/));

test("a search fills a collection, which is kept, and a find opens its soup", () =>
  inBrowser(DESKTOP, async (page, log) => {
    /** @param {number} x @param {number} y */
    const press = async (x, y) => {
      await sleep(1500);
      await page.mouse.click(x, y, { delay: 100 });
    };
    const openSearch = async () => {
      await load(page);
      await page.keyboard.press("l");
      await press(690, 92);
    };
    await openSearch();
    await press(530, 186);
    await toast(log, "New in your collection");
    await eventually(async () => assert.match((await inDatabase(page)).collections ?? "", /xs4_33 \d+/));
    await openSearch();
    await press(600, 320);
    await toast(log, "Rewind to see");
  }));
