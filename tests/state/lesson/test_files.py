"""A lesson's work as data and as a file, of this version and of 0.1."""

import json
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.trials import KEEP_MATCHES
from wizardprob.state.lesson.answers_file import answers_text, read_answers
from wizardprob.state.lesson.commands import CheckAnswer, LookUp, MakeGuesses, OpenAnswers, TypeAnswers
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.lesson.work import Work
from wizardprob.support.language import InputError, language

RELEASED = Path(__file__).with_name("lesson-format-1")
STORED = {
    int(key.split("|")[1].removeprefix("lesson/")): json.loads(text)["data"]
    for key, text in json.loads((RELEASED / "storage.json").read_bytes()).items()
}
OLD_FILE = (RELEASED / "lektion-5-antworten.txt").read_text("utf-8-sig")


def some_work():
    work = Work(find_lesson(5), "mia", "Mia")
    for command in (
        MakeGuesses("mia", {"rounds": 60}),
        OpenAnswers("mia", ["rounds"]),
        CheckAnswer("mia", "too_many", "4/9"),
        LookUp("mia", "too_many"),
        TypeAnswers("mia", {"too_few": "[wizardprob ⅙] "}),
    ):
        command.apply(work)
    return work


NEW_FILE = answers_text(some_work(), "Zoë")


@pytest.mark.parametrize("number", STORED)
def test_an_entry_of_the_release_opens_whole(number):
    lesson = find_lesson(number)
    work, (first, _second, third, *_rest) = read_work(lesson, STORED[number]), lesson.makers
    assert work.guesses == STORED[number]["guesses"] and len(work.opened) == 1
    assert work.attempts[first][0] == "1/7" and work.is_solved(first)
    assert work.attempts[third] == ["0,123"] and work.looked_up == {third}
    assert (work.policy != KEEP_MATCHES) == (number == 5)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.txt")), ids=lambda path: path.name)
def test_a_file_of_the_release_holds_what_its_browser_held(path):
    lesson = find_lesson(int(path.name.split("-")[1]))
    name = "Zoë" if lesson.number % 2 else ""
    assert read_answers(lesson, path.read_bytes())[:2] == (read_work(lesson, STORED[lesson.number]), name)


@pytest.mark.parametrize("lang", ["de", "en"])
@pytest.mark.parametrize("number", LESSONS)
def test_a_file_gives_back_the_work(number, lang):
    work = read_work(find_lesson(number), STORED[number]) if number in STORED else Work(find_lesson(number))
    with language(lang):
        text = answers_text(work, " Zoë\n M.")
    assert read_answers(work.lesson, text)[:2] == (work, "Zoë M.")


@pytest.mark.parametrize("text", [OLD_FILE, NEW_FILE], ids=["0.1", "now"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252", "replace"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    ],
)
def test_a_file_that_an_editor_saved_again_reads_the_same(text, saved):
    assert read_answers(find_lesson(5), saved(text)) == read_answers(find_lesson(5), text)


@pytest.mark.parametrize("text", [OLD_FILE[:-250], NEW_FILE[:-20], NEW_FILE[:-40] + "AAAA" + NEW_FILE[-36:]])
def test_a_damaged_file_is_refused(text):
    with pytest.raises(InputError, match="damaged"):
        read_answers(find_lesson(5), text)


def test_a_text_that_is_far_longer_than_any_file_of_the_release_is_refused():
    with pytest.raises(InputError, match="not a file of answers"):
        read_answers(find_lesson(5), OLD_FILE + "a" + "\u0301\u0316" * 200_000)


def test_a_file_that_has_lost_its_code_is_not_taken_for_one_of_the_release():
    with pytest.raises(InputError, match="damaged"):
        read_answers(find_lesson(5), NEW_FILE[: NEW_FILE.rindex("[wizardprob")])


@given(st.sampled_from([OLD_FILE, NEW_FILE]), st.integers(0, 2000), st.integers(0, 200), st.text(max_size=9))
def test_any_change_to_a_file_gives_work_or_a_message(text, start, length, other):
    with suppress(InputError):
        answers = read_answers(find_lesson(5), text[:start] + other + text[start + length :])
        assert "Lesson 5" in answers_text(answers.work)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.sampled_from(["rounds", "1/6", ""]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["rounds", "too_few"]), inner)
    ),
)


@given(
    st.sampled_from([STORED[5], write_work(some_work())]),
    st.sampled_from(list(write_work(some_work()))),
    JSON,
)
def test_damaged_data_gives_work_or_a_message(data, field, damage):
    with suppress(InputError):
        assert "Lesson 5" in answers_text(read_work(find_lesson(5), data | {field: damage}))


def test_newer_data_is_named_as_such():
    with pytest.raises(InputError, match="newer version"):
        read_work(find_lesson(5), {"format": 4})


@pytest.mark.parametrize(
    "command",
    [
        CheckAnswer("ben", "too_few", "1/2"),
        CheckAnswer("mia", "too_few", "1/("),
        CheckAnswer("mia", "no_such_exercise", "1/2"),
        MakeGuesses("mia", {"rounds": 77}),
        LookUp("mia", "two_steps"),
    ],
)
def test_a_refused_command_changes_nothing(command):
    work = some_work()
    with pytest.raises(InputError):
        command.apply(work)
    assert work == some_work()
