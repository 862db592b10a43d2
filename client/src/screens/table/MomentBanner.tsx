import "./moment.css";
import { classes } from "../../components/classes";
import { Dice } from "../../components/Dice";
import { useSession } from "../../table/session";

/** The moment being shown. It takes no taps, and a screen reader has the log instead. */
export function MomentBanner({ diceInSight }: { diceInSight?: boolean }) {
  const { shown } = useSession().moments;
  if (!shown) return null;
  return (
    <div key={shown.n} class={classes("moment", shown.kind)} aria-hidden="true">
      <b class="clip">{shown.heading}</b>
      <span>{shown.text}</span>
      {shown.dice && !diceInSight && <Dice faces={shown.dice} />}
    </div>
  );
}
