"""An idea's panel, the self-check and the summary, and what more exercises do to the rest of a lesson."""

import re
from textwrap import dedent

import pytest

from tests.views.lessons import LessonPage
from tests.views.screen import Screen
from wizardprob.authoring.checking import problems_of
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.class_work import ClassWork, row_of
from wizardprob.state.lesson.answers_file import Answers
from wizardprob.state.lesson.points import percentage
from wizardprob.views.print.lesson_text import lesson_text

CODE = dedent("""
    from wizardprob.authoring import Exercise, Idea, Plan, WorkedExample, WorkedLine

    def plan():
        return Plan("Sums", "What is it?")

    def adding(name, first):
        def make(v):
            n = first + v.of(0, 1, 2, 3, 4)
            return Exercise(f"What is {n} + 100?", "Add them.", f"{n} + 100", kind="number")
        make.__name__ = name
        return make

    NAMES = "old", "easy", "first", "last", "home", "extra"
    EXERCISES = [adding(name, 10 * place) for place, name in enumerate(NAMES, 1)]
    ONLY_IN_IDEAS = EXERCISES[1:]

    def sums():
        lines = WorkedLine("Take <b>two</b> *."), WorkedLine("Add them.", "1/4 + 1/8")
        example = WorkedExample("What do they make?", lines)
        names = "easy", ["first", "old", "last"], ["home"], ["extra"]
        return Idea("Adding", "", "", "", "Add $a + b$.", "I can add.", example, *names)

    IDEAS = [sums]
""")


def written(folder, code=CODE):
    (folder / "lesson.py").write_text(code)
    (folder / "en.md").write_text("::: exercises")
    return folder


@pytest.fixture
def page(tmp_path):
    return LessonPage(written(tmp_path))


def question(panel):
    return int(re.search(r"What is (\d+)", Screen(panel).text)[1])


def answer(page, panel, error=0):
    key = re.search(r'name="answer([\d-]+)"', panel.html)[1]
    return page.send(panel, "check", key, **{f"answer{key}": str(question(panel) + 100 + error)})


def in_another_tab(page):
    other = LessonPage(page.work.lesson.path, device=page.device, same_tab=False)
    other.tap_entry("resume", "solved")
    return other


def standing(page):
    return Screen(page["SelfCheck"]).values("data-ability")


def test_the_example_opens_a_line_at_a_time_and_leads_to_the_practice(page):
    screen = Screen(page["IdeaPanel"])
    assert "What do they make?" in screen.text and "Take" not in screen.text
    screen = screen.tap("line")
    assert "Take <b>two</b> *." in screen.text and "37.5" not in screen.text
    screen = screen.tap("line")
    assert "37.5" in screen.text and not page.work
    assert "37.5" in LessonPage(page.work.lesson.path, device=page.device)["IdeaPanel"].html
    assert "Level I 3. What is 30" in screen.go_on().text


def test_practice_comes_one_at_a_time_and_a_reload_finds_the_place(page, tmp_path):
    panel = page["IdeaPanel"]
    Screen(panel).tap("section", "practice")
    assert "Next exercise" not in Screen(panel).text
    assert "That is right" in answer(page, panel).text and question(panel) == 30
    assert question(LessonPage(tmp_path, device=page.device)["IdeaPanel"]) == 30
    assert question(in_another_tab(page)["IdeaPanel"]) == 10
    page.send(panel, "turn_to", "home")
    page.send(panel, "_typed", answer4="1")
    assert 'value="1"' in in_another_tab(page)["IdeaPanel"].html
    for name in ("old", "last"):
        assert not panel.is_done()
        page.send(panel, "turn_to", name)
        answer(page, panel)
    assert panel.is_done() and "You have finished" in panel.html and page.work.field_text("home") == "1"


def test_a_check_that_waited_over_a_reload_counts_for_its_own_exercise(page):
    assert "That is right" in page.send(page["IdeaPanel"], "check", 4, answer4="150").text


