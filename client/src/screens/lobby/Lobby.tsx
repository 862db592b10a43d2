// Before the game: who is here, in which order, and under which rules.
import "./lobby.css";
import { Pill } from "../../components/buttons";
import { Chips } from "../../components/Chips";
import { classes } from "../../components/classes";
import { openSheet } from "../../components/Sheet";
import { POCKET } from "../../edition";
import { listed } from "../../language/formats";
import { say } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import type { PlayerView } from "../../transport/types";
import { RulesEditor } from "../editor/lazy";
import { Invitation, InvitationSheet } from "../menu/Invitation";
import { MenuSheet, RulesSheet } from "../menu/MenuSheet";
import { OwnPart } from "../menu/NextGame";
import { AvatarButton } from "../show/ShowSwitches";
import { MoveButton } from "../table/MoveButton";
import { CarryOverSheet } from "./CarryOverSheet";
import { Forecast } from "./Forecast";
import { useOffers } from "./offers";
import { RulesPanel } from "./RulesPanel";
import { Seats } from "./Seats";
import { startGame } from "./start-game";

export function Lobby() {
  const { view, host, me, isParty, lineUp } = useTable();
  const inviting = isParty || (!host && !me);
  return (
    <main class={classes("lobby", inviting && "inviting")}>
      <div class="top">
        <h1 class="brand">{say("Farkle")}</h1>
        <nav class="pills" aria-label={say("Table")}>
          {host && !inviting && !POCKET && (
            <Pill onClick={() => openSheet(<InvitationSheet />)}>{say("Invite")}</Pill>
          )}
          <Pill onClick={() => openSheet(<MenuSheet />)}>{say("Menu")}</Pill>
        </nav>
      </div>
      {inviting && <Invitation />}
      {host ? (
        <HostsLobby />
      ) : (
        <>
          <Seats />
          <section class="stack lobby-rules">
            <h2>{say("{title} rules", { title: view.rules_title })}</h2>
            <Chips marks={view.highlights} />
            <div class="pills">
              <HowToPlayPill />
            </div>
          </section>
          <div class="begin">
            {me?.away ? (
              <OwnPart seat={me} />
            ) : (
              <p class="card centred">
                {me && <b>{welcome(me, lineUp)} </b>}
                {say("The host will start the game.")}
              </p>
            )}
            <AvatarButton />
          </div>
        </>
      )}
    </main>
  );
}

function welcome(me: PlayerView, sides: PlayerView[][]) {
  const partners = sides.find((side) => side.includes(me))?.filter((seat) => seat !== me) ?? [];
  if (!partners.length) return say("You're in.");
  return say("You're with {names}.", { names: listed(partners.map((seat) => seat.name)) });
}

function HostsLobby() {
  const session = useSession();
  const { players, dice, together } = session.table.view;
  const offers = useOffers().value;
  const [first] = players;
  return (
    <>
      <Seats lastPeople={offers?.last_people} />
      <section class="stack lobby-rules">
        {offers && <RulesPanel offers={offers} />}
        <div class="pills">
          <Pill onClick={() => openSheet(<RulesEditor />)}>{say("Our own rules")}</Pill>
          <HowToPlayPill />
          {dice === "real" && first && (
            <Pill onClick={() => openSheet(<CarryOverSheet />)}>
              {say("Carry over from paper")}
            </Pill>
          )}
        </div>
        <Forecast />
      </section>
      <div class="begin">
        <MoveButton
          move="start"
          label={say("Start")}
          note={together ? say("Everyone at once") : first && say("{name} goes first", first)}
          why={!first && say("Nobody is seated yet")}
          look="gold"
          onPress={() => startGame(session)}
        />
      </div>
    </>
  );
}

const HowToPlayPill = () => (
  <Pill onClick={() => openSheet(<RulesSheet />)}>{say("How to play")}</Pill>
);
