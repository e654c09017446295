// One view of a panel: it stores what Python says to keep, shows the HTML, and reports what the user does.

import { AnswerFields } from "./answers.js";
import { Channel } from "./channel.js";
import { Charts } from "./charts.js";
import { canShareFiles, copyText, followWakeWish, saveAs, shareFile, sharePicture, watchForPauses } from "./device.js";
import { Display } from "./display.js";
import { bringIntoSight, element, fieldValue, hasPrivateText, isEdited, namedFields, showSliderValue } from "./dom.js";
import { Drafts } from "./drafts.js";
import { EarlyText } from "./early-text.js";
import { LastScreen } from "./last-screen.js";
import { Notices } from "./notices.js";
import { Piles } from "./piles.js";
import { Stage } from "./stage.js";
import { BrowserStore } from "./store.js";
import { repeatInOrder, Unanswered } from "./unanswered.js";

const PART_BYTES = 1e6;
const LONGEST_TEXT = 2e6;
const TYPING_PAUSE_MS = 300;
const CLEARED = "wizardprob:cleared";
const NEW_WORK = "wizardprob:new-work";
const TURNING = "wizardprob:turning";

/** @param {Picture} picture */
const isLinkTo = ({ settings: { linkKey } }) => Boolean(linkKey) && location.hash.startsWith(`#${linkKey}=`);

export class View {
  /**
   * @param {HTMLElement} root an element of the class "wp", which may hold the picture's HTML already
   * @param {Picture} picture
   * @param {Transport} transport
   */
  constructor(root, picture, transport) {
    const settings = () => this.picture.settings;
    const place = `${transport.page}|${picture.settings.name}|${picture.settings.place}`;
    this.root = root;
    this.picture = picture;
    this.body = /** @type {HTMLElement} */ (root.querySelector(".wp-body") ?? element("div", "wp-body"));
    this.store = new BrowserStore(transport.scope);
    this.drafts = new Drafts(this.store, this.body, settings);
    this.notices = new Notices(root, this.body, settings);
    this.lastScreen = new LastScreen(this.store, transport, place);
    this.unanswered = new Unanswered(this.store, place);
    this.channel = new Channel(transport, this.notices, () => {
      const { store } = this.picture.keep;
      return { store, stored: this.store.applied(store) };
    });
    this.charts = new Charts(this.body, transport, () => settings().texts.chartless);
    this.ending = new AbortController();
    this.earlyText = new EarlyText(this.store, this.drafts, this.ending.signal);
    this.answerFields = new AnswerFields(this.body, this.ending.signal);
    this.display = new Display(this.notices, this.channel, this.charts);
    this.stage = new Stage(root, () => this.rest(), this.ending.signal);
    this.piles = new Piles(root);
    this.typingTimer = 0;
    this.pauseReportedBy = 0;
    this.openedBy = 1; // the message that tells Python what the browser holds
    this.clearedBy = 0;
    this.showsFirstScreen = false;
    this.hasRepeated = false;
    this.isTurning = false;

    root.tabIndex = -1;
    root.toggleAttribute("data-can-share", canShareFiles());
    root.prepend(this.notices.box);
    if (!root.contains(this.body)) root.append(this.body);
    this.listen();
    this.begin(picture);
  }

  /** Whether Python has what the browser kept. Until then its picture must not overwrite any of that. */
  get isOpened() {
    return this.channel.answered >= this.openedBy;
  }

  /** Whether a tap or some typing waits for Python to store it. */
  get holdsInput() {
    const hasTyping = this.picture.settings.followsDrafts && namedFields(this.body).some(isEdited);
    return hasTyping || this.unanswered.inputs.length > 0;
  }

