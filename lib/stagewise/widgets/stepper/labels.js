// Finds room for the regions' labels among the points.

import { clamp } from "../common/plot.js";

/** @import { Box } from "./frame.js" */

const TRIES = 9;
const OUTSIDE = 160; // straying outside its region costs a label as much as covering this area

/** @type {(x: number, y: number, width: number, height: number) => Box} */
export const boxAround = (x, y, width, height) => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

/** @type {(a: Box, b: Box) => number} */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/**
 * Positions along one axis: inside the interval if the label fits, and otherwise on and beside it.
 * @param {number} low
 * @param {number} high
 * @param {number} size
 */
function positions(low, high, size) {
  const spare = high - low - size;
  if (spare < 0) return [(low + high) / 2, low - size / 2 - 7, high + size / 2 + 7];
  const count = Math.min(2 * TRIES, 1 + Math.ceil(spare / TRIES));
  return Array.from({ length: count + 1 }, (_, k) => low + size / 2 + (spare * k) / count);
}

/**
 * The centre of the label's best place, which hides least and never covers another label.
 * @param {Box} region
 * @param {number[]} size the label's width and height
 * @param {Box} view
 * @param {Box[]} marks
 * @param {Box[]} labels those already placed
 */
export function placeLabel(region, [width, height], view, marks, labels) {
  const [midX, midY] = [(region.left + region.right) / 2, (region.top + region.bottom) / 2];
  let best = null;
  for (const across of positions(region.left, region.right, width)) {
    const x = clamp(across, view.left + width / 2, view.right - width / 2);
    const near = marks.filter((mark) => mark.right > x - width / 2 && mark.left < x + width / 2);
    for (const up of positions(region.top, region.bottom, height)) {
      const y = clamp(up, view.top + height / 2, view.bottom - height / 2);
      const box = boxAround(x, y, width, height);
      if (labels.some((label) => overlap(label, box) > 0)) continue;
      const inside = overlap(region, box) / (width * height);
      let cost = OUTSIDE * (1 - inside) + 0.1 * Math.hypot(x - midX, y - midY);
      for (const mark of near) cost += overlap(mark, box);
      if (!best || cost < best.cost) best = { x, y, box, cost, strays: inside < 0.5 };
    }
  }
  return best;
}
