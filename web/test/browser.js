// The built game in Chromium, served on loopback under a sub-path and with no special headers.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename } from "node:path";
import { chromium } from "playwright-core";

const FOLDER = "/some/where/";

/** @type {Record<string, string>} */
const TYPES = { html: "text/html", js: "text/javascript", svg: "image/svg+xml" };

export const DIST = new URL("../dist/", import.meta.url);

/**
 * `CHROMIUM` names the browser, if that is not `chromium` on the path. Its screen has this many pixels to a
 * point: a density that is only emulated does not reach the canvas.
 */
export async function serveAndLaunch(density = 1) {
  const server = createServer((request, response) => {
    const name = request.url === FOLDER ? "index.html" : basename(request.url ?? "");
    const found = request.url?.startsWith(FOLDER) ? readFile(new URL(name, DIST)) : Promise.reject(new Error("elsewhere"));
    found.then(
      (bytes) => response.writeHead(200, { "Content-Type": TYPES[name.split(".")[1]] ?? "application/octet-stream" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic", `--force-device-scale-factor=${density}`],
  });
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, url: `http://127.0.0.1:${port}${FOLDER}`, close };
}
