// A journal, in local storage, of the changes that have not reached IndexedDB yet.
//
// Local storage is synchronous, so it can still be written while a page closes. The first release
// kept everything there under these same keys, so its data is migrated like any pending change.

/** @typedef {import("./database.js").Entry} Entry */

/**
 * The prefix of all the game's keys, since local storage is shared by every page on this origin.
 */
const PREFIX = "lifelapse/";
const TIMES = "times/";
const REMOVED = "removed/";

/**
 * Returns the key that holds the time at which an entry was stored. Only boards have one.
 * @param {string} key
 */
const timeKey = (key) => PREFIX + TIMES + key.replace(/^boards\//, "");

/**
 * Calls `work` with local storage, and ignores any error.
 * @param {(storage: Storage) => void} work
 */
function attempt(work) {
  try {
    work(localStorage);
  } catch {
    // Local storage is blocked or full. The journal is only a safety net, and the write to the
    // database may still succeed.
  }
}

export function readPending() {
  /** @type {{ writes: [string, Entry][], removals: [string, string][] }} */
  const pending = { writes: [], removals: [] };
  attempt((storage) => {
    for (const [name, text] of Object.entries(storage)) {
      const key = name.slice(PREFIX.length);
      if (!name.startsWith(PREFIX) || key.startsWith(TIMES)) continue;
      if (key.startsWith(REMOVED)) pending.removals.push([key.slice(REMOVED.length), text]);
      else pending.writes.push([key, { text, time: Number(storage.getItem(timeKey(key))) }]);
    }
  });
  return pending;
}

/** @param {string} key @param {Entry} entry */
export function noteWrite(key, { text, time }) {
  attempt((storage) => {
    storage.setItem(PREFIX + key, text);
    if (key.startsWith("boards/")) storage.setItem(timeKey(key), String(time).padStart(16, "0"));
  });
}

/** @param {string} key @param {string} replacement The key that must be stored first, or "". */
export function noteRemoval(key, replacement) {
  attempt((storage) => storage.setItem(PREFIX + REMOVED + key, replacement));
}

/** @param {string} key */
export function noteDone(key) {
  attempt((storage) => [PREFIX + key, timeKey(key), PREFIX + REMOVED + key].forEach((name) => storage.removeItem(name)));
}
