// The last game that this device started. The application knows only the owner's.
import { stored } from "./storage";
import type { Offers, View } from "./transport/types";

/** Those who played on the device itself. */
export const regulars = stored<string[]>("people", []);

export const lastRules = stored<View["rules"] | null>("rules", null);

export const rulesOfLastTime = (offers: Offers, owner: boolean) =>
  (!owner && lastRules.value) || offers.last_rules;
