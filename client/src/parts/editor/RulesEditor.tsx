// A group's own rules: a few questions first, then every setting, and saving or passing them on.
import "./editor.css";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, Pill } from "../../components/buttons";
import { closing, Dialog } from "../../components/Dialog";
import { OneField, OneOf } from "../../components/fields";
import { Loaded, useLoad } from "../../components/loading";
import { PassText } from "../../components/PassText";
import { say } from "../../language/say";
import { attempt } from "../../session/actions";
import { useSession, useTable } from "../../session/session";
import { asRefusal, Refusal } from "../../transport/refusal";
import { ask } from "../../transport/transport";
import type { Checked, Offers } from "../../transport/types";
import { reloadOffers, useOffers } from "./offers";
import {
  Editing,
  EditingContext,
  Faults,
  Questions,
  type Rules,
  SettingField,
  sameRules,
  useEditing,
} from "./Settings";

export function RulesEditor() {
  const session = useSession();
  const [editing] = useState(() => new Editing(session));
  const offers = useOffers();
  const { rules } = editing;
  const { line } = session.table.view;
  const checked = useLoad(
    () => ask("check_rules", { rules, line, group: session.table.group }),
    [rules, line, offers.value?.saved],
  );
  return (
    <Dialog title={editing.isDraft ? say("Change the rules") : say("Our own rules")} wide>
      <EditingContext.Provider value={editing}>
        {offers.value && checked.value ? (
          <Parts offers={offers.value} checked={checked.value} />
        ) : (
          <Loaded<unknown> from={offers.value ? checked : offers} />
        )}
      </EditingContext.Provider>
    </Dialog>
  );
}

function Parts({ offers: { settings, groups }, checked }: { offers: Offers; checked: Checked }) {
  const { line } = useTable().view;
  const editing = useEditing();
  return (
    <div class="editor stack">
      <Questions questions={checked.questions} settings={settings} />
      <div>
        {Object.entries(groups).map(([group, heading]) => (
          <Folded key={group} heading={heading}>
            {group === "scoring" && (
              <small class="soft">{say("Put 0 for anything that doesn't score.")}</small>
            )}
            {settings
              .filter(({ key, group: own }) => own === group && !checked.moot.includes(key))
              .map((setting) => (
                <SettingField key={setting.key} setting={setting} />
              ))}
          </Folded>
        ))}
        <Folded heading={say("Share rules")}>
          <Sharing text={checked.text} />
        </Folded>
      </div>
      <label class="own-line stack tight">
        {say("A rule of your own, in words")}
        <input
          key={line}
          defaultValue={line}
          maxLength={200}
          placeholder={say("Dice off the table are rolled again.")}
          onChange={({ currentTarget }) => editing.change("line", {}, currentTarget.value)}
        />
        <Faults fields={["line"]} />
      </label>
      {editing.isDraft ? (
        <ChangeInMidGame />
      ) : (
        <>
          <div class="card stack">
            <Saving savedAs={checked.saved ? checked.name : null} />
          </div>
          <Button look="gold" onClick={closing(() => editing.settled())}>
            {say("Done")}
          </Button>
        </>
      )}
    </div>
  );
}

function Folded({ heading, children }: { heading: string; children: ComponentChildren }) {
  return (
    <details>
      <summary>{heading}</summary>
      {children}
    </details>
  );
}

function taken(name: string, isDraft: boolean) {
  if (isDraft) return say("Their rules are filled in. See what they would change.");
  return name
    ? say("You're now playing by {name}.", { name })
    : say("You're now playing by their rules.");
}

/** Rules as a short text: ours to copy, and another group's to paste. */
function Sharing({ text }: { text: string }) {
  const session = useSession();
  const editing = useEditing();
  const field = useRef<HTMLTextAreaElement>(null);
  const [pasted, setPasted] = useState<{ name: string; theirs: string; ours: string }>();

  async function use() {
    setPasted(undefined);
    const given = await ask("check_rules", { rules: {}, pasted: field.current?.value ?? "" });
    await editing.settled(); // Our own line may still be on its way.
    const { line } = session.table.view;
    // Their line takes the place of ours, or comes into a game, only if it is asked for.
    const newLine = line || editing.isDraft ? undefined : given.line;
    if (await editing.change("pasted", given.rules, newLine))
      setPasted({ name: given.name, theirs: given.line, ours: line });
  }

  const inUse = session.table.view.line === pasted?.theirs;
  return (
    <div class="stack">
      {say("Send this to another group")}
      <PassText text={text} label={say("Send this to another group")} rows={3} />
      <label class="stack tight">
        {say("Or paste theirs here")}
        <textarea ref={field} rows={3} />
      </label>
      <div class="pills">
        <Pill onClick={() => attempt(use())}>{say("Use their rules")}</Pill>
      </div>
      <p role="status">{pasted && taken(pasted.name, editing.isDraft)}</p>
      {pasted?.theirs && pasted.theirs !== pasted.ours && (
        <p class="row">
          <span class="grow">{say("Their own rule: {line}", { line: pasted.theirs })}</span>
          <Pill onClick={() => editing.change("pasted", {}, inUse ? pasted.ours : pasted.theirs)}>
            {inUse ? say("Undo") : say("Use it")}
          </Pill>
        </p>
      )}
      <Faults fields={["pasted"]} />
    </div>
  );
}

