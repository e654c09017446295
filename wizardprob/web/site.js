// The transport for the static site: Python runs in a worker, once a visit. See hosts/browser.

import "./first-throw.js";
import { CrashWatch } from "./crashes.js";
import { mayBeSandboxed } from "./framed.js";
import { OfflineCopy } from "./offline-copy.js";
import { Pages, pageSettings, showStatus } from "./page.js";
import { siteScope } from "./store.js";
import { unlessItFails } from "./unless-it-fails.js";
import { copyOfScript, Failure, isSandboxed } from "./web-space.js";

const HINT_MS = 15_000;
const siteRoot = new URL(pageSettings().root, location.href);
const assetAddress = (/** @type {string} */ name) => new URL(SITE.assets[name], siteRoot).href;
const html = document.documentElement;

const python = {
  /** @type {Worker | null} */
  worker: null,
  /** @type {{ text: string, buffers: ArrayBuffer[] }[]} what waits for the worker to be there */
  unsent: [],
  /** @type {Failure | null} why it cannot run */
  failure: null,
  loading: /** @type {number | null} */ (0), // the share of a download that has arrived, if one is under way
  runsFromCopies: false,
  // A worker that began before the service worker may never be served by it.
  isServed: Boolean(unlessItFails(() => navigator.serviceWorker.controller)),
};
const hint = { text: "", timer: 0 };
let violatedDirective = ""; // of the web space's Content-Security-Policy

/** @type {Host} */
const host = {
  scope: siteScope(siteRoot),
  connection: "starting",
  send(envelope, buffers = []) {
    python.unsent.push({ text: JSON.stringify(envelope), buffers });
    sendUnsent();
  },
  plotly: async () => (python.runsFromCopies ? copyOfScript(assetAddress("plotly.js")) : assetAddress("plotly.js")),
};
const pages = new Pages(host, showState);
const offline = new OfflineCopy(siteRoot, pages.version, showState);
const crashes = new CrashWatch(siteRoot);

// What the page says

function showState() {
  const { texts } = pageSettings();
  const isReady = host.connection === "connected" && pages.isOpened;
  html.toggleAttribute("data-ready", isReady);
  html.toggleAttribute("data-failed", Boolean(python.failure));
  html.toggleAttribute("data-offline", offline.isComplete);
  rememberLanguage();
  showLimits(texts);
  if (crashes.isStarting && (isReady || python.failure)) crashes.update({ isStarting: false });
  // A copy lacks the web space's policy, so the teacher would no longer see what stops each new device.
  const isForbidden = ["wasm", "policy"].includes(shownFailure()?.reason ?? "");
  const mayKeepCopy = !pageSettings().page.is_package; // A SCORM package leaves nothing on the device.
  if (mayKeepCopy && (isReady || (python.failure && !isForbidden))) offline.begin(handOverLibraries);
  if (python.failure) return showFailure();
  if (isReady) document.querySelector(".pocket:not([open])")?.remove();
  const withoutViews = document.querySelector("[data-panel]") ? texts.waiting : "";
  const starting = pages.shown.length > 0 ? texts.starting : withoutViews;
  if (host.connection === "starting") showStatus(starting, python.loading ?? 1);
  else if (python.loading === null) showStatus(hint.text);
  else showStatus(texts.loading, Number.NaN);
}

/** For choose-language.js. */
function rememberLanguage() {
  unlessItFails(() => localStorage.setItem(`wizardprob-language:${siteRoot.pathname}`, html.lang));
}

/**
 * Changes a text only if it differs, so that it is read out once and stays selected.
 * @param {string} selector
 * @param {string} text
 */
function say(selector, text) {
  const place = document.querySelector(selector);
  if (place && place.textContent !== text) place.textContent = text;
}

/** @param {Failure} failure */
function explained({ reason, message }) {
  return `${pageSettings().texts[reason]} ${message && `(${message})`}`.trim();
}

/**
 * What does not work although Python may.
 * @param {Record<string, string>} texts
 */
function showLimits(texts) {
  const lacksStyles = [...document.querySelectorAll("#page > style")].some(
    (style) => !("sheet" in style && style.sheet),
  );
  const limits = [isSandboxed && `${texts.sandbox} ${location.href}`, lacksStyles && texts.styles];
  say(".limits", limits.filter(Boolean).join("\n"));
  say(".no-copy", offline.obstacle ? `${texts.noCopy} ${explained(offline.obstacle)}` : "");
}

