"""Every route of a real server without the token, and a page on a full disk."""

import json
import re
from urllib.error import HTTPError

import pytest

from tests.browser.harness import Server
from tests.depth import at_depth
from wizardprob.hosts.jupyter.assets import PREFIX

# Runs the server as usual. It also lists the routes, and fails to write a kernel's file while "full" exists.
WATCHED = """
import errno, json, os, pathlib, runpy, sys
sys.modules["rfc3987_syntax"] = None
import jupyter_client.connect
from jupyter_server.serverapp import ServerApp
from wizardprob.hosts.jupyter.guards import rules

start, secure_write = ServerApp.start, jupyter_client.connect.secure_write

def list_routes_and_start(server):
    routes = [rule.matcher.regex.pattern for rule in rules(server.web_app.default_router)]
    pathlib.Path("routes.json").write_text(json.dumps(routes))
    start(server)

def write_unless_full(*given):
    if os.path.exists("full"):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return secure_write(*given)

ServerApp.start, jupyter_client.connect.secure_write = list_routes_and_start, write_unless_full
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
PRIVATE = b"for the class only"
KERNEL = "00000000-0000-0000-0000-000000000000"
# Whatever a route's groups might stand for.
GROUP = re.compile(r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)[?*]?|\.[*+]")
FILLINGS = ["", "photo.jpg", "/photo.jpg", "en/round.ipynb", "/en/round.ipynb", "/en", "python3"]
FILLINGS += ["lab/static/voila.js", "voila.js", "plotly.min.js", "tree", KERNEL]
# The login page, and the files of public libraries that it and the app are made of.
PUBLIC = re.compile(rf"login|logout|api/?$|favicon\.ico|robots\.txt|static/|{re.escape(PREFIX)}/")


class Watched(Server):
    def command(self):
        self.home.mkdir(exist_ok=True)
        (self.home / "watched.py").write_text(WATCHED)
        return ["watched", *super().command()]


@pytest.fixture(scope="module", params=at_depth(["folder"], ["folder", "lab", "extension"]))
def server(request, tmp_path_factory):
    with Watched(request.param, tmp_path_factory.mktemp(request.param)) as started:
        (started.folder / "photo.jpg").write_bytes(PRIVATE)
        yield started


def addresses(pattern):
    """Some paths that a route's regular expression matches."""
    found = {re.sub(r"\\(.)", r"\1", pattern.rstrip("$")).replace("/?", "")}
    while any(map(GROUP.search, found)):
        found = {filled for path in found for filled in with_first_group_filled(path)}
    return sorted(path for path in found if re.fullmatch(pattern, path))


def with_first_group_filled(path):
    if not (group := GROUP.search(path)):
        return [path]
    own_words = re.findall(r"[(|>]([\w.]+)(?=[|)])", group[0])
    return [path.replace(group[0], filling, 1) for filling in FILLINGS + own_words]


def answer(server, path, method="GET", *, token):
    try:
        with server.fetch(path, method, token=token) as response:
            return response.status, response.url, response.read()
    except HTTPError as error:
        return error.code, error.url, error.read()
    except ConnectionError:  # Below a base URL, Jupyter's own route for robots.txt crashes.
        return 500, path, b""


def test_no_route_answers_without_the_token(server):
    base = server.base.removeprefix(server.origin)
    routes = json.loads((server.home / "routes.json").read_text())
    paths = {route: addresses(route) for route in routes}
    assert len(routes) > 30
    assert [route for route in routes if not paths[route]] == []
    answered = []
    some = {path for found in paths.values() for path in found[:: len(found) // 12 + 1]}
    for path in [path.removeprefix(base) for path in some if path.startswith(base)]:
        for method in ("GET", "POST", "DELETE"):
            status, url, body = answer(server, path, method, token=False)
            assert PRIVATE not in body, path
            if status < 400 and not PUBLIC.match(url.removeprefix(server.base)):
                answered.append(f"{method} {path}")
    assert sorted(answered) == []
    assert server.kernels() == []


@pytest.mark.parametrize("path", ["voila/files/photo.jpg", "voila/render/photo.jpg"])
def test_a_notebooks_pictures_are_for_those_with_the_token(server, path):
    assert PRIVATE not in answer(server, path, token=False)[2]
    assert answer(server, path, token=True)[2] == PRIVATE


@pytest.mark.slow
def test_a_full_disk_is_named_and_the_page_starts_once_there_is_room(server):
    (server.home / "full").touch()
    status, _url, body = answer(server, "voila/render/de/round.ipynb", token=True)
    (server.home / "full").unlink()
    assert status == 507
    assert "kein Platz mehr" in body.decode()
    assert b"widget-view" in answer(server, "voila/render/de/round.ipynb", token=True)[2]
    server.shut_down_kernels()
