// Lets the newest trials of views/lesson/falling.py fall onto their piles. Python's HTML is the finished picture:
// what moves is a copy in its place, from which the trials that have not landed yet are left out.

import { bringIntoSight, element } from "./dom.js";

const LONGEST_HOLD_MS = 420;
const FALL_MS = 480;
const HURRY_MS = 250;
const RESCALE_MS = 300;
const TOKEN_GAP_MS = 35;
const TOKEN_PX = 10;
const HIGHEST_RISE = 16;

/**
 * @typedef {{ tap: number, setting: string, total: number, results: number[], dice: string[], names: string[],
 *   groupMark: string }} NewTrials
 * @typedef {{ result: number, dice: string, place: number, starts: number, falls: number, phase: number }} Falling
 *   `place` is its number in its pile; in `phase` 0 it waits, in 1 it is shown, and in 2 it falls
 */

/**
 * When a tap's trial starts, in milliseconds: the first slowly, the thousandth after about 4.5 seconds.
 * @param {number} index
 */
function startOfTrial(index) {
  return 400 * Math.log(1 + index / 0.6) + 1500 * (1 - 0.7 ** index);
}

/**
 * Puts a copy before an element. The style sheet then hides the original.
 * @template {Element} Original
 * @param {Original} original
 */
function standIn(original) {
  const copy = /** @type {Original} */ (original.cloneNode(true));
  copy.setAttribute("class", `wp-stand-in ${original.getAttribute("class")}`);
  copy.removeAttribute("role");
  copy.removeAttribute("aria-label");
  copy.setAttribute("aria-hidden", "true");
  original.before(copy);
  return copy;
}

/**
 * @param {Element} shape
 * @param {string} name
 */
function numberAt(shape, name) {
  return Number(shape.getAttribute(name));
}

/** The copies of the hand, the piles and the line, which can be set to any number of trials. */
class PileScene {
  /**
   * @param {HTMLElement} results
   * @param {NewTrials} news
   */
  constructor(results, news) {
    const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (results.querySelector(selector));
    this.news = news;
    this.flight = part(".wp-flight");
    this.faces = [...(results.querySelector("template")?.content.children ?? [])];
    const hand = standIn(part(".wp-hand"));
    this.counter = hand.querySelectorAll("b")[0];
    this.thrown = hand.querySelectorAll(".wp-thrown")[0];
    const charts = [...results.querySelectorAll(".wp-columns .wp-plot")].map(standIn);
    this.chart = /** @type {SVGSVGElement} */ (charts[0]);
    const group = this.chart.querySelectorAll(".wp-piles")[0];
    this.base = numberAt(group, "data-base");
    this.top = numberAt(group, "data-ceiling");
    this.lastRise = numberAt(group, "data-rise");
    this.piles = new Map(
      [...group.children].map((shape) => {
        const tiles = shape.getAttribute("d")?.match(/M[^M]*/g);
        return [numberAt(shape, "data-outcome"), { shape, tiles, count: numberAt(shape, "data-count") }];
      }),
    );
    const lines = charts.flatMap((chart) => [...chart.querySelectorAll("polyline")]);
    this.line = lines.find((line) => line.dataset.series === news.setting);
    this.points = this.line?.getAttribute("points")?.split(" ") ?? [];
  }

  /** @param {Falling | null} trial */
  showInHand(trial) {
    const name = trial && (this.news.names[trial.result] ?? trial.result);
    const shown = this.news.dice.length > 0 ? this.diceOf(trial) : [element("b", "", { textContent: name })];
    this.thrown.replaceChildren(...(trial ? shown : []));
  }

  /** @param {Falling | null} trial */
  diceOf(trial) {
    return [...(trial?.dice ?? "")].map((face) => /** @type {Element} */ (this.faces[Number(face)].cloneNode(true)));
  }

  /**
   * How high a trial makes a bar. The first few are magnified, or they could not be seen.
   * @param {number} landed
   * @param {number} tallest
   */
  riseAt(landed, tallest) {
    const magnified = this.lastRise * (this.news.total / Math.max(landed, 1)) ** 0.55;
    return Math.min(magnified, HIGHEST_RISE, (this.base - this.top) / Math.max(tallest, 1));
  }

  /**
   * @param {number} landed
   * @param {Map<number, number>} counts
   * @param {number} rise
   */
  draw(landed, counts, rise) {
    this.counter.textContent = String(landed).replace(/\B(?=(\d{3})+$)/g, this.news.groupMark);
    for (const [outcome, { shape, tiles }] of this.piles) {
      const count = counts.get(outcome) ?? 0;
      if (tiles) shape.setAttribute("d", tiles.slice(0, count).join(""));
      else {
        shape.setAttribute("y", String(this.base - count * rise));
        shape.setAttribute("height", String(count * rise));
      }
    }
    if (this.line) this.drawLine(this.line, landed);
  }

