// Reading cells off a picture of the game, and waiting for the right one.

import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {[number, number]} Point */

/** @type {Point[]} */
export const GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];

/**
 * Polls until `check` stops throwing.
 * @param {() => unknown} check
 */
export async function eventually(check) {
  for (const end = Date.now() + 90_000; ; await sleep(200)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/**
 * Returns the live cells near the middle of a picture, which is where the corner of cell (0, 0) is.
 * They are told by their green channel, in which even an old cell is brighter than a trail.
 * @param {{ width: number, height: number, data: Uint8Array }} picture The pixels are RGBA.
 * @param {number} side The width of a cell, in pixels.
 * @returns {Point[]}
 */
export function cellsIn({ width, height, data }, side) {
  const along = Array.from({ length: 14 }, (_, index) => index - 4);
  const green = (/** @type {Point} */ [x, y]) => data[4 * ((height / 2 + (y + 0.5) * side) * width + width / 2 + (x + 0.5) * side) + 1];
  return along.flatMap((y) => along.map((x) => /** @type {Point} */ ([x, y]))).filter((cell) => green(cell) > 140);
}
