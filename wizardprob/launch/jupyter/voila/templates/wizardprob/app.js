// Voilà calls this while a slow cell keeps the page waiting.
window.voila_heartbeat = () => {};

// The note that the page is loading goes when the first output shows, or when it is clear that none will.
(() => {
  const main = document.querySelector("main");
  const watch = new MutationObserver(() => main.querySelector(".output > * *") && done());
  function done() {
    watch.disconnect();
    main.querySelector(".loading")?.remove();
  }
  watch.observe(main, { childList: true, subtree: true });
  addEventListener("DOMContentLoaded", () => main.querySelector(".output > script") || done());
})();

// Voilà ends the kernel on "beforeunload", which Safari on phones and tablets never sends.
(() => {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  let ended = false;
  addEventListener("beforeunload", () => (ended = !document.querySelector(".loading")));
  addEventListener("pagehide", () => {
    if (ended) return;
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  // A page brought back by the Back button has lost its kernel.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
