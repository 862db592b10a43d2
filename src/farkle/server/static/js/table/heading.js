// Whose turn it is, and what this device's owner needs to know about it.
/** @import { Turn } from "./types.js" */
import { h } from "../lib/dom.js";
import { diceCount, ordinal, points } from "../lib/words.js";
import { ticker } from "./news.js";
import { current, holdsDice, now, player, rank, you } from "./session.js";
import { streakMarks } from "./standings.js";
import { prospects } from "./tray.js";
import { chips } from "./widgets.js";

export const masthead = () => h("div.top", null, h("span.brand", null, "Farkle"), chips());

/** @param {Turn} turn */
export function heading(turn) {
  const up = current();
  if (!up) return null;
  const title =
    up === you()
      ? h("span", null, "Your turn")
      : [h("bdi.clip", null, up.name), h("span", null, "'s turn")];
  const next = player(turn.next);
  const after =
    next && next !== up && (next === you() ? "You're next" : ["Next: ", h("bdi", null, next.name)]);
  const streak = now.view.rules.farkle_penalty && holdsDice() ? up.streak : 0;
  return [
    h(
      "div.heading",
      null,
      h("h1", null, title),
      streak > 0 && streakMarks(streak),
      h("p.soft.clip", null, holdsDice() ? `${points(up.score)} · ${ordinal(rank(up))}` : after),
    ),
    turn.ending && ending(turn, up.score + (prospects(turn)?.stake ?? turn.stake)),
    !turn.ending && turn.warning && h("p.warning", null, turn.warning),
  ];
}

/** @param {Turn} turn @param {number} score */
function ending({ ending, to_beat: best }, score) {
  const name = { final: "Final round", last: "Last round", playoff: "Playoff" }[ending ?? "final"];
  const gap = (best ?? 0) - score;
  const standing = gap > 0 ? `${points(gap)} short` : gap < 0 ? `${points(-gap)} ahead` : "level";
  const chase =
    best !== null &&
    (score ? ` ${points(best)} to beat · ${standing}` : ` ${points(best)} to beat`);
  return h("p.ending", null, h("b", null, name), chase);
}

/** What just happened or, for whoever is next, what they may be offered. @param {Turn} turn */
export function footnote(turn) {
  const next = prospects(turn);
  const mine = you() && you()?.id === turn.next && !holdsDice();
  const text =
    mine && next?.adoptable
      ? `If ${current()?.name} banks, you can adopt ${points(next.stake)} with ${diceCount(next.roll)}.`
      : ticker();
  return h("p.ticker.soft", null, text);
}
