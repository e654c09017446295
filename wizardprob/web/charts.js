// Draws the elements that have `data-figure`. plotly.js loads once a page, when the first chart is due.

import { element, shared } from "./dom.js";

/** @param {Transport} transport */
async function loadPlotly(transport) {
  const src = await transport.plotly();
  const others = window.Plotly;
  await new Promise((onload, onerror) => document.head.append(element("script", "", { src, onload, onerror })));
  URL.revokeObjectURL(src);
  const ours = window.Plotly;
  window.Plotly = others ?? ours;
  return ours;
}

/** @param {CSSStyleDeclaration} style */
function chartTheme(style) {
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--wp-${name}`).trim();
  const size = Math.round(Number.parseFloat(style.fontSize) * 0.82);
  const title = { standoff: 8, font: { size: size + 1 } };
  const axis = { automargin: true, fixedrange: true, gridcolor: colour("line"), zerolinecolor: colour("bar"), title };
  return {
    font: { family: style.fontFamily, size, color: style.color },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    colorway: ["accent", "second", "good", "bad", "bar"].map(colour),
    margin: { l: 8, r: 8, t: 16, b: 8 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    barcornerradius: 4,
    dragmode: false,
    xaxis: { ...axis, showgrid: false },
    yaxis: axis,
  };
}

export class Charts {
  /**
   * @param {HTMLElement} body
   * @param {Transport} transport
   * @param {() => string} excuse what stands in place of a chart that cannot be drawn
   */
  constructor(body, transport, excuse) {
    this.body = body;
    this.transport = transport;
    this.excuse = excuse;
    /** @type {Map<HTMLElement, string>} what each holder shows */
    this.drawn = new Map();
    this.isDue = false;
    this.isStopped = false;
    /** @type {any} */
    this.plotly = null;
    this.redraw = () => this.drawSoon();
    this.sizes = new ResizeObserver(this.redraw);
    this.themes = new MutationObserver(() => setTimeout(this.redraw, 50));
    this.themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  }

  /** Only after the next paint, so that dice and figures never wait for a chart. */
  drawSoon() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => setTimeout(() => this.draw()));
  }

  async draw() {
    this.isDue = false;
    this.findHolders();
    const isAnyShown = [...this.drawn.keys()].some((holder) => holder.clientWidth > 0);
    if (!isAnyShown || this.isStopped) return;
    shared.plotly ??= loadPlotly(this.transport);
    const loading = shared.plotly;
    try {
      this.plotly = await loading;
    } catch (error) {
      if (shared.plotly === loading) shared.plotly = undefined;
      // If the panel that asked for plotly.js is gone, another asks.
      if (error instanceof DOMException && error.name === "AbortError") return this.drawSoon();
      for (const holder of this.drawn.keys()) holder.textContent = this.excuse();
      return;
    }
    for (const holder of this.drawn.keys()) this.plot(holder);
  }

  findHolders() {
    for (const holder of this.drawn.keys()) {
      if (this.body.contains(holder)) continue;
      if (holder.firstElementChild) this.plotly?.purge(holder.firstElementChild);
      this.drawn.delete(holder);
      this.sizes.unobserve(holder);
    }
    for (const holder of this.body.querySelectorAll("[data-figure]")) {
      if (!(holder instanceof HTMLElement) || this.drawn.has(holder)) continue;
      this.drawn.set(holder, "");
      this.sizes.observe(holder);
    }
  }

  /** @param {HTMLElement} holder */
  plot(holder) {
    const style = getComputedStyle(holder);
    const figure = (holder.dataset.figure ?? "").replace(/"var\((--[\w-]+)\)"/g, (_, name) =>
      JSON.stringify(style.getPropertyValue(name).trim()),
    );
    const [width, height] = [holder.clientWidth, holder.clientHeight];
    const wanted = [figure, width, height, style.color].join();
    if (!width || this.drawn.get(holder) === wanted) return;
    this.drawn.set(holder, wanted);
    const { data, layout } = JSON.parse(figure);
    if (!holder.firstElementChild) holder.replaceChildren(document.createElement("div"));
    const config = { displayModeBar: false, typesetMath: false, showTips: false };
    const template = { layout: chartTheme(style) };
    this.plotly.react(holder.firstElementChild, data, { template, ...layout, width, height }, config);
  }

  stop() {
    this.isStopped = true;
    this.findHolders();
    this.sizes.disconnect();
    this.themes.disconnect();
  }
}
