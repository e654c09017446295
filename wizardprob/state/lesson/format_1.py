"""Work from version 0.1, which knew an exercise by its place and wrote a text file with no code in it.

The tables and words here describe that version, and never change.
"""

import re
from collections.abc import Mapping
from typing import Any

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.trials import KEEP_MATCHES
from wizardprob.support.language import language

LONGEST_FILE = 100_000  # characters; several times what that version could write
EXERCISES = {
    "1": ("one_die", "relative_frequency", "expected_count", "colour_missing"),
    "2": ("one_path", "several_paths", "tries_with_joker", "after_a_wait"),
    "3": ("count_paths", "without_joker", "with_joker", "so_many_or_more"),
    "4": ("missing_cell", "within_a_row", "given_the_fools", "both_at_once"),
    "5": ("too_few", "too_many", "two_steps", "keep_them_all"),
    "6": ("from_a_table", "last_die", "fool_scoring", "risk"),
    "7": ("leave_some", "best_move", "one_step_back", "stay_in"),
    "8": ("usual_spread", "interval", "chi_square", "false_alarms"),
}
GUESSES = {
    "1": ("no-red", "commonest"),
    "2": ("tries", "due"),
    "3": ("three", "joker"),
    "4": ("no-fool", "reverse"),
    "5": ("rounds",),
    "6": ("number", "wizards", "fools"),
    "7": ("last", "backwards", "rider"),
    "8": ("far-off", "loaded"),
}
_LANGUAGES = {"Lesson": "en", "Lektion": "de"}
_TITLE = re.compile(r"(Lesson|Lektion) ([1-8]): .*")
_GUESS = re.compile(r"(?:Your guess|Dein Tipp): (.*)")
_OPENED = re.compile(r"(?:Exact answer|Exakte Antwort): .*")
_POLICY = re.compile(r"(?:My policy|Meine Strategie) .*")
_MOVE = re.compile(r"\d: (\d) \+ (\d)")
_EXERCISE = re.compile(r"([1-4])\. .*")
_ATTEMPT = re.compile(r"(.*) \((?:right|not right|richtig|nicht richtig)\)")
_LOOKED_UP = re.compile(r"The solution was looked up\.|Die Lösung wurde .*")


def upgraded(lesson: str, data: Mapping[str, Any]) -> dict[str, Any]:
    """Data of format 1 in format 2."""
    ids = dict(enumerate(EXERCISES[lesson]))
    return {
        **data,
        "pupil": "",
        "nickname": "",
        "chosen": {},
        "typed": {},
        "attempts": {ids[place]: texts for place, texts in data["attempts"] if texts},
        "looked_up": [ids[place] for place in data["looked_up"]],
    }


def lesson_of(lines: list[str]) -> str | None:
    """The id of the lesson whose answers these lines are, if they are any. No line is empty."""
    title = _TITLE.fullmatch(lines[0]) if lines else None
    return title[2] if title else None


def language_of(lines: list[str]) -> str:
    """The language in which a lesson's answers were written."""
    return _LANGUAGES[lines[0].split()[0]]


def name_in(lines: list[str]) -> str:
    """The pupil's name. If there is one, it stands between the title and the first question."""
    first_guess = next(number for number, line in enumerate(lines) if _GUESS.fullmatch(line))
    return lines[1] if first_guess > 2 else ""


def data_from_text(lesson: LessonFolder, lines: list[str]) -> dict[str, Any]:
    """The data of format 1 that a text file tells. Raises ValueError or LookupError if it is incomplete."""
    guesses: dict[str, int] = {}
    opened: list[str] = []
    attempts: dict[int, list[str]] = {}
    looked_up: list[int] = []
    policy = [list(move) for move in KEEP_MATCHES.moves]
    names, guesses_read = GUESSES[lesson.id], 0
    for line in lines[1:]:
        place = len(attempts) - 1
        if attempts and (attempt := _ATTEMPT.fullmatch(line)):
            attempts[place].append(attempt[1])
        elif guess := _GUESS.fullmatch(line):
            if guess[1] not in ("–", "-"):
                with language(language_of(lines)):
                    guesses[names[guesses_read]] = _value(lesson, names[guesses_read], guess[1])
            guesses_read += 1
        elif not guesses_read:
            continue  # The pupil's name may look like anything.
        elif _OPENED.fullmatch(line):
            opened.append(names[guesses_read - 1])
        elif _POLICY.fullmatch(line):
            policy = [[int(matches), int(others)] for matches, others in _MOVE.findall(line)]
        elif (exercise := _EXERCISE.fullmatch(line)) and int(exercise[1]) == len(attempts) + 1:
            attempts[place + 1] = []
        elif _LOOKED_UP.fullmatch(line):
            looked_up.append(place)
        elif attempts and line not in ("–", "-"):
            raise ValueError(line)
    if guesses_read != len(names) or len(attempts) != len(EXERCISES[lesson.id]):
        raise ValueError("cut off")
    return {
        "format": 1,
        "guesses": guesses,
        "opened": opened,
        "attempts": list(attempts.items()),
        "looked_up": looked_up,
        "policy": policy,
    }


def _value(lesson: LessonFolder, name: str, text: str) -> int:
    options = [" ".join(option.split()) for option in lesson.guesses()[name].options]
    return options.index(text) if options else int(text.removesuffix("%"))
