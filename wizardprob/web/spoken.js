// What stands on the screen, as the words that a voice is to say: signs, numbers, formulas and dice too.

/** @typedef {{ holder: Element, text: string }} Passage */

const LONGEST = 180; // characters in one utterance. Some browsers break off after about 15 seconds.
const SILENT = [
  "nav, script, style, label, select, textarea, progress, summary, [aria-hidden=true], .step-place, .ways-on",
  "button:not([data-do=choose]), .wp-hidden, .wp-explanation, .wp-aids, .wp-by-bounds, .wp-exercise > .wp-small:first-of-type",
].join();
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ";
const NOTATION = /[-+−·⋅/^]/;

/** @type {(pattern: string, ...parts: string[]) => string} */
const filled = (pattern, ...parts) => ` ${pattern.replace(/\{(\d)\}/g, (_all, place) => parts[place].trim())} `;

/**
 * Plain text in words. In a sentence, brackets and dots that belong to no calculation stay as they are.
 * @param {string} text
 * @param {Speech} speech
 * @param {boolean} [isFormula]
 */
function inWords(text, speech, isFormula = false) {
  let said = text.replace(/\u00ad/g, "").replace(/\s+/g, " ");
  if (isFormula) said = said.replace(/!/g, ` ${speech.factorial} `).replace(/-/g, "−");
  else said = said.replace(/(\p{L}{3}) · | · (?=\p{L}{3})/gu, "$1, ").replace(/([\d)] ?)-(?= ?[\d(])/g, "$1−");
  said = said
    .replace(/\b\d{1,3}( \d{3})+\b/g, (number) => number.replace(/ /g, ""))
    .replace(/\bC\((\w+)[,;] ?(\w+)\)/g, (_all, n, k) => filled(speech.binomial, n, k))
    .replace(/(\p{L})[\u0304\u0305]/gu, (_all, letter) => filled(speech.bar, letter))
    .replace(new RegExp(`[${RAISED}]+`, "g"), (power) => `^${power.normalize("NFKC")} `)
    .replace(/[₀-₉]+/g, (index) => ` ${index.normalize("NFKC")} `);
  return withoutSigns(withoutBrackets(said, speech, isFormula), speech);
}

/** @type {(text: string, speech: Speech, isFormula: boolean) => string} */
function withoutBrackets(text, speech, isFormula) {
  const said = text.replace(/((?:\b[PEV]|Φ) ?)?\(([^()]*)\)/g, (_all, name, inside) => {
    if (name) return filled(speech.function, name, inside);
    const isCalculation = isFormula || (NOTATION.test(inside) && !/\p{L}{3}.*\p{L}{3} /u.test(inside));
    return isCalculation ? ` ${speech.opening} ${inside} ${speech.closing} ` : `, ${inside},`;
  });
  return said === text ? said : withoutBrackets(said, speech, isFormula);
}

/** @type {(text: string, speech: Speech) => string} */
function withoutSigns(text, speech) {
  const said = text
    .replace(/(^|[^\d.,^])(\d+)\/(\d+)(?![.,]?\d| ?\^)/g, (all, before, count, whole) => {
      const [one, several] = speech.parts[whole] ?? [];
      if (!one) return all;
      return before + (count === "1" ? filled(speech.onePart, one) : ` ${count} ${several} `);
    })
    .replace(new RegExp(`(\\d)[${speech.decimalMark}](\\d+)`, "g"), (_all, units, digits) => {
      return `${units} ${speech.point} ${[...digits].join(" ")}`;
    })
    .replace(/-%-/g, "% ");
  return [...said]
    .map((sign) => (sign in speech.signs ? ` ${speech.signs[sign]} ` : sign))
    .join("")
    .replace(/\s+/g, " ")
    .replace(/ ([,.;:?!])/g, "$1")
    .replace(/,+([,.;:?!])/g, "$1")
    .trim();
}

/** @param {Element | null} node */
const isBinomial = (node) => node?.localName === "mfrac" && node.getAttribute("linethickness") === "0";

/**
 * MathML in one line, with words for what a line cannot show.
 * @param {Element} node
 * @param {Speech} speech
 * @returns {string}
 */
