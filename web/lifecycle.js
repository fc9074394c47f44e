// Keeps the board when the page is hidden or closed, loses its graphics, or is stopped by the browser.

import { element, hasStopped, isBusy, showMessage, showStopped } from "./host.js";
import { hasRefusedWork, keepPending, unsaved } from "./storage.js";

/**
 * A fault within this many milliseconds of the game's start counts as early. An early fault may
 * recur at every start, so only `MAX_EARLY_RESTARTS` restarts in a row are allowed for it.
 */
const EARLY = 10_000;
const MAX_EARLY_RESTARTS = 2;

/**
 * The state that `restart` left before it reloaded the page. It travels in the history entry, which
 * works even where storage is blocked.
 * @type {{ carried?: ReturnType<typeof unsaved>, earlyRestarts?: number }}
 */
const left = history.state ?? {};
const earlyRestarts = left.earlyRestarts ?? 0;
export const carried = left.carried ?? [];
history.replaceState(null, "");

/**
 * The game's start time, the address at which it started, and its function for saving. Until it has
 * started, the time is infinite, so that every fault counts as early.
 */
let game = { started: Infinity, address: /** @type {string | null} */ (null), saveNow: () => {} };

let hasEnded = false;

function save() {
  try {
    game.saveNow();
  } catch {
    // The game has crashed and cannot save, so the board that it last stored must suffice.
  }
  keepPending();
}

/**
 * Saves the board, and reloads the page as soon as it is visible.
 * @param {string} cause
 */
export function restart(cause) {
  const isJustStarted = performance.now() - game.started < EARLY;
  // If the game panicked, its message is already on screen, and is left there with no restart. The
  // exception is a panic just after the start, which may be the browser's fault: WebKitGTK can
  // corrupt the stack while it compiles the game.
  if (hasEnded || (hasStopped() && !isJustStarted)) return;
  hasEnded = true;
  save();
  const isEarly = isJustStarted && !document.hidden;
  if (isEarly && earlyRestarts >= MAX_EARLY_RESTARTS) return showStopped(cause);
  showMessage("Bringing the board back…", cause);
  const reload = () => {
    if (document.hidden) return;
    try {
      // After an early fault the original address is restored, since the game may not have opened
      // the link in it yet.
      history.replaceState({ carried: unsaved(), earlyRestarts: isEarly ? earlyRestarts + 1 : 0 }, "", isEarly ? game.address : null);
    } finally {
      location.reload();
    }
  };
  document.addEventListener("visibilitychange", reload);
  reload();
}

/** @param {() => void} saveNow */
export function guardTheBoard(saveNow) {
  game = { started: performance.now(), address: location.href, saveNow };
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("pagehide", save);
  // Cancelling `beforeunload` makes the browser ask the player whether to leave.
  addEventListener("beforeunload", (event) => !hasEnded && !hasStopped() && (isBusy || hasRefusedWork()) && event.preventDefault());
  // Losing the WebGL context destroys all of the renderer's resources, so the game must restart.
  element("game").addEventListener("webglcontextlost", () => restart("the browser took the graphics away"));
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && restart(event.message));
}
