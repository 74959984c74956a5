// A tree diagram: questions above, leaves below, "yes" to the left.

import { html, svg } from "./dom.js";
import { canvas, clamp } from "./plot.js";
import { depthOf, leavesOf } from "./walk.js";

/** @import { Attributes, Child } from "./dom.js" */

/**
 * @typedef {object} DiagramNode
 * @property {(Child | Child[])[]} lines one or two lines of SVG text
 * @property {DiagramNode[]} [children] yes, then no
 * @property {string} [colour] a class such as "sw-positive"
 * @property {boolean} [chosen] outlined, as is the edge that leads to it
 * @property {Attributes} [attributes]
 */

const LEVEL = 58;
const LINE = 15;
const NARROWEST_LEAF = 52;

/**
 * A tree too wide for `width` scrolls inside its own box.
 * @param {DiagramNode} tree
 * @param {number} width
 * @param {string} label
 * @param {number} [levels] leave room for this depth, so that the layout holds still
 */
export function treeDiagram(tree, width, label, levels = 0) {
  const leaves = leavesOf(tree).length;
  const slot = clamp(width / leaves, NARROWEST_LEAF, 120);
  const fullWidth = Math.max(width, slot * leaves);
  const edges = svg("g", { class: "sw-edges" });
  const nodes = svg("g");
  let nextLeaf = (fullWidth - slot * leaves + slot) / 2;

  /** @type {(node: DiagramNode, depth: number) => number} */
  const place = (node, depth) => {
    const top = 4 + depth * LEVEL;
    const bottom = top + node.lines.length * LINE + 7;
    const below = (node.children ?? []).map((child) => place(child, depth + 1));
    const x = below.length ? (below[0] + below[1]) / 2 : nextLeaf;
    if (!below.length) nextLeaf += slot;
    below.forEach((childX, side) => {
      const chosen = node.children?.[side].chosen ? "sw-chosen" : null;
      edges.append(svg("path", { d: `M${x},${bottom}L${childX},${top + LEVEL}`, class: chosen }));
      if (depth > 0) return;
      const at = { x: (x + childX) / 2 + (side ? 12 : -12), y: (bottom + top + LEVEL) / 2 };
      edges.append(
        svg("text", { ...at, "text-anchor": side ? "start" : "end" }, side ? "no" : "yes"),
      );
    });
    const half = Math.min(slot - 4, 72) / 2;
    const frame = { x: x - half, y: top, width: 2 * half, height: bottom - top, rx: 4 };
    const classes = `sw-node ${node.colour ?? "sw-ink"} ${node.chosen ? "sw-chosen" : ""}`;
    const lines = node.lines.map((line, index) =>
      svg("text", { x, y: top + (index + 1) * LINE, "text-anchor": "middle" }, line),
    );
    const box = below.length ? null : svg("rect", frame);
    nodes.append(svg("g", { class: classes, ...node.attributes }, box, lines));
    return x;
  };
  place(tree, 0);
  const picture = canvas(fullWidth, Math.max(levels, depthOf(tree)) * LEVEL + 46, label);
  picture.append(edges, nodes);
  return html("div", { class: "sw-scroll", tabindex: fullWidth > width + 1 ? 0 : null }, picture);
}
