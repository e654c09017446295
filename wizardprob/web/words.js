// Gives a lesson's text its terms and its buttons for reading aloud, with no help from Python.

import { element, shared } from "./dom.js";
import { localVoice, toggleReading, watchVoices } from "./reading.js";
import { keepExplanation, markTerms, shutExplanation, toggleExplanation } from "./terms.js";

const READABLE = ".wp-explanation, .wp-exercise, .step, .wp-lesson"; // A button reads the nearest of these.

/** @param {Element} node */
const wordsAt = (node) => shared.words.get(node.closest("[lang]")?.getAttribute("lang") ?? "");

/**
 * Takes what views/words.py says about a language, and uses it for all that the page shows.
 * @param {Words} words
 */
export function useWords(words) {
  shared.words.set(words.lang, words);
  if (!shared.followsWords) {
    shared.followsWords = true;
    document.addEventListener("click", followWordTap);
    document.addEventListener("keydown", followWordKey);
    watchVoices(equipPage);
  }
  equipPage();
}

/** A page that views/frame.py has drawn brings its own words, or none. */
export function useWordsOfPage() {
  const given = document.getElementById("page-words")?.textContent;
  shared.words.clear();
  if (given) useWords(JSON.parse(given));
}

/**
 * Does to a panel's next picture what was done to its present one, so that merging them loses nothing.
 * @param {DocumentFragment} next
 * @param {Element} present
 * @param {string} lang
 */
export function equipPicture(next, present, lang) {
  const words = shared.words.get(lang);
  if (!words) return;
  markTerms(next, words);
  keepExplanation(next, present, words);
  offerReading(next, words, present.closest(".step") === null);
}

function equipPage() {
  for (const root of document.querySelectorAll(".step, .prose, .wp-body")) {
    const words = wordsAt(root);
    if (!words || root.parentElement?.closest(".step")) continue;
    markTerms(root, words);
    offerReading(root, words, !root.matches(".step"));
  }
}

/**
 * Without a voice there is no button.
 * @param {Element | DocumentFragment} root
 * @param {Words} words
 * @param {boolean} isAlone whether a panel is part of no step, as in a notebook
 */
function offerReading(root, { lang, texts }, isAlone) {
  const hasVoice = localVoice(lang) !== undefined;
  /** @type {(place: Element, label: object) => void} */
  const offer = (place, label) => {
    const present = place.querySelector(":scope > .wp-read");
    if (!hasVoice) present?.remove();
    else if (!present) place.prepend(element("button", "wp-read", { type: "button", ...label }));
  };
  /** @type {(selector: string, name: string) => void} */
  const offerAt = (selector, name) => {
    for (const place of root.querySelectorAll(selector)) offer(place, { title: name });
  };
  if (root instanceof Element && root.matches(".step:not(.end)")) offer(root, { textContent: texts.read });
  if (isAlone && root.querySelector(".wp-guess-question, .wp-prose")) offerAt(".wp-kicker:first-child", texts.read);
  offerAt(".wp-exercise > p[tabindex]", texts.readExercise);
  offerAt(".wp-explanation", texts.readExplanation);
}

/** @param {Event} event */
function followWordTap({ target }) {
  const tapped = target instanceof Element && target.closest(".wp-term, .wp-read");
  const words = tapped && wordsAt(tapped);
  if (!(tapped instanceof HTMLElement && words)) return;
  if (tapped.matches(".wp-read")) return toggleReading(tapped.closest(READABLE) ?? tapped, words);
  toggleExplanation(tapped, words);
  offerReading(tapped.parentElement ?? tapped, words, false);
}

/** @param {KeyboardEvent} event */
function followWordKey(event) {
  const { key, target } = event;
  if (!(target instanceof HTMLElement)) return;
  if (key === "Escape") {
    if (target.closest(".wp-explanation")) shared.explained?.button.focus();
    shutExplanation();
  } else if ((key === "Enter" || key === " ") && target.matches(".wp-term")) {
    event.preventDefault();
    target.click();
  }
}
