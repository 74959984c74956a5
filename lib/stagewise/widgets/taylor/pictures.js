// One row's loss against its score, and the rows' parabolas against the nudge.

import { svg } from "../common/dom.js";
import { clamp, curve, diamond, note, plot, sample } from "../common/plot.js";
import { brief, fixed } from "../common/text.js";
import { addUp, offPicture } from "./expansion.js";
import { nameCurves } from "./names.js";

/** @import { Plot } from "../common/plot.js" */
/** @import { Row, Setup } from "./expansion.js" */

// The two handles have a lane each, above the axes, so that neither can hide the other.
export const LANE = 26;
const HANDLE = 112;
export const COLOURS = { true: "sw-accent", tangent: "sw-muted", parabola: "sw-second" };

/**
 * @param {Row} row
 * @param {number} nudge
 * @param {Setup} setup
 * @param {number} width
 */
export function rowPicture(row, nudge, setup, width) {
  const height = width < 400 ? 230 : 270;
  const label = "One row's true loss against its score, with its tangent and its parabola";
  const names = { label, xLabel: "score", yLabel: "loss" };
  const axes = plot({ width, height, x: setup.x, y: setup.y, ...names });
  const { root, layer, x, y, box } = axes;
  root.setAttribute("height", String(height + 2 * LANE));
  root.setAttribute("viewBox", `0 ${-2 * LANE} ${width} ${height + 2 * LANE}`);

  const points = (/** @type {keyof typeof COLOURS} */ kind) =>
    sample(setup.x, (score) => row.curves[kind](score - row.f), 240);
  const [from, to] = [x(row.f), x(row.f + nudge)];
  const kinds = /** @type {(keyof typeof COLOURS)[]} */ (["tangent", "true", "parabola"]);
  layer.append(
    guide(`M${box.left},${y(0)}H${box.right}`, "sw-taylor-zero"),
    ...kinds.map((kind) => curve(axes, points(kind), `${COLOURS[kind]} sw-taylor-${kind}`)),
    diamond(x(row.f + row.best), y(row.curves.parabola(row.best)), 6, "sw-second"),
    ...kinds.map((kind) => dot(to, y(row.curves[kind](nudge)), 4, COLOURS[kind], kind)),
    dot(from, y(row.now), 5.5, "sw-ink", "now"),
  );

  const [upper, lower] = [-1.5 * LANE, -0.5 * LANE];
  const end = clamp(to, box.left, box.right);
  root.prepend(
    guide(`M${from},${upper}V${box.bottom}`),
    end === to ? guide(`M${to},${lower}V${box.bottom}`) : "",
  );
  root.append(
    arrow(from, end, 12),
    handle(from, upper, `score f = ${brief(row.f)}`, "score", width),
    handle(end, lower, `nudge γ = ${brief(nudge)}`, "nudge", width),
  );

  const named = (/** @type {keyof typeof COLOURS} */ kind, /** @type {string} */ text) => ({
    text,
    colour: COLOURS[kind],
    points: points(kind),
  });
  const curved =
    row.name === "squared"
      ? [named("true", "true loss = parabola")]
      : [named("true", "true loss"), named("parabola", "parabola")];
  // The curves part on the side to which a classifier's loss falls.
  const right = row.name === "squared" ? row.y < 7 : row.y > 0;
  nameCurves(
    axes,
    [...curved, named("tangent", "tangent")].map((line) => ({ ...line, right })),
  );
  return axes;
}

/**
 * @param {Row[]} rows
 * @param {number} l2
 * @param {number} nudge
 * @param {Setup} setup
 * @param {number} width
 */
