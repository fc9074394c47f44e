// Serving the built game and launching Chromium, for the tests. The game is served on loopback,
// under a sub-path and with no special headers.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename } from "node:path";
import { chromium } from "playwright-core";

const FOLDER = "/some/where/";

/** @type {Record<string, string>} */
const TYPES = { html: "text/html", js: "text/javascript", png: "image/png", svg: "image/svg+xml", txt: "text/plain" };

export const DIST = new URL("../dist/", import.meta.url);

/**
 * Starts a server for the built game. A test can set the result's `folder` to another version of
 * the page, or to `undefined` to simulate a network that is down.
 */
export async function serve() {
  const server = createServer((request, response) => {
    if (!site.folder) return void request.socket.destroy();
    if (request.url === "/favicon.ico") return void response.writeHead(204).end();
    const [path] = (request.url ?? "").split("?");
    const name = path === FOLDER ? "index.html" : basename(path);
    const found = request.url?.startsWith(FOLDER) ? readFile(new URL(name, site.folder)) : Promise.reject(new Error("elsewhere"));
    found.then(
      (bytes) => response.writeHead(200, { "Content-Type": TYPES[name.split(".")[1]] ?? "application/octet-stream" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const site = {
    url: `http://127.0.0.1:${port}${FOLDER}`,
    folder: /** @type {URL | undefined} */ (DIST),
    close: () => server.close().closeAllConnections(),
  };
  return site;
}

/** @param {string} program */
export const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/**
 * Returns Chromium's launch options. `CHROMIUM` names the browser, if that is not `chromium` on the
 * path. `density` is the device pixel ratio, which is forced by a flag because an emulated one does
 * not reach the canvas.
 */
export const chromiumOptions = (density = 1) => ({
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--enable-unsafe-swiftshader", "--disable-quic", `--force-device-scale-factor=${density}`],
});

export const launchChromium = (density = 1) => chromium.launch(chromiumOptions(density));
