"""A round as a process: the law of whatever is noted, throw by throw, about the dice that lie."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import count
from math import log10, prod
from typing import Any, NamedTuple

from wizardprob.exact.die import effort_per_step
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.faults import failure
from wizardprob.exact.written import MAX_OUTCOMES
from wizardprob.support.figures import decimal
from wizardprob.support.language import InputError, _, ngettext, quoted

Look = Callable[[Any], Hashable]  # a user's function of the dice that lie
Notes = tuple[Any, ...]
Note = Callable[[int, Any, bool], Notes]  # from a throw's index, its dice, and whether the round ends there
Air = dict[Any, int]  # weights of what stays on the table while the other dice are in the air

_STEPS_PER_OUTCOME = 20  # making an outcome takes about as long as adding up so many weights
_PROBES = 16
_ENDED = None


class ProcessThrow(NamedTuple):
    """One throw, and the player's answer to it."""

    landings: Callable[[Any], tuple[Iterable[Any], Iterable[int]]]  # where the dice land, and the weights
    unit: int  # the sum of those weights
    dice: Callable[[Any], Any]  # the dice of a landing
    steps: Callable[[Any], Mapping[Any, int]]  # where its equally likely moves lead; nowhere to score
    ties: int  # a common multiple of the numbers of equally likely moves


class Process:
    """The throws that are still to come, from one start. The first of them has the number `first`."""

    def __init__(self, throws: Sequence[ProcessThrow], start: Hashable, first: int = 1) -> None:
        self._throws, self._start = throws, start
        self._numbers = range(first, first + len(throws))

    def number_of_throws(self) -> Distribution[int]:
        """The number of the throw whose dice are scored."""
        law = self._law(lambda index, _dice, ends: (self._numbers[index],) if ends else ())
        return Distribution({number: weight for (number,), weight in law.items()}, _("throws"))

    def joint(self, looks: Sequence[Look]) -> Distribution[tuple[Any, ...]]:
        """What each throw's function sees. Dice that were scored stay lying for the later ones."""

        def note(index: int, dice: Hashable, ends: bool) -> Notes:
            return tuple([look(dice) for look in looks[index:]]) if ends else (looks[index](dice),)

        return Distribution(self._law(note), list(map(_label, looks, count(self._numbers[0]))))

    def _law(self, note: Note) -> dict[Notes, int]:
        stages = [
            _Stage(throw, partial(note, index), self._throws[index + 1 :])
            for index, throw in enumerate(self._throws)
        ]
        digits = log10(prod(throw.unit * throw.ties for throw in self._throws))
        steps = MAX_OUTCOMES * _STEPS_PER_OUTCOME / effort_per_step(digits)
        return _ended({(): {self._start: 1}}, stages, steps, overdraft=steps)


class _Stage:
    """One throw with its notes. A way on is a note, and the start of the next throw unless the round ends."""

    def __init__(
        self, throw: ProcessThrow, note: Callable[[Any, bool], Notes], later: Sequence[ProcessThrow]
    ) -> None:
        self._throw, self._note, self._is_last = throw, note, not later
        self._ending = throw.ties * prod(each.unit * each.ties for each in later)
        self._numbers: dict[tuple[Notes, Hashable], int] = {}  # of the ways on: numbers are quicker to find
        self._ways_on: list[tuple[Notes, Hashable]] = []
        self._from_landing, self._from_start = cache(self._after_landing), cache(self._after_start)

    def _number(self, *way_on: Any) -> int:
        if way_on not in self._numbers:
            self._numbers[way_on] = len(self._ways_on)
            self._ways_on.append(way_on)
        return self._numbers[way_on]

    def _after_landing(self, landing: Hashable) -> list[tuple[int, int]]:
        steps = {} if self._is_last else self._throw.steps(landing)
        noted = self._note(self._throw.dice(landing), not steps)
        if not steps:
            return [(self._number(noted, _ENDED), self._ending)]
        share = self._throw.ties // sum(steps.values())
        return [(self._number(noted, after), ways * share) for after, ways in steps.items()]

    def _after_start(self, start: Hashable) -> list[tuple[int, int]]:
        landings, weights = self._throw.landings(start)
        return _added(map(self._from_landing, landings), weights)

    def thrown(self, air: Air) -> tuple[dict[Notes, Air], int]:
        """For each note that the throw can bring, the weights of what follows; and the steps that it took."""
        parts = list(map(self._from_start, air))
        following: dict[Notes, Air] = defaultdict(dict)
        for number, weight in _added(parts, air.values()):
            noted, after = self._ways_on[number]
            following[noted][after] = weight
        return following, sum(map(len, parts)) + _STEPS_PER_OUTCOME * len(following)


