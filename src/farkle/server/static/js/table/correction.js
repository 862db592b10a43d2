// The host mends an old entry. If more than the sums would change, they are asked first.
/** @import { Entry, Player } from "./types.js" */
import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { points } from "../lib/words.js";
import { guardAgainstDoubleTap } from "./double-tap.js";
import { diceLeft, eraseDigit, keypad, readout } from "./keypad.js";
import { accept, complain, refused, request } from "./requests.js";
import { now, redraw } from "./session.js";
import { confirm, moveButton, open, thenClose, toggle } from "./widgets.js";

/** @param {Entry} entry @param {Player} seat */
export function openCorrection(entry, seat) {
  const scored = entry.kind === "bank" || entry.kind === "adjust";
  const draft = {
    digits: scored ? String(Math.abs(entry.points)) : "",
    replace: true,
    left: entry.left,
    taken: entry.points < 0,
  };
  const edit = (/** @type {object} */ changes) => {
    Object.assign(draft, changes);
    redraw();
  };
  const send = (/** @type {string} */ move) => thenClose(correct(entry, move));
  open(`${seat.name}, round ${entry.round}`, () => {
    const amount = Number(draft.digits);
    const adjusting = entry.kind === "adjust";
    const withLeft = now.view.rules.piggyback && !adjusting;
    const move = adjusting
      ? `adjust ${draft.taken ? -amount : amount} ${seat.name}`
      : `bank ${amount}${withLeft && draft.left !== null ? ` left ${draft.left}` : ""}`;
    return [
      readout(draft, `was ${scored ? points(entry.points) : `a ${entry.kind}`}`),
      keypad(draft),
      adjusting && toggle("Taken away", "", draft.taken, (taken) => edit({ taken })),
      withLeft && [
        h("small.soft", null, "Dice left over"),
        diceLeft((left) => edit({ left }), draft.left),
      ],
      h(
        "div.actions",
        null,
        !adjusting &&
          moveButton({ key: "farkle", label: "Farkle", look: "red", action: () => send("farkle") }),
        eraseDigit(draft),
        moveButton({
          key: "bank",
          label: "Correct",
          why: !amount && !adjusting && "Type the total",
          look: "gold",
          action: () => send(move),
        }),
      ),
    ];
  });
}

/** Others may have played since the entry was tapped, so it is first found again.
 * @param {Entry} entry @param {string} move
 * @param {number} [agreedAt] The `seq` at which the host agreed to the consequences. */
async function correct(entry, move, agreedAt) {
  guardAgainstDoubleTap();
  let seq = agreedAt;
  try {
    if (seq === undefined) {
      /** @type {{seq: number, entries: Entry[]}} */
      const sheet = await request("GET", "/sheet");
      const still = sheet.entries.some((other) => JSON.stringify(other) === JSON.stringify(entry));
      seq = still ? sheet.seq : -1;
    }
    const consent = agreedAt !== undefined;
    accept(await request("POST", "/corrections", { seq, entry: entry.move, move, consent }));
    return true;
  } catch (error) {
    /** @type {string[] | undefined} */
    const consequences = error instanceof Refusal ? error.body.consequences : undefined;
    if (consequences) {
      const list = h(
        "ul.stack",
        null,
        consequences.map((line) => h("li.card", null, line)),
      );
      confirm("That changes more than the totals", list, "Correct it", () =>
        correct(entry, move, seq),
      );
    } else if (error instanceof Refusal && error.status === 409) {
      complain("The sheet has changed meanwhile. Close this and tap the entry again.");
    } else {
      refused(error);
    }
    return false;
  }
}
