"""German has column vectors and English row vectors, and an answer means the same in both."""

import re
from fractions import Fraction as F
from xml.etree import ElementTree

import numpy as np
import pytest

from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.long_tasks import long_tasks
from wizardprob.classroom.lessons.transitions import matrix_table
from wizardprob.classroom.lessons.trials import KEEP_MATCHES
from wizardprob.classroom.marking import TableExercise
from wizardprob.classroom.marking.answers import parse_answer
from wizardprob.exact.formulas import matrix_power
from wizardprob.support.language import language
from wizardprob.views.lesson.kinds import view_of

SUMMED = pytest.mark.parametrize(("lang", "axis"), [("en", 1), ("de", 0)])


def tables():
    """All tables to fill in of lesson 5 and of its longer tasks."""
    lesson = find_lesson(5)
    parts = [part for task in long_tasks().values() if 5 in task.lessons for part in task.variant(0).parts]
    tasks = [*map(lesson.task, lesson.makers), *lesson.derivation("small-game").steps.values(), *parts]
    return [task for task in tasks if isinstance(task, TableExercise)]


def shown(html):
    table = ElementTree.fromstring(re.search("<table.*</table>", html)[0])
    return np.array([["".join(cell.itertext()) for cell in row] for row in table.iter("tr")])


@SUMMED
def test_each_matrix_to_fill_in_adds_up_along_the_languages_axis(lang, axis):
    with language(lang):
        solved = [shown(view_of(table).solution()) for table in tables()]
        matrices = [
            cells
            for cells in solved
            if re.search("^(from|von)", " ".join(cells[0, 1:]) + "\n" + cells[1, 0], re.M)
        ]
        assert len(matrices) >= 4
        for cells in matrices:
            left = cells[1:, 0] if axis else cells[0, 1:]
            assert all(re.match("from|von", heading) for heading in left)
            values = np.vectorize(lambda text: parse_answer(str(text)).value)(cells[1:, 1:])
            assert list(values.sum(axis)) == [1] * len(left)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_answers_that_a_release_stored_keep_their_marks(lang):
    with language(lang):
        steps = find_lesson(5).derivation("small-game").steps
        assert steps["matrix"].check("4/9 | 4/9 | 1/9 | 0 | 2/3 | 1/3").verdict == "right"
        assert steps["matrix"].check("4/9 | 0 | 4/9 | 2/3 | 1/9 | 1/3").parts == (True, *[False] * 4, True)
        assert steps["second"].check("16/81 | 40/81 | 25/81").verdict == "right"
        weather = find_lesson(5).task("weather_matrix")
        stays, turns = map(int, re.findall(r"\d+", weather.question))
        assert weather.check(f"{stays}% | {100 - stays}% | {turns}% | {100 - turns}%").verdict == "right"


def test_each_field_stands_under_its_own_headings():
    with language("de"):
        matrix = find_lesson(5).derivation("small-game").steps["matrix"]
        view = view_of(matrix)
        cells = shown(view.with_answers({place: str(field) for field, place in enumerate(view.wanted)}))
    assert cells.T.tolist() == [
        ["", "nach 0", "nach 1", "nach 2"],
        ["von 0", "0", "1", "2"],
        ["von 1", "3", "4", "5"],
        ["von 2", "0", "0", "1"],
    ]


@SUMMED
def test_the_matrices_to_look_at_and_the_working_follow_suit(lang, axis):
    with language(lang):
        large, working = matrix_table(KEEP_MATCHES), matrix_power(KEEP_MATCHES)
    percents = np.array([[int(cell.replace("<1", "0")) for cell in row[1:]] for row in large.rows[1:]])
    assert percents.sum(axis) == pytest.approx(100, abs=2)
    into_a_hit = [percents[cell] for cell in np.ndindex(8, 8) if large.marked(*cell)]
    assert into_a_hit[2:5] == [33, 100, 67]
    v, m = (
        np.array([list(map(F, row.split())) for row in line.text.splitlines()[1:]])
        for line in working.lines[:2]
    )
    assert (v @ m @ m if axis else m @ m @ v).flat[3] == KEEP_MATCHES.hit == working.value


def test_the_german_lesson_never_speaks_of_row_vectors():
    with language("de"):
        lesson = find_lesson(5)
        tasks = [*map(lesson.task, lesson.makers), *tables()]
        text = f"{(lesson.path / 'de.md').read_text('utf-8')} {tasks} {lesson.plan()} {lesson.ideas()}"
    assert "Jede Spalte hat die Summe 1" in text and r"M \cdot v" in text
    assert not re.findall(r"v \\cdot M|v · M|[Jj]ede Zeile hat die Summe|obersten? Zeile", text)
