import "./totals.css";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Avatar } from "../../components/Avatar";
import { Control } from "../../components/buttons";
import { classes } from "../../components/classes";
import { Dialog } from "../../components/Dialog";
import { Icon } from "../../components/Icon";
import { Picture } from "../../components/Picture";
import { Standings, Stars, Streak } from "../../components/Standings";
import { listed, percent, points } from "../../language/formats";
import { say, sayAs } from "../../language/say";
import { isWide } from "../../platform/screen-size";
import { useSession, useTable } from "../../session/session";
import { ranked } from "../../session/table";
import { hasGuests } from "../../transport/transport";
import type { PlayerView } from "../../transport/types";
import { CornerInvitation } from "../menu/Invitation";
import { DistinctName } from "../scorepad/DistinctName";

/** The scores: in full on a large screen, with who is next and how to join, and else in brief. */
export function Board() {
  const { table, moments } = useSession();
  if (!isWide.value) return <Totals opens={<ScoresDialog />} />;
  const { up_next = [], turn, locked } = table.view;
  const later = up_next.filter((id) => id !== turn?.roller);
  // During a moment, the room has yet to see that the turn has passed.
  const seats = turn && moments.shown && !moments.overtaken.value ? [turn.roller, ...later] : later;
  const next = seats.slice(0, 3).flatMap((id) => table.player(id) ?? []);
  return (
    <div class="board">
      <Scores />
      <div class="board-foot row spread">
        <p class="row tight">
          {next.length > 0 && <span class="soft">{sayAs("whose turn", "Next")}</span>}
          {next.map((player) => (
            <Avatar key={player.id} player={player} />
          ))}
          <span class="unseen">{listed(next.map(({ name }) => name))}</span>
        </p>
        {hasGuests() && !locked && <CornerInvitation />}
      </div>
    </div>
  );
}

const ScoresDialog = () => (
  <Dialog title={say("Scores")}>
    <Scores />
  </Dialog>
);

/** They pick out whoever is having their moment, or else whose turn it is. */
function Scores() {
  const { table, turn: inPlay, moments } = useSession();
  const { turn, target, chances_exact: exact } = table.view;
  const moment = moments.overtaken.value ? undefined : moments.shown;
  const earner = table.sideOf(moment?.roller?.id)?.id;
  const rows = ranked(table.view).map((player) => {
    const current = turn?.seat === player.id;
    return {
      ...player,
      current,
      lit: earner === undefined ? current : earner === player.id,
      stake: current ? inPlay.stake : 0,
      marks: <Marks player={player} climb={earner === player.id ? moment?.climb : 0} />,
    };
  });
  return (
    <>
      <Standings rows={rows} target={target ?? 0} />
      {exact !== undefined && (
        <small class="soft centred">
          {exact ? say("Chances to win are exact") : say("Chances to win are estimates")}
        </small>
      )}
    </>
  );
}

export function Marks({ player, climb }: { player: PlayerView; climb?: number }) {
  const table = useTable();
  const { chance, playing, bot, stand_in } = player;
  return (
    <>
      {Boolean(climb) && (
        <small class="climb" aria-hidden="true">
          <Icon name="up" />
          {climb}
        </small>
      )}
      {stand_in && !bot && <Picture of="🤖" label={say("bot")} />}
      {!playing && <small class="soft">{sayAs("has left the game", "left")}</small>}
      {playing && player.offline && <small class="soft">{say("away")}</small>}
      <Streak count={table.streakOf(player)} />
      <Wins player={player} />
      {playing && chance !== undefined && table.view.turn && (
        <small class="chance soft">{percent(chance)}</small>
      )}
    </>
  );
}

/** The games that somebody has won at this table, once there has been a rematch. */
export function Wins({ player: { wins } }: { player: PlayerView }) {
  const { players, winners } = useTable().view;
  const rematched = players.reduce((all, other) => all + other.wins, 0) > winners.length;
  return rematched ? <Stars wins={wins} /> : null;
}

/** So many have room for their names in one line. */
const FEW = 2;

interface TotalsProps {
  /** As on a score sheet: by name, in the order of play. Otherwise by avatar, the leader first. */
  named?: boolean;
  /** What a tap shows. */
  opens: VNode;
}

/** Everyone's score, in as little room as it can take. */
export function Totals({ named, opens }: TotalsProps) {
  const table = useTable();
  const { view, yourSide } = table;
  const list = useRef<HTMLOListElement>(null);
  const withNames = named || view.players.length <= FEW;
  const lit = named || !yourSide ? view.turn?.seat : yourSide.id;
  const players = named ? view.players : ranked(view);
  const place = players.findIndex(({ id }) => id === lit);

  // In a crowd there is room for only some of the rows.
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>(".up");
    if (list.current && row) list.current.scrollTop = row.offsetTop - row.offsetHeight;
  }, [place]);

  return (
    <div class={classes("totals", named && "named")}>
      <ol ref={list} aria-label={say("Scores")}>
        {players.map((player) => (
          <li
            key={player.id}
            class={classes("row tight", player.id === lit && "up", !player.playing && "left")}
          >
            <Avatar player={player} />
            {withNames ? (
              <DistinctName name={player.name} among={table.names} />
            ) : (
              <span class="unseen">{player.name}</span>
            )}
            {player.offline && <span class="unseen">{say("away")}</span>}
            <Streak count={table.streakOf(player)} />
            <b class="total">{points(player.score)}</b>
            {player.playing && player.chance !== undefined && (
              <small class="soft">{percent(player.chance)}</small>
            )}
          </li>
        ))}
      </ol>
      <Control aria-label={named ? say("Score sheet") : say("Scores")} opens={opens} />
    </div>
  );
}
