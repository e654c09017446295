// Shows a lesson that views/pacing.py has drawn one step at a time. It sends Python nothing.
// The address ends in #step-3 for a step, and in #text or #text-3 for the whole text.

const PLACE_IN_ADDRESS = /^#(step|text)(?:-(\d+))?$/;

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const allIn = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
const stepOfLink = (/** @type {Element} */ link) => Number(link.getAttribute("href")?.replace("#step-", ""));

/**
 * Writes only what differs, since this runs after every answer.
 * @param {Element} node
 * @param {string} name
 * @param {string | false} value
 */
function mark(node, name, value) {
  if (value === false) node.removeAttribute(name);
  else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

export class Pacing {
  /**
   * @param {HTMLElement} lesson
   * @param {import("./store.js").BrowserStore} store
   * @param {string} page its name, which in a room says whose it is
   */
  constructor(lesson, store, page) {
    this.lesson = lesson;
    this.store = store;
    this.page = page;
    this.steps = allIn(lesson, ".step");
    this.stops = allIn(lesson, ".period a");
    this.links = allIn(lesson, "a[href^='#step-']");
    this.path = allIn(lesson, ".path")[0];
    /** @type {{ pupil: string, seen: number[] }} the steps that the pupil has had on the screen in this tab */
    this.visited = store.ofTab("steps", page) ?? { pupil: "", seen: [] };
    this.wanted = 1; // the pupil's place, which may lie beyond the step at which a room is held
    this.shown = 1;
    this.isWhole = false;
    lesson.addEventListener("click", (event) => this.followTap(event));
    lesson.addEventListener("input", () => this.stayHere());
    this.readAddress();
    // In a room, the teacher changes the lesson under one address.
    if (history.state?.page && history.state.page !== page) this.takePlace(this.visited.seen.at(-1) ?? 1);
    const isLinkIntoText = !history.state && this.isWhole && this.wanted > 1;
    this.update();
    if (isLinkIntoText) this.arrive();
  }

  /** The last step that the teacher has opened. */
  get lastOpen() {
    const [holding] = allIn(this.lesson, ".end [data-open-steps]");
    return Number(holding?.dataset.openSteps ?? this.steps.length);
  }

  /** Who works at a device that pupils share. Empty until Python has said so. */
  get pupil() {
    const field = this.lesson.querySelector(".lesson-start .wp-record ~ [name=pupil]");
    return field instanceof HTMLInputElement ? field.value : "";
  }

  // The address

  readAddress() {
    const [, view, number] = PLACE_IN_ADDRESS.exec(location.hash) ?? [];
    const anchor = view ? null : this.anchored(location.hash.slice(1));
    this.isWhole = view ? view === "text" : "opensWhole" in this.lesson.dataset;
    this.wanted = Math.min(Number(number) || this.stepOf(anchor) || 1, this.steps.length);
  }

  /** @param {string} name an element's id, an exercise's name, or a heading as JupyterLab links to it */
  anchored(name) {
    const names = (/** @type {HTMLElement} */ node) => [
      node.id,
      node.dataset.key,
      node.matches("h2") && encodeURI(node.textContent?.replaceAll(" ", "-") ?? ""),
    ];
    const anchors = name ? allIn(this.lesson, "[id], .wp-exercise, h2") : [];
    return anchors.find((node) => names(node).includes(name)) ?? null;
  }

  get hash() {
    return this.isWhole ? `#text-${this.wanted}` : `#step-${this.wanted}`;
  }

  /** An entry of the history knows for whom it was made, so that a link can be told from a pupil's place. */
  get entry() {
    return { page: this.page, pupil: this.pupil };
  }

  /** @param {number} number */
  takePlace(number) {
    this.wanted = number;
    history.replaceState(this.entry, "", this.hash);
  }

  /** To be called when the browser has gone back or forward, or the address was edited. */
  followAddress() {
    this.readAddress();
    this.update();
    // The browser is yet to drop the focus, as it does for any anchor.
    if (location.hash !== "#text") requestAnimationFrame(() => this.arrive());
  }

  // What the pupil does

  /** @param {MouseEvent} event */
  followTap(event) {
    const tapped = /** @type {Element} */ (event.target);
    const link = tapped.closest("a[href^='#step-']");
    const wanted = tapped.closest("[data-go-to]")?.getAttribute("data-go-to");
    if (link) {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      this.go(stepOfLink(link));
    } else if (wanted) this.goToPanel(wanted);
    else if (tapped.matches(".to-text, .to-steps")) this.go(this.shown, !this.isWhole);
    else if (tapped.closest(".path-fold, .period")) this.unfoldPath(!("unfolded" in this.path.dataset));
    else if (tapped.closest("[data-do]")) this.stayHere();
  }

  /** @param {string} name of the guess or the answer that a panel waits for */
  goToPanel(name) {
    const panel = allIn(this.lesson, "[data-gives]").find((each) => each.dataset.gives?.split(" ").includes(name));
    if (panel) this.go(this.stepOf(panel));
    panel?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} number
   * @param {boolean} isWhole
   */
  go(number, isWhole = this.isWhole) {
    const staysAtSwitch = isWhole && !this.isWhole;
    const [target, wasWhole] = [Math.min(number, this.lastOpen), this.isWhole];
    if (target !== this.shown || isWhole !== wasWhole) {
      [this.wanted, this.isWhole] = [target, isWhole];
      history.pushState(this.entry, "", this.hash);
    }
    this.unfoldPath(false);
    this.update();
    if (staysAtSwitch) allIn(this.path, ".to-steps")[0].focus();
    else this.arrive();
  }

  /** Whoever works at the step to which the class was called back is not taken away from it later. */
  stayHere() {
    if (this.wanted !== this.shown) this.takePlace(this.shown);
  }

  /** @param {boolean} isUnfolded */
  unfoldPath(isUnfolded) {
    this.path.toggleAttribute("data-unfolded", isUnfolded);
    mark(allIn(this.path, ".path-fold")[0], "aria-expanded", String(isUnfolded));
  }

  // What is on the screen

  /** @param {Element | null} node */
  stepOf(node) {
    return this.steps.findIndex((step) => step.contains(node)) + 1;
  }

  /** Brings the step into sight, and the focus to its heading. */
  arrive() {
    const step = this.steps[this.shown - 1];
    const [heading] = step.matches(".end") ? allIn(this.lesson, ".end-title") : allIn(step, "h2");
    const target = heading.offsetParent ? heading : step; // The whole text has only its own headings.
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    if (this.isWhole) step.scrollIntoView();
    else scrollTo(0, 0);
  }

  /** Follows what the panels say: whose work is open, what is done, and how far the class may go. */
  update() {
    const [{ lastOpen, lesson }, shownBefore, wasPaced] = [this, this.shown, this.lesson.dataset.view === "step"];
    this.followPupil();
    this.shown = Math.min(this.wanted, lastOpen);
    this.noteVisit();
    mark(lesson, "data-view", this.isWhole ? "text" : "step");
    mark(lesson, "data-at-start", this.shown === 1 && "");
    mark(lesson, "data-at-end", this.steps[this.shown - 1].matches(".end") && "");
    mark(lesson, "data-waiting", this.shown === lastOpen && lastOpen < this.steps.length && "");
    for (const [index, step] of this.steps.entries()) mark(step, "data-shown", index + 1 === this.shown && "");
    for (const link of this.links) mark(link, "aria-disabled", stepOfLink(link) > lastOpen && "true");
    for (const [index, stop] of this.stops.entries()) this.markStop(stop, index + 1);
    const hash = location.hash && this.hash;
    for (const link of allIn(document, "nav.app a[hreflang]")) {
      mark(link, "href", link.getAttribute("href")?.split("#")[0] + hash);
    }
    if (wasPaced && !this.isWhole && this.shown !== shownBefore) this.arrive();
  }

  /** A new pupil begins at the first step, unless a link has just led to another. */
  followPupil() {
    const { pupil } = this;
    if (!pupil) return;
    if (this.visited.pupil !== pupil) this.visited = { pupil, seen: this.visited.pupil ? [] : this.visited.seen };
    const earlier = history.state?.pupil;
    if (earlier === pupil) return;
    const isNew = earlier && this.lesson.querySelector(".wp-record[data-untouched]");
    if (isNew) this.takePlace(1);
    else history.replaceState(this.entry, "");
  }

  noteVisit() {
    const { seen } = this.visited;
    if (this.isWhole || seen.at(-1) === this.shown) return;
    this.visited.seen = [...seen.filter((number) => number !== this.shown), this.shown];
    this.store.keepInTab("steps", this.page, this.visited);
  }

  /**
   * A step with a task is done when its panel says so, and any other once it has been read.
   * @param {HTMLElement} stop
   * @param {number} number
   */
  markStop(stop, number) {
    const [panel] = allIn(this.steps[number - 1], ".wp-lesson[data-state]");
    const isRead = number !== this.shown && number <= this.lastOpen && this.visited.seen.includes(number);
    const isDone = panel ? panel.dataset.state === "done" : isRead;
    mark(stop, "aria-current", !this.isWhole && number === this.shown && "step");
    if (isDone === "done" in stop.dataset) return;
    stop.toggleAttribute("data-done", isDone);
    allIn(stop, "i")[0].textContent = isDone ? ` ${this.path.dataset.done}` : "";
  }
}
