import { useState } from "preact/hooks";
import { Avatar, Name } from "../../components/Avatar";
import { Button, CardButton, IconButton } from "../../components/buttons";
import { Dialog, MenuButton } from "../../components/Dialog";
import { OneOf } from "../../components/fields";
import { useLoad } from "../../components/loading";
import { LoadedPage } from "../../components/Page";
import { Picture } from "../../components/Picture";
import { Problem } from "../../components/Problem";
import { formatDate, percent, points } from "../../language/formats";
import { say, sayCounted, sayWith } from "../../language/say";
import { OwnProgress } from "../../parts/daily/Progress";
import { GroupInvitation } from "../../parts/group/Invite";
import { Bar, PersonRow } from "../../parts/season/Rows";
import { gameAddress, type SeasonName } from "../../parts/season/seasons";
import { openTable } from "../../parts/start/opening";
import { go } from "../../platform/navigation";
import { useAction } from "../../session/actions";
import type { Way } from "../../session/tickets";
import { ask, hasGuests } from "../../transport/transport";
import type {
  GameLine,
  GroupView,
  HeadToHead,
  PlayerStatistics,
  Totals,
} from "../../transport/types";
import { byRank, Records } from "./figures";
import {
  type Filter,
  filterAddress,
  type GroupPage,
  loadPage,
  personAddress,
  readFilter,
  seasonOf,
} from "./filter";
import { ImportReports, useImports } from "./Import";
import { GroupMenu } from "./menu";

const RECOUNT_MS = 1500;

export function Group({ group = "home" }: { group?: string }) {
  const asked = readFilter(group);
  const recount = (page?: GroupPage) => Boolean(page?.standings.uncounted) && RECOUNT_MS;
  const from = useLoad(() => loadPage(asked), [asked], recount);
  const { about, filter = asked } = from.value ?? {};
  const imports = useImports(group, from.reload, about?.organiser);

  const seasons: [SeasonName, string][] = [
    ["tonight", say("Tonight")],
    ["month", say("Month")],
    ["year", say("Year")],
    ["all", say("All time")],
  ];
  const choose = (season: string) =>
    go(filterAddress({ ...filter, season, since: "", until: "" }), { replace: true });
  // The owner's own group exists from the start, under a name that nobody chose.
  const name = group === "home" && about?.name === "Home" ? say("Statistics") : about?.name;
  return (
    <LoadedPage
      from={from}
      title={name ? say("{page} · Farkle", { page: name }) : say("Farkle")}
      heading={name && <bdi>{name}</bdi>}
      scaled
      nav={
        from.value && <MenuButton opens={<GroupMenu {...from.value} onFiles={imports.send} />} />
      }
    >
      {({ about, standings, player }) => (
        <>
          <ImportReports {...imports} />
          <OneOf
            aria-label={say("Season")}
            options={seasons}
            value={filter.season}
            onChoose={choose}
          />
          {!filter.season && <h2>{seasonOf(filter).title}</h2>}
          {standings.uncounted > 0 && <p class="card">{stillCounting(standings.uncounted)}</p>}
          <div class="columns history-halves">
            {player ? (
              <Player {...player} filter={filter} />
            ) : standings.players.length ? (
              <SeasonTable players={standings.players} filter={filter} />
            ) : (
              about.people.length > 0 && <Roster {...about} />
            )}
            <div class="stack">
              {!player && <Records group={group} records={standings.records} few />}
              <GameList key={filterAddress(filter)} filter={filter} version={standings} />
            </div>
          </div>
          <Problem />
          <Actions {...about} />
        </>
      )}
    </LoadedPage>
  );
}

const stillCounting = (count: number) =>
  sayCounted(
    "{count:,} game is still being counted.",
    "{count:,} games are still being counted.",
    count,
  );

function SeasonTable({ players, filter }: { players: Totals[]; filter: Filter }) {
  const most = Math.max(...players.flatMap((each) => [each.share ?? 0, each.fair_share ?? 0]));
  return (
    <section class="card stack tight" aria-label={say("Wins")}>
      <ol>
        {players.map((player) => (
          <PersonRow
            key={[player.name, player.bot].join()}
            player={player}
            to={personAddress(filter, player)}
            mark={player.champion && <Picture of="👑" label={say("Champion")} />}
            under={<ShareOfWins {...player} most={most} />}
          >
            {sayWith("{wins} of {games}", {
              wins: <b class="history-wins">{points(player.wins)}</b>,
              games: points(player.contests),
            })}
          </PersonRow>
        ))}
      </ol>
      {most > 0 && <small class="soft">{say("The white mark is a fair share of wins.")}</small>}
    </section>
  );
}

/** In place of the standings, until somebody has played. */
const Roster = ({ people }: GroupView) => (
  <ul class="card">
    {people.map((person) => (
      <PersonRow key={person.id} player={person} />
    ))}
  </ul>
);

