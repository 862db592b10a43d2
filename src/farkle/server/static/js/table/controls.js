// The buttons of a turn.
/** @import { Turn } from "./types.js" */
import { h } from "../lib/dom.js";
import { diceCount, percent, points } from "../lib/words.js";
import { move } from "./requests.js";
import { current, now } from "./session.js";
import { pickedKeep, prospects, whyNoKeep } from "./tray.js";
import { moveButton } from "./widgets.js";

/** The picked dice, and then what follows them. @param {string} [then] */
function keepAnd(then) {
  const keep = pickedKeep();
  return move([keep && `keep ${keep.dice.join(" ")}`, then].filter(Boolean).join("; "));
}

/** With real dice the roll's faces come later, so only the keep is sent. @param {Turn} turn */
export function rollButton(turn) {
  const next = prospects(turn);
  return moveButton({
    key: "roll",
    label: next ? `Roll ${next.roll}` : "Roll",
    note: next && `${next.hot ? "hot dice, " : ""}${percent(next.farkle_chance)} farkle`,
    why: !next && whyNoKeep(),
    look: turn.stage === "start" && !turn.offer ? "gold" : "",
    action: () => keepAnd(now.view.dice === "screen" ? "roll" : ""),
  });
}

/** @param {Turn} turn */
export function bankButton(turn) {
  const next = prospects(turn);
  const score = (current()?.score ?? 0) + (next?.stake ?? 0);
  const short = turn.to_beat === null ? -1 : turn.to_beat - score;
  const outcome = short > 0 ? `, ${points(short)} short` : short === 0 ? ", level" : "";
  return moveButton({
    key: "bank",
    label: next ? `Bank ${points(next.stake)}` : "Bank",
    note: `to ${points(score)}${outcome}`,
    why: next ? next.no_bank : whyNoKeep(),
    look: short > 0 ? "" : "gold",
    action: () => keepAnd("bank"),
  });
}

/** @param {Turn} turn */
export function screenDiceButtons(turn) {
  const { offer, stage } = turn;
  return h(
    "div.actions",
    null,
    rollButton(turn),
    offer &&
      moveButton({
        key: "adopt",
        label: `Adopt ${points(offer.stake)}`,
        note: `with ${diceCount(offer.roll)}, ${percent(offer.farkle_chance)} farkle`,
        action: () => move("adopt; roll"),
      }),
    (stage === "rolled" || stage === "kept") && bankButton(turn),
  );
}
