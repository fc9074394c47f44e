// Tests of what the page keeps stored, however the page ends and however full its storage is.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, cellsOn, downloaded, drop, inBrowser, load, press, shows, toast, url } from "./chromium.js";
import { eventually } from "./pictures.js";

/** @typedef {import("playwright-core").Page} Page */

const SAMPLES = new URL("../../tests/stored/format-1/", import.meta.url);
const SAMPLE_NAME = "2026-12-25-120000-0000002a";
const SAMPLE = readFileSync(new URL(`boards/${SAMPLE_NAME}.toml`, SAMPLES), "utf8");

const SAFARI = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1";

/** @param {Page} page @returns {Promise<Record<string, string>>} */
const inDatabase = (page) =>
  page.evaluate(async (module) => {
    const entries = /** @type {[string, { text: string }][]} */ (await (await import(module)).readAll());
    return Object.fromEntries(entries.map(([key, { text }]) => [key, text?.slice(0, 4096) ?? ""]));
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

/**
 * Returns filler text that encodes this many bytes. They are random, since the browser compresses
 * what it stores.
 * @param {number} bytes
 */
const padding = (bytes) => Buffer.from(Array.from({ length: bytes }, () => Math.random() * 256)).toString("base64");

/** @param {Page} page @param {Record<string, unknown>} entries */
async function putInDatabase(page, entries) {
  await prepare(page);
  await page.evaluate(async ({ module, entries }) => {
    const { put } = await import(module);
    for (const [time, [key, text]] of Object.entries(entries).entries()) await put(key, { text, time });
  }, { module: `${url}database.js`, entries });
}

/** @param {Page} page */
const titleOf = (page) => page.locator("canvas").getAttribute("alt");

test("a large random board is there after the browser has been restarted, twice", () =>
  inBrowser(DESKTOP, async (page, log, { restart }) => {
    const soup = async () => (await boardsIn(page)).map(([, text]) => Number(text.match(/population = "(\d+)"/)?.[1])).find((it) => it > 100_000);
    await load(page);
    await page.keyboard.press("Space");
    await page.mouse.move(400, 300);
    await eventually(async () => {
      await page.mouse.wheel(0, 500);
      await page.keyboard.press("r");
      await sleep(2000);
      assert.ok(await soup());
    });
    await page.close({ runBeforeUnload: true });
    const seen = [];
    for (let restarts = 0; restarts < 2; restarts++) {
      page = await restart();
      await load(page);
      assert.ok(await soup());
      seen.push(readFileSync((await downloaded(page, "Control+s")).path, "utf8"));
    }
    assert.ok(seen[0].length > 1 << 17 && seen[0] === seen[1]);
    assert.deepEqual(log.filter((line) => /storage|Not saved/.test(line)), []);
  }));

test("an entry whose file the browser has lost costs only itself", () =>
  inBrowser(DESKTOP, async (page, log, { restart, folder }) => {
    await putInDatabase(page, { "boards/a-small": SAMPLE, "boards/b-large": `${SAMPLE}\n# ${padding(200_000)}`, "boards/c-odd": 5 });
    page = await restart();
    const databases = join(folder, "Default/IndexedDB");
    const blobs = readdirSync(databases).filter((name) => name.endsWith(".blob"));
    assert.equal(blobs.length, 1);
    rmSync(join(databases, blobs[0]), { recursive: true });
    await load(page);
    await toast(log, "The browser has lost one saved board");
    assert.equal(await titleOf(page), "Glider - Lifelapse");
    await eventually(async () => assert.equal((await boardsIn(page)).length, 1));
  }));

test("an entry that cannot be read for now is not written over, and the others are used", () =>
  inBrowser(DESKTOP, async (page, log, { restart }) => {
    const settings = readFileSync(new URL("settings.toml", SAMPLES), "utf8");
    await putInDatabase(page, { settings, "boards/a": SAMPLE });
    await page.addInitScript(() => {
      const { get } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.get = function (/** @type {string} */ key) {
        if (key === "settings") throw new DOMException("", "UnknownError");
        return get.call(this, key);
      };
    });
    await load(page);
    assert.equal(await titleOf(page), "Glider - Lifelapse");
    await page.keyboard.press("g");
    await toast(log, 'Not saved: it would replace the entry "settings"');
    await prepare((page = await restart()));
    assert.equal((await inDatabase(page)).settings, settings);
  }));

test("a backup brings the boards and the library to another profile", async () => {
  let backup = Buffer.alloc(0);
  await inBrowser(DESKTOP, async (page) => {
    await putInDatabase(page, { "library/mine.rle": "#N Mine é\n3o!", "boards/a": `${SAMPLE}\n# ${padding(200_000)}` });
    await load(page);
    for (const name of ["Menu", "Files"]) await press(page, name);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Back up everything")]);
    backup = readFileSync(await download.path());
  });
  await inBrowser(DESKTOP, async (page, log, { restart }) => {
    await load(page);
    await page.locator("input[type=file]").setInputFiles({ name: "backup.zip", mimeType: "application/zip", buffer: backup });
    await toast(log, "It added 1 board under Recent, and 1 file");
    await eventually(async () => assert.equal((await inDatabase(page))["library/mine.rle"], "#N Mine é\n3o!"));
    await prepare((page = await restart()));
    assert.ok((await boardsIn(page)).some(([, text]) => text.includes('title = "Glider"')));
  });
});

test("a board from a link stays when a second link is opened", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await load(page, `${url}#pattern=pulsar`);
    await toast(log, "Pulsar.");
    await page.goto(`${url}#pattern=acorn`);
    await toast(log, "Acorn.");
    await load(page, `${url}#pattern=glider`);
    const titles = async () => (await boardsIn(page)).map(([, text]) => text.match(/title = "(.*)"/)?.[1]);
    await eventually(async () => {
      const stored = await titles();
      assert.deepEqual(["Pulsar", "Acorn", "Glider"].filter((title) => !stored.includes(title)), []);
    });
  }));

