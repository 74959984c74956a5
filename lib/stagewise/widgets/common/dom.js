// Element builders. Strings become text nodes, so a reader's text is never markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function listens: `onclick` to "click"
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false && !name.startsWith("aria-")) continue;
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A widget's root element.
 * @param {string} name
 * @param {string} label
 * @param {(Child | Child[])[]} children
 */
export function widgetRoot(name, label, ...children) {
  const attributes = {
    class: `sw sw-${name} tex2jax_ignore mathjax_ignore`,
    "data-widget": name,
    role: "group",
    "aria-label": label,
    // JupyterLab would otherwise take the arrow keys to move between cells.
    "data-lm-suppress-shortcuts": "true",
    // That attribute does not cover a focused button, radio or slider.
    onkeydown: keepKeysExceptSave,
  };
  return html("div", attributes, ...children);
}

/** @param {KeyboardEvent & { currentTarget: Element }} event */
function keepKeysExceptSave(event) {
  event.stopPropagation();
  // By its code too, for a keyboard whose S key writes another letter.
  const isS = event.key?.toLowerCase() === "s" || event.keyCode === 83;
  if (!isS || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  // The notebook ignores a key that comes from within the root, so press it again outside.
  const again = new KeyboardEvent(event.type, event);
  if (event.currentTarget.parentElement?.dispatchEvent(again) === false) event.preventDefault();
}

/**
 * Replace an element's children, keeping the focus on the descendant with the same `data-key`.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function refill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren();
  build(parent, {}, children);
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement || heir instanceof SVGElement)
    heir.focus({ preventScroll: true });
}
