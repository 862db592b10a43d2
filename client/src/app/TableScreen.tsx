import { lazy } from "../components/lazy";
import { FloatingReactions } from "../parts/audience/Audience";
import { useKeptFocus } from "../parts/turn/focus";
import { Lobby } from "../screens/lobby/Lobby";
import { RealDice, ScreenDice } from "../screens/turns/Turns";
import { useSession, useTable } from "../session/session";

const Result = lazy(() => import("../screens/result/Result").then((m) => m.Result));
const Together = lazy(() => import("../screens/together/Together").then((m) => m.Together));

export function TableScreen() {
  useKeptFocus(useTable().holdsDice);
  return (
    <>
      <Screen />
      <FloatingReactions />
    </>
  );
}

function Screen() {
  const { table, turn } = useSession();
  const { view } = table;
  if (view.together) Together.preload();
  if (view.phase === "lobby") return <Lobby />;
  Result.preload();
  if (!view.turn) return <Result />;
  if (view.together) return <Together />;
  return view.dice === "real" ? <RealDice turn={turn} /> : <ScreenDice turn={turn} />;
}
