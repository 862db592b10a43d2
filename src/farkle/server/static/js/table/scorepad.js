// Entering a turn played with real dice: by its total, or roll by roll.
/** @import { Turn } from "./types.js" */
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { diceCount, percent, points } from "../lib/words.js";
import { bankButton, rollButton } from "./controls.js";
import { die } from "./dice.js";
import { diceLeft, eraseButton, eraseDigit, keypad, readout } from "./keypad.js";
import { ticker } from "./news.js";
import { complain, isSending, move } from "./requests.js";
import { current, now, redraw, turnName } from "./session.js";
import { prospects, reckoning, tray } from "./tray.js";
import { moveButton, pill } from "./widgets.js";

const pad = {
  turn: "",
  digits: "",
  faces: /** @type {number[]} */ ([]),
  askingLeft: false,
};

/** The names of those who enter their turns roll by roll. @returns {string[]} */
const rollers = () => recall("rollers") ?? [];
const rolls = () => rollers().includes(current()?.name ?? "");

/** @param {Turn} turn */
const begun = (turn) => turn.stage === "rolled" || turn.stage === "kept";

/** @param {Turn} turn */
export const isByRolls = (turn) => begun(turn) || rolls();

/** @param {Turn} turn */
export function wayPill(turn) {
  if (begun(turn)) return null;
  const others = rollers().filter((name) => name !== current()?.name);
  const flip = () => remember("rollers", rolls() ? others : [...others, current()?.name]);
  return pill(rolls() ? "Total" : "Dice", flip, {
    key: "way",
    "data-key": "d",
    "aria-label": rolls() ? "Enter the total" : "Enter the dice",
  });
}

/** @param {Turn} turn */
export function scorepad(turn) {
  // What is typed while our own entry is on its way is meant for the next turn.
  if (pad.turn !== turnName() && !isSending()) clear();
  pad.turn = turnName();
  if (turn.stage === "rolled") return choosing(turn);
  if (isByRolls(turn)) return faceEntry(turn);
  return pad.askingLeft ? leftOver() : totalEntry(turn);
}

function clear() {
  Object.assign(pad, { digits: "", faces: [], askingLeft: false });
}

/** A refused entry comes back to be mended. @param {string} words */
async function enter(words) {
  if (isSending()) return;
  const { digits, turn } = pad;
  clear();
  redraw();
  const outcome = await move(words);
  pad.turn = turnName();
  if (outcome === "refused" && turn === pad.turn) pad.digits ||= digits;
  if (outcome === "overtaken") complain(`Someone else entered that first. ${ticker()}`);
  redraw();
}

const farkleButton = () =>
  moveButton({ key: "farkle", label: "Farkle", look: "red", action: () => enter("farkle") });

/** @param {Turn} turn */
function adoptPill({ offer }) {
  const adopt = () => move("adopt");
  return (
    offer &&
    pill(`Adopt ${points(offer.stake)} with ${diceCount(offer.roll)}`, adopt, {
      class: "adopt",
      "data-key": "a",
    })
  );
}

/** @param {Turn} turn */
function totalEntry(turn) {
  const total = Number(pad.digits);
  // A total that is going to be refused goes straight off, so that its reason comes first.
  const plausible = total >= turn.minimum && total > turn.stake && total % now.view.step === 0;
  const bank = () =>
    now.view.rules.piggyback && plausible
      ? Object.assign(pad, { askingLeft: true })
      : enter(`bank ${total}`);
  const prompt = turn.stake ? `The total, with the ${points(turn.stake)} adopted` : ticker();
  const note = `to ${points((current()?.score ?? 0) + total)}`;
  return [
    !total && !now.problem && turn.offer
      ? h("div.readout", null, adoptPill(turn), h("small.soft", null, prompt))
      : readout(pad, prompt, now.problem),
    keypad(pad),
    h(
      "div.actions",
      null,
      farkleButton(),
      eraseDigit(pad),
      moveButton({
        key: "bank",
        label: total ? `Bank ${points(total)}` : "Bank",
        note,
        why: !total && "Type the total",
        look: "gold",
        action: bank,
      }),
    ),
  ];
}

function leftOver() {
  const back = () => Object.assign(pad, { askingLeft: false });
  return [
    readout(pad, "How many dice were left over?", now.problem),
    diceLeft((left) => enter(`bank ${pad.digits} left ${left}`)),
    // Nothing lies where Bank was, so that a double tap on it does no harm.
    h(
      "div.actions",
      null,
      moveButton({ key: "back", label: "Back", action: back }),
      h("p.soft.centred.prompt", null, "Dice left over?"),
    ),
  ];
}

/** @param {Turn} turn */
function faceEntry(turn) {
  const add = (/** @type {number} */ face) => {
    pad.faces.push(face);
    if (pad.faces.length >= turn.roll) enter(`roll ${pad.faces.slice(0, turn.roll).join(" ")}`);
    redraw();
  };
  const shown = Array.from({ length: turn.roll }, (_, place) => die(pad.faces[place] ?? 0));
  const key = (/** @type {number} */ face) =>
    h(
      "button.key",
      { "data-key": face, "aria-label": `Rolled a ${face}`, onclick: () => add(face) },
      die(face),
    );
  const stake = turn.stake ? `${points(turn.stake)} at stake. ` : "";
  const prompt = `${stake}Roll ${turn.roll} (${percent(turn.farkle_chance)} farkle) and tap the faces.`;
  return [
    h(
      "div.readout",
      { role: "status" },
      h(
        "span.dice",
        { role: "img", "aria-label": `${pad.faces.length} of ${turn.roll} entered` },
        shown,
      ),
      h("small", { class: now.problem ? "problem" : "soft" }, now.problem || prompt),
      !pad.faces.length && adoptPill(turn),
    ),
    h("div.keypad.faces", { role: "group", "aria-label": "Faces" }, [1, 2, 3, 4, 5, 6].map(key)),
    h(
      "div.actions",
      null,
      farkleButton(),
      eraseButton(() => pad.faces.pop()),
      turn.stage === "kept" && bankButton(turn),
    ),
  ];
}

/** @param {Turn} turn */
function choosing(turn) {
  const stake = prospects(turn)?.stake ?? turn.stake;
  return [
    h(
      "div.readout",
      null,
      h("b", null, points(stake)),
      now.problem ? h("small.problem", { role: "alert" }, now.problem) : reckoning(turn),
    ),
    tray(turn),
    h("div.actions", null, rollButton(turn), bankButton(turn)),
  ];
}
