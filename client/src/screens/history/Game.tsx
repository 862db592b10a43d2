// A past game: its scores, race and sheet.

import { Button } from "../../components/buttons";
import { Chart } from "../../components/Chart";
import { classes } from "../../components/classes";
import { Confirm, Dialog, MenuButton, MenuGroup, MenuItem } from "../../components/Dialog";
import { useLoad } from "../../components/loading";
import { LoadedPage } from "../../components/Page";
import { Problem } from "../../components/Problem";
import { RulesCard } from "../../components/RulesCard";
import { formatDate, points } from "../../language/formats";
import { say } from "../../language/say";
import { HISTORY_PATIENCE } from "../../parts/group/groups";
import { MoveGame } from "../../parts/group/MoveGame";
import { PersonRow } from "../../parts/season/Rows";
import { groupAddress } from "../../parts/season/seasons";
import { EntryText, Row, SheetTable, START } from "../../parts/sheet/SheetTable";
import { last } from "../../platform/helpers";
import { address, leaveFor, withQuery } from "../../platform/navigation";
import { attempt } from "../../session/actions";
import { enterAsHost } from "../../session/tickets";
import { ifRefused } from "../../transport/refusal";
import { ask } from "../../transport/transport";
import type { Entry, PastGame } from "../../transport/types";
import { ExportItem } from "./Export";
import { byRank, FacesItem } from "./figures";

export function Game({ rest: id }: { rest: string }) {
  const group = address.value.query.get("group") ?? "home";
  const from = useLoad(() => ask("past_game", { group, game: id }, HISTORY_PATIENCE));
  const { value: game } = from;
  return (
    <LoadedPage
      from={from}
      title={game ? say("{page} · Farkle", { page: game.headline }) : say("Farkle")}
      heading={game?.headline}
      back={groupAddress(group)}
      scaled
      nav={game && <MenuButton opens={<GameMenu group={group} game={game} />} />}
    >
      {(game) => (
        <>
          <p class="soft">{occasion(game).join(" · ")}</p>
          <div class="columns history-halves">
            {game.seats.length > 0 && <Scores group={group} game={game} />}
            {game.sheet.length > 0 && <Race game={game} />}
          </div>
          {game.sheet.length > 0 && <PastSheet game={game} />}
          <Problem />
          <Actions group={group} game={game} />
        </>
      )}
    </LoadedPage>
  );
}

interface Props {
  group: string;
  game: PastGame;
}

function occasion({ card, started, scores_only, dice, scoreline }: PastGame) {
  if (!card) return [scoreline];
  if (scores_only) return [formatDate(started, { dateStyle: "full" })];
  const when = formatDate(started, { dateStyle: "medium", timeStyle: "short" });
  return [when, card.title, ...(dice === "real" ? [say("real dice")] : [])];
}

function Actions({ group, game }: Props) {
  const unfinished = game.state === "unfinished";
  const carryOn = () => attempt(enterAsHost(ask("carry_on", { group, game: game.id })));
  return (
    <div class="actions foot narrow">
      {game.can_review && (
        <Button to={withQuery(`/review/${encodeURIComponent(game.id)}`, { group })}>
          {say("Review")}
        </Button>
      )}
      {game.can_carry_on && (
        <Button look={unfinished ? "gold" : "plain"} onClick={carryOn}>
          {unfinished ? say("Resume") : say("Correct")}
        </Button>
      )}
    </div>
  );
}

function GameMenu({ group, game }: Props) {
  const { card, scores_only, faces, can_manage } = game;
  const rules = card && !scores_only && (
    <Dialog title={say("Rules")} wide>
      <RulesCard card={card} />
    </Dialog>
  );
  return (
    <Dialog title={say("Menu")}>
      <MenuGroup>
        {rules && <MenuItem opens={rules}>{say("Rules")}</MenuItem>}
        <FacesItem {...faces} />
        {can_manage && card && <ExportItem group={group} game={game.id} />}
        {can_manage && (
          <MenuItem opens={<MoveGame group={group} game={game.id} />}>
            {say("Move to another group")}
          </MenuItem>
        )}
        {can_manage && (
          <MenuItem opens={<Delete group={group} game={game} />}>{say("Delete")}</MenuItem>
        )}
      </MenuGroup>
    </Dialog>
  );
}

function Race({ game }: { game: PastGame }) {
  const lines = byRank(game.seats.map((seat, at) => ({ ...seat, values: game.race[at] ?? [] })));
  return (
    <section class="card stack">
      <h2>{say("The race")}</h2>
      <Chart
        lines={lines}
        goal={game.goal}
        steps={game.race[0]?.map((_, place) => game.first_round - 1 + place)}
        description={say("Everyone's score after each round. The sheet has the figures.")}
      />
    </section>
  );
}

const Scores = ({ group, game }: Props) => (
  <ol class="card" aria-label={say("Scores")}>
    {byRank(game.seats).map((seat) => (
      <PersonRow
        player={seat}
        to={
          seat.members.length
            ? undefined
            : groupAddress(group, { season: "all", name: seat.name, bot: seat.bot })
        }
        mark={!seat.stayed && <small class="soft">{say("left")}</small>}
      >
        <b class={classes(seat.won && "accent")}>{points(seat.score)}</b>
      </PersonRow>
    ))}
  </ol>
);

function PastSheet({ game: { seats, sheet, carried_over, rule_changes } }: { game: PastGame }) {
  const columns = seats.map((seat) => ({ ...seat, lit: seat.won, left: !seat.stayed }));
  const changes = (when: (round: number) => boolean) =>
    rule_changes
      .filter(({ round }) => when(round))
      .map(({ sentence }) => (
        <tr class="new-rules">
          <td colSpan={seats.length + 1}>
            <p>{sentence}</p>
          </td>
        </tr>
      ));
  const written = (entry: Entry) => (
    <span class={`entry ${entry.kind}`}>
      <EntryText entry={entry} />
    </span>
  );
  return (
    <div class="history-sheet">
      <SheetTable columns={columns}>
        {carried_over && (
          <Row
            round={START}
            cells={carried_over.map((score) => <span class="entry">{points(score)}</span>)}
          />
        )}
        {sheet.map(({ round, cells }) => (
          <>
            {changes((changed) => changed === round)}
            <Row round={round} cells={cells.map((cell) => cell.map(written))} />
          </>
        ))}
        {changes((changed) => changed > (last(sheet)?.round ?? 0))}
      </SheetTable>
    </div>
  );
}

function Delete({ group, game }: Props) {
  const remove = () =>
    ask("delete_game", { group, game: game.id }).catch(ifRefused("no_such_game", () => {}));
  return (
    <Confirm
      question={say("Delete this game for good?")}
      yes={say("Delete")}
      keep={say("Keep it")}
      action={() => attempt(leaveFor(groupAddress(group), remove()))}
    >
      {say("Its wins and records go with it, and a table that has it closes.")}
    </Confirm>
  );
}
