// The regions of a given tree, and the sums over the rows in each.

import { clamp } from "../common/plot.js";
import { question } from "../common/walk.js";

/**
 * @typedef {Record<string, number[]>} Splits feature and threshold, by path of L and R
 *
 * @typedef {object} Scene one data set
 * @property {string} label
 * @property {string[]} names
 * @property {number[][]} X
 * @property {number[]} y
 * @property {boolean} labelled true if y is −1 or +1
 * @property {number[][]} frame each feature's range
 * @property {number[][]} thresholds each feature's candidates
 * @property {Splits} start
 * @property {{ splits: Splits, error: number }[]} greedy with 1, 2, 3 ... leaves at most
 * @property {Splits | null} best of four leaves at most, unless there are too many rows to search
 *
 * @typedef {{ path: string, box: number[][], rows: number[], split?: number[] }} Part a node
 */

/**
 * Every node: a parent before its children, and left before right.
 * @param {Scene} scene
 * @param {Splits} splits
 * @param {Part} [part]
 * @returns {Part[]}
 */
export function parts(
  scene,
  splits,
  part = { path: "", box: scene.frame, rows: [...scene.y.keys()] },
) {
  const split = splits[part.path];
  if (!split) return [part];
  const [feature, threshold] = split;
  const [low, high] = part.box[feature];
  const at = clamp(threshold, low, high);
  const children = ["L", "R"].flatMap((side) =>
    parts(scene, splits, {
      path: part.path + side,
      box: part.box.map((range, axis) =>
        axis !== feature ? range : side === "L" ? [low, at] : [at, high],
      ),
      rows: part.rows.filter((row) => scene.X[row][feature] < threshold === (side === "L")),
    }),
  );
  return [{ ...part, split }, ...children];
}

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * The leaves from left to right. An empty one has no mean, and adds no error.
 * @param {Scene} scene
 * @param {Splits} splits
 */
export function regions(scene, splits) {
  const leaves = parts(scene, splits).filter((part) => !part.split);
  return leaves.map((part, index) => {
    const targets = part.rows.map((row) => scene.y[row]);
    const mean = targets.length ? sum(targets) / targets.length : null;
    const positives = targets.filter((target) => target > 0).length;
    return {
      ...part,
      name: `R${"₁₂₃₄₅₆₇₈"[index]}`,
      mean,
      error: sum(targets.map((target) => (target - (mean ?? 0)) ** 2)),
      mistakes: Math.min(positives, targets.length - positives),
    };
  });
}

/**
 * @param {Scene} scene
 * @param {Splits} splits
 */
export function totalError(scene, splits) {
  return sum(regions(scene, splits).map((region) => region.error));
}

/**
 * The thresholds that would cut a node's box in two.
 * @param {Scene} scene
 * @param {Part} part
 * @param {number} feature
 */
export function candidates(scene, { box }, feature) {
  const [low, high] = box[feature];
  return scene.thresholds[feature].filter((threshold) => low < threshold && threshold < high);
}

/** @type {(scene: Scene, split: number[]) => string} */
export const worded = (scene, [feature, threshold]) => question(scene, { feature, threshold });

/**
 * How far a value leans from the centre of the colour scale, from −1 to 1.
 * @param {Scene} scene
 */
export function leaning({ y, labelled }) {
  const centre = labelled ? 0 : sum(y) / y.length;
  const reach = Math.max(...y.map((target) => Math.abs(target - centre))) || 1;
  return (/** @type {number | null} */ value) => ((value ?? centre) - centre) / reach;
}

/** @param {number} lean */
export function colourOf(lean) {
  if (Math.abs(lean) < 1e-9) return "sw-muted";
  return lean > 0 ? "sw-positive" : "sw-negative";
}
