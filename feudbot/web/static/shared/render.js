// Views as functions of their state. `h` describes an element, and `render` makes the page match.
// An element that is still wanted stays in place, so it keeps the focus, its scroll and a tap.

/**
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: Content[]}} Description
 * @typedef {Description | Node | string | number | false | null | undefined} Child
 * @typedef {Child | readonly any[]} Content
 */

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = ["value", "checked"]; // their attributes give only the starting state

/** @type {WeakMap<Node, Description>} */
const drawnFrom = new WeakMap();

/**
 * h("button", {class: "primary", onclick: play}, "Play")
 *
 * A prop or a child that is false, null or undefined is left out, and text stays text. A child
 * that is a real element, such as a board's, is put in as it is. Siblings that come and go are
 * told apart by `id` or `key`.
 * @param {string} tag
 * @param {Props} [props]
 * @param {...Content} children
 * @returns {Description}
 */
export const h = (tag, props = {}, ...children) => ({ tag, props, children });

/** @type {(content: Content, onclick: (event: Event) => unknown, props?: Props) => Description} */
export const action = (content, onclick, props = {}) =>
  h("button", { type: "button", onclick, ...props }, content);

/** @param {Content} text What is being waited for. */
export const spinner = (text) =>
  h("p", { class: "thinking" }, h("span", { class: "spinner" }), text);

/**
 * @param {Element} parent
 * @param {...Content} content
 */
export function render(parent, ...content) {
  const spare = new Set(/** @type {Iterable<Node>} */ (parent.childNodes));
  const children = /** @type {any[]} */ (content).flat(Infinity).filter(isGiven);
  const nodes = children.map((child) => {
    const node = nodeFor(child, [...spare], parent);
    spare.delete(node);
    return node;
  });
  for (const node of spare) parent.removeChild(node);
  for (const [at, node] of nodes.entries()) {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  }
}

/**
 * @param {Description | Node | string | number} child
 * @param {Node[]} spare
 * @param {Element} parent
 * @returns {Node}
 */
function nodeFor(child, spare, parent) {
  if (child instanceof Node) return child;
  if (typeof child !== "object") {
    const text = spare.find((node) => node instanceof Text) ?? new Text();
    if (text.data !== String(child)) text.data = String(child);
    return text;
  }
  const found = spare.find((node) => identityOf(drawnFrom.get(node)) === identityOf(child));
  const element = /** @type {Element} */ (found ?? created(child.tag, parent));
  render(element, child.children); // first, since a select's value needs its options
  setProps(element, drawnFrom.get(element)?.props ?? {}, child.props);
  drawnFrom.set(element, child);
  return element;
}

/** @param {Description} [description] */
const identityOf = (description) =>
  description && `${description.tag} ${description.props.key ?? description.props.id ?? ""}`;

/** @type {(tag: string, parent: Element) => Element} */
const created = (tag, parent) =>
  tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);

/**
 * @param {Element} element
 * @param {Props} before
 * @param {Props} after
 */
function setProps(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("on") || PROPERTIES.includes(name))
      Object.assign(element, { [name]: value ?? null });
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
    else element.removeAttribute(name);
  }
}

/** @param {unknown} value */
const isGiven = (value) => value !== false && value !== null && value !== undefined;
