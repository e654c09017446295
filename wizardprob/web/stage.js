// Plays the beats of views/round/stage.py over a result that has arrived already. A tap skips them.

import { element } from "./dom.js";
import { giveCue, wakeSound } from "./sound.js";

const SCENE_MS = 950;

export class Stage {
  /**
   * @param {HTMLElement} root
   * @param {() => void} rest keeps a tap that was meant to skip from pressing what has just appeared
   * @param {AbortSignal} signal
   */
  constructor(root, rest, signal) {
    this.root = root;
    this.rest = rest;
    /** @type {HTMLElement | null} */
    this.place = null;
    /** @type {HTMLTemplateElement[]} those still to come */
    this.beats = [];
    this.scene = element("div", "wp-scene");
    this.timer = 0;
    root.toggleAttribute("data-can-vibrate", "vibrate" in navigator);
    root.addEventListener("click", (event) => this.tapped(event), { capture: true, signal });
    signal.addEventListener("abort", () => this.clear());
  }

  /** @param {boolean} isNews whether the picture follows from the last, and not from a reload or another tab */
  follow(isNews) {
    const before = this.place;
    this.place = this.root.querySelector(".wp-stage");
    if (this.place === before) return;
    this.clear();
    if (!(isNews && before && this.place)) return;
    const seen = Number(before.dataset.events);
    this.beats = [...this.place.querySelectorAll("template")].filter((beat) => Number(beat.dataset.event) >= seen);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.finish();
    else this.playOn();
  }

  playOn() {
    const next = this.beats.findIndex((beat) => beat.content.hasChildNodes());
    if (next < 0) return this.finish();
    const beat = this.beats[next];
    this.beats = this.beats.slice(next + 1);
    this.scene.replaceChildren(beat.content.cloneNode(true));
    this.place?.append(this.scene);
    this.root.toggleAttribute("data-playing", true);
    giveCue(this.root, beat.dataset.cue);
    this.timer = setTimeout(() => this.playOn(), SCENE_MS);
  }

  /** Shows the result, with the last cue. */
  finish() {
    if (this.scene.isConnected) this.rest();
    giveCue(this.root, this.beats.at(-1)?.dataset.cue);
    this.clear();
  }

  clear() {
    clearTimeout(this.timer);
    this.beats = [];
    this.scene.remove();
    this.root.removeAttribute("data-playing");
  }

  /** @param {MouseEvent} event */
  tapped(event) {
    const target = /** @type {Element} */ (event.target);
    wakeSound(this.root, target);
    if (!this.scene.isConnected) return;
    if (target.closest(".wp-moment")) event.stopPropagation();
    this.finish();
  }
}
