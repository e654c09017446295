"""What the programming labs import: `check` for each task, and `make_bot` for the tournament."""

from collections.abc import Callable
from typing import Any

from wizardprob.labs import bot_checks, formula_checks, policy_checks, simulation_checks
from wizardprob.labs.bots import make_bot
from wizardprob.labs.calling import CheckFailed, Submitted
from wizardprob.rules import parse_prediction as parse_cell
from wizardprob.support.language import InputError, _, quoted

__all__ = ["CheckFailed", "check", "make_bot", "parse_cell"]

_CHECKS = simulation_checks.CHECKS | policy_checks.CHECKS | formula_checks.CHECKS | bot_checks.CHECKS


def check(task: str, function: Callable[..., Any]) -> None:
    """Say that a function solves a task, or raise `CheckFailed` with a call on which it goes wrong.

    >>> check("leave", lambda dice, cell, joker: dice.count(cell.colour, joker) == cell.number)
    ✓ leave passes all its checks.
    """
    if not isinstance(task, str) or task not in _CHECKS:
        raise InputError(
            _("{given} is not a task. Use {names}.", given=quoted(task), names=", ".join(_CHECKS))
        )
    if not callable(function):
        raise InputError(
            _("Give the function itself, without brackets: {call}", call=f'check("{task}", {task})')
        )
    _CHECKS[task](Submitted(task, function))
    print("✓", _("{task} passes all its checks.", task=task))
