"""Reading hand-ins as they arrive: files of answers, zip archives of them, and pasted codes."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.data.formats import DAMAGE, ZIP, is_users_file
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.lesson.answers_file import (
    LARGEST_FILE,
    FindLesson,
    codes_in,
    from_code,
    from_released_text,
)
from wizardprob.support.files import text_of
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.slow_work import Progress

MOST_HAND_INS = 300
MOST_VERSIONS = 1000
LARGEST_UPLOAD = 20_000_000
TEXTS = (".txt", ".html")  # A learning platform hands out a code that was pasted into it as a page.


class Found(NamedTuple):
    """A hand-in, or what is wrong where one was expected."""

    file: str
    answers: str = ""  # as JSON
    problem: str = ""


def too_many() -> InputError:
    """The refusal of more than a class holds."""
    return InputError(_("At most {limit} hand-ins fit into one class.", limit=MOST_HAND_INS))


def lesson_called(id: str, own_lessons: Sequence[Path]) -> LessonFolder:
    """The lesson that a hand-in names."""
    sources: list[int | Path] = [*LESSONS, *own_lessons]
    for lesson in map(find_lesson, sources):
        if lesson.id == id:
            return lesson
    if id == "practice":
        raise InputError(_("These answers come from the page for practice, where everybody has other tasks."))
    raise InputError(
        _(
            "The lesson {name} is not known here. 'wizardprob collect' reads it with --lesson FOLDER.",
            name=quoted(id.removeprefix("own/")),
        )
    )


def read_hand_ins(
    content: bytes | str, name: str, own_lessons: Sequence[Path], _progress: Progress
) -> list[Found]:
    """All that is in a file or a pasted text. This may run in another process."""
    found: list[Found] = []
    size = 0
    try:
        for file, part in _files_in(content, name):
            for each in _read_file(part, file, partial(lesson_called, own_lessons=own_lessons)):
                size += len(each.answers)
                if len(found) >= MOST_VERSIONS or size > LARGEST_UPLOAD:
                    raise too_many()
                found.append(each)
    except InputError as error:
        found.append(Found(name, problem=str(error)))
    return found


def _read_file(content: bytes | str, file: str, find: FindLesson) -> Iterator[Found]:
    try:
        text = text_of(content, LARGEST_FILE)
        codes = codes_in(text)
        if len(codes) > MOST_HAND_INS:
            raise too_many()
        if not codes:
            yield Found(file, json.dumps(from_released_text(text, find).data()))
    except InputError as error:
        yield Found(file, problem=str(error))
        return
    for number, code in enumerate(codes, 1):
        try:
            yield Found(file, json.dumps(from_code(code, find).data()))
        except InputError as error:
            problem = _("Code {number}: {cause}", number=number, cause=error) if codes[1:] else str(error)
            yield Found(file, problem=problem)


def _files_in(content: bytes | str, name: str) -> Iterator[tuple[str, bytes | str]]:
    """The file itself, or those in a zip archive, each with its name."""
    if len(content) > LARGEST_UPLOAD:
        raise InputError(
            _("That file is too large: at most {limit} kB are read.", limit=LARGEST_UPLOAD // 1000)
        )
    if isinstance(content, str) or not content.startswith(ZIP):
        yield name, content
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = [part for part in archive.infolist() if is_users_file(part.filename)]
            if len(parts) > MOST_HAND_INS:
                raise too_many()
            if not any(part.filename.lower().endswith(TEXTS) for part in parts):
                raise InputError(
                    _("That is not a file of answers. Choose the one that 'Download my answers' made.")
                )
            for part in parts:
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with archive.open(part) as file:
                    yield "/".join(PurePosixPath(part.filename).parts[-2:]), file.read(LARGEST_FILE + 1)
    except InputError:
        raise
    except DAMAGE:
        raise InputError(_("This zip archive cannot be read. Unpack it, and choose its files.")) from None
