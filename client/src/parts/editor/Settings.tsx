// What an editor works on, and its fields, which are made from the engine's own declarations.

import { type Signal, signal } from "@preact/signals";
import { createContext, type JSX } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { Pill } from "../../components/buttons";
import { Select, Toggle } from "../../components/fields";
import { points, typedNumber } from "../../language/formats";
import { say } from "../../language/say";
import { stored } from "../../platform/storage";
import type { Session } from "../../session/session";
import { asRefusal } from "../../transport/refusal";
import { ask } from "../../transport/transport";
import type { KeyedSetting, Question, View } from "../../transport/types";

export type Rules = View["rules"];
type Changes = Record<string, unknown>;

/** What each house rule was set to before it was switched off. */
export const lastAmounts = stored<Rules>("house-rules", {});

export const sameRules = (one: Rules, other: Rules) =>
  JSON.stringify(one) === JSON.stringify(other);

/** The rules that an editor works on: a lobby's own, or in mid-game a draft. */
export class Editing {
  /** Why a field's text was refused, by the field's name, until it is mended or put back. */
  readonly faults = signal<Record<string, string>>({});
  /** The fields that are typed in. A refused switch springs back, but refused text stays. */
  readonly typedIn = new Set<string>();
  private readonly draft?: Signal<Rules>;

  constructor(private readonly session: Session) {
    const { phase, rules } = session.table.view;
    if (phase !== "lobby") this.draft = signal(rules);
  }

  get isDraft() {
    return Boolean(this.draft);
  }

  get rules() {
    return this.draft?.value ?? this.session.table.view.rules;
  }

  /** Changes are worked out when their turn to be sent comes, so that quick ones build on each
   * other. A refusal is kept as the fault of `field`. Answers whether it was done. */
  change(field: string, changes: Changes | ((rules: Rules) => Changes), line?: string) {
    const { requests } = this.session;
    return requests.inOrder(async () => {
      const before = this.rules;
      const rules = { ...before, ...(typeof changes === "function" ? changes(before) : changes) };
      try {
        if (this.draft) this.draft.value = (await ask("check_rules", { rules })).rules;
        if (!this.draft || line !== undefined)
          await requests.apply("configure", { rules: this.draft ? null : rules, line });
      } catch (error) {
        this.faults.value = { ...this.faults.value, [field]: asRefusal(error).message };
        return false;
      }
      const switchedOff = Object.entries(before).filter(([key, was]) => was && !this.rules[key]);
      lastAmounts.value = { ...lastAmounts.value, ...Object.fromEntries(switchedOff) };
      const stays = ([other]: [string, string]) => other !== field && this.typedIn.has(other);
      this.faults.value = Object.fromEntries(Object.entries(this.faults.value).filter(stays));
      return true;
    });
  }

  clear(field: string) {
    const { [field]: _, ...others } = this.faults.value;
    this.faults.value = others;
  }

  /** Waits for the changes on their way, and answers whether every field was taken. If not, the
   * first that was refused is shown. */
  async settled() {
    // Safari leaves the focus in a field when a button is tapped, so its text is not yet sent.
    document.querySelector<HTMLElement>(".editor-amount:focus, .own-line :focus")?.blur();
    await this.session.requests.inOrder(async () => {});
    const field = Object.keys(this.faults.value).find((each) => this.typedIn.has(each));
    if (field) setTimeout(() => showFault(field));
    return !field;
  }
}

/** It may be in a group that is folded away. */
function showFault(field: string) {
  const fault = document.getElementById(`fault-${field}`);
  fault?.closest("details")?.setAttribute("open", "");
  document.querySelector<HTMLElement>(`[aria-describedby="fault-${field}"]`)?.focus();
  fault?.scrollIntoView({ block: "center" });
}

export const EditingContext = createContext<Editing | null>(null);
export const useEditing = () => useContext(EditingContext) as Editing;

/** Why these fields were refused, if any were. */
export function Faults({ fields }: { fields: string[] }) {
  const faults = useEditing().faults.value;
  return (
    <>
      {fields
        .filter((field) => faults[field])
        .map((field) => (
          <p key={field} id={`fault-${field}`} class="problem" role="alert">
            {faults[field]}
          </p>
        ))}
    </>
  );
}

