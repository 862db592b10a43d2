// Things that a screen needs besides the view, loaded when it first asks for them.
/** @import { Offers } from "./types.js" */
import { call, Refusal, sentence } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { now, redraw } from "./session.js";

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

/** A script that only some devices need, which the others are spared.
 * @template T @param {string} name @param {() => Promise<T>} load @returns {T | undefined} */
export function script(name, load) {
  const failed = () => {
    now.broken = true;
    return undefined;
  };
  return fetched(name, 1, () => load().catch(failed)).value;
}

/** @returns {Offers | undefined} */
export const offers = () => fetched("offers", 1, () => call("GET", "/api/choices")).value;

/** A part of one of the server's own pages.
 * @param {string} url @param {string} selector @param {string} version @param {string} meanwhile */
export function pagePart(url, selector, version, meanwhile) {
  const { value, error, loading } = fetched(url, version, async () => {
    const answer = await fetch(url).catch(() => null);
    if (!answer?.ok)
      throw new Refusal(0, { code: "unreachable", error: "This could not be loaded." });
    return new DOMParser().parseFromString(await answer.text().catch(() => ""), "text/html");
  });
  const part = !loading && !error && value?.querySelector(selector);
  if (!part) return h("p.soft", null, error ?? meanwhile);
  const mount = (/** @type {Element} */ element) => element.append(part.cloneNode(true));
  return h("div", { key: version, opaque: true, mount });
}
