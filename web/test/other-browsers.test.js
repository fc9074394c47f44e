// Tests in Firefox and WebKit, each in a real window: drawing, the basic keys, a download, a link
// and a reload.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { Builder, Key } from "selenium-webdriver";
import { onPath, serve } from "./browser.js";
import { GLIDER, cellsIn, eventually } from "./pictures.js";

const server = await serve();
const screen = spawn("Xvfb", ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]);
const DISPLAY = `:${Number((await once(screen.stdout, "data"))[0])}`;
const scratch = mkdtempSync(join(tmpdir(), "lifelapse-"));
after(() => {
  server.close();
  screen.kill();
  rmSync(scratch, { recursive: true, maxRetries: 10 });
});

async function freePort() {
  const placeholder = await serve();
  placeholder.close();
  return new URL(placeholder.url).port;
}

/** @type {Record<string, { driver: string, capabilities: (downloads: string) => object }>} */
const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    capabilities: (downloads) => ({
      browserName: "firefox",
      "moz:firefoxOptions": {
        binary: onPath("firefox-esr"),
        prefs: { "webgl.force-enabled": true, "browser.download.folderList": 2, "browser.download.dir": downloads, "browser.download.alwaysOpenPanel": false },
      },
    }),
  },
  WebKit: { driver: "WebKitWebDriver", capabilities: () => ({ browserName: "MiniBrowser" }) },
};

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  test(name, async (context) => {
    const [HOME, port] = [join(scratch, name), await freePort()];
    mkdirSync(HOME);
    // WebKitGTK's compiler threads signal the page's thread, which can corrupt its stack: see
    // docs/web.md. With JSC_useConcurrentJIT off, the same compilers run while that thread waits.
    const env = { PATH: process.env.PATH, DISPLAY, HOME, XDG_RUNTIME_DIR: HOME, JSC_useConcurrentJIT: "false" };
    const run = (/** @type {string} */ command) => execFileSync(command.split(" ")[0], command.split(" ").slice(1), { env, maxBuffer: 1 << 30, stdio: "pipe" });
    const service = spawn(driver, [`--port=${port}`], { env, stdio: "ignore" });
    context.after(() => service.kill());
    await eventually(() => fetch(`http://127.0.0.1:${port}/status`));
    const browser = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities(HOME)).build();

    /** @param {string} address */
    async function load(address) {
      await browser.get("about:blank");
      await browser.get(address);
      await eventually(async () => assert.equal(await browser.executeScript("return cover.hidden || cover.innerText"), true));
      assert.equal(await browser.executeScript("return performance.getEntriesByType('navigation')[0].type"), "navigate", "the page restarted itself");
    }
    const picture = async () => PNG.sync.read(Buffer.from(await browser.takeScreenshot(), "base64"));
    const cells = async () => cellsIn(await picture(), 10);
    const shows = (/** @type {unknown} */ expected) => eventually(async () => assert.deepEqual(await cells(), expected));
    const press = (/** @type {string} */ keys) => browser.actions().sendKeys(keys).perform();
    const click = (/** @type {number} */ x, /** @type {number} */ y) => browser.actions().move({ x, y }).press().pause(100).release().perform();

    async function fit() {
      const frame = /** @type {number[]} */ (await browser.executeScript("return [outerWidth - innerWidth, outerHeight - innerHeight]"));
      await browser.manage().window().setRect({ x: 0, y: 0, width: 800 + frame[0], height: 600 + frame[1] });
    }

    async function play() {
      await fit();
      await load(server.url);
      assert.deepEqual(await browser.executeScript("return [innerWidth, innerHeight]"), [800, 600]);
      await press("c");
      await shows([]);
      await press("r");
      await eventually(async () => assert.ok((await cells()).length > 10));
      if (process.env.SCREENSHOTS) writeFileSync(`${process.env.SCREENSHOTS}/${name}.png`, PNG.sync.write(await picture()));
      await press("c");
      for (const [x, y] of GLIDER) await click(405 + 10 * x, 305 + 10 * y);
      await shows(GLIDER);

      // The controls are found through the page's elements for screen readers.
      await browser.executeScript("reader.click()");
      for (const name of ["Menu", "Share", "Send a link"]) {
        const place = `return document.querySelector("[role=button][aria-label='${name}']").getBoundingClientRect().toJSON()`;
        await sleep(1000);
        const { x, y } = /** @type {DOMRect} */ (await eventually(() => browser.executeScript(place)));
        await click(Math.round(x + 15), Math.round(y + 15));
      }
      const copied = () => `${run("xclip -out -selection clipboard")}`;
      await eventually(() => assert.ok(copied().startsWith(`${server.url}#v1=`)));
      const link = copied();

      await press("--- ");
      await eventually(async () => assert.ok((await cells())[0][1] >= 2));
      await press(" e");
      await eventually(async () => {
        const [video] = readdirSync(HOME).filter((file) => file.endsWith(".mp4"));
        assert.match(video, /^lifelapse-.*\.mp4$/);
        // WebKit shrinks the page to show its list of downloads, so the window is resized again.
        await fit();
        const data = run(`ffmpeg -v quiet -i ${join(HOME, video)} -f rawvideo -pix_fmt rgba -`).subarray(-800 * 600 * 4);
        assert.deepEqual(cellsIn({ width: 800, height: 600, data }, 10), await cells());
      });

      const stopped = await cells();
      assert.equal(stopped.length, 5);
      await load(server.url);
      await shows(stopped);
      await load(link);
      await eventually(async () => {
        await browser.actions().keyDown(Key.CONTROL).sendKeys("c").keyUp(Key.CONTROL).perform();
        assert.ok(copied().endsWith("\nbo$2bo$3o!\n"));
      });
    }

    try {
      await play();
    } finally {
      if (process.env.SCREENSHOTS) run(`ffmpeg -v error -y -f x11grab -i ${DISPLAY} -frames 1 ${process.env.SCREENSHOTS}/${name}-screen.png`);
      await browser.quit();
    }
  });
}
