// The daily challenge: who plays, their game, and then its result.
import "./daily.css";
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Name } from "../../components/Avatar";
import { Button, CardButton, Pill } from "../../components/buttons";
import { CountUp } from "../../components/CountUp";
import { classes } from "../../components/classes";
import { Dialog } from "../../components/Dialog";
import { OneField } from "../../components/fields";
import { Icon } from "../../components/Icon";
import { Loaded, useLoad } from "../../components/loading";
import { Page } from "../../components/Page";
import { PassText } from "../../components/PassText";
import { Picture } from "../../components/Picture";
import { Problem } from "../../components/Problem";
import { ScoringTable } from "../../components/ScoringTable";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { howItStands, streakInWords, usePlayers, usualPlayer } from "../../parts/daily/DailyCard";
import { asDevice, dailyName, dayInWords, useToday } from "../../parts/daily/device";
import { OwnProgress } from "../../parts/daily/Progress";
import { LoneTurn, outcomeOf } from "../../parts/lesson/lone-turn";
import { COACH_PATIENCE } from "../../parts/review/coach";
import { OwnReview } from "../../parts/review/OwnReview";
import { PersonRow } from "../../parts/season/Rows";
import { Confetti } from "../../parts/table/Confetti";
import { useKeptFocus } from "../../parts/turn/focus";
import { Sending } from "../../parts/turn/MoveButton";
import { TurnButtons } from "../../parts/turn/TurnControls";
import { TurnPlay } from "../../parts/turn/TurnPlay";
import { playTune } from "../../platform/sound";
import { attempt } from "../../session/actions";
import { ownName } from "../../session/last-game";
import { quick } from "../../session/playback";
import type { Decision } from "../../session/turn";
import { ifRefused } from "../../transport/refusal";
import { ask } from "../../transport/transport";
import type {
  DailyGame,
  DailyPlayer,
  DailyRound,
  DailyResult as Result,
} from "../../transport/types";

export function Daily() {
  const today = useToday();
  const players = usePlayers(today);
  /** It is empty while another player is being chosen. */
  const [chosen, setChosen] = useState<string>();
  const name = chosen ?? (players.value && (usualPlayer(players.value)?.name ?? dailyName.value));

  function choose(another: string) {
    dailyName.value = another || dailyName.value;
    setChosen(another);
    players.reload();
  }

  const nav = name && (
    <Pill class="daily-name" title={say("Change player")} onClick={() => choose("")}>
      <Name>{name}</Name>
    </Pill>
  );
  return (
    <Page title={say("Daily challenge")} heading={say("Daily challenge")} narrow nav={nav}>
      {name ? (
        <OwnDay key={name} name={name} today={today} />
      ) : (
        <Loaded from={players}>
          {(all) => <WhoPlays date={today} players={all} onChosen={choose} />}
        </Loaded>
      )}
    </Page>
  );
}

function OwnDay({ name, today }: { name: string; today: string }) {
  const [date, setDate] = useState(today);

  const from = useLoad(() => ask("daily_game", { date, name }, asDevice()), [date]);
  const turn = useMemo(() => from.value && new DailyTurn(from.value, from.reload), [from.value]);
  useLayoutEffect(() => () => turn?.stop(), [turn]);
  const game = turn?.shown;
  useKeptFocus(Boolean(game?.played));

  // A game that is under way at midnight is played to its end.
  useLayoutEffect(() => {
    if (!game?.played || game.over) setDate(today);
  }, [today]);

  if (!turn || !game || game.date !== date || from.refusal) return <Loaded from={from} />;
  const { unfinished } = game;
  return (
    <section class="daily stack" data-date={date} data-played={game.played}>
      {(game.over || (!game.played && !turn.flight) || date !== today) && (
        <p class="soft centred">{dayInWords(date)}</p>
      )}
      {unfinished && (game.over || !game.played) && (
        <Pill onClick={() => setDate(unfinished)}>{say("Finish yesterday's game")}</Pill>
      )}
      {date !== today && game.over && (
        <Pill on onClick={() => setDate(today)}>
          {say("Play today's game")}
        </Pill>
      )}
      {turn.finished ? (
        <DailyResult game={game} justEnded={turn.justEnded} />
      ) : (
        <DailyPlay turn={turn} />
      )}
    </section>
  );
}

