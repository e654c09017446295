"""What policies do in every situation, reduced to a few rules about the counts that matter."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations
from operator import or_
from typing import Any, Literal, NamedTuple

from wizardprob.dice import Counts

Mask = int  # a set of situations, with a bit for each
Amount = tuple[Literal["none", "all", "exactly", "up to", "all but"], int]  # of a group's dice that stay


class Situation(NamedTuple):
    """What a player decides on. `dice` and `locked` have a count for each group of faces."""

    throws_left: int
    turn_used: bool
    dice: Counts
    locked: Counts

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.throws_left, int(self.turn_used), *self.locked, *self.dice


class KeptCounts(NamedTuple):
    """The dice that stay, and those that the others are turned to, if any. To keep all is to score."""

    kept: Counts
    turn_to: Counts


Answer = tuple[KeptCounts, ...]  # a policy picks one of them at random


class Group(NamedTuple):
    """Faces that are counted together. Faces of one kind are worth the same to a policy."""

    faces: tuple[Any, ...]
    kinds: tuple[Hashable, ...]  # for each policy; None where the faces are of several


@dataclass(frozen=True)
class Decisions:
    """The answers of one or more policies, and for each situation the tags that its caller gave it."""

    groups: tuple[Group, ...]
    answers: dict[Situation, tuple[Answer, ...]]
    tags: dict[Situation, list[Any]]

    def _mapped(
        self, groups: Iterable[Group], change: Callable[[Situation, Counts], Counts]
    ) -> "Decisions | None":
        """With all counts changed; None if situations that then look the same have different answers."""
        answers: dict[Situation, tuple[Answer, ...]] = {}
        tags: dict[Situation, list[Any]] = defaultdict(list)
        for old, given in self.answers.items():
            new = Situation(old.throws_left, old.turn_used, change(old, old.dice), change(old, old.locked))
            changed = tuple(
                tuple(sorted({KeptCounts(change(old, kept), change(old, to)) for kept, to in answer}))
                for answer in given
            )
            if answers.setdefault(new, changed) != changed:
                return None
            tags[new] += self.tags.get(old, ())
        return Decisions(tuple(groups), answers, tags)

    def _joined(self, i: int, j: int) -> "Decisions | None":
        """With two groups as one, if nothing is lost: dice of different kinds must stay or go together."""
        first, second = self.groups[i], self.groups[j]
        kinds = tuple(a if a == b else None for a, b in zip(first.kinds, second.kinds, strict=True))
        for situation, given in self.answers.items():
            lying = situation.dice[i] + situation.dice[j]
            choices = (c for kind, answer in zip(kinds, given, strict=True) if kind is None for c in answer)
            if any(0 < kept[i] + kept[j] < lying or to[i] or to[j] for kept, to in choices):
                return None
        both = Group(first.faces + second.faces, kinds)
        return self._mapped(
            (*self.groups[:i], both, *self.groups[i + 1 : j], *self.groups[j + 1 :]),
            lambda _situation, n: (*n[:i], n[i] + n[j], *n[i + 1 : j], *n[j + 1 :]),
        )

    def coarsest(self) -> "Decisions":
        """With as few groups as the answers allow."""
        decisions = self
        while True:
            tries = (decisions._joined(i, j) for i, j in combinations(range(len(decisions.groups)), 2))
            if (coarser := next(filter(None, tries), None)) is None:
                return decisions
            decisions = coarser

    def ordered(self, key: Callable[[Group], Any]) -> "Decisions":
        """With the groups sorted."""
        order = sorted(range(len(self.groups)), key=lambda place: key(self.groups[place]))
        groups = [self.groups[place] for place in order]
        return self._mapped(groups, lambda _situation, counts: tuple(counts[i] for i in order)) or self

    def by_pattern(self) -> "Decisions | None":
        """With the most frequent face first, whichever it is; None if it matters which."""

        def ranked(situation: Situation, counts: Counts) -> Counts:
            kept = ([choice.kept for choice in answer] for answer in self.answers[situation])
            columns = zip(situation.dice, *(counts for each in kept for counts in each), counts, strict=True)
            return tuple(column[-1] for column in sorted(columns, reverse=True))

        return self._mapped(self.groups, ranked)

    def differing(self, matters: Callable[[Any], object]) -> set[Situation]:
        """Where the policies' answers differ, or a tag matters."""
        return {
            situation
            for situation, given in self.answers.items()
            if len(set(given)) > 1 or any(map(matters, self.tags[situation]))
        }


class Instruction(NamedTuple):
    """A choice in all the situations of a rule."""

    amounts: tuple[Amount, ...]
    turn_to: Counts
    scores: bool


class DecisionRule(NamedTuple):
    """The situations whose numbers lie in some ranges, and what each policy does in all of them."""

    ranges: tuple[range, ...]
    advice: tuple[tuple[Instruction, ...], ...]
    situations: list[Situation]


def _amounts(lying: int, kept: int, most: int) -> Iterator[Amount]:
    """Every way to say how many dice stay."""
    if not kept:
        yield "none", 0
    if kept == lying:
        yield "all", 0
        yield from (("up to", limit) for limit in range(kept + 1, most))
    if kept:
        yield from (("exactly", kept), ("up to", kept))
    if kept < lying:
        yield "all but", lying - kept


