// What is kept in the browser: the database's pages, and the table that was last on the screen.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { pythonFiles, release } from "./workers/messages";

/** Where in the file it starts, and its bytes. */
export type Page = [number, Uint8Array];

interface LastView {
  /** As JSON. */
  view: string;
  /** When it was shown, in milliseconds. */
  at: number;
  /** The Python that made it. Another build's screens may expect other fields. */
  app: string;
}

interface Schema extends DBSchema {
  pages: { key: number; value: Uint8Array };
  /** Under "only", how many times pages have been saved. Any other key is a copy's suffix. */
  revision: { key: string; value: number };
  last: { key: "only"; value: LastView };
}

const STORES = ["pages", "revision", "last"] as const;
/** The browser holds on to its own copy of what one request has read. */
const PAGES_AT_ONCE = 256;

/** Copies of the site on one host share its storage, so all but one end their names with a suffix. */
export const copy = { suffix: "" };
let revision: number | undefined;

const connections = new Map<string, IDBPDatabase<Schema>>();

/** Safari may close a connection while the app is in the background, so a use that fails on a kept
 * one is tried on a new one. */
async function withStorage<T>(
  use: (storage: IDBPDatabase<Schema>) => Promise<T>,
  suffix = copy.suffix,
) {
  const kept = connections.get(suffix);
  try {
    if (kept) return await use(kept);
  } catch {
    kept?.close();
  }
  const storage = await openDB<Schema>(`farkle${suffix}`, 1, {
    upgrade(storage) {
      for (const name of STORES) storage.createObjectStore(name);
    },
    blocking: () => storage.close(),
  });
  connections.set(suffix, storage);
  return use(storage);
}

/** Gives the copy at `root` a suffix, for good, if another that is `installed` has none. If the two
 * have shared their games until now, each keeps them all. */
export async function findStorage(root: string, installed: string[]) {
  const noted = await withStorage((storage) => storage.getAllKeys("revision"), "");
  const hasSuffix = (other: string) => noted.includes(` ${other}`);
  if (installed.every((other) => other === root || hasSuffix(other)) && !hasSuffix(root)) return;
  const games = !hasSuffix(root) && installed.includes(root) && (await loadDatabase());
  copy.suffix = ` ${root}`;
  try {
    if (games) await loadDatabase().then(() => savePages(() => games, pagesOf(games)));
    if (!hasSuffix(root)) await noteSuffix();
  } catch (error) {
    if (!games) throw error;
    copy.suffix = ""; // With no room for them twice, they are shared for now.
  }
}

const noteSuffix = () => withStorage((storage) => storage.put("revision", 0, copy.suffix), "");

function pagesOf(file: Uint8Array) {
  const size = (file[16] ?? 0) << 8; // https://sqlite.org/fileformat.html#page_size
  const starts = Array.from({ length: file.length / size }, (_, place) => place * size);
  return starts.map((start): Page => [start, file.slice(start, start + size)]);
}

/** The database's file. Saves then build on what was read here. */
export const loadDatabase = () =>
  withStorage(async (storage) => {
    const reading = storage.transaction(["pages", "revision"]);
    const stored = reading.objectStore("pages");
    const [starts, first, found] = await Promise.all([
      stored.getAllKeys(),
      stored.get(0),
      reading.objectStore("revision").get("only"),
    ]);
    revision = found;
    const file = new Uint8Array((starts[starts.length - 1] ?? 0) + (first?.length ?? 0));
    for (let done = 0; done < starts.length; done += PAGES_AT_ONCE) {
      const pages = await stored.getAll(IDBKeyRange.lowerBound(starts[done]), PAGES_AT_ONCE);
      for (const [place, page] of pages.entries()) {
        file.set(page, starts[done + place]);
        release(page.buffer);
      }
    }
    return file;
  });

/** All or nothing, and on the disk when it answers. It fails if another tab has saved meanwhile.
 * An empty `view` removes the stored one. If the storage was emptied, the whole `file` is saved. */
export const savePages = (file: () => Uint8Array, changed: Page[], view?: string) =>
  withStorage(async (storage) => {
    const saving = storage.transaction(STORES, "readwrite", { durability: "strict" });
    const next = changed.length ? (revision ?? 0) + 1 : revision;
    const put = ([start, page]: Page) => saving.objectStore("pages").put(page, start);
    let evicted = false;

    async function write() {
      const reading = saving.objectStore("revision").get("only");
      const writes = [
        ...changed.map(put),
        next && saving.objectStore("revision").put(next, "only"),
        view === "" && saving.objectStore("last").clear(),
        view &&
          saving.objectStore("last").put({ view, at: Date.now(), app: pythonFiles.app }, "only"),
      ];
      // If one fails, so does the transaction, which has the cause.
      Promise.allSettled(writes);
      const found = await reading;
      if (found && found !== revision) return saving.abort();
      evicted = found !== revision;
      if (evicted) Promise.allSettled(pagesOf(file()).map(put));
      saving.commit();
    }

    await Promise.all([write(), saving.done]);
    revision = next;
    if (evicted && copy.suffix) await noteSuffix();
  });

export async function lastView() {
  const last = await withStorage((storage) => storage.get("last", "only"));
  return last?.app === pythonFiles.app ? last : undefined;
}
