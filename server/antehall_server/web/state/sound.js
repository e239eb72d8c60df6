/** Sound effects, made on the spot from a few soft notes. */

import { settings } from "./settings.js";

const NOTE_SECONDS = 0.07;
const RING_SECONDS = 0.22;
const VOLUME = 0.06;

/** Each tune is semitones above concert A. */
const TUNES = {
  select: [3],
  deselect: [-2],
  discard: [-5, -10],
  chips: [0],
  mult: [-9],
  times: [-9, -2],
  score: [3, 7, 10],
  coin: [14, 19],
  chat: [10, 15],
  win: [3, 7, 10, 15, 19],
  lose: [-2, -6, -9, -14],
};

/** @typedef {keyof typeof TUNES} SoundName */

/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {SoundName} name
 * @param {number} [raised] By this many semitones.
 */
export function playSound(name, raised = 0) {
  // Browsers allow no sound before the first click or key.
  if (!settings.sound || document.hidden || navigator.userActivation?.hasBeenActive === false)
    return;
  const context = (audio ??= new AudioContext());
  if (context.state !== "running") context.resume().catch(() => {});
  TUNES[name].forEach((semitones, place) => {
    const start = context.currentTime + place * NOTE_SECONDS;
    const frequency = 440 * 2 ** ((semitones + raised) / 12);
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const envelope = new GainNode(context, { gain: VOLUME });
    envelope.gain.setValueAtTime(VOLUME, start);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + RING_SECONDS);
    tone.connect(envelope).connect(context.destination);
    tone.start(start);
    tone.stop(start + RING_SECONDS);
  });
}