/** The few plain questions that lead most groups to their own rules. */
export function Questions({
  questions,
  settings,
}: {
  questions: Question[];
  settings: KeyedSetting[];
}) {
  const editing = useEditing();
  return (
    <>
      {questions.map(({ text, answers, key, part }, place) => {
        const field = `question-${place}`;
        const setting = settings.find((each) => each.key === key);
        const label = setting?.parts[part ?? -1] ?? setting?.label ?? "";
        return (
          <fieldset key={text}>
            <legend>{text}</legend>
            <div class="pills">
              {answers.map(({ label, changes, chosen }) => (
                <Pill
                  key={label}
                  aria-pressed={chosen}
                  onClick={() => editing.change(`${field}-answer`, changes)}
                >
                  {label}
                </Pill>
              ))}
              {key && (
                <label class="row other-amount">
                  <small class="soft">{label}</small>
                  <Amount
                    key={key}
                    field={field}
                    setting={key}
                    part={part}
                    label={say("{setting}, any amount", { setting: label })}
                  />
                </label>
              )}
            </div>
            <Faults fields={[field, `${field}-answer`]} />
          </fieldset>
        );
      })}
    </>
  );
}

/** A switch, or a choice of words, or amounts, or a choice between words and amounts. */
export function SettingField({ setting }: { setting: KeyedSetting }) {
  const { key, label, help, bounds, parts, words = {}, usual } = setting;
  const editing = useEditing();
  const value = editing.rules[key] ?? 0;
  const put = (next: unknown) => editing.change(key, { [key]: next });
  const partFields = parts.map((_, part) => `${key}-${part}`);

  if (typeof value === "boolean") {
    return (
      <>
        <Toggle label={label} help={help} checked={value} onChange={put} />
        <Faults fields={[key]} />
      </>
    );
  }

  const options = Object.entries(words);
  if (bounds) options.unshift(["", parts.length ? say("Fixed points") : say("Points")]);
  const earlier = lastAmounts.value[key];
  const firstAmounts = parts.length
    ? parts.map((_, part) => (part + 1) * 1000)
    : typeof earlier === "number"
      ? earlier
      : usual;

  return (
    <div class="setting row spread">
      <p class="grow">
        {label}
        <small class="soft">{help}</small>
      </p>
      <div class="row">
        {options.length > 1 && (
          <Select
            aria-label={label}
            value={typeof value === "string" ? value : ""}
            options={options}
            onChoose={(word) => put(word || firstAmounts)}
          />
        )}
        {typeof value === "number" && (
          <Amount field={key} setting={key} label={say("{setting}, amount", { setting: label })} />
        )}
      </div>
      {Array.isArray(value) && (
        <div class="columns">
          {parts.map((name, part) => (
            <label key={name} class="stack tight">
              <small class="soft">{name}</small>
              <Amount field={`${key}-${part}`} setting={key} part={part} label={name} />
            </label>
          ))}
        </div>
      )}
      <Faults fields={[key, ...partFields]} />
    </div>
  );
}

interface Props {
  /** Names this field among the editor's. */
  field: string;
  label: string;
  setting: string;
  /** Which of the setting's amounts, if it has several. */
  part?: number | null;
}

/** One amount of the rules. What was typed stays until it is taken, with the reason if it is not. */
export function Amount({ field, label, setting, part }: Props) {
  const editing = useEditing();
  const [typed, setTyped] = useState<string | null>(null);
  const amounts = (rules: Rules) => [rules[setting]].flat();
  const value = Number(amounts(editing.rules)[part ?? 0]);
  const fault = editing.faults.value[field];

  // A refused text gives way when the amount is set by other means, or its field goes.
  useEffect(() => () => editing.clear(field), [editing, field, value]);
  useEffect(() => {
    if (!fault) setTyped(null);
  }, [fault]);

  async function send({ currentTarget: { value: text } }: JSX.TargetedEvent<HTMLInputElement>) {
    // Text that is no number is passed on, so that the refusal can say what would do.
    const number = typedNumber(text || "0");
    const amount = Number.isNaN(number) ? text : number;
    editing.typedIn.add(field);
    const taken = await editing.change(field, (rules) => ({
      [setting]:
        part == null ? amount : amounts(rules).map((was, at) => (at === part ? amount : was)),
    }));
    if (taken) setTyped((since) => (since === text ? null : since));
  }

  return (
    <input
      class="editor-amount"
      aria-label={label}
      aria-invalid={Boolean(fault)}
      aria-describedby={fault && `fault-${field}`}
      inputmode="numeric"
      value={typed ?? points(value)}
      onFocus={(event) => event.currentTarget.select()}
      onMouseDown={takeFocus}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={send}
    />
  );
}

/** Safari would put a caret in the selected amount, and typing would add to it. */
function takeFocus(event: JSX.TargetedMouseEvent<HTMLInputElement>) {
  if (document.activeElement === event.currentTarget) return;
  event.preventDefault();
  event.currentTarget.focus();
}
