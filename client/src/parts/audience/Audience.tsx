// What the room does while somebody else plays: calling the next roll, and reacting.
import "./calls.css";
import "./reactions.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Avatar, Name } from "../../components/Avatar";
import { Button, Control } from "../../components/buttons";
import { classes } from "../../components/classes";
import { Dialog } from "../../components/Dialog";
import { Picture } from "../../components/Picture";
import { isolated, listed, percent, points } from "../../language/formats";
import { say, sayAs, sayCounted } from "../../language/say";
import { randomToken } from "../../platform/helpers";
import { useTimer } from "../../platform/timer";
import { attempt } from "../../session/actions";
import { useSession, useTable } from "../../session/session";
import type { Table } from "../../session/table";
import { changeTicket } from "../../session/tickets";
import { type Arguments, ask, hasGuests } from "../../transport/transport";
import type { CallerView, CallOdds, ReactionView } from "../../transport/types";

function CallKeys() {
  const { view, current, you } = useTable();
  const { next_roll: roll, call_odds: odds } = view;
  if (roll == null || !odds || !current || current === you) return null;
  return (
    <section class="calls" aria-labelledby="next-roll">
      <h2 id="next-roll" dir="auto">
        {sayCounted("If {name} rolls {count} die…", "If {name} rolls {count} dice…", odds.dice, {
          name: isolated(current.name),
        })}
      </h2>
      <Keys roll={roll} odds={odds} />
      <OwnTally />
    </section>
  );
}

function Keys({ roll, odds }: { roll: number; odds: CallOdds }) {
  const { table, requests } = useSession();
  // A tap shows at once, until the table has it too.
  const [tapped, setTapped] = useState<{ roll: number; side: Call }>();
  const taken = ownCaller(table)?.side;
  const called = tapped?.roll === roll ? tapped.side : taken;
  const closed = !table.online || Boolean(table.flight);
  useLayoutEffect(() => {
    if (taken === tapped?.side) setTapped(undefined);
  }, [taken, tapped]);

  async function call(side: Call) {
    setTapped({ roll, side });
    if (!(await attempt(requests.inOrder(() => sendCall(table, roll, side))))) setTapped(undefined);
  }

  function key(side: Call, label: string, chance: number) {
    const off = closed || !chance;
    return (
      <Button
        class={side}
        data-key={side.charAt(0)}
        note={percent(chance)}
        aria-pressed={called === side}
        aria-disabled={off}
        onClick={() => off || call(side)}
      >
        {label}
      </Button>
    );
  }

  return (
    <div class="actions">
      {key("scores", sayAs("a call that a roll will score", "Scores"), 1 - odds.farkle_chance)}
      {key("farkle", sayAs("a lost turn", "Farkle"), odds.farkle_chance)}
    </div>
  );
}

function OwnTally() {
  const { made = 0, right = 0, called_it } = ownCaller(useTable()) ?? {};
  return (
    <Control class="own-tally soft" opens={<CallsDialog />}>
      {called_it && <b class="accent">{say("Right!")} </b>}
      {made
        ? say("You have called {right} of {made}", { right, made })
        : say("Guess, just for fun")}
    </Control>
  );
}

export function WaitingKeys() {
  const { holdsDice, isBigScreen } = useTable();
  if (!hasGuests() || holdsDice || isBigScreen) return null;
  return (
    <>
      <CallKeys />
      <ReactionKeys />
    </>
  );
}

/** More than these are counted instead. */
const MOST_FACES = 7;
const MOST_NAMES = 3;

const nameOf = (table: Table, { seat }: CallerView) =>
  table.player(seat)?.name ?? say("A spectator");

function Face({ seat }: { seat: number | null }) {
  const player = useTable().player(seat);
  if (player) return <Avatar player={player} />;
  return (
    <span class="avatar" aria-hidden="true">
      <Picture of="👀" />
    </span>
  );
}

/** For a large screen: the chances of the next roll, and under each who has called it. */
export function Odds({ risk }: { risk?: number }) {
  return (
    <div
      class={classes("calls-odds", risk === undefined && "unknown")}
      style={{ "--risk": risk ?? 0 }}
    >
      <b>{say("Scores {chance}", { chance: percent(1 - (risk ?? 0)) })}</b>
      <b class="problem">{say("Farkle {chance}", { chance: percent(risk ?? 0) })}</b>
      <span class="bar" />
      <OnSide side="scores" />
      <OnSide side="farkle" />
    </div>
  );
}

function OnSide({ side }: { side: Call }) {
  const table = useTable();
  const callers = table.view.callers?.filter((caller) => caller.side === side) ?? [];
  if (!callers.length) return <span class="callers" />;
  const names = listed(callers.map((caller) => nameOf(table, caller)));
  const label =
    side === "scores"
      ? say("Calling a score: {names}", { names })
      : say("Calling a farkle: {names}", { names });
  return (
    <span class="callers row tight" role="img" aria-label={label}>
      {callers.slice(0, MOST_FACES).map(({ id, seat }) => (
        <Face key={id} seat={seat} />
      ))}
      {callers.length > MOST_FACES && <b>+{callers.length - MOST_FACES}</b>}
    </span>
  );
}

