"""Lessons of one's own: making one from the template, and the list of those that the commands show."""

import re
from pathlib import Path
from string import Template

from wizardprob.classroom.lessons.folder import CODE, CONTENT
from wizardprob.classroom.lessons.guide import parse_lesson
from wizardprob.classroom.pages import page_names
from wizardprob.support.catalogue import Message
from wizardprob.support.files import read_start, text_of
from wizardprob.support.language import InputError, _, current_language, quoted, read_catalogue
from wizardprob.support.writing import write_files

LIST = "wizardprob-lessons.txt"  # in the current folder. A lesson is a program, so none is run unasked.
TEMPLATE = CONTENT / "template"
_LARGEST_LIST = 100_000
_OTHER_FILES = ("home", "rooms", "join", "pocket", "manifest", "solutions", "labs")  # beside the pages


def listed_lessons() -> list[Path]:
    """The folders that the list names, one on each line."""
    lines = [line.strip() for line in _list_text().splitlines()]
    return [Path(line).resolve() for line in lines if line and not line.startswith("#")]


def _list_text() -> str:
    return text_of(read_start(Path(LIST), _LARGEST_LIST), _LARGEST_LIST) if Path(LIST).is_file() else ""


def is_taken(name: str) -> bool:
    """Whether a name means one of the package's pages or lessons."""
    try:
        return name.casefold() in (*page_names(), *_OTHER_FILES) or bool(parse_lesson(name))
    except InputError:
        return False


def check_name(name: str) -> None:
    """Refuse a name that cannot be that of a page."""
    if is_taken(name) or name.casefold().endswith("-solutions"):
        raise InputError(
            _("The name {given} is taken by a page of wizardprob. Choose another.", given=quoted(name))
        )
    if not re.fullmatch(r"\w(?:[\w -]{0,58}\w)?", name):
        raise InputError(
            _(
                "{given} cannot name a lesson. Use up to 60 letters, digits, spaces and hyphens.",
                given=quoted(name),
            )
        )


def new_lesson(folder: Path) -> list[Path]:
    """Write the template into a new folder, and list that. Returns the files."""
    check_name(folder.name)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(_("{folder} exists already. Choose another name.", folder=folder))
    files = {folder / name: text.encode() for name, text in _template().items()}
    written = list(files)
    if folder.resolve() not in listed_lessons():
        files[Path(LIST)] = "\n".join([*_list_text().splitlines(), folder.as_posix(), ""]).encode()
    write_files(files, ours=[Path(LIST)])
    return written


def _template() -> dict[str, str]:
    """In English the lesson shows how to have two languages. In German it is in German only."""
    files = {source.stem: source.read_text("utf-8") for source in sorted(TEMPLATE.glob("*.txt"))}
    code, lang = Template(files[CODE]).substitute(_comments()), current_language()
    if f"{lang}.po" not in files:
        return files | {CODE: code}
    catalogue = read_catalogue(TEMPLATE / f"{lang}.po.txt")

    def translated(call: re.Match[str]) -> str:
        [text] = catalogue[Message(call[1])]
        return f'f"{text}"' if call[2] else f'"{text}"'

    code = re.sub(r'_\("([^"]*)"(, n=n)?\)', translated, code).replace(", _\n", "\n")
    return {f"{lang}.md": files[f"{lang}.md"], CODE: code}


def _comments() -> dict[str, str]:
    """What the template says to its reader."""
    return {
        "about": _("A lesson of your own. Its prose is in en.md and de.md."),
        "languages": _(
            "de.po translates each _(…). For one language only, just write the texts in that one."
        ),
        "plan": _("Only the title and the question are required."),
        "guesses": _("The text places a guess with '::: guess NAME'."),
        "trial": _("Any function will do: it may return True or False, a number or a word."),
        "exercise": _("The variant picks the numbers. Write the working as a pupil would type it."),
        "list": _("Add new exercises at the end and rename none: pupils' work is kept by these names."),
    }
