"""Which lessons of one's own a command works with: those that are named, and those listed in this folder."""

from collections.abc import Sequence
from pathlib import Path

import click

from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.folder import CODE
from wizardprob.classroom.lessons.guide import parse_lesson
from wizardprob.classroom.lessons.own import LIST, check_name, is_taken, listed_lessons
from wizardprob.support.language import N_, InputError, _, quoted

lesson_option = click.option(
    "--lesson",
    "folders",
    metavar="FOLDER",
    type=Path,
    multiple=True,
    help=N_("Add a lesson of your own that was not made in this folder. May be repeated."),
)


def own_folder(name: str) -> Path | None:
    """The folder of one's own lesson that a name or path means. The package's pages come first."""
    if is_taken(name):
        return None
    for folder in (Path(name), *(each for each in listed_lessons() if each.name == name)):
        if (folder / CODE).is_file():
            return folder.resolve()
    return None


def lesson_named(name: str) -> int | Path:
    """The number of one of the package's lessons, or the folder of one's own, which must work."""
    folder = own_folder(name)
    return _working(folder) if folder else parse_lesson(name)


def own_lessons(named: Sequence[Path] = ()) -> list[Path]:
    """The listed lessons and the named ones. A listed one that does not work is left out, with a message."""
    wanted = [_working(folder.resolve()) for folder in named]
    found = []
    for folder in listed_lessons():
        try:
            found.append(folder if folder in wanted else _working(folder))
        except InputError as error:
            click.echo(_("A lesson in {list} is left out. {cause}", list=LIST, cause=error), err=True)
    lessons = list(dict.fromkeys([*found, *wanted]))
    names = [folder.name.casefold() for folder in lessons]
    for name in names:
        if names.count(name) > 1:
            raise InputError(_("Two lessons are called {name}. Rename one folder.", name=quoted(name)))
    return lessons


def page_and_lessons(page: str, named: Sequence[Path]) -> tuple[str, list[Path]]:
    """The name of the page to open, which may be given as a folder, and the lessons of one's own."""
    folder = own_folder(page)
    return (folder.name, own_lessons([*named, folder])) if folder else (page, own_lessons(named))


def _working(folder: Path) -> Path:
    from wizardprob.authoring.checking import problems_of

    lesson = find_lesson(folder)
    check_name(folder.name)
    for problem in problems_of(lesson):
        if problem.is_error:
            advice = _("'wizardprob lesson check {name}' lists all that is wrong.", name=folder.name)
            raise InputError(f"{problem}\n{advice}")
    return folder
