import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const wide = matchMedia("(min-width: 860px) and (min-height: 500px)");

/** A laptop or a TV. */
export const isWide = signal(wide.matches);
wide.addEventListener("change", () => {
  isWide.value = wide.matches;
});

/** An element's size, and a `style` that gives it to CSS, since older TVs lack container units. */
export function useSize() {
  const ref = useRef<HTMLDivElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  return { ref, width, height, style: { "--width": `${width}px`, "--height": `${height}px` } };
}
