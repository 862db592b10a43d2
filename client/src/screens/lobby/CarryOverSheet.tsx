import type { JSX } from "preact";
import { Avatar } from "../../components/Avatar";
import { Button } from "../../components/buttons";
import { showProblem } from "../../components/Problem";
import { Sheet, thenClose } from "../../components/Sheet";
import { typedNumber } from "../../language/formats";
import { say } from "../../language/say";
import { useSession } from "../../table/session";
import { startGame } from "./start-game";

/** Start from the scores of a game that was begun on paper. */
export function CarryOverSheet() {
  const session = useSession();
  const { players } = session.table.view;
  const [first] = players;

  function start(event: JSX.TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const typed = [...new FormData(event.currentTarget)];
    const scores = typed.map(([seat, text]) => [seat, typedNumber(String(text) || "0")]);
    if (scores.some(([, score]) => Number.isNaN(score)))
      showProblem(say("Scores are numbers, such as 2,350."));
    else thenClose(startGame(session, Object.fromEntries(scores)));
  }

  return (
    <Sheet title={say("The scores so far")}>
      <form class="stack" onSubmit={start}>
        {players.map((seat) => (
          <label key={seat.id} class="row">
            <Avatar player={seat} />
            <bdi class="clip grow">{seat.name}</bdi>
            <input
              class="amount"
              name={String(seat.id)}
              inputmode="numeric"
              placeholder="0"
              autocomplete="off"
            />
          </label>
        ))}
        <Button look="gold" type="submit" note={first && say("{name} is next", first)}>
          {say("Start from here")}
        </Button>
      </form>
    </Sheet>
  );
}
