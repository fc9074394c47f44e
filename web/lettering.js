// Draws text with the browser's fonts, for scripts that the game's own fonts lack.

/** A line is drawn in strips of this many pixels, because browsers limit the size of a canvas. */
const STRIP = 4096;

/** The font size, in pixels, at which letters are compared. */
const COMPARING_SIZE = 100;

/**
 * Codes that Unicode has given no character. There is one of four digits and one of five, because
 * Firefox shows a missing letter as its code, in a box that fits the digits.
 */
const UNASSIGNED = ["\u0378", "\u{3fffd}"];

/** @type {CanvasRenderingContext2D | undefined} */
let context;

/** Returns an empty canvas of this size, ready for text. @param {number} em */
function prepare(em, width = 1, height = 1) {
  context ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  Object.assign(context.canvas, { width, height });
  context.font = `${em}px sans-serif`;
  return context;
}

/** Wraps a line so that its first letter decides its direction. @param {string} text */
const isolated = (text) => `\u2068${text}\u2069`;

/**
 * Returns the code of the first character that no font has. A browser does not tell, so this looks
 * for one that has exactly the measurements of the browser's sign for a missing letter.
 * @param {string} text
 */
export function missingLetter(text) {
  const pen = prepare(COMPARING_SIZE);
  const measure = (/** @type {string} */ letter) => {
    const it = pen.measureText(letter);
    return [it.width, it.actualBoundingBoxLeft, it.actualBoundingBoxRight, it.actualBoundingBoxAscent, it.actualBoundingBoxDescent].join();
  };
  const signs = UNASSIGNED.map(measure);
  const isInvisible = (/** @type {string} */ letter) => /[\s\p{Default_Ignorable_Code_Point}]/u.test(letter);
  return [...new Set(text)].find((letter) => letter > "~" && !isInvisible(letter) && signs.includes(measure(letter)))?.codePointAt(0);
}

/** @param {string} text @param {number} em */
export function measureLine(text, em) {
  return prepare(em).measureText(isolated(text)).width;
}

/**
 * Fills `coverage`, whose rows are `width` pixels long, with a line that starts at `left` on the
 * `baseline`.
 * @param {string} text @param {number} em @param {number} left @param {number} baseline
 * @param {number} width @param {Uint8Array} coverage
 */
export function drawLine(text, em, left, baseline, width, coverage) {
  const height = coverage.length / width;
  for (let start = 0; start < width; start += STRIP) {
    const columns = Math.min(STRIP, width - start);
    const pen = prepare(em, columns, height);
    // The text is white, and brightness counts as ink, so that a coloured emoji keeps its features.
    pen.fillStyle = "white";
    pen.fillText(isolated(text), left - start, baseline);
    const { data } = pen.getImageData(0, 0, columns, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0, at = 4 * y * columns; x < columns; x++, at += 4) {
        coverage[y * width + start + x] = (data[at + 3] * Math.max(data[at], data[at + 1], data[at + 2])) / 255;
      }
    }
  }
}
