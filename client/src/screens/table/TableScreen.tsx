// The table's page: picks the screen for this device and this moment.
import "./screen.css";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useAwake } from "../../awake";
import { Pill } from "../../components/buttons";
import { classes } from "../../components/classes";
import { useDocument } from "../../components/Page";
import { attempt } from "../../components/Problem";
import { closeSheet, SheetOutlet } from "../../components/Sheet";
import { POCKET } from "../../edition";
import { say } from "../../language/say";
import { address, go, sheet } from "../../navigation";
import {
  openSession,
  type Session,
  SessionContext,
  useSession,
  useTable,
} from "../../table/session";
import { FloatingReactions } from "../audience/Reactions";
import { Closed, Door } from "../door/Door";
import { Lobby } from "../lobby/Lobby";
import { Refused } from "../refusal/Refused";
import { RealDice } from "../scorepad/RealDice";
import { Result } from "../show/lazy";
import { Together } from "../together/lazy";
import { useKeptFocus, useKeys } from "./keyboard";
import { Notices } from "./Notices";
import { ScreenDice } from "./ScreenDice";

export function TableScreen(props: { code: string }) {
  const code = props.code.trim().toUpperCase();
  const session = useMemo(() => openSession(code), [code]);
  useLayoutEffect(() => session.close, [session]);
  const pairing = usePairing(session);

  if (session.refusal.value) return <Refused refusal={session.refusal.value} />;
  if (session.gone.value) return <Closed />;
  return (
    <SessionContext.Provider value={session}>
      {session.table.ready && !pairing ? (
        <AtTheTable />
      ) : (
        <p class="slow still-finding soft">{say("Still finding the table…")}</p>
      )}
      <Spoken />
    </SessionContext.Provider>
  );
}

/** Takes up the secret in a host's QR code. Answers whether that is still under way. */
function usePairing({ identity }: Session) {
  const { path, fragment } = address.value;
  const secret = fragment.get("pair");
  const [busy, setBusy] = useState(Boolean(secret));
  useLayoutEffect(() => {
    if (!secret) return;
    go(path, { replace: true });
    attempt(identity.becomeHost(secret)).then(() => setBusy(false));
  }, [secret, path, identity]);
  return busy;
}

function AtTheTable() {
  const { code, view, ticket, isBigScreen, atDoor, holdsDice, isOurTurn, current, you } =
    useTable();
  const root = useRef<HTMLDivElement>(null);
  const yours = isOurTurn && holdsDice;
  const inLobby = view.phase === "lobby";
  // Those screens have a place of their own for a refusal.
  const problemShownElsewhere = sheet.value || atDoor || (view.dice === "real" && holdsDice);

  const title = POCKET ? say("Farkle") : say("Farkle · {code}", { code });
  useDocument(yours ? say("Your turn · Farkle") : title, {
    scaled: true,
  });
  useAwake(isBigScreen || ((POCKET || ticket.way === "score") && view.phase === "playing"));
  useKeys(root);
  useKeptFocus(root, { yours, holdsDice });
  // A sheet gives way to a game's start, and to the lobby after one.
  useLayoutEffect(closeSheet, [inLobby]);

  const backToTurn = current && current === you && (
    <Pill on onClick={closeSheet}>
      {say("Your turn")}
    </Pill>
  );
  return (
    <div
      ref={root}
      id="table"
      class={classes(yours && view.players.length > 1 && "your-turn")}
      data-seq={view.seq}
    >
      <Screen />
      <FloatingReactions />
      <Notices showProblem={!problemShownElsewhere} />
      <SheetOutlet besideTitle={backToTurn} />
    </div>
  );
}

function Screen() {
  const { view, atDoor } = useTable();
  if (atDoor) return <Door />;
  if (view.together) Together.preload();
  if (view.phase === "lobby") return <Lobby />;
  Result.preload();
  if (!view.turn) return <Result />;
  if (view.together) return <Together />;
  return view.dice === "real" ? <RealDice turn={view.turn} /> : <ScreenDice turn={view.turn} />;
}

function Spoken() {
  return (
    <div class="unseen" role="log" aria-label={say("What happened")}>
      {useSession().speech.lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
