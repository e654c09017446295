"""What repo2docker does with binder/, carried out without Docker; and then a school's JupyterHub on top."""

import json
import subprocess
import sys
from contextlib import suppress
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, end, unused_port, wait_until
from tests.browser.playing import play_on, shown_game, start_game
from tests.browser.table import settle
from tests.deployment.environment import ROOT, Environment
from wizardprob.classroom.links import link
from wizardprob.content.labs.cells import LABS
from wizardprob.game.saving import load_game
from wizardprob.support.packaged import PACKAGED, packaged

# What Binder's image holds before ours is added, by repo2docker 2026.4.0.
BASE_IMAGE = ("jupyterlab==4.4.9", "notebook==7.4.7", "jupyter_server==2.17.0", "ipywidgets==8.1.7")
HUB = ("jupyterhub==6.1.1", "nbgitpuller==1.3.0")
PROXY = "configurable-http-proxy@5"
FETCH = """async (url) => {
  const headers = {"X-XSRFToken": document.cookie.match(/_xsrf=([^;]*)/)[1]};
  return (await fetch(url, {headers})).json();
}"""
# The example as it stands, but on free ports, and without accounts on this machine.
HUB_CONFIG = """
load_subconfig({example!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args.append("--allow-root")
"""


@pytest.fixture(scope="module")
def image(tmp_path_factory, clone):
    assert (clone / "binder/runtime.txt").read_text().strip() == "python-{}.{}".format(*sys.version_info)
    image = Environment(tmp_path_factory.mktemp("binder"))
    image.install("--no-compile", *BASE_IMAGE)
    image.install("--no-compile", "--requirement", "binder/requirements.txt", cwd=clone)
    image.run("pip", "check")
    image.run("./binder/postBuild", cwd=clone)
    return image


class Binder(Server):
    """JupyterLab in the repository's folder, with no setting but what the image holds."""

    def command(self):
        return [part for part in super().command() if "jpserver_extensions" not in part]


@pytest.fixture(scope="module")
def binder(image, clone, tmp_path_factory):
    server = Binder("extension", tmp_path_factory.mktemp("pupil"), python=image.python, env=image.variables)
    server.folder = clone
    with server:
        yield server


def target(page, **options):
    """Where a Binder link sends the browser once the server runs."""
    return parse_qs(urlsplit(link("OWNER/REPOSITORY", page, **options)).query)["urlpath"][0]


def test_every_dependency_is_pinned_and_the_image_is_warm(image, clone):
    pins = (clone / "binder/constraints.txt").read_text()
    image.install(
        "rfc3987-syntax",
        "--no-deps",
        "--target",
        image.home / "aside",
        "-c",
        clone / "binder/constraints.txt",
    )
    path = f"PYTHONPATH={image.home / 'aside'}"
    image.run("env", path, "python", "-P", clone / "scripts/pins.py")
    assert (clone / "binder/constraints.txt").read_text() == pins
    assert list(image.programs.parent.glob("lib/*/site-packages/sympy/__pycache__/*.pyc"))


def test_the_links_open_the_app_and_lab(binder, page):
    page.goto(f"{binder.base}{target('start')}?token={binder.token}")
    page.get_by_role("link", name="a single round").click()
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    page.goto(f"{binder.base}{target('round', lab=True)}")
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    assert [
        url for url in page.requests if url.startswith("http") and not url.startswith(binder.origin)
    ] == []


def test_every_notebook_runs_in_the_image(binder):
    for path in (path for path in packaged() if path.stem not in LABS):  # A lab stops at its first stub.
        with binder.fetch(f"voila/render/notebooks/{path.relative_to(PACKAGED)}") as response:
            html = response.read().decode()
        assert '<main class="app">' in html and html.rstrip().endswith("</html>"), path
        assert '<p role="alert">' not in html, path
        code = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
        if any("lab" not in cell["metadata"].get("tags", ()) for cell in code):
            assert "widget-view+json" in html, path
        binder.shut_down_kernels()


@pytest.fixture
def hub(image, tmp_path):
    image.install(*HUB)
    setting = image.programs.parent / "etc/jupyter/jupyter_server_config.d/wizardprob.json"
    aside = setting.rename(tmp_path / setting.name)  # The example must switch the extension on by itself.
    image.run("npm", "install", "--prefix", tmp_path, PROXY)
    ports = [unused_port() for _ in range(3)]
    config = HUB_CONFIG.format(
        example=str(ROOT / "docs/jupyterhub_config.py"),
        ports=ports,
        proxy=str(tmp_path / "node_modules/.bin/configurable-http-proxy"),
        homes=str(tmp_path / "home-{username}"),
    )
    (tmp_path / "jupyterhub_config.py").write_text(config)
    variables = {"PATH": image.variables["PATH"], "HOME": str(tmp_path)}
    process = subprocess.Popen([image.programs / "jupyterhub"], cwd=tmp_path, env=variables)
    address = f"http://127.0.0.1:{ports[0]}"

    def answers():
        assert process.poll() is None
        with suppress(OSError), build_opener(ProxyHandler({})).open(f"{address}/hub/health"):
            return True

    try:
        wait_until(answers, "JupyterHub")
        yield address
    finally:
        end(process)
        aside.rename(setting)


def log_in(page, url, name):
    page.goto(url)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("any")
    page.get_by_role("button", name="Sign in").click()


def test_two_users_of_a_hub_play_at_once_and_keep_separate_saves(hub, clone, new_page, tmp_path):
    ours = urlsplit(link(f"OWNER/{clone.name}", "play", hub=hub))
    query = parse_qs(ours.query) | {"repo": [str(clone)]}  # The same link, to the repository on this disk.
    url = ours._replace(query=urlencode(query, doseq=True)).geturl()
    pages = {"ada": new_page(), "ben": new_page(phone=True)}
    for name, page in pages.items():
        log_in(page, url, name)
    for name, page in pages.items():
        start_game(page, name)
    for _ in range(8):
        for page in pages.values():
            play_on(page, 1)

    for name, page in pages.items():
        assert page.url.startswith(f"{hub}/user/{name}/voila/render/")
        assert [url for url in page.requests if url.startswith("http") and not url.startswith(hub)] == []
        (saved,) = map(load_game, (tmp_path / f"home-{name}").rglob("games/*.json"))
        assert saved.setup.players[0].name == name
        assert saved.events == shown_game(page).events

    tablet = pages["ada"]
    kernels = f"{hub}/user/ada/api/kernels"
    tablet.get_by_role("link", name="Start page").click()
    expect(tablet.get_by_role("link", name="Play", exact=True)).to_be_visible()
    wait_until(lambda: tablet.evaluate(FETCH, kernels) == [], "Ada's kernel to end")

    tablet.goto(f"{hub}/hub/logout")  # Ben takes over Ada's tablet, and is not offered her game.
    log_in(tablet, url, "ben")
    settle(tablet)
    expect(tablet.locator("[data-do=start]")).to_be_visible()
    expect(tablet.locator("[data-do=resume]")).to_have_count(0)
