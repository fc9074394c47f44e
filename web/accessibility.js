// What the page does for players who use a screen reader, or who have asked for less motion.

import { element, isBare } from "./host.js";

/** The key in local storage that is set once the player has turned calm on or off. */
const HAS_CHOSEN_CALM = "lifelapse has a choice of calm";

/** How many milliseconds a message stays in the live region. */
const ANNOUNCED_FOR = 30_000;

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * The stored settings cannot answer this, since they hold every setting, chosen or not. Where local
 * storage is blocked, the answer is always no.
 */
export function hasChosenCalm() {
  try {
    return !isBare() && localStorage.getItem(HAS_CHOSEN_CALM) !== null;
  } catch {
    return false;
  }
}

export function noteCalmChosen() {
  try {
    if (!isBare()) localStorage.setItem(HAS_CHOSEN_CALM, "");
  } catch {
    // The choice then lasts only for this visit.
  }
}

/** Has screen readers read a message out. @param {string} text */
export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  element("announcements").append(line);
  setTimeout(() => line.remove(), ANNOUNCED_FOR);
}
