// Tests of the page as an app: its size, installing it, starting with no network, and updating.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import { DIST } from "./browser.js";
import { DESKTOP, inBrowser, load, server, shows, toast, url } from "./chromium.js";
import { eventually } from "./pictures.js";

/** @typedef {import("playwright-core").Page} Page */

const scratch = mkdtempSync(join(tmpdir(), "lifelapse-"));
after(() => rmSync(scratch, { recursive: true }));
afterEach(() => void (server.folder = DIST));

/** @param {Page} page */
const isKept = (page) => page.evaluate(async () => void (await navigator.serviceWorker.ready));

test("the download is under 6 MB with Brotli", (context) => {
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24 };
  const files = readdirSync(DIST).filter((name) => !name.endsWith(".ts")).map((name) => readFileSync(new URL(name, DIST)));
  const megabytes = (/** @type {Buffer[]} */ all) => all.reduce((sum, file) => sum + file.length, 0) / 1e6;
  const compressed = megabytes(files.map((file) => brotliCompressSync(file, { params })));
  context.diagnostic(`${megabytes(files).toFixed(2)} MB, and ${compressed.toFixed(2)} MB with Brotli`);
  assert.ok(compressed < 6);
});

test("the page carries its notices", () => {
  const notices = readFileSync(new URL("notices.txt", DIST), "utf8");
  for (const words of ["Stephen Silver", "- bevy_ecs ", "- rusty_h264-common ", "UBUNTU FONT LICENCE", "BITSTREAM VERA LICENSE"]) {
    assert.ok(notices.toLowerCase().includes(words.toLowerCase()), words);
  }
});

test("Chromium finds nothing against installing it", () =>
  inBrowser(DESKTOP, async (page) => {
    await load(page);
    const session = await page.context().newCDPSession(page);
    assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
    assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  }));

test("a cache that a neighbour has deleted is filled again at the next visit", () =>
  inBrowser(DESKTOP, async (page, _, { restart }) => {
    const cachedFiles = () => page.evaluate(async () => (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))).flat().length);
    await load(page);
    await isKept(page);
    const whole = await cachedFiles();
    await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    await load(page);
    await eventually(async () => assert.equal(await cachedFiles(), whole));
    server.folder = undefined;
    await load(await restart());
  }, /Failed to load|fetching the script/));

test("it starts with no network, and a new version replaces the old one whole", () =>
  inBrowser(DESKTOP, async (page, log) => {
    await load(page);
    await page.keyboard.press("c");
    await page.mouse.click(405, 305);
    await shows(page, [[0, 0]]);
    await isKept(page);
    const startsOffline = async (/** @type {string} */ title) => {
      server.folder = undefined;
      await load(page);
      await shows(page, [[0, 0]]);
      assert.equal(await page.locator("h1").textContent(), title);
    };
    await startsOffline("Lifelapse");

    const next = join(scratch, "next");
    const edit = (/** @type {string} */ title) =>
      writeFileSync(join(next, "index.html"), readFileSync(new URL("index.html", DIST), "utf8").replace("<h1>Lifelapse", `<h1>${title}`));
    cpSync(DIST, next, { recursive: true });
    edit("Next");
    execFileSync(fileURLToPath(new URL("../stamp", import.meta.url)), [next]);

    // While the server holds a mix of two versions, the update must fail and leave the old one in
    // use.
    edit("Half done");
    server.folder = pathToFileURL(`${next}/`);
    const outcome = await page.evaluate(async () => {
      const { installing } = /** @type {ServiceWorkerRegistration} */ (/** @type {unknown} */ (await (await navigator.serviceWorker.ready).update()));
      return new Promise((resolve) => installing?.addEventListener("statechange", () => resolve(installing.state)));
    });
    assert.equal(outcome, "redundant");
    await startsOffline("Lifelapse");

    edit("Next");
    server.folder = pathToFileURL(`${next}/`);
    await load(page);
    await toast(log, "A new version is ready");
    server.folder = undefined;
    await page.reload();
    await eventually(async () => assert.equal(await page.locator("h1").textContent(), "Next"));
    await startsOffline("Next");
    assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
    assert.equal(page.url(), url);
  }, /Failed to load|fetching the script|integrity/));
