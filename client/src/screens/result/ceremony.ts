// The timing of the end: the podium fills from its lowest place, and then the awards are given.
import { useEffect, useState } from "preact/hooks";
import { playDrums, playTune } from "../../sound";
import { quick } from "../../table/playback";
import { latest } from "../../table/recent";
import { useSession } from "../../table/session";
import type { Award } from "../../transport/types";

const PLACE_MS = 900;
const BEFORE_WINNER_MS = 1400;
const AFTER_WINNER_MS = 2600;
/** An award's time: the more there are, the quicker they come. */
const AWARD_MS = { most: 2400, least: 500, all: 30_000 };

/** How many `places` and `awards` are showing. A screen that missed the end shows them all. */
export function useCeremony(places: number, awards?: readonly Award[]) {
  const { table, moments, speech } = useSession();
  const [step, setStep] = useState(0);
  const live = moments.finale.value && !quick.value;
  const next = step < places ? undefined : awards?.[step - places];

  useEffect(() => {
    if (!live) return;
    if (step >= places && !next) {
      if (awards) moments.finale.value = false;
      return;
    }
    const timer = setTimeout(
      () => {
        setStep(step + 1);
        if (!next) return step + 1 < places && playTune("podium");
        playTune("award");
        speech.speak(`${next.title}: ${next.text}`);
      },
      wait(step, places, awards?.length ?? 0),
    );
    if (step === places - 1) playDrums(BEFORE_WINNER_MS);
    return () => clearTimeout(timer);
  }, [live, step, Boolean(next), step >= places && Boolean(awards)]);

  const crowned = !live || step >= places;
  const [sawTheEnd] = useState(moments.finale.value);
  useEffect(() => {
    if (!crowned || !sawTheEnd) return;
    playTune("win");
    if (!quick.value) speech.speak(latest(table.view.recent, "win")?.text ?? "");
  }, [crowned]);

  const shown = live ? step : Number.POSITIVE_INFINITY;
  return { live, crowned, placed: shown, awarded: Math.max(0, shown - places) };
}

function wait(step: number, places: number, awards: number) {
  if (step < places - 1) return PLACE_MS;
  if (step === places - 1) return BEFORE_WINNER_MS;
  if (step === places) return AFTER_WINNER_MS;
  return Math.max(AWARD_MS.least, Math.min(AWARD_MS.most, AWARD_MS.all / awards));
}
