// Every setting. The fields are made from the engine's own declarations.
import "./rules-editor.css";
import { Pill } from "../../components/buttons";
import { OneField } from "../../components/fields";
import { Loaded } from "../../components/loading";
import { attempt } from "../../components/Problem";
import { Confirm, openSheet, Sheet } from "../../components/Sheet";
import { say } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import { ask } from "../../transport/transport";
import type { Offers } from "../../transport/types";
import { Forecast } from "./Forecast";
import { reloadOffers, sameRules, useOffers } from "./offers";
import { SettingField } from "./SettingField";

export function RulesEditor() {
  const offers = useOffers();
  return (
    <Sheet title={say("All settings")} wide>
      {offers.value ? (
        <Settings offers={offers.value} />
      ) : (
        <Loaded from={offers}>{() => null}</Loaded>
      )}
    </Sheet>
  );
}

function Settings({ offers: { settings, saved, groups } }: { offers: Offers }) {
  const { view } = useTable();
  const set = saved.find(({ rules }) => sameRules(rules, view.rules));
  return (
    <>
      <div class="card stack">
        <Forecast />
        {set ? <SavedAs name={set.name} /> : <SaveForm />}
      </div>
      {/* The end and the house rules come first, being changed most. */}
      {Object.entries(groups)
        .reverse()
        .map(([group, heading]) => (
          <section key={group} class="settings">
            <h3>{heading}</h3>
            {group === "scoring" && <small class="soft">{say("0 does not score.")}</small>}
            {settings
              .filter((setting) => setting.group === group)
              .map((setting) => (
                <SettingField key={setting.key} setting={setting} />
              ))}
          </section>
        ))}
    </>
  );
}

function SaveForm() {
  const { table, requests } = useSession();
  async function save(name: string) {
    await requests.changesDone();
    return attempt(ask("save_rule_set", { name, rules: table.view.rules }).then(reloadOffers));
  }
  return <OneField label={say("Name these rules")} button={say("Save")} onSubmit={save} />;
}

function SavedAs({ name }: { name: string }) {
  const remove = () => attempt(ask("delete_rule_set", { name }).then(reloadOffers));
  const askFirst = () =>
    openSheet(
      <Confirm question={say("Delete {name}?", { name })} yes={say("Delete")} action={remove}>
        {say("Games played under these rules are kept.")}
      </Confirm>,
    );
  return (
    <p class="row" role="status">
      <bdi class="grow">{say("Saved as {name}.", { name })}</bdi>
      {useTable().owner && <Pill onClick={askFirst}>{say("Delete")}</Pill>}
    </p>
  );
}
