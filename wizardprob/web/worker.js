// The site's web worker: it starts Pyodide, and passes messages to hosts/browser/runtime.py.

import { connectionFailed, copyOfScript, Failure, fetchFile, fileName } from "./web-space.js";

const QUIET_MS = 30;
const STARTING_FILES = ["pyodide.wasm", "pyodide.asm.xz", "standard.zip", "wizardprob.zip"];
const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const root = new URL(self.name);
const address = (/** @type {string} */ name) => new URL(SITE.assets[name], root).href;

/** @type {Map<string, Promise<unknown>>} the libraries that have been asked for, by their paths */
const requested = new Map();
/** @type {Map<string, ArrayBuffer>} those that have come, until Python takes them */
const atHand = new Map();
const progress = { expected: 0, arrived: 0, isShown: false };
/** @type {any} */
let runtime = null;
let quiet = 0;

/** @param {number | null} share of what is being waited for that has arrived; null if nothing is */
function showProgress(share) {
  if (share !== null || progress.isShown) postMessage({ loading: share });
  progress.isShown = share !== null;
}

/**
 * @param {string} file
 * @param {boolean} isAwaited whether somebody waits for it, so that the page is told how much has arrived
 */
async function download(file, isAwaited) {
  if (isAwaited) progress.expected += SITE.sizes[file];
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.arrived += chunk.byteLength;
      showProgress(progress.arrived / progress.expected);
      controller.enqueue(chunk);
    },
  });
  const { body } = await fetchFile(new URL(file, root));
  const content = await new Response(isAwaited ? body?.pipeThrough(counter) : body)
    .arrayBuffer()
    .catch(connectionFailed);
  if (content.byteLength !== SITE.sizes[file]) throw new Failure("changed", fileName(file));
  return content;
}

/**
 * One of the files that start Python, unpacked.
 * @param {string} name
 */
async function startingFile(name) {
  const packed = new Response(await download(SITE.assets[name], true));
  const stream = new XzReadableStream(/** @type {ReadableStream} */ (packed.body));
  return new Response(stream)
    .arrayBuffer()
    .catch(() => Promise.reject(new Failure("changed", fileName(address(name)))));
}

/** @param {string} name */
function importScript(name) {
  return import(address(name)).catch(async () => import(await copyOfScript(address(name))));
}

/**
 * A policy or a sandbox may forbid a script that has no address of the site. Then its plain file is fetched.
 * @param {Promise<ArrayBuffer>} unpacked
 * @param {string} name
 */
async function importUnpacked(unpacked, name) {
  const script = new Blob([await unpacked], { type: "text/javascript" });
  return import(URL.createObjectURL(script)).catch(() => importScript(name));
}

/**
 * Has a library at hand before Python asks for it.
 * @param {string} file
 * @param {boolean} isAwaited
 */
function request(file, isAwaited) {
  if (!requested.has(file)) {
    const arrival = download(file, isAwaited).then((content) => atHand.set(file, content));
    requested.set(file, arrival);
    arrival.catch(() => requested.delete(file));
  }
  return /** @type {Promise<unknown>} */ (requested.get(file));
}

/**
 * For Python's import statement. While it only thinks ahead, it goes without, and is called again later.
 * @param {string} file
 * @param {boolean} mayWait
 */
function fetchLibrary(file, mayWait) {
  const content = atHand.get(file);
  if (atHand.delete(file)) return content;
  if (mayWait) return fetchBlocking(file);
  request(file, false).then(
    () => thinkAhead(QUIET_MS),
    () => {}, // The tap that needs it will say why it cannot be had.
  );
  return undefined;
}

/**
 * An import cannot wait for a promise, so this blocks. In a worker that is allowed.
 * @param {string} file
 */
function fetchBlocking(file) {
  showProgress(0);
  try {
    const transfer = new XMLHttpRequest();
    transfer.open("GET", new URL(file, root), false);
    transfer.responseType = "arraybuffer";
    transfer.send();
    if (transfer.response?.byteLength === SITE.sizes[file]) {
      requested.set(file, Promise.resolve());
      return transfer.response;
    }
    if (transfer.status === 200) postMessage({ lacking: "changed", detail: fileName(file) });
    else if (transfer.status) postMessage({ lacking: "missing", detail: `${fileName(file)}: ${transfer.status}` });
  } catch {
    // Python says that the connection failed.
  }
  return undefined;
}

