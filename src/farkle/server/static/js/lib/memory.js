// What this device remembers. Where storage is blocked, it lasts as long as the page.

/** @typedef {{host?: string, seat?: string, own?: number, way?: string, watching?: boolean}} Ticket */

/** @type {Map<string, any>} */
const unsaved = new Map();

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`farkle.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`farkle.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/** This device's tokens for a table. @param {string} code @returns {Ticket} */
export function ticket(code) {
  return recall(`table.${code}`) ?? {};
}

/** @param {string} code @param {Ticket} changes */
export function stamp(code, changes) {
  remember(`table.${code}`, { ...ticket(code), ...changes });
  remember("table", code);
}

/** Go to a table as its host. @param {{code: string, token: string}} hosting @param {string} [way] */
export function enterAsHost({ code, token }, way) {
  stamp(code, way ? { host: token, way } : { host: token });
  location.assign(`/t/${code}`);
}
