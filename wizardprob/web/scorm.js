// Runs first in a SCORM package's page. The platform keeps the pupil's work, and the device keeps nothing.

import { storeInMemory } from "./memory-storage.js";
import { Platform } from "./scorm-api.js";
import { BrowserStore, secondsNow, siteScope } from "./store.js";

const KIND = "platform"; // as in state/lesson/platform.py
const PAUSE_MS = 1000; // A commit may block the page, so changes are gathered for so long.
const RETRY_MS = 5000;
const PATIENCE_MS = 10_000;

const saving = {
  /** @type {import("./scorm-api.js").Report | null} Python's last */
  report: null,
  /** @type {"idle" | "saving" | "saved" | "unsaved"} */
  state: "idle",
  timer: 0,
  isUnderWay: false,
};
const platform = new Platform();
storeInMemory(() => queueMicrotask(noticeReport));
const store = new BrowserStore(siteScope(new URL(".", location.href)));

function noticeReport() {
  const reports = store.entries([KIND]).map(({ data }) => /** @type {any} */ (data));
  const report = reports.find((data) => data?.responses);
  if (!report || JSON.stringify(report) === JSON.stringify(saving.report)) return;
  saving.report = report;
  if (saving.state !== "unsaved") saving.state = "saving";
  saving.timer ||= setTimeout(save, PAUSE_MS);
  showSaving();
}

/** Moodle says "true" to a commit that it could not send. A file of the package shows whether it can be reached. */
async function isReachable() {
  try {
    const response = await fetch("alive.txt", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    return (await response.text()) === "alive";
  } catch {
    return false;
  }
}

/** @param {import("./scorm-api.js").Report} report */
const commit = (report) => (saving.state === "unsaved" ? platform.commitAgain(report) : platform.commit(report));

async function save() {
  const { report } = saving;
  if (!report || saving.isUnderWay || saving.state === "saved" || !platform.isOpen) return;
  clearTimeout(saving.timer);
  saving.isUnderWay = true;
  // After a failure the connection must be back before the commit, or that too may be lost without a word.
  const mayTry = saving.state !== "unsaved" || (await isReachable());
  const isSaved = mayTry && commit(report) && (await isReachable());
  saving.isUnderWay = false;
  saving.state = !isSaved ? "unsaved" : report === saving.report ? "saved" : "saving";
  saving.timer = saving.state === "saved" ? 0 : setTimeout(save, isSaved ? PAUSE_MS : RETRY_MS);
  showSaving();
}

function showSaving() {
  const line = document.getElementById("saving");
  if (!line) return;
  const texts = JSON.parse(line.dataset.texts ?? "");
  const trouble = [
    !platform.isOpen && texts.absent,
    saving.state === "unsaved" && texts.unsaved,
    saving.report?.warning,
    platform.isForShow && texts.forShow,
  ].find(Boolean);
  const time = new Date().toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  const text = trouble || texts[saving.state].replace("{time}", time);
  if (line.textContent !== text) line.textContent = text;
  line.dataset.state = trouble ? "trouble" : saving.state;
}

function leave() {
  if (saving.report && saving.state !== "saved") commit(saving.report);
  platform.finish();
}

if (platform.code) {
  const data = { code: platform.code };
  store.put(KIND, "work", { kind: KIND, id: "work", time: secondsNow(), revision: "platform", data });
}
if (platform.place.startsWith("#") && !location.hash) history.replaceState(null, "", platform.place);
document.addEventListener("DOMContentLoaded", showSaving);
document.addEventListener("visibilitychange", save);
addEventListener("online", save);
addEventListener("beforeunload", (event) => saving.state === "unsaved" && event.preventDefault());
addEventListener("pagehide", leave);
// The back button may bring this page to the next pupil, long after its session with the platform has ended.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
