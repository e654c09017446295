// Puts a panel's HTML on the screen, so that the focus and the text that Python has not answered yet stay.

import { followWakeWish } from "./device.js";
import { bringIntoSight, element, fieldValue, isEdited, isText, namedFields } from "./dom.js";
import { mergeChildren } from "./merge.js";
import { equipPicture } from "./words.js";
import { Motion } from "./motion.js";

const UNSENT = Number.POSITIVE_INFINITY;

export class Display {
  /**
   * @param {import("./notices.js").Notices} notices
   * @param {import("./channel.js").Channel} channel
   * @param {import("./charts.js").Charts} charts
   */
  constructor(notices, channel, charts) {
    this.root = notices.root;
    this.body = notices.body;
    this.notices = notices;
    this.channel = channel;
    this.charts = charts;
    this.motion = new Motion(this.root);
    this.html = "";
    /** @type {WeakMap<Field, number>} for an edited field, the message that carried its text */
    this.carriedBy = new WeakMap();
  }

  /** @param {Field} field */
  noteEdit(field) {
    this.carriedBy.set(field, UNSENT);
  }

  /** @param {Field} field */
  isUnsent(field) {
    return this.carriedBy.get(field) === UNSENT;
  }

  /** @param {Record<string, string>} sent the fields of the message that has just left */
  noteSent(sent) {
    for (const field of namedFields(this.body)) {
      if (this.isUnsent(field) && sent[field.name] === fieldValue(field)) this.carriedBy.set(field, this.channel.sent);
    }
  }

  clear() {
    this.body.replaceChildren();
    this.html = "";
  }

  /** @param {string} html */
  show(html) {
    const { body } = this;
    const focused = body.contains(document.activeElement) ? document.activeElement : null;
    const said = body.querySelector(".wp-messages")?.textContent;
    const [result, step] = [body.querySelector("[data-reveal]"), body.querySelector("[data-top]")];
    const isBeingTyped = (/** @type {Field} */ field) => (this.carriedBy.get(field) ?? 0) > this.channel.answered;
    this.html = html;
    const { content } = element("template", "", { innerHTML: html });
    equipPicture(content, body, this.notices.settings().lang);
    mergeChildren(body, content, isBeingTyped);
    if (focused instanceof HTMLElement) this.keepFocus(focused);
    if (this.notices.mayScroll) this.scrollToNews(said, result, step);
    this.charts.drawSoon();
    this.motion.follow();
    followWakeWish();
  }

  /**
   * Text that was typed on an outdated screen stays, unless its field has got another. Then it is quoted.
   * @param {Picture} picture
   */
  showNewEra({ html, settings }) {
    const edited = namedFields(this.body).filter((field) => isText(field) && isEdited(field));
    const typed = edited.map((field) => field.value);
    this.carriedBy = new WeakMap();
    this.show(html);
    const displaced = typed.filter((text, index) => text && edited[index].isConnected && edited[index].value !== text);
    if (displaced.length > 0) this.notices.tell(`${settings.texts.displaced} ${displaced.join(" · ")}`);
  }

  /** @param {HTMLElement} focused */
  keepFocus(focused) {
    const canStay = focused.isConnected && !focused.matches(":disabled");
    if (canStay && document.activeElement === focused) return;
    const next = canStay ? focused : this.body.querySelector("[data-focus]:not(:disabled)");
    (next instanceof HTMLElement ? next : this.root).focus({ preventScroll: true });
  }

  /**
   * Brings what a tap brought into sight: a message, a new result, or the heading of a new step.
   * @param {string | null | undefined} said
   * @param {Element | null} result
   * @param {Element | null} step
   */
  scrollToNews(said, result, step) {
    const messages = this.body.querySelector(".wp-messages");
    const [newResult, newStep] = [this.body.querySelector("[data-reveal]"), this.body.querySelector("[data-top]")];
    if (messages?.textContent && messages.textContent !== said) bringIntoSight(messages);
    else if (!result?.isConnected && newResult) bringIntoSight(newResult);
    else if (newStep !== step) bringIntoSight(newStep);
  }

  markResting() {
    for (const button of this.body.querySelectorAll("[data-once]")) {
      if (this.channel.isResting) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    }
  }
}