function ShareOfWins({ share, fair_share, colour, most }: Totals & { most: number }) {
  if (share === null || fair_share === null) return null;
  return (
    <>
      <Bar of={share / most} mark={fair_share / most} colour={colour} />
      <span class="unseen">
        {say("{share} won, where a fair share is {fair}", {
          share: percent(share),
          fair: percent(fair_share),
        })}
      </span>
    </>
  );
}

function Actions(about: GroupView) {
  const action = useAction();
  const open = (way: Way) => () => action.run(() => openTable(way, about.id));
  const ways = (
    <Dialog title={say("Play")}>
      <Button look="gold" onClick={open(hasGuests() ? "party" : "device")}>
        {say("Play with friends")}
      </Button>
      <Button note={say("with real dice")} onClick={open("score")}>
        {say("Keep score")}
      </Button>
    </Dialog>
  );
  return (
    <div class="actions history-foot">
      {hasGuests() && about.organiser && (
        <Button opens={<GroupInvitation group={about} />}>{say("Invite")}</Button>
      )}
      <Button look="gold" opens={ways}>
        {say("Play")}
      </Button>
    </div>
  );
}

// One person's season.

function Player({ totals, rivals, filter }: PlayerStatistics & { filter: Filter }) {
  const everyone = () => go(personAddress(filter, { name: "", bot: null }));
  return (
    <div class="stack">
      <section class="card stack">
        <div class="row">
          <Avatar player={totals} />
          <h2 class="grow clip">
            <Name>{totals.name}</Name>
          </h2>
          {totals.bot && <small class="soft">{say("{kind} bot", { kind: totals.bot })}</small>}
          <IconButton icon="close" label={say("Show everyone")} onClick={everyone} />
        </div>
        <dl class="stack tight">
          {figuresOf(totals).map(([label, value]) => (
            <div class="row">
              <dt class="grow soft">{label}</dt>
              <dd>
                <b>{value}</b>
              </dd>
            </div>
          ))}
        </dl>
      </section>
      {rivals.length > 0 && <Rivals rivals={rivals} filter={filter} />}
      {!totals.bot && <OwnProgress name={totals.name} group={filter.group} />}
    </div>
  );
}

/** Those of which there is something to tell. */
const figuresOf = ({ wins, contests, share, fair_share, streak, best_streak, figures }: Totals) =>
  [
    [say("Wins"), say("{wins} of {games}", { wins: points(wins), games: points(contests) })],
    [say("Share of wins"), share !== null && percent(share)],
    [say("A fair share"), fair_share !== null && percent(fair_share)],
    [say("Wins in a row now"), streak > 1 && points(streak)],
    [say("Most wins in a row"), best_streak > 1 && points(best_streak)],
    ...figures.map(({ label, text }) => [label, text]),
  ].filter(([, value]) => value);

const Rivals = ({ rivals, filter }: { rivals: HeadToHead[]; filter: Filter }) => (
  <section class="card stack">
    <div class="row spread">
      <h2>{say("Head to head")}</h2>
      <small class="soft">{say("ahead – behind")}</small>
    </div>
    <ol>
      {rivals.map(({ rival, ahead, behind, level }) => (
        <PersonRow
          player={rival}
          to={personAddress(filter, rival)}
          under={<Bar of={(ahead + level / 2) / (ahead + behind + level)} mark={0.5} />}
        >
          <b aria-hidden="true">
            {points(ahead)} – {points(behind)}
          </b>
          <span class="unseen">{say("{ahead:,} ahead, {behind:,} behind", { ahead, behind })}</span>
        </PersonRow>
      ))}
    </ol>
  </section>
);

const AT_FIRST = 3;
const MORE = 24;

/** The latest games. They are loaded again whenever `version` is another. */
function GameList({ filter, version }: { filter: Filter; version: object }) {
  const { group, name, bot } = filter;
  const [size, setSize] = useState(AT_FIRST);
  const { value: list } = useLoad(
    () => ask("past_games", { group, name, bot, size, ...seasonOf(filter).ends }),
    [size, version],
  );
  if (!list) return null;
  if (!list.total) return <p class="card soft centred">{say("No games yet")}</p>;
  return (
    <section class="stack" aria-label={say("Games")}>
      {list.games.map((game) => (
        <Line key={game.id} group={group} {...game} />
      ))}
      {list.total > size && (
        <Button look="text" onClick={() => setSize(2 * size + MORE)}>
          {say("More games")}
        </Button>
      )}
    </section>
  );
}

function Line({ group, id, state, headline, started, seats }: GameLine & { group: string }) {
  const [first] = byRank(seats);
  const outcome = state === "unfinished" ? say("unfinished") : first && points(first.score);
  return (
    <CardButton
      picture={first && <Avatar player={first} />}
      note={[formatDate(started), outcome].filter(Boolean).join(" · ")}
      to={gameAddress(group, id)}
    >
      {headline}
    </CardButton>
  );
}
