// The game's storage. The game reads and writes a copy in memory synchronously, and its changes are
// then written to the database in the background. A bare page starts with nothing, and keeps nothing.

import * as database from "./database.js";
import { isBare } from "./host.js";
import { noteDone, noteRemoval, noteWrite, readPending } from "./pending.js";
import { askToPersist } from "./persistence.js";

/** @typedef {database.Entry} Entry */

/**
 * The limit on the total size of the entries, which are all held in memory too. The text is nearly
 * all ASCII, so a character is about a byte.
 */
const MAX_CHARACTERS = 64 << 20;

/** A saved board's heading lies within this many characters of its start. */
const HEADING_CHARACTERS = 4096;

/** The entries that are in the database. @type {Map<string, Entry>} */
const stored = new Map();

/** The entries that have not been written to the database yet. @type {Map<string, Entry>} */
const writes = new Map();

/**
 * The keys in `writes` that wait for a retry, because the database refused them or an earlier page
 * left them unsaved.
 * @type {Set<string>}
 */
const refused = new Set();

/**
 * The keys that have not been removed from the database yet. Each maps to the key of a replacement
 * that must be stored first, or to "" if there is none.
 * @type {Map<string, string>}
 */
const removals = new Map();

/** The keys of the entries that could not be read, and why. @type {Map<string, "lost" | "unreadable">} */
const failed = new Map();

/**
 * `justStored` is the key that the game has stored in the current turn of the event loop, or "".
 * `latest` is the latest timestamp that any entry has been given.
 */
let [justStored, latest] = ["", 0];

let wasRead = true;

/** @typedef {Pick<typeof import("./lifelapse.js"), "adviseBackup" | "giveWarning" | "isUnedited">} Game */
/** @type {Game | undefined} */
let game;

/** The channel through which tabs keep each other's copies of the database up to date. */
const otherTabs = new BroadcastChannel("lifelapse");
otherTabs.onmessage = (/** @type {MessageEvent} */ message) => {
  if (isBare()) return;
  const [key, entry] = /** @type {[string, Entry?]} */ (message.data);
  if (entry) stored.set(key, entry);
  else stored.delete(key);
};

/**
 * Loads the database and the pending changes into memory. If storage is blocked, the game starts
 * with nothing, and gets a warning at its first save.
 * @param {[string, Entry][]} carried What `unsaved` gave before a reload.
 */
export async function openStorage(carried) {
  const entries = await database.readAll().catch(() => undefined);
  wasRead = entries !== undefined;
  for (const [key, entry] of entries ?? []) {
    if (typeof entry === "string") failed.set(key, entry);
    else stored.set(key, entry);
  }
  const pending = readPending();
  for (const [key, entry] of [...pending.writes, ...carried]) {
    if (entry.time && entry.time < (stored.get(key)?.time ?? 0)) noteDone(key);
    else writes.set(key, entry);
  }
  for (const [key, replacement] of pending.removals) {
    if (!replacement || entryOf(replacement)) removals.set(key, replacement);
    else noteDone(key);
  }
  for (const key of writes.keys()) refused.add(key);
}

/** @param {Game} started */
export function connectStorage(started) {
  game = started;
  reportFailedEntries();
  retry();
  sweep();
}

function reportFailedEntries() {
  for (const [key, why] of failed) {
    const what = key.startsWith("boards/") ? "one saved board" : `the entry "${key}"`;
    const fate = why === "lost" ? `has lost ${what}` : `could not read ${what}, which is left as it is`;
    game?.giveWarning(`The browser ${fate}. The rest is here.`);
    // Nothing is left of a lost entry but its key, which would repeat the warning at every start.
    if (why === "lost" && !writes.has(key)) void remove(key);
  }
}

/** Whether the player has made something that the database has refused. */
export const hasRefusedWork = () => [...writes].some(([key, entry]) => refused.has(key) && isWork(key, entry));

/** Copies the unsaved changes to local storage. Call this when the page may be about to close. */
export function keepPending() {
  for (const [key, entry] of unsaved()) noteWrite(key, entry);
  removals.forEach((replacement, key) => noteRemoval(key, replacement));
}

export const unsaved = () => [...writes].filter(([key]) => mayWrite(key));

/**
 * Returns whether `key` is safe to write. An entry that could not be read must not be overwritten.
 * A board is always safe, since each one that a page saves has a new name.
 * @param {string} key
 */
