"""Which hand-ins are one pupil's, and which of them counts, in every order of reading."""

import json
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from tests.state.hand_ins.test_hand_ins import zipped
from wizardprob.classroom.course import find_lesson
from wizardprob.state.class_work import ClassWork, Mark
from wizardprob.state.hand_ins.collection import HandIns, marked_rows, read_collection, write_collection
from wizardprob.state.hand_ins.reading import read_hand_ins
from wizardprob.state.lesson.answers_file import answers_code, answers_text, read_answers
from wizardprob.state.lesson.commands import CheckAnswer, MakeGuesses, OpenHint, TakeBack, TypeAnswers
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.lesson.work import MOST_SITTINGS, Work
from wizardprob.support.language import InputError
from wizardprob.support.slow_work import run_here, runner

LESSON = find_lesson(1)
WORDS = "whose_estimate"
FORMAT_1, FORMAT_2 = (Path(__file__).with_name(f"hand-ins-format-{n}") for n in (1, 2))


def reopened(work):
    return read_work(LESSON, json.loads(json.dumps(write_work(work))))


def typing(work, text, now=0):
    """A later version of the work, from another sitting."""
    later = reopened(work)
    TypeAnswers(work.pupil, {WORDS: text}).apply(later, now)
    return later


def read(*files):
    """Each is a path, a text, or a file's name with its text."""
    hand_ins = HandIns()
    for file in files:
        name, content = (file.name, file.read_bytes()) if isinstance(file, Path) else ("", file)
        assert hand_ins.read(*(reversed(file) if isinstance(file, tuple) else (content, name))) == []
    return hand_ins


def table(hand_ins):
    return ClassWork(LESSON, hand_ins.rows(LESSON, hand_ins.mark(LESSON)))


def words(hand_ins):
    return {row.label: row.results[WORDS].answer for row in table(hand_ins).rows}


def in_every_order(*files):
    first, *others = (words(read(*order)) for order in permutations(files))
    assert all(other == first for other in others)
    return first


def test_a_shorter_correction_of_format_2_counts():
    assert in_every_order(*FORMAT_2.glob("dana*")) == {"Dana": "Mia: more flips. About 23 %."}


@pytest.mark.parametrize("order", [1, -1])
def test_a_correction_of_format_1_counts(order):
    (row,) = table(read(*sorted(FORMAT_1.glob("gus*"))[::order])).rows
    assert (row.name, row.results["one_die"]) == ("Gus", (Mark.RIGHT_LATER, 2, "4/6"))


def test_a_file_of_format_1_goes_with_what_was_made_of_it_and_not_with_a_namesake():
    file = FORMAT_1 / "gus-corrected.txt"
    work = read_answers(LESSON, file.read_bytes()).work
    work.pupil = "a"
    assert in_every_order(file, answers_code(typing(work, "Mia."), "Gus")) == {"Gus": "Mia."}
    assert list(words(read(file, answers_code(typing(Work(LESSON, "b"), "Mia."), "Gus")))) == [
        "Gus",
        "Gus (2)",
    ]


def test_two_unchecked_texts_of_format_2_cannot_be_ordered_so_both_are_shown():
    assert in_every_order(*FORMAT_2.glob("finn*")) == {
        "Finn, version 1": "Ben, because his share is the larger one by far.",
        "Finn, version 2": "Mia: more flips.",
    }


def test_a_code_of_format_2_goes_with_a_nameless_file_and_gets_its_words():
    files = list(FORMAT_2.glob("emil*"))
    assert in_every_order(*files) == {"Emil": "Mia, since she has flipped the cap more often."}
    (row,) = table(read(*files)).rows
    assert row.results["relative_frequency"].mark is Mark.RIGHT and not row.lacks_words


def test_the_browser_entries_of_format_2_open_whole():
    lesson, hand_ins = (entry["data"] for entry in json.loads((FORMAT_2 / "storage.json").read_bytes()))
    assert reopened(read_work(LESSON, lesson)) == read_work(LESSON, lesson)
    rewritten = write_work(read_work(LESSON, lesson))
    assert {key for key in lesson if rewritten.get(key) != lesson[key]} == {"format", "built"}
    kept = read_collection(hand_ins)
    dana, emil = table(kept).rows
    assert (kept.name, dana.name, dana.solved, emil.name, emil.lacks_words) == ("9b", "Dana", 1, "Emil", True)
    assert emil.results[WORDS].mark is Mark.IN_WORDS and emil.guesses
    kept.read((FORMAT_2 / "dana-corrected.txt").read_bytes())
    assert words(read_collection(write_collection(kept)))["Dana"] == "Mia: more flips. About 23 %."


def test_work_of_format_2_that_is_corrected_today_is_the_later():
    file = FORMAT_2 / "finn-a.txt"
    later = typing(read_answers(LESSON, file.read_bytes()).work, "Mia.")
    assert in_every_order(file, answers_code(later, "Finn")) == {"Finn": "Mia."}


