// The address bar and the Back button. No screen touches `location` or `history` itself.
import { signal } from "@preact/signals";
import { cloneElement, type VNode } from "preact";

/** What comes before an address of ours. */
let base = "";
const RELOAD_MS = 2000;

function read() {
  const { pathname, search, hash } = base
    ? new URL(`${location.origin}/${location.hash.slice(2)}`)
    : location;
  return {
    path: pathname,
    query: new URLSearchParams(search),
    fragment: new URLSearchParams(hash.slice(1)),
  };
}

export const address = signal(read());

/** A plain file server has only the one page, so there the address follows a `#`. */
export function keepAddressesInTheFragment() {
  base = "#";
  address.value = read();
}

/** The dialog that lies over the screen. See `openDialog`. */
export const dialog = signal<VNode | null>(null);

// A dialog gets an entry in the browser's history, so that Back closes it. Closing it any other way
// leaves the entry to be used again or passed over: `history.back()` would race with what follows.
const atDialogEntry = () => history.state === "dialog";
let wasAtDialogEntry = atDialogEntry();

/** An address of ours, such as `/rules?name=house`, as the browser needs it. */
export const href = (to: string) => base + to;

/** `/rules` and `{name: "Our own"}` give `/rules?name=Our+own`. Empty values are left out. */
export function withQuery(path: string, query: Record<string, unknown>) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const search = String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])));
  return search ? `${path}?${search}` : path;
}

export function go(to: string, { replace = false } = {}) {
  history[replace || atDialogEntry() ? "replaceState" : "pushState"](null, "", href(to));
  arrive();
  if (!replace) scrollTo(0, 0);
}

/** Go where an answer leads, unless the reader has gone to another page meanwhile. */
export async function goWhenAnswered(answer: Promise<string>, options?: { replace: boolean }) {
  const from = address.value.path;
  const to = await answer;
  if (address.value.path === from) go(to, options);
}

/** Once the `work` is done this page has served its purpose, so Back does not return to it. */
export function leaveFor(to: string, work: Promise<unknown>) {
  const answer = work.then(() => to);
  return goWhenAnswered(answer, { replace: true });
}

let opened = 0;

/** `content` draws a `Dialog`, and takes the place of any that is open. Back closes it. */
export function openDialog(content: VNode) {
  if (!atDialogEntry()) history.pushState("dialog", "");
  wasAtDialogEntry = true;
  dialog.value = cloneElement(content, { key: ++opened });
}

export function closeDialog() {
  dialog.value = null;
}

function arrive() {
  wasAtDialogEntry = atDialogEntry();
  closeDialog();
  if (location.href !== shown) address.value = read();
  shown = location.href;
}

let shown = location.href;

addEventListener("popstate", () => {
  const nothingToClose = wasAtDialogEntry && !dialog.value && location.href === shown;
  arrive();
  if (nothingToClose) history.back();
});

export const reload = () => location.reload();

/** For a script that did not arrive, which a browser never asks for again. It waits until the
 * site answers, or the browser's own error page would take this one's place. */
export function reloadWhenReachable(error: unknown) {
  console.warn(error);
  const attempt = () => fetch(href("/")).then(reload, wait);
  const wait = () => void setTimeout(attempt, RELOAD_MS);
  wait();
}