const mayWrite = (key) => (wasRead && failed.get(key) !== "unreadable") || key.startsWith("boards/");

/** @param {string} key */
const entryOf = (key) => (removals.has(key) ? undefined : (writes.get(key) ?? stored.get(key)));

/** Returns the keys of all the entries, the most recently stored first. */
export function storedKeys() {
  const time = (/** @type {string} */ key) => entryOf(key)?.time ?? 0;
  return [...new Set([...stored.keys(), ...writes.keys()])].filter(entryOf).sort((a, b) => time(b) - time(a));
}

/** @param {string} key @param {number} mostCharacters */
export const load = (key, mostCharacters) => entryOf(key)?.text.slice(0, mostCharacters);

/**
 * @param {string} key @param {string} text
 * @returns {string | undefined} The reason, if the text is refused at once.
 */
export function store(key, text) {
  if (isBare()) return undefined;
  if (text.length > MAX_CHARACTERS) return "it is larger than a page's limit of 64 MiB";
  latest = Math.max(latest + 1, Date.now());
  const entry = { text, time: latest };
  writes.set(key, entry);
  removals.delete(key);
  justStored = key;
  queueMicrotask(() => (justStored = ""));
  void write(key, entry);
  return undefined;
}

/** @param {string} key */
export function forget(key) {
  if (isBare()) return;
  writes.delete(key);
  refused.delete(key);
  removals.set(key, justStored);
  sweep();
}

/** @param {string} key @param {Entry} entry */
async function write(key, entry) {
  try {
    if (!mayWrite(key)) throw new Error("the database was not read");
    const others = [...stored].reduce((sum, [other, { text }]) => sum + (other === key ? 0 : text.length), 0);
    if (others + entry.text.length > MAX_CHARACTERS) throw new DOMException("", "QuotaExceededError");
    await database.put(key, entry);
  } catch (error) {
    const isFull = database.isFull(error);
    const hasMadeRoom = isFull && writes.get(key) === entry && (await removeOldestUnedited());
    if (writes.get(key) !== entry) return;
    if (hasMadeRoom) return write(key, entry);
    const cause = isFull
      ? "the browser's storage is full. Deleting boards under Recent makes room"
      : failed.get(key) === "unreadable"
        ? `it would replace the entry "${key}", which the browser could not read`
        : "the browser blocks this page's storage";
    if (!refused.has(key)) game?.giveWarning(`Not saved: ${cause}.`);
    refused.add(key);
    return;
  }
  stored.set(key, entry);
  otherTabs.postMessage([key, entry]);
  refused.delete(key);
  if (writes.get(key) === entry) {
    writes.delete(key);
    noteDone(key);
  }
  sweep();
  if (isWork(key, entry)) void askToPersist((reason) => game?.adviseBackup(reason));
}

function retry() {
  for (const [key, entry] of [...writes]) if (refused.has(key)) void write(key, entry);
}

/**
 * Carries out each removal whose replacement is no longer waiting to be written. A removal may make
 * room, so the refused writes are then retried.
 */
function sweep() {
  for (const [key, replacement] of removals) {
    if (!writes.has(replacement)) void remove(key).then((isGone) => isGone && retry());
  }
}

/** @param {string} key */
async function remove(key) {
  try {
    await database.remove(key);
  } catch {
    return false;
  }
  stored.delete(key);
  otherTabs.postMessage([key]);
  if (removals.delete(key)) noteDone(key);
  return true;
}

/** @param {string} key @param {Entry} entry */
const isUneditedBoard = (key, { text }) => key.startsWith("boards/") && game?.isUnedited(text.slice(0, HEADING_CHARACTERS));

/**
 * Makes room by deleting the oldest board that the player has not edited, and returns whether it
 * did. Soups and opened files can be had again, but a drawing cannot, so it is never deleted.
 */
async function removeOldestUnedited() {
  const byAge = [...stored].sort(([, a], [, b]) => a.time - b.time);
  const oldest = byAge.find(([key, entry]) => !writes.has(key) && isUneditedBoard(key, entry));
  return oldest !== undefined && remove(oldest[0]);
}

/**
 * Returns whether an entry holds something that the player made.
 * @param {string} key @param {Entry} entry
 */
const isWork = (key, entry) => key !== "settings" && !key.startsWith("collisions/") && !isUneditedBoard(key, entry);
