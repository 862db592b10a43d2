// The host mends an old entry. If more than the sums would change, they are shown that first.
import "./correction.css";
import { useState } from "preact/hooks";
import { Pill } from "../../components/buttons";
import { Sheet } from "../../components/Sheet";
import { say, sayAs } from "../../language/say";
import type { SheetEntry } from "../../transport/types";
import { Consequences, titleOf } from "./Consequences";
import { useMending } from "./mending";
import { Sending } from "./Readout";
import { TurnForm } from "./TurnForm";

interface Props {
  entry: SheetEntry;
  name: string;
  entries: readonly SheetEntry[];
}

export function CorrectionSheet({ entry, name, entries }: Props) {
  const { preview, sending, send } = useMending(entry);
  const [inserting, setInserting] = useState(false);
  const shown = preview.value;
  const parts = { name, round: entry.round };
  const title = inserting
    ? say("{name}'s forgotten turn", parts)
    : say("{name}, round {round}", parts);
  const [before] = entries.filter((e) => e.move < entry.move && e.kind !== "adjust").slice(-1);

  return (
    <Sheet title={shown ? titleOf(shown) : title}>
      {sending && (
        <p class="mending-sent" role="status">
          <Sending />
        </p>
      )}
      {shown ? (
        <Consequences
          preview={shown}
          onAgree={() => send(shown.mending, shown.seq)}
          onBack={() => {
            preview.value = null;
          }}
        />
      ) : null}
      <TurnForm
        key={inserting}
        was={inserting ? undefined : entry}
        name={name}
        mayAdopt={Boolean(before?.left)}
        paused={Boolean(shown)}
        verb={inserting ? say("Insert") : sayAs("verb", "Correct")}
        onSend={(move, afresh) =>
          send(
            inserting
              ? { name: "insert_entry", args: { move } }
              : { name: "correct", args: { move, afresh } },
          )
        }
      >
        {inserting ? (
          <Pill onClick={() => setInserting(false)}>{say("Back to the entry")}</Pill>
        ) : (
          <>
            {entry.kind !== "adjust" && (
              <Pill onClick={() => setInserting(true)}>{say("Insert a turn before")}</Pill>
            )}
            <Pill onClick={() => send({ name: "remove_entry", args: {} })}>{say("Remove")}</Pill>
          </>
        )}
      </TurnForm>
    </Sheet>
  );
}