  /**
   * @param {SVGElement} line
   * @param {number} landed
   */
  drawLine(line, landed) {
    const [origin, end] = [Number(line.dataset.origin), Number.parseFloat(this.points[this.points.length - 1])];
    const reach = origin + ((end - origin) * landed) / this.news.total + 0.05;
    const reached = landed > 0 ? this.points.filter((point) => Number.parseFloat(point) <= reach) : [];
    const [x, y] = reached.at(-1)?.split(",") ?? ["0", "0"];
    line.setAttribute("points", reached.join(" "));
    const dot = { cx: x, cy: y, visibility: reached.length > 0 ? "visible" : "hidden" };
    for (const [name, value] of Object.entries(dot)) line.nextElementSibling?.setAttribute(name, value);
  }

  /**
   * The middle and the size of a trial's place, in the chart's units.
   * @param {Falling} trial
   * @param {number} rise
   * @param {Map<number, number>} counts
   */
  placeOf({ result, place }, rise, counts) {
    const pile = this.piles.get(result);
    if (!pile) return null;
    if (pile.tiles) {
      const [left, top, right, bottom] = (pile.tiles[place].match(/[\d.]+/g) ?? []).map(Number);
      return [(left + right) / 2, (top + bottom) / 2, 1.5 * (right - left)];
    }
    const width = numberAt(pile.shape, "width");
    return [numberAt(pile.shape, "x") + width / 2, this.base - (counts.get(result) ?? 0) * rise, Math.min(width, 14)];
  }

  /**
   * Drops a trial's dice, or else a token, from the hand. The browser moves them without any script.
   * @param {Falling} trial
   * @param {number[]} place
   */
  drop(trial, [x, y, size]) {
    const [frame, chart, hand] = [this.flight, this.chart, this.thrown].map((each) => each.getBoundingClientRect());
    const scale = chart.width / this.chart.viewBox.baseVal.width;
    if (!scale) return;
    const dice = this.diceOf(trial);
    const side = dice.length > 0 ? Math.min(hand.height, hand.width / dice.length) : TOKEN_PX;
    const bodies = dice.length > 0 ? dice : [element("i", "")];
    for (const [index, body] of bodies.entries()) {
      const [fromX, fromY] = [hand.left + hand.width / 2 + (index - bodies.length / 2) * side, hand.bottom - side];
      const [dx, dy] = [chart.left + x * scale - side / 2 - fromX, chart.top + y * scale - side / 2 - fromY];
      const frames = [0, 0.2, 0.4, 0.6, 0.8, 1].map((time) => {
        const [sideways, down] = [time * (2 - time), time * time];
        const shrunk = 1 + ((size * scale) / side - 1) * down;
        const turn = (index % 2 ? -180 : 180) * time;
        return { transform: `translate(${dx * sideways}px,${dy * down}px) rotate(${turn}deg) scale(${shrunk})` };
      });
      const holder = element("span", "");
      holder.style.cssText = `left:${fromX - frame.left}px;top:${fromY - frame.top}px;width:${side}px;height:${side}px`;
      holder.append(body);
      this.flight.append(holder);
      holder.animate(frames, { duration: FALL_MS, fill: "forwards" }).onfinish = () => holder.remove();
    }
  }
}

