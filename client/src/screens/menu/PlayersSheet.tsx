// Everyone at the table, and adding to them.
import { Avatar } from "../../components/Avatar";
import { Choice, Pill } from "../../components/buttons";
import { OneField } from "../../components/fields";
import { Loaded } from "../../components/loading";
import { openSheet, Sheet, thenClose } from "../../components/Sheet";
import { POCKET } from "../../edition";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import { useOffers } from "../lobby/offers";
import { PlayerSheet } from "./PlayerSheet";

export function PlayersSheet() {
  const { everyone } = useTable();
  return (
    <Sheet title={say("Players")}>
      {everyone.map((seat) => (
        <Choice key={seat.id} class="row" onClick={() => openSheet(<PlayerSheet id={seat.id} />)}>
          <Avatar player={seat} />
          <bdi class="clip grow">{seat.name}</bdi>
          <span class="soft">{seat.playing ? points(seat.score) : say("not playing")}</span>
        </Choice>
      ))}
      <AddPlayerField label={POCKET ? say("Add a player") : say("Someone with no phone")} />
      <div class="pills">
        <Pill onClick={() => openSheet(<AddBotSheet />)}>{say("Add a bot")}</Pill>
      </div>
    </Sheet>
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
