// Typing in the game's text fields. Phone keyboards, input methods and dead keys work only in an HTML
// input. So while one of the game's fields has the keyboard, a hidden input takes the focus, and
// what is typed there is forwarded to the canvas as key events.

import { element } from "./host.js";

/** The `keyCode` of a key that an input method has taken. */
const TAKEN_KEY = 229;

const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];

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

/**
 * Puts the hidden input at the game's caret, where an input method then shows its choices. For
 * fingers it stays at the top, since a phone would scroll the page to keep it above the keyboard.
 * @param {number} left @param {number} top
 */
export function placeCaret(left, top) {
  field.style.translate = isByFinger ? "" : `${left}px ${top}px`;
}

function forgetText() {
  field.value = given = "";
}

function moveFocus() {
  forgetText();
  (isTyping ? field : canvas).focus({ preventScroll: true });
}

/** @param {string} key */
function press(key) {
  for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { key }));
}

/** Sends a key to the canvas, whose listeners may block its default action. @param {KeyboardEvent} event */
function forward(event) {
  const { key, code, location, repeat, shiftKey, ctrlKey, altKey, metaKey } = event;
  const copy = new KeyboardEvent(event.type, { key, code, location, repeat, shiftKey, ctrlKey, altKey, metaKey, cancelable: true });
  if (!canvas.dispatchEvent(copy)) event.preventDefault();
}

/** Whether a key changes the hidden input's text, and so reaches the game that way. @param {KeyboardEvent} event */
function isForTheInput(event) {
  if (event.keyCode === TAKEN_KEY || (event.isComposing && !isByFinger)) return true;
  // AltGr is Ctrl+Alt on Windows.
  if (event.metaKey || (event.ctrlKey && !event.altKey && !event.getModifierState("AltGraph"))) return false;
  if (event.key === "Backspace") return field.value !== "" && !event.altKey;
  // Keys that type nothing have names such as "Enter" and "F1".
  return !/^[A-Z][A-Za-z0-9]+$/.test(event.key) || ["Dead", "Process", "Compose", "Unidentified"].includes(event.key);
}

canvas.addEventListener("pointerdown", (event) => void (isByFinger = event.pointerType === "touch"));

// A click would otherwise take the focus from the hidden input, even a click within the same field.
canvas.addEventListener("mousedown", (event) => {
  if (!isTyping) return;
  event.preventDefault();
  moveFocus();
});

// Safari opens its keyboard only if the focus moves during a touch event. The click that would
// follow is cancelled, because it would close the keyboard again.
canvas.addEventListener("touchend", (event) => {
  if (event.cancelable) event.preventDefault();
  moveFocus();
});

// To the game, the hidden input's focus is the canvas's. It must not think that the player has left
// when the input takes the focus, and must let go of the keys that are down when the input loses it.
addEventListener("blur", (event) => event.relatedTarget === field && event.stopPropagation(), true);
field.addEventListener("blur", (event) => event.relatedTarget === canvas || canvas.dispatchEvent(new FocusEvent("blur")));
field.addEventListener("focus", () => canvas.dispatchEvent(new FocusEvent("focus")));

// Predictive keyboards and input methods rewrite what they have typed. So the input's text is
// compared with what was forwarded, and the difference is sent as key presses.
field.addEventListener("input", () => {
  const [old, now] = [[...given], [...field.value]];
  const differs = old.findIndex((letter, index) => letter !== now[index]);
  const kept = differs < 0 ? old.length : differs;
  [...old.slice(kept).fill("Backspace"), ...now.slice(kept)].forEach(press);
  given = field.value;
});

field.addEventListener("keydown", (event) => {
  if (MODIFIERS.includes(event.key)) return forward(event);
  if (isForTheInput(event)) return;
  // The key may move the game's caret, after which the input's text is no longer what precedes it.
  forgetText();
  forward(event);
});

// Every release is forwarded, since its key may have been pressed while the canvas had the focus.
field.addEventListener("keyup", forward);

// The game reads a paste from the event itself, and would get it twice if the input took it too.
field.addEventListener("paste", (event) => {
  event.preventDefault();
  forgetText();
});
