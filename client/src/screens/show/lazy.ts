// The show is fetched once a game is on, so that it is no part of a guest's first load.
import { lazy } from "../../lazy";

export const FullMoment = lazy(() => import("./FullMoment").then((m) => m.FullMoment));
export const Result = lazy(() => import("../result/Result").then((m) => m.Result));
export const Appearance = lazy(() => import("./Appearance").then((m) => m.Appearance));
