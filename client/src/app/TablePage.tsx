// The table's page: the door, and whatever lies past it.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Pill } from "../components/buttons";
import { DialogOutlet } from "../components/Dialog";
import { lazy } from "../components/lazy";
import { Apology, Refused, useDocument } from "../components/Page";
import { say } from "../language/say";
import { useAwake } from "../platform/awake";
import { address, closeDialog, go } from "../platform/navigation";
import { useSize } from "../platform/screen-size";
import { neverTranslate } from "../platform/translation";
import { Door } from "../screens/door/Door";
import { attempt } from "../session/actions";
import {
  openSession,
  type Session,
  SessionContext,
  useSession,
  useTable,
} from "../session/session";
import { hasGuests } from "../transport/transport";
import { Notices } from "./Notices";

// No part of a guest's first load: it is fetched while they type their name.
const TableScreen = lazy(() => import("./TableScreen").then((m) => m.TableScreen));

export function TablePage(props: { code: string }) {
  const code = props.code.trim().toUpperCase();
  const session = useMemo(() => openSession(code), [code]);
  useLayoutEffect(() => session.close, [session]);
  const pairing = usePairing(session);
  const { host, seat, watching } = session.table.ticket;
  if (host || seat || watching) TableScreen.preload();

  if (session.refusal.value) return <Refused refusal={session.refusal.value} />;
  if (session.gone.value) return <Apology title={say("This table has closed")} />;
  return (
    <SessionContext.Provider value={session}>
      {session.table.ready && !pairing ? (
        <AtTheTable />
      ) : (
        <p class="slow page centred soft">{say("Still finding the table…")}</p>
      )}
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
  const { view, ticket, isBigScreen, atDoor, holdsDice, isOurTurn, current, you } = useTable();
  const { shortCode: code, names, hasCompany } = useTable();
  const yours = isOurTurn && holdsDice;
  const inLobby = view.phase === "lobby";
  // The screen gives way to the notices, so that they cover nothing.
  const notices = useSize();

  const title = hasGuests() && code ? say("Farkle · {code}", { code }) : say("Farkle");
  const waitedFor = useSession().absence.waitedFor.value ?? yours;
  useDocument(waitedFor ? say("Your turn · Farkle") : title, { scaled: true });
  useAwake(isBigScreen || ((!hasGuests() || ticket.way === "score") && view.phase === "playing"));
  neverTranslate(names);
  // A dialog gives way to each game's start, to the lobby after one, and to the door.
  useLayoutEffect(closeDialog, [inLobby, view.game, atDoor]);

  const backToTurn = hasCompany && current && current === you && (
    <Pill on onClick={closeDialog}>
      {say("Your turn")}
    </Pill>
  );
  return (
    <div
      id="table"
      class="notices-above"
      style={{ "--notices-height": `${notices.height}px` }}
      data-seq={view.seq}
      onInput={TableScreen.preload}
    >
      {atDoor ? <Door /> : <TableScreen />}
      <Notices box={notices.ref} />
      <DialogOutlet besideTitle={backToTurn} />
    </div>
  );
}
