// Everyone at the table, and adding to them.
import { Fragment } from "preact";
import { Avatar } from "../../components/Avatar";
import { Choice, Pill } from "../../components/buttons";
import { classes } from "../../components/classes";
import { OneField } from "../../components/fields";
import { Loaded } from "../../components/loading";
import { openSheet, Sheet, thenClose } from "../../components/Sheet";
import { POCKET } from "../../edition";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import type { PlayerView } from "../../transport/types";
import { useOffers } from "../lobby/offers";
import { PlayerSheet } from "./PlayerSheet";

export function PlayersSheet() {
  const { everyone } = useTable();
  return (
    <Sheet title={say("Players")}>
      {everyone.map((side) => (
        <Fragment key={side.id}>
          <Row seat={side} note={side.playing ? points(side.score) : say("not playing")} />
          {side.members?.map((member) => (
            <Row
              key={member.id}
              seat={member}
              note={member.away ? say("not playing") : ""}
              inTeam
            />
          ))}
        </Fragment>
      ))}
      <AddPlayerField label={POCKET ? say("Add a player") : say("Someone with no phone")} />
      <div class="pills">
        <Pill onClick={() => openSheet(<AddBotSheet />)}>{say("Add a bot")}</Pill>
      </div>
    </Sheet>
  );
}

function Row({ seat, note, inTeam }: { seat: PlayerView; note: string; inTeam?: boolean }) {
  return (
    <Choice
      class={classes("row", inTeam && "team-member")}
      onClick={() => openSheet(<PlayerSheet id={seat.id} />)}
    >
      <Avatar player={seat} />
      <bdi class="clip grow">{seat.name}</bdi>
      <span class="soft">{note}</span>
    </Choice>
  );
}

export function AddPlayerField({ label, focus }: { label: string; focus?: boolean }) {
  const { requests } = useSession();
  const add = (name: string) => requests.change("add_seat", { name });
  return <OneField label={label} button={say("Add")} focus={focus} onSubmit={add} />;
}

export function AddBotSheet() {
  const { requests } = useSession();
  const add = (bot: string) => requests.change("add_seat", { bot });
  return <BotsSheet title={say("Add a bot")} onChoose={add} />;
}

export function BotsSheet(props: { title: string; onChoose: (kind: string) => Promise<boolean> }) {
  const offers = useOffers();
  return (
    <Sheet title={props.title}>
      <Loaded from={offers}>
        {({ bots }) =>
          bots.map(({ kind, name, about }) => (
            <Choice key={kind} onClick={() => thenClose(props.onChoose(kind))}>
              <b>{name}</b>
              <small class="soft">{about}</small>
            </Choice>
          ))
        }
      </Loaded>
    </Sheet>
  );
}
