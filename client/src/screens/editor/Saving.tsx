// Keeping rules under a name. Nothing is replaced or deleted without asking.
import { useState } from "preact/hooks";
import { Pill } from "../../components/buttons";
import { OneField } from "../../components/fields";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import { asRefusal } from "../../transport/refusal";
import { ask } from "../../transport/transport";
import { reloadOffers } from "../lobby/offers";
import { useEditing } from "./editing";

interface Asking {
  question: string;
  yes: string;
  action: () => Promise<unknown>;
}

export function Saving({ savedAs }: { savedAs: string | null }) {
  const { table } = useSession();
  const editing = useEditing();
  const [asking, setAsking] = useState<Asking | null>(null);
  const [problem, setProblem] = useState("");

  async function done(work: Promise<unknown>) {
    setAsking(null);
    setProblem("");
    try {
      await work;
      reloadOffers();
      return true;
    } catch (error) {
      setProblem(asRefusal(error).message);
      return false;
    }
  }

  async function save(name: string, replace = false) {
    if (!(await editing.settled())) {
      setProblem(say("Not saved: one of the amounts was refused. Mend it first."));
      showFirstFault();
      return false;
    }
    const saving = ask("save_rule_set", {
      name,
      rules: editing.rules,
      line: table.view.line,
      replace,
    });
    saving.catch(({ details }) => {
      if (!table.owner || !details?.saved_as) return;
      const question = say("Replace {name} with these rules?", { name: String(details.saved_as) });
      queueMicrotask(() =>
        setAsking({ question, yes: say("Replace"), action: () => save(name, true) }),
      );
    });
    return done(saving);
  }

  const askToDelete = (name: string) =>
    setAsking({
      question: say("Delete {name}? Games played under these rules are kept.", { name }),
      yes: say("Delete"),
      action: () => done(ask("delete_rule_set", { name })),
    });

  if (asking) {
    return (
      <div class="stack">
        <p role="alert">{asking.question}</p>
        <div class="pills">
          <Pill onClick={() => done(Promise.resolve())}>{say("Cancel")}</Pill>
          <Pill on onClick={asking.action}>
            {asking.yes}
          </Pill>
        </div>
      </div>
    );
  }
  return (
    <>
      {savedAs ? (
        <p class="row" role="status">
          <bdi class="grow">{say("Saved as {name}.", { name: savedAs })}</bdi>
          {table.owner && <Pill onClick={() => askToDelete(savedAs)}>{say("Delete")}</Pill>}
        </p>
      ) : (
        <OneField label={say("Name these rules")} button={say("Save")} onSubmit={save} />
      )}
      <p class="problem" role="alert">
        {problem}
      </p>
    </>
  );
}

/** It may be in a group that is folded away. */
export function showFirstFault() {
  const fault = document.querySelector('.editor [id^="fault-"]');
  fault?.closest("details")?.setAttribute("open", "");
  fault?.scrollIntoView({ block: "center" });
}
