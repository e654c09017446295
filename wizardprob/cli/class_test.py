"""`wizardprob class-test`: a test in two versions, and its marking scheme."""

import re

import click

from wizardprob.classroom.course import VERSIONS, find_lesson
from wizardprob.classroom.lessons.class_test import MINUTES, class_test
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.cli.common import TranslatedCommand, echo_json, json_option
from wizardprob.cli.own_lessons import lesson_named
from wizardprob.cli.printing import (
    SEEDS,
    docx_option,
    echo_written,
    out_option,
    version_option,
    write_documents,
)
from wizardprob.support.language import N_, InputError, _, quoted
from wizardprob.views.print.examining import exam_paper, exam_scheme, extent, how_to_repeat


def _levels_in(text: str) -> list[int]:
    names = {name: level for level, roman in LEVELS.items() for name in (roman, str(level))}
    words = re.split(r"[\s,;]+", text.strip().upper())
    if not set(words) <= set(names):
        raise InputError(_("{given} is not a level. Use 1, 2 or 3.", given=quoted(text)))
    return [names[word] for word in words]


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Write a class test in versions A and B, with its marking scheme.\n\n"
        "Each LESSON is a lesson's number, or the folder of one of your own."
    ),
)
@click.argument("lesson", nargs=-1)
@click.option(
    "--levels", metavar="1,2,3", default="1,2,3", help=N_("The levels of the exercises. By default all.")
)
@click.option(
    "--minutes",
    metavar="N",
    type=click.IntRange(MINUTES[0], MINUTES[-1]),
    default=45,
    help=N_("The time that the test takes. By default 45."),
)
@click.option("--main-only", is_flag=True, help=N_("Only exercises of the 45-minute paths"))
@click.option(
    "--seed",
    metavar="N",
    type=SEEDS,
    help=N_("The set of an earlier test, from its marking scheme. By default one is drawn at random."),
)
@version_option
@docx_option
@out_option
@json_option
def command(
    lesson: tuple[str, ...],
    levels: str,
    minutes: int,
    main_only: bool,
    seed: int | None,
    version: str | None,
    docx: bool,
    out: str,
    as_json: bool,
) -> None:
    lessons = list(dict.fromkeys(find_lesson(lesson_named(name)) for name in lesson))
    test = class_test(lessons, _levels_in(levels), minutes=minutes, seed=seed, only_main=main_only)
    versions = [version] if version else VERSIONS
    documents = [*(exam_paper(test, each) for each in versions), exam_scheme(test, versions)]
    files = write_documents(documents, out, docx=docx)
    if as_json:
        exercises = [
            {"lesson": each.lesson.id, "exercise": each.name, "level": each.level, "points": each.points}
            for each in test.questions
        ]
        about = {"seed": test.seed, "label": test.label, "minutes": test.minutes, "points": test.points}
        echo_json({"files": files, **about, "exercises": exercises})
    else:
        click.echo(f"{_('Class test')} {test.label}: {extent(test)}")
        click.echo(how_to_repeat(test))
        echo_written(files)
