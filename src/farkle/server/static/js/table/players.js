// Looking after one player: their name, seat and score, and who plays for them.
/** @import { Player } from "./types.js" */
import { h } from "../lib/dom.js";
import { capital, points, typedNumber } from "../lib/words.js";
import { offers } from "./fetched.js";
import { change, complain, move } from "./requests.js";
import { now, player } from "./session.js";
import { avatar, confirm, oneField, open, pill, thenClose } from "./widgets.js";

/** @param {string} label @param {boolean} [focus] */
export const addPlayerField = (label, focus) =>
  oneField({ label, button: "Add", focus, submit: (name) => change("POST", "/seats", { name }) });

/** @param {string} title @param {(kind: string) => Promise<boolean>} choose */
function chooseBot(title, choose) {
  open(title, () =>
    offers()?.bots.map(({ kind, about }) =>
      h(
        "button.card.choice",
        { key: kind, onclick: () => thenClose(choose(kind)) },
        h("b", null, capital(kind)),
        h("small.soft", null, about),
      ),
    ),
  );
}

export const openBots = () => chooseBot("Add a bot", (bot) => change("POST", "/seats", { bot }));

export function openPlayers() {
  open("Players", () => [
    [...now.view.players, ...now.view.waiting].map((seat) =>
      h(
        "button.card.row.choice",
        { key: seat.id, onclick: () => openPlayer(seat.id) },
        avatar(seat),
        h("bdi.clip.grow", null, seat.name),
        h("span.soft", null, seat.playing ? points(seat.score) : "not playing"),
      ),
    ),
    addPlayerField("Someone with no phone"),
    h("div.pills", null, pill("Add a bot", openBots)),
  ]);
}

/** @param {number} id */
export function openPlayer(id) {
  open(player(id)?.name ?? "", () => {
    const seat = player(id);
    if (!seat) return h("p", null, "They are no longer at the table.");
    const inGame = now.view.phase === "playing" && now.view.players.includes(seat);
    const rename = (/** @type {string} */ name) =>
      thenClose(change("PUT", `/seats/${id}/name`, { name }));
    return [
      oneField({ label: "Name", button: "Rename", value: seat.name, submit: rename }),
      now.host && now.view.phase !== "over" && now.view.players.includes(seat) && seatOrder(seat),
      now.host && inGame && adjustment(seat),
      h(
        "div.pills",
        null,
        now.host && inGame && seat.playing && !seat.bot && standIn(seat),
        comingAndGoing(seat),
      ),
    ];
  });
}

/** @param {Player} seat */
function seatOrder(seat) {
  const { players } = now.view;
  const at = players.indexOf(seat) + 1;
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    change("PUT", `/seats/${seat.id}/place`, { place: Number(target.value) });
  const others = players.filter((other) => other !== seat);
  const places = players.map((_, place) =>
    h(
      "option",
      { value: String(place + 1) },
      `${place + 1}: ${place ? `after ${others[place - 1]?.name}` : "first"}`,
    ),
  );
  const note =
    now.view.turn &&
    "Turns follow the new order at once, so someone may play twice this round, or miss a turn.";
  return [
    h(
      "label.row",
      null,
      "Seat",
      h("select.grow", { key: now.view.seq, value: String(at), onchange }, places),
    ),
    note && h("small.soft", null, note),
  ];
}

/** @param {Player} seat */
function adjustment(seat) {
  /** @param {number} sign */
  const adjust = (sign) => (/** @type {Event} */ event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (document.getElementById("adjustment"));
    const amount = typedNumber(input.value);
    if (amount) thenClose(move(`adjust ${sign * amount} ${seat.name}`));
    else complain("Type the points to give or take, such as 500.");
  };
  return h(
    "form.stack",
    { onsubmit: adjust(1) },
    h("label", { for: "adjustment" }, `Change the score, now ${points(seat.score)}`),
    h(
      "div.row",
      null,
      h("input.grow", {
        id: "adjustment",
        inputmode: "numeric",
        placeholder: "Points",
        autocomplete: "off",
      }),
      h("button.pill", null, "Give"),
      h("button.pill", { key: "take", type: "button", onclick: adjust(-1) }, "Take"),
    ),
  );
}

/** @param {Player} seat */
function standIn({ id, name, stand_in: kind }) {
  const put = (/** @type {string | null} */ bot) => change("PUT", `/seats/${id}/stand-in`, { bot });
  return kind
    ? pill("Send the bot away", () => thenClose(put(null)))
    : pill("Let a bot play for them", () => chooseBot(`A bot for ${name}`, put));
}

/** @param {Player} seat */
function comingAndGoing(seat) {
  const { phase, players } = now.view;
  if (phase === "playing" && !seat.playing)
    return pill("Back in the game", () => thenClose(move(`join ${seat.name}`)), { key: "in" });
  if (phase === "over" && players.includes(seat)) return null;
  const leave = () => change("DELETE", `/seats/${seat.id}`);
  const ask = () =>
    confirm(
      `${seat.name} leaves?`,
      "The score stays on the sheet, and they can come back to it.",
      "Leave",
      leave,
    );
  return pill(
    phase === "playing" ? "Leave the game" : "Leave the table",
    phase === "playing" ? ask : () => thenClose(leave()),
    { key: "out" },
  );
}
