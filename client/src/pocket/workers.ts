// Starting the two workers, and starting them again after a fault.
import { effect } from "@preact/signals";
import { download, obstacle, running, worksOffline } from "./status";
import type { Fault, FromTables, Job, ToTables } from "./workers/messages";

/** Pyodide neither starts nor fails in a browser that lacks a feature of WebAssembly. */
const START_MS = 60_000;

interface Handlers {
  onReady(): void;
  onText(text: string): void;
  /** Whatever was not yet answered is undone. */
  onRestart(fault: Fault): void;
}

let tables: Worker | undefined;
let thinking: Worker | undefined;
let jobs = new Set<number>();
let tooLong: ReturnType<typeof setTimeout> | undefined;

export const post = (message: ToTables) => tables?.postMessage(message);

export function startWorkers(handlers: Handlers) {
  function fail(fault: Fault) {
    const wasRunning = running.value;
    stopWorkers();
    if (wasRunning) {
      handlers.onRestart(fault);
      startWorkers(handlers);
    } else obstacle.value = fault;
  }

  tables = new Worker(new URL("./workers/tables.ts", import.meta.url), { type: "module" });
  tooLong = setTimeout(fail, START_MS, "failed");
  tables.onerror = () => fail("failed");
  tables.onmessage = ({ data }: MessageEvent<FromTables>) => {
    if ("text" in data) handlers.onText(data.text);
    else if ("job" in data) think(data);
    else if ("fault" in data) fail(data.fault);
    else {
      clearTimeout(tooLong);
      running.value = true;
      handlers.onReady();
    }
  };
}

export function stopWorkers() {
  clearTimeout(tooLong);
  running.value = false;
  tables?.terminate();
  tables = undefined;
  stopThinking();
}

async function untilDownloadRests() {
  let stopWatching = () => {};
  await new Promise<void>((then) => {
    stopWatching = effect(() => {
      if (!download.value || download.value.halted) then();
    });
  });
  stopWatching();
}

/** The page passes jobs on, since not every service worker serves a worker's own workers. */
async function think(job: Job) {
  const asker = tables;
  // Started any sooner, the worker would download its files a second time.
  await untilDownloadRests();
  if (asker !== tables) return;
  jobs.add(job.number);
  if (!worksOffline.value) return stopThinking();
  if (!thinking) {
    thinking = new Worker(new URL("./workers/thinking.ts", import.meta.url), { type: "module" });
    thinking.onerror = stopThinking;
    thinking.onmessage = ({ data }) => {
      if (!data.thought.length) return stopThinking();
      jobs.delete(data.number);
      post(data);
    };
  }
  thinking.postMessage(job);
}

function stopThinking() {
  thinking?.terminate();
  thinking = undefined;
  for (const number of jobs) post({ number, thought: new Uint8Array() });
  jobs = new Set();
}
