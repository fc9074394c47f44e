// Typing on a phone, which shows its keyboard only for an HTML input. When the player taps one of
// the game's text fields, a hidden input takes the focus, and what is typed there is forwarded to
// the canvas as key events.

import { element } from "./host.js";

const canvas = element("game");
const field = /** @type {HTMLInputElement} */ (element("typing"));

let isTyping = false;
let isByFinger = false;

/** The text of the hidden input that has already been forwarded to the game. */
let given = "";

/** @param {boolean} value Whether one of the game's fields has the keyboard. */
export function setTyping(value) {
  isTyping = value;
  moveFocus();
}

function moveFocus() {
  field.value = given = "";
  (isTyping && isByFinger ? field : canvas).focus();
}

/** @param {string} key */
function press(key) {
  for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { key }));
}

canvas.addEventListener("pointerdown", (event) => void (isByFinger = event.pointerType === "touch"));

// Safari opens its keyboard only if the focus moves during a touch event. The click that would
// follow is cancelled, because it would close the keyboard again.
canvas.addEventListener("touchend", (event) => {
  if (event.cancelable) event.preventDefault();
  moveFocus();
});

// The canvas's blur is suppressed when the hidden input takes the focus, so that the game does not
// think that the player has left it.
addEventListener("blur", (event) => event.relatedTarget === field && event.stopPropagation(), true);

// Predictive keyboards send no key events, and rewrite what they have typed. So the input's text is
// compared with what was forwarded, and the difference is sent as key presses.
field.addEventListener("input", () => {
  const [old, now] = [[...given], [...field.value]];
  const differs = old.findIndex((letter, index) => letter !== now[index]);
  const kept = differs < 0 ? old.length : differs;
  [...old.slice(kept).fill("Backspace"), ...now.slice(kept)].forEach(press);
  given = field.value;
});

field.addEventListener("keydown", ({ key }) => {
  if (key === "Enter" || key === "Escape" || (key === "Backspace" && !field.value)) press(key);
});
