// The address bar and the Back button. No screen touches `location` or `history` itself.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { POCKET } from "./edition";

/** A plain file server has only the one page, so there the address follows a `#`. */
const BASE = POCKET ? "#" : "";
const RELOAD_MS = 2000;

function read() {
  const { pathname, search, hash } = POCKET
    ? new URL(`${location.origin}/${location.hash.slice(2)}`)
    : location;
  return {
    path: pathname,
    query: new URLSearchParams(search),
    fragment: new URLSearchParams(hash.slice(1)),
  };
}

export const address = signal(read());

/** The sheet that lies over the screen. See `openSheet`. */
export const sheet = signal<VNode | null>(null);

// A sheet gets an entry in the browser's history, so that Back closes it. Closing it any other way
// leaves the entry to be used again or passed over: `history.back()` would race with what follows.
const atSheetEntry = () => history.state === "sheet";
let wasAtSheetEntry = atSheetEntry();

/** An address of ours, such as `/rules?name=house`, as the browser needs it. */
export const href = (to: string) => BASE + to;

/** `/rules` and `{name: "Our own"}` give `/rules?name=Our+own`. Empty values are left out. */
export function withQuery(path: string, query: Record<string, unknown>) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const search = String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])));
  return search ? `${path}?${search}` : path;
}

export function go(to: string, { replace = false } = {}) {
  history[replace || atSheetEntry() ? "replaceState" : "pushState"](null, "", href(to));
  arrive();
  if (!replace) scrollTo(0, 0);
}

export function showSheet(content: VNode) {
  if (!atSheetEntry()) history.pushState("sheet", "");
  wasAtSheetEntry = true;
  sheet.value = content;
}

function arrive() {
  wasAtSheetEntry = atSheetEntry();
  sheet.value = null;
  if (location.href !== shown) address.value = read();
  shown = location.href;
}

let shown = location.href;

addEventListener("popstate", () => {
  const nothingToClose = wasAtSheetEntry && !sheet.value && location.href === shown;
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
