import { signal } from "@preact/signals";
import { showProblem } from "../components/Problem";
import { say } from "../language/say";
import { changeTicket, ticketFor } from "../tickets";
import { asRefusal, type Refusal } from "../transport/refusal";
import { ask } from "../transport/transport";
import type { Me, Seating } from "../transport/types";

export const RETRY_MS = 1500;

/** What this device's tokens are good for at one table. */
export class Identity {
  /** Null until the application has said. */
  readonly rights = signal<Me | null>(null);
  private latest = 0;

  constructor(
    private readonly code: string,
    private readonly onRefused: (refusal: Refusal) => void,
  ) {}

  /** Ask again, and keep asking until there is an answer. A later call takes over. */
  async refresh() {
    const mine = ++this.latest;
    while (mine === this.latest) {
      try {
        const { host, seat } = ticketFor(this.code);
        const [asSeat, asHost] = await Promise.all([this.ask(seat), host ? this.ask(host) : null]);
        const ticket = ticketFor(this.code);
        if (seat === ticket.seat && host === ticket.host)
          return this.learn({ ...asSeat, host: (asHost ?? asSeat).host });
      } catch (error) {
        this.onRefused(asRefusal(error));
        await new Promise((later) => setTimeout(later, RETRY_MS));
      }
    }
  }

  stop() {
    this.latest += 1;
  }

  takeSeat({ token, seat }: Seating) {
    if (token !== ticketFor(this.code).seat)
      changeTicket(this.code, { seat: token, own: seat, watching: false });
    return this.refresh();
  }

  /** With a pairing's secret, or as whoever runs the server. */
  async becomeHost(secret?: string) {
    const { token } = await ask("become_host", { code: this.code, secret });
    changeTicket(this.code, { host: token });
    await this.refresh();
  }

  private ask(token?: string) {
    return ask("me", { code: this.code }, { token });
  }

  private learn(rights: Me) {
    const before = this.rights.value;
    this.rights.value = rights;
    if (before?.waiting && !rights.waiting && rights.seats.length <= before.seats.length)
      showProblem(say("The host did not agree. Ask them, or join under a new name."));
  }
}
