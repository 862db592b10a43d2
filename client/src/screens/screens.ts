import type { ComponentType } from "preact";

/** Each address and its screen, which gets `:name` as the prop `name`, and `*` as `rest`.
 * The server needs to know an address too: see server/pages.py. */
// biome-ignore lint/suspicious/noExplicitAny: each screen has props of its own
export const SCREENS: Record<string, ComponentType<any>> = {};