export class Piles {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {NewTrials | null} */
    this.news = null;
    /** @type {PileScene | null} */
    this.scene = null;
    /** @type {Falling[]} the trials that have not landed, in their order */
    this.falling = [];
    /** @type {Map<number, number>} of those that have */
    this.counts = new Map();
    /** @type {Falling | null} */
    this.inHand = null;
    this.rise = 0;
    this.rescaling = { from: 0, since: 0 };
    this.droppedAt = 0;
    this.frame = 0;
    this.isAskedFor = false; // What a reload brings was not, and does not fall again.
    root.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      if (target.closest("[data-do=run]")) this.isAskedFor = true;
      else if (target.closest("[data-falling]")) this.finish();
    });
  }

  /** Carries on with the HTML that has just been merged in. */
  follow() {
    const results = this.root.querySelector("[data-trials]");
    const before = this.news;
    this.removeScene();
    this.news = results instanceof HTMLElement ? JSON.parse(results.dataset.trials ?? "") : null;
    const { news } = this;
    if (!(results instanceof HTMLElement && news)) return this.finish();
    const isNew = news.tap !== before?.tap;
    const carriesOn = before?.setting === news.setting && before.total + news.results.length === news.total;
    if (isNew && !carriesOn) this.finish();
    if (this.isAskedFor && isNew && news.results.length > 0) this.showStage();
    const mayMove = this.isAskedFor && matchMedia("(prefers-reduced-motion: no-preference)").matches;
    if (mayMove && (isNew ? news.results : this.falling).length > 0) {
      this.scene = new PileScene(results, news);
      if (isNew) this.enqueue(this.scene, carriesOn && before.total > 0);
      this.counts = new Map([...this.scene.piles].map(([outcome, { count }]) => [outcome, count]));
      for (const { result } of this.falling) this.add(result, -1);
      results.toggleAttribute("data-falling", true);
      this.scene.showInHand(this.inHand);
      this.play();
    } else this.finish();
  }

  /** On a tablet the piles are often below the screen's edge. The buttons stay in sight for the next tap. */
  showStage() {
    for (const selector of [".wp-columns .wp-plot", ".wp-runs"]) bringIntoSight(this.root.querySelector(selector));
  }

  /**
   * @param {number} result
   * @param {number} change
   */
  add(result, change) {
    this.counts.set(result, (this.counts.get(result) ?? 0) + change);
  }

  /**
   * The new trials start at once, so those that still wait must hurry.
   * @param {PileScene} scene
   * @param {boolean} hasPiles whether there are some already, which shrink to make room
   */
  enqueue({ news, piles }, hasPiles) {
    const now = performance.now();
    const waiting = this.falling.filter(({ phase }) => phase < 2);
    for (const [index, trial] of waiting.entries()) {
      Object.assign(trial, { starts: now, falls: now + (HURRY_MS * index) / waiting.length, phase: 1 });
    }
    const added = news.results.map((result, index) => {
      const hold = Math.min(LONGEST_HOLD_MS, 0.6 * (startOfTrial(index + 1) - startOfTrial(index)));
      const starts = now + startOfTrial(index);
      return { result, dice: news.dice[index] ?? "", place: 0, starts, falls: starts + hold, phase: 0 };
    });
    this.counts = new Map([...piles].map(([outcome, { count }]) => [outcome, count]));
    for (const trial of [...added].reverse()) {
      this.add(trial.result, -1);
      trial.place = this.counts.get(trial.result) ?? 0;
    }
    this.falling.push(...added);
    this.rescaling = { from: this.rise, since: hasPiles && this.rise ? now : -RESCALE_MS };
  }

  play() {
    const { scene, falling } = this;
    const now = performance.now();
    if (!scene) return;
    const inTheAir = falling.findIndex(({ falls }) => falls + FALL_MS > now);
    if (inTheAir < 0 || !scene.chart.isConnected) return this.finish();
    for (const { result } of falling.splice(0, inTheAir)) this.add(result, 1);
    const landed = scene.news.total - falling.length;
    const rise = scene.riseAt(landed, Math.max(...this.counts.values()));
    const unsettled = Math.max(0, 1 - (now - this.rescaling.since) / RESCALE_MS);
    this.rise = rise + (this.rescaling.from - rise) * unsettled;
    this.launch(scene, now);
    scene.draw(landed, this.counts, this.rise);
    this.frame = requestAnimationFrame(() => this.play());
  }

  /**
   * Shows and drops the trials whose time has come. Of the many fast ones, only some get a token.
   * @param {PileScene} scene
   * @param {number} now
   */
  launch(scene, now) {
    const shownBefore = this.inHand;
    for (const trial of this.falling) {
      if (trial.starts > now) break;
      if (trial.phase === 0) [trial.phase, this.inHand] = [1, trial];
      if (trial.phase === 2 || trial.falls > now) continue;
      trial.phase = 2;
      if (!trial.dice && now - this.droppedAt < TOKEN_GAP_MS) continue;
      const place = scene.placeOf(trial, this.rise, this.counts);
      if (place) scene.drop(trial, place);
      this.droppedAt = now;
    }
    if (this.inHand !== shownBefore) scene.showInHand(this.inHand);
  }

  removeScene() {
    cancelAnimationFrame(this.frame);
    for (const copy of this.root.querySelectorAll(".wp-stand-in")) copy.remove();
    this.root.querySelector("[data-falling]")?.removeAttribute("data-falling");
    this.scene = null;
  }

  /** Shows the finished picture. */
  finish() {
    this.rise = Number(this.root.querySelector(".wp-piles")?.getAttribute("data-rise"));
    this.removeScene();
    this.root.querySelector(".wp-flight")?.replaceChildren();
    this.falling = [];
    this.inHand = null;
  }
}
