"""Packages made of a site with one small file. tests/site/test_scorm.py plays real ones."""

import io
import json
import random
import zipfile
from dataclasses import replace
from hashlib import sha256
from xml.etree.ElementTree import fromstring

import pytest

from tests.views.print.moodle import imported
from wizardprob.classroom.assignments.assignment import Assignment, DrawnTest, Item
from wizardprob.classroom.assignments.saving import assignment_file
from wizardprob.classroom.assignments.sources import LessonExercise
from wizardprob.support import site_source
from wizardprob.support.language import InputError
from wizardprob.views.print.scorm import package
from wizardprob.views.teacher.platform_files import PlatformFiles

HOMEWORK = Assignment((Item(LessonExercise(2, "tickets_needed")),), "homework", "</script><b>&\x0b")


def small_site(content=b"code", arriving=None):
    parts = {
        "files": {"assets/a.bin": sha256(content).hexdigest()},
        **{"stylesheet": "a.css", "script": "a.js", "head": "", "lessons": {"coins": "lessons/coins"}},
        **{"texts": {"en": {}}, "notices": {"en": ""}},
    }
    files = {"scorm.json": json.dumps(parts).encode(), "assets/a.bin": arriving or content}
    return lambda lessons: files.__getitem__


def test_a_package_keeps_the_title_as_text_and_the_set_to_itself():
    drawn = DrawnTest(987654321, (2,), (1,), 45, "taught")
    name, content = package(replace(HOMEWORK, drawn=drawn), small_site())
    archive = zipfile.ZipFile(io.BytesIO(content))
    page = archive.read("index.html").decode()
    assert name.endswith("-scorm.zip")
    assert fromstring(archive.read("imsmanifest.xml")).findtext(".//{*}title").startswith("</script><b>&")
    assert "<b>&" not in page
    assert "987654321" not in page


@pytest.mark.parametrize("purpose", ["test", "klausur"])
def test_a_test_does_not_become_a_package(purpose):
    with pytest.raises(InputError, match=r"holds its solutions.*Moodle XML"):
        package(replace(HOMEWORK, purpose=purpose), small_site())


def test_a_file_that_arrives_changed_stops_the_package():
    with pytest.raises(InputError, match=r"assets/a\.bin arrived changed"):
        package(HOMEWORK, small_site(arriving=b"<html>Please log in"))


@pytest.mark.slow
def test_a_package_above_20_mb_is_refused():
    with pytest.raises(InputError, match="more than 20 MB"):
        package(HOMEWORK, small_site(random.Random(0).randbytes(20_000_000)))


class OnlyPlatformFiles(PlatformFiles):
    def platform_assignment(self):
        return HOMEWORK

    def platform_lesson(self):
        return None

    def render(self):
        return self.platform_files()


def test_the_teachers_buttons_hand_out_both_files(monkeypatch):
    monkeypatch.setattr(site_source, "open_site", small_site())
    panel = OnlyPlatformFiles("en")
    quiz = panel.act("quiz", quiz_variants="5").effects[-1]
    assert [len(questions) for questions in imported(quiz.content).values()] == [5]
    assert "Questions: 5. Categories: 1." in panel.html
    zipped = panel.act("scorm").effects[-1]
    assert "imsmanifest.xml" in zipfile.ZipFile(io.BytesIO(zipped.content)).namelist()


def test_the_command_refuses_a_test_before_it_builds_anything(cli, tmp_path):
    (tmp_path / "a.json").write_bytes(assignment_file(replace(HOMEWORK, purpose="test"))[1])
    run = cli("scorm", tmp_path / "a.json", "--out", tmp_path / "a.zip")
    assert (run.status, run.out, (tmp_path / "a.zip").exists()) == (2, "", False)
    assert "holds its solutions" in run.err


@pytest.mark.slow
def test_an_own_lesson_is_opened_where_the_site_has_it(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("lesson", "new", "coins").status == 0
    content = package(tmp_path / "coins", small_site())[1]
    page = zipfile.ZipFile(io.BytesIO(content)).read("index.html").decode()
    assert '"folder":"lessons/coins"' in page
    assert str(tmp_path) not in page
