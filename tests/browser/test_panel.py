"""What every panel relies on: one plotly.js, typed text that stays, and warnings from the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import control, settle, tap

PROBE = """
from wizardprob.hosts.jupyter.widget import PanelWidget
from wizardprob.views.kit import controls as c
from wizardprob.support.charts import chart_text
from wizardprob.views.kit.charts import chance_bars, chart
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Panel

class Probe(Panel):
    taps = 0
    def render(self):
        return join(
            [h("p", "a new line")] * self.taps,
            c.details("fold", c.form("tap", c.field("Text", "text"), submit="send"), key="fold"),
            c.button(f"taps: {self.taps}", "tap"),
            c.button("fail", "fail"),
            c.upload("upload", "take", limit=20_000_000),
            chart(chance_bars({chart_text("<b>Zoë</b> $x$"): 0.5}, "title"), "label", "Half.", [["k"], [0]]),
        )
    def do_tap(self, event):
        self.taps += 1
    def do_fail(self, event):
        1 / 0
    def do_take(self, event):
        self.say(f"{len(event.files[0].content)} bytes")
PanelWidget(Probe())
"""
NO_FILE_ON_THE_SERVER = """{
  const parse = JSON.parse;
  JSON.parse = (...given) => { const data = parse(...given); delete data?.wizardprobPlotly; return data; };
}"""
# anywidget gives a widget two seconds to load its script. With this they are over at once.
NO_TIME_TO_START = """{
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => {
    const hurried = new AbortController();
    queueMicrotask(() => hurried.abort());
    return ms === 2000 ? hurried.signal : timeout(ms);
  };
}"""


@pytest.mark.parametrize("through_kernel", [False, True])
def test_plotly_crosses_the_network_once_for_many_panels(server, page, through_kernel):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(len(frame))))
    if through_kernel:
        page.add_init_script(NO_FILE_ON_THE_SERVER)
    server.run(page, PROBE, *["PanelWidget(Probe())"] * 2)
    expect(page.locator(".js-plotly-plot .xtick").first).to_have_text("<b>Zoë</b> $x$")
    for panel in page.locator(".wp").all():
        panel.scroll_into_view_if_needed()
        expect(panel.locator(".bars .point")).to_have_count(1)
    fetched = [url for url in page.requests if re.search(r"plotly[^/]*\.min\.js|/plotly[^/]*\.js", url)]
    large = [size for size in frames if size > 500_000]
    assert (len(fetched), len(large)) == ((0, 1) if through_kernel else (1, 0))
    assert sum(large) < 2_000_000


def test_typing_survives_a_redraw_faults_are_visible_and_a_large_file_arrives(lab, page):
    lab.run(page, PROBE)
    page.get_by_text("fold", exact=True).click()
    page.get_by_label("Text", exact=True).fill("half a wo")
    control(page, "tap").evaluate("button => button.click()")
    expect(control(page, "tap")).to_have_text("taps: 1")
    page.keyboard.type("rd")
    expect(page.get_by_label("Text", exact=True)).to_have_value("half a word")
    page.keyboard.press("Enter")
    expect(control(page, "tap")).to_have_text("taps: 2")
    tap(page, "fail")
    expect(page.locator(".wp-messages")).to_contain_text("ZeroDivisionError")
    file = {"name": "a", "mimeType": "a/b", "buffer": bytes(12_000_000)}
    page.locator(".wp [type=file]").set_input_files(file)
    expect(page.locator(".wp-messages")).to_have_text("12000000 bytes")


def test_the_browser_warns_of_a_silent_kernel_even_before_a_tap_and_loses_none(folder, phone):
    folder.run(phone, PROBE)
    phone.locator(".js-plotly-plot").wait_for()
    kernels = folder.kernel_processes()
    try:
        for kernel in kernels:
            kernel.suspend()
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # The phone wakes up.
        expect(phone.locator(".wp-warning")).to_contain_text("No answer yet")
        control(phone, "tap").click()
    finally:
        for kernel in kernels:
            kernel.resume()
    settle(phone)
    expect(control(phone, "tap")).to_have_text("taps: 1")
    expect(phone.locator(".wp-warning")).to_be_empty()


def test_a_panel_that_starts_slowly_still_answers(folder, page):
    page.add_init_script(NO_TIME_TO_START)
    folder.run(page, PROBE)
    tap(page, "tap")
    expect(control(page, "tap")).to_have_text("taps: 1")
