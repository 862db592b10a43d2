// The lobby's choice between taking turns and playing all at once.
import { Toggle } from "../../components/fields";
import { POCKET } from "../../edition";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import { ClockChoice } from "../audience/Switches";

export function TogetherSwitch() {
  const { table, requests } = useSession();
  const { together, clock } = table.view;
  if (POCKET) return null;
  return (
    <>
      <Toggle
        label={say("Everyone at once")}
        help={say("All play their turn at the same time.")}
        checked={together}
        onChange={(on) => requests.change("configure", { together: on })}
      />
      {(together || clock > 0) && <ClockChoice />}
    </>
  );
}
