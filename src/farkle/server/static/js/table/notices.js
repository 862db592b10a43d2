// Things that need saying whichever screen is up: lost touch, a refusal, a question for the host.
/** @import { Child } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { points } from "../lib/words.js";
import { openPlayer } from "./players.js";
import { change, complain, move } from "./requests.js";
import { me, now, player } from "./session.js";
import { pill } from "./widgets.js";

/** The arrivals whose head start the host has already answered for. @type {Set<number>} */
const settled = new Set();

/** @param {boolean} showProblem */
export function notices(showProblem) {
  return h(
    "div.notices",
    { role: "alert" },
    !now.online && h("p.notice.trouble", { key: "offline" }, "Out of touch. Trying again…"),
    now.claiming && me() && h("p.notice", { key: "claiming" }, "Waiting for the host to agree…"),
    now.view.trouble && h("p.notice.trouble", { key: "trouble" }, now.view.trouble),
    showProblem &&
      now.problem &&
      h("p.notice.trouble", { onclick: () => complain("") }, now.problem),
    now.host && now.view.claims.slice(0, 1).map(claim),
    now.host && latecomer(),
  );
}

/** @param {string} key @param {string} text @param {Child[]} answers */
const question = (key, text, ...answers) =>
  h("div.notice", { key }, h("p.grow", null, text), h("div.pills", null, answers));

/** @param {{id: number, seat: number}} claim */
function claim({ id, seat }) {
  const answer = (/** @type {boolean} */ approve) => () =>
    change("POST", `/claims/${id}`, { approve });
  const text = `Someone asks to play ${player(seat)?.name}'s seat on another device.`;
  return question(
    `claim ${id}`,
    text,
    pill("Let them in", answer(true), { class: "on" }),
    pill("No", answer(false)),
  );
}

function latecomer() {
  const { recent, players, turn } = now.view;
  const started = recent.findLast((news) => news.kind === "start")?.n ?? 0;
  const arrival = recent.findLast(
    (news) => news.kind === "join" && news.n > started && !settled.has(news.n),
  );
  const seat = player(arrival?.player);
  if (!turn || !arrival || !seat?.playing || seat.score) return null;
  const lowest = Math.min(...players.filter((p) => p.playing && p !== seat).map((p) => p.score));
  if (!(lowest > 0 && Number.isFinite(lowest))) return null;
  const then = (/** @type {() => unknown} */ action) => () => {
    settled.add(arrival.n);
    action();
  };
  return question(
    `late ${arrival.n}`,
    `${seat.name} joined late. A head start?`,
    pill(
      `Give ${points(lowest)}`,
      then(() => move(`adjust ${lowest} ${seat.name}`)),
      { class: "on" },
    ),
    pill(
      "Other",
      then(() => openPlayer(seat.id)),
    ),
    pill(
      "None",
      then(() => {}),
    ),
  );
}
