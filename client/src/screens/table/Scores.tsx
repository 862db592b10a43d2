import "./scores.css";
import { Standings, Streak } from "../../components/Standings";
import { percent } from "../../language/formats";
import { say, sayAs, sayCounted } from "../../language/say";
import { useSession, useTable } from "../../table/session";
import type { PlayerView } from "../../transport/types";

/** The table's standings: in seat order while the game is on, and by score at its end. */
export function Scores() {
  const { table, selection } = useSession();
  const { players, phase, turn, winners, rules, chances_exact: exact } = table.view;
  const place = (player: PlayerView) => {
    if (winners.includes(player.name)) return 0;
    return player.playing ? table.rank(player) : players.length + 1;
  };
  const order = phase === "over" ? [...players].sort((a, b) => place(a) - place(b)) : players;
  const rows = order.map((player) => ({
    ...player,
    current: turn?.seat === player.id,
    stake: turn?.seat === player.id ? selection.stake : 0,
    winner: winners.includes(player.name),
    marks: <Marks player={player} />,
  }));
  return (
    <>
      <Standings rows={rows} target={Number(rules.target)} />
      {exact !== undefined && (
        <p class="footnote soft">
          {exact ? say("Chances to win are exact") : say("Chances to win are estimates")}
        </p>
      )}
    </>
  );
}

function Marks({ player }: { player: PlayerView }) {
  const { view, me, yourSide } = useTable();
  const { rules, phase, players, winners } = view;
  const { wins, chance, playing } = player;
  const rematched = players.reduce((all, other) => all + other.wins, 0) > winners.length;
  const roomy = players.length <= 6 && !rematched && chance === undefined;
  return (
    <>
      {me && player === yourSide && <small class="soft">{say("you")}</small>}
      {(player.bot || player.stand_in) && (
        <small class="soft">
          {roomy && player.bot_name ? say("{kind} bot", { kind: player.bot_name }) : say("bot")}
        </small>
      )}
      {!playing && <small class="soft always">{sayAs("has left the game", "left")}</small>}
      <Streak count={rules.farkle_penalty && phase === "playing" ? player.streak : 0} />
      {rematched && wins > 0 && (
        <small class="wins" role="img" aria-label={sayCounted("{count} win", "{count} wins", wins)}>
          ★{wins}
        </small>
      )}
      {playing && chance !== undefined && <small class="chance">{percent(chance)}</small>}
    </>
  );
}
