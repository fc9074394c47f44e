// Loads the game, and keeps the browser's default actions for keys and the pointer out of its way.

import { connectBack } from "./back.js";
import { connectControls } from "./controls.js";
import { connect, element, isBare, messageOf, showMessage } from "./host.js";
import start, * as game from "./lifelapse.js";
import { carried, guardTheBoard, restart } from "./lifecycle.js";
import { keepForOffline, takeUpdate } from "./offline.js";
import { connectSharing } from "./sharing.js";
import { WASM_BYTES } from "./size.js";
import { connectStorage, openStorage } from "./storage.js";

/**
 * The keys whose default action is blocked, because it would scroll, open help or go full screen.
 */
const PLAIN_KEYS = [" ", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "F1", "F10", "F11"];
/** The keys whose default action is blocked only without Ctrl or Cmd, with which they switch tabs. */
const TAB_KEYS = ["Tab", "PageUp", "PageDown"];
// The keys whose default action with Ctrl or Cmd is blocked, by both `code` and `key`.
const CTRL_KEYS = ["KeyA", "KeyF", "KeyO", "KeyS", "KeyY", "KeyZ", "a", "f", "o", "s", "y", "z"];
/** The keys that would zoom the page with Ctrl or Cmd. */
const ZOOM_KEYS = ["Equal", "Minus", "Digit0", "NumpadAdd", "NumpadSubtract", "Numpad0", "+", "=", "-", "0"];

function holdBackTheBrowser() {
  const canvas = element("game");
  canvas.addEventListener("keydown", (event) => {
    const isAmong = (/** @type {string[]} */ keys) => keys.includes(event.code) || keys.includes(event.key);
    const isBlocked = event.ctrlKey || event.metaKey ? isAmong(CTRL_KEYS) || isAmong(ZOOM_KEYS) : TAB_KEYS.includes(event.key) && !event.altKey;
    if (isBlocked || (PLAIN_KEYS.includes(event.key) && !event.altKey)) event.preventDefault();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
}

/**
 * Fetches the game's wasm, and fills the progress bar as it arrives. The total is `WASM_BYTES`,
 * because a server's Content-Length may count compressed bytes.
 */
async function fetchCode() {
  const response = await fetch(new URL("lifelapse_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  let received = 0;
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, controller) {
      received += chunk.length;
      bar.value = received / WASM_BYTES;
      controller.enqueue(chunk);
    },
  });
  // Streaming compilation needs this content type, and setting it here means that the server need
  // not.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/**
 * Opens the link in the address's fragment, if there is one. The fragment is then removed, so that
 * a reload keeps the player's later changes and does not open the link again. A bare page
 * keeps it, since it has nothing else to show.
 */
function openLink() {
  if (location.hash.length > 1) {
    game.giveLink(location.hash);
    if (!isBare()) history.replaceState(null, "", location.pathname + location.search);
  }
}

async function main() {
  // Taking an update reloads the page, which would lose unsaved entries carried over from a
  // restart.
  if (carried.length === 0 && !isBare()) await takeUpdate();
  const probe = document.createElement("canvas").getContext("webgl2");
  if (!probe) {
    return showMessage("This browser has no WebGL2, which the game needs. It may be switched off in its settings.", "");
  }
  probe.getExtension("WEBGL_lose_context")?.loseContext();
  holdBackTheBrowser();
  try {
    const [code] = await Promise.all([fetchCode(), isBare() || openStorage(carried)]);
    await start({ module_or_path: code });
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) return restart(error.message);
    return showMessage("The game could not be loaded. It needs a browser from 2023 or later.", messageOf(error));
  }
  connect(game);
  connectSharing(game);
  connectControls(game);
  addEventListener("hashchange", openLink);
  if (isBare()) {
    guardTheBoard(() => {});
    return openLink();
  }
  connectBack(game);
  connectStorage(game);
  guardTheBoard(game.saveNow);
  openLink();
  await keepForOffline(() => game.giveNews("A new version is ready. It starts when you next open this page."));
}

void main();
