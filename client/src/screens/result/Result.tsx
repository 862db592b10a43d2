// The end: who won, how, and the rematch.
import "./result.css";
import { Button, Pill } from "../../components/buttons";
import { Die } from "../../components/Dice";
import { ReviewGlance, WholeReview } from "../../components/Review";
import { openSheet, Sheet, useCloseWhen } from "../../components/Sheet";
import { listed } from "../../language/formats";
import { say, sayCounted } from "../../language/say";
import { latest } from "../../table/recent";
import { useSession, useTable } from "../../table/session";
import type { Table } from "../../table/table";
import type { View } from "../../transport/types";
import { startGame } from "../lobby/start-game";
import { CornerInvitation } from "../menu/Invitation";
import { NextGame } from "../menu/NextGame";
import { WholeScoreSheet } from "../scorepad/ScoreSheet";
import { UndoPills } from "../scorepad/UndoPills";
import { SharePill } from "../share/SharePill";
import { Masthead } from "../table/Heading";
import { MomentBanner } from "../table/MomentBanner";
import { MoveButton } from "../table/MoveButton";
import { Scores } from "../table/Scores";
import { Toolbar } from "../table/Toolbar";

export function Result() {
  const table = useTable();
  const { code, view } = table;
  return (
    <main class="screen result">
      <Confetti />
      <div class="felt">
        <Masthead />
        <div class="verdict">
          <h1 tabIndex={-1}>{whoWon(table)}</h1>
          <p class="soft">{margin(view)}</p>
          <MomentBanner />
        </div>
      </div>
      <div class="board">
        <Scores />
        <CornerInvitation />
      </div>
      {view.coach && (
        <div class="story" tabIndex={0} role="group" aria-label={say("How the game went")}>
          <ReviewGlance code={code} version={reviewVersion(view)} />
        </div>
      )}
      <WhatNext />
    </main>
  );
}

function whoWon({ view: { winners }, yourSide }: Table) {
  if (winners.length > 1) return say("{names} share the win", { names: listed(winners) });
  const [name = ""] = winners;
  return yourSide?.name === name ? say("You win!") : say("{name} wins", { name });
}

function margin({ players, winners, round = 1 }: View) {
  const best = players.find(({ name }) => winners.includes(name))?.score ?? 0;
  const others = players.filter(({ playing, name }) => playing && !winners.includes(name));
  if (!others.length)
    return sayCounted("{best:,} in {count} round", "{best:,} in {count} rounds", round, { best });
  return sayCounted(
    "{best:,} to {second:,}, in {count} round",
    "{best:,} to {second:,}, in {count} rounds",
    round,
    { best, second: Math.max(...others.map(({ score }) => score)) },
  );
}

/** Changes whenever the review would. */
const reviewVersion = ({ game, recent, seq }: View) =>
  `${game} ${latest(recent, "win", "redo", "correction", "rename")?.n ?? seq}`;

function WhatNext() {
  const session = useSession();
  const { view, host } = session.table;
  const toLobby = () => session.requests.change("rematch", {});
  const rematch = async () => (await toLobby()) && startGame(session);
  return (
    <div class="controls">
      <NextGame />
      <div class="actions">
        {view.coach && <Button onClick={() => openSheet(<ReviewSheet />)}>{say("Review")}</Button>}
        {host && <MoveButton move="rematch" label={say("Rematch")} look="gold" onPress={rematch} />}
      </div>
      <Toolbar>
        {view.dice === "real" && (
          <>
            <UndoPills />
            <Pill onClick={() => openSheet(<WholeScoreSheet />)}>{say("Sheet")}</Pill>
          </>
        )}
        <SharePill />
        {host && <Pill onClick={toLobby}>{say("Change players or rules")}</Pill>}
      </Toolbar>
    </div>
  );
}

/** A sheet, so that nobody is on another page when the rematch starts. */
function ReviewSheet() {
  const { code, view } = useTable();
  const over = view.phase === "over";
  useCloseWhen(!over);
  return (
    <Sheet title={say("Review")} wide>
      {over && <WholeReview code={code} version={reviewVersion(view)} />}
    </Sheet>
  );
}

const Confetti = () => (
  <div class="confetti" aria-hidden="true">
    {Array.from({ length: 18 }, (_, place) => (
      <span style={{ "--across": (place * 37) % 100, "--wait": (place * 7) % 12 }}>
        <Die face={(place % 6) + 1} />
      </span>
    ))}
  </div>
);
