// What the folded stepper says to a newcomer: no symbols, and one sentence at a time.

import { counted } from "../common/words.js";

/** @import { Scene } from "./run.js" */

/** @param {Scene} scene */
export function plainSentence({ run, m, phase, leaves, weighted }) {
  const pieces = leaves.length;
  const { wrong } = run.stages[m];
  const { total } = run.points;
  const isEven = run.stages[m - 1].tied === total;
  const first =
    m === 1
      ? `There are no trees yet${isEven ? ", and every point counts the same" : ""}.`
      : weighted
        ? "The worse the model does on a point, the bigger it is and the more it counts."
        : "The bigger a point is drawn, the harder it pulls on the next tree.";
  const outcome =
    wrong === null
      ? ""
      : `, which now gets ${wrong ? total - wrong : "all"} of the ${counted(total, "point")} right`;
  return [
    first,
    pieces > 1 ? `Tree ${m} cuts the points into ${pieces} groups.` : `Tree ${m} makes no cut.`,
    run.classes
      ? "Each group gets a number: plus leans towards circles, and minus towards squares."
      : "Each group gets a number, which will move its points' predictions.",
    `Tree ${m} is added to the model${outcome}.`,
  ][phase];
}

/** @param {Scene} scene */
export function plainTitles({ m, phase, done }) {
  return [
    phase ? `The points, and tree ${m}` : "The points",
    `The model: ${done ? counted(done, "tree") : "no trees yet"}${done > 1 ? " added up" : ""}`,
  ];
}