/** Who was right about the last roll. A turn's moment gives the `callers` that it began with. */
export function CalledIt({ callers }: { callers?: readonly CallerView[] }) {
  const table = useTable();
  const right = (callers ?? table.view.callers ?? []).filter((caller) => caller.called_it);
  if (!right.length) return null;
  const seated = right.flatMap(({ seat }) => table.player(seat)?.name ?? []);
  const names = seated.slice(0, right.length > MOST_NAMES ? MOST_NAMES - 1 : MOST_NAMES);
  const more = right.length - names.length;
  const others =
    seated.length === names.length
      ? sayCounted("{count} spectator", "{count} spectators", more)
      : sayCounted("{count} other", "{count} others", more);
  const all = listed([...names.map(isolated), ...(more ? [others] : [])]);
  return (
    <p class="chip">
      {sayCounted("{names} called it", "{names} called it", right.length, { names: all })}
    </p>
  );
}

function CallsDialog() {
  const table = useTable();
  const own = ownCaller(table);
  const callers = (table.view.callers ?? []).filter(({ made }) => made);
  return (
    <Dialog title={say("Calls")}>
      <p class="soft">
        {say("The less likely a right call was, the more it counts. Calls never change the score.")}
      </p>
      <ol class="stack">
        {callers
          .sort((a, b) => b.points - a.points)
          .map((caller) => (
            <li key={caller.id} class={classes("row", caller === own && "accent")}>
              <Face seat={caller.seat} />
              <Name>{caller === own ? say("You") : nameOf(table, caller)}</Name>
              <small class="soft grow">
                {say("{right} of {made}", { right: caller.right, made: caller.made })}
              </small>
              <b>{points(caller.points)}</b>
            </li>
          ))}
      </ol>
    </Dialog>
  );
}

/** A little more than the table's own limit, so that a tap is not refused. */
const PAUSE_MS = 1700;
const FLOATING_MS = 2800;

const REACTIONS: Record<Reaction, { emoji: string; name: () => string }> = {
  clap: { emoji: "👏", name: () => say("Applause") },
  gasp: { emoji: "😱", name: () => say("Gasp") },
  laugh: { emoji: "😂", name: () => say("Laughter") },
  fire: { emoji: "🔥", name: () => say("On fire") },
  chicken: { emoji: "🐔", name: () => say("Chicken") },
};

export function ReactionKeys() {
  const table = useTable();
  const [sent, setSent] = useState<Reaction>();
  useTimer(Boolean(sent) && PAUSE_MS, () => setSent(undefined));
  if (!table.view.reactions) return null;

  function send(reaction: Reaction) {
    if (sent) return;
    setSent(reaction);
    attempt(sendReaction(table, reaction));
  }

  return (
    <div class="reactions row middle" role="group" aria-label={say("Reactions")}>
      {(Object.keys(REACTIONS) as Reaction[]).map((reaction) => (
        <button
          key={reaction}
          type="button"
          class={reaction === sent ? "sent" : undefined}
          aria-label={REACTIONS[reaction].name()}
          aria-disabled={Boolean(sent)}
          onClick={() => send(reaction)}
        >
          <Picture of={REACTIONS[reaction].emoji} />
        </button>
      ))}
    </div>
  );
}

/** They rise over whatever screen is up, and take no taps. */
export function FloatingReactions() {
  const table = useTable();
  const { reacted } = table.newest;
  const known = useRef(reacted);
  const [floating, setFloating] = useState<ReactionView[]>([]);

  useLayoutEffect(() => {
    const fresh = reacted.filter(({ n }) => !known.current.some((seen) => seen.n === n));
    if (!fresh.length) return;
    known.current = reacted;
    setFloating((all) => [...all, ...fresh]);
    setTimeout(() => setFloating((all) => all.filter((one) => !fresh.includes(one))), FLOATING_MS);
  }, [reacted]);

  return (
    <div class="reactions-floating">
      {floating.map(({ n, seat, reaction }) => (
        <span
          key={n}
          role="img"
          aria-label={say("{name}: {reaction}", {
            name: table.player(seat)?.name ?? say("A spectator"),
            reaction: REACTIONS[reaction].name(),
          })}
          style={{ "--across": (n * 0.618) % 1, "--up": (n * 0.37) % 1 }}
        >
          <Picture of={REACTIONS[reaction].emoji} />
          {seat !== null && <Face seat={seat} />}
        </span>
      ))}
    </div>
  );
}

type Call = Arguments<"call_roll">["side"];
type Reaction = Arguments<"react">["reaction"];

/** Somebody with no seat is told apart by a token that their device makes up. */
function sender({ code, host, ticket, me, you }: Table) {
  const token = host ? ticket.host : me ? ticket.seat : ticket.spectator;
  if (token) return { token, seat: you?.id };
  const spectator = randomToken();
  changeTicket(code, { spectator });
  return { token: spectator };
}

async function sendCall(table: Table, roll: number, side: Call) {
  const { token, seat } = sender(table);
  const { caller } = await ask("call_roll", { code: table.code, roll, side, seat }, { token });
  if (seat === undefined && caller !== table.ticket.caller) changeTicket(table.code, { caller });
}

function sendReaction(table: Table, reaction: Reaction) {
  const { token, seat } = sender(table);
  return ask("react", { code: table.code, reaction, seat }, { token });
}

/** This device's place among the view's callers, once it has called. */
const ownCaller = ({ view, you, ticket }: Table) =>
  view.callers?.find((caller) => (you ? caller.seat === you.id : caller.id === ticket.caller));
