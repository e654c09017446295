"""Fixtures for tests in Chromium. Servers last for the whole run; pages, kernels and saves for one test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import harness
from tests.browser.harness import Server

expect.set_options(timeout=harness.PATIENCE * 1000 / 2)


@pytest.fixture(scope="session")
def chromium_path():
    if not (path := harness.find_chromium()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(harness.NO_CHROMIUM)
    return path


@pytest.fixture(scope="module")
def browser(chromium_path):
    """One for each module: while Playwright runs, no other test could run an event loop."""
    with sync_playwright() as playwright:
        yield harness.launch_chromium(playwright)


@pytest.fixture
def new_page(browser):
    """`new_page(phone=False, **context options)` is another user; `new_page(beside=page)` another tab.

    With `paced=True` a lesson goes a step at a time, as it does for users. Otherwise it opens whole.
    """
    contexts = []

    def opened(phone=False, beside=None, paced=False, **options):
        if beside:
            return harness.new_page(beside.context, paced=paced)
        contexts.append(browser.new_context(**{**(harness.PHONE if phone else harness.DESKTOP), **options}))
        return harness.new_page(contexts[-1], paced=paced)

    yield opened
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(phone=True)


@pytest.fixture(scope="session")
def running(chromium_path, tmp_path_factory):
    """The shared servers by kind, each started when it is first asked for."""
    servers = {}

    def server(kind):
        if kind not in servers:
            servers[kind] = Server(kind, tmp_path_factory.mktemp(kind)).start()
        return servers[kind]

    yield server
    for started in servers.values():
        started.kill()


def _lent(server):
    yield server
    server.shut_down_kernels()
    shutil.rmtree(server.data / "games", ignore_errors=True)


@pytest.fixture
def lab(running):
    yield from _lent(running("lab"))


@pytest.fixture
def app(running):
    yield from _lent(running("app"))


@pytest.fixture
def folder(running):
    """Voilà alone, on a working folder."""
    yield from _lent(running("folder"))


@pytest.fixture
def extension(running):
    """Voilà inside a JupyterLab server, below a base URL: Binder's and JupyterHub's way."""
    yield from _lent(running("extension"))


@pytest.fixture(params=["lab", "folder"])
def server(request):
    """Runs a test in JupyterLab and in Voilà."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def own_server(chromium_path, tmp_path):
    """`own_server(kind, env={...})` starts a server that this test may kill and start again."""
    servers = []

    def started(kind, **options):
        servers.append(Server(kind, tmp_path / f"server{len(servers)}", **options).start())
        return servers[-1]

    yield started
    for each in servers:
        each.kill()