test("a player whose browser deletes after a week is told once", () =>
  inBrowser({ ...DESKTOP, userAgent: SAFARI }, async (page, log, { restart }) => {
    await load(page);
    await drawOneCell(page);
    await toast(log, "seven days");
    await load((page = await restart()));
    await page.mouse.click(425, 305);
    await eventually(async () => assert.ok((await boardsIn(page)).some(([, text]) => text.includes('population = "2"'))));
    await sleep(1000);
    assert.equal(log.filter((line) => line.includes("seven days")).length, 1);
  }));

test("leaving asks first while a video is being made, and not otherwise", () =>
  inBrowser(DESKTOP, async (page, log) => {
    /** @type {string[]} */
    const questions = [];
    page.on("dialog", (dialog) => void (questions.push(dialog.type()), dialog.dismiss()));
    await load(page);
    await page.keyboard.press("r");
    await sleep(5000);
    await page.keyboard.press("e");
    await page.evaluate(async (module) => {
      const host = await import(module);
      while (!host.isBusy) await new Promise((resolve) => setTimeout(resolve));
      location.reload();
    }, `${url}host.js`);
    await toast(log, "Saved lifelapse-");
    await sleep(1000);
    await page.reload();
    assert.deepEqual(questions, ["beforeunload"]);
  }));

test("a cut that the clipboard refuses erases nothing", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await load(page);
    await drawOneCell(page);
    await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"))));
    await page.keyboard.press("Control+a");
    await page.keyboard.press("Control+x");
    await toast(log, "Nothing was copied");
    await page.keyboard.press("Escape");
    await sleep(1000);
    assert.deepEqual(await cellsOn(page), [[0, 0]]);
  }));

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
    // The game opens the latest board, and may have saved it again under a new name, so only that
    // board's cells are compared.
    const cells = (/** @type {string} */ text) => (text.includes('title = "Glider"') ? text.split(/\[cells]|\n\[run]/)[1] : text);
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
    const board = (/** @type {boolean} */ isEdited) => `${SAMPLE.replace("format = 1", `format = 1\nedited = ${isEdited}`)}\n# ${padding(750_000)}`;
    const boards = { drawing: board(true), old: board(false), newer: board(false), latest: SAMPLE };
    await putInDatabase(page, Object.fromEntries(Object.entries(boards).map(([name, text]) => [`boards/${name}`, text])));
    await load(page);

    // The test imposes an exact quota of its own, because the browser's quota is slow to notice
    // that room has been made.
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
    await putInDatabase(page, { settings });
    await page.addInitScript(() => {
      const { getAllKeys } = IDBObjectStore.prototype;
      let failures = 2;
      IDBObjectStore.prototype.getAllKeys = function () {
        if (failures-- > 0) throw new DOMException("", "UnknownError");
        return getAllKeys.call(this);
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
    // The clock is frozen for `lifecycle.js`, so that every fault counts as early however slow the
    // machine is.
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
    const openSearch = async () => {
      await load(page);
      for (const name of ["Menu", "Search"]) await press(page, name);
    };
    await openSearch();
    await press(page, "Start searching");
    await toast(log, "New in your collection");
    await eventually(async () => assert.match((await inDatabase(page)).collections ?? "", /xs4_33 \d+/));
    await openSearch();
    await press(page, /found ·/);
    await toast(log, "Rewind to see");
  }));
