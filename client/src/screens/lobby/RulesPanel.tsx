// The host's quick choices: a rule set, the well-known house rules, and the kind of dice.
import { Name } from "../../components/Avatar";
import { Pill } from "../../components/buttons";
import { Toggle } from "../../components/fields";
import { openSheet } from "../../components/Sheet";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { rulesOfLastTime } from "../../last-game";
import { useSession, useTable } from "../../table/session";
import type { KeyedSetting, Offers } from "../../transport/types";
import { useChangeRules } from "./change-rules";
import { Forecast } from "./Forecast";
import { sameRules } from "./offers";
import { RulesEditor } from "./RulesEditor";

export function RulesPanel({ offers }: { offers: Offers }) {
  const { table, requests } = useSession();
  const { view } = table;
  const changeRules = useChangeRules();
  const sets = ruleSets(offers, rulesOfLastTime(offers, table.owner));
  return (
    <>
      <h2>{say("Rules")}</h2>
      <div class="pills" role="group" aria-label={say("Rule sets")}>
        {!sets.some(({ rules }) => sameRules(rules, view.rules)) && (
          <Pill on onClick={() => openSheet(<RulesEditor />)}>
            {say("Your own, to {target:,}", { target: Number(view.rules.target) })}
          </Pill>
        )}
        {sets.map(({ name, rules, about }) => (
          <Pill
            title={about}
            aria-pressed={sameRules(rules, view.rules)}
            onClick={() => changeRules(rules)}
          >
            <Name>{name}</Name>
          </Pill>
        ))}
      </div>
      <div>
        {offers.settings
          .filter((setting) => setting.usual != null)
          .map((setting) => (
            <HouseRule key={setting.key} setting={setting} />
          ))}
        <Toggle
          label={say("Real dice")}
          help={say("You roll, and we keep the score.")}
          checked={view.dice === "real"}
          onChange={(on) => requests.change("configure", { dice: on ? "real" : "screen" })}
        />
      </div>
      <Forecast />
    </>
  );
}

/** The last ones used come first. */
function ruleSets({ saved, presets }: Offers, lastTime: Offers["last_rules"]) {
  const sets = [...saved.map((set) => ({ ...set, about: say("Saved rules") })), ...presets];
  const last = sets.find(({ rules }) => sameRules(rules, lastTime));
  return [
    last ?? { name: say("Last time's"), about: undefined, rules: lastTime },
    ...sets.filter((set) => set !== last),
  ];
}

function HouseRule({ setting: { key, label, help, usual, words } }: { setting: KeyedSetting }) {
  const value = useTable().view.rules[key];
  const changeRules = useChangeRules();
  const shown = value || usual;
  const amount = typeof shown === "number" ? points(shown) : words?.[String(shown)];
  const off = typeof usual === "number" ? 0 : false;
  return (
    <Toggle
      label={amount ? say("{setting}: {value}", { setting: label, value: amount }) : label}
      help={help}
      checked={Boolean(value)}
      onChange={(on) => changeRules({ [key]: on ? usual : off })}
    />
  );
}