function inOneLine(node, speech) {
  const parts = [...node.children].map((child) => inOneLine(child, speech));
  const [first, second, third] = parts;
  const isShort = (/** @type {string} */ part) => /^[\p{L}\d.,]+$/u.test(part.trim().replace(/(\d)\s+(?=\d)/g, "$1"));
  if (isBinomial(node)) return filled(speech.binomial, first, second);
  if (node.matches(".wp-overlined")) return filled(speech.bar, parts.join(""));
  const power = (/** @type {string} */ exponent) => ` ^ ${exponent}${isShort(exponent) ? " " : ", "}`;
  switch (node.localName) {
    case "mfrac":
      return parts.every(isShort) ? ` ${first.trim()}/${second.trim()} ` : filled(speech.fraction, first, second);
    case "msup":
      return first + power(second);
    case "msubsup":
      return `${first} ${second}${power(third)}`;
    case "msqrt":
      return filled(speech.root, parts.join(""));
    case "mover":
      return /[¯‾―]/.test(second) ? filled(speech.bar, first) : first;
    case "mspace":
      return Number.parseFloat(node.getAttribute("width") ?? "") >= 1 ? "; " : " ";
    case "mtr":
      return `${parts.join(", ")}; `;
    case "mn":
      return node.textContent ?? "";
    case "mo": {
      const isOfBinomial = isBinomial(node.nextElementSibling) || isBinomial(node.previousElementSibling);
      return isOfBinomial && /[()]/.test(node.textContent ?? "") ? "" : ` ${node.textContent} `;
    }
    default:
      return parts.length > 0 ? parts.join(node.localName === "msub" ? " " : "") : ` ${node.textContent} `;
  }
}

/**
 * Whether something is on the screen, or can be scrolled to.
 * @param {Element} node
 */
export function isDisplayed(node) {
  if (node.closest("details:not([open])")) return false;
  const { display, visibility } = getComputedStyle(node);
  return visibility === "visible" && (display === "contents" || node.getClientRects().length > 0);
}

/**
 * What can be read within an element, a paragraph or a table's row at a time.
 * @param {Element} scope
 * @param {Speech} speech
 */
export function passagesIn(scope, speech) {
  /** @type {Passage[]} */
  const passages = [];
  /** @type {(holder: Element, text: string) => void} */
  const add = (holder, text) => {
    const last = passages.at(-1);
    if (last?.holder === holder) last.text += text;
    else if (text.trim()) passages.push({ holder, text });
  };
  /** @type {(node: Node, holder: Element) => void} */
  const visit = (node, holder) => {
    if (node instanceof Text) return add(holder, node.data);
    if (!(node instanceof Element) || (node !== scope && node.matches(SILENT)) || !isDisplayed(node)) return;
    if (node.matches("math")) return add(holder, ` ${inWords(inOneLine(node, speech), speech, true)} `);
    if (node.matches("[role=img], svg, img")) {
      return add(holder, ` ${node.getAttribute("aria-label") ?? node.getAttribute("alt") ?? ""} `);
    }
    const isBlock = !holder.matches("tr") && !/^inline|^contents/.test(getComputedStyle(node).display);
    const own = isBlock && !node.matches(".wp-die, .wp-die *") ? node : holder;
    add(own, node.matches("br") ? ". " : listMark(node));
    for (const child of node.childNodes) visit(child, own);
    if (node.matches("td, th, .wp-die") && node.nextElementSibling) add(own, ", ");
  };
  visit(scope, scope);
  return passages
    .map(({ holder, text }) => ({ holder, text: inWords(text, speech).replace(/^[, ]+|,$/g, "") }))
    .filter(({ text }, index, all) => /[\p{L}\d]/u.test(text) && text !== all[index - 1]?.text);
}

/**
 * The letter or number by which an option or a step is chosen.
 * @param {Element} node
 */
function listMark(node) {
  if (!node.matches("ol.wp-listed > li") || !node.parentElement) return "";
  const place = [...node.parentElement.children].indexOf(node);
  return `${node.parentElement.matches("[type=A]") ? String.fromCharCode(65 + place) : place + 1}: `;
}

/**
 * A text in pieces that every voice says to their end. They are cut after a sentence where that is possible.
 * @param {string} text
 * @returns {string[]}
 */
export function inBreaths(text) {
  if (text.length <= LONGEST) return [text];
  const start = text.slice(0, LONGEST);
  const cuts = [/^.{20,}[^\d][.?!]["”“]? /, /^.{20,}[,;:] /, /^.+ /].map((pattern) => pattern.exec(start)?.[0]);
  const piece = cuts.find(Boolean) ?? start;
  return [piece.trim(), ...inBreaths(text.slice(piece.length))];
}
