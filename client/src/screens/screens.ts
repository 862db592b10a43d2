import type { ComponentType } from "preact";
import { lazy } from "../lazy";

/** Each address and its screen, which gets `:name` as the prop `name`, and `*` as `rest`.
 * The server needs to know an address too: see server/pages.py. */
// biome-ignore lint/suspicious/noExplicitAny: each screen has props of its own
export const SCREENS: Record<string, ComponentType<any>> = {
  "/": lazy(() => import("./start/Start").then((m) => m.Start)),
  "/phone": lazy(() => import("./start/HistoryOnAPhone").then((m) => m.HistoryOnAPhone)),
  "/join": lazy(() => import("./start/JoinByCode").then((m) => m.JoinByCode)),
  "/t/:code": lazy(() => import("./table/TableScreen").then((m) => m.TableScreen)),
  "/history": lazy(() => import("./history/Games").then((m) => m.Games)),
  "/history/*": lazy(() => import("./history/Game").then((m) => m.Game)),
  "/stats": lazy(() => import("./history/Statistics").then((m) => m.Statistics)),
  "/stats/player": lazy(() => import("./history/Player").then((m) => m.Player)),
  "/review/*": lazy(() => import("./review/ReviewPage").then((m) => m.StoredReview)),
  "/t/:code/review": lazy(() => import("./review/ReviewPage").then((m) => m.TableReview)),
  "/daily": lazy(() => import("./daily/Daily").then((m) => m.Daily)),
  "/puzzles": lazy(() => import("./daily/Puzzles").then((m) => m.Puzzles)),
  "/rules": lazy(() => import("./rules/Rules").then((m) => m.Rules)),
  "/rules/odds": lazy(() => import("./rules/Odds").then((m) => m.Odds)),
  "/rules/print": lazy(() => import("./rules/Print").then((m) => m.Print)),
};
