"""What one file, worksheet or group contributes to a class's throws."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from wizardprob.dice import Counts, Dice
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN
from wizardprob.support.figures import decimal
from wizardprob.support.language import _, ngettext
from wizardprob.support.records import Check, StoredAs, Within

MAX_SOURCES = 200
MOST_IN_ORDER = 1000  # throws; enough to know a file again, and little to store
_RUN_LENGTHS = (3, 4, 6)

_AS_DIGITS = StoredAs(str, lambda digits: tuple(map(int, digits)), lambda counts: "".join(map(str, counts)))
_Totals = Annotated[
    Counts, Within(len(FACES), len(FACES)), Check(lambda counts: any(counts) and min(counts) >= 0)
]
_Throw = Annotated[_Totals, _AS_DIGITS, Check(lambda counts: sum(counts) == PLAIN.dice)]
_ThrownDice = Annotated[Dice, StoredAs(_Throw, Dice, lambda dice: dice.counts)]


@dataclass(frozen=True)
class Source:
    """What one file, worksheet or group contributed. Called totals have no single throws.

    `order` holds the first throws as they were listed, and `parts` the totals of the groups within a table.
    Both serve only to find throws that came in twice.
    """

    name: str
    counts: _Totals
    throws: Mapping[_ThrownDice, int] = field(default_factory=dict)
    order: tuple[_Throw, ...] = field(default=(), repr=False, compare=False)
    parts: frozenset[_Totals] = field(default=frozenset(), repr=False, compare=False)

    @cached_property
    def runs(self) -> dict[int, frozenset[int]]:
        """For some lengths, the hashes of all runs of so many throws."""
        return {
            length: frozenset(
                hash(self.order[end - length : end]) for end in range(length, len(self.order) + 1)
            )
            for length in _RUN_LENGTHS
        }

    @property
    def size(self) -> int:
        """The number of throws."""
        return sum(self.counts) // PLAIN.dice


def source_of(name: str, throws: Sequence[Counts], parts: Iterable[Counts] = ()) -> Source:
    """The source that holds these throws."""
    times = {Dice(counts): times for counts, times in Counter(throws).items()}
    return Source(name, total_of(throws), times, tuple(throws[:MOST_IN_ORDER]), frozenset(parts))


def total_of(rows: Iterable[Counts]) -> Counts:
    """The sum for each face."""
    times = Counter(rows).items()
    return tuple(sum(row[index] * number for row, number in times) for index in range(len(FACES)))


def distance(one: Sequence[int], other: Sequence[int]) -> int:
    """By how many dice two sets of counts differ."""
    return sum(abs(count - same) for count, same in zip(one, other, strict=True))


def amount(dice: int) -> str:
    """So many dice in words: as throws, if they are whole throws."""
    if dice % PLAIN.dice:
        return ngettext("{n} die", "{n} dice", dice, n=decimal(dice, 0))
    return ngettext("{n} throw", "{n} throws", dice // PLAIN.dice, n=decimal(dice // PLAIN.dice, 0))


def size_in_words(dice: int) -> str:
    """The size of a sample."""
    if dice % PLAIN.dice:
        return _("Dice counted: {dice}.", dice=decimal(dice, 0))
    throws = decimal(dice // PLAIN.dice, 0)
    return _("Throws: {throws}. Dice counted: {dice}.", throws=throws, dice=decimal(dice, 0))


def miscount(counts: Counts) -> str:
    """What is wrong with a group's totals if they cannot come from whole throws."""
    if not sum(counts) % PLAIN.dice:
        return ""
    return _(
        "{total} is no multiple of {dice}. It is counted, but please count again.",
        total=sum(counts),
        dice=PLAIN.dice,
    )