interface Asking {
  question: string;
  yes: string;
  action: () => Promise<unknown>;
}

/** Keeping rules under a name. Nothing is replaced or deleted without asking. */
function Saving({ savedAs }: { savedAs: string | null }) {
  const { table } = useSession();
  const editing = useEditing();
  const [asking, setAsking] = useState<Asking | null>(null);

  async function send(work: Promise<unknown>) {
    setAsking(null);
    await work;
    reloadOffers();
  }

  async function save(name: string, replace = false) {
    if (!(await editing.settled()))
      throw new Refusal("bad_rules", say("Not saved. Fix the number marked in red first."));
    const set = { name, rules: editing.rules, line: table.view.line, replace, group: table.group };
    await send(ask("save_rule_set", set)).catch((error) => {
      const taken = asRefusal(error).details.saved_as;
      if (!table.keepsRules || !taken) throw error;
      const question = say("Replace {name} with these rules?", { name: String(taken) });
      setAsking({ question, yes: say("Replace"), action: () => save(name, true) });
    });
  }

  const askToDelete = (name: string) =>
    setAsking({
      question: say("Delete {name}? Your past games stay.", { name }),
      yes: say("Delete"),
      action: () => send(ask("delete_rule_set", { name, group: table.group })),
    });

  return (
    <>
      {savedAs ? (
        <p class="row" role="status">
          <span class="grow">{say("Saved as {name}.", { name: savedAs })}</span>
          {table.keepsRules && !asking && (
            <Pill onClick={() => askToDelete(savedAs)}>{say("Delete")}</Pill>
          )}
        </p>
      ) : (
        <OneField
          label={say("Name these rules")}
          button={say("Save")}
          initial=""
          onSubmit={(name) => attempt(save(name))}
        />
      )}
      {asking && (
        <div ref={bringIntoView} class="stack">
          <p role="alert">{asking.question}</p>
          <div class="pills">
            <Pill onClick={() => setAsking(null)}>{say("Cancel")}</Pill>
            <Pill on onClick={() => attempt(asking.action())}>
              {asking.yes}
            </Pill>
          </div>
        </div>
      )}
    </>
  );
}

function bringIntoView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}

/** It holds only for these rules at this moment of the game. */
interface Preview {
  rules: Rules;
  seq: number;
  rework: boolean;
  canRework: boolean;
  lines: string[];
  allowed: boolean;
}

/** Putting a draft of the rules into force. What it does to the game is shown first. */
function ChangeInMidGame() {
  const { table, requests } = useSession();
  const editing = useEditing();
  const [asked, setAsked] = useState<Preview | null>(null);
  const preview =
    asked?.seq === table.view.seq && sameRules(asked.rules, editing.rules) ? asked : null;

  async function look(rework: boolean) {
    if (!(await editing.settled())) return;
    const wanted = { rules: editing.rules, seq: table.view.seq, rework };
    await requests.ask("change_rules", wanted).catch((error) => {
      const { code, message, details } = asRefusal(error);
      const allowed = code === "needs_consent";
      const lines = allowed
        ? ([details.settings, details.consequences].flat() as string[])
        : [message];
      setAsked({ ...wanted, lines, allowed, canRework: rework || Boolean(details.can_rework) });
    });
  }

  const change = closing(({ rules, rework }: Preview) =>
    requests.step("change_rules", { rules, rework, consent: true }),
  );

  return (
    <div class="stack editor-preview">
      <ul role="status">
        {preview?.lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {preview?.canRework && (
        <OneOf
          options={[
            [false, say("From this turn")],
            [true, say("From the start")],
          ]}
          value={preview.rework}
          onChoose={look}
        />
      )}
      {preview?.allowed ? (
        <Button look="gold" note={say("Undo takes it back")} onClick={() => change(preview)}>
          {say("Change the rules")}
        </Button>
      ) : (
        <Button onClick={() => look(false)}>{say("See what changes")}</Button>
      )}
    </div>
  );
}
