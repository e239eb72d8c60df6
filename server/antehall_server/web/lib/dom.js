/**
 * Screens describe what they want with `h`, and `patch` changes only what differs, so focus,
 * typing and animations survive a redraw. Text is only ever set as text: nothing here parses HTML.
 */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @typedef {VNode | string | number | false | null | undefined} Child
 * @typedef {Child | ReadonlyArray<Child | ReadonlyArray<Child | ReadonlyArray<Child>>>} Content
 * @typedef {{
 *   key?: string | number,
 *   class?: Record<string, unknown>,
 *   vars?: Record<string, string | number>,
 *   liveValue?: string,
 *   tip?: (() => Content) | false,
 *   onclick?: (event: MouseEvent) => void,
 *   onsubmit?: (event: SubmitEvent) => void,
 *   [name: string]: unknown,
 * }} Attributes `key` tells siblings apart, `vars` are CSS variables, `tip` is a tooltip, and
 * `liveValue` is the text in a field, even after the player has typed there.
 */

export class VNode {
  /**
   * @param {string} selector
   * @param {Attributes} attributes
   * @param {Content[]} content
   */
  constructor(selector, attributes, content) {
    this.selector = selector;
    this.attributes = attributes;
    this.content = content;
  }
}

/**
 * @param {string} selector A tag and its fixed classes, as in `p.note`.
 * @param {Attributes | Content} [first] The attributes, if it has any.
 * @param {Content[]} content
 */
export function h(selector, first, ...content) {
  return first?.constructor === Object
    ? new VNode(selector, /** @type {Attributes} */ (first), content)
    : new VNode(selector, {}, [/** @type {Content} */ (first), ...content]);
}

/** @type {WeakMap<Node, { identity: string, attributes: Attributes }>} */
const rendered = new WeakMap();

/**
 * Makes the children of `parent` match `content`.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function patch(parent, ...content) {
  const wanted = identify(content);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const identity = rendered.get(node)?.identity ?? "";
    if (wanted.has(identity)) kept.set(identity, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node = kept.get(identity) ?? createNode(parent, child);
    if (child instanceof VNode) update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    rendered.set(node, { identity, attributes: child instanceof VNode ? child.attributes : {} });
    if (node === next) next = node.nextSibling;
    else if (node.isConnected && parent.moveBefore) parent.moveBefore(node, next);
    else parent.insertBefore(node, next);
  }
}

/**
 * Siblings without a key go by their selector and by how many like them come first.
 * @param {unknown[]} content
 */
function identify(content) {
  /** @type {Map<string, VNode | string>} */
  const children = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const child of content.flat(Infinity)) {
    if (!child && child !== 0) continue;
    const name = child instanceof VNode ? `${child.selector} ${child.attributes.key}` : "text";
    counts.set(name, (counts.get(name) ?? 0) + 1);
    children.set(`${name} ${counts.get(name)}`, child instanceof VNode ? child : String(child));
  }
  return children;
}

/**
 * @param {Element} parent
 * @param {VNode | string} child
 */
function createNode(parent, child) {
  if (typeof child === "string") return new Text(child);
  const [tag, ...classes] = child.selector.split(".");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {VNode} vnode
 */
function update(element, { attributes, content }) {
  const before = rendered.get(element)?.attributes ?? {};
  for (const [name, old, value] of changes(before, attributes)) {
    if (name === "class") {
      for (const [token, , isOn] of changes(old, value)) element.classList.toggle(token, !!isOn);
    } else if (name === "vars") {
      for (const [key, , to] of changes(old, value))
        element.style.setProperty(`--${key}`, to ?? "");
    } else if (name === "liveValue") {
      // Setting it moves the caret to the end, so it is left alone while it matches.
      if (Reflect.get(element, "value") !== value) Reflect.set(element, "value", value);
    } else if (name === "tip" || name.startsWith("on")) {
      Reflect.set(element, name, value || null);
    } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else if (name !== "key") {
      element.setAttribute(name, value);
    }
  }
  // A custom element that is given no content draws its own.
  if (content.length || !element.localName.includes("-")) patch(element, ...content);
}

/**
 * @param {Record<string, any>} before
 * @param {Record<string, any>} after
 * @returns {[name: string, before: any, after: any][]}
 */
function changes(before = {}, after = {}) {
  return Object.keys({ ...before, ...after })
    .filter((name) => before[name] !== after[name])
    .map((name) => [name, before[name], after[name]]);
}
