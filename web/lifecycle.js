// Keeps the board when the page is hidden or closed, loses its graphics, or is stopped by the browser.

import { element, hasStopped, isBusy, showMessage, showStopped } from "./host.js";
import { hasRefusedWork, keepPending, unsaved } from "./storage.js";

/** A fault this soon after a start, in milliseconds, may come at every start. So only a few are allowed. */
const EARLY = 10_000;
const MAX_EARLY_RESTARTS = 2;

/**
 * What the page left for itself before reloading. This works even where storage is blocked.
 * @type {{ carried?: ReturnType<typeof unsaved>, earlyRestarts?: number }}
 */
const left = history.state ?? {};
const earlyRestarts = left.earlyRestarts ?? 0;
export const carried = left.carried ?? [];
history.replaceState(null, "");

/** When the game started, at which address, and how it saves. Until then, any fault is early. */
let game = { started: Infinity, address: /** @type {string | null} */ (null), saveNow: () => {} };

let hasEnded = false;

function save() {
  try {
    game.saveNow();
  } catch {
    // The game has stopped, and what it last stored has to do.
  }
  keepPending();
}

/** Starts afresh from the saved board, once the page is in view. @param {string} cause */
export function restart(cause) {
  const isJustStarted = performance.now() - game.started < EARLY;
  // A panic has shown itself by now, and stays. But WebKitGTK can corrupt the stack while it compiles the
  // game, so one at the start may be the browser's doing.
  if (hasEnded || (hasStopped() && !isJustStarted)) return;
  hasEnded = true;
  save();
  const isEarly = isJustStarted && !document.hidden;
  if (isEarly && earlyRestarts >= MAX_EARLY_RESTARTS) return showStopped(cause);
  showMessage("Bringing the board back…", cause);
  const reload = () => {
    if (document.hidden) return;
    try {
      // A link may not have been opened yet.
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
  // This makes the browser ask the player whether to leave.
  addEventListener("beforeunload", (event) => !hasEnded && !hasStopped() && (isBusy || hasRefusedWork()) && event.preventDefault());
  // All that the renderer had is gone with the context.
  element("game").addEventListener("webglcontextlost", () => restart("the browser took the graphics away"));
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && restart(event.message));
}
