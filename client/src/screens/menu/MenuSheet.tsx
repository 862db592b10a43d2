// Everything that is not needed on every turn.
import "./menu.css";
import { Pill } from "../../components/buttons";
import { Toggle } from "../../components/fields";
import { LanguageChoice } from "../../components/LanguageChoice";
import { Link } from "../../components/Link";
import { HowToPlay } from "../../components/RulesCard";
import { Confirm, closeSheet, openSheet, Sheet, thenClose } from "../../components/Sheet";
import { POCKET } from "../../edition";
import { say } from "../../language/say";
import { muted } from "../../sound";
import { useSession, useTable } from "../../table/session";
import { changeTicket } from "../../tickets";
import { AudienceSwitches } from "../audience/Switches";
import { TakeOverPill } from "../door/Door";
import { RulesEditor } from "../editor/lazy";
import { WholeScoreSheet } from "../scorepad/ScoreSheet";
import { ShowSwitches } from "../show/ShowSwitches";
import { InvitationSheet, PairingSheet } from "./Invitation";
import { PlayerSheet, TeamNamePill } from "./PlayerSheet";
import { PlayersSheet } from "./PlayersSheet";
import { SharingPills } from "./SharingPills";

export function RulesSheet() {
  const { code, view } = useTable();
  return (
    <Sheet title={say("How to play")} wide>
      <HowToPlay table={code} rules={[view.rules, view.line, view.rules_title]} />
    </Sheet>
  );
}

export function MenuSheet() {
  const { code, view, me, host } = useTable();

  function stopWatching() {
    changeTicket(code, { watching: false });
    closeSheet();
  }

  function setSound(on: boolean) {
    muted.value = !on;
  }

  return (
    <Sheet title={POCKET ? say("Menu") : say("Table {code}", { code })}>
      <div class="pills">
        <Pill onClick={() => openSheet(<RulesSheet />)}>{say("How to play")}</Pill>
        {view.game && (
          <Pill onClick={() => openSheet(<WholeScoreSheet />)}>{say("Score sheet")}</Pill>
        )}
        {!POCKET && <Pill onClick={() => openSheet(<InvitationSheet />)}>{say("Invite")}</Pill>}
        {me && (
          <Pill onClick={() => openSheet(<PlayerSheet id={me.id} />)}>
            {say("Rename or leave")}
          </Pill>
        )}
        {me && <TeamNamePill />}
        {me && !host && <SharingPills />}
        {!me && !host && <Pill onClick={stopWatching}>{say("Join the game")}</Pill>}
        <TakeOverPill />
        <Link class="pill" to="/">
          {say("Start page")}
        </Link>
        <LanguageChoice />
      </div>
      <Toggle label={say("Sound")} checked={!muted.value} onChange={setSound} />
      <ShowSwitches />
      {host && (
        <>
          {!POCKET && <h3>{say("For the host")}</h3>}
          <HostActions />
          <HostSwitches />
        </>
      )}
      <small class="soft key-help">
        {say(
          "Keys: 1 to 6 pick dice, R rolls, B banks, A adopts, H is a hint, M this menu. With real dice, type the total and press Enter; F is a farkle, U undoes and Y redoes.",
        )}
      </small>
    </Sheet>
  );
}

function HostActions() {
  const { table, requests } = useSession();
  const { view, current } = table;
  const skip = () => thenClose(requests.playTurn("skip").then((outcome) => outcome === "done"));
  const callLastRound = () =>
    openSheet(
      <Confirm
        question={say("Call the last round?")}
        yes={say("Last round")}
        action={() => requests.step("move", { move: "last-round" })}
      >
        {view.together
          ? say("The next round to begin is played, and then the highest score wins.")
          : say("This turn and the later seats are played, and then the highest score wins.")}
      </Confirm>,
    );
  return (
    <div class="pills">
      {view.phase !== "lobby" && (
        <Pill onClick={() => openSheet(<PlayersSheet />)}>{say("Players")}</Pill>
      )}
      {current && (
        <Pill onClick={skip}>
          <span class="clip">{say("Skip {name}", current)}</span>
        </Pill>
      )}
      {view.turn && !view.turn.ending && <Pill onClick={callLastRound}>{say("Last round")}</Pill>}
      {view.turn && (
        <Pill onClick={() => openSheet(<RulesEditor />)}>{say("Change the rules")}</Pill>
      )}
      {view.undo && (
        <Pill onClick={() => thenClose(requests.step("undo", {}))}>
          <span class="clip">{say("Undo {step}", { step: view.undo.text })}</span>
        </Pill>
      )}
      {view.redo && (
        <Pill onClick={() => thenClose(requests.step("redo", {}))}>
          <span class="clip">{say("Redo {step}", { step: view.redo.text })}</span>
        </Pill>
      )}
      {!POCKET && (
        <Pill onClick={() => openSheet(<PairingSheet />)}>{say("Host from a phone")}</Pill>
      )}
    </div>
  );
}

function HostSwitches() {
  const { table, requests } = useSession();
  const { locked, coach, show_chances, pace, players } = table.view;
  return (
    <div>
      {!POCKET && (
        <Toggle
          label={say("Lock the table")}
          help={say("Nobody new can join.")}
          checked={locked}
          onChange={(on) => requests.change("configure", { locked: on })}
        />
      )}
      <Toggle
        label={say("Coach")}
        help={say("Hints on request, and a review at the end.")}
        checked={coach}
        onChange={(on) => requests.change("configure", { coach: on })}
      />
      {coach && (
        <Toggle
          label={say("Show chances to win")}
          help={say("Beside each score, on every screen.")}
          checked={show_chances}
          onChange={(on) => requests.change("configure", { show_chances: on })}
        />
      )}
      <AudienceSwitches />
      {players.some((seat) => seat.bot || seat.stand_in) && (
        <Toggle
          label={say("Fast bots")}
          checked={pace === "fast"}
          onChange={(on) => requests.change("configure", { pace: on ? "fast" : "easy" })}
        />
      )}
    </div>
  );
}
