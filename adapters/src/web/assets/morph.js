// Makes an element like another by changing only what differs, so that the focus, the caret, open
// folds and whatever the user has typed and not sent all stay.
// @ts-check

/**
 * @typedef {object} Options
 * @property {HTMLFormElement} [form] The form whose values the new page has taken into account.
 * @property {number} [edits] How many edits had been made when it was read.
 * @property {(node: Node) => boolean} stays Whether a node that the new page lacks is to stay.
 */

let edits = 0;
/** The number of each control's latest edit that the server has not seen. @type {WeakMap<Element, number>} */
const unsent = new WeakMap();
/** Whether the server last drew each fold open. @type {WeakMap<Element, boolean>} */
const drawnOpen = new WeakMap();

export const editsSoFar = () => edits;

/** @param {Element} control */
export function noteEdit(control) {
  unsent.set(control, ++edits);
}

/** @param {Node} old @param {Node} fresh @param {Options} options */
export function morph(old, fresh, options) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (isControl(old) && isControl(fresh)) {
    morphControl(old, fresh, options);
  } else if (old instanceof SVGElement) {
    // A picture holds nothing of the user's, and may have thousands of parts.
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  } else {
    copyAttributes(old, fresh);
    if (!old.hasAttribute("data-drawn-by-script")) morphChildren(old, fresh, options);
  }
}

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @param {Element} element @returns {element is Control} */
const isControl = (element) => element.matches("input, select, textarea");

/** @param {Control} old @param {Control} fresh @param {Options} options */
function morphControl(old, fresh, options) {
  if (old.form === options.form && (unsent.get(old) ?? 0) <= (options.edits ?? 0)) unsent.delete(old);
  const model = unsent.has(old) ? old : fresh;
  const { value } = model;
  const isChecked = model instanceof HTMLInputElement && model.checked;
  copyAttributes(old, fresh);
  if (old instanceof HTMLSelectElement) morphChildren(old, fresh, options);
  if (old instanceof HTMLInputElement && (old.type === "checkbox" || old.type === "radio")) {
    old.checked = isChecked;
  } else if (old.value !== value && !(old === document.activeElement && value !== "" && old.value.trim() === value)) {
    // A space that was just typed stays, although the server has trimmed it.
    old.value = value;
  }
}

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  // A fold is the user's to close. The server can only newly open one.
  const isFold = old instanceof HTMLDetailsElement;
  if (isFold) {
    if (fresh.hasAttribute("open") && drawnOpen.get(old) === false) old.open = true;
    drawnOpen.set(old, fresh.hasAttribute("open"));
  }
  const isOurs = (/** @type {string} */ name) => name === "style" || (isFold && name === "open");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOurs(name)) old.setAttribute(name, value);
  }
}

/** What tells a node from its siblings. Those with the same key are paired in order. @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const id = node.getAttribute("id");
  if (id) return `#${id}`;
  const control = node.matches("label") ? node.querySelector("[name]") : node;
  const parts = [node.nodeName, node.classList[0], control?.getAttribute("name")];
  if (control?.matches("[type=checkbox], [type=radio], option")) parts.push(control.getAttribute("value"));
  if (node.matches("form")) parts.push(node.getAttribute("action")?.split("?")[0]);
  if (node.matches("details, fieldset")) parts.push(node.querySelector("[name]")?.getAttribute("name"));
  return parts.join(" ");
}

/** @param {Element} old @param {Element} fresh @param {Options} options */
function morphChildren(old, fresh, options) {
  /** The old children, each list with its first at the end. @type {Map<string, ChildNode[]>} */
  const unpaired = new Map();
  for (const child of [...old.childNodes].reverse()) {
    const key = keyOf(child);
    if (!unpaired.get(key)?.push(child)) unpaired.set(key, [child]);
  }
  const pairs = [...fresh.childNodes].map((child) => ({ child, before: unpaired.get(keyOf(child))?.pop() }));
  const staying = new Set();
  for (const child of [...unpaired.values()].flat()) {
    if (options.stays(child)) staying.add(child);
    // A form's own `remove` is hidden by any of its controls that has that name.
    else old.removeChild(child);
  }
  // A node that is moved loses the focus, so one that is in its place is left there.
  let place = old.firstChild;
  for (const { child, before } of pairs) {
    while (place && staying.has(place)) place = place.nextSibling;
    if (before && before === place) place = place.nextSibling;
    else old.insertBefore(before ?? child, place);
    if (before) morph(before, child, options);
  }
}

for (const fold of document.querySelectorAll("details")) drawnOpen.set(fold, fold.open);
