// What the game stores. It reads and writes a copy in memory, and the database follows.

import * as database from "./database.js";
import { noteDone, noteRemoval, noteWrite, readPending } from "./pending.js";
import { askToPersist } from "./persistence.js";

/** @typedef {database.Entry} Entry */

/** All of it is in memory too. The text is nearly all ASCII, so a character is a byte. */
const MAX_CHARACTERS = 64 << 20;

/** A saved board's heading is within this many. */
const HEADING_CHARACTERS = 4096;

/** What the database has. @type {Map<string, Entry>} */
const stored = new Map();

/** What it is still to take. @type {Map<string, Entry>} */
const writes = new Map();

/** Those of the writes that it has refused. @type {Set<string>} */
const refused = new Set();

/** What is still to go, each with the key that has to be stored first, or "". @type {Map<string, string>} */
const removals = new Map();

/** The keys of the entries that could not be read, and why. @type {Map<string, "lost" | "unreadable">} */
const failed = new Map();

/** The key that the game has stored in this very turn, and the latest time given to any. */
let [justStored, latest] = ["", 0];

let wasRead = true;

/** @typedef {Pick<typeof import("./lifelapse.js"), "adviseBackup" | "giveWarning" | "isUnedited">} Game */
/** @type {Game | undefined} */
let game;

/** Keeps the copies in other tabs up to date. */
const otherTabs = new BroadcastChannel("lifelapse");
otherTabs.onmessage = (/** @type {MessageEvent} */ message) => {
  const [key, entry] = /** @type {[string, Entry?]} */ (message.data);
  if (entry) stored.set(key, entry);
  else stored.delete(key);
};

/**
 * Reads everything. With storage blocked, the game starts with nothing and is told so at its first save.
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

/** For when the page may be about to close. */
export function keepPending() {
  for (const [key, entry] of unsaved()) noteWrite(key, entry);
  removals.forEach((replacement, key) => noteRemoval(key, replacement));
}

export const unsaved = () => [...writes].filter(([key]) => mayWrite(key));

/** What could not be read must not be written over. A board always has a new name. @param {string} key */
const mayWrite = (key) => (wasRead && failed.get(key) !== "unreadable") || key.startsWith("boards/");

/** @param {string} key */
const entryOf = (key) => (removals.has(key) ? undefined : (writes.get(key) ?? stored.get(key)));

/** The latest first. */
export function storedKeys() {
  const time = (/** @type {string} */ key) => entryOf(key)?.time ?? 0;
  return [...new Set([...stored.keys(), ...writes.keys()])].filter(entryOf).sort((a, b) => time(b) - time(a));
}

/** @param {string} key @param {number} mostCharacters */
export const load = (key, mostCharacters) => entryOf(key)?.text.slice(0, mostCharacters);

/**
 * @param {string} key @param {string} text
 * @returns {string | undefined} Why it is refused at once.
 */
export function store(key, text) {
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

/** Removes what no longer waits for its replacement. That may make room for what was refused. */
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

/** Soups and opened files can be had again. What the player drew cannot, and is never deleted. */
async function removeOldestUnedited() {
  const byAge = [...stored].sort(([, a], [, b]) => a.time - b.time);
  const oldest = byAge.find(([key, entry]) => !writes.has(key) && isUneditedBoard(key, entry));
  return oldest !== undefined && remove(oldest[0]);
}

/** Whether this is something that the player made. @param {string} key @param {Entry} entry */
const isWork = (key, entry) => key !== "settings" && !isUneditedBoard(key, entry);