/**
 * Pyodide would fetch its files by fixed names, so it is handed ours in their place.
 * @param {Promise<ArrayBuffer>} wasm
 * @param {Promise<ArrayBuffer>} script
 * @param {Promise<ArrayBuffer>} standard
 */
async function startPyodide(wasm, script, standard) {
  const [{ loadPyodide }, { default: createPyodideModule }, module, library] = await Promise.all([
    importScript("pyodide.js"),
    importUnpacked(script, "pyodide.asm.js"),
    wasm.then((code) => WebAssembly.compile(code)), // Pyodide would wait for ever if this browser cannot.
    standard,
  ]);
  WebAssembly.instantiateStreaming = async (_response, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports).catch((error) => {
      reportFailure(error);
      throw error;
    }),
  });
  const fetchOurs = self.fetch;
  self.fetch = async (url, options) => {
    if (String(url).startsWith(`${root}assets/`)) return fetchOurs(url, options);
    return new Response(String(url).endsWith("python_stdlib.zip") ? library : null);
  };
  const lockFileContents = { info: SITE.lockInfo, packages: {} };
  return loadPyodide({ indexURL: root.href, createPyodideModule, lockFileContents, packageBaseUrl: root.href });
}

/** Any browser can run the empty module, unless a policy forbids it. Safari still compiles it then. */
function checkWebAssemblyIsAllowed() {
  try {
    new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(EMPTY_MODULE)));
  } catch {
    throw new Failure("wasm");
  }
}

/** @param {Promise<ArrayBuffer>[]} files */
async function start([wasm, script, standard, ours]) {
  const [pyodide, archive] = await Promise.all([startPyodide(wasm, script, standard), ours]);
  pyodide.unpackArchive(archive, "zip");
  /** @type {(text: string, buffers: any) => void} */
  const post = (text, buffers) => postMessage({ text, buffers: buffers.toJs() });
  const { Runtime } = pyodide.pyimport("wizardprob.hosts.browser.runtime");
  runtime = Runtime(JSON.stringify(SITE.libraries), fetchLibrary, post);
  postMessage({ started: true, loading: null });
}

/** @param {() => unknown} action */
function inPython(action) {
  try {
    return action();
  } catch (error) {
    return reportFailure(error);
  } finally {
    showProgress(null);
  }
}

/**
 * Python works ahead in slices, between which a tap gets its turn.
 * @param {number} delay
 */
function thinkAhead(delay) {
  clearTimeout(quiet);
  quiet = setTimeout(() => inPython(() => runtime.think_ahead()) && thinkAhead(0), delay);
}

/**
 * If a message opens a page, fetches all the code for that at once.
 * @param {string} text
 */
function requestCodeFor(text) {
  const { open } = JSON.parse(text);
  const names = SITE.pages[open?.name ?? open?.folder] ?? [];
  return Promise.all(names.map((name) => request(SITE.libraries[name].file, true)));
}

/** @param {any} error */
function reportFailure(error) {
  console.error(error);
  const detail = String(error?.message ?? error).trim();
  const isOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
  const failure = error instanceof Failure ? error.reason : isOld ? "old" : "broken";
  postMessage({ failure, detail: detail.slice(detail.lastIndexOf("\n") + 1).slice(0, 200) });
}

/** Answers the page's messages in their order, each once Python and its code are there. */
async function serve() {
  checkWebAssemblyIsAllowed();
  const files = STARTING_FILES.map(startingFile);
  let turn = start(files);
  self.onmessage = ({ data }) => {
    if (data.file) return keep(data.file, data.content);
    // The smaller files go first: of a browser's six connections, a link must find one free.
    const code = Promise.all(files.slice(1)).then(() => requestCodeFor(data.text));
    turn = Promise.all([turn, code]).then(() => {
      inPython(() => runtime.receive(data.text, data.buffers));
      thinkAhead(QUIET_MS);
    });
    turn.catch(reportFailure);
  };
  await turn;
}

/**
 * A library that the page has taken from the offline copy, which this worker may not reach by itself.
 * @param {string} file
 * @param {ArrayBuffer} content
 */
function keep(file, content) {
  atHand.set(file, content);
  requested.set(file, Promise.resolve());
}

postMessage({ loading: 0 }); // The first message tells the page that this script runs.
serve().catch(reportFailure);
