// The transport for Jupyter: a panel as an anywidget. hosts/jupyter/widget.py is the other half.

import "./polyfills.js";
import { addStyle, element } from "./dom.js";
import { siteScope } from "./store.js";
import { View } from "./view.js";
import { useWords } from "./words.js";

const ENDED = ["dead", "restarting", "autorestarting", "terminating"];
const STILL = "wizardprob-still";
/** @type {Set<string>} the ids of the models that have a kernel */
const running = new Set();

/** Our own servers and our JupyterLite offer plotly.js as a file. The latter shares its site's storage. */
function pageConfig() {
  return JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
}

/**
 * Anywhere else the kernel sends it, compressed.
 * @param {any} model
 * @param {AbortSignal} signal
 */
async function plotlyFromKernel(model, signal) {
  const compressed = await new Promise((resolve, reject) => {
    model.on("msg:custom", (/** @type {Message} */ message, /** @type {Bytes[]} */ buffers) => {
      if (message.do === "plotly") resolve(buffers[0]);
    });
    signal.addEventListener("abort", () => reject(signal.reason));
    if (signal.aborted) reject(new Error("The kernel is gone"));
    else model.send({ do: "_plotly" });
  });
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = await new Response(stream, { headers: { "Content-Type": "text/javascript" } }).blob();
  return URL.createObjectURL(script);
}

/**
 * @param {any} kernel
 * @param {any} message
 * @returns {Connection}
 */
function connectionOf(kernel, message) {
  const isShutDown = message?.header?.msg_type === "shutdown_reply";
  if (isShutDown || ENDED.includes(kernel.status) || kernel.isDisposed) return "dead";
  if (kernel.connectionStatus === "connected") return "connected";
  return kernel.connectionStatus === "disconnected" ? "gone" : "offline";
}

/**
 * A still picture (hosts/jupyter/stills.py) makes way for its panel. The notebook keeps it all the same.
 * @param {HTMLElement} still
 */
function hideIfRunning(still) {
  if (!still.dataset.of?.split(" ").some((id) => running.has(id))) return;
  still.replaceChildren();
  still.closest(".jp-OutputArea-child")?.setAttribute("style", "display: none");
}

/** @param {string} id of a panel's model */
function hideStills(id) {
  running.add(id);
  for (const still of document.querySelectorAll(STILL)) hideIfRunning(/** @type {HTMLElement} */ (still));
  if (customElements.get(STILL)) return;
  customElements.define(
    STILL,
    class extends HTMLElement {
      connectedCallback() {
        hideIfRunning(this);
      }
    },
  );
}

/**
 * A model from a notebook's saved widget state has no kernel, so nothing may look as if it took a tap.
 * @param {any} model
 * @param {HTMLElement} root
 */
function showWithoutKernel(model, root) {
  root.hidden = document.querySelector(`${STILL}[data-of~="${model.set({}).model_id}"]`) !== null;
  root.inert = true;
  root.append(element("div", "wp-body", { innerHTML: model.get("_html") }));
}

/**
 * anywidget takes off the listeners by which a view follows its model's layout and classes.
 * @param {any} model
 * @param {HTMLElement} el
 */
async function followLayout(model, el) {
  const view = (await Promise.all(Object.values(model.set({}).views))).find((each) => each.el === el);
  if (!view) return;
  let classes = model.get("_dom_classes");
  const follow = () => {
    view.setLayout(model.get("layout"));
    view.update_classes(classes, model.get("_dom_classes"));
    classes = model.get("_dom_classes");
  };
  model.on("change:layout change:_dom_classes", follow);
  follow();
}

/** @param {{ model: any, el: HTMLElement }} widget */
function render({ model, el }) {
  const picture = () => ({
    html: model.get("_html"),
    settings: model.get("_settings"),
    keep: model.get("_keep"),
    answered: model.get("_answered"),
  });
  const { wizardprobPlotly, wizardprobSite } = pageConfig();
  const kernelUse = new AbortController();
  /** @type {Transport} */
  const transport = {
    scope: wizardprobSite ? siteScope(new URL(wizardprobSite, location.href)) : model.get("_scope"),
    page: location.pathname,
    version: "",
    isInRoom: false,
    send: (message, buffers) => model.send(message, undefined, buffers),
    plotly: async () => wizardprobPlotly ?? plotlyFromKernel(model, kernelUse.signal),
  };

  model.get("_styles").forEach(addStyle);
  const root = element("div", "wp mathjax_ignore tex2jax_ignore");
  // A notebook's shortcuts must not fire within a panel, but for saving.
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    root.toggleAttribute("data-lm-suppress-shortcuts", !(key === "s" && (ctrlKey || metaKey)));
  });
  // JupyterLab cancels the Enter key in every field of a cell, unless it never hears of it.
  root.addEventListener("beforeinput", (event) => event.stopPropagation(), { capture: true });
  el.classList.add("wp-widget");
  el.append(root);
  if (model.set({})?.comm_live === false) return showWithoutKernel(model, root);
  followLayout(model, el);
  const view = new View(root, picture(), transport);
  model.on("change", () => view.update(picture()));
  model.on("msg:custom", (/** @type {Message} */ effect, /** @type {Bytes[]} */ buffers) => {
    view.perform(effect, buffers[0]);
  });

  const kernel = model.widget_manager?.kernel;
  /** @type {(sender: unknown, message: unknown) => void} */
  const followKernel = (_sender, message) => {
    const connection = connectionOf(kernel, message);
    if (connection === view.channel.connection || view.channel.connection === "dead") return;
    if (connection === "dead") kernelUse.abort();
    view.setConnection(connection);
  };
  const names = ["statusChanged", "connectionStatusChanged", "disposed", "iopubMessage"];
  for (const name of names) kernel?.[name].connect(followKernel);

  return () => {
    for (const name of names) kernel?.[name].disconnect(followKernel);
    view.stop();
    kernelUse.abort();
  };
}

/**
 * anywidget ignores the kernel for good if a widget took two seconds to start, as it can on a slow tablet.
 * Once this runs the widget has started, so its messages can go straight to the handler of ipywidgets.
 * @param {{ model: any }} widget
 */
function initialize({ model }) {
  const whole = model.set({});
  const handler = whole && Object.getPrototypeOf(Object.getPrototypeOf(whole))._handle_comm_msg;
  if (handler) whole.comm?.on_msg(handler.bind(whole));
  if (!whole?.comm_live) return;
  hideStills(whole.model_id);
  if (model.get("_words").lang) useWords(model.get("_words"));
  // JupyterLab can save the widgets' state with a notebook. Answers and stored work must stay out of that.
  const getState = whole.get_state.bind(whole);
  whole.get_state = (/** @type {boolean} */ dropsDefaults) => {
    return { ...getState(dropsDefaults), _html: "", _keep: {}, _words: {} };
  };
}

export default { initialize, render };
