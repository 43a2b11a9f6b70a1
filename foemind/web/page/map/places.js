/** The side of a square, in the drawing's units. */
export const SIZE = 40;

/** @typedef {{x: number, y: number}} Point */

/** @param {number} x @returns {string} */
export function columnName(x) {
  return (x >= 26 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
}

/** @param {Point} square @param {number} [feet] above it */
export function placeName({ x, y }, feet = 0) {
  return `${columnName(x)}${y + 1}${feet ? `+${feet}` : ""}`;
}

/** @param {string} place */
export function squareOf(place) {
  const [, letters = "A", row = "1", feet = "0"] = /^([A-Z]+)(\d+)([+-]\d+)?/.exec(place) ?? [];
  const x = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { x, y: Number(row) - 1, feet: Number(feet) };
}

/** @param {string[]} runs each a square, or the two ends of a run along a row, such as C4:F4 */
export function squaresIn(runs) {
  return runs.flatMap((run) => {
    const [first, last = first] = run.split(":").map(squareOf);
    return Array.from({ length: last.x - first.x + 1 }, (_, step) => ({ x: first.x + step, y: first.y }));
  });
}

/** @param {Point} square @param {number} [width] of the creature on it */
export function centre({ x, y }, width = 1) {
  return { x: (x + width / 2) * SIZE, y: (y + width / 2) * SIZE };
}

/** Path data that covers the squares. @param {Point[]} squares */
export function cover(squares) {
  return squares.map(({ x, y }) => `M${x * SIZE} ${y * SIZE}h${SIZE}v${SIZE}h${-SIZE}z`).join("");
}

/** Path data for the border of the squares. @param {Point[]} squares */
export function outline(squares) {
  const inside = new Set(squares.map(({ x, y }) => `${x} ${y}`));
  let path = "";
  for (const { x, y } of squares) {
    if (!inside.has(`${x} ${y - 1}`)) path += `M${x * SIZE} ${y * SIZE}h${SIZE}`;
    if (!inside.has(`${x} ${y + 1}`)) path += `M${x * SIZE} ${(y + 1) * SIZE}h${SIZE}`;
    if (!inside.has(`${x - 1} ${y}`)) path += `M${x * SIZE} ${y * SIZE}v${SIZE}`;
    if (!inside.has(`${x + 1} ${y}`)) path += `M${(x + 1) * SIZE} ${y * SIZE}v${SIZE}`;
  }
  return path;
}