def _plainness(amount: Amount) -> tuple[int, int]:
    return ("none", "all", "exactly", "up to", "all but").index(amount[0]), amount[1]


@dataclass
class _Cover:
    """Covers situations with rules. Each starts as one situation, and grows while one advice fits it."""

    decisions: Decisions
    wanted: set[Situation]

    def __post_init__(self) -> None:
        self.situations = sorted(self.decisions.answers, key=lambda s: (s.numbers[1:], -s.throws_left))
        self.tops = [max(column) for column in zip(*(s.numbers for s in self.situations), strict=True)]
        self.masks: dict[Hashable, Mask] = defaultdict(int)
        for place, situation in enumerate(self.situations):
            amounts = (amount for slot in self._slots(situation) for amount in slot)
            facts = [*enumerate(situation.numbers), self._shape(situation), self._scores(situation), *amounts]
            for fact in [*facts, situation in self.wanted]:
                self.masks[fact] |= 1 << place

    def _shape(self, situation: Situation) -> Hashable:
        """What a rule's situations must share besides amounts: the number of choices, and their turns."""
        return "shape", *(tuple(to for _kept, to in answer) for answer in self.decisions.answers[situation])

    def _scores(self, situation: Situation) -> Hashable:
        return "scores", *(answer[0].kept == situation.dice for answer in self.decisions.answers[situation])

    def _slots(self, situation: Situation) -> list[list[tuple[int, int, int, Amount]]]:
        """For each policy, choice and group, the amounts that fit, the plainest first."""
        most = sum(situation.dice)
        return [
            [(policy, option, group, amount) for amount in sorted(_amounts(*counts, most), key=_plainness)]
            for policy, answer in enumerate(self.decisions.answers[situation])
            for option, choice in enumerate(answer)
            for group, counts in enumerate(zip(situation.dice, choice.kept, strict=True))
        ]

    @cached_property
    def _below(self) -> list[list[Mask]]:
        """For each column and number, the situations that have a smaller one there."""
        return [
            [reduce(or_, (self.masks[column, n] for n in range(number)), 0) for number in range(top + 2)]
            for column, top in enumerate(self.tops)
        ]

    def _within(self, ranges: Sequence[range]) -> Mask:
        mask = -1
        for below, numbers in zip(self._below, ranges, strict=True):
            mask &= below[numbers.stop] ^ below[numbers.start]
        return mask

    def rules(self, growing: Sequence[int], scoring_apart: bool) -> list[DecisionRule]:
        """Rules that grow along these columns, in this order."""
        rules, free = [], self.masks[True]
        while free:
            seed = self.situations[(free & -free).bit_length() - 1]
            room = free & self.masks[self._shape(seed)]
            room &= self.masks[self._scores(seed)] if scoring_apart else -1
            rules.append(self._rule(seed, self._grown(seed, room, growing)))
            free &= ~self._within(rules[-1].ranges)
        return rules

    def _grown(self, seed: Situation, room: Mask, growing: Sequence[int]) -> list[range]:
        slots = [[self.masks[amount] for amount in slot] for slot in self._slots(seed)]
        ranges = [range(number, number + 1) for number in seed.numbers]

        def widen(column: int, low: int, high: int) -> bool:
            if low < 0 or high > self.tops[column]:
                return False
            mask = self._within([*ranges[:column], range(low, high + 1), *ranges[column + 1 :]])
            if mask & ~room or not all(any(not mask & ~fits for fits in slot) for slot in slots):
                return False
            ranges[column] = range(low, high + 1)
            return True

        for column in growing:
            if not widen(column, 0, self.tops[column]):
                while widen(column, ranges[column][0], ranges[column][-1] + 1):
                    pass
                while widen(column, ranges[column][0] - 1, ranges[column][-1]):
                    pass
        return ranges

    def _rule(self, seed: Situation, ranges: Sequence[range]) -> DecisionRule:
        mask = self._within(ranges)
        inside = [s for s, bit in zip(self.situations, reversed(f"{mask:b}"), strict=False) if bit == "1"]
        amounts = (next(a[-1] for a in slot if not mask & ~self.masks[a]) for slot in self._slots(seed))
        advice = tuple(
            tuple(
                Instruction(
                    tuple(next(amounts) for _group in seed.dice),
                    choice.turn_to,
                    all(self.decisions.answers[s][policy][option].kept == s.dice for s in inside),
                )
                for option, choice in enumerate(answer)
            )
            for policy, answer in enumerate(self.decisions.answers[seed])
        )
        return DecisionRule(tuple(ranges), advice, inside)


def fewest_rules(decisions: Decisions, only: set[Situation] | None = None) -> list[DecisionRule]:
    """Few rules, of which just one holds in each situation. For `only` some, each is for one throw.

    Scoring gets rules of its own, unless that makes a whole table much longer.
    """
    cover = _Cover(decisions, set(decisions.answers) if only is None else only)
    last, *others = range(len(cover.tops) - 1, 0, -1)
    if only is not None:
        return cover.rules([last, *others], scoring_apart=True)
    orders = [last, 0, *others], [last, *others, 0]
    apart, together = (min((cover.rules(order, way) for order in orders), key=len) for way in (True, False))
    return apart if len(apart) <= 2 * len(together) else together
