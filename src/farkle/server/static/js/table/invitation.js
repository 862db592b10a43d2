// The QR code and the address under it.
/** @import { Invitation } from "./types.js" */
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { fetched } from "./fetched.js";
import { request } from "./requests.js";
import { code, isWide, now, redraw } from "./session.js";
import { close, open } from "./widgets.js";

/** The laptop may join the Wi-Fi, or another one, while the code is on show. */
const RECHECK_MS = 15_000;
setInterval(redraw, RECHECK_MS);

const chosenAddress = () => `?address=${encodeURIComponent(recall("address") ?? "")}`;

/** @returns {Invitation | undefined} */
function invitation() {
  const version = `${chosenAddress()} ${Math.floor(Date.now() / RECHECK_MS)}`;
  return fetched("invitation", version, () => request("GET", `/invitation${chosenAddress()}`))
    .value;
}

/** @param {Invitation} shown @param {string} what */
const qr = (shown, what) => h("img.qr", { src: shown.qr, alt: `QR code to ${what}` });

export function fullInvitation() {
  const shown = invitation();
  if (!shown) return h("div.invitation");
  const { url, reachable, same_wifi: sameWifi, addresses } = shown;
  if (!reachable) {
    const why =
      "This computer is on no network that phones can reach. Join a Wi-Fi or a phone's hotspot, or add everyone here and pass it round.";
    return h("div.invitation", null, h("p.card", null, why));
  }
  const choose = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    remember("address", target.value);
    redraw();
  };
  const choices = addresses.map((one) =>
    h("option", { value: one.ip }, `${one.ip} (${one.interface})`),
  );
  return h(
    "div.invitation",
    null,
    qr(shown, "join"),
    h(
      "p.code",
      null,
      h("span.soft", null, now.view.locked ? "Locked: scan to watch " : "Scan to join "),
      h("b", null, code),
    ),
    h("p.address", null, url.replace(/^http:\/\//, "")),
    sameWifi && h("p.soft", null, "Phones must be on the same Wi-Fi."),
    now.host &&
      addresses.length > 1 &&
      h(
        "select",
        { "aria-label": "Network", value: new URL(url).hostname, onchange: choose },
        choices,
      ),
  );
}

/** For latecomers, on a screen with room for it. */
export function cornerInvitation() {
  if (now.view.locked || !isWide()) return null;
  const shown = invitation();
  if (!shown?.reachable) return null;
  return h(
    "div.corner",
    null,
    qr(shown, "join"),
    h(
      "p.code",
      null,
      h("span.soft", null, now.view.turn?.ending ? "Scan to watch " : "Scan to join "),
      h("b", null, code),
    ),
  );
}

export const openInvitation = () => open("Invite", fullInvitation);

export function openPairing() {
  const asked = Date.now();
  const before = now.view.recent.at(-1)?.n ?? 0;
  open("Run the table from a phone", () => {
    if (now.view.recent.some((news) => news.kind === "host" && news.n > before))
      queueMicrotask(close);
    /** @type {{value?: Invitation, error?: string, loading?: boolean}} */
    const { value, error, loading } = fetched("pairing", asked, () =>
      request("POST", `/pairing${chosenAddress()}`),
    );
    if (loading || error || !value) return h("p.soft", null, error ?? "One moment…");
    const note =
      "The first device to scan this becomes a host too. It works once, for two minutes.";
    return h("div.invitation", null, qr(value, "become a host"), h("p", null, note));
  });
}
