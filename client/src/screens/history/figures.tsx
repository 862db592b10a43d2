// Ranks, records and the faces rolled, which the group's page, its menu and a past game have in common.
import "./history.css";
import { Name } from "../../components/Avatar";
import { Link } from "../../components/buttons";
import { Dialog, MenuItem } from "../../components/Dialog";
import { Dice } from "../../components/Dice";
import { formatDate, points } from "../../language/formats";
import { say } from "../../language/say";
import { Bar } from "../../parts/season/Rows";
import { gameAddress } from "../../parts/season/seasons";
import type { FacesRolled, GroupRecord, PastSeat } from "../../transport/types";

export const byRank = <T extends PastSeat>(seats: T[]) =>
  [...seats].sort((a, b) => a.rank - b.rank);

/** Only a `few`, or else all of them with their dates. */
export function Records(props: { group: string; records: GroupRecord[]; few?: boolean }) {
  const { group, records, few } = props;
  if (!records.length) return null;
  return (
    <ul class="columns history-records">
      {(few ? records.slice(0, 2) : records).map(({ figure, holder, game, started }) => (
        <li class="stack">
          <Link class="card stack tight grow" to={gameAddress(group, game)}>
            <small class="soft grow">{figure.label}</small>
            <b class="big-number">{figure.text}</b>
            <Name>{holder.name}</Name>
            {!few && <small class="soft">{formatDate(started)}</small>}
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** An item of a menu, if any screen dice were rolled. */
export function FacesItem({ counts, verdict }: FacesRolled) {
  const [title, most] = [say("Are the dice fair?"), Math.max(...counts)];
  const faces = (
    <Dialog title={title}>
      <ol class="stack tight history-faces">
        {counts.map((count, place) => (
          <li class="row">
            <Dice faces={[place + 1]} />
            <span class="grow">
              <Bar of={count / most} />
            </span>
            <b>{points(count)}</b>
          </li>
        ))}
      </ol>
      <p>{verdict}</p>
    </Dialog>
  );
  return most ? <MenuItem opens={faces}>{title}</MenuItem> : null;
}
