"""Calls a learner's function, and turns what goes wrong into a counterexample that can be typed in."""

import reprlib
from collections.abc import Callable
from random import Random
from traceback import extract_tb
from typing import Any, NamedTuple

from wizardprob.dice import Dice
from wizardprob.rules import Prediction
from wizardprob.support.language import _

_LONGEST_VALUE = 300


class CheckFailed(AssertionError):
    """A function does not solve its task. The message has a call that shows it."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of the checker's own frames."""
        return [f"✗ {self}"]


class Seeded(Random):
    """A source of luck that is written as the call that makes it."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.first_seed = seed

    def __repr__(self) -> str:
        return f"Random({self.first_seed})"


def as_code(value: object) -> str:
    """A value as it is typed in a lab's notebook."""
    if isinstance(value, Dice):
        return f"wp.{value!r}"
    if isinstance(value, Prediction):
        return f"parse_cell({value.key!r})"
    if isinstance(value, str):
        return reprlib.repr(str(value))
    if isinstance(value, list) and len(value) <= 20:
        return f"[{', '.join(map(as_code, value))}]"
    text = repr(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + " …"


class CallResult(NamedTuple):
    """What one call returned."""

    name: str
    arguments: tuple[object, ...]
    value: Any

    def failure(self, reason: str) -> CheckFailed:
        """The error that shows this call, its value, and what is wrong with it."""
        call = _call_text(self.name, self.arguments)
        return CheckFailed(_("{call} returns {value}.", call=call, value=as_code(self.value)) + "\n" + reason)

    def expecting(self, expected: object) -> CheckFailed:
        """The error for a call that has one right value."""
        return self.failure(_("It should be {expected}.", expected=as_code(expected)))

    def of_type(self, kind: type | tuple[type, ...], name: str) -> Any:
        """The value, which must be of a type."""
        if not isinstance(self.value, kind) or (isinstance(self.value, bool) and kind is not bool):
            hint = " " + _("Is a return missing?") if self.value is None else ""
            raise self.failure(_("It should be of the type {name}.", name=name) + hint)
        return self.value

    def kept_of(self, dice: Dice) -> Dice:
        """The value, which must be some of these dice."""
        kept: Dice = self.of_type(Dice, "wp.Dice")
        if not kept <= dice:
            raise self.failure(_("You can only keep dice that are on the table."))
        return kept


class Submitted(NamedTuple):
    """A learner's function, under the name of its task."""

    name: str
    function: Callable[..., Any]

    def __call__(self, *arguments: object) -> CallResult:
        """Call the function. It gets copies of lists and dictionaries, and may change them."""
        copies = [value.copy() if isinstance(value, list | dict) else value for value in arguments]
        try:
            return CallResult(self.name, arguments, self.function(*copies))
        except CheckFailed:
            raise
        except Exception as error:
            raise CheckFailed(_crash_text(_call_text(self.name, arguments), error)) from error


def _call_text(name: str, arguments: tuple[object, ...]) -> str:
    return f"{name}({', '.join(map(as_code, arguments))})"


def _crash_text(call: str, error: Exception) -> str:
    frames = extract_tb(error.__traceback__)[1:]
    if isinstance(error, NotImplementedError) and frames:
        return _(
            "{name} is not written yet. Replace its line 'raise NotImplementedError', and run that cell "
            "again.",
            name=frames[-1].name,
        )
    text = _("{call} ends with an error: {error}", call=call, error=f"{type(error).__name__}: {error}")
    return f"{text}\n    {frames[0].line}" if frames and frames[0].line else text
