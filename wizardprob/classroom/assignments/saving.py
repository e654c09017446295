"""An assignment as a file, and as a short code for a link. Both are data, and reading them runs no code."""

import json
from dataclasses import replace
from typing import Any

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.sources import wording_of
from wizardprob.support.codes import IN_LINKS, pack, unpack
from wizardprob.support.files import text_of
from wizardprob.support.language import N_, InputError, _
from wizardprob.support.records import Format, write

LARGEST_FILE = 500_000
LONGEST_CODE = 6000  # Web servers commonly refuse an address of more than 8,000 characters.
SUFFIX = ".json"
KIND = "assignment"  # of a device's entries, whose data is in `FORMAT` too
FORMAT = Format(
    Assignment,
    1,
    damaged=N_("This assignment is damaged: {field} is missing or wrong."),
    key="wizardprob assignment",
)


def assignment_file(assignment: Assignment) -> tuple[str, bytes]:
    """The name and the content of its file."""
    text = json.dumps(FORMAT.write(assignment), ensure_ascii=False, indent=1)
    return assignment.file_name + SUFFIX, f"{text}\n".encode()


def read_assignment(content: bytes | str) -> Assignment:
    """The assignment in a file. Read `LARGEST_FILE` + 1 bytes of it, so that a larger one is refused."""
    return _read(text_of(content, LARGEST_FILE), _("This is no assignment's file, or it is cut off."))


def without_secrets(assignment: Assignment) -> Assignment:
    """What a pupil's device may get: neither how it was drawn, nor the teacher's scale, nor more numbers."""
    items = tuple(item.trimmed for item in assignment.items)
    return replace(assignment, items=items, scale=None, sheet=None, drawn=None, is_handed_out=False)


def assignment_code(assignment: Assignment) -> str:
    """One word for a link. A test has none, since whoever has the link can look up its answers."""
    _refuse_exam(assignment)
    usual = write(Assignment())
    data = FORMAT.write(without_secrets(assignment))
    short = {key: value for key, value in data.items() if value != usual.get(key)}
    code = pack(json.dumps(short, ensure_ascii=False, separators=(",", ":")), IN_LINKS)
    if len(code) > LONGEST_CODE:
        raise InputError(_("This assignment is too long for a link. Hand it out as a file or in a room."))
    return code


def read_code(code: str) -> Assignment:
    """The assignment in a link."""
    broken = _("The link to this assignment is cut off or changed. Ask for it again.")
    if len(code) > LONGEST_CODE:
        raise InputError(broken)
    try:
        text = unpack(code, IN_LINKS, LARGEST_FILE)
    except ValueError:
        raise InputError(broken) from None
    assignment = _read(text, broken)
    _refuse_exam(assignment)
    return assignment


def _refuse_exam(assignment: Assignment) -> None:
    if assignment.is_exam:
        raise InputError(_("A test never travels by link, since a link can be passed on. Print it instead."))


def _read(text: str, refusal: str) -> Assignment:
    try:
        data: Any = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(refusal) from None
    if not isinstance(data, dict) or FORMAT.key not in data:
        raise InputError(refusal)
    assignment = FORMAT.read(data)
    for number, item in enumerate(assignment.items, 1):
        wording = wording_of(item.source)
        for remark in wording.remarks() if wording else ():
            if remark.is_error:
                raise InputError(_("Exercise {number}: {fault}", number=number, fault=remark.message))
    return assignment
