// Measures the engine's speed in the browser against its speed on one native thread.

import { execFileSync } from "node:child_process";
import { launchChromium, serve } from "./browser.js";

const GENERATIONS = 16_384;
const ROUNDS = 7;

const native = process.argv[2];
if (!native) throw new Error("give the path of a release build of lifelapse");

const [browser, { url, close }] = [await launchChromium(), await serve()];
const page = await browser.newPage();
await page.goto(url);
await page.locator("#cover").waitFor({ state: "hidden", timeout: 120_000 });
// The game is paused so that it draws no frames, which would take a core in a software renderer.
await page.keyboard.press("Space");
await page.waitForTimeout(5000);

let [here, there] = [Infinity, Infinity];
for (let round = 0; round < ROUNDS; round++) {
  const [seconds, population] = await page.evaluate(
    async ({ module, generations }) => [...(await import(module)).timeSoup(generations)],
    { module: `${url}lifelapse.js`, generations: GENERATIONS },
  );
  const run = ["run", "--soup", "1024x1024", "-g", `${GENERATIONS}`, "--threads", "1", "--json"];
  const report = JSON.parse(execFileSync(native, run, { encoding: "utf8" }));
  if (report.population !== `${population}`) throw new Error(`the populations differ: ${population} and ${report.population}`);
  [here, there] = [Math.min(here, seconds), Math.min(there, report.step_seconds)];
}
await browser.close();
close();
console.log(`Soup 1024², ${GENERATIONS} generations: ${here.toFixed(3)} s in wasm, ${there.toFixed(3)} s native, ratio ${(there / here).toFixed(2)}`);
