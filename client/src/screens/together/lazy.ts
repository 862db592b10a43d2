import { lazy } from "../../lazy";

export const Together = lazy(() => import("./Together").then((module) => module.Together));
