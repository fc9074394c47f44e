// The functions of the page that the game calls. `src/platform/web/page.rs` declares them in Rust.

/**
 * Returns the size limit, in MiB, for opening `file`. A file is read whole, so the limit is lower
 * on a device with little memory. A zip always gets the higher limit, since a backup may be as
 * large as the page's storage.
 * @param {File} file
 */
const maxMebibytes = (file) => (hasLittleMemory() && !file.name.endsWith(".zip") ? 16 : 64);

/**
 * The functions that the game exports, through which the page hands it files and messages.
 * @typedef {object} Game
 * @property {(name: string, bytes: Uint8Array) => void} giveFile
 * @property {(text: string) => void} giveText
 * @property {(text: string) => void} giveWarning
 * @property {(text: string) => void} giveNews
 * @property {(isCopied: boolean) => void} giveClipboardAnswer
 */

/** @type {Game | undefined} */
let game;

const picker = /** @type {HTMLInputElement} */ (element("file"));

/** The `performance.now()` of the browser's latest paste event. */
let pastedAt = -Infinity;

/** Whether a film or a file is being made, which leaving the page would drop. */
export let isBusy = false;

/** @param {boolean} value */
export function setBusy(value) {
  isBusy = value;
}

/**
 * Returns the global `RUST_LOG`, which chooses what is logged as that variable does on the desktop.
 * @returns {string | undefined}
 */
export const logFilter = () => Reflect.get(globalThis, "RUST_LOG");

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Game} started */
export function connect(started) {
  game = started;
  if (isBare()) return;
  // The listener is in the capturing phase, since egui's own listeners may stop a paste event.
  addEventListener("paste", (event) => {
    pastedAt = performance.now();
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // The clipboard may hold both a file and text. A file manager adds the file's name as text, and
    // then the file is meant. Other programs add a picture of copied text, and then the text is
    // meant.
    if (file && (!text || text.endsWith(file.name))) void handOver(file);
    else started.giveText(text);
  }, true);
  // The picker is emptied afterwards, so that choosing the same file again fires another change.
  picker.addEventListener("change", () => void handOver(...(picker.files ?? [])).then(() => (picker.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void handOver(...(event.dataTransfer?.files ?? []));
  });
}

/** Whether this is the page's bare form, which plays one link inside another page and stores nothing. */
export const isBare = () => new URLSearchParams(location.search).has("bare");

export function openWhole() {
  open(location.pathname + location.hash, "_blank", "noopener");
}

export function linkBase() {
  return location.href.split("#")[0];
}

export function isForFingers() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * Returns whether the device is a touch device or has at most 2 GiB of memory. Only Chromium
 * reports the amount.
 */
export function hasLittleMemory() {
  return isForFingers() || ("deviceMemory" in navigator && Number(navigator.deviceMemory) <= 2);
}

export function hasMacKeys() {
  return /Mac|iPhone|iPad/.test(navigator.platform);
}

export function size() {
  return Uint32Array.of(innerWidth, innerHeight);
}

export function showRunning() {
  element("cover").hidden = !hasStopped();
  // Taking the focus would scroll the outer page to the frame.
  if (!isBare()) element("game").focus();
}

/** @param {string} message @param {string} cause */
export function showMessage(message, cause) {
  element("message").textContent = message;
  element("cause").textContent = cause;
  element("progress").hidden = true;
  element("cover").hidden = false;
}

export const hasStopped = () => Boolean(element("cause").textContent);

/** @param {string} cause */
export function showStopped(cause) {
  // Only the first error is shown, since it is the one that explains the rest.
  if (!hasStopped()) {
    showMessage("The game has stopped on an error. Reload the page to carry on from the last saved board.", cause);
  }
}

/** @param {string} name @param {Blob} contents */
export function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function pickFile() {
  // The game asks for the picker a frame after the tap. Safari refuses `click()` that late, but
  // allows `showPicker()`.
  try {
    picker.showPicker();
  } catch {
    picker.click();
  }
}

export function showNotices() {
  open("notices.txt");
}

/**
 * Reads all the files and then gives them to the game together, which opens all but the first in new
 * tabs.
 * @param {File[]} files
 */
async function handOver(...files) {
  /** @type {[string, Uint8Array][]} */
  const read = [];
  for (const file of files) {
    try {
      const most = maxMebibytes(file);
      if (file.size > most << 20) throw new Error(`it is larger than a page's limit of ${most} MiB`);
      read.push([file.name, new Uint8Array(await file.arrayBuffer())]);
    } catch (error) {
      game?.giveWarning(`Sorry, ${file.name} cannot be opened: ${messageOf(error)}.`);
    }
  }
  for (const [name, bytes] of read) game?.giveFile(name, bytes);
  element("game").focus();
}

/** @param {unknown} error */
export function messageOf(error) {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
}

/** @param {string} text @param {string} news What to tell the player once the text is there. */
export async function writeClipboard(text, news) {
  try {
    await navigator.clipboard.writeText(text);
    game?.giveClipboardAnswer(true);
    game?.giveNews(news);
  } catch {
    game?.giveClipboardAnswer(false);
    game?.giveWarning("Nothing was copied: the browser keeps this page from the clipboard.");
    if (text.startsWith(linkBase())) prompt("Copy the link from here:", text);
  }
}

/** @param {Uint8Array<ArrayBuffer>} png */
export async function writePicture(png) {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": new Blob([png], { type: "image/png" }) })]);
    game?.giveNews("Copied the picture.");
  } catch {
    game?.giveWarning("Nothing was copied: the browser keeps this page from the clipboard. Export one PNG instead.");
  }
}

/**
 * Reads the clipboard for the Paste button, which needs the browser's permission. Does nothing just
 * after a paste by keyboard, since the paste event has already delivered the contents.
 */
export async function readClipboard() {
  const wasByKeys = performance.now() - pastedAt < 3000;
  pastedAt = -Infinity;
  try {
    if (wasByKeys) return;
    const [item] = await navigator.clipboard.read();
    const type = ["text/plain", "image/png"].find((type) => item?.types.includes(type));
    const pasted = item && type ? await item.getType(type) : new Blob();
    if (type === "image/png") await handOver(new File([pasted], "the pasted picture"));
    else game?.giveText(await pasted.text());
  } catch {
    game?.giveWarning("The browser keeps this page from the clipboard. Try Ctrl+V, or Cmd+V.");
  }
}
