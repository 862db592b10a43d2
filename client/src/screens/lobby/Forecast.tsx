import { useLoad } from "../../components/loading";
import { say } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import { Lengths } from "../together/Lengths";

const PATIENCE_MS = 120_000;

/** What these rules do to the evening. */
export const Forecast = () => (useTable().view.players.length ? <Sentence /> : null);

function Sentence() {
  const { table, requests } = useSession();
  const { rules } = table.view;
  const load = () => requests.ask("forecast", {}, PATIENCE_MS);
  const { value, refusal, loading } = useLoad(load, [rules, table.lineUp.length]);
  return (
    <p class="soft forecast">
      {refusal?.message ??
        (loading ? say("Working out how long that takes…") : value && <Lengths forecast={value} />)}
    </p>
  );
}
