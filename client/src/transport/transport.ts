// The one way that screens reach the application, wherever it runs.
import type { operations, View } from "./types";

export type OperationName = keyof operations;

type Json<Body> = Body extends { content: { "application/json": infer Value } } ? Value : never;
type OrNothing<Part> = [Part] extends [never] ? unknown : Part;
type Given<Part> = OrNothing<NonNullable<Part>>;

export type Arguments<Name extends OperationName> = Given<operations[Name]["parameters"]["path"]> &
  Given<operations[Name]["parameters"]["query"]> &
  Given<Json<operations[Name]["requestBody"]>>;

export type Answer<Name extends OperationName> = Json<
  operations[Name]["responses"][keyof operations[Name]["responses"] & (200 | 201 | 202)]
>;

export interface AskOptions {
  /** A host's or a seat's. */
  token?: string;
  /** How many milliseconds to wait for the answer. */
  patience?: number;
}

export interface Listener {
  /** The table as it is now: at first, after each change, and when touch is regained. */
  onView(view: View): void;
  /** After the first view over a new connection. The application may have restarted meanwhile. */
  onConnected?(): void;
  /** Out of touch. The transport keeps trying. */
  onLost(): void;
  /** The page is in the background, and gets no view until it is in front again. */
  onHidden?(): void;
  /** The table cannot be watched any more, and the transport has stopped. */
  onGone(): void;
}

export interface ListenOptions {
  /** Leave out the dice of other people's hands, and tell of hands and calls less often. */
  brief?: boolean;
  /** A host's or a seat's, which opens the table even to an address that has been guessing. */
  token?: () => string | undefined;
}

export interface Transport {
  /** Other devices can join a table, so it has a code, a host, a lock and an audience. */
  guests: boolean;
  /** Rejects with a `Refusal`. Sentences come in the reader's language. */
  ask(name: string, args: Record<string, unknown>, options: AskOptions): Promise<unknown>;
  /** The history, or one game, as a file. */
  exportFile(args: Arguments<"export">): Promise<File>;
  /** Begins an import, which `import_progress` then follows. */
  importFile(file: File, args: Arguments<"begin_import">): Promise<Answer<"begin_import">>;
  /** Answers with a function that stops the listening. */
  listen(code: string, listener: Listener, options?: ListenOptions): () => void;
}

let transport: Transport;

export function setTransport(chosen: Transport) {
  transport = chosen;
}

/** Ask for one of the operations of farkle/app: `ask("rename", { code, seat, name }, { token })`. */
export function ask<Name extends OperationName>(
  name: Name,
  args: Arguments<Name>,
  options: AskOptions = {},
) {
  return transport.ask(name, args as Record<string, unknown>, options) as Promise<Answer<Name>>;
}

export const hasGuests = () => transport.guests;
export const listen: Transport["listen"] = (...args) => transport.listen(...args);
export const exportFile = (args: Arguments<"export">) => transport.exportFile(args);
export const importFile: Transport["importFile"] = (...args) => transport.importFile(...args);
