// A game's sounds, which are made here and need no files, and its vibration. Both are off until switched on.

import { shared } from "./dom.js";

/**
 * The pitches in hertz, the seconds between them, and the milliseconds of vibration and pause.
 * @type {Record<string, { pitches: number[], step: number, wave: OscillatorType, shaking: number[] }>}
 */
const CUES = {
  throw: { pitches: [310, 220, 370, 260, 190], step: 0.05, wave: "square", shaking: [12, 40, 12] },
  keep: { pitches: [660], step: 0.06, wave: "sine", shaking: [8] },
  hit: { pitches: [659, 988], step: 0.11, wave: "triangle", shaking: [40] },
  miss: { pitches: [233, 196], step: 0.13, wave: "triangle", shaking: [15] },
  win: { pitches: [523, 659, 784, 1047, 784, 1047], step: 0.14, wave: "triangle", shaking: [60, 60, 60, 60, 200] },
  loss: { pitches: [392, 330, 262], step: 0.22, wave: "sine", shaking: [120] },
};

/**
 * @param {Element} root
 * @param {"sound" | "vibration"} name
 */
function isSwitchedOn(root, name) {
  return root.querySelector(`[data-do="${name}"][aria-pressed="true"]`) !== null;
}

/**
 * Safari lets sound start only inside a tap, and interrupts it whenever the page is left. So each tap wakes it.
 * @param {Element} root
 * @param {Element} tapped
 */
export function wakeSound(root, tapped) {
  const isSwitch = tapped.closest('[data-do="sound"]') !== null;
  if (isSwitch === isSwitchedOn(root, "sound")) return;
  shared.audio ??= new AudioContext();
  shared.audio.resume();
  if (isSwitch) playCue(shared.audio, "hit");
}

/**
 * @param {AudioContext} audio
 * @param {string} cue
 */
function playCue(audio, cue) {
  const { pitches, step, wave } = CUES[cue];
  for (const [index, frequency] of pitches.entries()) {
    const [start, end] = [index, index + 2].map((steps) => audio.currentTime + steps * step);
    const tone = new OscillatorNode(audio, { type: wave, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(wave === "square" ? 0.05 : 0.2, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/**
 * @param {Element} root
 * @param {string | undefined} cue
 */
export function giveCue(root, cue) {
  if (!cue) return;
  if (isSwitchedOn(root, "sound") && shared.audio?.state === "running") playCue(shared.audio, cue);
  if (isSwitchedOn(root, "vibration")) navigator.vibrate?.(CUES[cue].shaking);
}
