// The table's page: picks the screen for this device and this moment.
import { h, render } from "../lib/dom.js";
import { ticket } from "../lib/memory.js";
import { stayInTouch } from "./connection.js";
import { becomeHost, door } from "./door.js";
import { cover } from "./double-tap.js";
import { script } from "./fetched.js";
import { listenToKeys } from "./keys.js";
import { lobby } from "./lobby.js";
import { notices } from "./notices.js";
import { result } from "./result.js";
import { screenDice } from "./screen-dice.js";
import { code, current, drawWith, holdsDice, isOurs, me, now, redraw, root } from "./session.js";
import { close, dialog } from "./widgets.js";

const atDoor = () => !now.host && !me() && !ticket(code).watching;

function screen() {
  const { phase, turn, dice } = now.view;
  if (atDoor()) return door();
  // Asked for in the lobby already, so that the game starts without a wait.
  const real = dice === "real" ? script("real", () => import("./real-dice.js")) : undefined;
  if (phase === "lobby") return lobby();
  if (!turn) return result();
  return dice === "real" ? real?.realDice(turn) : screenDice(turn);
}

function closed() {
  return h(
    "main.door.stack.narrow.centred",
    null,
    h("h1", null, "This table has closed"),
    h("div.pills", null, h("a.pill", { href: "/" }, "Back to the start")),
  );
}

let phase = "";

drawWith(() => {
  // Whatever was being read gives way to the start of a game, and to the lobby after one.
  if (
    phase !== now.view.phase &&
    (now.view.phase === "lobby" || phase === "lobby" || now.dialog?.title === "Review")
  )
    close();
  phase = now.view.phase;
  // Those screens have a place of their own for a refusal.
  const shownElsewhere = now.dialog || atDoor() || (now.view.dice === "real" && holdsDice());
  const yours = isOurs(current()) && holdsDice();
  const hadFocus = root.contains(document.activeElement);
  render(root, now.gone ? closed() : [screen(), notices(!shownElsewhere), dialog(), cover()]);
  root.dataset.seq = String(now.view.seq);
  root.classList.toggle("your-turn", yours && now.view.players.length > 1);
  document.title = yours ? "Your turn · Farkle" : `Farkle · ${code}`;
  const { activeElement: focused, body } = document;
  if (focused === body ? hadFocus || yours : holdsDice() && focused?.tagName === "H1") keepFocus();
});

/** Someone on a keyboard should not be sent back to the top when their button goes. */
function keepFocus() {
  const next = root.querySelector('[data-move="roll"]') ?? root.querySelector("h1");
  if (!(next instanceof HTMLElement)) return;
  if (next.tagName === "H1") next.tabIndex = -1;
  next.focus({ preventScroll: true, focusVisible: false });
}

async function pairIfAsked() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("pair");
  if (!secret) return;
  history.replaceState(null, "", location.pathname);
  await becomeHost(secret);
}

addEventListener("resize", redraw);
addEventListener("hashchange", pairIfAsked);
listenToKeys();
pairIfAsked().then(stayInTouch);
