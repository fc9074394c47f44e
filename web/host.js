// What the game asks of the page. `src/platform/web/page.rs` declares these.

/** Shared with whatever else is on this origin, hence the prefix. */
const PREFIX = "lifelapse/";

/** A file is read whole, into a tab that has little memory. */
const MAX_FILE_BYTES = 64 << 20;

/**
 * What the page can hand to the game.
 * @typedef {object} Game
 * @property {(name: string, bytes: Uint8Array) => void} giveFile
 * @property {(text: string) => void} giveText
 * @property {(text: string) => void} giveWarning
 */

/** @type {Game | undefined} */
let game;

/** When the browser last pasted by itself. */
let pastedAt = -Infinity;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Game} started */
export function connect(started) {
  game = started;
  // In the capturing phase, since egui's own listeners may stop these.
  addEventListener("paste", (event) => {
    pastedAt = performance.now();
    started.giveText(event.clipboardData?.getData("text/plain") ?? "");
  }, true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void handOver(event.dataTransfer?.files[0]);
  });
}

export function linkBase() {
  return location.href.split("#")[0];
}

export function isForFingers() {
  return matchMedia("(pointer: coarse)").matches;
}

export function size() {
  return Uint32Array.of(innerWidth, innerHeight);
}

export function showRunning() {
  element("cover").hidden = true;
  element("game").focus();
}

/** @param {string} message @param {string} cause */
export function showMessage(message, cause) {
  element("message").textContent = message;
  element("cause").textContent = cause;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

/** @param {string} cause */
export function showStopped(cause) {
  // The first error is the one that explains the rest.
  if (!element("cause").textContent) {
    showMessage("The game has stopped on an error. Reload the page to carry on from the last saved board.", cause);
  }
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function pickFile() {
  const input = document.createElement("input");
  input.type = "file";
  input.addEventListener("change", () => void handOver(input.files?.[0]));
  input.click();
}

/** @param {File | undefined} file */
async function handOver(file) {
  if (!file) return;
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error("it is larger than a page's limit of 64 MiB");
    game?.giveFile(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    game?.giveWarning(`Sorry, ${file.name} cannot be opened: ${messageOf(error)}.`);
  }
  element("game").focus();
}

/** @param {unknown} error */
export function messageOf(error) {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}

/** @param {string} text */
export async function writeClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    game?.giveWarning("Nothing was copied: the browser keeps this page from the clipboard.");
  }
}

/** For the Paste button. The keys need no permission, since the browser pastes for them. */
export async function readClipboard() {
  const wasByKeys = performance.now() - pastedAt < 3000;
  pastedAt = -Infinity;
  try {
    if (!wasByKeys) game?.giveText(await navigator.clipboard.readText());
  } catch {
    game?.giveWarning("The browser keeps this page from the clipboard. Try Ctrl+V, or Cmd+V.");
  }
}

/** Even looking at storage throws where it is blocked. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function storedKeys() {
  return Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** @param {string} key */
export function load(key) {
  return storage()?.getItem(PREFIX + key) ?? undefined;
}

/**
 * @param {string} key @param {string} text
 * @returns {string | undefined} Why it was not stored.
 */
export function store(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    return undefined;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? "the browser's storage is full" : "the browser blocks this page's storage";
  }
}

/** @param {string} key */
export function forget(key) {
  storage()?.removeItem(PREFIX + key);
}
