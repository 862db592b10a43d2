// Asking the server for things, and taking in what it says.
/** @import { View } from "./types.js" */
import { call, Refusal, sentence } from "../lib/api.js";
import { stamp, ticket } from "../lib/memory.js";
import { guardAgainstDoubleTap } from "./double-tap.js";
import { hear } from "./news.js";
import { code, now, redraw } from "./session.js";

export const TABLE = `/api/tables/${code}`;
const PROBLEM_MS = 7000;
const PATIENCE_MS = 3000;
const TRIES = 3;

let problemTimer = 0;
let sending = false;
let queue = Promise.resolve();

/** @param {View} view */
export function accept(view) {
  // An answer may arrive after the stream has already brought something newer.
  if (now.view && view.seq < now.view.seq) return;
  const answered = now.view?.claims.some(({ id }) => !view.claims.some((claim) => claim.id === id));
  now.view = view;
  hear(view);
  if (answered && now.claiming) identify();
  redraw();
}

/** @param {string} problem */
export function complain(problem) {
  now.problem = problem;
  clearTimeout(problemTimer);
  if (problem) problemTimer = setTimeout(() => complain(""), PROBLEM_MS);
  redraw();
}

/** A request about this table, with this device's best token.
 * @param {string} method @param {string} path @param {unknown} [body] @param {number} [patience] */
export function request(method, path, body, patience) {
  const { host, seat } = ticket(code);
  return call(method, TABLE + path, { body, patience, token: now.host ? host : seat });
}

/** Change something at the table, after any changes that are already on their way.
 * @param {string} method @param {string} path @param {unknown} [body] Or a function that makes it.
 * @returns {Promise<boolean>} Whether it was done. If not, the reason is on the screen. */
export function change(method, path, body) {
  guardAgainstDoubleTap();
  const done = queue.then(async () => {
    try {
      accept(await request(method, path, typeof body === "function" ? body() : body));
      complain("");
      return true;
    } catch (error) {
      refused(error);
      return false;
    }
  });
  queue = done.then(() => {});
  return done;
}

export const changesDone = () => queue;
export const isSending = () => sending;

/** Act on the game as this screen shows it. A retry carries the same `seq`, so it plays once.
 * @param {string} path @param {{move?: string}} [body]
 * @returns {Promise<"done" | "overtaken" | "refused">} */
export async function act(path, body) {
  if (sending) return "refused";
  guardAgainstDoubleTap();
  sending = true;
  const seen = now.view.seq;
  const ofTheTurn = /^(roll|keep|bank|adopt|farkle|skip)/.test(body?.move ?? "");
  let seq = seen;
  let lost = 0;
  try {
    while (true) {
      try {
        accept(await request("POST", path, { ...body, seq }, PATIENCE_MS));
        complain("");
        return "done";
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.status === 0 && ++lost < TRIES) continue;
        if (error.status !== 409 || !error.body.view) return refused(error);
        accept(error.body.view);
        if (!ofTheTurn) {
          complain("The game moved on just then. Check the scores, and try again if need be.");
          return "overtaken";
        }
        if (now.view.turn_seq > seen || now.view.seq === seq) return lost ? "done" : "overtaken";
        // Somebody joined or was renamed, but the turn is as we saw it: the tap still stands.
        seq = now.view.seq;
      }
    }
  } finally {
    sending = false;
  }
}

/** @param {string} words */
export const move = (words) => act("/moves", { move: words });

/** @param {unknown} error @returns {"refused"} */
export function refused(error) {
  complain(sentence(error));
  if (error instanceof Refusal && error.status === 401) identify();
  return "refused";
}

/** @param {{token: string, seat: number}} seating */
export function takeSeat({ token, seat }) {
  if (token !== ticket(code).seat) stamp(code, { seat: token, own: seat, watching: false });
  return identify();
}

let identifications = 0;

/** Find out what this device's tokens are good for. It keeps asking until it knows. */
export async function identify() {
  const mine = ++identifications;
  const ask = (/** @type {string | undefined} */ token) => call("GET", `${TABLE}/me`, { token });
  // A later call has newer tokens, and takes over.
  while (mine === identifications && !now.gone) {
    const { host, seat } = ticket(code);
    try {
      const [asSeat, asHost] = await Promise.all([ask(seat), host ? ask(host) : null]);
      if (seat !== ticket(code).seat || host !== ticket(code).host) continue;
      const turnedDown = now.claiming && !asSeat.waiting && asSeat.seats.length <= now.seats.length;
      Object.assign(now, { seats: asSeat.seats, owner: asSeat.owner, claiming: asSeat.waiting });
      Object.assign(now, { host: Boolean(asHost?.host), known: true });
      // The host may have answered between that question and the newest view.
      if (now.claiming && now.view && !now.view.claims.length) setTimeout(identify, 500);
      if (turnedDown) complain("The host did not agree. Ask them, or join under a new name.");
      return redraw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await new Promise((later) => setTimeout(later, 1500));
    }
  }
}
