// Drag a row's score and a nudge, then add rows and a penalty, and watch the parabolas add up.

import { html, refill, widgetRoot } from "../common/dom.js";
import { onDrag } from "../common/drag.js";
import { update, watch } from "../common/model.js";
import { clamp, widthOf } from "../common/plot.js";
import { chosen, rowControls, STEP, setOwn, setupOf, sumControls } from "./controls.js";
import { addUp, expand } from "./expansion.js";
import { LANE, rowPicture, sumPicture } from "./pictures.js";
import { rowReadout, sumReadout } from "./readout.js";

/** @import { Context, Model } from "../common/model.js" */
/** @import { Scale } from "../common/plot.js" */

const TRAITS = ["loss", "rows", "row", "targets", "scores", "nudge", "l2"];

/** The nearest value that a slider has. @type {(value: number, ends: number[]) => number} */
const snap = (value, [low, high]) =>
  clamp(Number((STEP * Math.round(value / STEP)).toFixed(1)), low, high);

/** @type {(model: Model, gamma: number) => void} */
function setNudge(model, gamma) {
  const { reach } = setupOf(model);
  update(model, { nudge: snap(gamma, [-reach, reach]) });
}

/**
 * A press takes the handle of its lane, or below the lanes the nearer of the two lines.
 * @param {Model} model
 * @param {Scale} x
 * @param {PointerEvent} event
 */
function grab(model, x, { currentTarget, target, clientX, clientY }) {
  const { left, top } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  const [pressed, lane] = [x.invert(clientX - left), Math.floor((clientY - top) / LANE)];
  const f = model.get("scores")[chosen(model)];
  const nudged = f + model.get("nudge");
  const isScore = lane < 2 ? lane === 0 : Math.abs(pressed - f) < Math.abs(pressed - nudged);
  const onHandle = /** @type {Element} */ (target).closest("[data-handle]");
  const offset = onHandle ? (isScore ? f : nudged) - pressed : 0;
  return (/** @type {number} */ pixel) => {
    const at = x.invert(pixel) + offset;
    if (isScore) setOwn(model, "scores", snap(at, setupOf(model).scores));
    else setNudge(model, at - f);
  };
}

function section() {
  const figure = html("div");
  const status = html("div", { class: "sw-readout", role: "status" });
  return { figure, status };
}

/** @param {Context} context */
function render({ model, el }) {
  const [own, all] = [rowControls(model), sumControls(model)];
  const [one, sum] = [section(), section()];
  const title = html("p", { class: "sw-title" });
  const body = { class: "sw-taylor-body" };
  const each = "A thin curve is one row's parabola, less the loss that it has now: gγ + ½hγ².";
  const legend = html("p", { class: "sw-legend" }, each);
  const added = html("div", body, html("div", {}, sum.figure, legend), sum.status);
  const root = widgetRoot(
    "taylor",
    "A row's loss, its tangent and its parabola",
    html("div", { class: "sw-controls" }, title, own.menus),
    html("div", body, html("div", {}, one.figure, own.sliders), one.status),
    html("div", { class: "sw-taylor-more" }, all.root, all.picker, added),
  );
  added.hidden = true;
  el.append(root);

  /** @type {Record<string, Scale>} */
  const scales = {};
  onDrag(one.figure, (event) => grab(model, scales.score, event));
  onDrag(sum.figure, () => (pixel) => setNudge(model, scales.nudge.invert(pixel)));

  return watch(model, TRAITS, root, () => {
    const [setup, nudge, l2] = [setupOf(model), model.get("nudge"), model.get("l2")];
    const rows = Array.from({ length: model.get("rows") }, (_, index) =>
      expand(model.get("loss"), model.get("targets")[index], model.get("scores")[index]),
    );
    const row = rows[chosen(model)];
    own.show();
    all.show();
    title.textContent = rows.length > 1 ? `Row ${chosen(model) + 1} of ${rows.length}` : "One row";
    const first = rowPicture(row, nudge, setup, widthOf(one.figure));
    scales.score = first.x;
    refill(one.figure, first.root);
    refill(one.status, rowReadout(row, nudge, setup));

    // Once it is open it stays open, so that the page does not jump as λ passes 0.
    if (rows.length > 1 || l2 > 0) added.hidden = false;
    if (added.hidden) return;
    const second = sumPicture(rows, l2, nudge, setup, widthOf(sum.figure));
    scales.nudge = second.x;
    refill(sum.figure, second.root);
    refill(sum.status, sumReadout(addUp(rows, l2), nudge, setup));
  });
}

export default { render };
