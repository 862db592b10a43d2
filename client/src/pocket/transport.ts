// The transport to the application in this device's worker. farkle/pocket/adapter.py has the
// messages. Whatever is asked before Python is up waits for it.

import { language, loadLanguage } from "../language/language";
import { say } from "../language/say";
import { preferences, restorePreferences } from "../platform/storage";
import { showProblem } from "../session/actions";
import { Refusal } from "../transport/refusal";
import type { Listener, Transport } from "../transport/transport";
import type { ImportReport, Me, View } from "../transport/types";
import { running } from "./status";
import { post, startWorkers } from "./workers";
import type { Fault } from "./workers/messages";

interface Reply {
  answer?: unknown;
  view?: View;
  refusal?: { code: string; error: string };
}

/** A message that awaits its reply, or more replies. */
interface Open {
  message: object;
  file?: Uint8Array;
  onReply(reply: Reply): void;
}

/** A device that is alone runs every table. */
const ME: Me = {
  host: true,
  seats: [],
  waiting: false,
  removed: false,
  known: false,
  may_host: true,
  member: true,
  organiser: true,
  person: null,
};

const open = new Map<number, Open>();
let ids = 0;
let stored: View | undefined;

function send(id: number, { message, file }: Open) {
  if (running.value)
    post({ text: JSON.stringify({ id, language: language.value, ...message }), file });
}

function begin(opening: Open) {
  open.set(++ids, opening);
  send(ids, opening);
  return ids;
}

/** The stored view, which stands in for its table until Python is up. */
const meanwhile = (code: unknown) => (!running.value && stored?.code === code ? stored : undefined);

function exchange<T>(message: object, file?: Uint8Array) {
  return new Promise<T>((resolve, reject) => {
    const onReply = ({ answer, refusal }: Reply) => {
      open.delete(id);
      if (!refusal) return resolve((answer ?? undefined) as T);
      const { code, error, ...details } = refusal;
      reject(new Refusal(code, error, details));
    };
    const id = begin({ message, file, onReply });
  });
}

function listen(code: string, listener: Listener) {
  function onReply({ view }: Reply) {
    if (view) return listener.onView(view);
    open.delete(id);
    listener.onGone();
  }
  const id = begin({ message: { listen: code }, onReply });
  const view = meanwhile(code);
  if (view) queueMicrotask(() => listener.onView(view));
  return () => {
    if (open.delete(id) && running.value) post({ text: JSON.stringify({ id }) });
  };
}

async function ask(name: string, args: Record<string, unknown>): Promise<unknown> {
  const view = meanwhile(args.code);
  if (view && name === "view") return view;
  if (name === "me") {
    await ask("view", args); // It is refused if there is no such table.
    return ME;
  }
  const answer = await exchange({ ask: name, arguments: args });
  if (name === "import_reports") await takePreferences(answer as ImportReport[]);
  return answer;
}

function takePreferences(reports: ImportReport[]) {
  for (const report of reports) restorePreferences(report.preferences ?? {});
  return loadLanguage();
}

export const workerTransport: Transport = {
  guests: false,
  ask,
  listen,
  async exportFile(args) {
    const message = { export: { ...args, preferences: preferences() } };
    const { name, text } = await exchange<{ name: string; text: string }>(message);
    return new File([text], name, { type: args.kind === "csv" ? "text/csv" : "application/json" });
  },
  async importFile(file, args) {
    const content = new Uint8Array(await file.arrayBuffer());
    return exchange<ImportReport>({ import: args }, content);
  },
};

export function showStored(view: View) {
  stored = view;
}

export function startApplication() {
  startWorkers({
    onReady() {
      stored = undefined;
      for (const [id, waiting] of open) send(id, waiting);
    },
    onText(text) {
      const { id, ...reply } = JSON.parse(text);
      open.get(id)?.onReply(reply);
    },
    onRestart(fault) {
      const refusal = { code: "not_saved", error: whyNotSaved(fault) };
      for (const waiting of open.values())
        if (!("listen" in waiting.message)) waiting.onReply({ refusal });
      // It may have been a bot's move, which nobody asked for.
      showProblem(refusal.error);
    },
  });
}

const whyNotSaved = (fault: Fault) =>
  fault === "full"
    ? say("That was not saved: this device's storage is full. Free some space, and try again.")
    : say("That was not saved. Everything before it is safe: try again.");
