// Arriving: one field and one tap. Or "that's me", or just watching.
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { recall, remember, stamp, ticket } from "../lib/memory.js";
import { counted, points } from "../lib/words.js";
import { complain, identify, refused, TABLE, takeSeat } from "./requests.js";
import { code, me, now } from "./session.js";
import { avatar, chips, close, confirm, oneField, open, pill } from "./widgets.js";

let asking = false;

/** @param {string} path @param {object} body */
async function askForSeat(path, body) {
  if (asking) return false;
  asking = true;
  try {
    await takeSeat(await call("POST", TABLE + path, { body, token: me() && ticket(code).seat }));
    complain("");
    close();
    return true;
  } catch (error) {
    refused(error);
    return false;
  } finally {
    asking = false;
  }
}

/** @param {string} name */
async function join(name) {
  remember("name", name);
  const sit = () => askForSeat("/players", { name });
  const same = (/** @type {string} */ other) =>
    other.trim().localeCompare(name.trim(), "en", { sensitivity: "accent" }) === 0;
  const leaver =
    now.view.turn && now.view.players.find((seat) => !seat.playing && !seat.bot && same(seat.name));
  if (!leaver) return sit();
  const why = `${leaver.name} left this game on ${points(leaver.score)}. If you are someone else, cancel and add an initial.`;
  confirm(`Are you the same ${leaver.name}?`, why, "That's me", sit);
  return false;
}

const people = () =>
  [...now.view.players, ...now.view.waiting].filter(
    (seat) => !seat.bot && !now.seats.includes(seat.id),
  );

export function openClaim() {
  open(me() ? "Who is borrowing it?" : "Which one is you?", () =>
    people().map((seat) =>
      h(
        "button.card.row.choice",
        { key: seat.id, onclick: () => askForSeat("/claims", { seat: seat.id }) },
        avatar(seat),
        h("bdi.clip", null, seat.name),
      ),
    ),
  );
}

/** With a pairing's secret, or as whoever runs the server. @param {string} [secret] */
export async function becomeHost(secret) {
  try {
    stamp(code, { host: (await call("POST", `${TABLE}/hosts`, { body: { secret } })).token });
    await identify();
    close();
  } catch (error) {
    refused(error);
  }
}

export function door() {
  const { players, locked, phase } = now.view;
  const here = players.filter((seat) => seat.playing);
  const form = {
    label: "Your name",
    button: "Join",
    value: recall("name") ?? "",
    focus: true,
    submit: join,
  };
  const wait = now.claiming
    ? "Waiting for the host to agree that it's you…"
    : locked
      ? "This table is locked. Ask the host to let you in."
      : now.view.turn?.ending &&
        "This game is in its final round. You can join as soon as it is over.";
  return h(
    "main.door.stack.narrow.centred",
    null,
    h("h1", null, h("span.brand", null, "Farkle"), ` Table ${code}`),
    h("div.row.faces", null, here.slice(0, 10).map(avatar)),
    h(
      "p.soft",
      null,
      here.length
        ? `${counted(here.length, "player")} ${phase === "playing" ? "in a game" : "here"}`
        : "You're the first",
    ),
    wait
      ? h("p.card.centred", { role: "status" }, wait)
      : oneField({ ...form, props: { autocomplete: "given-name", enterkeyhint: "go" } }),
    h("p.problem", { role: "alert" }, !now.dialog && now.problem),
    h(
      "div.pills",
      null,
      people().length > 0 && pill("That's me: I had a seat", openClaim),
      pill("Just watch", () => stamp(code, { watching: true }), { key: "watch" }),
      now.owner && pill("Take over as host", () => becomeHost(), { key: "host" }),
    ),
    chips(),
  );
}
