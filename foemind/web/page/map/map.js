// The map of a fight or a draft: a grid, or named spots.

import { createGrid } from "./grid.js";
import { createSpots } from "./spots.js";

/** @import { Handlers, MapContents, MapOrder } from "./types.js" */
/** @import { UnitView, View } from "openapi" */

/** @typedef {ReturnType<typeof createMap>} FightMap */

/** @param {HTMLElement} element @param {Handlers} [handlers]
 * @param {Handlers} [defaults] those that stay when `map.handlers` is replaced, unless it has its own */
export function createMap(element, handlers = {}, defaults = {}) {
  /** @type {MapContents} */
  const contents = { units: [], ready: [], selected: null, orders: [], lights: new Map() };
  const current = () => ({ ...defaults, ...map.handlers });
  const grid = createGrid(contents, current);
  const spots = createSpots(contents, current);
  /** @type {View["board"] | undefined} */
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
    /** @param {View["board"]} next @param {UnitView[]} units @param {string[]} [ready] whose turn it is */
    show(next, units, ready = []) {
      board = next;
      Object.assign(contents, { units, ready });
      draw();
    },
    /** @param {MapOrder[] | null} orders */
    arrows(orders) {
      contents.orders = orders ?? [];
      draw();
    },
    /**
     * Light places, in place of the last of their kind: move, reach, area or target. With no kind, put out all others
     * too.
     * @param {string[] | null} places
     * @param {string} [kind]
     */
    light(places, kind) {
      if (!kind) contents.lights.clear();
      else if (!places?.length && !contents.lights.has(kind)) return;
      if (places?.length) contents.lights.set(kind ?? "move", places);
      else if (kind) contents.lights.delete(kind);
      if (board) (board.kind === "grid" ? grid : spots).drawLights();
    },
    /** @param {string | null} id */
    select(id) {
      const unit = contents.units.find((one) => one.id === id);
      if (id === contents.selected) return;
      contents.selected = id;
      if (unit && board?.kind === "grid") grid.reveal(unit);
      draw();
    },
  };
  return map;
}
