import { closing, Dialog, MenuGroup, MenuItem } from "../../components/Dialog";
import { say } from "../../language/say";
import { openDialog } from "../../platform/navigation";
import { handOver } from "../../platform/sharing";
import { useAction } from "../../session/actions";
import { type Arguments, ask, exportFile } from "../../transport/transport";

/** Answers how the file was handed over. The user is then told of anything that it lacks. */
export async function saveExport(how: Arguments<"export">) {
  const outcome = await handOver(await exportFile(how));
  const { left_out } = await ask("last_export", { group: how.group });
  if (outcome !== "cancelled" && left_out.length) {
    openDialog(
      <Dialog title={say("Saved, but not all of it")}>
        {left_out.map((sentence) => (
          <p>{sentence}</p>
        ))}
      </Dialog>,
    );
  }
  return outcome;
}

interface Props {
  group: string;
  /** Without one, it is all of the group's. */
  game?: string;
}

export const ExportItem = (props: Props) => (
  <MenuItem opens={<ExportDialog {...props} />}>{say("Export")}</MenuItem>
);

function ExportDialog({ group, game }: Props) {
  const action = useAction();
  const save = (how: Arguments<"export">) =>
    closing(() => action.run(() => saveExport({ group, game, ...how })));

  return (
    <Dialog title={game ? say("Export this game") : say("Export every game")}>
      <MenuGroup>
        {!game && group === "home" && (
          <MenuItem note={say("All groups in one file")} onClick={save({ group: undefined })}>
            {say("Everything")}
          </MenuItem>
        )}
        <MenuItem note={say("To keep, or to import elsewhere")} onClick={save({ kind: "json" })}>
          {say("Backup")}
        </MenuItem>
        <MenuItem note={say("For a spreadsheet")} onClick={save({ kind: "csv" })}>
          {say("CSV with commas")}
        </MenuItem>
        <MenuItem
          note={say("For an Excel that writes 0,5 for a half")}
          onClick={save({ kind: "csv", semicolons: true })}
        >
          {say("CSV with semicolons")}
        </MenuItem>
      </MenuGroup>
      <p class="soft" role="status">
        {action.busy.value && say("Writing the file…")}
      </p>
    </Dialog>
  );
}
