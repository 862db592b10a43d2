// Everything that is not needed on every turn.
/** @import { Child } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { stamp } from "../lib/memory.js";
import { muted, toggleMute } from "../lib/sound.js";
import { becomeHost, openClaim } from "./door.js";
import { pagePart } from "./fetched.js";
import { openInvitation, openPairing } from "./invitation.js";
import { openPlayer, openPlayers } from "./players.js";
import { act, change, move } from "./requests.js";
import { code, current, me, now, redraw } from "./session.js";
import { openSheet } from "./sheet.js";
import { close, confirm, open, pill, thenClose, toggle } from "./widgets.js";

const KEYS =
  "Keys: 1 to 6 pick dice, R rolls, B banks, A adopts, H is a hint, M this menu. With real dice, type the total and press Enter; F is a farkle, U undoes and Y redoes.";

export function openRules() {
  open(
    "How to play",
    () =>
      pagePart(`/rules?table=${code}`, ".how-to-play", JSON.stringify(now.view.rules), "Loading…"),
    true,
  );
}

export const openMenu = () => open(`Table ${code}`, menu);

function menu() {
  const seat = me();
  const join = () => {
    stamp(code, { watching: false });
    close();
  };
  const sound = () => {
    toggleMute();
    redraw();
  };
  return [
    h(
      "div.pills",
      null,
      pill("How to play", openRules, { key: "rules" }),
      now.view.game && pill("Score sheet", openSheet, { key: "sheet" }),
      pill("Invite", openInvitation, { key: "invite" }),
      seat && pill("Rename or leave", () => openPlayer(seat.id), { key: "me" }),
      seat && !now.host && pill("Share this phone", openClaim, { key: "share" }),
      !seat && !now.host && pill("Join the game", join, { key: "join" }),
      now.owner && !now.host && pill("Take over as host", () => becomeHost(), { key: "host" }),
      h("a.pill", { href: "/" }, "Start page"),
    ),
    toggle("Sound", "", !muted(), sound),
    now.host && hostMenu(),
    h("small.soft.keys", null, KEYS),
  ];
}

/** @returns {Child} */
function hostMenu() {
  const { phase, turn, undo, locked, coach, show_chances: chances, pace, players } = now.view;
  const put = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    change("PATCH", "/settings", { [key]: value });
  const lastRound = () =>
    confirm(
      "Call the last round?",
      "This turn and the later seats are played, and then the highest score wins.",
      "Last round",
      () => move("last-round"),
    );
  return [
    h("h3", null, "For the host"),
    h(
      "div.pills",
      { key: "host" },
      phase !== "lobby" && pill("Players", openPlayers, { key: "players" }),
      turn &&
        pill(h("span.clip", null, `Skip ${current()?.name}`), () => thenClose(move("skip")), {
          key: "skip",
        }),
      turn && !turn.ending && pill("Last round", lastRound, { key: "last" }),
      undo &&
        pill(h("span.clip", null, `Undo ${undo.text}`), () => thenClose(act("/undo")), {
          key: "undo",
        }),
      pill("Host from a phone", openPairing, { key: "pair" }),
    ),
    h(
      "div",
      null,
      toggle("Lock the table", "Nobody new can join.", locked, put("locked")),
      toggle("Coach", "Hints on request, and a review at the end.", coach, put("coach")),
      coach &&
        toggle(
          "Show chances to win",
          "Beside each score, on every screen.",
          chances,
          put("show_chances"),
        ),
      players.some((seat) => seat.bot || seat.stand_in) &&
        toggle("Fast bots", "", pace === "fast", (on) => put("pace")(on ? "fast" : "easy")),
    ),
  ];
}