/** Several people can each play on one phone. */
function WhoPlays(props: {
  date: string;
  players: DailyPlayer[];
  onChosen: (name: string) => void;
}) {
  const { date, players, onChosen } = props;
  const play = (name: string) =>
    attempt(ask("daily_game", { date, name }, asDevice()).then((game) => onChosen(game.name)));
  return (
    <div class="stack">
      {players.map((player) => (
        <CardButton note={howItStands(player)} onClick={() => onChosen(player.name)}>
          <Name>{player.name}</Name>
        </CardButton>
      ))}
      <OneField
        label={players.length ? say("Somebody else") : say("Your name")}
        button={say("Play")}
        initial={players.length ? "" : ownName.value}
        autocomplete="given-name"
        large
        onSubmit={play}
      />
      <Problem />
    </div>
  );
}

// The daily challenge while it is played.

/** The last round's farkle lies there this long before the result takes its place. */
const LAST_LOOK_MS = 1400;

function DailyPlay({ turn }: { turn: DailyTurn }) {
  const game = turn.shown;
  if (!game.played && !turn.flight) return <BeforeTheFirstRoll turn={turn} />;
  return (
    <>
      <Rounds rounds={game.rounds} of={game.all_rounds} label={say("Your rounds")} />
      <p class="row middle">
        <span class="soft">{say("Score")}</span>{" "}
        <b>
          <CountUp value={game.score} />
        </b>
      </p>
      <TurnPlay turn={turn} meanwhile={outcomeOf(turn)}>
        {turn.sending.unanswered.value && <Sending action={turn.sending} />}
        {game.turn?.warning && <p class="problem">{game.turn.warning}</p>}
      </TurnPlay>
      <Problem />
    </>
  );
}

const BeforeTheFirstRoll = ({ turn }: { turn: DailyTurn }) => (
  <>
    <h2>{say("Can you beat the expert?")}</h2>
    <p>{say("Ten rounds, with the same dice for everyone. One try a day.")}</p>
    <Loaded from={useLoad(() => ask("daily_rules", {}))}>
      {({ house_rules, scoring }) => (
        <>
          <p class="card">{house_rules.join(" ")}</p>
          <details>
            <summary class="soft">{say("What scores")}</summary>
            <ScoringTable lines={scoring} />
          </details>
        </>
      )}
    </Loaded>
    <GroupTables game={turn.shown} />
    <div class="foot stack">
      <Problem />
      <TurnButtons turn={turn} />
    </div>
  </>
);

class DailyTurn extends LoneTurn<DailyGame> {
  /** It ended just now, rather than before it was loaded. */
  justEnded = false;
  private readonly lookedAt = signal(true);

  /** `onStale` is for a game that has moved on: in another tab, or by a move whose answer was lost. */
  constructor(
    game: DailyGame,
    private readonly onStale: () => void,
  ) {
    super(game);
  }

  get position() {
    return String(this.shown.played);
  }

  get finished() {
    return this.shown.over && this.lookedAt.value;
  }

  decide(then: Decision) {
    const { date, name, played } = this.shown;
    const args = { date, name, played, move: this.moveFor(then) };
    const send = async (patience: number) =>
      this.show(await ask("daily_move", args, { ...asDevice(), patience }), then === "roll");
    return this.sending.run(() =>
      this.sending.deliver(send).catch(ifRefused("stale", this.onStale)),
    );
  }

  protected override onShown(before: DailyGame | null) {
    super.onShown(before);
    if (!before || !this.shown.over) return;
    this.justEnded = true;
    if (this.shown.lost === null || quick.value) return;
    this.lookedAt.value = false;
    setTimeout(() => {
      this.lookedAt.value = true;
    }, LAST_LOOK_MS);
  }
}

