// Views describe elements with `h`, and `render` makes the document match. Text only ever goes in
// as text, and elements outlive a redraw, so the focus and a screen reader's place stay put.

/** @typedef {{ tag: string, props: Record<string, any>, children: Child[] }} Described */
/** @typedef {Described | string | number | false | null | undefined | Children} Child */
/** @typedef {ReadonlyArray<Child>} Children */

const SVG_TAGS = ["svg", "path", "circle", "text", "g"];

/** @type {WeakMap<Node, { key: string, props: Described["props"] }>} */
const drawn = new WeakMap();

/**
 * A property is an attribute, a handler (`onclick`), a CSS variable, or the `key` that tells an
 * element from its siblings. `class` is a set of flags.
 * @param {string} tag With any fixed classes, as in "p.muted".
 * @param {Described["props"]} props @param {Child[]} children @returns {Described}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children };
}

/** @param {Element} parent @param {Child[]} children */
export function render(parent, ...children) {
  const spare = [...parent.childNodes];
  const nodes = flat(children).map((child) => {
    const key = typeof child === "object" ? `${child.tag} ${child.props.key}` : "";
    const at = spare.findIndex((node) => drawn.get(node)?.key === key);
    const node = at < 0 ? create(child) : spare.splice(at, 1)[0];
    if (typeof child === "object" && node instanceof Element) update(node, child);
    else if (node.textContent !== String(child)) node.textContent = String(child);
    drawn.set(node, { key, props: typeof child === "object" ? child.props : {} });
    return node;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    const place = parent.childNodes.item(index);
    if (place !== node) parent.insertBefore(node, place);
  });
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export function findAll(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);
}

/** @param {string} id Of an element of index.html. */
export function fixed(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Children} children @returns {(Described | string | number)[]} */
function flat(children) {
  return children.flatMap((child) => {
    if (child instanceof Array) return flat(child);
    return child || child === 0 ? [child] : [];
  });
}

/** @param {Described | string | number} child */
function create(child) {
  if (typeof child !== "object") return document.createTextNode("");
  const [name] = child.tag.split(".");
  if (SVG_TAGS.includes(name)) return document.createElementNS("http://www.w3.org/2000/svg", name);
  return document.createElement(name);
}

/** @param {Element} element @param {Described} described */
function update(element, { tag, props, children }) {
  const before = drawn.get(element)?.props ?? {};
  const flags = Object.keys(props.class ?? {}).filter((flag) => props.class[flag]);
  setAttribute(element, "class", [...tag.split(".").slice(1), ...flags].join(" ") || null);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || name === "class" || value === before[name]) continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (!name.startsWith("--")) setAttribute(element, name, value);
    else if (element instanceof HTMLElement) element.style.setProperty(name, value);
  }
  render(element, children);
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  if (value == null || (value === false && !name.startsWith("aria-")))
    element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}
