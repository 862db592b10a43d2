// Choosing the rules. Every field here is made from the engine's own declarations.
/** @import { Offers, Rules, Setting, Value } from "./types.js" */
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { points } from "../lib/words.js";
import { fetched, forget, offers } from "./fetched.js";
import { change, changesDone, refused, request } from "./requests.js";
import { now, redraw } from "./session.js";
import { confirm, oneField, open, pill, toggle } from "./widgets.js";

const GROUPS = {
  house: "House rules",
  play: "A turn",
  ending: "How it ends",
  scoring: "Scoring (0 does not score)",
};

/** Counts refusals, so that a refused value springs back to the one in force. */
let refusals = 0;

/** @param {Rules} rules */
const inForce = (rules) => JSON.stringify(rules) === JSON.stringify(now.view.rules);

/** @param {Record<string, unknown>} changes */
async function set(changes) {
  const body = () => ({ rules: { ...now.view.rules, ...changes } });
  if (await change("PATCH", "/settings", body)) return;
  refusals += 1;
  // The engine names a setting by its key, which only a file or a flag would show.
  for (const { key, label } of offers()?.settings ?? [])
    now.problem = now.problem.replace(new RegExp(`\\b${key}(?= (must|or) )`), label);
  redraw();
}

export const openEditor = () => open("All settings", editor, true);

export function rulesPanel() {
  const offered = offers();
  if (!offered) return null;
  const sets = ruleSets(offered);
  const real = now.view.dice === "real";
  return [
    h("h2", null, "Rules"),
    h(
      "div.pills",
      { role: "group", "aria-label": "Rule sets" },
      !sets.some(({ rules }) => inForce(rules)) &&
        pill(`Your own, to ${points(Number(now.view.rules.target))}`, openEditor, {
          key: "own",
          class: "on",
        }),
      sets.map(({ name, rules, about }) =>
        pill(h("bdi.clip", null, name), () => set(rules), {
          key: name,
          title: about,
          "aria-pressed": inForce(rules),
        }),
      ),
    ),
    h(
      "div",
      null,
      offered.settings.filter((one) => one.usual !== null).map(plainSwitch),
      toggle("Real dice", "You roll, and we keep the score.", real, (on) =>
        change("PATCH", "/settings", { dice: on ? "real" : "screen" }),
      ),
    ),
    forecast(),
  ];
}

/** The last ones used come first. @param {Offers} offered */
function ruleSets({ saved, presets, last_rules: last }) {
  const sets = [...saved.map((one) => ({ ...one, about: "Saved rules" })), ...presets];
  const at = sets.findIndex(({ rules }) => JSON.stringify(rules) === JSON.stringify(last));
  return [
    ...(at < 0 ? [{ name: "Last time's", about: "", rules: last }] : sets.splice(at, 1)),
    ...sets,
  ];
}

/** @param {Setting} setting */
function plainSwitch({ key, label, help, usual, words }) {
  const value = now.view.rules[key];
  const shown = value || usual;
  const amount =
    typeof shown === "number"
      ? `: ${points(shown)}`
      : typeof shown === "string" && words[shown]
        ? `: ${shown}`
        : "";
  return toggle(label + amount, help, Boolean(value), (on) =>
    set({ [key]: on ? usual : typeof usual === "number" && 0 }),
  );
}

/** What these rules do to the evening. */
function forecast() {
  const { rules, players } = now.view;
  if (!players.length) return null;
  const load = () => request("GET", "/forecast", undefined, 120_000);
  const { value, error, loading } = fetched(
    "forecast",
    JSON.stringify([rules, players.length]),
    load,
  );
  return h(
    "p.soft.forecast",
    null,
    loading ? "Working out how long that takes…" : (error ?? value?.sentence),
  );
}

function editor() {
  const { settings = [], saved = [] } = offers() ?? {};
  const mine = saved.find(({ rules }) => inForce(rules));
  return [
    h(
      "div.card.stack",
      null,
      forecast(),
      mine
        ? savedAs(mine.name)
        : oneField({ label: "Name these rules", button: "Save", submit: save }),
    ),
    Object.entries(GROUPS).map(([group, title]) =>
      h(
        "section.settings",
        { key: group },
        h("h3", null, title),
        settings.filter((one) => one.group === group).map(field),
      ),
    ),
  ];
}

/** @param {string} name */
function savedAs(name) {
  const remove = () => editSaved("DELETE", `?name=${encodeURIComponent(name)}`);
  const ask = () =>
    confirm(`Delete ${name}?`, "Games played under these rules are kept.", "Delete", remove);
  return h(
    "p.row",
    { role: "status" },
    h("bdi.grow", null, `Saved as ${name}.`),
    now.owner && pill("Delete", ask),
  );
}

/** @param {string} name */
const save = (name) =>
  changesDone().then(() => editSaved("POST", "", { name, rules: now.view.rules }));

/** @param {string} method @param {string} query @param {object} [body] */
async function editSaved(method, query, body) {
  try {
    await call(method, `/api/rule-sets${query}`, { body });
    forget("offers");
    redraw();
    return true;
  } catch (error) {
    refused(error);
    return false;
  }
}

/** @param {Setting} setting */
function field(setting) {
  const { key, label, help, bounds, words, parts } = setting;
  const value = now.view.rules[key] ?? 0;
  const put = (/** @type {unknown} */ next) => set({ [key]: next });
  if (typeof value === "boolean") return toggle(label, help, value, put);
  const numbers = () =>
    parts.length ? parts.map((_, place) => (place + 1) * 1000) : setting.usual;
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    put(target.value || numbers());
  const choices = Object.entries({
    ...(bounds && { "": parts.length ? "Set amounts" : "Points" }),
    ...words,
  });
  return h(
    "div.setting",
    { key },
    h("p.grow", null, label, h("small.soft", null, help)),
    choices.length > 1 &&
      h(
        "select",
        {
          key: refusals,
          "aria-label": label,
          value: typeof value === "string" ? value : "",
          onchange,
        },
        choices.map(([word, meaning]) => h("option", { value: word }, meaning)),
      ),
    amounts(setting, value, put),
  );
}

/** @param {Setting} setting @param {Value} value @param {(next: unknown) => void} put */
function amounts({ key, label, parts }, value, put) {
  /** @param {string} name @param {number} amount @param {(text: string) => void} typed */
  const input = (name, amount, typed) =>
    h("input.amount", {
      key: refusals,
      "aria-label": name,
      inputmode: "numeric",
      value: points(amount),
      onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
      onmousedown: takeFocus,
      onchange: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        typed(target.value || "0"),
    });
  if (typeof value === "number") return input(`${label}, amount`, value, put);
  if (!Array.isArray(value)) return null;
  /** @param {number} place @param {string} text */
  const changed = (place, text) =>
    [now.view.rules[key]].flat().map((amount, at) => (at === place ? text : amount));
  return h(
    "div.parts",
    null,
    value.map((amount, place) =>
      h(
        "label",
        null,
        h("small.soft", null, parts[place]),
        input(parts[place] ?? "", amount, (text) => put(changed(place, text))),
      ),
    ),
  );
}

/** Safari would put a caret in the selected amount, and typing would add to it.
 * @param {MouseEvent & {target: HTMLInputElement}} event */
function takeFocus(event) {
  if (document.activeElement === event.target) return;
  event.preventDefault();
  event.target.focus();
}
