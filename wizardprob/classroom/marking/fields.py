"""An answer in several fields, kept as one text with bars between them."""

from collections.abc import Sequence
from typing import NamedTuple

from wizardprob.classroom.marking.base import Feedback, right
from wizardprob.classroom.marking.exercises import Exercise
from wizardprob.classroom.marking.reading import Unclear
from wizardprob.classroom.marking.tokens import MAX_TEXT, cleaned
from wizardprob.support.language import InputError, _, ngettext


class Blank(NamedTuple):
    """One number to fill in."""

    name: str
    exercise: Exercise


def as_one_text(fields: Sequence[str]) -> str:
    """What stands in some fields, as one answer; nothing if all are empty."""
    return " | ".join(field.replace("|", "∣") for field in fields) if any(fields) else ""


def as_fields(text: str, count: int) -> list[str]:
    """The fields of an answer, filled up with empty ones."""
    fields = [field.removeprefix(" ").removesuffix(" ") for field in f" {text} ".split("|")]
    return fields + [""] * (count - len(fields))


def check_blanks(blanks: Sequence[Blank], text: str, advice: str) -> Feedback:
    """Mark each field by itself. `advice` is for those who got one wrong."""
    cleaned(text, MAX_TEXT)
    fields = as_fields(text if "|" in text or len(blanks) == 1 else text.replace(";", "|"), len(blanks))
    if len(fields) > len(blanks):
        raise InputError(_("That is more numbers than there are fields."))
    if not "".join(fields).strip():
        raise InputError(_("Fill in the fields first."))
    marked = [check_field(blank, fields, index) for index, blank in enumerate(blanks)]
    parts = tuple(feedback and feedback.verdict == "right" for feedback in marked)
    faults = [(blank, f) for blank, f in zip(blanks, marked, strict=True) if f and f.verdict != "right"]
    if not faults:
        n = parts.count(None)
        so_far = ngettext(
            "Right so far. {n} field is still empty.", "Right so far. {n} fields are still empty.", n
        )
        return Feedback("close", so_far, parts=parts) if n else right()._replace(parts=parts)
    blank, first = faults[0]
    if all(feedback.verdict == "close" for _blank, feedback in faults):
        return Feedback("close", f"{blank.name}: {first.message}", parts=parts)
    count = ngettext("{n} field is not right.", "{n} fields are not right.", len(faults))
    return Feedback("wrong", f"{count} {advice}".strip(), parts=parts)


def check_field(blank: Blank, fields: list[str], index: int) -> Feedback | None:
    """Mark one field, unless it is empty. A reading that is offered holds the other fields too."""
    name = f"{blank.name}: " if blank.name else ""
    try:
        return blank.exercise.check(fields[index]) if fields[index].strip() else None
    except Unclear as unclear:
        before, after = fields[:index], fields[index + 1 :]
        readings = [one._replace(text=as_one_text([*before, one.text, *after])) for one in unclear.readings]
        raise Unclear(f"{name}{unclear}", tuple(readings)) from None
    except InputError as error:
        raise InputError(f"{name}{error}") from None
