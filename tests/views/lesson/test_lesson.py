import re
import subprocess
import sys
from html import unescape

import pytest

import wizardprob as wp
from tests.views.device import Device
from tests.views.lessons import LessonPage
from wizardprob.classroom import course
from wizardprob.support.language import LANGUAGES, current_language, language
from wizardprob.ui.lesson import Lesson, shared_panels
from wizardprob.views.lesson.experiments import MOST_TRIALS


@pytest.fixture(autouse=True)
def new_kernel():
    shared_panels.cache_clear()


def text(panel):
    return " ".join(unescape(re.sub("<[^>]*>", " ", panel.html)).split())


def controls(panel, do):
    return re.findall(rf'data-do="{do}"(?: data-value="([^"]*)")?', panel.html)


def guess(panel):
    for value in controls(panel, "choose"):
        panel.act("choose", value)
    panel.act("guess", **dict.fromkeys(re.findall(r'type="range" name="([^"]+)"', panel.html), "40"))


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", course.LESSONS)
def test_a_pupil_gets_through_a_lesson_from_top_to_bottom(lesson, lang):
    panels = LessonPage(lesson, lang).parts
    with language(lang):
        answers = [g.answer_text for g in course.guesses(lesson).values() if g.chance]
    assert not any(answer in text(panel) for panel in panels for answer in answers)
    assert not any((panel.after and "wp-plot" in panel.html) or "wp-prose" in panel.html for panel in panels)
    for panel in panels:
        assert "wp-locked" not in panel.html
        if controls(panel, "guess"):
            guess(panel)
        for do in ("reveal", "working", "setting", "number", "wizards", "fools", "relation", "preset", "run"):
            for value in controls(panel, do)[:2] if do == "run" else controls(panel, do):
                panel.act(do, value)
                assert "wp-bad" not in panel.html, text(panel)
                if do == "setting":
                    panel.act("run", 10)
    assert all(any(answer in text(panel) for panel in panels) for answer in answers)
    assert not any(re.search(r"\$|\\[a-z]", text(panel)) for panel in panels)
    assert panels[0].work.opened == set(course.guesses(lesson))


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_the_teachers_copy_has_everything_open_and_stores_nothing(lesson):
    panels = LessonPage(lesson, solutions=True).parts
    everything = " ".join(map(text, panels))
    assert not any("wp-locked" in panel.html or panel.kinds or panel.name for panel in panels)
    assert all(exercise.explanation in everything for exercise in course.exercises(lesson))
    assert all(guess.answer_text in everything for guess in course.guesses(lesson).values())


def test_an_answer_waits_for_the_guess_and_then_fixes_it():
    lesson = Lesson(2, "en")
    asking, answer = lesson.guess("tries"), lesson.answer("tries")
    answer.act("reveal")
    assert "91" not in answer.html
    asking.act("guess", tries="50")
    asking.act("change")
    assert "wp-locked" in answer.html
    asking.act("guess", tries="44")
    answer.act("reveal")
    assert "42.1 % (91/216) Your guess: 44 %. Well estimated." in text(answer)
    asking.act("change")
    asking.act("guess", tries="42")
    assert "Your guess: 44 %" in text(asking)


def test_a_choice_must_be_made_before_the_guess_counts():
    asking = Lesson(1, "en").guess("no-red", "commonest")
    asking.act("guess", **{"no-red": "30"})
    assert "Choose an answer" in text(asking) and not asking.panel.work.guesses


def test_a_moved_slider_keeps_its_number_when_the_panel_is_drawn_again():
    asking = Lesson(3, "en").guess("three", "joker")
    asking.act("guess", three="30")
    assert re.search(r"<output[^>]*>30<", asking.html)
    asking.act("choose", "joker 0", three="12")
    assert re.search(r"<output[^>]*>12<", asking.html)


