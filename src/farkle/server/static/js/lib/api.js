const PATIENCE_MS = 8000;

/** The server said no, or (status 0) could not be reached. */
export class Refusal extends Error {
  /** @param {number} status @param {{code: string, error: string, [more: string]: any}} body */
  constructor(status, body) {
    super(body.error);
    this.status = status;
    this.body = body;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, token?: string, patience?: number}} [options]
 * @returns {Promise<any>}
 */
export async function call(method, path, { body, token, patience = PATIENCE_MS } = {}) {
  /** @type {Record<string, string>} */
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  // A browser sends a request again, unasked, if the connection closes before the answer.
  if (method !== "GET")
    headers["Idempotency-Key"] = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (body !== undefined) headers["Content-Type"] = "application/json";
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const request = { method, headers, body: JSON.stringify(body), signal: giveUp.signal };
    const answer = await fetch(path, request);

    const said = answer.status === 204 ? null : await answer.json();
    if (!answer.ok) throw new Refusal(answer.status, said);
    return said;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(0, { code: "unreachable", error: "Cannot reach the game. Check the Wi-Fi." });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {unknown} error */
export function sentence(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
