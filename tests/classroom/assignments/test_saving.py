"""An assignment's file and code: they give it back whole, refuse all else clearly, and run no code."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from random import Random
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tests.classroom.marking.samples import lesson_of_all_kinds
from tests.depth import at_depth
from tests.fuzzing import is_refused
from wizardprob.classroom.assignments import saving
from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.automatic import class_test, lesson_worksheet
from wizardprob.classroom.assignments.grades import Scale
from wizardprob.classroom.assignments.saving import (
    assignment_code,
    assignment_file,
    read_assignment,
    read_code,
)
from wizardprob.classroom.assignments.sources import LessonExercise, LongExercise, OwnExercise
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.written.exercise import WrittenExercise
from wizardprob.classroom.written.rewording import Rewording
from wizardprob.classroom.written.variables import Variable
from wizardprob.support.codes import IN_LINKS, pack
from wizardprob.support.language import InputError
from wizardprob.views.print.papers import paper, scheme
from wizardprob.views.print.word.file import as_word

URN = WrittenExercise(
    "en", "Of 9 balls, {r} are red. How likely is red?", (Variable("r", "2 to 5"),), working="r/9"
)
REWORDED = Rewording("en", ("Throw {a} times.", ""), (1, 2), {"a": ("5", "6")}, ("a",))
MIXED = Assignment(
    (
        Item(LessonExercise(2, "one_path", REWORDED), (1, 2), (5,)),
        Item(LongExercise("free_throws"), (7, 8)),
        Item(OwnExercise(URN)),
    ),
    "homework",
    "Würfel für die 8b",
    "none",
    20,
    Scale("1-6", tuple(map(Fraction, ("175/2", 75, 60, 45, 20, 0)))),
    opening=2,
)
FILE = assignment_file(MIXED)[1]


def changed(old, new):
    assert old in FILE.decode()
    return FILE.decode().replace(old, new, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_gives_it_back_however_an_editor_has_saved_it(encoding):
    assert read_assignment(FILE.decode().replace("\n", "\r\n").encode(encoding)) == MIXED


def test_a_code_gives_it_back_without_the_teachers_scale():
    assert read_code(assignment_code(MIXED)) == replace(MIXED, scale=None)
    assert len(assignment_code(lesson_worksheet(find_lesson(2)))) < 300


@pytest.mark.parametrize("purpose", ["test", "klausur"])
def test_a_test_has_no_code_and_no_code_holds_one(purpose):
    test = replace(MIXED, purpose=purpose)
    with pytest.raises(InputError, match="never travels by link"):
        assignment_code(test)
    with pytest.raises(InputError, match="never travels by link"):
        read_code(pack(assignment_file(test)[1].decode(), IN_LINKS))


def test_only_the_teachers_file_has_a_tests_set():
    test = class_test([find_lesson(2)])
    name, content = assignment_file(test)
    assert read_assignment(content).drawn.seed == test.drawn.seed
    assert str(test.drawn.seed) not in name + repr(saving.without_secrets(test))
    assert test.with_items(list(test.items[1:])).how_to_repeat == ""


def test_what_is_too_long_is_refused_both_ways():
    noise = Random(1).randbytes(4000).hex()
    items = [Item(OwnExercise(replace(URN, explanation=noise[n : n + 2000]))) for n in range(0, 8000, 2000)]
    more = [Item(OwnExercise(replace(URN, explanation=noise[::-1][:2000])))]
    with pytest.raises(InputError, match="too long for a link"):
        assignment_code(Assignment((*items, *more)))
    with pytest.raises(InputError, match="cut off or changed"):
        read_code(pack(FILE.decode() + " " * saving.LARGEST_FILE, IN_LINKS))
    with pytest.raises(InputError, match="too large"):
        read_assignment(FILE + b" " * saving.LARGEST_FILE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FILE[:-40], "cut off"),
        ('{"format": "wizardprob game"}', "no assignment's file"),
        ("[" * 100_000, "no assignment's file"),
        (changed('assignment": 1', 'assignment": 2'), "newer wizardprob"),
        (changed("one_path", "no_path"), "no exercise .2/no_path"),
        (changed("r/9", "__import__('os')"), "Exercise 3: "),
        (changed('"175/2"', '"1/0"'), "scale.shares.0"),
        (changed('"175/2"', '"10"'), "Each grade must need less"),
    ],
    ids=range(8),
)
def test_a_bad_file_names_its_fault(content, message):
    with pytest.raises(InputError, match=message):
        read_assignment(content)


@pytest.mark.parametrize("title", ["../../<script>\x00\x1b&", "骰" * 100, "?"], ids=range(3))
def test_any_title_stays_text_and_makes_a_plain_name(title, tmp_path):
    sheet = read_assignment(assignment_file(Assignment(MIXED.items[:1], title=title))[1])
    document = paper(sheet, "A")
    name, word = as_word(document)
    (tmp_path / name).write_bytes(word)
    assert re.fullmatch(r"\w[\w-]*\.docx", name) and "<script>" not in document[1]
    with ZipFile(tmp_path / name) as archive:
        ElementTree.fromstring(archive.read("word/document.xml"))


def test_no_file_can_name_a_folder_whose_code_would_run(tmp_path):
    (tmp_path / "lesson.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    for field in ("lesson", "opening"):
        with pytest.raises(InputError, match="damaged"):
            read_assignment(changed(f'"{field}": 2', f'"{field}": {json.dumps(str(tmp_path))}'))
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_a_lesson_of_ones_own_prints_but_has_no_file(tmp_path):
    sheet = lesson_worksheet(find_lesson(lesson_of_all_kinds(tmp_path)))
    assert paper(sheet, "A")
    with pytest.raises(InputError, match="is a program"):
        assignment_file(sheet)


@pytest.mark.slow
@pytest.mark.parametrize("as_code", [False, True])
def test_what_damaged_input_is_not_refused_can_be_printed(as_code):
    def read(data):
        text = data.decode(errors="replace")
        assignment = read_code(pack(text, IN_LINKS)) if as_code else read_assignment(data)
        assert paper(assignment, "B") and assignment_file(assignment)
        assert not assignment.items or scheme(assignment)

    others = lesson_worksheet(find_lesson(2), 3) if as_code else class_test([find_lesson(2)], seed=1)
    samples, rng, tries = [FILE, assignment_file(others)[1]], Random(1), at_depth(300, 1500)
    assert tries / 2 < sum(is_refused(read, samples, rng) for _ in range(tries)) < tries
