// The start page's cards of games under way.

import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { Avatar } from "../../components/Avatar";
import { Button, CardButton, IconButton } from "../../components/buttons";
import { Dialog, useCloseWhen } from "../../components/Dialog";
import { Picture } from "../../components/Picture";
import { isolated, listed } from "../../language/formats";
import { say, sayCounted } from "../../language/say";
import { useAction } from "../../session/actions";
import { askForMyGames, putAway, watchGames } from "../../session/my-games";
import { enterAsHost } from "../../session/tickets";
import { ask, hasGuests } from "../../transport/transport";
import type { GameCard, PlayerView, Unfinished } from "../../transport/types";

const MOST_SHOWN = 3;

/** Null until the application has said. The pocket fills it in before that. */
export const myGames = signal<GameCard[] | null>(null);

/** `unfinished` is the owner's latest game, which may have been played in the terminal. */
export function MyGames({ unfinished }: { unfinished?: Unfinished | null }) {
  const [answered, setAnswered] = useState(false);
  useLayoutEffect(() => {
    let wanted = true;
    function show(cards: GameCard[]) {
      myGames.value = cards;
      setAnswered(true);
      wanted = hasGuests() && cards.length > 0;
    }
    watchGames(askForMyGames, show, () => wanted);
    return () => {
      wanted = false;
      myGames.value = null;
    };
  }, []);

  const cards = myGames.value ?? [];
  const elsewhere = answered && !cards.some(({ game }) => game === unfinished?.game);
  return (
    <>
      {cards.slice(0, MOST_SHOWN).map((card) => (
        <Card key={card.code} card={card} />
      ))}
      {unfinished && elsewhere && <CarryOn {...unfinished} />}
      {cards.length > MOST_SHOWN && (
        <Button look="text" opens={<AllGames />}>
          {sayCounted("{count} more game", "{count} more games", cards.length - MOST_SHOWN)}
        </Button>
      )}
    </>
  );
}

function AllGames() {
  const cards = myGames.value ?? [];
  useCloseWhen(!cards.length);
  function hide(card: GameCard) {
    putAway(card);
    myGames.value = cards.filter((other) => other !== card);
  }
  return (
    <Dialog title={say("Your games")}>
      {cards.map((card) => (
        <div key={card.code} class="row">
          <div class="grow">
            <Card card={card} />
          </div>
          <IconButton icon="close" label={say("Hide this game")} onClick={() => hide(card)} />
        </div>
      ))}
    </Dialog>
  );
}

function Card({ card }: { card: GameCard }) {
  const you = card.players.find(({ id }) => id === card.you);
  const others = card.players.filter((player) => player !== you && !player.away);
  const [best] = others.sort((a, b) => b.score - a.score);
  const face = best ?? you;
  return (
    <CardButton
      to={`/t/${card.code}`}
      marked={card.yours}
      picture={face && <Avatar player={{ ...face, offline: undefined }} />}
      note={card.phase === "lobby" ? named(others) : scores(you, best)}
    >
      {heading(card, others)}
    </CardButton>
  );
}

export function heading({ phase, you, yours, current, winners }: GameCard, others: PlayerView[]) {
  if (phase === "lobby") return say("Not started yet");
  if (phase === "over") return say("Won by {names}", { names: listed(winners.map(isolated)) });
  // A device that plays for several, as a scorekeeper's does, has no "you".
  if (yours && you !== null)
    return others.length
      ? say("Your turn against {names}", { names: named(others) })
      : say("Your turn");
  if (!yours && (you === null || !others.length)) return say("Carry on");
  if (current) return say("{name}'s turn", { name: isolated(current) });
  return yours ? say("Carry on") : say("Waiting for the others");
}

function named(players: PlayerView[]) {
  const [first = "", ...rest] = players.map(({ name }) => isolated(name));
  if (rest.length < 2) return listed([first, ...rest]);
  return sayCounted("{name} and {count} other", "{name} and {count} others", rest.length, {
    name: first,
  });
}

function scores(you?: PlayerView, best?: PlayerView) {
  if (you && best) return say("{best:,} to {next:,}", { best: you.score, next: best.score });
  const leader = you ?? best;
  return leader && leads(leader.name, leader.score);
}

const leads = (name: string, score: number) =>
  score
    ? say("{name} leads with {score:,}", { name: isolated(name), score })
    : say("Nobody has scored yet");

function CarryOn({ game, leader, score }: Unfinished) {
  const action = useAction();
  const resume = () => action.run(() => enterAsHost(ask("carry_on", { game })));
  return (
    <CardButton picture={<Picture of="🎲" />} note={leads(leader, score)} onClick={resume}>
      {say("Carry on")}
    </CardButton>
  );
}