  /**
   * Shows the tab's last screen, or the first one if that is still true. Failing both, no input is invited.
   * @param {Picture} first
   */
  begin(first) {
    const { name, basis } = first.settings;
    const isLinked = isLinkTo(first);
    const last = isLinked ? null : this.lastScreen.recall(first);
    this.showsFirstScreen = !last && !isLinked && this.lastScreen.isTrue(first);
    this.picture = last ?? (this.showsFirstScreen ? first : { ...first, html: "" });
    this.drafts.isShared = last !== null || !first.settings.pauseMinutes;
    this.notices.set("restoring", !last && !this.showsFirstScreen);
    this.dropLostInputs();
    const [waiting] = this.unanswered.inputs;
    if (waiting && !first.settings.isOpened) {
      this.picture = { ...this.picture, settings: { ...this.picture.settings, era: waiting.message.era } };
    }
    if (!this.showsFirstScreen) this.display.clear();
    this.display.show(this.picture.html);
    this.stage.follow(false);
    this.piles.follow();
    this.restoreDrafts();
    this.root.lang = this.picture.settings.lang;
    this.greet(last || waiting ? this.store.ownScreen(name)?.basis : basis);
    this.repeatInputs();
    this.hasRepeated = Boolean(waiting);
    queueMicrotask(() => this.followTurning());
  }

  /** @param {string} [basis] of the state that the user has seen; the panels of one name have the same */
  greet(basis = this.store.ownScreen(this.picture.settings.name)?.basis ?? this.picture.settings.basis) {
    const { name, kinds, firstLang, era, isRestorable } = this.picture.settings;
    this.channel.ask({
      do: "_hello",
      entries: this.store.entries(kinds),
      screen: name ? (this.store.screen(name)?.data ?? null) : null,
      sameTab: this.store.ownScreen(name) !== null,
      shown: isRestorable ? { basis, era } : null,
      language: this.store.language(`${name}|${firstLang}`),
      address: location.origin + location.pathname,
      fragment: location.hash.slice(1),
    });
  }

  /** Brings Python's copy of the store up to date, and shows whether Python is still there. */
  ping() {
    this.noticeClearing();
    if (!this.channel.isCutOff) {
      this.channel.ask({ do: "_ping", entries: this.store.entries(this.picture.settings.kinds) });
    }
  }

  /** Tells Python what other tabs have done, if anything. A tab that slept has heard nothing of it. */
  catchUp() {
    const { settings, keep } = this.picture;
    if (this.store.wasCleared || this.store.hasNews(settings.kinds, keep.store)) this.ping();
  }

  /** An early tap may turn to somebody else's work. Until its answer, no panel of this name offers its fields. */
  followTurning() {
    const { name, turningActions } = this.picture.settings;
    const isPending = this.unanswered.inputs.some(({ message }) => turningActions.includes(message.do));
    const isTurning = isPending && (this.isTurning || !this.isOpened);
    if (isTurning !== this.isTurning) dispatchEvent(new CustomEvent(TURNING, { detail: { name, isTurning } }));
    this.isTurning = isTurning;
  }

  /** @param {{ name: string, isTurning: boolean }} turn */
  hideWhileTurning({ name, isTurning }) {
    if (name !== this.picture.settings.name) return;
    this.body.style.display = isTurning ? "none" : "";
    this.notices.set("turning", isTurning);
  }

  dropLostInputs() {
    if (this.unanswered.dropLost()) this.notices.tell(this.picture.settings.texts.outdated);
  }

  /** Python knows each input by its id, and carries none out twice. */
  repeatInputs() {
    repeatInOrder(this.unanswered.inputs, (input) => {
      this.sendFields({ ...input.message, firstHost: input.firstHost });
      input.seq = this.channel.sent;
    });
  }

  // What a transport calls

  /** After a lost connection the panel may be a new one, and may not have got the last inputs. */
  reopen() {
    const missedClearing = this.clearedBy > this.channel.answered;
    this.channel.startOver();
    if (missedClearing) this.reportCleared();
    this.noticeClearing();
    this.greet();
    this.openedBy = this.channel.sent;
    this.dropLostInputs();
    this.unanswered.countRepeat();
    this.repeatInputs();
  }

