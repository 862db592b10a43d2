// Everyone's score.
/** @import { Player } from "./types.js" */
import { h } from "../lib/dom.js";
import { counted, percent, points } from "../lib/words.js";
import { me, now, rank, turnName } from "./session.js";
import { prospects } from "./tray.js";
import { avatar } from "./widgets.js";

/** In seat order while the game is on, and by score at its end. */
export function standings() {
  const { players, phase, chances_exact: exact } = now.view;
  const place = (/** @type {Player} */ p) => (p.playing ? rank(p) : players.length + 1);
  const order = phase === "over" ? [...players].sort((a, b) => place(a) - place(b)) : players;
  const crowd = [players.length > 8 && "many", players.length > 14 && "crowd"];
  const props = { class: crowd, vars: { rows: players.length }, tabindex: crowd[0] ? 0 : null };
  return [
    h("ol.standings", { ...props, "aria-label": "Scores" }, order.map(row)),
    exact !== undefined &&
      h("p.footnote.soft", null, `Chances to win are ${exact ? "exact" : "estimates"}`),
  ];
}

/** @param {Player} player */
function row(player) {
  const { turn, rules, winners, players } = now.view;
  const up = turn?.seat === player.id;
  const goal = Math.max(Number(rules.target), ...players.map((other) => other.score));
  const share = (/** @type {number} */ score) => Math.min(1, Math.max(0, score / goal));
  const stake = up ? (prospects(turn)?.stake ?? turn.stake) : 0;
  const vars = { banked: share(player.score), reach: share(player.score + stake) };
  const look = [(up || winners.includes(player.name)) && "up", !player.playing && "left"];
  return h(
    "li",
    { key: player.id, class: look, "data-colour": player.colour, "aria-current": up || null },
    avatar(player),
    h("span.who", null, h("bdi.clip", null, player.name), marks(player)),
    h("b.score", null, points(player.score)),
    h("span.bar", { key: up && turnName(), vars, mount: up && keepInSight }),
  );
}

/** @param {HTMLElement} bar */
function keepInSight(bar) {
  const row = bar.closest("li");
  const list = bar.closest("ol");
  if (row && list) list.scrollTop = row.offsetTop - (list.clientHeight - row.clientHeight) / 2;
}

/** @param {Player} player */
function marks(player) {
  const { rules, phase, players } = now.view;
  const rematched = players.reduce((wins, other) => wins + other.wins, 0) > now.view.winners.length;
  const streak = rules.farkle_penalty && phase === "playing" ? player.streak : 0;
  return [
    player === me() && h("small.soft", null, "you"),
    (player.bot || player.stand_in) &&
      h(
        "small.soft",
        null,
        players.length <= 6 && player.bot && !rematched && player.chance === undefined
          ? `${player.bot} bot`
          : "bot",
      ),
    !player.playing && h("small.soft.kept", null, "left"),
    streak > 0 && streakMarks(streak),
    rematched &&
      player.wins > 0 &&
      h(
        "small.wins",
        { role: "img", "aria-label": counted(player.wins, "win") },
        `★${player.wins}`,
      ),
    player.playing &&
      player.chance !== undefined &&
      h("small.chance", null, percent(player.chance)),
  ];
}

/** @param {number} streak */
export function streakMarks(streak) {
  const label = `${counted(streak, "farkle")} in a row`;
  return h(
    "span.streak",
    { role: "img", "aria-label": label },
    streak > 3 ? `×${streak}` : "×".repeat(streak),
  );
}