/** A request that a policy or a sandbox forbids looks like one that the network lost. */
function shownFailure() {
  if (python.failure?.reason !== "network") return python.failure;
  if (violatedDirective) return new Failure("policy", violatedDirective);
  return isSandboxed ? new Failure("locked") : python.failure;
}

function showFailure() {
  showStatus("");
  say(".failure p", explained(/** @type {Failure} */ (shownFailure())));
}

/** @param {string} text for a while, in the place of the status */
function showHint(text) {
  clearTimeout(hint.timer);
  Object.assign(hint, { text, timer: text ? setTimeout(() => showHint(""), HINT_MS) : 0 });
  showState();
}

// Python

/** @param {unknown} error */
function fail(error) {
  python.failure = error instanceof Failure ? error : new Failure("broken", String(error));
  python.worker?.terminate();
  // On a phone, the open fold would cover the only button that leads on after a crash.
  if (python.failure.reason !== "crashed") document.querySelector(".pocket")?.toggleAttribute("open", true);
  // If a policy has stopped the worker's request, it stops this one too, and here the browser says so.
  if (python.failure.reason === "network") fetch(assetAddress("worker.js")).catch(() => {});
  pages.setConnection("dead");
}

function sendUnsent() {
  if (!python.worker) return;
  for (const message of python.unsent.splice(0)) python.worker.postMessage(message, message.buffers);
}

/** @param {MessageEvent} event */
function hearWorker({ data }) {
  if (python.failure) return;
  if (data.failure) return fail(new Failure(data.failure, data.detail));
  if (data.lacking) return showHint(explained(new Failure(data.lacking, data.detail)));
  if (data.text) {
    pages.receive(JSON.parse(data.text), data.buffers);
    if (mayBeSandboxed && data.buffers.length > 0) showHint(pageSettings().texts.download);
    return;
  }
  python.loading = data.loading;
  if (data.started) pages.setConnection("connected");
  else showState();
}

/**
 * A worker whose script runs. Its name tells it the site's root, which the address of a copy does not.
 * @param {string} address
 * @returns {Promise<Worker>}
 */
function runningWorker(address) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(address, { type: "module", name: siteRoot.href });
    worker.onmessage = () => resolve(worker);
    worker.onerror = ({ message }) => reject(new Failure(message ? "broken" : "network", message));
  });
}

async function startPython() {
  if (location.protocol === "file:") throw new Failure("file");
  if (!(window.WebAssembly && window.Worker && window.DecompressionStream)) throw new Failure("old");
  await crashes.untilAllAnswer(() => fail(new Failure("crashed")));
  if (python.failure) return location.reload(); // It was no crash after all, or is forgotten.
  crashes.update({ isStarting: true });
  python.worker = await runningWorker(assetAddress("worker.js")).catch(async () => {
    const copy = await copyOfScript(assetAddress("worker.js"));
    python.runsFromCopies = true;
    return runningWorker(copy);
  });
  python.worker.onmessage = hearWorker;
  python.worker.onerror = ({ message }) => fail(new Failure("broken", message));
  sendUnsent();
}

async function handOverLibraries() {
  if (python.isServed || python.failure) return;
  python.isServed = true;
  for (const file of SITE.lateFiles) {
    const content = await (await caches.match(new URL(file, siteRoot)))?.arrayBuffer();
    if (content) python.worker?.postMessage({ file, content }, [content]);
  }
}

document.addEventListener("securitypolicyviolation", ({ disposition, blockedURI, effectiveDirective }) => {
  const isOurs = blockedURI.startsWith(`${siteRoot}assets/`) || /^(blob|data)/.test(blockedURI);
  const stopsPython = /^(worker|child|script|connect)-src/.test(effectiveDirective);
  if (disposition !== "enforce" || !isOurs || !stopsPython) return;
  violatedDirective ||= effectiveDirective;
  showState();
});
// The pocket page is fetched when its fold is first opened.
document.addEventListener(
  "toggle",
  ({ target }) => {
    const frame = target instanceof Element && target.querySelector("iframe[data-src]:not([src])");
    if (frame instanceof HTMLIFrameElement) frame.src = frame.dataset.src ?? "";
  },
  { capture: true },
);
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.matches(".failure button"))) return;
  crashes.forgetCrashes();
  location.reload();
});

html.toggleAttribute("data-script", true);
startPython().catch(fail);
pages.open();
