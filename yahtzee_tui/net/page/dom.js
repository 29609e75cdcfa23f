// Small tools for drawing. Text only ever goes in as text, and elements outlive a redraw,
// so that the focus and a screen reader's place stay where they are.

/** @param {string} selector @param {ParentNode} within */
export function find(selector, within = document) {
  return findAs(HTMLElement, selector, within);
}

/**
 * @template {Element} T
 * @param {new () => T} kind @param {string} selector @param {ParentNode} within
 */
export function findAs(kind, selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} selector @returns {HTMLElement[]} */
export function findAll(selector) {
  return [...document.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);
}

/** @param {string} name @returns {DocumentFragment} */
export function fromTemplate(name) {
  return document.importNode(findAs(HTMLTemplateElement, `#${name}-template`).content, true);
}

/** @param {Element} element @param {string | number} value */
export function setText(element, value) {
  if (element.textContent !== String(value)) element.textContent = String(value);
}

/**
 * Unlike `disabled`, this lets a button keep the focus and be read.
 * @param {Element} button @param {boolean} enabled
 */
export function setEnabled(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/** @param {Element} button */
export function isEnabled(button) {
  return button.getAttribute("aria-disabled") !== "true";
}

/** @param {Element} element */
export function isShown(element) {
  return element.getClientRects().length > 0;
}

/**
 * Make `parent`'s children stand for `items`. An item with a known key keeps its element.
 * @template T
 * @param {Element} parent @param {string} template @param {T[]} items
 * @param {(item: T, index: number) => string | number} keyOf
 * @param {(element: HTMLElement, item: T, index: number) => void} draw
 */
export function drawList(parent, template, items, keyOf, draw) {
  const keys = items.map((item, index) => String(keyOf(item, index)));
  const known = new Map();
  for (const child of [...parent.children]) {
    const key = child.getAttribute("data-key") ?? "";
    if (keys.includes(key)) known.set(key, child);
    else child.remove();
  }
  items.forEach((item, index) => {
    const element = known.get(keys[index]) ?? find("*", fromTemplate(template));
    element.dataset.key = keys[index];
    const place = parent.children.item(index);
    if (place !== element) parent.insertBefore(element, place);
    draw(element, item, index);
  });
}

/** @param {Element} list @param {[term: string, meaning: string | number][]} terms */
export function drawTerms(list, terms) {
  drawList(
    list,
    "term",
    terms,
    ([term]) => term,
    (row, [term, meaning]) => {
      setText(find("dt", row), term);
      setText(find("dd", row), meaning);
    },
  );
}

/** @param {HTMLElement} meter @param {number} share From 0 to 1. */
export function fillMeter(meter, share) {
  meter.style.setProperty("--share", String(Math.min(share, 1)));
}
