// Short sounds, made on the spot.
import { stored } from "./storage";

/** Pitches in semitones from A4, the seconds between them, and their voice. */
const TUNES = {
  turn: [[3, 10, 15], 0.11, "sine"],
  bank: [[14, 19], 0.07, "sine"],
  farkle: [[-10, -11, -12, -17], 0.15, "triangle"],
  penalty: [[-14, -17, -20, -26], 0.2, "sawtooth"],
  hot_dice: [[3, 7, 10, 15, 19], 0.06, "triangle"],
  lead: [[10, 14, 17], 0.08, "triangle"],
  final_round: [[-2, -2, -2, 5], 0.14, "square"],
  win: [[3, 7, 10, 15, 10, 15, 19, 22], 0.13, "triangle"],
} satisfies Record<string, [number[], number, OscillatorType]>;

export type Tune = keyof typeof TUNES;

export const muted = stored("muted", false);

let audio: AudioContext | undefined;
let tapped = false;

// Browsers allow sound and buzzing only after a tap, and a locked iPhone suspends sound again.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    tapped = true;
    if (muted.value || !window.AudioContext) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

/** `delay` is in seconds. */
export function playTune(name: Tune, delay = 0) {
  const [pitches, gap, voice] = TUNES[name];
  pitches.forEach((pitch, place) => {
    tone(pitch, delay + place * gap, place === pitches.length - 1 ? 0.4 : gap * 1.5, voice);
  });
}

export function playRoll() {
  for (let knock = 0; knock < 7; knock++)
    tone(Math.random() * 14 + 8, knock * 0.05 + Math.random() * 0.03, 0.03, "square");
}

export function buzz() {
  // eslint-disable-next-line tscompat/tscompat -- used only where it exists
  if (tapped) navigator.vibrate?.([120, 60, 120]);
}

function tone(pitch: number, delay: number, length: number, type: OscillatorType) {
  if (audio?.state !== "running" || muted.value) return;
  const start = audio.currentTime + delay;
  const voice = new OscillatorNode(audio, { type, frequency: 440 * 2 ** (pitch / 12) });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(type === "sine" || type === "triangle" ? 0.25 : 0.07, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  voice.connect(volume).connect(audio.destination);
  voice.start(start);
  voice.stop(start + length);
}
