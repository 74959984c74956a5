// The two exponentials, their sum and its minimum.

import { svg } from "../common/dom.js";
import { clamp, curve, diamond, dot, note, plot, sample } from "../common/plot.js";
import { fixed } from "../common/text.js";

/** @import { Plot } from "../common/plot.js" */
/** @import { Region } from "./region.js" */

const DOMAIN = [-2.6, 2.6];

/**
 * @param {Region} region
 * @param {object} options
 * @param {number} options.width
 * @param {number} options.top of the loss axis
 * @param {boolean} options.parabola
 */
export function picture(region, { width, top, parabola }) {
  const axes = plot({
    width,
    height: width < 400 ? 270 : 330,
    x: DOMAIN,
    y: [0, top],
    xLabel: "the region's constant γ",
    yLabel: "loss",
    label: "The loss of each class, and their sum, against the region's constant",
  });
  const { root, layer, y, box } = axes;
  /** @type {(f: (gamma: number) => number, classes: string) => SVGElement} */
  const graph = (f, classes) => curve(axes, sample(DOMAIN, f), classes);
  const rising = (/** @type {number} */ gamma) => region.negative * Math.exp(gamma);
  const falling = (/** @type {number} */ gamma) => region.positive * Math.exp(-gamma);
  layer.append(
    graph(rising, "sw-negative sw-leaf-part"),
    graph(falling, "sw-positive sw-leaf-part"),
    graph(region.loss, "sw-accent sw-leaf-sum"),
  );
  if (parabola && region.hasNewton) drawParabola(axes, region);
  if (region.hasMinimum) drawMinimum(axes, region);
  else if (region.H > 0) {
    const level = box.bottom - 44;
    root.append(
      region.positive
        ? note(box.right, level, "the sum falls for ever →", "sw-accent", "end")
        : note(box.left + 8, level, "← the sum falls for ever", "sw-accent"),
    );
  }
  // Each class is named on its low tail, where the other curves are out of the way.
  root.append(
    note(box.left + 8, y(rising(-2)) - 8, "W_{−}e^{γ}", "sw-negative sw-leaf-name"),
    note(box.right, y(falling(2)) - 8, "W_{+}e^{−γ}", "sw-positive sw-leaf-name", "end"),
  );
  return root;
}

/**
 * @param {Plot} axes
 * @param {Region} region
 */
function drawMinimum({ root, layer, x, y, box }, { best, least }) {
  const cx = x(best);
  layer.append(
    svg("path", { d: `M${cx},${box.bottom}V${y(least)}`, class: "sw-line sw-thin sw-leaf-drop" }),
    svg("circle", { cx, cy: y(least / 2), r: 3.5, class: "sw-leaf-crossing" }),
    dot(cx, y(least), 5.5, "sw-accent sw-leaf-minimum"),
  );
  const at = clamp(cx, box.left + 56, box.right - 50);
  const above = Math.max(26, y(least) - 26);
  root.append(
    note(at, above - 15, "their sum is least", "sw-accent", "middle"),
    note(at, above, `at ${fixed(best)}`, "sw-accent", "middle"),
  );
}

/**
 * @param {Plot} axes
 * @param {Region} region
 */
function drawParabola(axes, { parabola, newton }) {
  const { root, layer, x, y, box } = axes;
  layer.append(
    curve(axes, sample(DOMAIN, parabola), "sw-second sw-dashed"),
    svg("path", {
      d: `M${x(newton)},${box.bottom}V${y(parabola(newton))}`,
      class: "sw-line sw-thin sw-second sw-leaf-drop",
    }),
    diamond(x(newton), y(parabola(newton)), 8, "sw-second"),
  );
  // The parabola hugs the sum, so a label beside it could belong to either.
  root.append(
    svg("path", { d: `M${box.right - 24},8h24`, class: "sw-line sw-second sw-dashed" }),
    note(box.right - 30, 12, "parabola", "sw-second", "end"),
  );
}
