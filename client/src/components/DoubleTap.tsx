// On a home network the answer to a tap beats the finger's second tap, which would then land on
// whatever came next: the next player's Roll, say. So the spot is covered for a moment.
import "./double-tap.css";
import { signal } from "@preact/signals";

const DOUBLE_TAP_MS = 350;

type Spot = { "--x": string; "--y": string };

const covered = signal<Spot | null>(null);
let tapping: Spot | null = null;
let timer = 0;

function noteTap({ detail, clientX, clientY }: MouseEvent) {
  if (!detail) return; // a key, not a finger
  tapping = { "--x": `${clientX}px`, "--y": `${clientY}px` };
  setTimeout(() => {
    tapping = null;
  });
}

addEventListener("click", noteTap, true);

/** Call this when a tap changes the table, or puts a sheet under the finger. */
export function guardAgainstDoubleTap() {
  if (!tapping) return;
  covered.value = tapping;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    covered.value = null;
  }, DOUBLE_TAP_MS);
}

export function DoubleTapCover() {
  const keepFocus = (event: Event) => event.preventDefault();
  return (
    covered.value && (
      <div class="cover" aria-hidden="true" style={covered.value} onMouseDown={keepFocus} />
    )
  );
}
