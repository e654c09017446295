// Reads aloud, with a voice of the device itself. Any other voice would send the text to somebody's server.

import { bringIntoSight, element, shared } from "./dom.js";
import { inBreaths, isDisplayed, passagesIn } from "./spoken.js";

const BEING_READ = "data-being-read";
const NOVELTY = /eloquence|speech\.synthesis\.voice/; // Apple lists its toy voices first.
const LOOKS_FOR_VOICES_MS = [300, 1500, 5000]; // Not every browser says when its voices have loaded.

/**
 * The best voice on this device for a language, if it has any.
 * @param {string} lang
 */
export function localVoice(lang) {
  const tagOf = (/** @type {SpeechSynthesisVoice} */ voice) => voice.lang.replace("_", "-").toLowerCase();
  const rank = (/** @type {SpeechSynthesisVoice} */ voice) =>
    4 * Number(!NOVELTY.test(voice.voiceURI)) +
    2 * Number(tagOf(voice) === navigator.language.toLowerCase()) +
    Number(voice.default);
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const fitting = voices.filter((voice) => voice.localService && tagOf(voice).split("-")[0] === lang);
  return fitting.sort((one, other) => rank(other) - rank(one)).at(0);
}

/** @param {() => void} onChange */
export function watchVoices(onChange) {
  if (!window.speechSynthesis) return;
  speechSynthesis.addEventListener?.("voiceschanged", onChange);
  if (speechSynthesis.getVoices().length === 0) for (const ms of LOOKS_FOR_VOICES_MS) setTimeout(onChange, ms);
}

/**
 * Starts to read what is displayed within `scope`. If that is being read already, it stops.
 * @param {Element} scope
 * @param {Words} words
 */
export function toggleReading(scope, words) {
  const wasRead = shared.reading?.scope === scope;
  shared.reading?.stop();
  const voice = localVoice(words.lang);
  if (voice && !wasRead) new Reading(scope, words).start(voice);
}

class Reading {
  /**
   * @param {Element} scope
   * @param {Words} words
   */
  constructor(scope, words) {
    this.scope = scope;
    this.passages = passagesIn(scope, words.speech);
    this.current = this.passages.at(0)?.holder ?? scope;
    this.ending = new AbortController();
    this.watcher = new MutationObserver(() => this.followPage());
    this.stopButton = element("button", "wp-stop-reading", { type: "button", textContent: words.texts.stop });
    /** @type {SpeechSynthesisUtterance[]} One that nothing refers to may lose its events. */
    this.utterances = [];
  }

  /**
   * Safari speaks only in answer to a tap, and does not always report an end. So all is queued at once.
   * @param {SpeechSynthesisVoice} voice
   */
  start(voice) {
    if (this.passages.length === 0) return;
    const { signal } = this.ending;
    /** @type {(target: EventTarget, type: string, handler: (event: any) => unknown) => void} */
    const on = (target, type, handler) => target.addEventListener(type, handler, { signal });
    for (const { holder, text } of this.passages) {
      for (const breath of inBreaths(text)) {
        const utterance = Object.assign(new SpeechSynthesisUtterance(breath), { voice, lang: voice.lang });
        on(utterance, "start", () => this.goOnTo(holder));
        on(utterance, "error", () => this.stop());
        this.utterances.push(utterance);
      }
    }
    on(this.utterances[this.utterances.length - 1], "end", () => this.stop());
    on(this.stopButton, "click", () => this.stop());
    on(document, "keydown", ({ key }) => key === "Escape" && this.stop());
    on(document, "visibilitychange", () => document.hidden && this.stop());
    on(window, "pagehide", () => this.stop());
    shared.reading = this;
    document.body.append(this.stopButton);
    this.watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    for (const utterance of this.utterances) speechSynthesis.speak(utterance);
  }

  /** @param {Element} holder */
  goOnTo(holder) {
    this.current.removeAttribute(BEING_READ);
    this.current = holder;
    this.followPage();
    if (!this.ending.signal.aborted && !document.activeElement?.matches("input, textarea")) bringIntoSight(holder);
  }

  /** What has left the screen is not read on. A panel's new picture takes the mark off, so it is set again. */
  followPage() {
    if (this.current.isConnected && isDisplayed(this.current)) this.current.toggleAttribute(BEING_READ, true);
    else this.stop();
  }

  stop() {
    this.ending.abort();
    this.watcher.disconnect();
    this.current.removeAttribute(BEING_READ);
    this.stopButton.remove();
    shared.reading = undefined;
    speechSynthesis.cancel();
  }
}
