// Plays the page for `benches/doors`. Each line of standard input is one of `inputs` with its argument,
// and the page's log goes to standard output. The one argument is the folder of the browser's profile.

import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { chromiumOptions, serve } from "./browser.js";

/**
 * Playwright's names for the keys that X11 calls otherwise.
 * @type {Record<string, string>}
 */
const KEYS = { space: "Space", Right: "ArrowRight" };

const site = await serve();
const browser = await chromium.launchPersistentContext(process.argv[2], {
  ...chromiumOptions(),
  viewport: { width: 1280, height: 720 },
  permissions: ["clipboard-read", "clipboard-write"],
});
const [page] = browser.pages();
await page.addInitScript((filter) => Reflect.set(globalThis, "RUST_LOG", filter), process.env.RUST_LOG);
page.on("console", (message) => console.log(message.text()));
page.on("pageerror", (error) => console.log(`ERROR ${error.message}`));

/** @type {Record<string, (argument: string) => Promise<unknown>>} */
const inputs = {
  launch: () => page.goto(site.url),
  focus: () => page.focus("canvas"),
  quit: () => page.goto("about:blank").then(() => console.log("closed")),
  key: (keys) => page.keyboard.press(KEYS[keys] ?? keys),
  type: (text) => page.keyboard.type(text),
  copy: async (file) => page.evaluate((text) => navigator.clipboard.writeText(text), await readFile(file, "utf8")),
  pick: (file) => page.setInputFiles("#file", file),
};

console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  const [input, ...words] = line.split(" ");
  await inputs[input](words.join(" "));
}
await browser.close();
site.close();
