/** @import { View } from "../table/types.js" */
import { call } from "../lib/api.js";
import { enterAsHost, recall, remember } from "../lib/memory.js";
import { once } from "../lib/once.js";
import { points } from "../lib/words.js";

const carryOn = /** @type {HTMLElement} */ (document.getElementById("carry-on"));

for (const button of document.querySelectorAll("button")) {
  const way = button.dataset.way;
  if (!way) continue;
  button.onclick = () =>
    once(async () => {
      const { last_rules: rules } = await call("GET", "/api/choices");
      const body = { rules, dice: way === "score" ? "real" : "screen" };
      enterAsHost(await call("POST", "/api/tables", { body }), way);
    });
}

/** The table that this device was last at, if its game is still on. */
async function offerLastTable() {
  const code = recall("table");
  /** @type {View | null} */
  const view = code && (await call("GET", `/api/tables/${code}`).catch(forgetIfGone));
  if (!view || view.phase === "over" || !view.players.length) return;
  // The server knows of a game played more lately, perhaps in the terminal.
  if (carryOn.dataset.game && carryOn.dataset.game !== view.game) return;
  const [leader] = view.players.filter((p) => p.playing).sort((a, b) => b.score - a.score);
  carryOn.textContent = leader?.score
    ? `Carry on: ${leader.name} leads with ${points(leader.score)} ›`
    : `Back to table ${code} ›`;
  carryOn.hidden = false;
  carryOn.onclick = () => location.assign(`/t/${code}`);
}

/** @param {{status: number}} refusal */
function forgetIfGone({ status }) {
  if (status === 404) remember("table", null);
}

carryOn.onclick = () =>
  once(async () => {
    const game = encodeURIComponent(carryOn.dataset.game ?? "");
    enterAsHost(await call("POST", `/api/games/${game}/table`));
  });
offerLastTable();
