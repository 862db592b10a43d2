// Which hands this device plays, and the one that it has in front of it.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Name } from "../../components/Avatar";
import { Pill } from "../../components/buttons";
import { classes } from "../../components/classes";
import { Dice } from "../../components/Dice";
import { say, sayWith } from "../../language/say";
import { Scorepad } from "../../parts/scorepad/Scorepad";
import { MoveButton } from "../../parts/turn/MoveButton";
import { Situation } from "../../parts/turn/Situation";
import { Tip, TurnPlay } from "../../parts/turn/TurnPlay";
import { useSession, useTable } from "../../session/session";
import type { Table } from "../../session/table";
import type { HandGlance } from "../../transport/types";
import { glanceAt, Hand, noteOf, outcomeOf } from "./hand";

export function HandPlay({ hand, hands }: { hand: Hand; hands: OwnHands }) {
  if (!hand.loaded) return null;
  if (!hand.roller) return <Played hand={hand} hands={hands} />;
  if (!hand.realDice || !hand.holdsDice) return <Rolling hand={hand} />;
  return (
    <Scorepad turn={hand}>
      <HandUndo hand={hand} />
    </Scorepad>
  );
}

function Rolling({ hand }: { hand: Hand }) {
  const { roller, previous } = hand;
  return (
    <>
      {roller && roller !== hand.table.you && (
        <h2 class="screen-whose">
          {sayWith("{name}'s turn", { name: <Name>{roller.name}</Name> })}
        </h2>
      )}
      <Situation turn={hand} />
      <TurnPlay
        turn={hand}
        meanwhile={previous && <Outcome hand={previous} note={say("previous round")} />}
      />
    </>
  );
}

const Outcome = ({ hand, note }: { hand: HandGlance; note?: string }) => (
  <p class={classes("together-outcome", hand.ending)}>
    <b>{outcomeOf(hand)}</b>
    <small class="soft">{[noteOf(hand), note].filter(Boolean).join(" · ")}</small>
  </p>
);

function Played({ hand, hands: { toPlayNext, choose } }: { hand: Hand; hands: OwnHands }) {
  const table = useTable();
  const ended = (table.newest.phase === "over" && hand.shown.last) || glanceAt(hand.shown);
  const next = table.player(toPlayNext?.roller ?? toPlayNext?.seat);
  return (
    <div class="together-played">
      {ended.ending && <Outcome hand={ended} />}
      {ended.faces?.length ? (
        <Dice faces={ended.faces} farkled={ended.ending === "farkle"} />
      ) : null}
      <Tip turn={hand} />
      {next && (
        <MoveButton
          move="next"
          label={say("Next: {name}", next)}
          look="gold"
          onPress={() => choose(toPlayNext?.seat)}
        />
      )}
    </div>
  );
}

export function HandUndo({ hand }: { hand: Hand }) {
  const { table, shown } = hand;
  const roller = table.player(table.view.hands?.find(({ seat }) => seat === hand.seat)?.roller);
  if (!shown.undoable || !(table.host || !roller || table.isOnThisDevice(roller))) return null;
  return (
    <Pill data-key="u" data-position={hand.position} onClick={() => hand.play("undo")}>
      {say("Undo")}
    </Pill>
  );
}

const rollerOf = (table: Table, hand: HandGlance) => table.player(hand.roller ?? hand.seat);

function playsHere(table: Table, hand: HandGlance) {
  const roller = rollerOf(table, hand);
  return Boolean(roller && table.plays(roller));
}

export function useOwnHands() {
  const { table, requests } = useSession();
  const { round_key: round, dice } = table.newest;
  // The last hand of a game stays in sight until the screen has shown its end.
  const all = table.newest.hands?.length ? table.newest.hands : (table.view.hands ?? []);
  const [chosen, setChosen] = useState<{ seat: number; round?: number }>();
  const picked = chosen?.round === round ? chosen?.seat : undefined;

  // The host may pick anybody's. A team-mate's, or a stand-in's, is there to be watched.
  const own = all.filter((hand) => hand.seat === picked || playsHere(table, hand));
  const next = own.find((hand) => !hand.done);
  const watched = table.isBigScreen ? undefined : all.find((hand) => table.holds(hand.seat));
  // Screen dice stay until the device is passed on, so that a farkle is seen.
  const staying = own.find(({ seat }) => seat === (dice === "screen" ? chosen?.seat : picked));
  const seat = (staying ?? next ?? own[own.length - 1] ?? watched)?.seat;

  const held = useMemo(
    () => (seat === undefined ? undefined : new Hand(seat, table, requests)),
    [table, seat],
  );
  useLayoutEffect(() => () => held?.close(), [held]);

  const done = held?.loaded && held.shown.done;
  useLayoutEffect(() => {
    if (dice === "screen" && seat !== undefined && !staying) setChosen({ seat });
  }, [dice, seat, staying]);
  useLayoutEffect(() => {
    if (held && seat === picked) held.takenOverIn.value = round;
  });

  return {
    held,
    own,
    /** Another hand of this device's that is still to be played, once this one is done. */
    toPlayNext: done ? own.find((hand) => !hand.done && hand.seat !== seat) : undefined,
    choose: (seat?: number) => setChosen(seat === undefined ? undefined : { seat, round }),
  };
}

export type OwnHands = ReturnType<typeof useOwnHands>;
