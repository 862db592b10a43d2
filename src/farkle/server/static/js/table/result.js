// The end: who won, how, and the rematch.
import { h } from "../lib/dom.js";
import { counted, points } from "../lib/words.js";
import { die } from "./dice.js";
import { pagePart } from "./fetched.js";
import { masthead } from "./heading.js";
import { cornerInvitation } from "./invitation.js";
import { start } from "./lobby.js";
import { moment } from "./news.js";
import { change } from "./requests.js";
import { code, now, you } from "./session.js";
import { openSheet } from "./sheet.js";
import { standings } from "./standings.js";
import { toolbar, undoPills } from "./toolbar.js";
import { moveButton, open, pill } from "./widgets.js";

const LOOKING = "Looking back over the game…";

const toLobby = () => change("POST", "/rematch");

export function result() {
  const { winners, players, round = 1, coach, game, seq, dice } = now.view;
  const [best = 0, ...others] = players
    .filter((p) => p.playing)
    .map((p) => p.score)
    .sort((a, b) => b - a);
  const second = others.find((score) => score < best);
  const names = new Intl.ListFormat("en-GB").format(winners);
  const title =
    winners.length > 1
      ? `${names} share the win`
      : you()?.name === names
        ? "You win!"
        : `${names} wins`;
  const margin = second === undefined ? points(best) : `${points(best)} to ${points(second)},`;
  const version = `${game} ${now.view.recent.findLast((news) => /win|redo|correction|rename/.test(news.kind))?.n ?? seq}`;
  return h(
    "main.screen.result",
    null,
    confetti(),
    h(
      "div.felt",
      null,
      masthead(),
      h(
        "div.verdict",
        null,
        h("h1", { tabindex: -1 }, title),
        h("p.soft", null, `${margin} in ${counted(round, "round")}`),
        moment(false),
      ),
    ),
    h("div.board", null, standings(), cornerInvitation()),
    coach &&
      h(
        "div.story",
        { tabindex: 0, role: "group", "aria-label": "How the game went" },
        pagePart(`/t/${code}/review`, ".glance", version, LOOKING),
      ),
    h(
      "div.controls",
      null,
      !now.host && h("p.ticker.soft", null, "The host can start a rematch."),
      h(
        "div.actions",
        null,
        coach && h("button.button", { onclick: () => openReview(version) }, "Review"),
        now.host &&
          moveButton({
            key: "rematch",
            label: "Rematch",
            look: "gold",
            action: async () => (await toLobby()) && start(),
          }),
      ),
      toolbar(
        dice === "real" && [undoPills(), pill("Sheet", openSheet, { key: "sheet" })],
        now.host && pill("Change players or rules", toLobby, { key: "lobby" }),
      ),
    ),
  );
}

/** In a dialog, so that nobody is on another page when the rematch starts. @param {string} version */
function openReview(version) {
  open("Review", () => pagePart(`/t/${code}/review`, ".whole-review", version, LOOKING), true);
}

function confetti() {
  const falling = Array.from({ length: 18 }, (_, place) =>
    h(
      "span",
      { vars: { across: (place * 37) % 100, wait: (place * 7) % 12 } },
      die((place % 6) + 1),
    ),
  );
  return h("div.confetti", { "aria-hidden": true }, falling);
}
