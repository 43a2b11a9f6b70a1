// Lights a creature's move, reach and area, as the engine works them out.
import { get } from "./api.js";
import { placeName, squareOf } from "./places.js";

/** Passing over a token on the way to somewhere else asks for nothing. */
const LINGER_MS = 90;
const KINDS = ["move", "reach", "area"];

/** A big creature's place is only its top-left square. @param {string[]} places @param {number} width */
function footprints(places, width) {
  if (width === 1) return places;
  const parts = Array.from({ length: width * width }, (_, part) => [part % width, Math.floor(part / width)]);
  return [
    ...new Set(
      places
        .map(squareOf)
        .flatMap(({ x, y }) => parts.map(([east, south]) => placeName({ x: x + east, y: y + south }))),
    ),
  ];
}

/** @param {{light(places: string[] | null, kind: string): void}} map @param {() => import("./types").View} current */
export function createReach(map, current) {
  /** @type {{unit: string, action?: string} | null} */
  let held = null;
  /** @type {string | null} */
  let hovered = null;
  /** @type {string | null} */
  let aim = null;
  let asked = "";
  let timer = 0;

  /** @param {Record<string, string[]>} lit */
  function show(lit) {
    for (const kind of KINDS) map.light(lit[kind] ?? null, `shown-${kind}`);
  }

  function refresh() {
    const view = current();
    const wanted = held ?? (hovered ? { unit: hovered } : null);
    const unit = view.board.kind === "grid" && view.units.find(({ id }) => id === wanted?.unit);
    const isArea = unit && unit.actions.some(({ name, extent }) => name === held?.action && extent);
    const query = unit ? String(new URLSearchParams({ ...wanted, ...(isArea && aim ? { aim } : {}) })) : "";
    const question = `${view.version} ${query}`;
    if (question === asked) return;
    asked = question;
    clearTimeout(timer);
    if (!isArea) show({});
    if (!unit) return;
    timer = setTimeout(async () => {
      // The page says elsewhere that the connection is lost.
      const lit = await get(`/api/fights/${view.id}/reach?${query}`).catch(() => ({}));
      if (question === asked) show({ ...lit, move: footprints(lit.move ?? [], unit.width) });
    }, LINGER_MS);
  }

  return {
    refresh,
    isAiming: () => Boolean(held?.action),
    /** @param {string | null} unit @param {string | null} place */
    hover(unit, place) {
      [hovered, aim] = [unit, place ?? aim];
      refresh();
    },
    /** Show one action, wherever the pointer goes. @param {string | null} unit @param {string | null} action */
    hold(unit, action) {
      // A finger cannot hover, so there the chosen creature stays lit.
      held = unit && action ? { unit, action } : unit && matchMedia("(hover: none)").matches ? { unit } : null;
      aim = null;
      refresh();
    },
  };
}
