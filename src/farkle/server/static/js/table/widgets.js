// Small parts that several screens use.
/** @import { Child, Props } from "../lib/dom.js" @import { Player } from "./types.js" */
import { h } from "../lib/dom.js";
import { cover, guardAgainstDoubleTap } from "./double-tap.js";
import { complain } from "./requests.js";
import { current, now, redraw, you } from "./session.js";
import { speak } from "./speech.js";

/** @param {Child} label @param {() => unknown} action @param {Props} [props] */
export function pill(label, action, props) {
  const onclick = () => {
    action();
    redraw();
  };
  return h("button.pill", { type: "button", onclick, ...props }, label);
}

/** A large button that makes a move. `why` is why it cannot be used, and is shown on it.
 * @param {{key: string, label: string, note?: string, why?: string | null | false, look?: string,
 *   action: () => unknown}} button */
export function moveButton({ key, label, note, why, look, action }) {
  const reason = now.online ? why : "Out of touch";
  const onclick = () => {
    if (reason) return speak(reason);
    action();
    redraw();
  };
  const small = reason ? reason.replace(/\.$/, "") : note;
  return h(
    "button.button",
    {
      key,
      type: "button",
      class: reason ? "off" : look,
      "data-move": key,
      "aria-disabled": Boolean(reason),
      "aria-label": small ? `${label}, ${small}` : label,
      onclick,
    },
    label,
    small && h("small", null, small),
  );
}

/** @param {string} label @param {string} help @param {boolean} checked @param {(on: boolean) => unknown} set */
export function toggle(label, help, checked, set) {
  return h(
    "label.toggle",
    { key: label },
    h("span.grow", null, label, help && h("small.soft", null, help)),
    h("input", { type: "checkbox", role: "switch", checked, onchange: () => set(!checked) }),
  );
}

/** One field and one button. The text stays to be mended if `submit` says no.
 * @param {{label: string, button: string, value?: string, focus?: boolean, props?: Props,
 *   submit: (text: string) => Promise<boolean>}} form */
export function oneField({ label, button, value, focus, props, submit }) {
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const input = /** @type {HTMLInputElement} */ (form.elements[0]);
    const text = input.value;
    // Emptied at once, so that the next name can be typed while this one is on its way.
    if (value === undefined) input.value = "";
    if (!(await submit(text))) input.value ||= text;
    if (input.isConnected && value === undefined) input.focus();
  };
  const mount = (/** @type {HTMLElement} */ input) => focus && input.focus();
  const field = { placeholder: label, "aria-label": label, required: true, maxlength: 50 };
  return h(
    "form.row.one-field",
    { key: label, onsubmit },
    h("input.grow", { ...field, autocomplete: "off", value: value ?? "", mount, ...props }),
    h("button.pill.on", null, button),
  );
}

/** @param {Player} player */
export function avatar({ name, colour }) {
  const [first] = Intl.Segmenter ? new Intl.Segmenter().segment(name) : [];
  const initial = (first?.segment ?? [...name][0] ?? "").toUpperCase();
  return h("span.avatar", { "data-colour": colour, "aria-hidden": true }, initial);
}

export const chips = () =>
  h(
    "p.chips",
    null,
    now.view.highlights.map((mark) => h("span.chip", null, mark)),
  );

/** @param {string} title @param {() => Child} draw @param {boolean} [wide] */
export function open(title, draw, wide) {
  guardAgainstDoubleTap();
  now.dialog = { title, draw, wide };
  complain("");
}

export function close() {
  // Closing it ourselves, before it is removed, hands the focus back to where it came from.
  document.querySelector("dialog")?.close();
  now.dialog = null;
  redraw();
}

/** Do something, and close the dialog if it worked. @param {Promise<boolean | string>} work */
export async function thenClose(work) {
  const outcome = await work;
  const done = outcome === true || outcome === "done";
  if (done) close();
  return done;
}

/** @param {string} question @param {Child} details @param {string} yes @param {() => Promise<boolean | string>} action */
export function confirm(question, details, yes, action) {
  open(question, () => [
    h("div.stack", null, details),
    h(
      "div.actions",
      null,
      h("button.button", { onclick: close }, "Cancel"),
      h("button.button.gold", { onclick: () => thenClose(action()) }, yes),
    ),
  ]);
}

export function dialog() {
  if (!now.dialog) return null;
  const { title, draw, wide } = now.dialog;
  const props = {
    class: wide && "wide",
    "aria-labelledby": "dialog-title",
    mount: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
    oncancel: close,
    onclose: (/** @type {Event} */ { target }) =>
      target === document.querySelector("dialog:not([open])") && close(),
    onmousedown: (/** @type {Event} */ event) => event.target === event.currentTarget && close(),
  };
  const mount = (/** @type {HTMLElement} */ heading) => queueMicrotask(() => heading.focus());
  return h(
    "dialog",
    props,
    h(
      "header.row",
      null,
      h("h2.grow", { key: title, id: "dialog-title", tabindex: -1, mount }, title),
      now.view.turn &&
        current() === you() &&
        pill("Your turn", close, { key: "turn", class: "on" }),
      pill("✕", close, { "aria-label": "Close" }),
    ),
    h("p.problem", { role: "alert" }, now.problem),
    h("div.stack", { key: title }, draw()),
    cover(),
  );
}
