// The small buttons under the game.
import type { ComponentChildren } from "preact";
import { Pill } from "../../components/buttons";
import { openSheet } from "../../components/Sheet";
import { say } from "../../language/say";
import { useTable } from "../../table/session";
import { ComeBackPills } from "../menu/ComeBack";
import { HintSheet } from "../menu/HintSheet";
import { MenuSheet, RulesSheet } from "../menu/MenuSheet";

export function Toolbar({ children }: { children?: ComponentChildren }) {
  const { view } = useTable();
  return (
    <nav class="pills toolbar" aria-label={say("Table")}>
      <ComeBackPills />
      <PlayForPill />
      {children}
      {view.turn && view.dice === "screen" && (
        <Pill onClick={() => openSheet(<RulesSheet />)}>{say("Rules")}</Pill>
      )}
      <Pill data-key="m" onClick={() => openSheet(<MenuSheet />)}>
        {say("Menu")}
      </Pill>
    </nav>
  );
}

export function HintPill() {
  const { view, holdsDice, flight } = useTable();
  if (!view.coach || !holdsDice) return null;
  return (
    <Pill data-key="h" disabled={Boolean(flight)} onClick={() => openSheet(<HintSheet />)}>
      {say("Hint")}
    </Pill>
  );
}

function PlayForPill() {
  const table = useTable();
  const { host, current, holdsDice } = table;
  if (!host || !current || current.bot || current.stand_in || holdsDice) return null;
  return (
    <Pill class="play-for" onClick={() => table.playForCurrent()}>
      <span class="clip">{say("Play for {name}", { name: current.name })}</span>
    </Pill>
  );
}
