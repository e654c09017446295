"""Pages come from one list and lessons from one folder each, so each is added in one place."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.depth import at_depth
from tests.views.lessons import LessonPage
from wizardprob.classroom import course
from wizardprob.classroom.lessons.folder import CONTENT
from wizardprob.classroom.lessons.text import CodeCell, PanelCall, Prose, for_reader, parse_text
from wizardprob.classroom.pages import find_page, page_blocks, page_names
from wizardprob.content.notebooks import notebook
from wizardprob.support.language import LANGUAGES, InputError, language
from wizardprob.views.kit.panel import Panel
from wizardprob.views.pages import ProseBlock, build_page

OWN_CODE = """
from fractions import Fraction

from wizardprob.classroom.marking import Exercise
from wizardprob.classroom.course import plan as packaged_plan
from wizardprob.classroom.lessons.experiments import Experiment, hits
from wizardprob.classroom.lessons.parts import Guess
from wizardprob.support.language import _

from . import coins


def plan():
    return coins.replace(packaged_plan(1), title=_("Two coins"))


def guesses():
    return {"heads": Guess("Two heads?", Fraction(1, 4))}


def experiments():
    return {"toss": Experiment("Toss two coins.", lambda luck: luck.random() < 1 / 4, hits)}


def three_heads(variant):
    return Exercise("Three heads?", "Multiply.", "(1/2)^3", ())


EXERCISES = (three_heads,)
"""
OWN_TEXT = """\
::: guess heads
::: experiment toss after=heads
::: answer heads
One of $2^2$ outcomes.
:::
::: exercises
"""


@pytest.fixture
def own(tmp_path):
    folder = tmp_path / "Münzen 7b"
    folder.mkdir()
    (folder / "lesson.py").write_text(OWN_CODE)
    (folder / "coins.py").write_text("from dataclasses import replace")
    (folder / "en.md").write_text(OWN_TEXT.replace("\n", "\r\n"), "utf-8-sig", newline="")
    (folder / "de.po").write_text('msgid "Two coins"\nmsgstr "Zwei Münzen"', "utf-8")
    return folder


@pytest.mark.parametrize("lang", at_depth(["de"], LANGUAGES))
@pytest.mark.parametrize("name", page_names())
def test_a_page_shows_what_the_app_shows_of_its_notebook(name, lang):
    written, page = json.loads(notebook(name, lang)), build_page(name, lang)
    shown = [cell["cell_type"] for cell in written["cells"] if "lab" not in cell["metadata"].get("tags", ())]
    assert ["code" if isinstance(block, Panel) else "markdown" for block in page.blocks] == shown
    html = "".join(block.html for block in page.blocks)
    assert page.title == written["metadata"]["title"]
    assert [stray for stray in ("wp-note wp-bad", ":::", "$", "page:", ".ipynb)") if stray in html] == []


@pytest.mark.parametrize("name", page_names())
def test_every_language_has_the_same_panels_and_code(name):
    def outline(lang):
        with language(lang):
            blocks = page_blocks(find_page(name))
        return [
            block[:3] if isinstance(block, PanelCall) else block
            for block in blocks
            if type(block) is not Prose
        ]

    assert all(outline(lang) == outline("en") for lang in LANGUAGES)


def test_the_menu_links_every_page_as_the_host_wishes(own):
    blocks = build_page(
        "start", "de", address=lambda name: "/de/" + name.replace(" ", ""), own_lessons=[own]
    ).blocks
    html = "".join(block.html for block in blocks)
    assert [name for name in page_names() if f'href="/de/{name}"' not in html] == ["start", "advice"]
    assert "Zwei Münzen</a>" in html and sum("menu" in block.tags for block in blocks) == 3
    (ways,) = (block.html for block in blocks if "ways" in block.tags)
    assert re.findall(r'href="/de/(\w+)">([^<]+)', ways) == [
        ("check", "Am Tisch"),
        ("play", "Spielen"),
        ("odds", "Erkunden"),
    ]


def test_a_page_without_its_prose_has_the_same_panels():
    whole, bare = (build_page("lesson2", "en", solutions=True, prose=prose).blocks for prose in (True, False))
    assert [block.html for block in bare] == [block.html for block in whole if isinstance(block, Panel)]


def test_only_the_teachers_copy_has_the_derivation():
    def prose(solutions):
        blocks = build_page("lesson2", "en", solutions=solutions).blocks
        return "".join(block.html for block in blocks if isinstance(block, ProseBlock) or not solutions)

    assert "Three paths end in red" in prose(True) and "Three paths end in red" not in prose(False)


def test_a_lesson_of_ones_own_works_where_it_lies(own):
    page = LessonPage(own, "de")
    page.send(page["Guesses"], "guess", heads="30")
    page.send(page["Simulation"], "run", 100)
    assert "<math" in page.send(page["Reveal"], "reveal").panel.html
    assert "Das ist richtig" in page.check(0, "1/8").text and "von 100" in page.text
    assert LessonPage(own, device=page.device).field(0) == "1/8"
    assert not LessonPage(own).load(page.download()).failed

    names = {}
    for cell in json.loads(notebook(own, "de"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert "Three heads?" in names["lesson"].exercises().html
    assert build_page(own, "de").title == "Zwei Münzen"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("::: guess tails", "en.md:7: 'tails' is not possible here. Use heads."),
        ("::: gues heads", "en.md:7: 'gues' is not possible here"),
        ("::: exercises afer=heads", "en.md:7: These words do not fit"),
        ("::: answer heads", "begins in line 7 needs a line :::"),
        (":::", "Line 7 ends a section"),
    ],
)
def test_a_mistake_in_the_text_is_told_with_its_line(own, line, complaint):
    (own / "en.md").write_text(OWN_TEXT + line)
    with pytest.raises(InputError, match=complaint):
        build_page(own, "en")


def test_an_inserted_exercise_moves_no_stored_answer(own, tmp_path):
    page = LessonPage(own)
    page.check(0, "1/8")
    changed = shutil.copytree(own, tmp_path / "later" / own.name)
    inserted = '\ndef one_head(variant):\n    return Exercise("One head?", "Count.", "1/2", ())\n'
    (changed / "lesson.py").write_text(OWN_CODE + inserted + "EXERCISES = (one_head, three_heads)")
    page = LessonPage(changed, device=page.device)
    assert [page.field(0), page.field(1)] == ["", "1/8"] and "solved: 1 of 2" in page.text
    assert len(course.exercises(changed, seed=3)) == 2


def test_a_lesson_is_one_folder_and_a_page_one_entry(own, tmp_path):
    copy = shutil.copytree(CONTENT.parent, tmp_path / "package" / "wizardprob")
    number = course.LESSONS[-1] + 1
    shutil.copytree(own, copy / "content" / f"lesson{number}")
    pages = copy / "classroom" / "pages.py"
    entry = 'PageEntry("tally", "Tally", "Count.", "teacher.classdata.ClassDataPanel"),'
    pages.write_text(pages.read_text("utf-8").replace("PAGES = (", f"PAGES = ({entry}"), "utf-8")
    code = f"""