def test_exercises_give_hints_refuse_at_once_and_keep_text_as_text():
    panel = Lesson(3, "en").exercises()
    assert not controls(panel, "look_up")
    panel.act("check", 2, answer2="C(6,4)*(1/6)^4*(5/6)^2")
    assert "left out the wizards" in text(panel) and controls(panel, "look_up") == ["2"]
    panel.act("check", 0, answer0="9^9^9")
    assert "too many digits" in text(panel)
    panel.act("check", 1, answer1="<b>x</b> = 16,1 %")
    assert "Do you mean 16,1 %?" in text(panel) and "<b>" not in panel.html


def test_the_form_can_reach_the_best_policy():
    form = Lesson(5, "en").explore("policy")
    form.act("edit", **{"2-1": "3", "7-0": "5", "6-0": "4"})
    assert form.panel.work.policy.hit > wp.odds("red 3", joker="red", policy="keep-matches").hit
    form.act("edit", **{"6-0": "4", "5-0": "2"})
    assert 'data-exact="8399543696/10460353203"' in form.html and "a best policy" in text(form)


def test_a_policy_in_code_is_compared_and_its_mistake_is_shown():
    def mended(dice, _throws_left):
        matches = dice.only("red", "wizard")
        return dice if len(matches) == 3 else wp.Dice(list(matches)[:3])

    lesson = Lesson(5, "en")
    assert "Chance of exactly 3: your policy" in text(lesson.compare(mended))
    assert "must return the Dice to keep" in text(lesson.compare(lambda _dice, _left: 3))


def test_any_two_events_have_a_table():
    panel = Lesson(4, "en").explore("events")
    panel.act("working")
    for a, b, verdict in [
        ("7 exactly", "7 exactly", "dependent"),
        ("0 at least", "2 at most", "independent"),
    ]:
        panel.act("events", A=a, B=b)
        assert f"are {verdict}" in text(panel) and "wp-bad" not in panel.html


def test_a_simulation_stops_at_its_limit():
    panel = Lesson(1, "en").experiment("one-die")
    panel.act("run", 10**9)
    panel.act("run", 1)
    assert len(panel.panel.results[""]) == MOST_TRIALS and "are enough" in text(panel)


def test_a_misspelt_name_says_what_there_is():
    with pytest.raises(wp.InputError, match="tries, due"):
        Lesson(2, "en").guess("trys")


def test_what_was_said_about_an_answer_goes_when_it_is_edited():
    page = LessonPage(3)
    assert "That is right" in page.check(0, "21").text
    assert "That is right" in page.type(0, "21 ").text and page.field(0) == "21 "
    assert "That is right" not in page.type(0, "212").text
    assert "That is right" in page.type(0, "21").text
    assert page.check(1, "1/(").failed and not page.type(1, "1/(6").failed
    assert "Not yet" in page.check(2, "1/6").text and "Not yet" not in page.type(2, "").text


def test_running_the_first_cell_again_still_stores_what_is_typed_further_down():
    exercises, device = Lesson(2, "en").exercises(), Device()
    device.open(exercises.panel)
    record = Lesson(2, "en").start()
    exercises.act("check", 0, answer0="1/7")
    assert "1/7" in str(device.entries) and "0 of 12 solved" in record.html


def test_a_notebook_may_borrow_another_lessons_picture_and_experiment():
    lesson = Lesson(8, "en")
    assert "wp-pairs" in lesson.picture("two-dice").html and "Is it red?" in lesson.experiment("one-die").html


def test_only_the_notebooks_class_sets_the_language_and_shares_work():
    one, other = LessonPage(3, "de"), LessonPage(3, "de")
    one.check(0, "21")
    assert current_language() == "en" and not other.work
    Lesson(3, "de")
    assert current_language() == "de"


@pytest.mark.slow
def test_a_lessons_page_loads_neither_jupyter_nor_a_heavy_library():
    script = (
        "import sys; from wizardprob.views.pages import build_page\n"
        f"for n in {course.LESSONS}: build_page(f'lesson{{n}}', 'de')\n"
        "print(*{'sympy', 'scipy', 'numpy', 'plotly', 'ipywidgets', 'nbformat'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
