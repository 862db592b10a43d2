// A game with the dice on the screen: the same page on a TV, a waiting phone and the player's.
/** @import { Turn } from "./types.js" */
import { h } from "../lib/dom.js";
import { points } from "../lib/words.js";
import { screenDiceButtons } from "./controls.js";
import { footnote, heading, masthead } from "./heading.js";
import { cornerInvitation } from "./invitation.js";
import { lyingFarkle, moment } from "./news.js";
import { holdsDice } from "./session.js";
import { standings } from "./standings.js";
import { hintPill, toolbar } from "./toolbar.js";
import { hotBadge, prospects, reckoning, tray } from "./tray.js";

/** @param {Turn} turn */
export function screenDice(turn) {
  const stake = prospects(turn)?.stake ?? turn.stake;
  return h(
    "main.screen",
    { class: holdsDice() ? "holding" : "waiting" },
    h(
      "div.felt",
      null,
      masthead(),
      heading(turn),
      h(
        "div.stake",
        null,
        h(
          "p",
          { class: !stake && "nothing" },
          h("b", null, points(stake)),
          h("span.soft", null, " at stake"),
        ),
        hotBadge(turn),
        moment(Boolean(lyingFarkle())),
      ),
      tray(turn),
      reckoning(turn),
    ),
    h("div.board", null, standings(), cornerInvitation()),
    h(
      "div.controls",
      null,
      footnote(turn),
      holdsDice() && screenDiceButtons(turn),
      toolbar(hintPill()),
    ),
  );
}
