// Start from a game that was begun on paper, or log one that was finished there.
import "./paper.css";
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Avatar } from "../../components/Avatar";
import { Button, Pill } from "../../components/buttons";
import { Dialog } from "../../components/Dialog";
import { OneOf, Select, Toggle } from "../../components/fields";
import { listed, typedNumber } from "../../language/formats";
import { say } from "../../language/say";
import { attempt, clearProblem, showProblem } from "../../session/actions";
import { rememberGame } from "../../session/last-game";
import { useSession } from "../../session/session";
import { asRefusal } from "../../transport/refusal";
import type { Paper, PlayerView, View } from "../../transport/types";

/** What has been typed about the game. A team goes by the id of its first member. */
export interface Typed {
  progress: "under way" | "final round" | "finished";
  scores?: Record<number, string>;
  streaks?: Record<number, string>;
  turn?: number;
  round?: string;
  /** Who is still to play in the final round, as far as the host has said. */
  toPlay?: Record<number, boolean>;
  day?: string;
}

const figure = (text = "") => typedNumber(text.trim() || "0");
const idOf = (side: PlayerView[]) => side[0]?.id ?? 0;
const nameOf = (side: PlayerView[]) => listed(side.map((member) => member.name));
const startingAt = (ids: number[], place: number) => [...ids.slice(place), ...ids.slice(0, place)];

/** What the host has not said about a final round follows from the scores and the rules. */
export function paperOf(typed: Typed, ids: number[], view: Pick<View, "target" | "rules">): Paper {
  const figures = (texts: Typed["scores"]) =>
    Object.fromEntries(ids.map((id) => [id, figure(texts?.[id])]));
  const paper = { scores: figures(typed.scores), round: figure(typed.round) || null };
  if (typed.progress === "finished") return { ...paper, to_play: [], day: typed.day || null };
  const underWay = { ...paper, streaks: figures(typed.streaks), turn: typed.turn ?? ids[0] };
  if (typed.progress === "under way") return underWay;

  const reached = (id: number) => view.target !== null && figure(typed.scores?.[id]) >= view.target;
  const leader = ids.findIndex(reached);
  const { final_round: rule } = view.rules;
  const likely = (id: number) =>
    rule === "everyone" || !(reached(id) || (rule === "finish-round" && ids.indexOf(id) < leader));
  const plays = (id: number) => typed.toPlay?.[id] ?? likely(id);
  const turn = typed.turn ?? startingAt(ids, leader + 1).find(plays) ?? ids[0] ?? 0;
  const order = startingAt(ids, ids.indexOf(turn));
  return { ...underWay, turn, to_play: order.filter((id) => id === turn || plays(id)) };
}

