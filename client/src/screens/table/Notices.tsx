// What needs saying whichever screen is up: lost touch, a refusal, a question for the host.
import "./notices.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Pill } from "../../components/buttons";
import { clearProblem, problem } from "../../components/Problem";
import { openSheet } from "../../components/Sheet";
import { say, sayAs } from "../../language/say";
import { last, latest } from "../../table/recent";
import { useSession, useTable } from "../../table/session";
import type { ClaimView } from "../../transport/types";
import { PlayerSheet } from "../menu/PlayerSheet";

export function Notices({ showProblem }: { showProblem: boolean }) {
  const { view, online, claiming, me, host } = useTable();
  const [claim] = view.claims;
  return (
    <div class="notices" role="alert">
      {!online && <p class="notice trouble">{say("Out of touch. Trying again…")}</p>}
      {claiming && me && <p class="notice">{say("Waiting for the host to agree…")}</p>}
      {view.trouble && <p class="notice trouble">{view.trouble}</p>}
      {showProblem && problem.value && (
        <button type="button" class="notice trouble" onClick={clearProblem}>
          {problem.value}
        </button>
      )}
      {host && claim && <Claim key={claim.id} claim={claim} />}
      {host && <HeadStart />}
    </div>
  );
}

function Question({ text, children }: { text: string; children: ComponentChildren }) {
  return (
    <div class="notice">
      <p class="grow">{text}</p>
      <div class="pills">{children}</div>
    </div>
  );
}

function Claim({ claim }: { claim: ClaimView }) {
  const { table, requests } = useSession();
  const name = table.player(claim.seat)?.name ?? "";
  const answer = (approve: boolean) =>
    requests.change("answer_claim", { claim: claim.id, approve });
  return (
    <Question text={say("Someone asks to play {name}'s seat on another device.", { name })}>
      <Pill on onClick={() => answer(true)}>
        {say("Let them in")}
      </Pill>
      <Pill onClick={() => answer(false)}>{say("No")}</Pill>
    </Question>
  );
}

function HeadStart() {
  const { table, requests } = useSession();
  const [answered, setAnswered] = useState<number[]>([]);
  const { recent, players, turn } = table.view;
  const started = latest(recent, "start")?.n ?? 0;
  const arrival = last(
    recent.filter(({ kind, n }) => kind === "join" && n > started && !answered.includes(n)),
  );
  const seat = table.player(arrival?.player);
  if (!turn || !arrival || !seat?.playing || seat.score) return null;
  const others = players.filter((other) => other.playing && other !== seat);
  const lowest = Math.min(...others.map((other) => other.score));
  if (!others.length || lowest <= 0) return null;

  const answer = (action?: () => unknown) => () => {
    setAnswered([...answered, arrival.n]);
    action?.();
  };
  const give = () => requests.step("move", { move: `adjust ${lowest} ${seat.name}` });
  return (
    <Question text={say("{name} joined late. A head start?", { name: seat.name })}>
      <Pill on onClick={answer(give)}>
        {say("Give {points:,}", { points: lowest })}
      </Pill>
      <Pill onClick={answer(() => openSheet(<PlayerSheet id={seat.id} />))}>
        {sayAs("head start", "Other")}
      </Pill>
      <Pill onClick={answer()}>{sayAs("head start", "None")}</Pill>
    </Question>
  );
}
