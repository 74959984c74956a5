// Most of the stepper is the same from one step to the next, and laying it out again is the larger
// part of a step's cost. Its listeners are all on its root, so an old element serves as well as a new.

import { html } from "../common/dom.js";

/** @import { Child } from "../common/dom.js" */

/**
 * Like `refill`, but it keeps what has not changed, and changes the rest in place where it can.
 * An element marked `data-anew` is put in itself, so that it can then be animated.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function patch(parent, ...children) {
  patchChildren(parent, html("div", {}, ...children));
}

/** @type {(old: Element, fresh: Element) => void} */
function patchChildren(old, fresh) {
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [k, node] of news.entries()) {
    if (!olds[k]) old.append(node);
    else if (!olds[k].isEqualNode(node)) patchNode(olds[k], node);
  }
  for (const spare of olds.slice(news.length)) spare.remove();
}

/** @type {(old: ChildNode, fresh: ChildNode) => void} */
function patchNode(old, fresh) {
  const areElements = old instanceof Element && fresh instanceof Element;
  if (!areElements || old.tagName !== fresh.tagName || fresh.hasAttribute("data-anew"))
    return old.replaceWith(fresh);
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}
