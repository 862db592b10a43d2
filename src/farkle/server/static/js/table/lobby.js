// Before the game: who is here, in which order, and under which rules.
/** @import { Player } from "./types.js" */
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { counted, typedNumber } from "../lib/words.js";
import { offers, script } from "./fetched.js";
import { fullInvitation, openInvitation } from "./invitation.js";
import { openMenu, openRules } from "./menu.js";
import { addPlayerField, openBots, openPlayer } from "./players.js";
import { change, complain } from "./requests.js";
import { isBigScreen, isParty, me, now } from "./session.js";
import { avatar, chips, moveButton, open, pill, thenClose } from "./widgets.js";

/** @param {Record<number, number>} [scores] */
export function start(scores) {
  const people = now.view.players.filter((seat) => !seat.bot && !seat.phone);
  if (people.length)
    remember(
      "people",
      people.map((seat) => seat.name),
    );
  return change("POST", "/start", { scores });
}

export function lobby() {
  const { players, dice } = now.view;
  const editor = now.host ? script("editor", () => import("./rules-editor.js")) : undefined;
  const inviting = isParty() || (!now.host && !me());
  return h(
    "main.lobby",
    { class: [inviting && "inviting", now.host ? "hosting" : "guest"] },
    h(
      "div.top",
      null,
      h("h1.brand", null, "Farkle"),
      h(
        "nav.pills",
        { "aria-label": "Table" },
        !now.host && pill("How to play", openRules, { key: "rules" }),
        now.host && !inviting && pill("Invite", openInvitation),
        pill("Menu", openMenu, { key: "menu" }),
      ),
    ),
    inviting && fullInvitation(),
    h(
      "section.stack.seats",
      null,
      h(
        "div.row",
        null,
        h("h2.grow", null, players.length ? counted(players.length, "player") : "Who's playing?"),
        now.host && players.length > 1 && pill("Shuffle", () => change("POST", "/shuffle")),
      ),
      h("ol.chairs", { class: players.length > 8 && "many" }, players.map(chair)),
      now.host && hostsAdditions(),
    ),
    h(
      "section.stack.rules",
      null,
      now.host ? editor?.rulesPanel() : [h("h2", null, `${now.view.rules_title} rules`), chips()],
      h(
        "div.pills",
        null,
        editor && pill("All settings", editor.openEditor, { key: "all" }),
        now.host && pill("How to play", openRules),
        now.host &&
          dice === "real" &&
          players.length > 0 &&
          pill("Carry over from paper", openPaper, { key: "paper" }),
      ),
    ),
    h(
      "div.begin",
      null,
      now.host
        ? moveButton({
            key: "start",
            label: "Start",
            note: `${players[0]?.name} goes first`,
            why: !players.length && "Nobody is seated yet",
            look: "gold",
            action: () => start(),
          })
        : h(
            "p.card.centred",
            null,
            me() && h("b", null, "You're in. "),
            "The host will start the game.",
          ),
    ),
  );
}

/** @param {Player} seat @param {number} place */
function chair(seat, place) {
  const note =
    seat === me()
      ? "you"
      : seat.bot
        ? `${seat.bot} bot`
        : !seat.phone && isBigScreen() && "no phone";
  const label = [avatar(seat), h("bdi.clip", null, seat.name), h("small.soft", null, note)];
  if (!now.host && !now.seats.includes(seat.id))
    return h("li.row", { key: seat.id }, h("span.row.grow", null, label));
  const up = () => change("PUT", `/seats/${seat.id}/place`, { place });
  return h(
    "li.row",
    { key: seat.id },
    h(
      "button.row.grow",
      {
        onclick: () => openPlayer(seat.id),
        "aria-label": `Seat ${place + 1}, ${seat.name}: change`,
      },
      label,
    ),
    now.host && place > 0 && pill("↑", up, { key: "up", "aria-label": `Move ${seat.name} up` }),
    now.host &&
      pill("✕", () => change("DELETE", `/seats/${seat.id}`), {
        "aria-label": `Remove ${seat.name}`,
      }),
  );
}

function hostsAdditions() {
  const seated = now.view.players.map((seat) => seat.name.toLowerCase());
  /** @type {string[]} */
  const lastTime = offers()?.last_people.length ? offers()?.last_people : (recall("people") ?? []);
  // At a party people bring their own names, and a seat made for them would be in their way.
  const absent =
    isParty() && now.view.dice === "screen"
      ? []
      : lastTime.filter((name) => !seated.includes(name.toLowerCase()));
  const add = (/** @type {string} */ name) => change("POST", "/seats", { name });
  const addBot = () => change("POST", "/seats", { bot: "expert" });
  return [
    absent.length > 0 &&
      h(
        "div.pills",
        { key: "regulars", role: "group", "aria-label": "Last time's players" },
        absent.length > 1 &&
          pill(`Same ${absent.length} as last time`, () => absent.map(add), { class: "on" }),
        absent.map((name) =>
          pill(h("bdi.clip", null, `+ ${name}`), () => add(name), { key: name }),
        ),
      ),
    addPlayerField(
      isBigScreen()
        ? "Someone with no phone"
        : isParty()
          ? "You, or a guest with no phone"
          : "Add a player",
      !isParty() && !absent.length,
    ),
    h(
      "div.pills",
      null,
      pill("+ Expert bot", addBot),
      pill("Other bots", openBots, { key: "bots" }),
    ),
  ];
}

function openPaper() {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const typed = [...new FormData(/** @type {HTMLFormElement} */ (event.target))];
    const scores = typed.map(([seat, text]) => [seat, typedNumber(String(text) || "0")]);
    if (scores.some(([, score]) => Number.isNaN(score)))
      complain("Scores are numbers, such as 2,350.");
    else thenClose(start(Object.fromEntries(scores)));
  };
  open("The scores so far", () =>
    h(
      "form.stack",
      { onsubmit },
      now.view.players.map((seat) =>
        h(
          "label.row",
          { key: seat.id },
          avatar(seat),
          h("bdi.clip.grow", null, seat.name),
          h("input.amount", {
            name: seat.id,
            inputmode: "numeric",
            placeholder: "0",
            autocomplete: "off",
          }),
        ),
      ),
      h(
        "button.button.gold",
        null,
        "Start from here",
        h("small", null, `${now.view.players[0]?.name} is next`),
      ),
    ),
  );
}
