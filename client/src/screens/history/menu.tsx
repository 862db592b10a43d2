// What lies behind the menu of a group's page.
import { useState } from "preact/hooks";
import { Button, Pill } from "../../components/buttons";
import { Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { say } from "../../language/say";
import { ShareSeason } from "../../parts/season/Share";
import { groupAddress } from "../../parts/season/seasons";
import { go } from "../../platform/navigation";
import { ExportItem } from "./Export";
import { FacesItem, Records } from "./figures";
import { type Filter, filterAddress, type GroupPage, seasonOf } from "./filter";
import { ImportItem } from "./Import";

export function GroupMenu(props: GroupPage & { onFiles: (files: File[]) => void }) {
  const { about, filter, standings, player, onFiles } = props;
  const { records, players } = standings;
  const allRecords = (
    <Dialog title={say("All records")}>
      <Records group={about.id} records={records} />
    </Dialog>
  );
  const sharing = (
    <Dialog title={say("Share")}>
      <ShareSeason group={about.id} season={seasonOf(filter)} />
    </Dialog>
  );
  return (
    <Dialog title={say("Menu")}>
      <MenuGroup>
        <MenuItem opens={<Dates filter={filter} />}>{say("Other dates")}</MenuItem>
        {records.length > 0 && <MenuItem opens={allRecords}>{say("All records")}</MenuItem>}
        <FacesItem {...(player ?? standings).faces} />
        {players.length > 0 && <MenuItem opens={sharing}>{say("Share")}</MenuItem>}
      </MenuGroup>
      <MenuGroup>
        {about.organiser && <ImportItem onFiles={onFiles} />}
        {about.organiser && <ExportItem group={about.id} />}
        <MenuItem to={`${groupAddress(about.id)}/settings`}>{say("People and settings")}</MenuItem>
      </MenuGroup>
    </Dialog>
  );
}

function Dates({ filter }: { filter: Filter }) {
  const [dates, setDates] = useState({ since: filter.since, until: filter.until });
  const show = (chosen: typeof dates) => go(filterAddress({ ...filter, season: "", ...chosen }));
  const year = new Date().getFullYear();

  function submit(event: Event) {
    event.preventDefault();
    show(dates);
  }

  const field = (end: keyof typeof dates, label: string, limits: object) => (
    <label class="stack tight">
      {label}
      <input
        type="date"
        value={dates[end]}
        onInput={({ currentTarget }) => setDates({ ...dates, [end]: currentTarget.value })}
        {...limits}
      />
    </label>
  );
  return (
    <Dialog title={say("Other dates")}>
      <div class="pills">
        {[year - 1, year - 2, year - 3].map((past) => (
          <Pill onClick={() => show({ since: `${past}-01-01`, until: `${past}-12-31` })}>
            {past}
          </Pill>
        ))}
      </div>
      <form class="stack" onSubmit={submit}>
        <div class="columns history-dates">
          {field("since", say("First day"), {})}
          {field("until", say("Last day"), { min: dates.since })}
        </div>
        <Button look="gold" type="submit">
          {say("Show these dates")}
        </Button>
      </form>
    </Dialog>
  );
}
