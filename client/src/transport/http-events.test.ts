import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { CONNECT_MS, listenToEvents, RETRY_MS, SILENCE_MS } from "./http-events";

let streams: FakeStream[];
let heard: unknown[];
let stop: () => void;

class FakeStream extends EventTarget {
  static CLOSED = 2;
  readyState = 0;

  constructor(readonly url: string) {
    super();
    streams.push(this);
  }

  close() {
    this.readyState = FakeStream.CLOSED;
  }
}

const open = () => streams.filter((stream) => stream.readyState !== FakeStream.CLOSED);

function emit(kind: string, data: unknown = {}) {
  for (const stream of open())
    stream.dispatchEvent(new MessageEvent(kind, { data: JSON.stringify(data) }));
}

function refuseOutright(code: string) {
  vi.stubGlobal("fetch", async () => Response.json({ code, error: "No." }, { status: 404 }));
  for (const stream of open()) {
    stream.close();
    stream.dispatchEvent(new Event("error"));
  }
}

function setHidden(hidden: boolean) {
  vi.spyOn(document, "hidden", "get").mockReturnValue(hidden);
  document.dispatchEvent(new Event("visibilitychange"));
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("EventSource", FakeStream);
  [streams, heard] = [[], []];
  stop = listenToEvents("KQTM", {
    onView: (view) => heard.push(view.seq),
    onLost: () => heard.push("lost"),
    onGone: () => heard.push("gone"),
  });
});

afterEach(() => {
  stop();
  vi.useRealTimers();
});

test("views arrive in the reader's language, and heartbeats keep a quiet stream open", () => {
  emit("message", { seq: 1 });
  for (let beat = 0; beat < 5; beat++) {
    vi.advanceTimersByTime(SILENCE_MS - 1);
    emit("beat");
  }
  expect(heard).toEqual([1]);
  expect(streams).toHaveLength(1);
  expect(streams[0]?.url).toMatch(/language=en$/);
});

test("a change is laid over the view before it", () => {
  emit("message", { seq: 1 });
  emit("change", { rolling: 3 });
  emit("change", { seq: 2 });
  expect(heard).toEqual([1, 1, 2]);
});

test.each([
  ["breaks", () => emit("error")],
  ["falls silent", () => vi.advanceTimersByTime(SILENCE_MS)],
  ["goes offline", () => dispatchEvent(new Event("offline"))],
])("a stream that %s is reported, and replaced by one other", (_, mishap) => {
  emit("message", { seq: 1 });
  mishap();
  expect(open()).toHaveLength(0);
  vi.advanceTimersByTime(RETRY_MS);
  emit("message", { seq: 2 });
  expect(heard).toEqual([1, "lost", 2]);
});

test("a stream that never opens is tried again for as long as it takes", () => {
  vi.advanceTimersByTime(10 * (CONNECT_MS + RETRY_MS));
  expect([streams.length, open().length]).toEqual([11, 1]);
});

test("a hidden tab lets go of its stream, and takes another when it is shown", () => {
  setHidden(true);
  vi.advanceTimersByTime(60_000);
  expect([open().length, heard]).toEqual([0, []]);
  setHidden(false);
  expect(open()).toHaveLength(1);
});

test("a table that has closed is given up", async () => {
  refuseOutright("no_such_table");
  await vi.waitFor(() => expect(heard).toEqual(["lost", "gone"]));
  vi.advanceTimersByTime(60_000);
  expect(streams).toHaveLength(1);
});

test("any other refusal is waited out", async () => {
  refuseOutright("too_many");
  await vi.advanceTimersByTimeAsync(RETRY_MS);
  expect([open().length, heard]).toEqual([1, ["lost"]]);
});

test("once stopped, nothing wakes it", () => {
  stop();
  dispatchEvent(new Event("online"));
  setHidden(false);
  vi.advanceTimersByTime(60_000);
  expect([open().length, heard]).toEqual([0, []]);
});
