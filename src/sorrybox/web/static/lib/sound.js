/** Sounds, synthesised on the spot so that the page loads none. */
import { stored } from "./storage.js";

/** A note: start and length in seconds, pitch in hertz, and the pitch that it glides to. */
/** @typedef {[start: number, length: number, pitch: number, glide?: number]} Note */

/** @param {number[]} pitches @param {number} gap @returns {Note[]} */
const tune = (pitches, gap, length = gap * 1.8) => pitches.map((pitch, i) => [i * gap, length, pitch]);

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  pick: [[0, 0.06, 620, 820]],
  step: [[0, 0.05, 420, 300]],
  hop: [[0, 0.2, 300, 760]],
  bump: [[0, 0.16, 170, 420]],
  brick: tune([900, 520], 0.045, 0.03),
  rattle: tune([700, 1100, 820, 1250, 760, 1000, 880, 1200], 0.055, 0.025),
  dice: [...tune([520, 760, 610], 0.09, 0.035), [0.33, 0.03, 800], [0.42, 0.03, 680]],
  home: tune([659, 880], 0.08),
  tag: tune([523, 659, 784], 0.08),
  sorry: [
    [0, 0.2, 494, 466],
    [0.22, 0.4, 392, 330],
  ],
  slide: [[0, 0.55, 1000, 220]],
  refuse: tune([220, 185], 0.1, 0.1),
  turn: tune([784, 1047], 0.13, 0.35),
  win: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.13),
};

export const muted = stored("muted", 1, false);

/** @type {AudioContext | undefined} */
let audio;

// Browsers let a page make sound only after a gesture.
for (const gesture of ["pointerup", "click", "keydown"]) {
  addEventListener(gesture, () => {
    if (muted.get()) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (audio?.state !== "running" || muted.get()) return;
  for (const [start, length, pitch, glide = pitch] of /** @type {Note[]} */ (SOUNDS[name])) {
    const from = audio.currentTime + start;
    const voice = new OscillatorNode(audio, { type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    voice.frequency.setValueAtTime(pitch, from).exponentialRampToValueAtTime(glide, from + length);
    volume.gain.setValueAtTime(0, from).linearRampToValueAtTime(0.22, from + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.005, from + length);
    voice.connect(volume).connect(audio.destination);
    voice.start(from);
    voice.stop(from + length);
  }
}
