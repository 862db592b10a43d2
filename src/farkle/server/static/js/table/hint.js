// The coach's advice, on request.
import { h } from "../lib/dom.js";
import { fetched } from "./fetched.js";
import { request } from "./requests.js";
import { holdsDice, now } from "./session.js";
import { pickFaces } from "./tray.js";
import { close, open } from "./widgets.js";

/** @typedef {{sentence: string, keep: number[], exact: boolean, runners_up: string[]}} Hint */

let asked = 0;

export function openHint() {
  asked += 1;
  open("The coach says", () => {
    if (!holdsDice()) return void queueMicrotask(close);
    const { value: hint, error, loading } = fetched("hint", `${asked} ${now.view.turn_seq}`, load);
    if (loading || error || !hint) return h("p.soft", null, error ?? "Thinking…");
    const follow = () => {
      pickFaces(hint.keep);
      close();
    };
    return [
      h("p.advice", { role: "alert" }, hint.sentence),
      hint.runners_up.length > 0 && h("h3", null, "Next best"),
      h(
        "ul.stack.soft",
        null,
        hint.runners_up.map((line) => h("li", null, line)),
      ),
      h(
        "small.soft",
        null,
        hint.exact ? "These figures are exact." : "These figures are estimates.",
      ),
      now.view.keeps.length > 0 && h("button.button.gold", { onclick: follow }, "Pick these dice"),
    ];
  });
}

/** @returns {Promise<Hint>} */
const load = () => request("GET", "/hint");
