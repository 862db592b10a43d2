// The small buttons under the game.
import { h } from "../lib/dom.js";
import { openHint } from "./hint.js";
import { openMenu, openRules } from "./menu.js";
import { act, change, move } from "./requests.js";
import { current, holdsDice, me, now, turnName } from "./session.js";
import { pill } from "./widgets.js";

export function hintPill() {
  return now.view.coach && holdsDice() && pill("Hint", openHint, { key: "hint", "data-key": "h" });
}

/** They keep their places when there is nothing to do, so that a second tap finds them. */
export function undoPills() {
  const { undo, redo } = now.view;
  /** @param {string} word @param {string} key @param {string | false | undefined} step */
  const eraser = (word, key, step) =>
    pill(word, () => step && act(`/${word.toLowerCase()}`), {
      key: word,
      "data-key": key,
      title: step,
      "aria-label": `${word} ${step || ""}`.trim(),
      "aria-disabled": !step,
    });
  const mine = now.host || now.seats.some((seat) => seat === undo?.seat);
  return [
    (now.host || now.seats.length > 0) && eraser("Undo", "u", mine && undo?.text),
    now.host && eraser("Redo", "y", redo?.text),
  ];
}

/** For someone who had left, or whose seat a bot is keeping warm. */
function comeBackPill() {
  const seat = me();
  if (!seat || now.view.phase !== "playing") return null;
  const props = { key: "back", class: "on" };
  if (!seat.playing) return pill("Rejoin", () => move(`join ${seat.name}`), props);
  const takeOver = () => change("PUT", `/seats/${seat.id}/stand-in`, { bot: null });
  return seat.stand_in && pill("I'm back", takeOver, props);
}

function playForPill() {
  const up = current();
  if (!now.host || !up || up.bot || up.stand_in || holdsDice()) return null;
  const playFor = () => Object.assign(now, { playingFor: turnName() });
  return pill(h("span.clip", null, `Play for ${up.name}`), playFor, { key: "for" });
}

/** @param {import("../lib/dom.js").Child[]} extras */
export function toolbar(...extras) {
  return h(
    "nav.pills.toolbar",
    { "aria-label": "Table" },
    comeBackPill(),
    playForPill(),
    extras,
    now.view.turn && now.view.dice === "screen" && pill("Rules", openRules, { key: "rules" }),
    pill("Menu", openMenu, { key: "menu", "data-key": "m" }),
  );
}
