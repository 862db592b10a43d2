import { Pill } from "../../components/buttons";
import { openSheet } from "../../components/Sheet";
import { say } from "../../language/say";
import { lazy } from "../../lazy";

const ShareSheet = lazy(() => import("./ShareSheet").then((module) => module.ShareSheet));

export const SharePill = () => (
  <Pill onClick={() => openSheet(<ShareSheet />)}>{say("Share")}</Pill>
);
