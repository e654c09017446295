// The browser's storage. state/store.py is the other half, and docs/contributors/formats.md describes both.

import { unlessItFails } from "./unless-it-fails.js";

const SECONDS_A_DAY = 24 * 60 * 60;
const DAYS_KEPT = 400; // as in state/store.py
const LONGEST_STEP_DAYS = 14; // that the storage ages between two visits, whatever the clock says

export const secondsNow = () => Date.now() / 1000;

/** All project sites of one GitHub user share an origin, so a site's storage goes by its path. */
export const siteScope = (/** @type {URL} */ root) => (root.pathname === "/" ? "" : root.pathname);

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
function readJson(area, key) {
  return unlessItFails(() => JSON.parse(window[area].getItem(key) ?? "null")) ?? null;
}

/** @type {Map<string, { store: string, text: string | null }>} by an entry's key, what this page last wrote there */
const lastWritten = new Map();
let hasAskedToPersist = false;

/** Browsers decide by themselves whether storage may outlast a lack of space. Firefox would ask the user. */
function askToPersist() {
  if (!hasAskedToPersist && !navigator.userAgent.includes("Firefox")) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

export class BrowserStore {
  /** @param {string} scope */
  constructor(scope) {
    this.prefix = `wizardprob:${scope}|`;
    this.format1Prefix = scope ? `wizardprob|${scope}|` : "wizardprob|";
    this.clearedKey = `${this.prefix}cleared`;
    /** @type {Record<string, number>} */
    this.lastApplied = {};
    /** @type {Map<string, string | null>} the entries' texts as they were last read here */
    this.known = new Map();
    this.keptScreen = "";
    this.lastCleared = this.clearedMark;
    if (readJson("sessionStorage", this.clearedKey) !== this.lastCleared) this.clearTab();
    this.age = this.growOlder();
  }

  /** The storage's age in seconds. It grows with the clock, but never goes back and makes no leap. */
  growOlder() {
    const [key, now] = [`${this.prefix}age`, secondsNow()];
    const last = readJson("localStorage", key);
    if (this.keys("localStorage").every((each) => each === this.clearedKey)) return 0;
    const passed = last ? now - last.time : 0;
    if (last && Math.abs(passed) < SECONDS_A_DAY / 24) return last.age;
    const age = (last?.age ?? 0) + Math.max(0, Math.min(passed, LONGEST_STEP_DAYS * SECONDS_A_DAY));
    this.write(key, JSON.stringify({ age, time: now }));
    this.dropExpired(age);
    return age;
  }

  /**
   * A thing has expired when both the clock and the storage's age say so. A wrong clock alone deletes nothing.
   * @param {number} age
   */
  dropExpired(age) {
    const isPast = (/** @type {number | null} */ end) => end && end < secondsNow();
    for (const key of this.keys("localStorage")) {
      const kept = readJson("localStorage", key);
      const isOld = isPast(kept?.until) && age - (kept.age ?? 0) > DAYS_KEPT * SECONDS_A_DAY;
      if (isOld || isPast(kept?.deleted)) localStorage.removeItem(key);
    }
  }

  /**
   * The entries of some kinds, those of format 1 included.
   * @param {string[]} kinds
   * @returns {Entry[]}
   */
  entries(kinds) {
    this.known = new Map(this.entryKeys(kinds).map((key) => [key, localStorage.getItem(key)]));
    return kinds.flatMap((kind) => {
      const ids = new Set(this.entryKeys([kind]).map((key) => key.slice(key.lastIndexOf("|") + 1)));
      return [...ids].flatMap((id) => this.read(kind, id) ?? []);
    });
  }

  /** @param {string[]} kinds */
  holdsAny(kinds) {
    return this.entryKeys(kinds).length > 0;
  }

  /**
   * Whether entries of these kinds have changed since they were read here, other than by one of Python's stores.
   * @param {string[]} kinds
   * @param {string} store
   */
  hasNews(kinds, store) {
    return [...new Set([...this.entryKeys(kinds), ...this.known.keys()])].some((key) => {
      const [text, written] = [localStorage.getItem(key), lastWritten.get(key)];
      return written?.store === store && written.text === text ? false : this.known.get(key) !== text;
    });
  }

  /**
   * Applies, in order, the changes of one of Python's stores that are new to this tab.
   * @param {string} store
   * @param {Change[]} changes
   * @returns {{ failed: boolean, copied: boolean }}
   */
  apply(store, changes) {
    const outcome = { failed: false, copied: false };
    for (const change of changes.filter(({ number }) => number > this.applied(store))) {
      try {
        outcome.copied = this.applyOne(store, change) || outcome.copied;
      } catch {
        return { ...outcome, failed: true };
      }
      this.lastApplied[store] = change.number;
      this.writeInTab(`${this.prefix}applied|${store}`, String(change.number));
    }
    return outcome;
  }

  /**
   * The number of the last change that was applied.
   * @param {string} store
   */
  applied(store) {
    return Math.max(this.lastApplied[store] ?? 0, readJson("sessionStorage", `${this.prefix}applied|${store}`));
  }

  /**
   * A panel's screen: this tab's own, or else the newest of any tab.
   * @param {string} name
   * @returns {KeptScreen | null}
   */
  screen(name) {
    return this.ownScreen(name) ?? readJson("localStorage", `${this.prefix}screen|${name}`);
  }

  /**
   * @param {string} name
   * @returns {KeptScreen | null}
   */
  ownScreen(name) {
    return this.ofTab("screen", name);
  }

  /**
   * @param {string} name
   * @param {string} json
   * @param {string} basis
   * @returns {boolean} whether it was stored
   */
  keepScreen(name, json, basis) {
    const [key, text] = [`${this.prefix}screen|${name}`, `{"data":${json},"basis":"${basis}"}`];
    if (text === this.keptScreen && text === unlessItFails(() => sessionStorage.getItem(key))) return true;
    this.writeInTab(key, text);
    this.keptScreen = this.write(key, text) ? text : "";
    return this.keptScreen === text;
  }

  /**
   * Something that this tab keeps for itself. It takes none of the entries' room.
   * @param {"screen" | "picture" | "unanswered" | "drafts" | "early" | "steps"} sort
   * @param {string} name
   */
  ofTab(sort, name) {
    return readJson("sessionStorage", `${this.prefix}${sort}|${name}`);
  }

  /**
   * @param {"picture" | "unanswered" | "drafts" | "early" | "steps"} sort
   * @param {string} name
   * @param {object | null} data
   */
  keepInTab(sort, name, data) {
    const key = `${this.prefix}${sort}|${name}`;
    if (data) this.writeInTab(key, JSON.stringify(data));
    else unlessItFails(() => sessionStorage.removeItem(key));
  }

  /**
   * Pictures make room for it. If it cannot be stored, neither does its earlier text stay.
   * @param {string} key
   * @param {string} text
   */
  writeInTab(key, text) {
    try {
      sessionStorage.setItem(key, text);
    } catch {
      const pictures = this.keys("sessionStorage").filter((each) => each.startsWith(`${this.prefix}picture|`));
      unlessItFails(() => {
        for (const each of [key, ...pictures]) sessionStorage.removeItem(each);
        sessionStorage.setItem(key, text);
      });
    }
  }

  /**
   * The language that the user chose for a panel.
   * @param {string} panel its name and the language that it comes in
   */
  language(panel) {
    return readJson("localStorage", `${this.prefix}language|${panel}`);
  }

  /**
   * @param {string} panel
   * @param {string} chosen
   */
  keepLanguage(panel, chosen) {
    this.write(`${this.prefix}language|${panel}`, JSON.stringify(chosen));
  }

  /**
   * @param {string} name
   * @returns {Record<string, Draft>}
   */
  drafts(name) {
    return readJson("localStorage", `${this.prefix}drafts|${name}`)?.data ?? {};
  }

  /**
   * @param {string} name
   * @param {object} data
   * @returns {boolean} whether they were stored
   */
  keepDrafts(name, data) {
    return this.keepTyped(`${this.prefix}drafts|${name}`, data);
  }

  /** @returns {KeptEarlyText[]} those of all tabs and lessons */
  earlyTexts() {
    const keys = this.keys("localStorage").filter((key) => key.startsWith(`${this.prefix}early|`));
    return keys.flatMap((key) => readJson("localStorage", key) ?? []);
  }

  /**
   * @param {string} kind
   * @param {string} id
   * @returns {KeptEarlyText | null}
   */
  earlyText(kind, id) {
    return readJson("localStorage", `${this.prefix}early|${kind}|${id}`);
  }

  /**
   * @param {string} kind
   * @param {string} id
   * @param {object} data
   * @returns {boolean} whether it was stored
   */
  keepEarlyText(kind, id, data) {
    return this.keepTyped(`${this.prefix}early|${kind}|${id}`, data, { kind, id, time: secondsNow() });
  }

  /**
   * @param {string} key
   * @param {object} data the drafts, by their fields' names
   * @param {object} [more]
   */
  keepTyped(key, data, more) {
    if (Object.keys(data).length === 0) {
      unlessItFails(() => localStorage.removeItem(key));
      return true;
    }
    const until = secondsNow() + DAYS_KEPT * SECONDS_A_DAY;
    return this.write(key, JSON.stringify({ ...more, data, until, age: this.age }));
  }

  /** Deletes everything, and lets the other tabs know. */
  clear() {
    for (const key of this.keys("localStorage")) localStorage.removeItem(key);
    this.write(this.clearedKey, String(Date.now()));
  }

  /** Changes whenever the device is cleared. */
  get clearedMark() {
    return readJson("localStorage", this.clearedKey);
  }

  /** Whether the device was cleared since the tab's part of the storage was last emptied here. */
  get wasCleared() {
    return this.clearedMark !== null && this.clearedMark !== this.lastCleared;
  }

  clearTab() {
    for (const key of this.keys("sessionStorage")) sessionStorage.removeItem(key);
    this.lastCleared = this.clearedMark;
    this.writeInTab(this.clearedKey, String(this.lastCleared));
    this.age = this.growOlder();
  }

  /** @param {string[]} kinds */
  entryKeys(kinds) {
    const starts = kinds.flatMap((kind) => [this.entryKey(kind, ""), `${this.format1Prefix}${kind}|`]);
    return kinds.length > 0
      ? this.keys("localStorage").filter((key) => starts.some((start) => key.startsWith(start)))
      : [];
  }

  /**
   * This scope's keys. One of format 1 has at most two parts after its prefix; with more it is a hub user's.
   * @param {"localStorage" | "sessionStorage"} area
   */
  keys(area) {
    const isFormat1 = (/** @type {string} */ key) =>
      key.startsWith(this.format1Prefix) && key.slice(this.format1Prefix.length).split("|").length <= 2;
    const all = unlessItFails(() => Object.keys(window[area])) ?? [];
    return all.filter((key) => key.startsWith(this.prefix) || isFormat1(key));
  }

  /**
   * @param {string} kind
   * @param {string} id
   */
  entryKey(kind, id) {
    return `${this.prefix}entry|${kind}|${id}`;
  }

  /**
   * @param {string} kind
   * @param {string} id
   * @returns {Entry | null}
   */
  read(kind, id) {
    const entry = readJson("localStorage", this.entryKey(kind, id));
    if (entry) return { ...entry, kind, id };
    const old = readJson("localStorage", `${this.format1Prefix}${kind}|${id}`);
    return old && { kind, id, format: 1, data: old.data, time: old.time / 1000 || 0 };
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns {boolean} whether it was stored
   */
  write(key, text) {
    try {
      localStorage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * Throws if the browser refuses.
   * @param {string} store
   * @param {Change} change
   * @returns {boolean} whether another tab's version was in the way, so that this one became a copy
   */
  applyOne(store, change) {
    const { kind } = change;
    /** @type {(id: string, entry: Entry | null) => void} */
    const put = (id, entry) => lastWritten.set(this.entryKey(kind, id), { store, text: this.put(kind, id, entry) });
    const present = this.read(kind, change.id);
    if (change.do === "remove") {
      if ((present?.revision ?? "") === change.base) put(change.id, null);
      return false;
    }
    if (change.do === "mark") {
      if (present) put(change.id, { ...present, deleted: change.deleted });
      return false;
    }
    const { entry, writer, base } = change;
    const isOwn = (/** @type {Entry | null} */ other) => !other || other.revision?.startsWith(`${writer}.`);
    const isSame = () => JSON.stringify(present?.data) === JSON.stringify(entry.data);
    if (isOwn(present) || (present?.revision ?? "") === base || isSame()) {
      put(change.id, { ...entry, age: this.age });
      return false;
    }
    let number = 1;
    while (!isOwn(this.read(kind, `${writer}-${number}`))) number += 1;
    const id = `${writer}-${number}`;
    put(id, { ...entry, id, is_copy: true, age: this.age });
    return true;
  }

  /**
   * Writes or removes an entry, in the place of its form of format 1.
   * @param {string} kind
   * @param {string} id
   * @param {Entry | null} entry
   * @returns {string | null} its text
   */
  put(kind, id, entry) {
    const [key, text] = [this.entryKey(kind, id), entry && JSON.stringify(entry)];
    if (text) {
      askToPersist();
      localStorage.setItem(key, text);
    } else {
      localStorage.removeItem(key);
    }
    localStorage.removeItem(`${this.format1Prefix}${kind}|${id}`);
    return text;
  }
}
