// A cut passes between two rows, often closer to one than its marker is wide. Such a marker would
// seem to lie on both sides, so the cut is drawn round it.

import { svg } from "../common/dom.js";
import { markerPath } from "../common/plot.js";

/** @import { Attributes } from "../common/dom.js" */

const CLEARANCE = 2; // pixels between a marker and a line
const CORNERS = 32;
const DIRECTIONS = Array.from({ length: CORNERS + 1 }, (_, k) => {
  const angle = (2 * Math.PI * k) / CORNERS;
  return { dx: Math.cos(angle), dy: Math.sin(angle) };
});

/**
 * @typedef {object} Mark
 * @property {number[]} place
 * @property {number} area
 * @property {boolean} isRound
 * @property {Attributes} paint of the ground on its own side
 * @property {(reach: number) => boolean} isClear true only if no line comes this near, either way
 * @property {(x: number, y: number) => string} edge the class of the line that parts it from a
 *   pixel, or "" if none does
 */

/** @type {(point: { a: number, b: number }) => string} */
const pixel = ({ a, b }) => `${a.toFixed(1)},${b.toFixed(1)}`;

/**
 * To be drawn over the cuts and under the markers.
 * @param {Mark[]} marks
 */
export function detours(marks) {
  const rimmed = marks.map(withRim);
  const crossed = rimmed.filter(({ rim }) => rim.some(({ look }) => look));
  /** @type {Record<string, string>} */
  const lines = {};
  for (const { rim } of crossed)
    for (const [k, { look }] of rim.entries())
      if (k && look) lines[look] = `${lines[look] ?? ""}M${pixel(rim[k - 1])}L${pixel(rim[k])}`;
  // A ground hides the inner half of its own line, and any neighbour's that strays under it.
  const grounds = rimmed
    .filter(({ place, half }) =>
      crossed.some((other) =>
        place.every((at, k) => Math.abs(at - other.place[k]) < half + other.half),
      ),
    )
    .flatMap(({ place: [x, y], half, isRound, paint }) => {
      const d = markerPath(x, y, (isRound ? Math.PI : 4) * half ** 2, isRound);
      return [svg("path", { d, class: "sw-stepper-backing" }), svg("path", { d, ...paint })];
    });
  const paths = Object.entries(lines).map(([look, d]) => svg("path", { d, class: look }));
  return svg("g", { class: "sw-stepper-detours" }, paths, grounds);
}

/**
 * Points round a marker, each with the class of line that it needs, if it is across a cut.
 * @param {Mark} mark
 */
function withRim(mark) {
  const { place, area, isRound, isClear, edge } = mark;
  const [x, y] = place;
  const half = (isRound ? Math.sqrt(area / Math.PI) : Math.sqrt(area) / 2) + CLEARANCE;
  const rim = (isClear(half + 2) ? [] : DIRECTIONS).map(({ dx, dy }) => {
    const reach = isRound ? half : half / Math.max(Math.abs(dx), Math.abs(dy));
    const a = x + reach * dx;
    const b = y + reach * dy;
    // A pixel further out, since a line has width. Halfway in, for a region that is a sliver.
    const look = edge(a + dx, b + dy) || edge((x + a) / 2, (y + b) / 2);
    return { a, b, look };
  });
  return { ...mark, half, rim };
}
