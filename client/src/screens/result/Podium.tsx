import "./podium.css";
import { Avatar, Name } from "../../components/Avatar";
import { classes } from "../../components/classes";
import type { Standing } from "../../components/Standings";
import { listed, points } from "../../language/formats";
import { ordinal, sayCounted } from "../../language/say";

/** More than these on one step, or beside the podium, are counted instead. */
const MOST_ON_A_STEP = 3;
const MOST_BESIDE = 5;

type Place = [Standing, ...Standing[]];

/** Those on each step, the best first. Whoever is level shares one. */
export const podiumPlaces = (rows: readonly Standing[]) =>
  [1, 2, 3]
    .map((rank) => rows.filter((row) => row.rank === rank))
    .filter((place): place is Place => place.length > 0);

const more = (count: number) => sayCounted("{count} more", "{count} more", count);

/** The lowest `shown` of the places have risen. A screen reader has the standings instead. */
export function Podium({ places, shown }: { places: readonly Place[]; shown: number }) {
  return (
    <div class="podium" aria-hidden="true">
      {places.map((place, at) => (
        <div
          class={classes("step", at === 0 && "top-step")}
          data-rank={place[0].rank}
          style={{ "--sharing": Math.min(place.length, MOST_ON_A_STEP) }}
        >
          {places.length - at <= shown && <Step place={place} />}
        </div>
      ))}
    </div>
  );
}

function Step({ place }: { place: Place }) {
  const [{ score, rank = 1 }] = place;
  const named = place.slice(0, MOST_ON_A_STEP);
  const rest = place.length - named.length;
  return (
    <>
      <div class="placed">
        <span class="faces">
          {named.map((player) => (
            <Avatar key={player.id} player={player} />
          ))}
        </span>
        <bdi>{listed([...named.map(({ name }) => name), ...(rest ? [more(rest)] : [])])}</bdi>
      </div>
      <div class="block">
        <b>{points(score)}</b>
        <span>{ordinal(rank)}</span>
      </div>
    </>
  );
}

/** Those who came next, for a screen where the standings are out of sight. */
export function RunnersUp({ rows }: { rows: readonly Standing[] }) {
  const others = rows.filter(({ rank = 0 }) => rank > 3);
  return (
    <p class="runners-up" aria-hidden="true">
      {others.slice(0, MOST_BESIDE).map((player) => (
        <span key={player.id} class="chip">
          <span class="soft">{player.rank}</span>
          <Avatar player={player} />
          <Name>{player.name}</Name>
          <b>{points(player.score)}</b>
        </span>
      ))}
      {others.length > MOST_BESIDE && <span class="chip">{more(others.length - MOST_BESIDE)}</span>}
    </p>
  );
}
