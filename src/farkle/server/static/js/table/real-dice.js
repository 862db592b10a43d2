// A game with real dice: the sheet, and the scorepad for whoever is entering the turn.
/** @import { Turn } from "./types.js" */
import { h } from "../lib/dom.js";
import { footnote, heading, masthead } from "./heading.js";
import { cornerInvitation } from "./invitation.js";
import { moment } from "./news.js";
import { isByRolls, scorepad, wayPill } from "./scorepad.js";
import { holdsDice, now } from "./session.js";
import { sheet } from "./sheet.js";
import { standings } from "./standings.js";
import { hintPill, toolbar, undoPills } from "./toolbar.js";
import { reckoning, tray } from "./tray.js";

/** @param {Turn} turn */
export function realDice(turn) {
  const holding = holdsDice();
  const diceShowing = !holding && now.view.faces.length > 0;
  return h(
    "main.screen.real",
    { class: holding ? "holding" : "waiting" },
    h(
      "div.felt",
      null,
      masthead(),
      heading(turn),
      h("div.paper", null, sheet(), moment(false)),
      diceShowing && tray(turn),
      (diceShowing || (!holding && turn.offer)) && reckoning(turn),
    ),
    holding
      ? h("div.board.pad", null, scorepad(turn))
      : h("div.board", null, standings(), cornerInvitation()),
    h(
      "div.controls",
      null,
      !holding && footnote(turn),
      toolbar(holding && [wayPill(turn), isByRolls(turn) && hintPill()], undoPills()),
    ),
  );
}
