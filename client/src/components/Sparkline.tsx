import "./sparkline.css";

interface Props {
  values: readonly number[];
  /** The least that the height spans, so that a small wobble looks small. */
  span: number;
  /** The places that get a dot, and the one that gets the cursor. */
  marks?: readonly number[];
  at?: number;
}

/** A line with no axes, which fills its box. */
export function Sparkline({ values, span, marks = [], at }: Props) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (place: number) => (values.length > 1 ? (100 * place) / (values.length - 1) : 50);
  const y = (place: number) =>
    50 - (100 * ((values[place] ?? low) - (low + high) / 2)) / Math.max(high - low, span);
  const dot = (place: number) => ({ cx: `${x(place)}%`, cy: `${y(place)}%` });
  return (
    <svg class="sparkline" aria-hidden="true">
      {at !== undefined && <line x1={`${x(at)}%`} x2={`${x(at)}%`} y1="0" y2="100%" />}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polyline points={values.map((_, place) => `${x(place)},${y(place)}`).join(" ")} />
      </svg>
      {marks.map((place) => (
        <circle class="mark" r="3.5" {...dot(place)} />
      ))}
      {at !== undefined && <circle r="5.5" {...dot(at)} />}
    </svg>
  );
}