export function sumPicture(rows, l2, nudge, { reach, depth }, width) {
  const across = [-reach, reach];
  const up = [-depth, depth];
  const label = "Each row's parabola, and their sum, against the nudge";
  const names = { label, xLabel: "nudge γ", yLabel: "change in loss" };
  const axes = plot({ width, height: width < 400 ? 250 : 280, x: across, y: up, ...names });
  const { root, layer, x, y, box } = axes;
  const [sum, plain] = [addUp(rows, l2), addUp(rows, 0)];
  const points = (/** @type {typeof sum} */ { change }) => sample(across, change, 240);
  const each = rows.map((row) => points(addUp([row], 0)));
  layer.append(
    guide(`M${box.left},${y(0)}H${box.right}`, "sw-taylor-zero"),
    guide(`M${x(nudge)},${box.top}V${box.bottom}`),
    ...each.map((line) => curve(axes, line, "sw-muted sw-taylor-each")),
  );
  if (l2 > 0)
    layer.append(
      curve(axes, points(plain), "sw-second sw-thin sw-dashed"),
      diamond(x(plain.best), y(plain.least), 5, "sw-second sw-taylor-hollow"),
    );
  layer.append(
    curve(axes, points(sum), "sw-second sw-taylor-sum"),
    dot(x(nudge), y(sum.change(nudge)), 4, "sw-second", "sum"),
    diamond(x(sum.best), y(sum.least), 8, "sw-second sw-taylor-minimum"),
  );

  const off = offPicture([sum.best, sum.least], across, up);
  const words = `least at ${fixed(sum.best, 2)}${off && `, off the picture ${off}`}`;
  const half = 3 * words.length;
  const at = [
    clamp(x(sum.best), box.left + half + 4, box.right - half),
    off ? box.bottom - 6 : Math.min(y(sum.least) + 22, box.bottom - 6),
  ];
  root.append(note(at[0], at[1], words, "sw-second", "middle"));

  const total = (/** @type {typeof sum} */ which, /** @type {string} */ text) => ({
    text,
    colour: "sw-second",
    points: points(which),
    right: sum.G <= 0,
  });
  const totals = l2 > 0 ? [total(sum, "sum, with λ"), total(plain, "without λ")] : [];
  const singles = alike(rows).map((numbers) => ({
    text: `${numbers.length > 1 ? "rows" : "row"} ${numbers.join(", ")}`,
    colour: "sw-muted",
    points: each[numbers[0] - 1],
    right: rows[numbers[0] - 1].g < 0,
  }));
  // More names than these would hide the curves.
  const few = rows.length > 1 && singles.length <= 4 ? singles : [];
  const taken = [{ left: at[0] - half, right: at[0] + half, y: at[1] }];
  nameCurves(axes, [...(l2 > 0 ? totals : [total(sum, "sum")]), ...few], taken);
  return axes;
}

/**
 * The rows' numbers, in groups whose parabolas lie on top of each other.
 * @param {Row[]} rows
 */
function alike(rows) {
  const shapes = rows.map(({ g, h }) => `${fixed(g, 9)} ${fixed(h, 9)}`);
  return [...new Set(shapes)].map((shape) =>
    shapes.flatMap((other, index) => (other === shape ? [index + 1] : [])),
  );
}

/** @type {(d: string, look?: string) => SVGElement} */
const guide = (d, look = "sw-taylor-guide") => svg("path", { d, class: look });

/** @type {(cx: number, cy: number, r: number, colour: string, name: string) => SVGElement} */
const dot = (cx, cy, r, colour, name) =>
  svg("circle", { cx, cy, r, class: `sw-mark ${colour}`, "data-dot": name });

/** @type {(from: number, to: number, y: number) => SVGElement} */
function arrow(from, to, y) {
  const back = clamp(from - to, -5, 5);
  const d = `M${from},${y}H${to}m${back},${-back}L${to},${y}l${back},${back}`;
  return svg("path", { d, class: "sw-line sw-thin sw-ink" });
}

/** @type {(at: number, y: number, text: string, name: string, width: number) => SVGElement} */
function handle(at, y, text, name, width) {
  const x = clamp(at, HANDLE / 2 + 1, width - HANDLE / 2 - 1);
  return svg(
    "g",
    { class: "sw-taylor-handle", "data-handle": name },
    svg("rect", { x: x - HANDLE / 2, y: y - 11, width: HANDLE, height: 22, rx: 11 }),
    svg("text", { x, y: y + 4, "text-anchor": "middle" }, `‹ ${text} ›`),
  );
}
