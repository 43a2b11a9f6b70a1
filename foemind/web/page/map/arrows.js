// A plan on a grid: a solid arrow for a move, a dashed one for the move after acting, and a dotted one to each target.

import { svg } from "../components/dom.js";
import { centre, SIZE, squareOf } from "./places.js";

/** @import { Point } from "./places.js" */
/** @import { MapOrder } from "./types.js" */
/** @import { UnitView } from "openapi" */

/**
 * The point `distance` along the way from one point to another.
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
function toward(from, to, distance) {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** @param {string} kind @param {Point[]} points @param {number} short how far before the last point it ends */
function arrow(kind, points, short) {
  const way = points.filter((point, at) => !at || point.x !== points[at - 1].x || point.y !== points[at - 1].y);
  if (way.length < 2) return null;
  const [before, last] = way.slice(-2);
  const [tip, neck] = [toward(last, before, short), toward(last, before, short + 7)];
  let d = `M${way[0].x} ${way[0].y}`;
  for (let at = 1; at < way.length - 1; at++) {
    const [into, onward] = [toward(way[at], way[at - 1], 14), toward(way[at], way[at + 1], 14)];
    d += `L${into.x} ${into.y}Q${way[at].x} ${way[at].y} ${onward.x} ${onward.y}`;
  }
  d += `L${neck.x} ${neck.y}`;
  const turn = (Math.atan2(last.y - before.y, last.x - before.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arrow ${kind}` },
    svg("path", { class: "casing", d }),
    svg("path", { class: "shaft", d }),
    svg("path", { class: "head", d: "M0 0l-11-6 2 6-2 6z", transform: `translate(${tip.x} ${tip.y}) rotate(${turn})` }),
  );
}

/** The lines go under the tokens, and the numbers over them.
 * @param {MapOrder[]} orders @param {UnitView[]} units */
export function drawPlan(orders, units) {
  const byId = new Map(units.map((unit) => [unit.id, unit]));
  const drawn = orders.flatMap((order, index) => {
    const unit = byId.get(order.unit);
    if (!unit) return [];
    const middle = (/** @type {string} */ place) => centre(squareOf(place), unit.width);
    const path = (order.path.length ? order.path : [unit.at]).map(middle);
    const stand = path[path.length - 1];
    const blows = (order.targets ?? []).map((id) => {
      const target = byId.get(id);
      return target && arrow("strike", [stand, centre(target, target.width)], (target.width * SIZE) / 2 - 5);
    });
    const moves = stand.x !== centre(unit, unit.width).x || stand.y !== centre(unit, unit.width).y;
    /** @param {Point} at @param {number} r */
    const disc = ({ x, y }, r) =>
      svg(
        "g",
        { class: "order-number", transform: `translate(${x} ${y}) scale(${r / 10})` },
        svg("circle", { r: 10 }),
        svg("text", null, order.number ?? index + 1),
      );
    const corner = { x: (unit.x + unit.width) * SIZE - 3, y: (unit.y + unit.width) * SIZE - 11 };
    const back = arrow("back", [stand, ...(order.back ?? []).map(middle)], 0);
    const props = { class: "plotted", "data-order": unit.id };
    return [
      {
        lines: svg("g", props, arrow("move", path, 9), back, blows),
        number: svg("g", props, disc(corner, 7), moves && disc(stand, 9.5)),
      },
    ];
  });
  return { lines: drawn.map((one) => one.lines), numbers: drawn.map((one) => one.number) };
}
