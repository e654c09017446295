"""Links that were printed or bookmarked with release 0.1.0 still lead to their pages."""

import json
from pathlib import Path

import pytest

from tests.browser.harness import Server

PAGES = list(json.loads(Path(__file__).with_name("notebooks.json").read_bytes()))
NOTEBOOKS = [f"{lang}/{page}.ipynb" for lang in ("de", "en") for page in PAGES]
IN_LAB = [page for page in PAGES if "/" not in page]
IN_THE_APP = [page for page in IN_LAB if page not in ("lab1", "lab2", "lab3", "lab4", "python")]
ROOT = Path(__file__).parents[2]


def test_binder_and_hub_links_find_their_notebooks_in_the_repository():
    assert [path for path in NOTEBOOKS if not (ROOT / "notebooks" / path).is_file()] == []


@pytest.mark.parametrize(("command", "pages"), [("lab", IN_LAB), ("play", IN_THE_APP)])
def test_every_page_can_be_named_on_the_command_line(command, pages, cli, monkeypatch, tmp_path):
    served = []
    monkeypatch.setattr("wizardprob.hosts.jupyter.server.serve", lambda *given, **_: served.append(given[2]))
    monkeypatch.setattr(
        "wizardprob.hosts.server.app.serve", lambda page, *_, **__: served.append(f"de/{page}.ipynb")
    )
    monkeypatch.chdir(tmp_path)
    for page in pages:
        cli(command, page, "--lang", "de")
    assert served == [f"de/{page}.ipynb" for page in pages]


@pytest.mark.parametrize(
    ("options", "url"),
    [
        ("", "/v2/gh/A/B/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fen%2Fstart.ipynb"),
        ("--lesson 3 --lab --ref v1", "/v2/gh/A/B/v1?urlpath=lab%2Ftree%2Fnotebooks%2Fen%2Flesson3.ipynb"),
        (
            "--page play --lang de --hub hub.example.org",
            "/hub/user-redirect/git-pull?repo=https%3A%2F%2Fgithub.com%2FA%2FB"
            "&urlpath=voila%2Frender%2FB%2Fnotebooks%2Fde%2Fplay.ipynb",
        ),
    ],
)
def test_the_same_arguments_give_the_same_link(options, url, cli):
    host = "https://hub.example.org" if "--hub" in options else "https://mybinder.org"
    assert json.loads(cli("link", "A/B", *options.split(), "--json").out)["url"] == host + url


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "routes"),
    [("folder", ["voila/render/{}"]), ("extension", ["voila/render/{}", "lab/tree/{}"])],
)
def test_a_server_answers_at_the_released_routes(kind, routes, tmp_path):
    """The extension is switched on by its released name, wizardprob.launch."""
    with Server(kind, tmp_path) as server:
        assert [path for path in NOTEBOOKS if not (server.folder / path).is_file()] == []
        with server.fetch("") as response:
            assert "/login" not in response.url
        for route in routes:
            with server.fetch(route.format("de/lesson1.ipynb")) as response:
                assert "/login" not in response.url
                assert "wizardprobPlotly" in response.read().decode(), route
