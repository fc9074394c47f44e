// What the game asks of the page. `src/platform/web/page.rs` declares these.

/**
 * A file is read whole, into a tab that has little memory. A backup may be as large as the page's storage.
 * @param {File} file
 */
const maxMebibytes = (file) => (hasLittleMemory() && !file.name.endsWith(".zip") ? 16 : 64);

/**
 * What the page can hand to the game.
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

/** When the browser last pasted by itself. */
let pastedAt = -Infinity;

/** Whether a film or a file is being made, which leaving the page would drop. */
export let isBusy = false;

/** @param {boolean} value */
export function setBusy(value) {
  isBusy = value;
}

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
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // A file manager gives the file's name too. Other programs give a picture of the text that was copied.
    if (file && (!text || text.endsWith(file.name))) void handOver(file);
    else started.giveText(text);
  }, true);
  // Emptied, so that the same file can be chosen again.
  picker.addEventListener("change", () => void handOver(picker.files?.[0]).then(() => (picker.value = "")));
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

/** Only Chromium says how much there is, in GiB. */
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
  element("game").focus();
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
  // The first error is the one that explains the rest.
  if (!hasStopped()) {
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
  // The game asks a frame after the tap. In Safari that is too late for a click, but not for this.
  try {
    picker.showPicker();
  } catch {
    picker.click();
  }
}

export function showNotices() {
  open("notices.txt");
}

/** @param {File | undefined} file */
async function handOver(file) {
  if (!file) return;
  try {
    const most = maxMebibytes(file);
    if (file.size > most << 20) throw new Error(`it is larger than a page's limit of ${most} MiB`);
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

/** For the Paste button. The keys need no permission, since the browser pastes for them. */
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
