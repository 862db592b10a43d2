import { buzz, playRoll, playTune, type Tune } from "../sound";
import type { News } from "../transport/types";
import { leadingKind, type Moments } from "./moments";
import { last, latest } from "./recent";
import { narration, type Speech } from "./speech";
import type { Table } from "./table";

/** More news than this at once means that the screen slept, so it jumps ahead. */
const BACKLOG = 7;
/** The seconds that dice take to land. */
const LANDING = 0.45;

const TUNES: Record<string, Tune> = {
  win: "win",
  bank: "bank",
  lead: "lead",
  farkle: "farkle",
  penalty: "penalty",
  final_round: "final_round",
  last_round: "final_round",
  playoff: "final_round",
};

/** Turns the events that this screen has not yet shown into moments, sounds and speech. */
export class Announcer {
  private heard: number | null = null;
  private turnName = "";

  constructor(
    private readonly table: Table,
    private readonly moments: Moments,
    private readonly speech: Speech,
  ) {}

  /** Call this after each new view. */
  announce() {
    const { view, turnName, isOurTurn, me } = this.table;
    const fresh = view.recent.filter((news) => news.n > (this.heard ?? -1));
    const first = this.heard === null;
    const live = !first && fresh.length <= BACKLOG;
    const newTurn = turnName !== this.turnName;
    this.heard = last(view.recent)?.n ?? 0;
    this.turnName = turnName;

    if (live) {
      this.moments.add(fresh);
      this.sound(fresh);
    }
    if (newTurn && isOurTurn && !first && view.players.length > 1) {
      playTune("turn", latest(fresh, "farkle") ? 1.1 : 0.35);
      if (me) buzz();
    }
    this.speech.speak(narration(this.table, live ? fresh : fresh.slice(-1), newTurn));
  }

  private sound(fresh: readonly News[]) {
    const { dice, keeps } = this.table.view;
    const rolled = latest(fresh, "roll");
    if (rolled && dice === "screen") playRoll();
    if (rolled && keeps[0]?.hot) playTune("hot_dice", LANDING);
    const kind = latest(fresh, "win")?.kind ?? leadingKind(fresh) ?? latest(fresh, "bank")?.kind;
    const tune = kind && TUNES[kind];
    if (tune) playTune(tune, rolled ? LANDING : 0);
  }
}
