import "./appearance.css";
import { ANIMALS, type Animal, Avatar, type Pictured } from "../../components/Avatar";
import { Dialog } from "../../components/Dialog";
import { say, sayAs } from "../../language/say";
import { useSession } from "../../session/session";

/** In the order of styles/scale.css. */
const colourNames = () => [
  say("Pink"),
  say("Sky blue"),
  say("Gold"),
  say("Green"),
  say("Purple"),
  sayAs("colour", "Orange"),
  say("Turquoise"),
  say("White"),
  say("Yellow"),
  say("Blue"),
];

/** Choosing an avatar and a colour. A tap shows on every screen at once. */
export function AvatarDialog({ id }: { id: number }) {
  const { table, requests } = useSession();
  const seat = table.player(id);
  if (!seat) return <Dialog title={say("Avatar")}>{say("They have left the table.")}</Dialog>;
  return (
    <Dialog title={say("Avatar")}>
      <Looks
        player={seat}
        onChoose={(look) => requests.change("personalise", { seat: id, ...look })}
      />
    </Dialog>
  );
}

interface LooksProps {
  player: Pictured;
  onChoose: (look: { avatar?: Animal; colour?: number }) => unknown;
}

export function Looks({ player, onChoose }: LooksProps) {
  return (
    <>
      {!player.bot && (
        <div class="appearance" role="group" aria-label={say("Avatar")}>
          {(Object.keys(ANIMALS) as Animal[]).map((avatar) => (
            <button
              type="button"
              aria-label={ANIMALS[avatar].name()}
              aria-pressed={avatar === player.avatar}
              onClick={() => onChoose({ avatar })}
            >
              <Avatar player={{ ...player, avatar }} />
            </button>
          ))}
        </div>
      )}
      <div class="appearance colours" role="group" aria-label={say("Colour")}>
        {colourNames().map((label, colour) => (
          <button
            type="button"
            aria-label={label}
            aria-pressed={colour === player.colour}
            onClick={() => onChoose({ colour })}
          >
            <span class="avatar" data-colour={colour} />
          </button>
        ))}
      </div>
    </>
  );
}
