"""`site --lab`: our notebooks run in JupyterLite, with charts, and ask no other host for anything."""

import json
import math
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect
from scipy.stats import binomtest

from tests.browser.harness import PATIENCE
from tests.browser.table import tap
from tests.site.compiled import IPAD, record_modules, small_modules_with_code, with_spy
from tests.site.serving import WebSpace
from wizardprob.hosts.browser.site import site_files
from wizardprob.support.packaged import PACKAGED


@pytest.fixture(scope="module")
def files():
    return site_files(lab=True, report=lambda text: None)


def test_a_lesson_runs_with_its_chart_and_its_code_cell(files, new_page):
    assert not any(b"scipy" in content for path, content in files.items() if path.endswith(".ipynb"))
    assert "wizardprob" in json.loads(files["jupyter/static/pyodide/pyodide-lock.json"])["packages"]
    page, requests = new_page(viewport={"width": 1280, "height": 9000}, **IPAD), []
    page.context.on("request", lambda request: requests.append(request.url))
    compiled = record_modules(page)
    with WebSpace(with_spy(files, r".*\.worker\.\w+\.js")) as space:
        page.goto(space.base + "jupyter/lab/index.html?path=en/lesson8.ipynb")
        page.locator("[data-do=guess]").first.wait_for(
            timeout=3000 * PATIENCE
        )  # The kernel is slow to start.
        printed = page.locator(".jp-OutputArea-output pre").first
        assert math.isclose(float(printed.inner_text()), binomtest(150, n=600, p=1 / 6).pvalue)
        tap(page, "guess")
        tap(page, "run", 10)
        expect(page.get_by_text("There have been 10 trials.")).to_be_visible()
        assert any(
            key.startswith("wizardprob:/some/path/|") for key in page.evaluate("Object.keys(localStorage)")
        )
    assert small_modules_with_code(compiled) == []
    heartbeat = urljoin(space.base, "/api/service-worker-heartbeat")  # Its own service worker answers.
    assert [url for url in requests if not url.startswith((space.base, heartbeat, "blob:", "data:"))] == []


@pytest.mark.parametrize("lesson", [8, 9, 10])
def test_a_code_cell_prints_the_same_without_scipy(files, lesson, capsys):
    text = (PACKAGED / "en" / f"lesson{lesson}.ipynb").read_text("utf-8")
    built = next(content for path, content in files.items() if path.endswith(f"en/lesson{lesson}.ipynb"))
    printed = []
    for notebook in (text, built):
        exec("".join(json.loads(notebook)["cells"][-1]["source"]), {})
        printed.append([float(number) for number in capsys.readouterr().out.split()])
    assert printed[0] and printed[1] == pytest.approx(printed[0])