@pytest.mark.parametrize("seed", range(12))
def test_the_last_of_a_pupils_versions_counts_whatever_the_clocks_say(seed):
    luck, work, files = Random(seed), Work(LESSON, "a"), []
    for step in range(12):
        command = luck.choice(
            [
                TypeAnswers("a", {WORDS: luck.choice(["", "Ben", "Mia, who has more flips"])}),
                CheckAnswer("a", "one_die", luck.choice(["1/6", "4/6"])),
                MakeGuesses("a", {"no-red": luck.randrange(3)}),
                TakeBack("a", ["no-red"]),
                OpenHint("a", "one_die", 1),
            ]
        )
        command.apply(work, now=luck.randrange(2 * 10**9))
        work = reopened(work) if luck.random() < 0.4 else work
        files.append(
            (f"{step}.txt", luck.choice([answers_text, answers_code])(work, luck.choice(["", "Ada"])))
        )
    luck.shuffle(files)
    (pupil,) = read(*files).pupils(LESSON)
    assert [version.answers.work for version in pupil.counting] == [work]


def test_the_later_is_still_known_after_more_sittings_than_are_counted():
    versions = [Work(LESSON, "a")]
    for sitting in range(MOST_SITTINGS + 5):
        versions.append(typing(versions[-1], f"Text {sitting}"))
    codes = [answers_code(work, "Ada") for work in (versions[-20], versions[-1])]
    assert in_every_order(*codes) == {"Ada": f"Text {MOST_SITTINGS + 4}"}


def test_work_that_went_on_at_two_devices_is_left_to_the_teacher_until_a_choice_is_made():
    start = typing(Work(LESSON, "a"), "Hm")
    school, home = typing(start, "At school", now=2000), typing(start, "At home", now=1000)
    codes = [answers_code(work, "Ada") for work in (start, school, home)]
    assert sorted(in_every_order(*codes).values()) == ["At home", "At school"]
    hand_ins = read(*codes)
    assert table(hand_ins).size == table(hand_ins).done(WORDS) == 1
    hand_ins.choose(3)
    hand_ins = read_collection(json.loads(json.dumps(write_collection(hand_ins))))
    assert words(hand_ins) == {"Ada": "At home"}
    hand_ins.read(answers_code(typing(home, "At home again"), "Ada"))
    assert words(hand_ins) == {"Ada": "At home again"}
    hand_ins.read(answers_code(typing(school, "At school again"), "Ada"))
    assert sorted(words(hand_ins).values()) == ["At home again", "At school again"]


def test_an_earlier_version_that_was_chosen_holds_against_another_copy_of_the_later():
    first = typing(Work(LESSON, "a"), "First")
    second = typing(first, "Second")
    hand_ins = read(answers_code(first, "Ada"), answers_code(second, "Ada"))
    hand_ins.choose(1)
    hand_ins.read(answers_text(second), "answers.txt")
    assert words(hand_ins) == {"Ada": "First"}


@pytest.mark.parametrize("name", ["", "\u3164", "ada", "Ada"])
def test_a_file_without_the_full_name_goes_with_the_code(name):
    first = typing(Work(LESSON, "a"), "First")
    file = "lesson-1-answers.txt", answers_text(typing(first, "Second"), name)
    assert in_every_order(answers_code(first, "Ada Byron"), file) == {"Ada Byron": "Second"}


def test_partners_stay_two_rows_and_a_later_nameless_file_is_given_to_neither():
    work = typing(Work(LESSON, "a"), "Ours")
    both = answers_code(work, "Ada"), answers_code(work, "Ben")
    assert in_every_order(*both, ("x.txt", answers_text(work))) == {"Ada": "Ours", "Ben": "Ours"}
    later = "x.txt", answers_text(typing(work, "Mine"))
    assert in_every_order(*both, later) == {"Ada": "Ours", "Ben": "Ours", "x": "Mine"}


def test_partners_who_send_one_nameless_file_through_a_platform_stay_two_rows():
    work = typing(Work(LESSON, "a"), "Ours")
    first = zipped({f"{name}/answers.txt": answers_text(work) for name in ("Ada", "Ben")})
    second = zipped({"Ben/answers.txt": answers_text(typing(work, "Mine"))})
    assert in_every_order(first, second) == {"Ada/answers": "Ours", "Ben/answers": "Mine"}


def test_nameless_files_of_one_name_are_not_taken_for_one_pupils():
    files = [("answers.txt", answers_text(typing(Work(LESSON, pupil), "Mia"))) for pupil in "ab"]
    old = [("old.txt", path.read_text("utf-8").replace("Gus\n", "")) for path in FORMAT_1.glob("gus*")]
    assert list(words(read(*files, *old))) == ["answers", "answers (2)", "old", "old (2)"]


def test_a_decision_about_no_row_or_across_lessons_is_refused():
    hand_ins = read(answers_code(Work(LESSON, "a"), "Ada"), answers_code(Work(find_lesson(2), "a"), "Ada"))
    before = write_collection(hand_ins)
    for number, into in [(1, 0), (1, 1), (1, 2), (3, 1)]:
        with pytest.raises(InputError):
            hand_ins.merge(number, into)
    assert write_collection(hand_ins) == before


def test_each_hand_in_is_read_and_marked_once_and_where_the_host_does_slow_work():
    jobs = []
    token = runner.set(lambda job: jobs.append(job) or run_here(job))
    try:
        hand_ins = read(*FORMAT_2.glob("dana*"))
        table(hand_ins)
        hand_ins.rename(1, "Dana K.")
        table(hand_ins)
        hand_ins.read((FORMAT_2 / "finn-a.txt").read_bytes())
        table(hand_ins)
    finally:
        runner.reset(token)
    assert [len(job.arguments[1]) for job in jobs if job.function is marked_rows] == [2, 1]
    assert sum(job.function is read_hand_ins for job in jobs) == 3
