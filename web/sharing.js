// Offers links and finished films in the system's share sheet, where the browser has one.

import { download as save, isForFingers, writeClipboard } from "./host.js";

/** The kinds of file that are worth sending to another app. @type {Record<string, string | undefined>} */
const MEDIA_TYPES = { gif: "image/gif", mp4: "video/mp4", png: "image/png" };

/** @typedef {{ offerSharing: () => void, giveWarning: (text: string) => void }} Game */

/** @type {Game | undefined} */
let game;

/** The latest film or picture that the player was offered to share. @type {File | undefined} */
let offered;

/** @param {Game} started */
export function connectSharing(started) {
  game = started;
}

/**
 * Opens the share sheet, and returns whether that is the end of the matter. It is if the player
 * cancels, or if a sheet is open already.
 * @param {ShareData} data
 */
async function share(data) {
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name);
  }
}

/** @param {string} link @param {string} news What to tell the player if the link is copied instead. */
export async function shareLink(link, news) {
  if (!("share" in navigator && (await share({ url: link })))) await writeClipboard(link, news);
}

/**
 * Downloads a file. On a touch device, a film or a picture is then offered for sharing, which needs
 * a tap of its own.
 * @param {string} name @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const contents = new Blob([bytes], { type: "application/octet-stream" });
  save(name, contents);
  const type = MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1)];
  if (!type || !isForFingers() || !("canShare" in navigator)) return;
  const file = new File([contents], name, { type });
  if (!navigator.canShare({ files: [file] })) return;
  offered = file;
  // The game is in the middle of a frame, so it is told afterwards.
  setTimeout(() => game?.offerSharing());
}

export async function shareFile() {
  if (offered && !(await share({ files: [offered] }))) {
    game?.giveWarning(`The browser would not share ${offered.name}. It is among your downloads.`);
  }
}
