// Move one row, and compare what it costs and how hard it pulls under each loss.

import { slider } from "../common/controls.js";
import { html, refill, widgetRoot } from "../common/dom.js";
import { onDrag } from "../common/drag.js";
import { update, watch } from "../common/model.js";
import { clamp, widthOf } from "../common/plot.js";
import { fixed } from "../common/text.js";
import { KINDS } from "./catalogue.js";
import { panel } from "./panel.js";
import { table } from "./table.js";

/** @import { Context } from "../common/model.js" */
/** @import { Scale } from "../common/plot.js" */

const LOG_SCALE = "Log loss is not rescaled: at yf = 0 it is log 2 = 0.693.";

/** @param {Context} context */
function render({ model, el }) {
  const kind = KINDS[model.get("kind")];
  const { measure, symbol } = kind;
  const tenths = { step: 0.1, format: (/** @type {number} */ value) => fixed(value, 1) };
  /** @param {number} to */
  const move = (to) => {
    const within = clamp(to, -kind.reach, kind.reach);
    update(model, { position: Math.round(10 * within) / 10 });
  };
  const [min, max] = [-kind.reach, kind.reach];
  const position = slider({ label: `The row's ${measure}`, min, max, ...tenths, onInput: move });
  const onInput = (/** @type {number} */ delta) => update(model, { delta });
  const delta = slider({ label: "Huber's δ", min: 0.1, max: 4, ...tenths, onInput });
  const holders = { loss: html("div"), pull: html("div") };
  const status = html("p", { role: "status" });
  const [numbers, legend] = [html("div"), html("p", { class: "sw-legend" })];
  const root = widgetRoot(
    "losses",
    "One row under several losses",
    html("div", { class: "sw-controls" }, position.root, delta.root),
    html("div", { class: "sw-panels" }, holders.loss, holders.pull),
    html("div", { class: "sw-readout" }, status, numbers, legend),
  );
  el.append(root);

  /** @type {Record<string, Scale>} */
  const scales = {};
  for (const [quantity, holder] of Object.entries(holders))
    onDrag(holder, () => (pixel) => move(scales[quantity].invert(pixel)));

  return watch(model, ["show", "gradient", "position", "delta"], root, () => {
    const [names, withPull] = [model.get("show"), model.get("gradient")];
    const view = { kind, names, position: model.get("position"), delta: model.get("delta") };
    position.show(view.position);
    delta.show(view.delta);
    delta.root.hidden = !names.includes("huber");
    holders.pull.hidden = !withPull;
    for (const quantity of /** @type {const} */ (["loss", "pull"])) {
      const axes = panel(view, quantity, widthOf(holders[quantity]));
      scales[quantity] = axes.x;
      refill(holders[quantity], axes.root);
    }
    refill(
      status,
      `At ${symbol} = ${fixed(view.position, 1)} the row is ${kind.describe(view.position)}.`,
    );
    refill(numbers, table(view, withPull));
    const ratio = `The ratio compares its size with that of a row at ${symbol} = ${kind.ordinary}. `;
    refill(legend, withPull && [kind.direction, ratio], names.includes("log") && LOG_SCALE);
  });
}

export default { render };
