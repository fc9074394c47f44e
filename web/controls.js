// A copy of the game's controls as unseen elements, since a screen reader cannot look into a canvas.
// Keeping it up to date costs time in every frame, so that starts only when the player asks for it.

import { element } from "./host.js";

const canvas = element("game");
const list = element("controls");

/** The elements, by the id that the game gives each control. @type {Map<string, HTMLElement>} */
const known = new Map();

/** The elements that the game has listed so far in this frame. @type {HTMLElement[]} */
let listed = [];

/** @param {{ askForControls: () => void, pressControl: (id: string) => void }} game */
export function connectControls(game) {
  const button = element("reader");
  button.addEventListener("click", () => {
    button.hidden = true;
    game.askForControls();
    canvas.focus();
  });
  list.addEventListener("click", ({ target }) => {
    const id = target instanceof HTMLElement && target.dataset.control;
    if (!id) return;
    game.pressControl(id);
    // The keys must go on reaching the game, which passes them to the control.
    canvas.focus();
  });
}

/**
 * Adds a control to this frame's list.
 * @param {string} id
 * @param {string} role Its ARIA role, or nothing for plain text.
 * @param {string} name
 * @param {string[]} attributes The names and values of its other ARIA attributes, by turns.
 * @param {Float32Array} place Its left, top, width and height, in CSS pixels.
 */
export function listControl(id, role, name, attributes, place) {
  const control = known.get(id) ?? document.createElement("div");
  known.set(id, control);
  listed.push(control);
  const summary = [role, name, attributes, place].join();
  if (control.dataset.summary === summary) return;
  for (const old of control.getAttributeNames()) control.removeAttribute(old);
  for (let index = 0; index < attributes.length; index += 2) control.setAttribute(attributes[index], attributes[index + 1]);
  if (role) Object.assign(control, { role, ariaLabel: name });
  Object.assign(control, { id: `control-${id}`, textContent: role === "textbox" ? "" : name });
  Object.assign(control.dataset, { control: id, summary });
  const [left, top, width, height] = Array.from(place, (pixels) => `${pixels}px`);
  Object.assign(control.style, { left, top, width, height });
}

/** Ends this frame's list. @param {string} focused The id of the control that has the game's focus. */
export function showControls(focused) {
  // Replacing elements that are already in order would make a screen reader lose its place.
  if (listed.length !== list.children.length || listed.some((control, index) => control !== list.children[index])) {
    list.replaceChildren(...listed);
  }
  for (const [id, control] of known) if (!control.isConnected) known.delete(id);
  listed = [];
  canvas.setAttribute("aria-activedescendant", known.get(focused)?.id ?? "");
}
