// How a player likes the game to be shown.
import { Avatar } from "../../components/Avatar";
import { Pill } from "../../components/buttons";
import { Toggle } from "../../components/fields";
import { openSheet, Sheet } from "../../components/Sheet";
import { POCKET } from "../../edition";
import { say } from "../../language/say";
import { quick } from "../../table/playback";
import { useSession, useTable } from "../../table/session";
import type { PlayerView } from "../../transport/types";
import { Appearance } from "./lazy";

export function ShowSwitches() {
  const { view, you, current, holdsDice } = useTable();
  const seat = holdsDice ? current : you;
  return (
    <div>
      <Toggle
        label={say("Skip the suspense")}
        help={
          POCKET
            ? undefined
            : say("This device shows each roll and the result at once, ahead of the room.")
        }
        checked={quick.value}
        onChange={(on) => {
          quick.value = on;
        }}
      />
      {seat && <FindsDice seat={seat} />}
      {view.phase !== "lobby" && <AvatarButton />}
    </div>
  );
}

export function FindsDice({ seat }: { seat: PlayerView }) {
  const { table, requests } = useSession();
  if (table.view.dice === "real") return null;
  return (
    <Toggle
      label={say("Find the scoring dice myself")}
      help={say("None come picked for {name}.", { name: seat.name })}
      checked={Boolean(seat.finds_dice)}
      onChange={(on) => requests.change("personalise", { seat: seat.id, finds_dice: on })}
    />
  );
}

export function AvatarButton() {
  const { me } = useTable();
  if (!me) return null;
  return (
    <Pill class="avatar-button" onClick={() => openSheet(<AvatarSheet />)}>
      <Avatar player={me} />
      {say("Change my avatar")}
    </Pill>
  );
}

function AvatarSheet() {
  const { me } = useTable();
  return <Sheet title={say("Your avatar")}>{me && <Appearance seat={me} />}</Sheet>;
}
