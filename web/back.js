// Lets a phone's Back button close what is in front of the board, and not leave the game. While
// something is, the page has one extra entry in the browser's history.

import { isForFingers } from "./host.js";

let hasEntry = false;

/** Whether the page itself is going back, to drop an entry whose panel was closed in another way. */
let isDropping = false;

/** @param {{ goBack: () => void }} game */
export function connectBack(game) {
  addEventListener("popstate", () => {
    // Following a link fires this event too, with the link as the address's fragment.
    if (hasEntry && !isDropping && location.hash.length <= 1) game.goBack();
    hasEntry = isDropping = false;
  });
}

/** The game calls this in every frame. @param {boolean} isCovered Whether Back has anything to close. */
export function setCovered(isCovered) {
  if (isCovered === hasEntry || isDropping || !isForFingers()) return;
  if (isCovered) history.pushState(null, "");
  else history.back();
  [hasEntry, isDropping] = [isCovered, !isCovered];
}
