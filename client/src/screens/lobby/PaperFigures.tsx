// What the paper says of one player or team.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Avatar } from "../../components/Avatar";
import { Pill } from "../../components/buttons";
import { Toggle } from "../../components/fields";
import { listed } from "../../language/formats";
import { say } from "../../language/say";
import { useTable } from "../../table/session";
import type { Side, Typed } from "./paper";

export const nameOf = ({ members }: Side) => listed(members.map((member) => member.name));

interface Props {
  side: Side;
  typed: Typed;
  isNext: boolean;
  fault?: { why: string };
  onChange: (changes: Partial<Typed>) => void;
}

export function PaperFigures({ side, typed, isNext, fault, onChange }: Props) {
  const { rules } = useTable().view;
  const field = useRef<HTMLInputElement>(null);
  const { id, members } = side;
  const name = nameOf(side);
  const score = typed.scores[id] ?? "";
  const negative = /^\s*[-−]/.test(score);
  const setScore = (text: string) => onChange({ scores: { ...typed.scores, [id]: text } });

  useLayoutEffect(() => {
    if (!fault) return;
    field.current?.focus();
    field.current?.scrollIntoView({ block: "center" });
  }, [fault]);

  return (
    <div class="figures" role="group" aria-label={name}>
      <div class="row">
        {members[0] && <Avatar player={members[0]} />}
        <bdi class="clip grow">{name}</bdi>
        <input
          ref={field}
          class="figure"
          inputmode="numeric"
          placeholder="0"
          autocomplete="off"
          aria-label={say("{name}'s score", { name })}
          aria-invalid={Boolean(fault)}
          value={score}
          onInput={({ currentTarget }) => setScore(currentTarget.value)}
        />
      </div>
      {fault && (
        <p class="problem" role="alert">
          {fault.why}
        </p>
      )}
      {Boolean(rules.farkle_penalty) && (
        <div class="row">
          {typed.progress !== "finished" && (
            <label class="row grow">
              <small class="soft">{say("Farkles in a row")}</small>
              <input
                class="count"
                inputmode="numeric"
                placeholder="0"
                autocomplete="off"
                value={typed.streaks[id] ?? ""}
                onInput={({ currentTarget }) =>
                  onChange({ streaks: { ...typed.streaks, [id]: currentTarget.value } })
                }
              />
            </label>
          )}
          {/* An iPhone's number pad has no minus. */}
          <Pill
            aria-label={say("Below zero")}
            aria-pressed={negative}
            onClick={() => setScore(negative ? score.trim().slice(1) : `-${score}`)}
          >
            +/−
          </Pill>
        </div>
      )}
      {typed.progress === "final round" && (
        <Toggle
          label={isNext ? say("Plays next") : say("Still to play")}
          checked={isNext || !typed.done.includes(id)}
          onChange={(toPlay) =>
            isNext ||
            onChange({ done: toPlay ? typed.done.filter((d) => d !== id) : [...typed.done, id] })
          }
        />
      )}
    </div>
  );
}
