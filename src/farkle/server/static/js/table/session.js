// What this page knows, and what follows from it. Screens are functions of `now`.
/** @import { Child } from "../lib/dom.js" @import { Player, View } from "./types.js" */
import { ticket } from "../lib/memory.js";

export const root = /** @type {HTMLElement} */ (document.getElementById("table"));
export const code = root.dataset.code ?? "";

export const now = {
  /** Set before anything is drawn. */
  view: /** @type {View} */ (/** @type {unknown} */ (null)),
  online: true,
  gone: false,
  /** A script did not arrive. A browser will not ask again, so the page must be reloaded. */
  broken: false,
  /** Whether the server has said what our tokens are good for. */
  known: false,
  host: false,
  owner: false,
  /** The seats that this device's token plays: more than one if a friend has borrowed it. */
  seats: /** @type {number[]} */ ([]),
  /** Waiting for the host to agree that a seat is ours. */
  claiming: false,
  /** The host is playing this one turn for somebody. */
  playingFor: "",
  /** @type {{title: string, draw: () => Child, wide?: boolean} | null} */
  dialog: null,
  problem: "",
};

let draw = () => {};
let due = false;

/** @param {() => void} painter */
export function drawWith(painter) {
  draw = painter;
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    if (now.view && now.known) draw();
  });
}

/** @param {number | null | undefined} id */
export const player = (id) => [...now.view.players, ...now.view.waiting].find((p) => p.id === id);

export const me = () => player(now.seats.find((id) => id === ticket(code).own) ?? now.seats[0]);
export const current = () => player(now.view.turn?.seat);

/** Names one player's go, however many rolls it has. */
export const turnName = () => `${now.view.game} ${now.view.round} ${now.view.turn?.seat}`;

/** The host's big screen, as against a device that is itself played on. */
export const isBigScreen = () => isParty() && isWide();
export const isParty = () => now.host && ticket(code).way === "party";
export const isWide = () => matchMedia("(min-width: 860px) and (min-height: 500px)").matches;

/** Whether this device plays that seat without being asked to. @param {Player} seat */
export function plays(seat) {
  if (seat.bot || seat.stand_in) return false;
  const keepsScore = now.view.dice === "real" && ticket(code).way === "score";
  return now.seats.includes(seat.id) || (now.host && (!seat.phone || keepsScore));
}

/** Whether the dice are in this device's hands. */
export function holdsDice() {
  const seat = current();
  return Boolean(seat && (plays(seat) || (now.host && now.playingFor === turnName())));
}

/** The one person whose device this is, if there is one. */
export function you() {
  const mine = now.view.players.filter((seat) => seat.playing && plays(seat));
  const alone = mine.length === 1 && !isBigScreen();
  return me() ?? (alone ? mine[0] : undefined);
}

/** @param {Player} seat */
export const rank = (seat) =>
  1 + now.view.players.filter((other) => other.playing && other.score > seat.score).length;

/** This device's owner, or a friend who shares it. @param {Player | undefined} seat */
export const isOurs = (seat) => Boolean(seat && (seat === you() || now.seats.includes(seat.id)));
