// Draws a description of the page onto the page, changing only what differs. Elements survive a
// redraw, and so do focus, a half-typed name and a finger that is already on a button.
// Text only ever becomes text nodes, so no name can be markup.

/**
 * `key` tells siblings apart; `mount` is given the element once it is in the page; `opaque`
 * leaves its children to `mount`; `vars` are CSS variables; `on…` are handlers.
 * @typedef {{[name: string]: any}} Props
 * @typedef {{tag: string, props: Props, children: Child[]}} Sketch
 * @typedef {Sketch | string | number | false | null | undefined | Child[]} Child
 */

/** @type {WeakMap<Node, Props>} */
const drawn = new WeakMap();
const OURS = ["key", "mount", "opaque"];

/** @param {string} what Such as "button.pill". @param {Props | null} [props] @param {Child[]} children */
export function h(what, props, ...children) {
  const [tag = "div", ...classes] = what.split(".");
  const names = [...classes, props?.class].flat().filter(Boolean).join(" ");
  const key = `${what} ${props?.key ?? ""}`;
  return { tag, props: { ...props, key, class: names || undefined }, children };
}

/** @param {Element} parent @param {Child} children */
export function render(parent, children) {
  const wanted = flatten(children);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const key = typeof child === "string" ? undefined : child.props.key;
    const at = spare.findIndex((node) =>
      key ? drawn.get(node)?.key === key : node instanceof Text,
    );
    if (at >= 0) return /** @type {Node} */ (spare.splice(at, 1)[0]);
    return typeof child === "string" ? new Text() : document.createElement(child.tag);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there !== node) parent.insertBefore(node, there);
    const child = /** @type {Sketch | string} */ (wanted[place]);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
}

/** @param {Child} child @returns {(Sketch | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** @param {HTMLElement} element @param {Sketch} sketch */
function update(element, { props, children }) {
  const before = drawn.get(element);
  drawn.set(element, props);
  if (!props.opaque) render(element, children);
  for (const name of Object.keys({ ...before, ...props })) {
    // A switch that the server refused must spring back, though its description never changed.
    if (name === "checked" || (props[name] !== before?.[name] && !OURS.includes(name))) {
      set(element, name, props[name]);
    }
  }
  if (!before && props.mount) props.mount(element);
}

/** @param {HTMLElement} element @param {string} name @param {any} value */
function set(element, name, value) {
  if (name === "vars") {
    for (const key in value) element.style.setProperty(`--${key}`, value[key]);
  } else if (name.startsWith("on")) {
    // A handler that happened to give back false would cancel the event.
    Reflect.set(element, name, value && ((/** @type {Event} */ event) => void value(event)));
  } else if (name === "value" || name === "checked") {
    Reflect.set(element, name, value);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}
