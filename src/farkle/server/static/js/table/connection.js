// Staying in touch. A seat belongs to a token, so any stream will do and may be dropped freely.
import { call, Refusal } from "../lib/api.js";
import { retryFailed } from "./fetched.js";
import { accept, identify, TABLE } from "./requests.js";
import { now, redraw } from "./session.js";

/** The server sends a heartbeat every ten seconds. */
const SILENCE_MS = 15_000;
const CONNECT_MS = 4000;
const RETRY_MS = 1000;

/** @type {EventSource | undefined} */
let stream;
let timer = 0;

export function stayInTouch() {
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", hangUp);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  // Another tab has joined, or become the host.
  addEventListener("storage", (event) => event.key?.startsWith("farkle.table.") && identify());
  connect();
}

async function connect() {
  hangUp();
  // A browser allows about six connections to a host, so a hidden tab lets go of its own.
  if (document.hidden || now.gone) return;
  wait(CONNECT_MS, lost);
  const mine = new EventSource(`${TABLE}/events?beat=true`);
  stream = mine;
  const identified = identify();
  mine.addEventListener("beat", inTouch);
  mine.onerror = lost;
  mine.onmessage = async ({ data }) => {
    inTouch();
    // The first view is heard as whoever we turn out to be.
    if (!now.known) await identified;
    if (!now.online) retryFailed();
    now.online = true;
    accept(JSON.parse(data));
  };
}

function inTouch() {
  wait(SILENCE_MS, lost);
  if (now.broken) location.reload();
}

function lost() {
  const refusedOutright = stream?.readyState === EventSource.CLOSED;
  hangUp();
  now.online = false;
  redraw();
  wait(RETRY_MS, connect);
  if (refusedOutright) checkStillThere();
}

async function checkStillThere() {
  try {
    await call("GET", TABLE);
  } catch (error) {
    now.gone = error instanceof Refusal && error.body.code === "no_such_table";
    redraw();
  }
}

function hangUp() {
  clearTimeout(timer);
  stream?.close();
  stream = undefined;
}

/** @param {number} ms @param {() => void} then */
function wait(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}