function DailyResult({ game, justEnded }: { game: DailyGame; justEnded: boolean }) {
  const { date, name, score } = game;
  const options = { ...asDevice(), ...COACH_PATIENCE };
  const from = useLoad(() => ask("daily_result", { date, name }, options), [date]);
  const result = from.value;
  const celebrating = justEnded && result && score > result.expert;
  useEffect(() => void (celebrating && playTune("win")), [celebrating]);

  const review = (
    <Dialog title={say("Review")} full>
      <div class="review stack">
        <OwnReview load={() => ask("daily_walk", { date, name }, options)} />
      </div>
    </Dialog>
  );
  const share = result && (
    <Dialog title={say("Share the result")}>
      <PassText text={shareLine(game, result)} />
    </Dialog>
  );

  return (
    <>
      {celebrating && <Confetti pieces={60} />}
      <p class="daily-score big-number centred">{points(score)}</p>
      <div class="centred" role="status">
        <Loaded from={from} meanwhile={say("The expert is playing the same dice…")}>
          {({ expert, streak }) => (
            <>
              {score > expert && (
                <h2 class="accent">
                  <Picture of="🏆" /> {say("You beat the expert!")}
                </h2>
              )}
              <p>{say("With these dice the expert made {points:,}", { points: expert })}</p>
              <p class="soft">
                <Picture of="🔥" /> {streakInWords(streak)}
              </p>
            </>
          )}
        </Loaded>
      </div>
      <GroupTables game={game} />
      <Rounds rounds={game.rounds} of={game.all_rounds} label={say("Your rounds")} />
      {result && (
        <>
          <details>
            <summary class="soft">{say("The expert's rounds")}</summary>
            <Rounds
              rounds={result.experts_rounds}
              of={game.all_rounds}
              label={say("The expert's rounds")}
            />
          </details>
          <OwnProgress name={name} shown={result} />
        </>
      )}
      <div class="actions foot">
        <Button opens={review}>{say("Review")}</Button>
        <Button look={result ? "gold" : "off"} aria-disabled={!result} opens={share}>
          {say("Share")}
        </Button>
      </div>
    </>
  );
}

/** It tells nothing of any round, which would give away where the farkles lie. */
function shareLine({ date, score }: DailyGame, { expert, streak, choices, best_choices }: Result) {
  const lead = { score, points: Math.abs(score - expert) };
  let standing = say("{score:,}, level with the expert", { score });
  if (score > expert) standing = say("{score:,}, {points:,} ahead of the expert", lead);
  if (score < expert) standing = say("{score:,}, {points:,} behind the expert", lead);
  return [
    `🎲 ${say("Farkle daily challenge, {date}", { date: dayInWords(date) })}`,
    standing,
    say("best play {best:,} of {all:,}", { best: best_choices, all: choices }),
    `🔥${points(streak)}`,
  ].join(" · ");
}

/** Who else has played today. Their scores are told only to somebody who has finished. */
function GroupTables({ game: { date, name, over } }: { game: DailyGame }) {
  const tables = useLoad(() => ask("daily_tables", { date, name }, asDevice())).value ?? [];
  const shared = tables.filter(({ scores }) => scores.length > (over ? 1 : 0));
  return (
    <>
      {shared.map(({ group, scores }) => (
        <section class="card stack tight">
          <h3 class="row soft">
            <Name>{group}</Name>
          </h3>
          <ol>
            {scores.map(({ person, score }) => (
              <PersonRow player={person}>
                <b>{score === null ? "?" : points(score)}</b>
              </PersonRow>
            ))}
          </ol>
          {!over && <small class="soft">{say("Play to see their scores.")}</small>}
        </section>
      ))}
    </>
  );
}

interface RoundsProps {
  rounds: readonly DailyRound[];
  /** How many there are to be. */
  of: number;
  label: string;
}

const Rounds = ({ rounds, of, label }: RoundsProps) => (
  <ol class="daily-rounds" aria-label={label}>
    {Array.from({ length: of }, (_, place) => {
      const round = rounds[place];
      if (!round)
        return <li class={classes("soft", place === rounds.length && "now")}>{place + 1}</li>;
      if (!round.farkled) return <li class="banked">{points(round.points)}</li>;
      return (
        <li class="lost">
          <span class="unseen">{say("Farkle")}</span>
          {round.points ? points(round.points) : <Icon name="close" />}
        </li>
      );
    })}
  </ol>
);
