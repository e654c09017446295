from html import escape

import pytest

from tests.views.device import Device
from wizardprob.classroom.assignments.automatic import lesson_worksheet
from wizardprob.classroom.classdata import parse_class_data
from wizardprob.classroom.course import LESSONS, exercises, find_lesson, plan
from wizardprob.support.language import LANGUAGES, InputError, language
from wizardprob.views.lesson.kinds import view_of
from wizardprob.views.print.papers import paper
from wizardprob.views.teacher.classdata import ClassDataPanel
from wizardprob.views.teacher.page import TeacherPanel


@pytest.fixture
def panel():
    """The page, which keeps what it hands out in `.files`."""
    page = TeacherPanel()
    page.files = {}
    page.download = lambda name, content, mime: page.files.update({name: content})
    return page


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_page_holds_all_its_notes_and_solutions(lesson, lang):
    page = TeacherPanel(lang)
    page.act("lesson", lesson)
    page.act("solutions")
    with language(lang):
        notes = plan(lesson)
        texts = [notes.aim, notes.prior, notes.skip, *(step.activity for step in notes.timing)]
        texts += [text for pair in notes.misconceptions for text in pair]
        assert [text for text in texts if escape(text) not in page.html] == []
        assert all(view_of(exercise).in_key([]) in page.html for exercise in exercises(lesson))


def test_on_binder_the_link_needs_no_typing(monkeypatch):
    monkeypatch.setenv("BINDER_REPO_URL", "https://github.com/OWNER/REPO")
    page = TeacherPanel("de")
    page.act("lesson", 4)
    page.act("tab", "projector")
    assert "/gh/OWNER/REPO/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fde%2Flesson4.ipynb" in page.html
    assert "Lösungen" not in page.html


def test_a_bad_address_is_explained_and_stays_to_be_mended(panel):
    panel.act("tab", "link")
    panel.act("form", repository="<my project>")
    assert "is not a public repository" in panel.html
    assert 'value="&lt;my project&gt;"' in panel.html
    panel.act("lesson_sheet")
    panel.act("print_page", "A")
    assert list(panel.files) == ["lesson1-standard-A.html"]


def test_worksheets_follow_the_lesson_and_the_set(panel):
    panel.act("lesson", 6)
    panel.act("propose", seed="twelve")
    assert "The set is a whole number" in panel.html
    panel.act("propose", seed="12")
    panel.act("print_page", "B")
    assert panel.files == dict([paper(lesson_worksheet(find_lesson(6), 12), "B")])


def test_three_tabs_lead_to_all_parts_and_their_pages():
    device = Device()
    screen = device.open(TeacherPanel("en")).tap("print", "plan", "ideas", "tally").tap("word", "tally")
    screen = screen.tap("tab", "unit").tap("print", "unit").tap("word", "unit")
    assert "Curricula" in screen.text
    screen = screen.tap("tab", "link")
    assert "What data goes where" in screen.text
    screen = screen.tap("tab", "data")
    assert "keeps the matches" in screen.text and "keep-matches" not in screen.text
    assert "Prepare Teach Assess Pupils hand in" in screen.tap("tab", "hand-ins").text
    names = "lesson1-plan.html lesson1-ideas.html tally-sheet.html tally-sheet.docx"
    names += " unit-plan-year9.html unit-plan-year9.docx"
    assert [name for name, _content in device.downloads] == names.split()


@pytest.mark.parametrize(
    ("tab", "shown"),
    [
        ("test", "Which lessons"),
        ("curricula", "Curricula"),
        ("export", "Exact chances"),
        ("hosting", "Hosting"),
    ],
)
def test_a_tab_of_format_2_opens_where_its_content_is_now(tab, shown):
    device = Device()
    form = {"test-lesson2": "on", "test-main": "on", "file": "docx", "repository": "OWNER/REPO"}
    device.screens["teacher"] = {"class": None, "tab": tab, "lesson": 3, "form": form, "hand_ins": None}
    screen = device.open(TeacherPanel("en"))
    assert shown in screen.text and screen.panel.lesson == 3
    assert [screen.panel.form[name] for name in ("test-lesson2", "repository")] == ["on", "OWNER/REPO"]


def test_export_follows_the_form(panel):
    panel.act("export", "csv", prediction="blue 2", policy="stand", subject="fool")
    assert f",{5**7},{6**7}," in panel.files["blue-2_red_stand_fool.csv"].decode()


def test_the_empty_table_has_a_header_that_is_read(panel):
    panel.act("template")
    with pytest.raises(InputError, match="no throws below the header"):
        parse_class_data(panel.files["throws.xlsx"])


def test_the_tab_lesson_set_and_repository_come_back():
    device = Device()
    first = device.open(TeacherPanel()).panel
    first.act("lesson", 5)
    first.act("tab", "link", seed="12", repository="OWNER/REPO")
    first.act("language", "de")
    again = device.open(TeacherPanel(), same_tab=False).panel
    assert (again.tab, again.lesson, again.form["seed"], again.lang) == ("link", 5, "12", "de")
    assert again.html == first.html


def test_a_repository_that_nobody_typed_follows_the_server(monkeypatch):
    device = Device()
    device.open(TeacherPanel()).tap("tab", "link")
    monkeypatch.setenv("BINDER_REPO_URL", "https://github.com/OWNER/REPO")
    assert "/gh/OWNER/REPO/" in device.open(TeacherPanel()).text


def test_a_lessons_class_is_offered_on_the_teachers_page():
    device = Device()
    panel = device.open(ClassDataPanel()).panel
    panel.act("paste", pasted="r;y;g;b;w;f\n2;1;1;1;1;1", **{"class": "8b"})
    panel.act("accept_tables", 1)
    screen = device.open(TeacherPanel()).tap("tab", "link", "data")
    assert "8b 1 throw" in screen.text
    assert "Dice counted: 7." in screen.tap("open_class").text
