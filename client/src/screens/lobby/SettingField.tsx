import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Select, Toggle } from "../../components/fields";
import { points, typedNumber } from "../../language/formats";
import { say } from "../../language/say";
import { useTable } from "../../table/session";
import type { KeyedSetting } from "../../transport/types";
import { useChangeRules } from "./change-rules";

/** A switch, or a choice of words, or amounts, or a choice between words and amounts. */
export function SettingField({ setting }: { setting: KeyedSetting }) {
  const { key, label, help, bounds, parts, words = {}, usual } = setting;
  const value = useTable().view.rules[key] ?? 0;
  const changeRules = useChangeRules();
  const put = (next: unknown) => changeRules({ [key]: next });
  if (typeof value === "boolean")
    return <Toggle label={label} help={help} checked={value} onChange={put} />;

  const options = Object.entries(words);
  if (bounds) options.unshift(["", parts.length ? say("Set amounts") : say("Points")]);
  const firstAmounts = parts.length ? parts.map((_, place) => (place + 1) * 1000) : usual;
  const putPart = (place: number) => (typed: unknown) =>
    changeRules((rules) => ({
      [key]: [rules[key]].flat().map((amount, at) => (at === place ? typed : amount)),
    }));

  return (
    <div class="setting">
      <p class="grow">
        {label}
        <small class="soft">{help}</small>
      </p>
      {options.length > 1 && (
        <Select
          aria-label={label}
          value={typeof value === "string" ? value : ""}
          options={options}
          onChoose={(word) => put(word || firstAmounts)}
        />
      )}
      {typeof value === "number" && (
        <Amount label={say("{setting}, amount", { setting: label })} value={value} onChange={put} />
      )}
      {Array.isArray(value) && (
        <div class="parts">
          {value.map((amount, place) => (
            // biome-ignore lint/a11y/noLabelWithoutControl: Amount is the control
            <label>
              <small class="soft">{parts[place]}</small>
              <Amount label={parts[place]} value={amount} onChange={putPart(place)} />
            </label>
          ))}
        </div>
      )}
    </div>
  );
}

interface AmountProps {
  label?: string;
  value: number;
  /** Text that is no number is passed on, so that the refusal can say what would do. */
  onChange: (typed: number | string) => Promise<boolean>;
}

/** What is typed shows until it has been answered. Then the amount in force does. */
function Amount({ label, value, onChange }: AmountProps) {
  const [typed, setTyped] = useState<string | null>(null);

  async function send({ currentTarget: { value: text } }: JSX.TargetedEvent<HTMLInputElement>) {
    const amount = typedNumber(text || "0");
    await onChange(Number.isNaN(amount) ? text : amount);
    setTyped((since) => (since === text ? null : since));
  }

  return (
    <input
      class="amount"
      aria-label={label}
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
