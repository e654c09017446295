// A page that views/frame.py has drawn: its panels come alive, and its links change the page without a reload.

import { rescueEarlyText } from "./early-text.js";
import { Pacing } from "./pacing.js";
import { BrowserStore } from "./store.js";
import { View } from "./view.js";
import { useWordsOfPage } from "./words.js";

const byId = (/** @type {string} */ id, root = document) => /** @type {HTMLElement} */ (root.getElementById(id));

/** @param {Document} source */
export function pageSettings(source = document) {
  return JSON.parse(byId("page-settings", source).textContent ?? "");
}

/**
 * Says something at the foot of the window. An empty text takes it away.
 * @param {string} text
 * @param {number} [done] from 0 to 1, for a bar; NaN if that is not known
 */
export function showStatus(text, done) {
  const status = byId("status");
  if (status.firstChild?.textContent !== text) status.replaceChildren(...(text ? [text] : []));
  if (done === undefined || !text) return;
  const bar = status.querySelector("progress") ?? status.appendChild(document.createElement("progress"));
  bar.ariaHidden = "true";
  if (Number.isNaN(done)) bar.removeAttribute("value");
  else bar.value = done;
}

export class Pages {
  /**
   * @param {Host} host
   * @param {() => void} onChange called when another page is shown, and after each answer
   */
  constructor(host, onChange) {
    this.host = host;
    this.onChange = onChange;
    this.root = new URL(pageSettings().root, location.href).href;
    this.version = pageSettings().version;
    this.path = location.pathname;
    this.number = 0;
    this.lastVisit = 0;
    this.isRescuing = false;
    /** @type {Pacing | null} if the page is a lesson */
    this.pacing = null;
    /** @type {Map<number, View[]>} the page that is shown, and earlier ones that still wait for an answer */
    this.views = new Map();
    document.addEventListener("click", (event) => this.followLink(event));
    document.addEventListener("wizardprob:language", (event) => this.followLanguage(event));
    addEventListener("popstate", () => {
      if (location.pathname === this.path) this.pacing?.followAddress();
      else this.visit(location.href, false);
    });
  }

  get shown() {
    return this.views.get(this.number) ?? [];
  }

  /** Whether Python has opened what the browser kept for each panel that is shown. */
  get isOpened() {
    return !this.isRescuing && this.shown.every((view) => view.isOpened);
  }

  /** Brings the panels of the document to life. */
  open() {
    this.number += 1;
    useWordsOfPage();
    const [store, lesson] = [new BrowserStore(this.host.scope), document.querySelector("main > .lesson")];
    this.pacing = lesson instanceof HTMLElement ? new Pacing(lesson, store, this.pageName) : null;
    const rescue = rescueEarlyText(store);
    this.isRescuing = rescue !== null;
    rescue?.finally(() => {
      this.isRescuing = false;
      this.wakeWhenFree();
      this.onChange();
    });
    this.wakeWhenFree();
    this.setConnection(this.host.connection);
  }

  /** If this page was left with unanswered input, as for its other language, it stays hidden until that is stored. */
  wakeWhenFree() {
    const page = this.number;
    const holders = [...document.querySelectorAll("[data-panel]")];
    if (holders.length === 0 || this.views.has(page)) return;
    const earlier = [...this.views.values()].flat().filter((view) => view.holdsInput);
    if (this.isRescuing || earlier.some((view) => view.unanswered.place.startsWith(this.pageName))) {
      document.documentElement.toggleAttribute("data-returning", true);
      return;
    }
    this.host.send({ page, open: pageSettings().page });
    this.views.set(
      page,
      holders.map((holder, panel) => this.wake(holder, page, panel)),
    );
    this.pacing?.update();
    this.setConnection(this.host.connection);
  }

  /** The same in each language, and after a reload. */
  get pageName() {
    const { name, folder, solutions, subject } = pageSettings().page;
    return JSON.stringify([this.root, name, folder, solutions, subject]);
  }

  /** Opens the page that is shown once more, on a new connection. */
  reopen() {
    for (const [page, views] of this.views) {
      if (page !== this.number) this.close(page, views);
    }
    this.host.connection = "connected";
    if (this.shown.length > 0) this.host.send({ page: this.number, open: pageSettings().page });
    for (const view of this.shown) view.reopen();
    this.onChange();
  }

