import { effect, untracked } from "@preact/signals";
import { isWide } from "../screen-size";
import { type Listener, listen } from "../transport/transport";

/** Listen to a table: in brief, while the screen is too small to show everyone's dice. */
export const listenTo = (code: string, listener: Listener) =>
  effect(() => {
    const brief = !isWide.value;
    return untracked(() => listen(code, listener, { brief }));
  });
