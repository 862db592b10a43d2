// What most hosts change: the rule set, the target, the three house rules and the kind of dice.
import "./editor.css";
import { useState } from "preact/hooks";
import { Name } from "../../components/Avatar";
import { Button, Pill } from "../../components/buttons";
import { closing, Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { Toggle } from "../../components/fields";
import { points } from "../../language/formats";
import { say } from "../../language/say";
import { lastTime } from "../../session/last-game";
import { useSession } from "../../session/session";
import type { KeyedSetting, Offers } from "../../transport/types";
import { useOffers } from "./offers";
import { RulesEditor } from "./RulesEditor";
import {
  Amount,
  Editing,
  EditingContext,
  Faults,
  lastAmounts,
  type Rules,
  sameRules,
  useEditing,
} from "./Settings";

/** More sets than this are a step further in. */
const SETS_IN_SIGHT = 3;

interface RuleSet {
  name: string;
  about: string;
  rules: Rules;
  line: string;
}

export function QuickRules() {
  const session = useSession();
  const { table, requests } = session;
  const { view } = table;
  const offers = useOffers().value;
  const [editing] = useState(() => new Editing(session));
  const [goal, label] = view.rounds ? ["rounds", say("Rounds")] : ["target", say("Play to")];
  const settled = () => editing.settled();
  return (
    <Dialog title={say("Change the rules")}>
      <EditingContext.Provider value={editing}>
        {offers && <RuleSets offers={offers} />}
        <MenuGroup>
          <label class="row">
            <span class="grow">{label}</span>
            <Amount key={goal} field="goal" setting={goal} label={label} />
          </label>
          {offers?.settings
            .filter((setting) => setting.usual != null)
            .map((setting) => (
              <HouseRule key={setting.key} setting={setting} />
            ))}
        </MenuGroup>
        <Faults fields={["goal", "switch"]} />
        <MenuGroup>
          <Toggle
            label={say("Real dice")}
            help={say("You roll, and we keep the score.")}
            checked={view.dice === "real"}
            onChange={(on) => requests.change("configure", { dice: on ? "real" : "screen" })}
          />
          <MenuItem onClick={closing(settled, <RulesEditor />)}>{say("Our own rules")}</MenuItem>
        </MenuGroup>
        <Button look="gold" onClick={closing(settled)}>
          {say("Done")}
        </Button>
      </EditingContext.Provider>
    </Dialog>
  );
}

function RuleSets({ offers }: { offers: Offers }) {
  const { table, requests } = useSession();
  const [all, showAll] = useState(false);
  const sets = ruleSets(offers, lastTime(offers).rules, table.view.line);
  const chosen = sets.find(({ rules }) => sameRules(rules, table.view.rules));
  const inSight = sets.filter((set, place) => all || place < SETS_IN_SIGHT || set === chosen);
  return (
    <>
      <div class="pills" role="group" aria-label={say("Rule sets")}>
        {inSight.map(({ name, rules, line }) => (
          <Pill
            key={name}
            aria-pressed={name === chosen?.name}
            onClick={() => requests.change("configure", { rules, line })}
          >
            <Name>{name}</Name>
          </Pill>
        ))}
        {!all && <Pill onClick={() => showAll(true)}>{say("More…")}</Pill>}
      </div>
      <p class="soft">{chosen?.about ?? say("Your own rules.")}</p>
    </>
  );
}

/** Last time's come first, then the two best-known presets, the group's own, and the rest. */
function ruleSets({ saved, presets }: Offers, lastRules: Rules, lineNow: string): RuleSet[] {
  // A line that was typed here and not saved would be lost, so it stays until another replaces it.
  const line = saved.some((set) => set.line === lineNow) ? "" : lineNow;
  const own = saved.map((set) => ({
    ...set,
    about: set.line || say("Saved rules"),
    line: set.line || line,
  }));
  const known = presets.map((preset) => ({ ...preset, line }));
  const last = [...own, ...known].find(({ rules }) => sameRules(rules, lastRules)) ?? {
    name: say("Same as last time"),
    about: say("The rules of your last game"),
    rules: lastRules,
    line,
  };
  return [...new Set([last, ...known.slice(0, 2), ...own, ...known])];
}

function HouseRule({ setting: { key, label, help, usual, words } }: { setting: KeyedSetting }) {
  const editing = useEditing();
  const value = editing.rules[key];
  const whenOn = value || lastAmounts.value[key] || usual;
  const amount = typeof whenOn === "number" ? points(whenOn) : words?.[String(whenOn)];
  const whenOff = typeof usual === "number" ? 0 : false;
  return (
    <Toggle
      label={amount ? say("{setting}: {value}", { setting: label, value: amount }) : label}
      help={help}
      checked={Boolean(value)}
      onChange={(on) => editing.change("switch", { [key]: on ? whenOn : whenOff })}
    />
  );
}