import json
from wizardprob.classroom.assignments.automatic import lesson_worksheet
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.links import link
from wizardprob.content.notebooks import all_notebooks
from wizardprob.views.pages import build_page
from wizardprob.views.print.papers import paper
notebooks, menu = dict(all_notebooks()), "".join(block.html for block in build_page("start", "de").blocks)
for name in ("tally", "lesson{number}"):
    assert name + ".html" in menu and name + ".ipynb" in notebooks["de/start.ipynb"]
    assert name + ".ipynb" in link("a/b", name) and build_page(name, "en").blocks
    for cell in json.loads(notebooks[f"de/{{name}}.ipynb"])["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]))
assert "Zwei M" in menu and "Three heads?" in paper(lesson_worksheet(find_lesson({number}), 1), "A")[1]
assert "en/solutions/lesson{number}.ipynb" in notebooks
"""
    settings = os.environ | {"PYTHONPATH": str(copy.parent)}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=settings, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_sections_choose_their_reader():
    blocks = parse_text("::: lab student\nMend it.\n```python\nx = ...\n```\n:::\n::: solution\nSo.\n:::")
    tags = ("lab", "student")
    assert for_reader(blocks, solutions=False) == [Prose("Mend it.", tags), CodeCell("x = ...", tags)]
    assert for_reader(blocks, solutions=True) == [Prose("So.", ("solution",))]


@given(st.lists(st.sampled_from([":::", "::: lab", "::: answer a", "::: b c=", "```python", "```", "x", ""])))
def test_any_text_is_blocks_or_is_refused(lines):
    with suppress(InputError):
        assert all(":::" not in repr(block) for block in parse_text("\n".join(lines)))