  /**
   * Fetches a page anew, since the host has other panels for it by now.
   * @param {number} page
   */
  async replace(page) {
    const views = this.views.get(page) ?? [];
    if (page === this.number) {
      // If even a new page does not fit, this browser speaks for somebody else by now than its connection does.
      if (!views.some((view) => view.isOpened)) return location.reload();
      await this.visit(location.href, false);
      scrollTo(0, 0);
    }
    if (page !== this.number && this.views.has(page)) this.close(page, views);
  }

  /**
   * @param {Element} holder
   * @param {number} page
   * @param {number} panel
   */
  wake(holder, page, panel) {
    const root = /** @type {HTMLElement} */ (holder.firstElementChild);
    const picture = {
      html: root.querySelector(".wp-body")?.innerHTML ?? "",
      settings: JSON.parse(holder.lastElementChild?.textContent ?? ""),
      keep: { screen: "", store: "", changes: [], last: 0 },
      answered: {},
    };
    return new View(root, picture, {
      scope: this.host.scope,
      page: `${this.pageName}${panel}`,
      version: this.version,
      isInRoom: pageSettings().page.subject !== undefined,
      send: (message, buffers) => this.host.send({ page, panel, message }, buffers),
      plotly: () => this.host.plotly(),
    });
  }

  /**
   * @param {Envelope} envelope
   * @param {Bytes[]} buffers
   */
  receive({ page, panel, picture, effects }, buffers) {
    const view = this.views.get(page)?.[panel];
    view?.update(picture);
    for (const [index, effect] of effects.entries()) view?.perform(effect, buffers[index]);
    if (page === this.number) this.pacing?.update();
    this.closeEarlierPages();
    this.onChange();
  }

  /** @param {Connection} connection */
  setConnection(connection) {
    this.host.connection = connection;
    for (const view of this.shown) view.setConnection(connection);
    this.onChange();
  }

  /** A page that was left stays open until its last tap is answered, and so stored. */
  closeEarlierPages() {
    for (const [page, views] of this.views) {
      if (page !== this.number && !views.some((view) => view.channel.isWaiting)) this.close(page, views);
    }
  }

  /**
   * @param {number} page
   * @param {View[]} views
   */
  close(page, views) {
    for (const view of views) view.stop();
    this.views.delete(page);
    this.host.send({ page, close: true });
    this.wakeWhenFree();
  }

  /** @param {MouseEvent} event */
  followLink(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    const isPlainClick = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (this.host.connection === "dead") return; // A page that loads anew may fare better.
    if (!link || !isPlainClick || event.defaultPrevented || link.target || link.download) return;
    if (!link.href.startsWith(this.root) || !link.pathname.endsWith(".html")) return;
    if (link.pathname === location.pathname && link.hash) return;
    event.preventDefault();
    this.visit(link.href, true);
  }

  /**
   * Another page of the same version of the app, or else null.
   * @param {string} address
   */
  async load(address) {
    try {
      const response = await fetch(address);
      const next = new DOMParser().parseFromString(await response.text(), "text/html");
      return pageSettings(next).version === this.version ? next : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {string} address
   * @param {boolean} isNew whether it is not in the history yet
   */
  async visit(address, isNew) {
    for (const view of this.shown) view.flushTyping();
    this.lastVisit += 1;
    const visit = this.lastVisit;
    const next = await this.load(address);
    if (visit !== this.lastVisit) return;
    if (!next) return isNew ? location.assign(address) : location.reload();
    if (isNew) history.pushState(null, "", address);
    this.adopt(next);
    byId("page").replaceWith(byId("page", next));
    if (isNew) scrollTo(0, 0);
    document.querySelector("main")?.focus({ preventScroll: true });
    this.open();
    this.closeEarlierPages();
  }

  /** @param {Document} next */
  adopt(next) {
    this.path = location.pathname;
    document.title = next.title;
    document.documentElement.lang = next.documentElement.lang;
  }

  /**
   * A page that is just one panel follows that panel's language with its address and its frame.
   * @param {Event} event
   */
  async followLanguage(event) {
    const link = document.querySelector(`nav a[hreflang="${/** @type {CustomEvent} */ (event).detail}"]`);
    if (document.querySelector("main > .prose") || !(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    const number = this.number;
    history.replaceState(null, "", link.href + location.search + location.hash);
    this.path = location.pathname;
    const next = await this.load(link.href);
    if (!next || number !== this.number) return;
    this.adopt(next);
    for (const part of ["nav.app", "footer.app", "#page-settings"]) {
      document.querySelector(part)?.replaceWith(next.querySelector(part) ?? "");
    }
    this.onChange();
  }
}
