"""`wizardprob class-test`: a test in two versions, and its marking scheme."""

import re
from collections.abc import Sequence

import click
from click.core import ParameterSource

from wizardprob.classroom.assignments.assignment import MOST_MINUTES, PURPOSES, Assignment, Reach
from wizardprob.classroom.assignments.automatic import RANDOM_SETS, class_test
from wizardprob.classroom.assignments.klausur import klausur
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.cli.common import TranslatedCommand, echo_json, json_option
from wizardprob.cli.own_lessons import lesson_named
from wizardprob.cli.printing import (
    SEEDS,
    assignment_named,
    docx_option,
    echo_written,
    out_option,
    papers_of,
    version_option,
    write_documents,
)
from wizardprob.support.language import N_, InputError, _, quoted


def _levels_in(text: str) -> list[int]:
    names = {name: level for level, roman in LEVELS.items() for name in (roman, str(level))}
    words = re.split(r"[\s,;]+", text.strip().upper())
    if not set(words) <= set(names):
        raise InputError(_("{given} is not a level. Use 1, 2 or 3.", given=quoted(text)))
    return [names[word] for word in words]


def _is_given(*options: str) -> bool:
    source_of = click.get_current_context().get_parameter_source
    return any(source_of(name) is ParameterSource.COMMANDLINE for name in options)


def _from_file(words: Sequence[str]) -> Assignment | None:
    """A file says all about its test, so no choice can go with it."""
    test = next(filter(None, map(assignment_named, words)), None)
    if test and (
        words[1:]
        or _is_given("levels", "minutes", "main_only", "with_optional", "ideas", "upper_school", "seed")
    ):
        raise InputError(_("An assignment's file has its exercises already. Give it alone, or name lessons."))
    if test and not test.is_exam:
        raise InputError(
            _(
                "{name} is no test, so pupils may know its numbers. Print it with 'worksheet', or make a "
                "test of it on the teacher's page.",
                name=words[0],
            )
        )
    return test


def _about(test: Assignment) -> dict[str, object]:
    exercises = []
    for item in test.items:
        lesson, _slash, name = item.source.id.rpartition("/")
        exercises.append({"lesson": lesson, "exercise": name, "level": item.level, "points": item.points})
    seed = test.drawn and test.drawn.seed
    return {
        "seed": seed,
        "label": test.label,
        "minutes": test.time,
        "points": test.points,
        "exercises": exercises,
    }


@click.command(
    cls=TranslatedCommand,
    help=N_(
        "Write a class test in versions A and B, with its marking scheme.\n\n"
        "Each LESSON is a lesson's number, or the folder of one of your own. Instead you may name an "
        "assignment's file from the teacher's page."
    ),
)
@click.argument("lesson", nargs=-1)
@click.option(
    "--levels", metavar="1,2,3", default="1,2,3", help=N_("The levels of the exercises. By default all.")
)
@click.option(
    "--minutes",
    metavar="N",
    type=click.IntRange(1, MOST_MINUTES),
    help=N_("The time that the test takes. By default 45, and 90 for the upper school."),
)
@click.option("--main-only", is_flag=True, help=N_("Only exercises of the 45-minute paths"))
@click.option("--with-optional", is_flag=True, help=N_("With the optional exercises"))
@click.option("--ideas", is_flag=True, help=N_("From all ideas of the lessons"))
@click.option(
    "--upper-school", is_flag=True, help=N_("Longer tasks, in a part without aids and a part with.")
)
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
    minutes: int | None,
    main_only: bool,
    with_optional: bool,
    ideas: bool,
    upper_school: bool,
    seed: int | None,
    version: str | None,
    docx: bool,
    out: str,
    as_json: bool,
) -> None:
    if main_only and with_optional:
        raise InputError(_("Give --main-only or --with-optional, not both."))
    if upper_school and _is_given("levels", "main_only", "with_optional"):
        raise InputError(_("--levels, --main-only and --with-optional do not go with --upper-school."))
    if ideas and (main_only or with_optional or upper_school):
        raise InputError(_("--ideas goes with none of --main-only, --with-optional and --upper-school."))
    if not (test := _from_file(lesson)):
        lessons = list(dict.fromkeys(find_lesson(lesson_named(name)) for name in lesson))
        reach: Reach = "main" if main_only else "all" if with_optional else "ideas" if ideas else "taught"
        if upper_school:
            test = klausur(lessons, minutes or 90, seed)
        else:
            test = class_test(lessons, _levels_in(levels), minutes=minutes or 45, seed=seed, reach=reach)
    files = write_documents(papers_of(test, version), out, docx=docx)
    if seed is not None and seed not in RANDOM_SETS:
        click.echo(_("Pupils could guess so short a set. For a real test, leave out --seed."), err=True)
    if as_json:
        echo_json({"files": files, **_about(test)})
        return
    click.echo(f"{_(PURPOSES[test.purpose])} {test.label}: {test.extent}")
    if test.drawn:
        click.echo(test.how_to_repeat)
    echo_written(files)
