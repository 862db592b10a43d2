// The score sheet: a column for each player and a row for each round.
/** @import { Entry, Player } from "./types.js" */
import { h } from "../lib/dom.js";
import { points, signed } from "../lib/words.js";
import { fetched, script } from "./fetched.js";
import { request } from "./requests.js";
import { now, turnName } from "./session.js";
import { streakMarks } from "./standings.js";
import { open } from "./widgets.js";

/** Beside the keypad, older rounds than these are left to the whole sheet. */
const ROUNDS_AT_HAND = 40;

export function openSheet() {
  const note = correctable() && h("p.soft", null, "Tap an entry to correct it.");
  open("Score sheet", () => [note, sheet(Number.POSITIVE_INFINITY)], true);
}

const correctable = () => now.host && now.view.dice === "real";
const corrections = () => correctable() && script("correction", () => import("./correction.js"));

export function sheet(rounds = ROUNDS_AT_HAND) {
  const { players, turn, round = 1, game, seq } = now.view;
  const { value } = fetched(`sheet ${game}`, seq, () => request("GET", "/sheet"));
  corrections(); // Fetched now rather than at the first entry, when the Wi-Fi may be gone.
  /** @type {Map<string, Entry[]>} */
  const cells = new Map();
  for (const entry of value?.entries ?? []) {
    const place = `${entry.round} ${entry.seat}`;
    cells.set(place, [...(cells.get(place) ?? []), entry]);
  }
  const first = Math.max(1, round - rounds + 1);
  const rows = Array.from({ length: round - first + 1 }, (_, place) => first + place).map(
    (number) =>
      h(
        "tr",
        { key: number },
        h("th", { scope: "row" }, number),
        players.map((seat) =>
          h(
            "td",
            { key: seat.id },
            cells.get(`${number} ${seat.id}`)?.map((entry) => cell(entry, seat)),
            number === round &&
              turn?.seat === seat.id &&
              h(
                "span.here",
                { key: `${turnName()} ${value?.seq}`, mount: follow, "aria-hidden": true },
                "…",
              ),
          ),
        ),
      ),
  );
  const look = (/** @type {Player} */ seat) => [
    turn?.seat === seat.id && "up",
    !seat.playing && "left",
  ];
  const streak = (/** @type {Player} */ seat) =>
    Boolean(turn && now.view.rules.farkle_penalty && seat.streak) && streakMarks(seat.streak);
  return h(
    "div.sheet",
    { tabindex: 0, role: "group", "aria-label": "Score sheet", vars: { columns: players.length } },
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("th", null, h("span.unseen", null, "Round")),
          players.map((seat) =>
            h(
              "th",
              { key: seat.id, scope: "col", class: look(seat), "data-colour": seat.colour },
              h("bdi.clip", null, seat.name),
            ),
          ),
        ),
      ),
      h("tbody", null, rows),
      h(
        "tfoot",
        null,
        h(
          "tr",
          null,
          h("th", { scope: "row" }, h("span.unseen", null, "Total")),
          players.map((seat) =>
            h("td", { key: seat.id, class: look(seat) }, points(seat.score), streak(seat)),
          ),
        ),
      ),
    ),
  );
}

/** Keep the turn being played in sight. @param {HTMLElement} marker */
function follow(marker) {
  const paper = marker.closest(".sheet");
  const cell = marker.closest("td");
  if (!paper || !cell) return;
  requestAnimationFrame(() =>
    paper.scrollTo(
      cell.offsetLeft - (paper.clientWidth - cell.clientWidth) / 2,
      paper.scrollHeight,
    ),
  );
}

/** @param {Entry} entry @param {Player} seat */
function cell(entry, seat) {
  const { kind, penalty, total, round } = entry;
  const what = {
    bank: points(entry.points),
    adjust: signed(entry.points),
    farkle: "farkle",
    skip: "skip",
  }[kind];
  const look = [kind, kind === "bank" && entry.points >= now.view.big_turn && "big"];
  const content = [
    h("span", null, what),
    penalty !== null && h("b.penalty", null, signed(penalty)),
    h("small.soft", null, points(total)),
  ];
  const mend = corrections();
  if (!mend) return h("span.entry", { class: look }, content);
  const label = `${seat.name}, round ${round}: ${what}${penalty === null ? "" : `, penalty ${signed(penalty)}`}, total ${points(total)}. Correct`;
  return h(
    "button.entry",
    { class: look, "aria-label": label, onclick: () => mend.openCorrection(entry, seat) },
    content,
  );
}
