// A table's menu: whatever is not needed on every turn, as far as it applies just now.

import type { ComponentChildren } from "preact";
import { Confirm, closing, Dialog, MenuButton, MenuGroup, MenuItem } from "../../components/Dialog";
import { lazy } from "../../components/lazy";
import { HowToPlay } from "../../components/RulesCard";
import { say } from "../../language/say";
import { closeDialog } from "../../platform/navigation";
import { attempt } from "../../session/actions";
import { useSession, useTable } from "../../session/session";
import { changeTicket } from "../../session/tickets";
import { hasGuests } from "../../transport/transport";
import { RulesEditor } from "../editor/lazy";
import { PlayerDialog, PlayersDialog } from "../players/PlayerDialogs";
import { ScoreSheetDialog } from "../sheet/ScoreSheet";
import { InvitationDialog } from "./Invitation";

const SettingsDialog = lazy(() => import("./Settings").then((m) => m.SettingsDialog));

/** A screen's own items, which head the menu. */
type Props = { children?: ComponentChildren };

export const TableMenu = ({ children }: Props) => (
  <MenuButton opens={<MenuDialog>{children}</MenuDialog>} />
);

function MenuDialog({ children }: Props) {
  const { table, identity } = useSession();
  const { code, view, me, host, mayHost, hasCompany } = table;
  const underWay = view.phase !== "lobby";

  function stopWatching() {
    changeTicket(code, { watching: false });
    closeDialog();
  }

  return (
    <Dialog title={hasGuests() && table.shortCode ? say("Table {code}", { code }) : say("Menu")}>
      <MenuGroup>{children}</MenuGroup>
      <MenuGroup>
        <MenuItem opens={<RulesDialog />}>{say("Rules")}</MenuItem>
        {underWay && <MenuItem opens={<ScoreSheetDialog />}>{say("Score sheet")}</MenuItem>}
        {host && underWay && (
          <MenuItem
            opens={<PlayersDialog invitation={hasGuests() && !hasCompany && <InviteItem />} />}
          >
            {say("Players")}
          </MenuItem>
        )}
        {me && !host && <MenuItem opens={<PlayerDialog id={me.id} />}>{say("Your seat")}</MenuItem>}
        {!me && !host && <MenuItem onClick={stopWatching}>{say("Join the game")}</MenuItem>}
        {hasGuests() && (hasCompany || !underWay || !host) && <InviteItem />}
        {mayHost && !host && (
          <MenuItem onClick={closing(() => attempt(identity.becomeHost()))}>
            {say("Take over as host")}
          </MenuItem>
        )}
      </MenuGroup>
      {host && <HostsItems />}
      <MenuGroup>
        <MenuItem opens={<SettingsDialog />}>{say("Settings")}</MenuItem>
        <MenuItem to="/">{say("Start page")}</MenuItem>
      </MenuGroup>
    </Dialog>
  );
}

const InviteItem = () => <MenuItem opens={<InvitationDialog />}>{say("Invite")}</MenuItem>;

/** Alone with bots, there is nobody to wait for, or to send home. */
function HostsItems() {
  const { table, turn, requests } = useSession();
  const { view, current, hasCompany } = table;
  const lastRound = (
    <Confirm
      question={say("Make this the last round?")}
      yes={say("Last round")}
      action={() => requests.step("move", { move: "last-round" })}
    >
      {view.together
        ? say("Everyone plays one more round. Then the highest score wins.")
        : say("You finish this round. Then the highest score wins.")}
    </Confirm>
  );
  return (
    <MenuGroup>
      {view.undo && (
        <MenuItem onClick={closing(() => requests.step("undo", {}))}>
          {say("Undo {step}", { step: view.undo.text })}
        </MenuItem>
      )}
      {view.redo && (
        <MenuItem onClick={closing(() => requests.step("redo", {}))}>
          {say("Redo {step}", { step: view.redo.text })}
        </MenuItem>
      )}
      {hasCompany && current && (
        <MenuItem onClick={closing(() => turn.play("skip"))}>
          {say("Skip {name}", current)}
        </MenuItem>
      )}
      {hasCompany && view.turn && !view.turn.ending && (
        <MenuItem opens={lastRound}>{say("Last round")}</MenuItem>
      )}
    </MenuGroup>
  );
}

export function RulesDialog() {
  const { code, view, host } = useTable();
  return (
    <Dialog title={say("Rules")} wide>
      {host && view.turn && (
        <MenuGroup>
          <MenuItem opens={<RulesEditor />}>{say("Change the rules")}</MenuItem>
        </MenuGroup>
      )}
      <HowToPlay table={code} rules={[view.rules, view.line, view.rules_title]} />
    </Dialog>
  );
}
