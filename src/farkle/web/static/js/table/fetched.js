// Things that a screen needs besides the view, loaded when it first asks for them.
/** @import { Offers } from "./types.js" */
import { call, Refusal, sentence } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { redraw } from "./session.js";

/** @type {Map<string, {version?: unknown, value?: any, error?: string, loading?: boolean}>} */
const slots = new Map();

/** The last value loaded under this name. It is loaded again whenever `version` changes.
 * @template T @param {string} name @param {unknown} version @param {() => Promise<T>} load
 * @returns {{value?: T, error?: string, loading?: boolean}} */
export function fetched(name, version, load) {
  const slot = slots.get(name) ?? {};
  slots.set(name, slot);
  if (slot.version !== version && !slot.loading) {
    Object.assign(slot, { version, loading: true, error: undefined });
    load()
      .then((value) => Object.assign(slot, { value }))
      .catch((error) => Object.assign(slot, { error: sentence(error) }))
      .finally(() => {
        slot.loading = false;
        redraw();
      });
  }
  return slot;
}

/** @param {string} name */
export const forget = (name) => Object.assign(slots.get(name) ?? {}, { version: undefined });

export function retryFailed() {
  for (const [name, slot] of slots) if (slot.error) forget(name);
}

/** @returns {Offers | undefined} */
export const offers = () => fetched("offers", 1, () => call("GET", "/api/choices")).value;

/** The part marked `data-part` of one of the server's own pages.
 * @param {string} url @param {string} version @param {string} meanwhile */
export function pagePart(url, version, meanwhile) {
  const { value, error, loading } = fetched(url, version, async () => {
    const text = await fetch(url).then(
      (answer) => answer.text(),
      () => "",
    );
    const page = new DOMParser().parseFromString(text, "text/html");
    const part = page.querySelector("[data-part]");
    if (!part) throw new Refusal(0, { code: "unreachable", error: "This could not be loaded." });
    return part;
  });
  if (loading || error || !value) return h("p.soft", null, error ?? meanwhile);
  const mount = (/** @type {Element} */ element) => element.append(value.cloneNode(true));
  return h("div.part", { key: version, opaque: true, mount });
}
