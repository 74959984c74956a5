// One region's true loss, its parabola at the rows' score, and the leaf that each gives.

import { html, svg } from "../common/dom.js";
import { clamp, curve, diamond, dot, note, plot, sample } from "../common/plot.js";
import { brief, fixed, signed } from "../common/text.js";

/** @import { Region } from "./sections.js" */

/**
 * @param {Region} region
 * @param {number} k the place of the rows' score among those drawn
 */
function leaves({ scores, loss, G, H, best }, k) {
  const [f, here, slope, bend] = [scores, loss, G, H].map((list) => list[k] ?? Number.NaN);
  const parabola = (/** @type {number} */ x) => here + slope * (x - f) + (bend * (x - f) ** 2) / 2;
  return { f, here, slope, bend, parabola, newton: bend > 0 ? -slope / bend : null, best };
}

/**
 * Fixed for a loss, so that only the parabola moves. A steep side is allowed to leave the picture.
 * @param {Region} region
 */
function heights(region) {
  const sorted = region.loss.filter((value) => value !== null).sort((a, b) => a - b);
  const { f, here, newton, parabola } = leaves(region, region.opening);
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  const usual = Math.max(sorted[Math.floor(sorted.length * 0.6)], here);
  const span = Math.min(most - least, 1.6 * (usual - least)) || most - least || 1;
  const low = Math.max(least - span, Math.min(least, parabola(f + (newton ?? 0))));
  const high = least + 1.05 * span;
  return [low - 0.28 * (high - low), high]; // with room for the two arrows
}

/** @type {(region: Region, k: number, width: number) => SVGElement} */
export function regionPicture(region, k, width) {
  const { f, here, parabola, newton, best } = leaves(region, k);
  const [across, up] = [[region.scores[0], region.scores.at(-1) ?? 0], heights(region)];
  const axes = plot({
    width,
    height: 250,
    x: across,
    y: up,
    label: "The region's true loss and its parabola, with the lowest point of each.",
    xLabel: "the new score, f + γ",
    yLabel: "the region's loss",
    yText: (value) => (Math.abs(value) < 1e6 ? brief(value, 6) : fixed(value, 0)),
  });
  const { x, y, box, layer } = axes;
  /** @type {number[][][]} */
  const pieces = [[]];
  region.loss.forEach((value, at) => {
    if (value === null) pieces.push([]);
    else pieces[pieces.length - 1].push([region.scores[at], value]);
  });

  /** @type {(to: number, height: number, row: number, name: string, colour: string) => SVGElement[]} */
  function leaf(to, height, row, name, colour) {
    const end = clamp(x(to), box.left, box.right);
    const [level, way] = [box.bottom - 9 - 17 * row, Math.sign(end - x(f))];
    const head = Math.abs(end - x(f)) > 6 ? `m${-6 * way},-4l${6 * way},4l${-6 * way},4` : "";
    const [left, right] = [Math.min(end, x(f)), Math.max(end, x(f))];
    const drop = [
      [to, height],
      [to, y.invert(level)],
    ];
    return [
      curve(axes, drop, `${colour} sw-thin sw-dashed`),
      svg("path", { d: `M${x(f)},${level}H${end}${head}`, class: `sw-line ${colour}` }),
      right < box.right - 56
        ? note(right + 6, level + 4, name, colour)
        : note(Math.max(left - 6, box.left + 52), level + 4, name, colour, "end"),
    ];
  }

  const upright = up.map((height) => [f, height]);
  layer.append(
    curve(axes, upright, "sw-muted sw-thin"),
    ...pieces.filter((piece) => piece.length).map((piece) => curve(axes, piece, "sw-accent")),
  );
  if (Number.isNaN(here)) return axes.root;
  layer.append(curve(axes, sample(across, parabola), "sw-second sw-dashed"));
  if (best)
    layer.append(
      ...leaf(best[0], best[1], 1, "exact", "sw-accent"),
      dot(x(best[0]), y(best[1]), 5.5, "sw-accent"),
    );
  if (newton !== null)
    layer.append(
      ...leaf(f + newton, parabola(f + newton), 0, "Newton", "sw-second"),
      diamond(x(f + newton), y(parabola(f + newton)), 5.5, "sw-second"),
    );
  layer.append(dot(x(f), y(here), 3.5, "sw-ink"));
  layer.append(note(x(f) + 4, box.top + 12, "f", "sw-ink"));
  return axes.root;
}

/** @type {(region: Region, k: number) => HTMLElement[]} */
export function regionReadout(region, k) {
  const { f, here, slope, bend, newton, best } = leaves(region, k);
  if (Number.isNaN(here)) return [html("p", {}, "The loss has no finite value at this score.")];
  /** @type {(name: string, colour: string, ...words: (string | Node)[]) => HTMLElement} */
  const line = (name, colour, ...words) =>
    html("p", {}, html("span", { class: colour }, name), ...words);
  const value = (/** @type {string} */ name, /** @type {number} */ leaf) =>
    html("strong", { "data-leaf": name }, signed(leaf));
  return [
    line(
      "● True loss. ",
      "sw-accent",
      ...(best
        ? ["The exact leaf is γ = ", value("exact", best[0] - f), "."]
        : ["It has no lowest point, so the gradient rule takes a short step downhill."]),
    ),
    line(
      "◆ Parabola. ",
      "sw-second",
      `G = ${brief(slope)} and H = ${brief(bend)}, so `,
      ...(newton === null
        ? ["it has no lowest point, and the Newton rule takes no step."]
        : ["the Newton leaf is −G/\u2060H\u00a0=\u00a0", value("newton", newton), "."]),
    ),
  ];
}
