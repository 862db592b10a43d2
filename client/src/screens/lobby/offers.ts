import { signal } from "@preact/signals";
import { useLoad } from "../../components/loading";
import { ask } from "../../transport/transport";
import type { View } from "../../transport/types";

const changes = signal(0);

/** The settings, rule sets and bots that there are to choose from. */
export const useOffers = () => useLoad(() => ask("choices", {}), [changes.value]);

/** Call this after saving or deleting a rule set. */
export function reloadOffers() {
  changes.value += 1;
}

export const sameRules = (one: View["rules"], other: View["rules"]) =>
  JSON.stringify(one) === JSON.stringify(other);