  /** @param {Picture} picture */
  update(picture) {
    this.noticeClearing();
    // A panel that has not heard of the browser's entries yet would wipe the screen.
    const isInformed = this.isOpened || (picture.answered[this.channel.view] ?? 0) >= this.openedBy;
    if (!isInformed && !this.showsFirstScreen) return;
    const [before, wasOpened] = [this.picture.settings, this.isOpened];
    this.makeWayFor(picture.settings, isInformed);
    this.picture = picture;
    const { settings } = picture;
    const isNewEra = settings.era !== before.era;
    this.channel.hear(picture.answered);
    if (isInformed) this.keep();
    const settled = isInformed ? this.unanswered.settle(this.channel.answered, settings) : [];
    if (isInformed && this.hasRepeated) this.unanswered.countRepeat();
    if (isInformed) Object.assign(this, { showsFirstScreen: false, hasRepeated: false });
    this.drafts.isShared ||= isInformed;
    this.notices.set("restoring", false);
    this.followTurning();
    if (isNewEra) this.display.showNewEra(picture);
    else if (picture.html !== this.display.html || !this.channel.isWaiting) this.display.show(picture.html);
    this.stage.follow(!isNewEra);
    this.piles.follow();
    this.dropUsedDrafts(settled);
    const hasFilled = this.restoreDrafts();
    if (isInformed && (hasFilled || isNewEra || !wasOpened) && namedFields(this.body).some(isEdited))
      this.reportTyping(settings.followsDrafts);
    if (isInformed && !this.channel.isWaiting && this.earlyText.handOver()) dispatchEvent(new Event(NEW_WORK));
    if (settings.lang !== before.lang) this.followLanguage();
    this.root.lang = settings.lang;
    this.display.markResting();
  }

  /**
   * Empties the fields if Python has cleared them, or if they are to show somebody else's text.
   * @param {Settings} next
   * @param {boolean} isInformed
   */
  makeWayFor(next, isInformed) {
    const { epoch, draftScope } = this.picture.settings;
    const isOtherScope = next.draftScope !== draftScope;
    // A new panel counts its epochs from 0. What was typed into a first screen moves on into the user's scope.
    const isCleared = isInformed && next.epoch !== epoch && next.epoch > 0;
    if (isOtherScope ? this.showsFirstScreen : isCleared) this.drafts.drop();
    if (isOtherScope) this.drafts.seen = new WeakSet();
    if (next.epoch !== epoch || (isOtherScope && !this.showsFirstScreen)) this.display.clear();
  }

  /**
   * @param {Message} effect
   * @param {Bytes} content
   */
  perform(effect, content) {
    if (effect.view !== this.channel.view) return;
    if (effect.do === "download") saveAs(effect.name, effect.mime, content);
    if (effect.do === "progress") this.notices.showProgress(effect.text, effect.done);
    if (effect.do === "unlink") history.replaceState(history.state, "", location.pathname + location.search);
    if (effect.do === "clear") {
      this.store.clear();
      dispatchEvent(new Event(CLEARED));
    }
  }

  /** @param {Connection} connection */
  setConnection(connection) {
    const wasCutOff = this.channel.isCutOff;
    this.channel.setConnection(connection);
    if (!wasCutOff) return;
    if (this.channel.isCutOff) return;
    if (this.isOpened) this.ping();
    else this.greet();
    this.dropLostInputs();
    this.repeatInputs();
  }

  stop() {
    this.keepPicture();
    this.unanswered.stop();
    this.ending.abort();
    clearTimeout(this.channel.patience);
    clearTimeout(this.typingTimer);
    this.body.replaceChildren();
    this.charts.stop();
    followWakeWish();
  }

  // Storing

  keep() {
    const { screen, store, changes, last } = this.picture.keep;
    const { name, basis, texts } = this.picture.settings;
    const { failed, copied } = this.store.apply(store, changes);
    const isLatest = last >= this.store.applied(store); // Another panel of the same store may have answered since.
    const isScreenLost = Boolean(screen) && isLatest && !this.store.keepScreen(name, screen, basis);
    this.notices.hasStored ||= Boolean(screen) || changes.length > 0;
    this.notices.set("unsaved", failed || (isScreenLost && this.notices.mayScroll));
    if (!copied) return;
    this.notices.tell(texts.forked);
    this.ping();
  }

