// The picture of a fight, on a grid or as clusters.
import { createGrid } from "./grid.js";
import { createSpots } from "./spots.js";

/** @typedef {import("./types").Handlers} Handlers */

/** @param {HTMLElement} element @param {Handlers} [handlers]
 * @param {Handlers} [standing] those that stay when `map.handlers` is replaced, unless it has its own */
export function createMap(element, handlers = {}, standing = {}) {
  /** @type {import("./types").Picture} */
  const picture = { units: [], ready: [], selected: null, orders: [], lights: new Map() };
  const current = () => ({ ...standing, ...map.handlers });
  const grid = createGrid(picture, current);
  const spots = createSpots(picture, current);
  /** @type {import("./types").Board | undefined} */
  let board;
  element.classList.add("map");

  function draw() {
    if (!board) return;
    const shown = board.kind === "grid" ? grid : spots;
    if (shown.element.parentNode !== element) element.replaceChildren(shown.element);
    if (board.kind === "grid") grid.draw(board);
    else spots.draw(board);
  }

  const map = {
    /** @type {Handlers} */
    handlers,
    /** A place for controls, over a grid. */
    tools: grid.tools,
    /** @param {import("./types").Board} next @param {import("./types").Unit[]} units @param {string[]} [ready] whose turn it is */
    show(next, units, ready = []) {
      board = next;
      Object.assign(picture, { units, ready });
      draw();
    },
    /** @param {import("./types").Order[] | null} orders */
    arrows(orders) {
      picture.orders = orders ?? [];
      draw();
    },
    /** Light places, in place of the last of their kind: move, reach, area or target. With no kind, put out all others too.
     * @param {string[] | null} places @param {string} [kind] */
    light(places, kind) {
      if (!kind) picture.lights.clear();
      else if (!places?.length && !picture.lights.has(kind)) return;
      if (places?.length) picture.lights.set(kind ?? "move", places);
      else if (kind) picture.lights.delete(kind);
      if (board) (board.kind === "grid" ? grid : spots).drawLights();
    },
    /** @param {string | null} id */
    select(id) {
      const unit = picture.units.find((one) => one.id === id);
      if (id === picture.selected) return;
      picture.selected = id;
      if (unit && board?.kind === "grid") grid.reveal(unit);
      draw();
    },
  };
  return map;
}
