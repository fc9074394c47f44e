// Measures how long the page is unresponsive while the E key exports a film of a window full of
// soup, and while it plays the zoom of Life inside Life.

import { stat } from "node:fs/promises";
import { launchChromium, serve } from "./browser.js";

/** @typedef {{ name: string, pid: number, tid: number, dur?: number, tdur?: number }} TraceEvent */

const ZOOM_SECONDS = 36;

const [browser, { url, close }] = [await launchChromium(), await serve()];
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(600_000);

/**
 * Prints the longest task on the page's main thread while `play` runs. It is given in wall-clock
 * time, which includes waiting for a software renderer, and in that thread's processor time.
 * @param {string} name
 * @param {() => Promise<string | void>} play
 */
async function measure(name, play) {
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  const started = performance.now();
  const remark = await play();
  const seconds = (performance.now() - started) / 1000;
  /** @type {{ traceEvents: TraceEvent[] }} */
  const { traceEvents } = JSON.parse(`${await browser.stopTracing()}`);
  const frame = traceEvents.find((event) => event.name === "FireAnimationFrame");
  const tasks = traceEvents.filter(({ name, pid, tid }) => name === "RunTask" && pid === frame?.pid && tid === frame.tid);
  const longest = (/** @type {"dur" | "tdur"} */ clock) => Math.round(tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 1000);
  console.log(`| ${name}${remark ?? ""} | ${seconds.toFixed(1)} | ${longest("dur")} | ${longest("tdur")} |`);
}

async function film() {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("e")]);
  return `, ${((await stat(await download.path())).size / 1e6).toFixed(1)} MB`;
}

/**
 * Turns WebGL's draw calls into no-ops. The page still does all of its own work, but no longer
 * waits for a software renderer.
 */
function skipDrawing() {
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced", "blitFramebuffer"]) {
    Reflect.set(WebGL2RenderingContext.prototype, name, () => {});
  }
}

/** @param {number} seconds */
async function countFrames(seconds) {
  let frames = 0;
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; frames++) await new Promise(requestAnimationFrame);
  return frames;
}

/** @param {string} drawing */
async function filmSoup(drawing) {
  await page.keyboard.press("r");
  await page.waitForTimeout(2000);
  await measure(`${drawing}: running, with no export`, () => page.waitForTimeout(9000));
  await page.keyboard.press("Space");
  await measure(`${drawing}: E while paused`, film);
  await page.keyboard.press("Space");
  await measure(`${drawing}: E while running`, film);
}

await page.goto(url);
await page.locator("#cover").waitFor({ state: "hidden" });
console.log("| At 720p | Seconds | Longest task, ms | In processor time |\n| --- | --- | --- | --- |");
await filmSoup("Drawn");
await page.evaluate(skipDrawing);
await filmSoup("Not drawn");
await page.evaluate(() => (location.hash = "wonder=life-in-life"));
await measure("Not drawn: opening Life inside Life", () => page.waitForTimeout(4000));
await measure("Not drawn: its zoom", async () => {
  const frames = await page.evaluate(countFrames, ZOOM_SECONDS);
  const mebibytes = await page.evaluate(async (module) => (await (await import(module)).default()).memory.buffer.byteLength >> 20, `${url}lifelapse.js`);
  return `, ${Math.round(frames / ZOOM_SECONDS)} frames a second, ${mebibytes} MiB`;
});
await browser.close();
close();
