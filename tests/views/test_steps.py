"""How a lesson is cut into steps, and where a room holds its class."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.depth import at_depth
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.text import PanelCall
from wizardprob.hosts.server.database import Database
from wizardprob.state.room.members import members_of
from wizardprob.state.room.settings import change_settings, hold
from wizardprob.state.room.visitor import Visitor
from wizardprob.views.kit.panel import Panel
from wizardprob.views.lesson.pictures import PicturePanel
from wizardprob.views.pacing import PacedLesson
from wizardprob.views.pages import build_page
from wizardprob.views.room.pupil import lesson_page
from wizardprob.views.steps import in_steps, step_names

# The last panel of each of the steps that a room of format 2 counts. "-" is a step without any.
RELEASED = {
    1: "guess:no-red explore:long-run class-data experiment:seven-dice explore:outcomes answer:no-red "
    "exercises",
    2: "experiment:tries explore:tree answer:tries experiment:due answer:due exercises explore:enough-tries "
    "explore:deck exercises:two_cards",
    3: "experiment:joker - explore:paths explore:formula answer:three explore:binomial exercises",
    4: "experiment:table explore:seven-dice-table answer:no-fool exercises explore:events explore:bayes "
    "exercises:spam_filter",
    5: "experiment:rounds explore:entries answer:rounds explore:policy exercises exercises:steady_share",
    6: "experiment:points explore:last-die explore:scatter explore:best-number answer:number "
    "explore:wizards-worth answer:wizards explore:fools-worth answer:fools exercises explore:payoffs "
    "exercises:turned_out_badly",
    7: "explore:last-throw answer:last explore:step-back explore:first-throw exercises explore:staying-in "
    "answer:rider",
    8: "experiment:fair - exercises:p_value experiment:alarm exercises:not_significant experiment:near "
    "exercises:poll_interval experiment:six-looks answer:six-looks class-data exercises",
    9: "experiment:luck - exercises:hypotheses experiment:knack exercises:second_kind guess:boast "
    "exercises:left_region - exercises",
    10: "experiment:scatter - explore:bell exercises:sigma_interval experiment:area exercises:normal_at_most "
    "experiment:precise exercises:sample_size - exercises",
}


@pytest.mark.parametrize("lang", at_depth(["de"], ["en", "de"]))
@pytest.mark.parametrize("number", at_depth([1, 2], LESSONS))
def test_a_step_has_one_thing_to_do_and_the_sections_are_those_that_rooms_have_stored(number, lang):
    page = build_page(f"lesson{number}", lang)
    calls = [block for block in find_lesson(number).blocks() if isinstance(block, PanelCall)]
    call_of = dict(zip(page.panels, calls, strict=True))
    last = {}
    for step in in_steps(page).steps:
        things = [
            each for each in step.blocks if isinstance(each, Panel) and not isinstance(each, PicturePanel)
        ]
        assert len(things) <= 1
        last[step.name.section] = (
            ":".join([call_of[things[0]].kind, *call_of[things[0]].names[:1]]) if things else "-"
        )
    released = RELEASED[number].split()
    assert list(last.values())[: len(released)] == released


@pytest.mark.parametrize("number", at_depth([2], LESSONS))
def test_the_steps_hold_all_of_the_page_and_are_the_same_in_each_language_and_for_the_teacher(number):
    page = build_page(f"lesson{number}", "en")
    title, start, steps, end = in_steps(page)
    blocks = [title, start, *(block for step in steps for block in step.blocks), end]
    assert "".join(block.html for block in blocks) == "".join(block.html for block in page.blocks)
    teachers = in_steps(build_page(f"lesson{number}", "de", solutions=True)).steps
    assert [(*step.name[:2], step.stretch) for step in teachers] == [
        (*step.name[:2], step.stretch) for step in steps
    ]


def test_a_room_of_format_2_holds_after_the_whole_section_and_a_new_one_after_any_step(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms")) as connection:
        connection.executescript(
            (Path(__file__).parents[1] / "hosts/server/rooms-format-2.sql").read_text("utf-8")
        )
    database = Database(tmp_path / "rooms")
    (room,) = (room for room in map(database.find, database.codes()) if room.kind == "class")
    (ada,), lesson = members_of(room), find_lesson(2)
    *panels, end = lesson_page(Visitor(room, ada, False, ""), ada, lesson, "en").panels

    def last_open():
        end.catch_up()
        return [panel for panel in panels if not panel.is_withheld][-1]

    assert last_open().names == ["two_cards", "homework_check"]
    change_settings(room, held={"lesson2": 1})
    assert type(last_open()).__name__ == "Simulation" and 'data-open-steps="2"' in end.html
    hold(room, "lesson2", *step_names(lesson.path, "en")[0][:2])
    assert last_open().names == ["tries"] and 'data-open-steps="1"' in end.html
    hold(room, "lesson2", 0, 0)
    assert last_open() is panels[-1] and "Wait here" not in end.html


def test_an_own_lesson_may_begin_with_a_heading_whose_words_stay_text(tmp_path):
    (tmp_path / "lesson.py").write_text("from wizardprob.content.lesson1.lesson import plan")
    (tmp_path / "en.md").write_text('## "A" < <b>B\n\nText.\n\n::: optional\n\n## More\n\nText.')
    html = PacedLesson(build_page(tmp_path, "en"), lambda block: "").html()
    assert re.findall('<section class="step[^>]* id="step-(.)"', html) == list("1234")
    assert "&lt;b&gt;B" in html and "<b>B" not in html
    assert '<a href="#step-4">Skip</a>' in html