  keepPicture() {
    if (this.picture.settings.isOpened && this.clearedBy <= this.channel.answered && !this.store.wasCleared) {
      this.lastScreen.keep(this.picture, this.body);
    }
  }

  /**
   * A form that is gone after its answer has used its text.
   * @param {Input[]} settled
   */
  dropUsedDrafts(settled) {
    const ofThisEra = settled.filter(({ message }) => message.era === this.picture.settings.era);
    const shown = namedFields(this.body).map((field) => field.name);
    const used = ofThisEra.flatMap((input) => input.used).filter((name) => !shown.includes(name));
    if (used.length > 0) this.drafts.drop(used);
  }

  /** @returns {boolean} whether a field got a draft */
  restoreDrafts() {
    const filled = this.drafts.fillIn();
    for (const field of filled) this.display.noteEdit(field);
    this.notices.set("unsaved draft", !this.drafts.keep());
    this.answerFields.draw();
    return filled.length > 0;
  }

  /** A page may take the choice over, by going on under that language's address. */
  followLanguage() {
    const { name, lang, firstLang } = this.picture.settings;
    const change = new CustomEvent("wizardprob:language", { detail: lang, bubbles: true, cancelable: true });
    if (this.root.dispatchEvent(change)) this.store.keepLanguage(`${name}|${firstLang}`, lang);
    this.notices.show();
  }

  // What the user does

  listen() {
    const { signal } = this.ending;
    /** @type {(type: string, handler: (event: any) => void, target?: EventTarget) => void} */
    const on = (type, handler, target = this.body) => target.addEventListener(type, handler, { signal });
    on("click", ({ target }) => {
      const button = target.closest("[data-do],[data-copy],[data-share],[data-picture]");
      if (button?.dataset.do) this.act(button.dataset.do, button.dataset.value, "once" in button.dataset);
      else if (button?.dataset.share) shareFile(button);
      else if (button?.dataset.picture) sharePicture(button);
      else if (button) copyText(button);
    });
    on("keydown", (event) => event.repeat && event.target.matches("[data-once]") && event.preventDefault());
    on("submit", (event) => {
      event.preventDefault();
      const used = namedFields(event.target).map((field) => field.name);
      this.act(event.target.dataset.submit, event.target.dataset.value, false, { used });
    });
    on("input", ({ target }) => this.noteEdit(target));
    on("change", ({ target }) => (target.dataset.upload ? this.upload(target) : this.reportChange(target)));
    on("focusout", ({ target }) => {
      this.flushTyping();
      // A draft makes no move by itself, and the browser reports no change for a field that holds one.
      if (this.display.isUnsent(target) && isEdited(target)) this.reportChange(target);
    });
    // A phone that slept may have lost its connection without a word.
    on("visibilitychange", () => (document.hidden ? this.keepPicture() : this.ping()), document);
    on("pagehide", () => this.keepPicture(), window);
    on("visibilitychange", followWakeWish, document);
    on("storage", () => (!document.hidden || this.store.wasCleared) && this.catchUp(), window);
    const followLink = () => this.channel.ask({ do: "_link", fragment: location.hash.slice(1) });
    on("hashchange", () => isLinkTo(this.picture) && followLink(), window);
    on(TURNING, ({ detail }) => this.hideWhileTurning(detail), window);
    on(NEW_WORK, () => this.catchUp(), window);
    on(CLEARED, () => this.reportCleared(), window);
    const minutes = () => this.picture.settings.pauseMinutes;
    watchForPauses(minutes, () => this.reportPause(), signal);
    // Who types after a pause may be someone else, so the fields wait for what Python makes of it.
    on("beforeinput", (event) => {
      if (this.pauseReportedBy > this.channel.answered && !this.channel.isCutOff) event.preventDefault();
    });
  }

  reportPause() {
    this.channel.ask({ do: "_paused" });
    this.pauseReportedBy = this.channel.sent;
  }

