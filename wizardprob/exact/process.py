"""A round as a process: the law of whatever is noted, throw by throw, about the dice that lie."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import count
from math import log10, prod
from typing import Any, NamedTuple

from wizardprob.exact.die import effort_per_step
from wizardprob.exact.distribution import Distribution
from wizardprob.support.figures import decimal
from wizardprob.support.language import InputError, _, ngettext, quoted

Look = Callable[[Any], Hashable]  # a user's function of the dice that lie
Notes = tuple[Any, ...]
Note = Callable[[int, Any, bool], Notes]  # from a throw's index, its dice, and whether the round ends there
Air = dict[Any, int]  # weights of what stays on the table while the other dice are in the air

MAX_OUTCOMES = 1_000_000
_STEPS_PER_OUTCOME = 20  # making an outcome takes about as long as adding up so many weights
_PROBES = 16
_ENDED = None


class Throw(NamedTuple):
    """One throw, and the player's answer to it."""

    landings: Callable[[Any], tuple[Iterable[Any], Iterable[int]]]  # where the dice land, and the weights
    unit: int  # the sum of those weights
    dice: Callable[[Any], Any]  # the dice of a landing
    steps: Callable[[Any], Mapping[Any, int]]  # where its equally likely moves lead; nowhere to score
    ties: int  # a common multiple of the numbers of equally likely moves


class Process:
    """The throws that are still to come, from one start. The first of them has the number `first`."""

    def __init__(self, throws: Sequence[Throw], start: Hashable, first: int = 1) -> None:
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
        forward = _Forward(self._throws, note)
        digits = log10(prod(throw.unit * throw.ties for throw in self._throws))
        steps = MAX_OUTCOMES * _STEPS_PER_OUTCOME / effort_per_step(digits)
        return forward.ended({(): {self._start: 1}}, 0, steps, overdraft=steps)


class _Forward:
    """Carries weights from throw to throw, apart for each history of notes."""

    def __init__(self, throws: Sequence[Throw], note: Note) -> None:
        self._throws, self._note = throws, cache(note)
        self._known: dict[tuple[int, Hashable], dict[Notes, Air]] = {}

    def _ways_on(self, index: int, start: Hashable) -> dict[Notes, Air]:
        """For each note that a throw from this start can bring, the weights of what follows."""
        if (index, start) in self._known:
            return self._known[index, start]
        throw, is_last = self._throws[index], index + 1 == len(self._throws)
        ended = throw.ties * prod(later.unit * later.ties for later in self._throws[index + 1 :])
        ways_on: dict[Notes, Air] = defaultdict(lambda: defaultdict(int))
        for landing, weight in zip(*throw.landings(start), strict=True):
            steps = {} if is_last else throw.steps(landing)
            air = ways_on[self._note(index, throw.dice(landing), not steps)]
            if not steps:
                air[_ENDED] += weight * ended
            for after, ways in steps.items():
                air[after] += weight * ways * (throw.ties // sum(steps.values()))
        return self._known.setdefault((index, start), ways_on)

    def ended(
        self, histories: dict[Notes, Air], first: int, budget: float, overdraft: float = 0
    ) -> dict[Notes, int]:
        """The weight of each whole history that begins as one of these, within a budget of steps.

        With an overdraft, work that was estimated to fit is finished even if it takes somewhat more.
        """
        law: dict[Notes, int] = defaultdict(int)
        for index in range(first, len(self._throws)):
            self._probe(histories, index, budget)
            longer: dict[Notes, Air] = {}
            for history, air in histories.items():
                for noted, following in self._one_throw(index, air).items():
                    budget -= _STEPS_PER_OUTCOME + len(following)
                    if _ENDED in following:
                        law[history + noted] += following.pop(_ENDED)
                    if following:
                        longer[history + noted] = following
                budget -= sum(len(self._ways_on(index, start)) for start in air)
                if budget < -overdraft:
                    raise _too_large()
            histories = longer
        return law

    def _one_throw(self, index: int, air: Air) -> dict[Notes, Air]:
        mixed: dict[Notes, Air] = defaultdict(lambda: defaultdict(int))
        for start, weight in air.items():
            for noted, following in self._ways_on(index, start).items():
                sums = mixed[noted]
                for after, ways in following.items():
                    sums[after] += weight * ways
        return mixed

    def _probe(self, histories: dict[Notes, Air], index: int, budget: float) -> None:
        """Refuse at once if a few of many histories take more than their share of the budget."""
        if len(histories) >= 8 * _PROBES:
            few = dict(list(histories.items())[:: len(histories) // _PROBES | 1])
            self.ended(few, index, budget * len(few) / len(histories))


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
            raise InputError(_("{where} and failed: {error}", where=where, error=repr(error))) from error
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
