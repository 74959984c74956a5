// Amounts, shares and counts as a sentence gives them, and the colour of a sign.

import { brief, fixed } from "./text.js";

const GROUPED = new Intl.NumberFormat("en-GB");

/**
 * Three decimals, or more where it takes more to check a formula by hand.
 * @param {number} value
 */
export function amount(value) {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-4)
    return value
      .toExponential(2)
      .replace(/\.?0+e/, "e")
      .replaceAll("-", "−");
  if (size < 0.1) return fixed(value, 2 - Math.floor(Math.log10(size)));
  return fixed(value, size < 100 ? 3 : size < 1e4 ? 1 : 0);
}

/** @type {(value: number) => string} */
export const signedAmount = (value) => (value > 0 ? "+" : "") + amount(value);

/** @type {(share: number) => string} */
export const percent = (share) => `${brief(100 * share, 3)}%`;

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${GROUPED.format(count)} ${count === 1 ? noun : plural}`;

/** @type {(value: number) => string} */
export const colourOf = (value) =>
  value > 0 ? "sw-positive" : value < 0 ? "sw-negative" : "sw-muted";
