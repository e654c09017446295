"""What a teacher reads, in the app, on paper and in a terminal: a lesson's page and the guide to hosting."""

import re
from pathlib import Path
from typing import NamedTuple

from wizardprob.classroom.course import LESSONS, exercises, find_lesson, guesses, plan
from wizardprob.classroom.data.headers import ordinary_dice
from wizardprob.classroom.lessons.folder import LessonFolder, stretch_name
from wizardprob.classroom.lessons.idea_text import idea_headings
from wizardprob.classroom.lessons.text import STRETCHES
from wizardprob.faces import plain
from wizardprob.support.language import InputError, _, quoted


class GuideParagraph(NamedTuple):
    """A paragraph, with the words that lead it."""

    lead: str
    text: str


Sections = dict[str, list[GuideParagraph]]


def parse_lesson(given: str | int) -> int:
    """The lesson that '3', 'lesson 3' or 'Lektion 3' means."""
    typed = re.fullmatch(r"(?:lesson|lektion|stunde)?[ _-]*([0-9]{1,3})(?:\.|\.ipynb)?", plain(str(given)))
    if not typed or int(typed[1]) not in LESSONS:
        raise InputError(
            _(
                "{given} is not a lesson. Use a number from 1 to {last}.",
                given=quoted(given),
                last=LESSONS[-1],
            )
        )
    return int(typed[1])


def lesson_title(lesson: int | Path) -> str:
    """The lesson's number and name."""
    return find_lesson(lesson).title


def lesson_page(lesson: int | Path) -> Sections:
    """All that a teacher needs for a lesson, but for the solutions."""
    notes = plan(lesson)
    materials = _("Seven dice for each group, and a device for every one or two pupils.")
    second_period = [
        GuideParagraph(_("{n} min", n=step.minutes), step.activity) for step in notes.second_period
    ]
    parts = {
        _("At a glance"): [
            GuideParagraph(_("Opening question:"), notes.question),
            GuideParagraph(_("Aim:"), notes.aim),
            GuideParagraph(_("School years:"), "–".join(map(str, notes.years))),
            GuideParagraph(_("Prior knowledge:"), notes.prior),
            GuideParagraph(_("Materials:"), f"{materials} {ordinary_dice()}"),
        ],
        _("Timing"): [GuideParagraph(_("{n} min", n=step.minutes), step.activity) for step in notes.timing],
        _("Second period"): second_period,
        _("Exercises"): _exercises_by_stretch(find_lesson(lesson)),
        _("What to skip"): [GuideParagraph("", notes.skip)],
        _("Misconceptions to expect"): [
            GuideParagraph(_("“{belief}”", belief=belief), remedy) for belief, remedy in notes.misconceptions
        ],
    }
    filled = {title: [item for item in items if item.text] for title, items in parts.items()}
    return {title: items for title, items in filled.items() if items}


def _exercises_by_stretch(lesson: LessonFolder) -> list[GuideParagraph]:
    stretches = [(lesson.numbers[name], lesson.stretch_of(name)) for name in lesson.in_text]
    return [
        GuideParagraph(f"{stretch_name(stretch)}:", ", ".join(n for n, own in stretches if own == stretch))
        for stretch in STRETCHES
    ]


def idea_pages(lesson: int | Path) -> Sections:
    """What a teacher needs for the period of each idea."""
    folder, pages = find_lesson(lesson), {}
    for name, heading in idea_headings(folder.ideas()).items():
        idea = folder.ideas()[name]
        items = [
            GuideParagraph(_("Aim:"), idea.aim),
            GuideParagraph(_("To begin:"), idea.opening),
            GuideParagraph(_("Before the example:"), idea.activity),
            GuideParagraph(_("Exercises:"), folder.numbers_by_part(idea)),
        ]
        pages[heading] = [item for item in items if item.text]
    return pages


def guess_answers(lesson: int | Path) -> list[GuideParagraph]:
    """The questions that pupils guess at, with their answers."""
    return [GuideParagraph(guess.question, guess.answer_text) for guess in guesses(lesson).values()]


def solutions(lesson: int | Path) -> Sections:
    """The answers to the guesses and exercises of the notebook, as text."""
    worked = [
        GuideParagraph(f"{number}. {exercise.question}", f"{exercise.explanation} {exercise.working_text}")
        for number, exercise in enumerate(exercises(lesson), 1)
    ]
    return {_("Answers to the guesses"): guess_answers(lesson), _("Solutions to the exercises"): worked}


def hosting() -> Sections:
    """The short guide: Binder, what to do without it, a whole school, and where data go."""
    return {
        _("A site: the simplest way"): [
            GuideParagraph(
                "",
                _(
                    "As a site, wizardprob runs in each pupil's browser. Any web space will do, and so will "
                    "a fork on GitHub or GitLab; docs/teachers/hosting.md in the project has the steps. "
                    "Nothing that is typed there leaves the device."
                ),
            ),
        ],
        _("One computer: see the class's work live"): [
            GuideParagraph(
                "",
                _(
                    "Install wizardprob on one computer, and start 'wizardprob play rooms --share'. "
                    "Pupils on the "
                    "same network join a room by its QR code, with no accounts and without the internet. "
                    "Their work stays on that computer until you delete the room, or it expires."
                ),
            ),
        ],
        _("Binder and its limits"): [
            GuideParagraph(
                "",
                _(
                    "Binder (mybinder.org) is a free service that needs no account and guarantees nothing. "
                    "It starts a separate copy for each pupil."
                ),
            ),
            GuideParagraph(
                "",
                _(
                    "A start can take minutes, so begin with the real dice. Each start goes to one of three "
                    "hosts by chance: opening the link beforehand prepares only one of them."
                ),
            ),
            GuideParagraph(
                "", _("At most 100 people can use one repository at once. Each is sure of 450 MB of memory.")
            ),
            GuideParagraph(
                "",
                _(
                    "Ten idle minutes end a session and delete its files, even with the tab open. Pupils "
                    "then open your link again; reloading does not help."
                ),
            ),
            GuideParagraph(
                "",
                _(
                    "A browser stays with its host for four hours. By the next lesson its saved answers are "
                    "usually out of reach, so have pupils download them."
                ),
            ),
        ],
        _("When Binder is down"): [
            GuideParagraph(
                "",
                _("Teach from paper: the worksheets and tally sheets need only dice. Print them beforehand."),
            ),
        ],
        _("Notebooks for a whole school"): [
            GuideParagraph(
                "",
                _(
                    "Ask your administrator for a JupyterHub with wizardprob and nbgitpuller installed; "
                    "docs/teachers/hosting.md in the project has the steps. Pupils then log in, and "
                    "their files stay."
                ),
            ),
            GuideParagraph(
                "",
                _(
                    "Give the hub's address when you make the link. The link then copies the lessons into "
                    "each pupil's account and opens the right one."
                ),
            ),
        ],
        _("What data goes where"): [
            GuideParagraph(
                "",
                _(
                    "Except on a site, whatever is typed or uploaded goes to the server that runs the page: "
                    "Binder's, which may be abroad, the school's hub, or your computer. Any server, a site's "
                    "too, sees each device's IP address."
                ),
            ),
            GuideParagraph(
                "",
                _(
                    "The pages send nothing to anyone else. No lesson needs a name, so use group numbers in "
                    "your tables. Check your school's rules before you use Binder."
                ),
            ),
            GuideParagraph(
                "",
                _(
                    "Answers, games and the class's data are also kept in the device's browser. "
                    "On a shared tablet, 'Clear this device' deletes them."
                ),
            ),
        ],
    }
