// This device's settings, and for the host the table's.

import { Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { Toggle } from "../../components/fields";
import { LanguageChoice } from "../../components/LanguageChoice";
import { say } from "../../language/say";
import { isWide } from "../../platform/screen-size";
import { muted } from "../../platform/sound";
import { quick } from "../../session/playback";
import { useSession, useTable } from "../../session/session";
import { hasGuests } from "../../transport/transport";
import { ClockChoice } from "../audience/TurnClock";
import { PairingDialog } from "./Invitation";

export function SettingsDialog() {
  const { view, host } = useTable();
  return (
    <Dialog title={say("Settings")}>
      <MenuGroup>
        <Toggle
          label={say("Sound")}
          checked={!muted.value}
          onChange={(on) => {
            muted.value = !on;
          }}
        />
        <Toggle
          label={say("Skip the suspense")}
          help={say("See each roll straight away.")}
          checked={quick.value}
          onChange={(on) => {
            quick.value = on;
          }}
        />
        <div class="row spread">
          {say("Language")}
          <LanguageChoice />
        </div>
      </MenuGroup>
      {host && <TableSettings />}
      {isWide.value && (
        <small class="soft">
          {view.dice === "real"
            ? say("Type the points and press Enter. F is a farkle, U undoes and Y redoes.")
            : say("Keys 1 to 6 pick dice. R rolls, B banks, A adopts and H gives a hint.")}
        </small>
      )}
    </Dialog>
  );
}

type Switch = "coach" | "show_chances" | "calls" | "reactions" | "locked";

function TableSwitch({ setting, ...words }: { setting: Switch; label: string; help?: string }) {
  const { table, requests } = useSession();
  const change = (on: boolean) => requests.change("configure", { [setting]: on });
  return <Toggle {...words} checked={table.view[setting]} onChange={change} />;
}

function TableSettings() {
  const { table, requests } = useSession();
  const { coach, pace, players, dice, together } = table.view;
  return (
    <>
      <MenuGroup>
        <TableSwitch
          setting="coach"
          label={say("Coach")}
          help={say("Hints when you ask, and a review at the end.")}
        />
        {coach && <TableSwitch setting="show_chances" label={say("Show chances to win")} />}
        {players.some((seat) => seat.bot || seat.stand_in) && (
          <Toggle
            label={say("Fast bots")}
            checked={pace === "fast"}
            onChange={(on) => requests.change("configure", { pace: on ? "fast" : "easy" })}
          />
        )}
      </MenuGroup>
      {hasGuests() && (
        <>
          <MenuGroup>
            {dice === "screen" && !together && players.length > 2 && (
              <TableSwitch
                setting="calls"
                label={say("Calls")}
                help={say("Guess the next roll while you wait.")}
              />
            )}
            <TableSwitch setting="reactions" label={say("Reactions")} />
            <ClockChoice />
          </MenuGroup>
          <MenuGroup>
            <TableSwitch
              setting="locked"
              label={say("Lock the table")}
              help={say("Nobody new can join.")}
            />
            <MenuItem opens={<PairingDialog />}>{say("Host from a phone")}</MenuItem>
          </MenuGroup>
        </>
      )}
    </>
  );
}
