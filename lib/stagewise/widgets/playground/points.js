// Adding, relabelling and removing points: by pressing a picture, or by typing.

import { button } from "../common/controls.js";
import { html, refill, svg } from "../common/dom.js";
import { clamp, marker } from "../common/plot.js";

/** @import { Press } from "../stepper/view.js" */
/** @import { Edit, Offer, Result, Settings } from "./settings.js" */

/** @type {(label: string, bound: number[], step: string) => { root: HTMLElement, input: HTMLInputElement }} */
function field(label, [min, max], step) {
  const value = Math.max(0, min);
  const input = html("input", { type: "number", min, max, step, value, required: true });
  return { root: html("label", { class: "sw-menu" }, html("span", {}, label), input), input };
}

/** @type {(value: number, bound: number) => number} */
const tidy = (value, bound) => Number(clamp(value, -bound, bound).toFixed(2));

/**
 * @param {Offer} offer
 * @param {object} listeners
 * @param {(edits: Edit[]) => void} listeners.onEdits
 * @param {(row: number) => void} listeners.onPoint rings a row in the pictures
 */
export function pointTools(offer, { onEdits, onPoint }) {
  /** @type {Settings} */
  let settings;
  /** @type {Result} */
  let shown;
  let [tool, layout] = ["inspect", ""];
  const hasClasses = () => offer.data[settings.data].target === "classes";
  const features = () => offer.data[settings.data].names;

  const across = [-offer.featureBound, offer.featureBound];
  const [x, x1, x2] = ["x", "x₁", "x₂"].map((name) => field(name, across, "any"));
  const y = field("y", [-offer.targetBound, offer.targetBound], "any");
  const row = field("Row", [1, offer.mostRows + offer.mostEdits], "1");
  row.input.addEventListener("input", () => onPoint(row.input.valueAsNumber || 0));
  const place = () => (features().length === 1 ? [x] : [x1, x2]);
  const said = html("span", { class: "sw-legend", role: "status" });
  const form = html("form", { class: "sw-playground-form", onsubmit });
  const tools = html("div", { class: "sw-playground-segments" });
  const undo = button("Undo", () => {
    if (!settings.edits.length) return;
    said.textContent = "Undone.";
    onEdits(settings.edits.slice(0, -1));
  });
  const heading = html("span", { class: "sw-muted" }, "Points");
  const root = html(
    "div",
    { class: "sw-playground-bar", role: "group", "aria-label": "Points" },
    heading,
    tools,
    undo,
    said,
    form,
  );

  /** @type {(edit: Edit, words: string) => void} */
  function make(edit, words) {
    const isFull = settings.edits.length >= offer.mostEdits;
    said.textContent = isFull ? `The limit is ${offer.mostEdits} edits.` : words;
    if (!isFull) onEdits([...settings.edits, edit]);
  }

  /** @type {(at: number[], value: number) => void} */
  function add(at, value) {
    const label = hasClasses() ? (tool === "negative" ? -1 : 1) : tidy(value, offer.targetBound);
    const number = offer.mostRows + 1 + settings.edits.filter(([kind]) => kind === "add").length;
    make(["add", ...at.map((one) => tidy(one, offer.featureBound)), label], `Added row ${number}.`);
  }

  /** @param {number} number */
  function alter(number) {
    // The picture may be a fit behind, so the edits have the last word on a row.
    const latest = settings.edits.findLast(([kind, at]) => kind !== "add" && at === number);
    const drawn = shown.run.y[shown.run.points.rows.indexOf(number)];
    if (drawn === undefined || latest?.[0] === "remove")
      said.textContent = `There is no row ${number}.`;
    else if (tool === "remove") make(["remove", number], `Removed row ${number}.`);
    else {
      const label = hasClasses() ? -(latest?.[2] ?? drawn) : typedY();
      make(["label", number, label], `Row ${number}: y = ${label}.`.replace("-", "−"));
    }
  }

  const typedY = () => tidy(y.input.valueAsNumber || 0, offer.targetBound);
  const isAdding = () => tool === "positive" || tool === "negative";

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const at = place().map(({ input }) => input.valueAsNumber);
    if (isAdding()) add(at, typedY());
    else alter(row.input.valueAsNumber);
  }

  /**
   * Whether the press was taken for an edit.
   * @param {Press} press
   */
  function press({ at, row: number }) {
    if (tool === "inspect") return false;
    if (shown.sample || shown.settings.data !== settings.data) return true;
    if (isAdding()) add(at.slice(0, features().length), features().length === 1 ? at[1] : typedY());
    else if (number) alter(number);
    return true;
  }

  /** @param {string} next */
  function choose(next) {
    tool = next;
    for (const one of tools.querySelectorAll("button"))
      one.ariaPressed = String(one.dataset.tool === tool);
    const verb = isAdding() ? "Add" : tool === "remove" ? "Remove" : "Relabel";
    const needsY = !hasClasses() && tool !== "remove";
    const fields = [...(isAdding() ? place() : [row]), ...(needsY ? [y] : [])];
    refill(
      form,
      html(
        "span",
        { class: "sw-legend" },
        `Press ${isAdding() ? "a picture" : "a point"}, or type`,
      ),
      fields.map((one) => one.root),
      html("button", { type: "submit" }, `${verb} it`),
    );
    form.hidden = tool === "inspect";
    root.dataset.tool = tool;
    said.textContent = "";
  }

  /** @type {(name: string, text: string) => HTMLElement} */
  function toolButton(name, text) {
    const isClass = hasClasses() && (name === "positive" || name === "negative");
    const size = { width: 11, height: 10, "aria-hidden": true };
    const key = isClass && svg("svg", size, marker(5, 5, 70, name === "positive"));
    const onclick = () => choose(name);
    return html("button", { type: "button", "data-tool": name, onclick }, key, text);
  }

  /** @type {(next: Settings, result: Result, enabled: boolean) => void} */
  function show(next, result, enabled) {
    [settings, shown] = [next, result];
    if (layout !== `${settings.data} ${enabled}`) {
      layout = `${settings.data} ${enabled}`;
      const adders = hasClasses()
        ? { positive: "Add +1", negative: "Add −1" }
        : { positive: "Add" };
      const all = { inspect: "Inspect", ...adders, label: "Relabel", remove: "Remove" };
      refill(
        tools,
        Object.entries(all).map(([name, text]) => toolButton(name, text)),
      );
      choose("inspect");
      for (const one of root.querySelectorAll("button")) one.disabled = !enabled;
    }
    undo.ariaDisabled = String(!settings.edits.length);
  }

  return { root, show, press };
}
