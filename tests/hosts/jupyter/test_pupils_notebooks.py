"""Where a pupil's link leads among the notebooks: on Binder and a hub, and under `play --folder`."""

import json
import re
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.browser.harness import Server
from tests.hosts.server.client import Device
from tests.hosts.server.crawling import TEACHERS, crawl, links_in
from wizardprob.classroom.links import link
from wizardprob.classroom.pages import page_names
from wizardprob.support.packaged import PACKAGED

START = "voila/render/en/start.ipynb"


@pytest.mark.parametrize("options", [{}, {"lab": True}, {"hub": "hub.example.org"}])
@pytest.mark.parametrize("page", ["start", "play", 3])
def test_no_notebook_on_binder_or_a_hub_links_to_the_teachers(page, options):
    def links_of(path):
        if "://" in path:
            return []
        cells = json.loads((PACKAGED / path[1:]).read_bytes())["cells"]
        text = "".join(line for cell in cells if cell["cell_type"] == "markdown" for line in cell["source"])
        return [*re.findall(r"\]\(([^)]+\.ipynb)\)", text), "start.ipynb"]  # Voilà's frame adds the last.

    (opened,) = parse_qs(urlsplit(link("OWNER/REPOSITORY", page, **options)).query)["urlpath"]
    reached = crawl(opened.partition("/notebooks")[2], links_of)
    assert {"/de/lesson10.ipynb", "/en/lab4.ipynb", "/de/play.ipynb"} <= reached
    assert [path for path in reached if TEACHERS.search(path)] == []


@pytest.mark.slow
def test_the_frame_on_binder_or_a_hub_has_no_link_to_the_teacher(tmp_path):
    with Server("extension", tmp_path) as server, server.fetch(START) as response:
        links = links_in(response.read().decode())
    assert "lesson1.ipynb" in links and not TEACHERS.search(" ".join(links))


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server("folder", tmp_path_factory.mktemp("folder")) as server:
        shutil.copy(server.folder / "en/teacher.ipynb", server.folder / "en/mine.ipynb")
        shutil.copy(server.folder / "en/solutions/lesson1.ipynb", server.folder / "en/lesson1-old.ipynb")
        shutil.copy(server.folder / "en/rules.ipynb", server.folder / "en/my rules.ipynb")
        (server.folder / "en/picture.svg").write_text("<svg/>")
        yield server


def pupil_of(server):
    device = Device(server.base)
    assert "lesson1.ipynb" in device.get(link(server.url("en/start"))).html
    return device


def is_refused(answer):
    return answer.status == 403 or "/login" in answer.url


@pytest.mark.slow
def test_a_pupil_opens_the_pages_and_finds_no_way_to_the_teacher(shared):
    pupil = pupil_of(shared)
    paths = [
        START,
        *(f"voila/render/en/{name}" for name in ("my%20rules.ipynb", "picture.svg", "round.ipynb")),
    ]
    answers = list(map(pupil.get, paths))
    assert [(answer.status, is_refused(answer)) for answer in answers] == [(200, False)] * len(paths)
    links = [each for answer in answers for each in links_in(answer.html)]
    assert {f"{name}.ipynb" for name in page_names()} - set(links) == {
        f"{name}.ipynb" for name in ("start", "advice", "teacher")
    }
    assert not TEACHERS.search(" ".join(links))
    assert shared.token not in "".join(pupil.heard)


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        "voila/render/en/teacher.ipynb",
        "voila/render/en/%74eacher.ipynb",
        "voila/render/en/mine.ipynb",
        "voila/render/en/lesson1-old.ipynb",
        "voila/render/de/solutions/lesson2.ipynb",
        "voila/render/en/solutions%2Flab1.ipynb",
        "voila/files/en/teacher.ipynb",
        "voila/tree/en",
        "voila/api/contents/en",
        "files/en/solutions/lab1.ipynb",
        "api/contents/en/solutions/lab1.ipynb",
        "api/kernels",
        "api/sessions",
    ],
)
def test_a_pupil_is_refused_all_else(path, shared):
    assert is_refused(pupil_of(shared).get(path))


@pytest.mark.slow
def test_a_teacher_who_tries_the_link_sees_what_the_class_sees_and_stays_the_teacher(shared):
    teacher, own = Device(shared.base), "/voila/render/en/teacher.ipynb"
    assert own in links_in(teacher.get(shared.url("en/start")).html)
    for way_back in (shared.url("en/start"), own):
        teacher.get(link(shared.url("en/start")))
        assert own not in links_in(teacher.get(START).html)
        assert not is_refused(teacher.get(way_back))
        assert own in links_in(teacher.get(START).html)


@pytest.mark.slow
def test_no_login_outlasts_a_restart(tmp_path):
    with Server("folder", tmp_path) as server:
        teacher, pupil = Device(server.base), pupil_of(server)
        assert not is_refused(teacher.get(server.url("en/start")))
        server.kill()
        server.start()
        assert is_refused(teacher.get(START)) and is_refused(pupil.get(START))
