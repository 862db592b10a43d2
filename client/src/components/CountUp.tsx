import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { points } from "../language/formats";

const COUNT_MS = 800;
export const prefersCalm = matchMedia("(prefers-reduced-motion: reduce)");

interface Props {
  value: number;
  /** Where it starts when first drawn. */
  from?: number;
  format?: (value: number) => string;
}

/** A number that runs to each new value. */
export function CountUp({ value, from = value, format = points }: Props) {
  const [shown, setShown] = useState(from);
  const reached = useRef(shown);
  reached.current = shown;

  useLayoutEffect(() => {
    const [start, began] = [reached.current, performance.now()];
    if (start === value || prefersCalm.matches) return;
    let frame = requestAnimationFrame(function step() {
      const left = Math.max(0, 1 - (performance.now() - began) / COUNT_MS) ** 3;
      setShown(value - Math.trunc(((value - start) * left) / 10) * 10);
      if (left) frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [value]);

  return <>{format(prefersCalm.matches ? value : shown)}</>;
}
