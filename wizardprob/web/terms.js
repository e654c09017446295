// Finds the glossary's terms in a text, and opens the explanation of one below its line.

import { bringIntoSight, element, shared } from "./dom.js";

const PLAIN = [
  "a, button, label, summary, code, math, svg, table, h1, h2, h3, h4, [data-plain], [data-private], [role=status]",
  "[role=alert], .wp-small, .wp-kicker, .wp-locked, .wp-hidden, .wp-mine, .wp-explanation, .wp-whose, .celltag_signpost",
].join();
const SCOPES = ".wp-exercise, .wp-lesson, .prose"; // A term is marked once in each, and wherever it is in bold.

/** @type {WeakMap<GlossaryTerm[], { pattern: RegExp, byForm: Map<string, GlossaryTerm> }>} */
const indexes = new WeakMap();

/** @param {GlossaryTerm[]} terms */
function indexOfTerms(terms) {
  const known = indexes.get(terms);
  if (known) return known;
  const byForm = new Map();
  for (const term of terms) {
    for (const form of [...term.forms, ...term.bold]) {
      byForm.set(form, term).set(form[0].toUpperCase() + form.slice(1), term);
    }
  }
  const longestFirst = [...byForm.keys()].sort((one, other) => other.length - one.length);
  const forms = longestFirst.map((form) => form.replace(/[.*+?^$()[\]{}|\\]/g, "\\$&").replace(/ /g, "\\s"));
  const index = { byForm, pattern: new RegExp(`(^|[^\\p{L}])(${forms.join("|")})(?![\\p{L}-])`, "gu") };
  indexes.set(terms, index);
  return index;
}

/**
 * Makes a button of each term. Doing so twice does no harm.
 * @param {Element | DocumentFragment} root
 * @param {Words} words
 */
export function markTerms(root, words) {
  if (words.terms.length === 0) return;
  /** @type {Map<Element, Set<string>>} */
  const marked = new Map();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    const parent = text.parentElement;
    const scope = parent?.closest("p, li")?.closest(SCOPES);
    if (!parent || !scope || parent.closest(PLAIN)) continue;
    const names = marked.get(scope) ?? new Set();
    marked.set(scope, names);
    if (parent.dataset.term) names.add(parent.dataset.term);
    else markWithin(text, names, words.terms);
  }
}

/**
 * @param {Text} text
 * @param {Set<string>} names of the terms that are marked already
 * @param {GlossaryTerm[]} terms
 */
function markWithin(text, names, terms) {
  const { pattern, byForm } = indexOfTerms(terms);
  const bold = text.parentElement?.closest("strong, b")?.textContent?.replace(/[.:]$/, "");
  /** @type {(Node | string)[]} */
  const pieces = [];
  let done = 0;
  for (const { 1: before, 2: found, index } of text.data.matchAll(pattern)) {
    const form = found.replace(/\s/g, " ");
    const term = /** @type {GlossaryTerm} */ (byForm.get(form));
    const isEveryday = term.bold.some((word) => word.toLowerCase() === form.toLowerCase());
    if (found !== bold && (isEveryday || names.has(term.name))) continue;
    names.add(term.name);
    const button = element("span", "wp-term", { textContent: found, tabIndex: 0 });
    button.setAttribute("role", "button");
    button.setAttribute("aria-expanded", "false");
    button.dataset.term = term.name;
    pieces.push(text.data.slice(done, index + before.length), button);
    done = index + before.length + found.length;
  }
  if (done > 0) text.replaceWith(...[...pieces, text.data.slice(done)].filter(Boolean));
}

/**
 * Opens a term's explanation, or shuts it. One is open at a time.
 * @param {HTMLElement} button
 * @param {Words} words
 */
export function toggleExplanation(button, words) {
  const wasOpen = button.getAttribute("aria-expanded") === "true";
  shutExplanation();
  if (wasOpen) return;
  shared.explained = { button, place: placeOf(button) };
  bringIntoSight(explain(button, words));
}

export function shutExplanation() {
  for (const box of document.querySelectorAll(".wp-explanation")) {
    box.previousElementSibling?.setAttribute("aria-expanded", "false");
    box.remove();
  }
  shared.explained = undefined;
}

/**
 * Opens in a panel's next picture what is open in its present one, if that has the same paragraph.
 * @param {DocumentFragment} next
 * @param {Element} present
 * @param {Words} words
 */
export function keepExplanation(next, present, words) {
  const { button, place } = shared.explained ?? {};
  if (!button || !present.contains(button)) return;
  const buttons = /** @type {HTMLElement[]} */ ([...next.querySelectorAll(".wp-term")]);
  const same = buttons.find((each) => placeOf(each) === place);
  if (same) explain(same, words);
}

/** @param {HTMLElement} button */
const placeOf = (button) => `${button.dataset.term}|${button.closest("p, li")?.textContent}`;

/**
 * @param {HTMLElement} button
 * @param {Words} words
 */
function explain(button, words) {
  const term = words.terms.find(({ name }) => name === button.dataset.term);
  if (!term) return null;
  const example = element("span", "");
  example.append(element("i", "", { textContent: words.texts.example }), ` ${term.example.replace(/ %/g, "\u00a0%")}`);
  const box = element("span", "wp-explanation");
  box.setAttribute("role", "note");
  box.append(element("b", "", { textContent: term.name }), element("span", "", { textContent: term.meaning }), example);
  button.setAttribute("aria-expanded", "true");
  button.after(box);
  return box;
}
