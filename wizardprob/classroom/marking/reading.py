"""What was read of a typed answer, and the question that is asked where that is not certain."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple, TypeVar

from wizardprob.support.language import InputError, _, either, quoted, record

T = TypeVar("T")
_MOST_OFFERED = 3
_MOST_TRIED = 6


class Reading(NamedTuple):
    """One way to understand an answer. It says nothing of whether the answer is right."""

    text: str  # a plain form that `check` takes without asking
    latex: str  # for `exact.mathml`; empty where there is nothing to typeset


class Unclear(InputError):
    """A person must confirm a reading, or choose one of several. The message is that question."""

    def __init__(self, question: str, readings: tuple[Reading, ...] = ()) -> None:
        super().__init__(question)
        self.readings = readings


class Doubt(InputError):
    """A reader cannot be sure. Its message is the cause, and `texts` are what may have been meant."""

    def __init__(self, cause: str, *texts: str) -> None:
        super().__init__(cause)
        self.texts = texts


Reader = Callable[[str, str], tuple[Reading, T]]  # from a text and the decimal mark to what it means


def by_pupil(read: Reader[T], text: str) -> tuple[Reading, T]:
    """What a typed answer means. A doubt becomes a question, or a refusal if nothing can be offered."""
    try:
        return read(text, record().decimal_mark)
    except Doubt as doubt:
        cause, waiting = str(doubt), list(doubt.texts)
    offered: dict[str, Reading] = {}
    for candidate in islice(waiting, _MOST_TRIED):  # The list grows where a candidate is in doubt itself.
        try:
            reading = read(candidate, record().decimal_mark)[0]
            offered.setdefault(reading.latex, reading)
        except InputError as error:
            waiting += error.texts if isinstance(error, Doubt) else ()
    readings = tuple(offered.values())[:_MOST_OFFERED]
    if not readings:
        raise InputError(cause)
    question = _("Do you mean {readings}?", readings=either(*(reading.text for reading in readings)))
    raise Unclear(f"{cause} {question}", readings)


def by_author(read: Reader[T], working: str) -> T:
    """The one meaning of a working, which has a point for decimals in every language."""
    try:
        return read(working, ".")[1]
    except InputError as error:
        raise InputError(_("In the working {given}: {error}", given=quoted(working), error=error)) from None


def several_readings(typed: str, *texts: str) -> Doubt:
    """The doubt about something that is understood, but in several ways."""
    return Doubt(_("{given} can be read in more than one way.", given=quoted(typed)), *texts)


def not_understood(typed: str, *texts: str) -> Doubt:
    """The doubt about a word or a sign."""
    return Doubt(_("{given} is not understood here.", given=quoted(typed)), *texts)


def disagreement(first: str, second: str, *others: str) -> Doubt:
    """The doubt about two forms that differ."""
    cause = _("{first} and {second} are not the same.", first=quoted(first), second=quoted(second))
    return Doubt(cause, *dict.fromkeys((first, second, *others)))
