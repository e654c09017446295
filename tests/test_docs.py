"""The manual's commands print what it says, its links lead somewhere, and it uses the product's words."""

import doctest
import re
import shlex
from functools import cache
from pathlib import Path

import pytest

from scripts.messages import translations
from wizardprob.classroom.course import LESSONS, plan
from wizardprob.support.language import language
from wizardprob.views.lesson.panels import EXPLORERS

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(DOCS.rglob("*.md"))]
IN_BOTH_LANGUAGES = [
    DOCS / "index.md",
    *sorted(DOCS.glob("teachers/*.md")),
    *sorted(DOCS.glob("players/*.md")),
]
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def in_german(page):
    return DOCS / "de" / page.relative_to(DOCS)


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def commands(page):
    blocks = re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    return [
        part.split("\n", 1) for block in blocks for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name_of)
def test_commands_print_what_the_page_says(page, cli, beside_the_docs):
    for line, expected in commands(page):
        program, *args = shlex.split(line)
        assert program == "wizardprob"
        _status, out, err = cli(*args)
        assert doctest.OutputChecker().check_output(expected, out + err, LOOSE), f"{line}\n{out}{err}"


def anchors(page):
    """The anchors that a code host gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere_on_a_code_host(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_pages_that_the_product_names_exist():
    sources = [path for end in ("py", "js", "po") for path in (ROOT / "wizardprob").rglob(f"*.{end}")]
    named = {page for path in sources for page in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def outline(page):
    """Each heading's level, with the number of paragraphs, items and rows below it."""
    sections = re.split(r"(?m)^(?=#)", prose(page))[1:]
    return [
        (section.split()[0], len(re.findall(r"\n\n[^\n]|\n- |\n\d\. |\n\|", section))) for section in sections
    ]


@pytest.mark.parametrize("page", IN_BOTH_LANGUAGES, ids=name_of)
def test_the_german_page_is_in_step(page):
    assert outline(in_german(page)) == outline(page)


@cache
def texts_of_the_product():
    english = {text for message, _forms in translations("de") for text in message}
    german = {form for _message, forms in translations("de") for form in forms}
    return english, german


def labels(page):
    return {" ".join(label.split()) for label in re.findall(r"(?s)\*\*(.+?)\*\*", prose(page))}


@pytest.mark.parametrize("page", IN_BOTH_LANGUAGES, ids=name_of)
def test_what_is_bold_stands_on_a_screen(page):
    english, german = texts_of_the_product()
    assert labels(page) - english == set()
    assert labels(in_german(page)) - german == set()


@pytest.mark.parametrize(("lang", "page"), [("en", "teachers/lessons.md"), ("de", "de/teachers/lessons.md")])
def test_all_lessons_are_listed(lang, page):
    with language(lang):
        titles = [f"{number}. {plan(number).title}" for number in LESSONS]
    assert re.findall(r"(?m)^\| (\d.*?) \|", prose(DOCS / page)) == titles


def test_all_explorers_are_listed():
    [row] = re.findall(r"::: explore NAME` \|(.*)", prose(DOCS / "notebooks/own-lesson.md"))
    assert set(re.findall(r"`(.+?)`", row)) == set(EXPLORERS)
