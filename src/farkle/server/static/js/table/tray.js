// The dice on the table, and picking which to keep.
/** @import { Choices, Keep, Turn } from "./types.js" */
import { h } from "../lib/dom.js";
import { diceCount, points } from "../lib/words.js";
import { die, lie, smallDice } from "./dice.js";
import { latestRoll, lyingFarkle } from "./news.js";
import { request } from "./requests.js";
import { current, holdsDice, now, player, redraw, turnName, you } from "./session.js";
import { speak } from "./speech.js";

/** This device's own pick shows at once; the other screens follow. */
let picked = { roll: "", places: /** @type {number[]} */ ([]) };
let sharing = false;

const rollName = () => `${turnName()} ${now.view.turn?.stake} ${now.view.faces}`;

function selected() {
  const mine = holdsDice() && now.view.keeps.length && picked.roll === rollName();
  return mine ? picked.places : now.view.selected;
}

/** The keep that the picked dice make, if they make one. @returns {Keep | undefined} */
export function pickedKeep() {
  const faces = selected()
    .map((place) => now.view.faces[place])
    .sort()
    .join();
  return now.view.keeps.find((keep) => keep.dice.join() === faces);
}

/** What rolling and banking would mean as the dice now lie. @param {Turn} turn @returns {Choices | undefined} */
export const prospects = (turn) => (turn.stage === "rolled" ? pickedKeep() : turn);

export const whyNoKeep = () =>
  selected().length ? "Every kept die must score" : "Pick a die that scores";

/** @param {number[]} places */
function pick(places) {
  picked = { roll: rollName(), places };
  const keep = pickedKeep();
  speak(keep ? `${keep.reason}, ${points(keep.points)}.` : whyNoKeep());
  redraw();
  share();
}

/** @param {number[]} faces */
export function pickFaces(faces) {
  const wanted = [...faces];
  pick(
    now.view.faces.flatMap((face, place) => {
      const at = wanted.indexOf(face);
      return at < 0 ? [] : wanted.splice(at, 1).map(() => place);
    }),
  );
}

/** One at a time and the newest last, so that quick taps cannot arrive out of order. */
async function share() {
  if (sharing) return;
  sharing = true;
  for (let sent; sent !== picked && picked.roll === rollName(); ) {
    sent = picked;
    await request("POST", "/selection", { seq: now.view.seq, selected: sent.places }).catch(
      () => {},
    );
  }
  sharing = false;
}

/** @param {Turn} turn */
export function tray(turn) {
  const farkled = lyingFarkle()?.dice;
  const faces = farkled ?? now.view.faces;
  if (!faces.length) {
    const blanks = Array.from({ length: turn.roll }, (_, place) =>
      h("span.slot", { class: place < (turn.offer?.roll ?? 0) && "picked" }, die(0)),
    );
    return h("div.tray", null, h("div.dice", { "aria-hidden": true }, blanks));
  }
  const choosing = turn.stage === "rolled";
  const slots = faces.map((face, place) => {
    const on = !farkled && selected().includes(place);
    const scores = choosing ? now.view.keeps.some((keep) => keep.dice.includes(face)) : on;
    const props = {
      class: [on && "picked", !scores && !farkled && "idle"],
      vars: lie(faces, place),
    };
    if (!(choosing && holdsDice())) return h("span.slot", props, die(face));
    const others = () => selected().filter((other) => other !== place);
    const onclick = () =>
      scores && pick(selected().includes(place) ? others() : [...others(), place]);
    const label = `Die ${place + 1}: ${face}${scores ? "" : ", does not score"}`;
    const button = { "aria-label": label, "aria-pressed": on, "aria-disabled": !scores, onclick };
    return h("button.slot", { ...props, ...button, "data-key": place + 1 }, die(face));
  });
  const role = choosing && holdsDice() ? "group" : "img";
  const label = `${farkled ? "Farkled" : "Rolled"} ${faces.join(" ")}`;
  const look = [farkled && "farkled", latestRoll > 0 && "tumbling"];
  return h(
    "div.tray",
    null,
    h("div.dice", { key: latestRoll, class: look, role, "aria-label": label }, slots),
  );
}

/** What is set aside, and what the picked dice add. @param {Turn} turn */
export function reckoning(turn) {
  const farkler = player(lyingFarkle()?.player);
  if (farkler)
    return h("p.reckoning", null, h("span.lost", null, h("bdi", null, farkler.name), "'s farkle"));
  if (turn.offer) {
    const who = current() === you() ? "You" : current()?.name;
    const offer = `${points(turn.offer.stake)} with ${diceCount(turn.offer.roll)}`;
    return h(
      "p.reckoning",
      null,
      h("span", null, h("bdi", null, who), " can adopt ", h("b.offer", null, offer)),
    );
  }
  const keep = turn.kept ?? pickedKeep();
  const before = turn.stake - (turn.kept?.points ?? 0);
  return h(
    "p.reckoning",
    null,
    before > 0 &&
      h(
        "span",
        null,
        h("span.soft", null, turn.stage === "adopted" ? "Adopted " : "Set aside "),
        turn.aside.length > 0 && smallDice(turn.aside),
        ` ${points(before)} `,
      ),
    keep &&
      h(
        "span",
        null,
        h("span.soft", null, "Now "),
        `${keep.reason} = `,
        h("b", null, points(keep.points)),
      ),
    now.view.dice === "real" && hotBadge(turn),
    !keep && turn.stage === "rolled" && holdsDice() && h("span.problem", null, whyNoKeep()),
  );
}

/** @param {Turn} turn */
export const hotBadge = (turn) => prospects(turn)?.hot && h("span.hot", null, "Hot dice!");