def _added(parts: Iterable[list[tuple[int, int]]], weights: Iterable[int]) -> list[tuple[int, int]]:
    sums: dict[int, int] = defaultdict(int)
    for part, weight in zip(parts, weights, strict=True):
        for number, ways in part:
            sums[number] += weight * ways
    return list(sums.items())


def _ended(
    histories: dict[Notes, Air], stages: Sequence[_Stage], budget: float, overdraft: float = 0
) -> dict[Notes, int]:
    """The weight of each whole history of notes that begins as one of these, within a budget of steps.

    With an overdraft, work that was estimated to fit is finished even if it takes somewhat more.
    """
    law: dict[Notes, int] = defaultdict(int)
    for index, stage in enumerate(stages):
        _estimate(histories, stages[index:], budget)
        longer: dict[Notes, Air] = {}
        for history, air in histories.items():
            thrown, steps = stage.thrown(air)
            budget -= steps
            if budget < -overdraft:
                raise _too_large()
            for noted, following in thrown.items():
                if _ENDED in following:
                    law[history + noted] += following.pop(_ENDED)
                if following:
                    longer[history + noted] = following
        histories = longer
    return law


def _estimate(histories: dict[Notes, Air], stages: Sequence[_Stage], budget: float) -> None:
    """Refuse at once if a few of many histories take more than their share of the budget."""
    if len(histories) >= 8 * _PROBES:
        few = dict(list(histories.items())[:: len(histories) // _PROBES | 1])
        _ended(few, stages, budget * len(few) / len(histories))


def _label(look: Look, throw: int) -> str:
    """A function that has a name lends it to its place in the law."""
    name = getattr(look, "__name__", "")
    if name.isidentifier():
        return _("{name} after throw {n}", name=name, n=throw)
    return _("after throw {n}", n=throw)


def _too_large() -> InputError:
    return InputError(
        _(
            "This joint law is too large: the functions tell too many courses of the round apart (the limit "
            "is about {most}). Let them return less, such as one count in place of all the dice.",
            most=decimal(MAX_OUTCOMES, 0),
        )
    )


def one_for_each(looks: Sequence[Look], throws: range) -> list[Look]:
    """A user's functions, one for each of the throws. Each reports its own faults, and is asked only once."""
    for look in looks:
        if not callable(look):
            raise InputError(
                _(
                    "{given} is not a function of the dice. Give one such as {example}.",
                    given=quoted(look),
                    example="lambda dice: dice.count('fool')",
                )
            )
    if len(looks) not in (1, len(throws)):
        raise InputError(
            ngettext(
                "Give one function, for throw {first}, not {given}.",
                "Give one function for all throws, or one for each of the throws {first} to {last}, not "
                "{given}.",
                len(throws),
                first=throws[0],
                last=throws[-1],
                given=len(looks),
            )
        )
    checked = {id(look): _checked(look) for look in looks}
    return [checked[id(look)] for look in looks] * (len(throws) // len(looks))


def _checked(look: Look) -> Look:
    @cache
    def seen(dice: Hashable) -> Hashable:
        try:
            value = look(dice)
        except Exception as error:
            where = _("The function was given {dice}", dice=dice)
            raise InputError(failure(where, error)) from error
        try:
            hash(value)
        except TypeError:
            raise InputError(
                _(
                    "The function was given {dice} and returned {given}. It must return something that "
                    "cannot change, such as a number, a text or a tuple.",
                    dice=dice,
                    given=quoted(value),
                )
            ) from None
        return value

    seen.__name__ = getattr(look, "__name__", "")
    return seen