def test_the_easier_one_is_offered_at_the_start_and_after_two_wrong_answers(page):
    panel = page["IdeaPanel"]
    assert "An easier one first" in Screen(panel).tap("section", "practice").text
    page.send(panel, "turn_to", "last")
    assert "An easier one first" not in answer(page, panel, 7).text
    answer(page, panel, 8).tap("turn_to", "easy")
    assert question(panel) == 20 and "Next exercise" in answer(page, panel).text


def test_each_number_that_a_teacher_sets_for_the_period_can_be_tapped(page):
    text = Screen(page["IdeaPanel"]).tap("section", "practice").text
    assert re.findall(r"Exercise (\d)", text) == ["2", "3", "1", "4"]


def test_an_exercise_in_the_text_and_in_its_idea_is_one_piece_of_work(page):
    text, idea = page["Exercises"], page["IdeaPanel"]
    assert text.names == ["old"]
    page.send(idea, "turn_to", "old")
    page.send(idea, "_typed", answer0="11")
    assert page.field(0) == "11"
    page.check(0, "110")
    assert "That is right" in Screen(idea).text
    Screen(idea).tap("another")
    assert question(text) == question(idea) == 11


def test_the_self_check_goes_by_first_attempts_and_leads_to_what_went_wrong(page):
    check = page["SelfCheck"]
    assert standing(page) == ["untried"]
    page.check(0, "3")
    assert standing(page) == ["not_yet"]
    page.check(0, "110")
    asked = []
    for _turn in range(3):
        assert standing(page) == ["nearly"]
        Screen(check).tap("prove")
        asked.append(question(check))
        answer(page, check)
    assert asked == [11, 40, 30] and standing(page) == ["can"] and check.is_done()


def test_the_next_pupil_finds_nothing_of_the_last(page):
    Screen(page["IdeaPanel"]).tap("line")
    Screen(page["SelfCheck"]).tap("prove")
    answer(page, page["SelfCheck"])
    page.send(page.first, "next_pupil")
    assert standing(page) == ["untried"] and "What is" not in page["SelfCheck"].html
    assert "Show step 1 of 2" in page["IdeaPanel"].html


def test_exercises_that_nobody_has_begun_count_for_nothing(page):
    page.check(0, "110")
    assert "solved: 1 of 1." in page.last.html and percentage(page.work) == 100
    assert "What is 30" not in page.download().decode()
    Screen(page["IdeaPanel"]).tap("section", "homework")
    answer(page, page["IdeaPanel"], 1)
    assert "solved: 1 of 2." in page.last.html and percentage(page.work) == 100
    assert "5. What is 50" in page.download().decode()
    row = row_of(Answers(page.work, "Ada", "en"), is_final=True)
    assert ClassWork(page.work.lesson, [row]).exercises == {"old": "1", "home": "5"}


def test_paper_has_the_rule_the_example_and_each_exercise_once(page):
    Screen(page["SummaryPrinter"]).tap("print")
    summary, text = page.device.downloads[-1][1].decode(), lesson_text(page.work.lesson)[1]
    for printed in (summary, text):
        assert all(
            part in printed for part in ("<mi>a</mi>", "Take &lt;b&gt;two&lt;/b&gt; *.", "37.5", "I can add.")
        )
    assert sorted(re.findall(r"What is <span[^>]*>(\d+)", text)) == ["10", "20", "30", "40", "50", "60"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('["home"]', '["hom"]', "is in sums() but not in EXERCISES"),
        ('["home"]', '"home"', "as lists of names"),
        ('["home"]', '["home", "old"]', "list old more than once"),
        ('["extra"]', "[]", "extra is in ONLY_IN_IDEAS but in no idea"),
        ("1/4 + 1/8", "1/4 + 1", "is no chance"),
    ],
)
def test_the_checker_finds_a_faulty_idea(tmp_path, old, new, said):
    (problem,) = problems_of(LessonFolder(written(tmp_path, CODE.replace(old, new))))
    assert said in problem.message and "lesson.py:" in problem.place


def test_the_checker_passes_a_sound_one(tmp_path):
    assert problems_of(find_lesson(written(tmp_path))) == []
