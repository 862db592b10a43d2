import "./start.css";
import { useRef } from "preact/hooks";
import { Button } from "../../components/buttons";
import { CodeForm } from "../../components/CodeForm";
import { Dice } from "../../components/Dice";
import { LanguageChoice } from "../../components/LanguageChoice";
import { Link } from "../../components/Link";
import { useLoad } from "../../components/loading";
import { useDocument } from "../../components/Page";
import { attempt, Problem } from "../../components/Problem";
import { points } from "../../language/formats";
import { say, sayWith } from "../../language/say";
import { rulesOfLastTime } from "../../last-game";
import { go } from "../../navigation";
import { enterAsHost, lastTable, type Way } from "../../tickets";
import { asRefusal } from "../../transport/refusal";
import { ask } from "../../transport/transport";
import type { Unfinished } from "../../transport/types";

export function Start() {
  const welcome = useLoad(() => ask("welcome", {})).value;
  const once = useOnce();
  useDocument(say("Farkle"), { scaled: true });

  const open = (way: Way) =>
    once(async () => {
      const [offers, { owner }] = await Promise.all([
        ask("choices", {}),
        welcome ?? ask("welcome", {}),
      ]);
      const rules = rulesOfLastTime(offers, owner);
      enterAsHost(
        await ask("open_table", { rules, dice: way === "score" ? "real" : "screen" }),
        way,
      );
    });

  return (
    <main class="start stack narrow">
      <div class="logo">
        <Dice faces={[1, 5]} />
        <h1 class="brand">{say("Farkle")}</h1>
      </div>
      <Problem />
      <Button
        look="gold"
        note={say("big screen, everyone joins by phone")}
        onClick={() => open("party")}
      >
        {say("Start a party")}
      </Button>
      <Button note={say("pass it round, or take on the bots")} onClick={() => open("device")}>
        {say("Play on this device")}
      </Button>
      <Button note={say("you have real dice")} onClick={() => open("score")}>
        {say("Keep score")}
      </Button>
      {welcome && <CarryOn unfinished={welcome.unfinished} />}
      <CodeForm />
      <nav class="pills" aria-label={say("More")}>
        <Link class="pill" to="/rules">
          {say("How to play")}
        </Link>
        {welcome?.owner && (
          <>
            <Link class="pill" to="/history">
              {say("History")}
            </Link>
            <Link class="pill" to="/stats">
              {say("Statistics")}
            </Link>
            <Link class="pill" to="/phone">
              {say("History on a phone")}
            </Link>
          </>
        )}
        <LanguageChoice />
      </nav>
    </main>
  );
}

/** Does something that ends by leaving the screen. A second tap meanwhile is ignored. */
function useOnce() {
  const busy = useRef(false);
  return async (work: () => Promise<void>) => {
    if (busy.current) return;
    busy.current = true;
    busy.current = await attempt(work());
  };
}

/** The table that this device was last at if its game is still on, or else the owner's game. */
function CarryOn({ unfinished }: { unfinished: Unfinished | null }) {
  const { value: view, loading } = useLoad(viewOfLastTable);
  const once = useOnce();
  if (loading) return null;

  // The server may know of a game played more lately, perhaps in the terminal.
  const superseded = unfinished && unfinished.game !== view?.game;
  if (view && view.phase !== "over" && view.players.length && !superseded) {
    const [leader] = view.players.filter((seat) => seat.playing).sort((a, b) => b.score - a.score);
    return (
      <button type="button" class="card carry-on" onClick={() => go(`/t/${view.code}`)}>
        {leader?.score ? leads(leader.name, leader.score) : say("Back to table {code}", view)} ›
      </button>
    );
  }
  if (!unfinished) return null;
  const { game, leader, score } = unfinished;
  const resume = () => once(async () => enterAsHost(await ask("carry_on", { game })));
  return (
    <button type="button" class="card carry-on" onClick={resume}>
      {score ? leads(leader, score) : say("Carry on: nobody has scored yet")} ›
    </button>
  );
}

const leads = (name: string, score: number) =>
  sayWith("Carry on: {name} leads with {score}", { name: <bdi>{name}</bdi>, score: points(score) });

async function viewOfLastTable() {
  const code = lastTable.value;
  try {
    return code ? await ask("view", { code }) : null;
  } catch (error) {
    if (asRefusal(error).code === "no_such_table") lastTable.value = null;
    return null;
  }
}
