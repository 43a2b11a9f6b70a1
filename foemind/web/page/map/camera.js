// Zoom and pan, with the column letters and row numbers kept along the edges.

import { fill, svg } from "../components/dom.js";
import { columnName, SIZE } from "./places.js";

/** @import { Point } from "./places.js" */

const RULER = 26;
const CLOSEST = 3;
const CLOSEST_FIT = 1.9;
/** Below this scale, a token is too small to read or touch. */
const LEGIBLE = 0.45;
const COMFORTABLE = 0.85;

/** @param {SVGSVGElement} canvas @param {SVGGElement} world @param {SVGGElement} rulers */
export function createCamera(canvas, world, rulers) {
  let [columns, rows, scale, left, top] = [1, 1, 1, 0, 0];
  /** What to keep in sight as the window changes, until the user takes over. @type {Point[] | null} */
  let subject = [];

  const room = () => ({ x: canvas.clientWidth - RULER - 8, y: canvas.clientHeight - RULER - 8 });
  const whole = () => Math.max(Math.min(room().x / (columns * SIZE), room().y / (rows * SIZE), CLOSEST_FIT), 0.01);

  /** @param {number} offset @param {number} length @param {number} space */
  function within(offset, length, space) {
    return length <= space ? RULER + (space - length) / 2 : Math.min(RULER, Math.max(offset, RULER + space - length));
  }

  function apply() {
    const step = SIZE * scale;
    left = within(left, columns * step, room().x);
    top = within(top, rows * step, room().y);
    world.setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);
    canvas.classList.toggle("far", scale < 0.3);
    const every = Math.ceil(22 / step);
    const [x, y] = [Math.max(left - RULER, 0), Math.max(top - RULER, 0)];
    /** @param {number} count @param {number} start @param {number} end */
    const marks = (count, start, end) =>
      Array.from({ length: count }, (_, index) => [index, start + (index + 0.5) * step]).filter(
        ([index, at]) => index % every === 0 && at > RULER && at < end,
      );
    fill(
      rulers,
      svg("rect", { y: y - 1, width: "100%", height: RULER }),
      svg("rect", { x: x - 1, width: RULER, height: "100%" }),
      marks(columns, left, canvas.clientWidth).map(([n, at]) => svg("text", { x: at, y: y + 15 }, columnName(n))),
      marks(rows, top, canvas.clientHeight).map(([n, at]) => svg("text", { x: x + 13, y: at }, n + 1)),
    );
  }

  function frame() {
    if (subject) {
      scale = subject.length && whole() < LEGIBLE ? COMFORTABLE : whole();
      const middle = (/** @type {number[]} */ all) => all.sort((a, b) => a - b)[all.length >> 1] ?? 0;
      left = canvas.clientWidth / 2 - middle(subject.map(({ x }) => x)) * SIZE * scale;
      top = canvas.clientHeight / 2 - middle(subject.map(({ y }) => y)) * SIZE * scale;
    }
    apply();
  }

  new ResizeObserver(frame).observe(canvas);

  const camera = {
    /** Show the whole map or, if that is too small to use, the part around `squares`.
     * @param {{columns: number, rows: number}} board @param {Point[]} squares */
    fit(board, squares) {
      ({ columns, rows } = board);
      subject = squares;
      frame();
    },
    /** @param {number} x @param {number} y in pixels */
    pan(x, y) {
      [subject, left, top] = [null, left + x, top + y];
      apply();
    },
    /** @param {number} factor @param {Point} [about] in the window */
    zoom(factor, about) {
      const box = canvas.getBoundingClientRect();
      const [x, y] = about ? [about.x - box.left, about.y - box.top] : [box.width / 2, box.height / 2];
      const change = Math.min(Math.max(scale * factor, whole()), CLOSEST) / scale;
      scale *= change;
      camera.pan((x - left) * (1 - change), (y - top) * (1 - change));
    },
    /** @param {Point} square */
    reveal(square) {
      const step = SIZE * scale;
      const shift = (/** @type {number} */ at, /** @type {number} */ end) =>
        Math.max(RULER - at, 0) + Math.min(end - at - step, 0);
      const x = shift(left + square.x * step, canvas.clientWidth);
      const y = shift(top + square.y * step, canvas.clientHeight);
      if (Math.abs(x) + Math.abs(y) > 1) camera.pan(x, y);
    },
    /** A point of the window, in squares and fractions of one. @param {Point} point */
    locate(point) {
      const box = canvas.getBoundingClientRect();
      return { x: (point.x - box.left - left) / (SIZE * scale), y: (point.y - box.top - top) / (SIZE * scale) };
    },
  };
  return camera;
}
