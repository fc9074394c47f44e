// Gives the game's background jobs their turns, between the page's other tasks.

import { takeTurn } from "./lifelapse.js";

// A message is used for a turn that is due at once, since browsers delay a chain of timers.
const { port1: turns, port2: asker } = new MessageChannel();

let isAsked = false;

turns.onmessage = () => {
  isAsked = false;
  takeTurn();
};

/**
 * Has `takeTurn` called after a rest of this length, unless a turn is on its way already.
 * @param {number} milliseconds
 */
export function askForTurn(milliseconds) {
  if (isAsked) return;
  isAsked = true;
  if (milliseconds > 0) setTimeout(() => asker.postMessage(null), milliseconds);
  else asker.postMessage(null);
}
