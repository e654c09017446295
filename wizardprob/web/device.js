// What a panel asks of the device: downloads, sharing, the clipboard, a screen that stays on, and noticing a pause.

import { element, shared } from "./dom.js";

const PAUSE_CHECK_MS = 10_000;

/**
 * @param {string} name
 * @param {string} type
 * @param {Bytes} content
 */
export function saveAs(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLElement} button */
export async function copyText(button) {
  const { copy: value = "", done = "" } = button.dataset;
  try {
    await navigator.clipboard.writeText(value);
  } catch {
    // A page without TLS has no clipboard object.
    const area = element("textarea", "", { value });
    button.after(area);
    area.select();
    if (!document.execCommand("copy")) return;
    area.remove();
    button.focus();
  }
  button.textContent = done;
}

/** Whether the device has a share sheet that takes a text file. A page without TLS has none. */
export function canShareFiles() {
  return Boolean(navigator.canShare?.({ files: [new File(["-"], "a.txt", { type: "text/plain" })] }));
}

/** @param {HTMLElement} button */
export function shareFile(button) {
  const { share: text = "", name = "" } = button.dataset;
  return shareOrSave(new File([text], name, { type: "text/plain" }));
}

/**
 * Shares the button's picture as a PNG. Nothing is awaited first, or Safari would take the tap to be over.
 * @param {HTMLElement} button
 */
export function sharePicture(button) {
  const picture = /** @type {HTMLImageElement} */ (button.querySelector("img"));
  const canvas = element("canvas", "", { width: picture.naturalWidth, height: picture.naturalHeight });
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  const bytes = Uint8Array.from(atob(canvas.toDataURL("image/png").split(",")[1]), (byte) => byte.charCodeAt(0));
  return shareOrSave(new File([bytes], button.dataset.picture ?? "", { type: "image/png" }));
}

/**
 * If there is no share sheet, or it fails for another reason than being closed, the file is downloaded.
 * @param {File} file
 */
async function shareOrSave(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError"))
      saveAs(file.name, file.type, await file.arrayBuffer());
  }
}

/** Keeps the screen on while the page has an element with `data-awake`, where the browser allows. */
export function followWakeWish() {
  const wanted = !document.hidden && document.querySelector("[data-awake]") !== null;
  if (wanted) {
    shared.wakeLock ??= navigator.wakeLock?.request("screen").catch(() => {
      shared.wakeLock = undefined; // Safari refuses until the user has tapped.
    });
  } else {
    shared.wakeLock?.then((lock) => lock?.release());
    shared.wakeLock = undefined;
  }
}

/**
 * Calls `paused` once for each long enough pause, at the latest before the input that ends it.
 * @param {() => number} minutes
 * @param {() => void} paused
 * @param {AbortSignal} signal
 */
export function watchForPauses(minutes, paused, signal) {
  let lastInput = Date.now();
  let isReported = false;
  function check() {
    if (isReported || !minutes() || Date.now() - lastInput < minutes() * 60_000) return;
    isReported = true;
    paused();
  }
  function noteInput() {
    check();
    lastInput = Date.now();
    isReported = false;
  }
  for (const type of ["pointerdown", "keydown", "click", "input", "wheel"]) {
    document.addEventListener(type, noteInput, { capture: true, passive: true, signal });
  }
  document.addEventListener("visibilitychange", check, { signal });
  const timer = setInterval(check, PAUSE_CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
