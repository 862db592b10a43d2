// Turns the events that this screen has not yet shown into words, sounds and moments.
/** @import { News, View } from "./types.js" */
import { h } from "../lib/dom.js";
import { buzz, sound } from "../lib/sound.js";
import { smallDice } from "./dice.js";
import { current, holdsDice, isOurs, me, now, player, redraw, turnName, you } from "./session.js";
import { narrate } from "./speech.js";

/** Events that get a moment, with its word. Of several at once, the last listed leads. */
const MOMENTS = new Map([
  ["lead", "New leader"],
  ["farkle", "Farkle!"],
  ["penalty", "Penalty!"],
  ["play_on", "Play on"],
  ["last_round", "Last round!"],
  ["final_round", "Final round!"],
  ["playoff", "Playoff!"],
  ["correction", "Corrected"],
]);
const MOMENT_MS = 2600;
/** More news than this at once means that the screen slept: jump ahead. */
const BACKLOG = 7;

/** @type {{n: number, kind: string, word: string, text: string, dice?: number[]}[]} */
const moments = [];
let timer = 0;
let heard = -1;
let lastTurn = "";

/** The number of the latest roll that this screen saw happen. */
export let latestRoll = 0;

/** @param {View} view */
export function hear(view) {
  const fresh = view.recent.filter((news) => news.n > heard);
  const live = heard >= 0 && fresh.length <= BACKLOG;
  if (live) celebrate(fresh);
  const newTurn = turnName() !== lastTurn;
  if (view.turn && newTurn && isOurs(current()) && heard >= 0 && view.players.length > 1) {
    sound("turn", fresh.some((news) => news.kind === "farkle") ? 1.1 : 0.35);
    if (me()) buzz();
  }
  lastTurn = turnName();
  heard = view.recent.at(-1)?.n ?? 0;
  narrate(view, live ? fresh : fresh.slice(-1), newTurn);
}

/** @param {News[]} fresh */
function celebrate(fresh) {
  const kinds = fresh.map((news) => news.kind);
  const roll = fresh.findLast((news) => news.kind === "roll");
  if (roll) {
    latestRoll = roll.n;
    if (now.view.dice === "screen") sound("roll");
    if (now.view.keeps[0]?.hot) sound("hot_dice", 0.45);
  }
  const kind = [...MOMENTS.keys()].findLast((moment) => kinds.includes(moment));
  const tune = kinds.includes("win") ? "win" : (kind ?? kinds.find((one) => one === "bank"));
  if (tune) sound(/last_round|playoff/.test(tune) ? "final_round" : tune, roll ? 0.45 : 0);
  const farkle = fresh.find((news) => news.kind === "farkle");
  const won = kinds.includes("win");
  if (won || kinds.includes("undo")) moments.splice(0);
  // The win has the screen to itself, unless the last dice are still to be seen.
  if (!kind || (won && !farkle?.dice)) return;
  const told = fresh.filter(
    (news) => MOMENTS.has(news.kind) && (news.kind !== "lead" || kind === "lead"),
  );
  const text = told.map(withoutItsWord).join(" ");
  // Under "Your turn", a bare "Farkle!" would read as your own.
  const another = /farkle|penalty/.test(kind) && you() && you()?.id !== farkle?.player;
  const word = another ? `${player(farkle?.player)?.name}'s ${kind}` : (MOMENTS.get(kind) ?? "");
  // One may wait its turn, so that a quick player cannot wipe a farkle off the screen.
  moments.splice(1, 1, { n: told[0]?.n ?? 0, kind, word, text, dice: farkle?.dice });
  if (moments.length === 1) showAWhile();
}

/** The moment's word stands above its sentence, so the sentence need not repeat it. @param {News} news */
function withoutItsWord({ kind, text }) {
  const word = MOMENTS.get(kind) ?? "";
  return kind !== "lead" && kind !== "farkle" && text.startsWith(word)
    ? text.slice(word.length + 1)
    : text;
}

function showAWhile() {
  clearTimeout(timer);
  timer = setTimeout(nextMoment, MOMENT_MS);
}

function nextMoment() {
  moments.shift();
  if (moments.length) showAWhile();
  redraw();
}

/** The moment being shown. It takes no taps. @param {boolean} diceInSight */
export function moment(diceInSight) {
  const [shown] = moments;
  if (!shown) return null;
  return h(
    "div.moment",
    { key: shown.n, class: shown.kind, "aria-hidden": true },
    h("b.clip", null, shown.word),
    h("span", null, shown.text),
    shown.dice && !diceInSight && smallDice(shown.dice),
  );
}

/** The last thing that happened that the dice do not show. */
export function ticker() {
  const told = now.view.recent.filter((news) => !/^(roll|keep|hot_dice)$/.test(news.kind));
  const follows = /^(lead|penalty|play_on)$/.test(told.at(-1)?.kind ?? "");
  return told
    .slice(follows ? -2 : -1)
    .map((news) => news.text)
    .join(" ");
}

/** A farkle whose dice still lie on the table, because nobody has rolled since. */
export function lyingFarkle() {
  const last = now.view.recent.findLast((news) =>
    /^(roll|farkle|bank|skip|adopt|undo|redo|start)$/.test(news.kind),
  );
  // Once they have been read, they are cleared for whoever is to roll on this device.
  const cleared = holdsDice() && !moments.length;
  return last?.kind === "farkle" && last.dice && !cleared ? last : undefined;
}
