// The geometry of a line chart. Places are percentages of the plot, so that a chart fills any box
// while its text keeps its size.

const MOST_TICKS = 6;
/** The least distance between the badges at the ends of two lines. */
const BADGE_GAP = 8;

export interface Line {
  name: string;
  /** Evenly spaced, from left to right. */
  values: readonly number[];
  /** One of the players' colours. Without one, the line is part of a faint crowd. */
  colour?: number;
}

export interface Scale {
  /** The scale takes in 0, this and the goal, besides the values. */
  top?: number;
  goal?: number | null;
  /** The number under each place along the bottom: 0, 1, 2… if left out. */
  steps?: readonly number[];
}

export function layOut(lines: readonly Line[], { top = 0, goal, steps }: Scale = {}) {
  const drawn = lines.filter((line) => line.values.length);
  const values = [top, goal ?? 0, ...drawn.flatMap((line) => line.values)];
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), 0);
  const span = high - low || 1;
  const last = Math.max(0, ...drawn.map((line) => line.values.length - 1));
  const x = (place: number) => rounded((100 * place) / Math.max(last, 1));
  const y = (value: number) => rounded(100 - (100 * (value - low)) / span);

  const traces = drawn.map(({ values, ...line }) => ({
    ...line,
    points: values.map((value, place) => `${x(place)},${y(value)}`).join(" "),
    /** Where its badge stands. */
    end: y(values[values.length - 1] ?? 0),
  }));
  spread(traces.filter((trace) => trace.colour !== undefined));

  const rise = roundStep(span, 0.01);
  const levels = [];
  for (let n = Math.ceil(low / rise); n <= high / rise + 1e-9; n++)
    levels.push({ at: y(n * rise), value: n * rise || 0 });

  // Several places may share a number, as a round's turns do. The number stands at the first.
  const numbers = steps ?? Array.from({ length: last + 1 }, (_, place) => place);
  const firsts = numbers
    .map((value, place) => ({ at: x(place), value }))
    .filter(({ value }, place) => value !== numbers[place - 1]);
  const stride = roundStep(firsts.length - 1, 1);

  return {
    traces,
    levels,
    steps: firsts.filter((_, place) => place % stride === 0),
    goal: typeof goal === "number" ? y(goal) : undefined,
  };
}

const rounded = (place: number) => Math.round(place * 100) / 100;

/** The smallest of 1, 2, 5, 10… times `least` that crosses the span in a few ticks. */
function roundStep(span: number, least: number): number {
  const step = [least, 2 * least, 5 * least].find((size) => span / size <= MOST_TICKS);
  return step ?? roundStep(span, least * 10);
}

/** Move the badges just enough that none hides another. */
function spread(badges: { end: number }[]) {
  const gap = Math.min(BADGE_GAP, 100 / badges.length);
  let floor = 0;
  for (const [rank, badge] of badges.sort((one, other) => one.end - other.end).entries()) {
    const roomBelow = gap * (badges.length - 1 - rank);
    badge.end = rounded(Math.min(Math.max(badge.end, floor), 100 - roomBelow));
    floor = badge.end + gap;
  }
}
