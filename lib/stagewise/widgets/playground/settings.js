// The settings, as _playground_settings.py describes them, and which of them apply.

import { brief } from "../common/text.js";
import { percent } from "../common/words.js";

/** @import { Run } from "../stepper/run.js" */

/** @typedef {"classes" | "numbers"} Target */
/** @typedef {[string, ...number[]]} Edit add (x…, y), label (row, y) or remove (row) */
/** @typedef {{ data: string, rule: string, loss: string, edits: Edit[] } & Record<string, any>} Settings */
/** @typedef {{ label: string, symbol: string, steps: number[], whole: boolean, only: string }} Range */
/** @typedef {{ id: string, title: string, task: string, free: string[], start: Settings }} Challenge */

/**
 * @typedef {object} Offer
 * @property {Record<string, Range>} ranges
 * @property {Record<Target, Record<string, string[]>>} losses by target, and then by rule
 * @property {Record<string, { target: Target, names: string[] }>} data
 * @property {Settings} defaults
 * @property {Challenge[]} challenges
 * @property {number} mostRows
 * @property {number} mostEdits
 * @property {number} featureBound
 * @property {number} targetBound
 * @property {number} mostBytes
 */

/** @typedef {{ target: Target, names: string[], file: string }} Sample and its rows, which only Python reads */
/** @typedef {{ goal: string, now: string, met: boolean }} Goal */

/**
 * @typedef {object} Result from _playground_fit.py, with what it was asked
 * @property {Run} run
 * @property {{ loss: number, wrong: number | null, testLoss: number, testError: number, leaves: number }} summary
 * @property {{ id: string, goals: Goal[], solved: boolean, moral: string } | null} verdict
 * @property {Settings} settings
 * @property {Sample | null} [sample]
 */

export const DATA_SETTINGS = ["rows", "flips", "noise"];

/** @type {Record<string, string>} */
const TITLES = {
  adaboost: "AdaBoost",
  exact: "exact exponential",
  gradient: "gradient (Friedman)",
  newton: "Newton (XGBoost)",
  huber: "Huber, δ = 1",
  xor: "checkerboard",
};

/** @type {(option: string) => string} */
export const titleOf = (option) => TITLES[option] ?? option;

/** @type {(offer: Offer, settings: Settings, sample?: Sample | null) => Target} */
export const targetOf = (offer, settings, sample) => (sample ?? offer.data[settings.data]).target;

/**
 * The same settings, with a rule and a loss that suit the target.
 * @param {Offer} offer
 * @param {Settings} settings
 * @param {Sample | null} [sample]
 * @returns {Settings}
 */
export function suited(offer, settings, sample) {
  const rules = offer.losses[targetOf(offer, settings, sample)];
  const rule = Object.hasOwn(rules, settings.rule) ? settings.rule : Object.keys(rules)[0];
  const loss = rules[rule].includes(settings.loss) ? settings.loss : rules[rule][0];
  return { ...settings, rule, loss };
}

/** @type {(offer: Offer, name: string, settings: Settings, sample?: Sample | null) => boolean} */
export const applies = (offer, name, settings, sample) =>
  !(sample && DATA_SETTINGS.includes(name)) &&
  ["", settings.rule, targetOf(offer, settings, sample)].includes(offer.ranges[name].only);

/** @type {(offer: Offer, name: string, value: number) => string} */
export function reading(offer, name, value) {
  if (name === "flips" || name === "subsample") return percent(value);
  if (name === "depth" && value === offer.ranges.depth.steps.at(-1)) return "none";
  return value > 0 && value < 0.001 ? value.toExponential(0).replace("-", "−") : brief(value, 3);
}