/** The `draft` outlasts the dialog, which may be closed to seat somebody who was forgotten. */
export function PaperDialog({ draft }: { draft: Signal<Typed> }) {
  const { table, requests } = useSession();
  const { view, lineUp: sides } = table;
  const [fault, setFault] = useState<{ side: number; why: string }>();
  const ids = sides.map(idOf);
  const typed = { ...draft.value, turn: ids.find((id) => id === draft.value.turn) };
  const paper = paperOf(typed, ids, view);
  const next = sides.find((side) => idOf(side) === paper.turn);
  const form = useRef<HTMLFormElement>(null);

  useLayoutEffect(() => {
    const field = form.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    field?.focus();
    field?.scrollIntoView({ block: "center" });
  }, [fault]);

  function change(changes: Partial<Typed>) {
    draft.value = { ...draft.value, ...changes };
    setFault(undefined);
    clearProblem();
  }

  // The dialog closes with the lobby.
  async function start(event: Event) {
    event.preventDefault();
    const wrong = sides.find((side) =>
      Number.isNaN(figure(typed.scores?.[idOf(side)]) + figure(typed.streaks?.[idOf(side)])),
    );
    if (wrong) {
      const why = say("Type a number for {name}, such as 2,350.", { name: nameOf(wrong) });
      return setFault({ side: idOf(wrong), why });
    }
    if (Number.isNaN(figure(typed.round))) return showProblem(say("The round must be a number."));
    rememberGame(table);
    await attempt(
      requests.apply("start", { paper }).catch((error) => {
        const { message, details } = asRefusal(error);
        const side = sides.find((members) => members.some(({ id }) => id === details.seat));
        if (side) setFault({ side: idOf(side), why: message });
        else if (table.view.phase === "lobby") throw error;
      }),
    );
  }

  function figuresOf(side: PlayerView[]) {
    const [id, name] = [idOf(side), nameOf(side)];
    const score = typed.scores?.[id] ?? "";
    const negative = /^\s*[-−]/.test(score);
    const set = (key: "scores" | "streaks" | "toPlay", value: string | boolean) =>
      change({ [key]: { ...draft.value[key], [id]: value } });
    return (
      <div key={id} class="card stack tight" role="group" aria-label={name}>
        <div class="row">
          {side[0] && <Avatar player={side[0]} />}
          <bdi class="clip grow">{name}</bdi>
          <Figure
            aria-label={say("{name}'s score", { name })}
            aria-invalid={fault?.side === id}
            value={score}
            onType={(text) => set("scores", text)}
          />
        </div>
        {fault?.side === id && (
          <p class="problem" role="alert">
            {fault.why}
          </p>
        )}
        {Boolean(view.rules.farkle_penalty) && (
          <div class="row spread">
            {next && (
              <label class="row grow">
                <small class="soft">{say("Farkles in a row")}</small>
                <Figure
                  class="count"
                  value={typed.streaks?.[id]}
                  onType={(text) => set("streaks", text)}
                />
              </label>
            )}
            {/* An iPhone's number pad has no minus. */}
            <Pill
              aria-label={say("Below zero")}
              aria-pressed={negative}
              onClick={() => set("scores", negative ? score.trim().slice(1) : `-${score}`)}
            >
              +/−
            </Pill>
          </div>
        )}
        {typed.progress === "final round" && (
          <Toggle
            label={side === next ? say("Plays next") : say("Still to play")}
            checked={Boolean(paper.to_play?.includes(id))}
            onChange={(on) => set("toPlay", on)}
          />
        )}
      </div>
    );
  }

  return (
    <Dialog title={say("The scores so far")}>
      <form ref={form} class="stack paper" onSubmit={start} onKeyDown={moveOnAtEnter}>
        {sides.map(figuresOf)}
        <OneOf<Typed["progress"]>
          aria-label={say("The game is")}
          options={[
            ["under way", say("Still playing")],
            ["final round", say("Final round")],
            ["finished", say("Finished")],
          ]}
          value={typed.progress}
          onChoose={(progress) => change({ progress })}
        />
        {next ? (
          <label class="row">
            <span class="grow">{say("Whose turn")}</span>
            <Select
              translate={false}
              value={String(paper.turn)}
              options={sides.map((side) => [String(idOf(side)), nameOf(side)])}
              onChoose={(id) => change({ turn: Number(id) })}
            />
          </label>
        ) : (
          <label class="row">
            <span class="grow">{say("Date, if not today")}</span>
            <input
              type="date"
              value={typed.day ?? ""}
              onInput={({ currentTarget }) => change({ day: currentTarget.value })}
            />
          </label>
        )}
        <label class="row">
          <span class="grow">{next ? say("Round") : say("Rounds played")}</span>
          <Figure
            placeholder={String((typed.progress !== "under way" && view.rounds) || 1)}
            value={typed.round}
            onType={(round) => change({ round })}
          />
        </label>
        <Button
          look="gold"
          type="submit"
          note={next && say("Next: {name}", { name: nameOf(next) })}
        >
          {next ? say("Start from here") : say("Save this game")}
        </Button>
      </form>
    </Dialog>
  );
}

type FigureProps = JSX.IntrinsicElements["input"] & { onType: (text: string) => void };

const Figure = ({ value, onType, ...props }: FigureProps) => (
  <input
    class="figure"
    inputmode="numeric"
    enterkeyhint="next"
    autocomplete="off"
    placeholder="0"
    value={value ?? ""}
    onInput={({ currentTarget }) => onType(currentTarget.value)}
    {...props}
  />
);

/** Enter goes to the next field, so that it cannot send a form that is half filled in. */
function moveOnAtEnter(event: JSX.TargetedKeyboardEvent<HTMLFormElement>) {
  const { key, target, currentTarget } = event;
  if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const all = [...currentTarget.querySelectorAll<HTMLElement>("input, [type=submit]")];
  const later = all.slice(all.indexOf(target) + 1);
  later.find((field) => field.matches(".figure, [type=submit]"))?.focus();
}
