// An imported map does not say whether an opening (a portal) is a window or an open door. These controls, over the
// map, say what was assumed and change it.

import { button } from "../components/controls.js";
import { fill, h } from "../components/dom.js";
import { isWindow } from "./ground.js";

/** @import { Handlers, Pair } from "./types.js" */
/** @import { GridView } from "openapi" */

/** @param {() => Handlers} handlers */
export function createWindowControls(handlers) {
  const [assumption, list] = [h("div", { class: "assumption", role: "note" }), h("div", { class: "chips" })];
  const menu = h("details", { class: "portals" }, h("summary", null, "Windows and open doors"), list);

  /** @param {string} text @param {Pair[]} pairs @param {"window" | "door"} as */
  const setter = (text, pairs, as, props = {}) => button(text, () => handlers().onPortals?.(pairs, as), props);

  /** @param {Pair} pair @param {"window" | "door"} now */
  function entry(pair, now) {
    const name = pair.join(" and ");
    const choices = /** @type {const} */ ([
      ["Window", "window"],
      ["Open door", "door"],
    ]).map(([text, as]) => setter(text, [pair], as, { "aria-pressed": as === now, "data-key": `${name} ${as}` }));
    return h(
      "span",
      { class: "row", role: "group", "aria-label": `Between ${name}` },
      pair.join("|"),
      h("span", { class: "segmented" }, choices),
    );
  }

  /** @param {GridView} board */
  function draw(board) {
    const { windows, unsure, doors } = board;
    const open = doors.filter((door) => door.open).map((door) => door.between);
    const glazed = unsure.filter((pair) => isWindow(board, pair)).length;
    const guesses = [
      glazed && `${glazed > 1 ? `${glazed} windows` : "a window"} (sight passes, movement does not)`,
      unsure.length > glazed &&
        `${unsure.length - glazed > 1 ? `${unsure.length - glazed} open doors` : "an open door"} (the only way in)`,
    ];
    assumption.hidden = !unsure.length;
    menu.hidden = !windows.length && !open.length;
    fill(
      assumption,
      h(
        "span",
        null,
        `The map does not say what its open portals are. Assumed: ${guesses.filter(Boolean).join(" and ")}. Click a ? to change one.`,
      ),
      setter("All windows", unsure, "window"),
      setter("All open doors", unsure, "door"),
    );
    const all = [...windows.map((pair) => ({ pair, now: "window" })), ...open.map((pair) => ({ pair, now: "door" }))];
    all.sort((one, other) => `${one.pair}`.localeCompare(`${other.pair}`, "en", { numeric: true }));
    fill(
      list,
      all.map(({ pair, now }) => entry(pair, now === "door" ? "door" : "window")),
    );
  }

  return { assumption, menu, draw };
}
