// The games are in this browser alone: what could lose them, and the two guards against it, a
// backup and installing.
import { signal } from "@preact/signals";
import { Pill } from "../../components/buttons";
import { Dialog, MenuItem } from "../../components/Dialog";
import { formatDate } from "../../language/formats";
import { say } from "../../language/say";
import { openDialog } from "../../platform/navigation";
import { stored } from "../../platform/storage";
import { saveExport } from "../../screens/history/Export";
import { useAction } from "../../session/actions";
import { copy } from "../saved";

/** When the share sheet last took a backup, and when one has since been left to the browser. */
const lastBackup = () => stored<string | null>(`backup${copy.suffix}`, null);
const lastDownload = () => stored<string | null>(`download${copy.suffix}`, null);
/** The browser has promised not to clear the games to make room. */
const persistent = signal(false);
const privateWindow = signal(false);

navigator.storage?.persisted().then((promised) => {
  persistent.value = promised;
});
// Safari and Firefox refuse this in a private window. Chrome gives no sign of one.
navigator.storage?.getDirectory?.().catch(() => {
  privateWindow.value = true;
});

/** At a tap, since Firefox asks the user. */
export async function askToKeepStorage() {
  persistent.value = Boolean(await navigator.storage?.persist());
}

export const PrivateWindow = () =>
  privateWindow.value ? (
    <p class="card" role="alert">
      {say("This is a private window. Closing it deletes its games.")}
    </p>
  ) : null;

export const Upkeep = () => <MenuItem opens={<Risks />}>{say("Keeping your games")}</MenuItem>;

export function BackUp() {
  const action = useAction();
  async function backUp() {
    const outcome = await saveExport({ kind: "json" });
    const now = new Date().toISOString();
    if (outcome === "shared") lastBackup().value = now;
    if (outcome !== "cancelled") lastDownload().value = outcome === "download" ? now : null;
  }

  return (
    <Pill disabled={action.busy.value} onClick={() => action.run(backUp)}>
      {say("Back up")}
    </Pill>
  );
}

function backupNote(shared: string | null, download: string | null) {
  if (download)
    return say("Sent to your downloads: {date}. Check that it is there.", {
      date: formatDate(download),
    });
  return shared ? say("Last backup: {date}", { date: formatDate(shared) }) : say("No backup yet");
}

const Risks = () => (
  <Dialog title={say("Keeping your games")}>
    <p>
      {say(
        "Your games are on this device only. They go if you clear this site's data, remove the app or close a private window.",
      )}
    </p>
    <p>
      {persistent.value
        ? say("This browser has agreed to keep them when the device runs short of space.")
        : say(
            "This browser may also delete them when the device runs short of space. Safari does so after seven days of browsing without a visit. Installing Farkle guards against both.",
          )}
    </p>
    <p>{say("A backup is one file. Import it under Statistics, here or on a laptop.")}</p>
    <p class="row">
      <span class="grow soft">{backupNote(lastBackup().value, lastDownload().value)}</span>
      <BackUp />
    </p>
  </Dialog>
);

interface InstallPrompt extends Event {
  prompt(): Promise<void>;
}

const offer = signal<InstallPrompt | null>(null);
const installed = signal(matchMedia("(display-mode: standalone)").matches);

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer.value = event as InstallPrompt;
});
addEventListener("appinstalled", () => {
  installed.value = true;
});

/** No browser on these has a prompt. An iPad calls itself a Mac. */
const isIos = () => /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints;

export function InstallPill() {
  function install() {
    if (offer.value) offer.value.prompt();
    else openDialog(<Instructions />);
    offer.value = null; // It works once.
  }
  if (installed.value) return null;
  return <Pill onClick={install}>{say("Install")}</Pill>;
}

const Instructions = () => (
  <Dialog title={say("Add Farkle to your home screen")}>
    {isIos() ? (
      <>
        <p>{say("Tap the browser's Share button, and then Add to Home Screen.")}</p>
        <p>{say("Open it from there once while you have a signal.")}</p>
        <p class="soft">
          {say(
            "The app has a history of its own. To take games along, back them up here and import them there.",
          )}
        </p>
      </>
    ) : (
      <p>{say("Open the browser's menu, and choose Install or Add to Home screen.")}</p>
    )}
  </Dialog>
);
