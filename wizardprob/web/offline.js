// The site's service worker. Each version has its own cache, and serves pages only once that is complete.
// A page names its assets by their hashes, so a tab that is open during an update keeps its own version.

import { Failure, fileName } from "./web-space.js";

/** @type {any} */
const service = self;
const scope = new URL(service.registration.scope);
// All project sites of one GitHub user share an origin, and so their caches.
const CACHES = `wizardprob:${scope.pathname}|`;
const CACHE = CACHES + SITE.version;
const COMPLETE = new URL("complete", scope);
/** @type {Promise<void> | null} */
let filling = null;

/** @param {ArrayBuffer} content */
async function sha256(content) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A file of exactly this version. One whose name has its hash may come from an earlier cache.
 * @param {string} path
 */
async function fetchChecked(path) {
  const url = new URL(path, scope);
  const isFixed = path.startsWith("assets/");
  for (const cache of /** @type {RequestCache[]} */ (isFixed ? ["force-cache", "reload"] : ["reload"])) {
    const earlier = cache === "force-cache" && (await caches.match(url));
    const response = earlier || (await fetch(url, { cache }));
    const content = await response.arrayBuffer();
    const hash = SITE.hashes[path];
    const isRight = hash ? hash === (await sha256(content)) : new TextDecoder().decode(content).includes(SITE.version);
    // A new response, since one that was redirected may not answer a navigation.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    if (response.ok && isRight) return new Response(content, { headers });
    if (!response.ok && cache === "reload") throw new Failure("missing", `${fileName(path)}: ${response.status}`);
  }
  throw new Failure("changed", fileName(path));
}

/** One file after the other, to leave a weak network room. What is there already is not fetched again. */
async function fetchMissing() {
  const cache = await caches.open(CACHE);
  const present = new Set((await cache.keys()).map((request) => request.url));
  for (const path of Object.keys(SITE.hashes)) {
    const url = new URL(path, scope);
    if (!present.has(url.href)) await cache.put(url, await fetchChecked(path));
  }
  await cache.put(COMPLETE, new Response());
}

function fill() {
  filling ??= fetchMissing().finally(() => {
    filling = null;
  });
  return filling;
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const plain = new URL(url.pathname.replace(/\/$/, "/index.html"), url);
  const cache = await caches.open(CACHE);
  if (url.href.startsWith(`${scope}assets/`)) return (await caches.match(plain)) ?? fetch(request);
  const cached = (await cache.match(plain)) ?? (await cache.match(`${plain}.html`));
  if (cached && (await cache.match(COMPLETE))) return cached;
  return fetch(request).catch(() => cached ?? Response.error());
}

/** Earlier versions go once the only open tab has this one. Caches are listed in the order of their age. */
async function dropEarlierVersions() {
  const tabs = await service.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter((/** @type {any} */ tab) => tab.url.startsWith(scope.href)).length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHES));
  await Promise.all(names.slice(0, names.indexOf(CACHE)).map((name) => caches.delete(name)));
}

/** @param {any} event a page's request, with its version, for all that is still missing */
async function complete(event) {
  await fill();
  if (event.data === SITE.version) await dropEarlierVersions();
  event.source.postMessage("complete");
}

/**
 * @param {any} event
 * @param {unknown} error
 */
function reportObstacle(event, error) {
  if (error instanceof Failure) event.source.postMessage({ failure: error.reason, detail: error.message });
}

async function install() {
  if (service.registration.active) await fill(); // The first version starts at once, a later one when it is whole.
  service.skipWaiting();
}

/** @type {(type: string, handler: (event: any) => void) => void} */
const when = (type, handler) => service.addEventListener(type, handler);

when("install", (event) => event.waitUntil(install()));
when("activate", (event) => event.waitUntil(service.clients.claim()));
when("message", (event) => event.waitUntil(complete(event).catch((error) => reportObstacle(event, error))));
when("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope.href)) event.respondWith(answer(event.request));
});
