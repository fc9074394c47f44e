// A phone shows its keyboard only for a field of the page. While a finger is in one of the game's
// fields an unseen one has the focus, and what is typed there goes to the canvas as keys.

import { element } from "./host.js";

const canvas = element("game");
const field = /** @type {HTMLInputElement} */ (element("typing"));

let isTyping = false;
let isByFinger = false;

/** The part of the field's text that the game has. */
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

// Safari opens its keyboard only during a touch. The click that would follow would close it again.
canvas.addEventListener("touchend", (event) => {
  if (event.cancelable) event.preventDefault();
  moveFocus();
});

// The game is not to think that the player has left it.
addEventListener("blur", (event) => event.relatedTarget === field && event.stopPropagation(), true);

// Keyboards that predict words report no keys, and rewrite what they have typed.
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