  /**
   * @param {string} action
   * @param {string} value
   * @param {boolean} spends whether a double tap would spend something twice
   * @param {{ used?: string[], files?: number }} [more] the fields of a form, or the number of uploaded files
   */
  act(action, value = "", spends = false, { used = [], files } = {}) {
    if (this.channel.isCutOff) return bringIntoSight(this.notices.box);
    if (this.store.wasCleared) return this.noticeClearing();
    if (spends && this.channel.isResting) return;
    this.notices.mayScroll = true;
    this.notices.tell("");
    this.flushTyping();
    const message = this.sendWithFields({
      do: action,
      value,
      ...(files && { files }),
      id: Math.random().toString(36).slice(2),
    });
    if (!message) return;
    const { host: firstHost, isRestorable } = this.picture.settings;
    const [isPrivate, canRepeat] = [hasPrivateText(this.body), isRestorable && !files];
    this.unanswered.add({ message, seq: this.channel.sent, used, firstHost, isPrivate, canRepeat });
    this.followTurning();
    if (spends) this.rest();
  }

  /** For a moment, no button that spends something can be pressed. */
  rest() {
    this.channel.noteMove(() => this.display.markResting());
    this.display.markResting();
  }

  /**
   * @param {Message} input
   * @returns {Message | null} what was sent
   */
  sendWithFields(input) {
    const fields = namedFields(this.body);
    const isTooLong = fields.reduce((sum, field) => sum + field.value.length, 0) > LONGEST_TEXT;
    this.notices.refuse(isTooLong ? this.picture.settings.texts.long : "");
    if (isTooLong) return null;
    this.catchUp();
    const values = Object.fromEntries(fields.map((field) => [field.name, fieldValue(field)]));
    const message = { ...input, era: this.picture.settings.era, fields: values };
    this.sendFields(message);
    return message;
  }

  /** @param {Message} message */
  sendFields(message) {
    this.channel.ask(message);
    // A panel that only follows drafts may have use for some of them. The others still count when their field is left.
    if (message.do !== "_typed" || this.picture.settings.followsTyping) this.display.noteSent(message.fields);
  }

  /** @param {Field} field */
  noteEdit(field) {
    this.display.noteEdit(field);
    showSliderValue(field);
    const stored = [this.drafts.keep([field]), this.earlyText.keep(field)];
    this.notices.set("unsaved draft", stored.includes(false));
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.reportTyping(), TYPING_PAUSE_MS);
  }

  flushTyping() {
    if (this.typingTimer) this.reportTyping();
  }

  reportTyping(isWanted = this.picture.settings.followsTyping) {
    clearTimeout(this.typingTimer);
    this.typingTimer = 0;
    if (isWanted && !this.channel.isCutOff) this.sendWithFields({ do: "_typed" });
  }

  /** @param {Field} field */
  reportChange(field) {
    if (field.dataset.change) this.act(field.dataset.change, fieldValue(field));
  }

  /** @param {HTMLInputElement} input */
  async upload(input) {
    const files = [...(input.files ?? [])];
    const { upload: action = "", limit, refusal = "" } = input.dataset;
    const { texts } = this.picture.settings;
    try {
      if (files.reduce((sum, file) => sum + file.size, 0) > Number(limit)) return this.notices.refuse(refusal);
      if (files.length === 0 || this.channel.isCutOff) return;
      this.notices.showProgress(texts.uploading, null);
      for (const [index, file] of files.entries()) {
        for (let start = 0; start === 0 || start < file.size; start += PART_BYTES) {
          const part = await file.slice(start, start + PART_BYTES).arrayBuffer();
          this.channel.post({ do: "_part", file: index, name: file.name, first: !index && !start }, [part]);
        }
      }
      this.act(action, "", false, { files: files.length });
    } catch {
      this.notices.endProgress();
      this.notices.refuse(texts.unreadable);
    } finally {
      input.value = "";
    }
  }

  /** Another tab may have cleared the device. All panels of this one then follow together. */
  noticeClearing() {
    if (this.store.wasCleared) dispatchEvent(new Event(CLEARED));
  }

  reportCleared() {
    this.store.clearTab();
    this.unanswered.clear();
    this.channel.ask({ do: "_cleared" });
    this.openedBy = this.channel.sent;
    this.clearedBy = this.channel.sent;
  }
}
