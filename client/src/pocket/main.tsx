// The pocket edition starts here, in place of ../main.tsx.
import "../styles/common";
import { App, draw } from "../app/App";
import { ROUTES } from "../app/routes";
// Nothing is downloaded here, so loading the table lazily would only delay the keypad.
import "../app/TableScreen";
import { myGames } from "../parts/start/MyGames";
import { keepAddressesInTheFragment } from "../platform/navigation";
import { setTransport } from "../transport/transport";
import type { View } from "../transport/types";
import { installedCopies } from "./offline/builds";
import { findBuilds, install } from "./offline/updates";
import { copy, findStorage, lastView } from "./saved";
import { Pocket } from "./screens/Pocket";
import { PocketStart } from "./screens/PocketStart";
import { failedStarts, obstacle, ROOT } from "./status";
import { showStored, startApplication, workerTransport } from "./transport";
import { giveUp, stopWorkers } from "./workers";
import { faultOf } from "./workers/messages";

/** A game that was left for longer than this no longer holds an update back. */
const MID_GAME_MS = 24 * 3_600_000;

/** Whether this browser has what Pyodide needs, so that one without it downloads nothing. */
function canRunPython() {
  let moduleWorkers = false;
  const options = {
    get type(): never {
      moduleWorkers = true;
      throw new Error("No worker is wanted.");
    },
  };
  try {
    // Chrome 97: WebAssembly under our Content-Security-Policy.
    new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    // Safari 16.4: static blocks in classes, which cannot be tested for. This came with them.
    // biome-ignore lint/complexity/useRegexLiterals: a literal would stop the whole script
    new RegExp("(?<=a)");
    // Firefox 114: modules as workers. An older one does not read the option.
    new Worker("", options).terminate();
  } catch {}
  return moduleWorkers;
}

/** The newest tab has the games. Should an older one not hear of it, its saves fail: saved.ts. */
function takeOverFromOtherTabs() {
  navigator.locks
    .request(`farkle${copy.suffix}`, { steal: true }, () => new Promise(() => {}))
    .catch(() => {
      obstacle.value ??= "other_tab";
      stopWorkers();
    });
}

/** Answers whether a game is being played. */
async function recallLastView() {
  await findStorage(ROOT, await installedCopies());
  const last = await lastView();
  if (!last) return false;
  // A killed browser may forget that a start ended well, but not the view that was then saved.
  failedStarts.value = failedStarts.value.filter((began) => began > last.at);
  const view: View = JSON.parse(last.view);
  showStored(view);
  if (view.phase === "playing") myGames.value = [{ ...view, you: null, yours: false }];
  return view.phase === "playing" && Date.now() - last.at < MID_GAME_MS;
}

async function start(midGame: boolean) {
  if (obstacle.value) return;
  takeOverFromOtherTabs();
  await install(midGame);
  if (obstacle.value) return;
  // It crashed the tab twice. A third time would again leave no chance to save the games.
  if (failedStarts.value.length > 1) giveUp("failed");
  else startApplication();
}

setTransport(workerTransport);
keepAddressesInTheFragment();
const routes = { ...ROUTES, "/": PocketStart };
if (!canRunPython()) obstacle.value = "too_old";
// Both come before the first drawing, which would hold up their answers and so Python's start.
const recalled = Promise.all([recallLastView(), findBuilds()]).then(([midGame]) => midGame);
recalled.then(start).catch((error) => {
  obstacle.value ??= isSecureContext ? faultOf(error, "no_storage") : "insecure";
});
Promise.allSettled([recalled]).then(() =>
  draw(
    <Pocket>
      <App routes={routes} />
    </Pocket>,
  ),
);
