// Short sounds, made on the spot.
import { recall, remember } from "./memory.js";

/** Pitches in semitones from A4, the seconds between them, and their voice.
 * @type {Record<string, [number[], number, OscillatorType]>} */
const TUNES = {
  turn: [[3, 10, 15], 0.11, "sine"],
  bank: [[14, 19], 0.07, "sine"],
  farkle: [[-10, -11, -12, -17], 0.15, "triangle"],
  penalty: [[-14, -17, -20, -26], 0.2, "sawtooth"],
  hot_dice: [[3, 7, 10, 15, 19], 0.06, "triangle"],
  lead: [[10, 14, 17], 0.08, "triangle"],
  final_round: [[-2, -2, -2, 5], 0.14, "square"],
  win: [[3, 7, 10, 15, 10, 15, 19, 22], 0.13, "triangle"],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a tap, and an iPhone suspends it again when locked.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (muted() || !window.AudioContext) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

export const muted = () => Boolean(recall("muted"));
export const toggleMute = () => remember("muted", !muted());

/** @param {string} name @param {number} [delay] In seconds. */
export function sound(name, delay = 0) {
  if (name === "roll") {
    for (let knock = 0; knock < 7; knock++) {
      tone(Math.random() * 14 + 8, delay + knock * 0.05 + Math.random() * 0.03, 0.03, "square");
    }
  }
  const [pitches, gap, voice] = TUNES[name] ?? [[], 0, "sine"];
  pitches.forEach((pitch, place) => {
    tone(pitch, delay + place * gap, place === pitches.length - 1 ? 0.4 : gap * 1.5, voice);
  });
}

export function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
}

/** @param {number} pitch @param {number} delay @param {number} length @param {OscillatorType} type */
function tone(pitch, delay, length, type) {
  if (audio?.state !== "running" || muted()) return;
  const start = audio.currentTime + delay;
  const voice = new OscillatorNode(audio, { type, frequency: 440 * 2 ** (pitch / 12) });
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(type === "sine" || type === "triangle" ? 0.25 : 0.07, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  voice.connect(volume).connect(audio.destination);
  voice.start(start);
  voice.stop(start + length);
}
