"""Finding throws that came in twice: as totals and as a file, or in two versions of a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import lgamma, log
from operator import add

from wizardprob.classroom.data.sources import Source, distance, total_of
from wizardprob.dice import NO_DICE, Counts, Dice
from wizardprob.support.language import _

SAME_THROW = 0.0028  # the chance that two throws of seven fair dice are equal, rounded up
_SUSPICIOUS = log(1e-5)  # Chance alone makes two sources look this much alike at most so often.
_LEAST_THROWS = 2  # Single throws agree too often to mean anything.
_LEAST_IN_A_PART = 3
_MOST_PARTS = 20
_NAMED = 3
_LARGEST_SLIP = 10  # dice, in a sum that was made by hand


@dataclass(frozen=True, order=True)
class Overlap:
    """A source, by its index, that seems to repeat some others."""

    index: int
    others: tuple[int, ...]
    warning: str


def overlaps(sources: Sequence[Source]) -> list[Overlap]:
    """At most one warning for each source. Of two versions of a file, the shorter is the one that repeats."""
    found: dict[int, Overlap] = {}
    for index, source in enumerate(sources):
        others = [other for other in range(len(sources)) if other != index and other not in found]
        rest = [sources[other] for other in others]
        run = _run_with_total(source, rest)
        if len(run) > 1:
            summed = tuple(others[place] for place in run)
            warning = _(
                "{name} has the same totals as {others} together.",
                name=source.name,
                others=_names([sources[other] for other in summed]),
            )
            found[index] = Overlap(index, summed, warning)
        elif _is_nearly_the_sum(source, rest):
            warning = _(
                "{name} has almost the same totals as {others} together.",
                name=source.name,
                others=_names(rest),
            )
            found[index] = Overlap(index, tuple(others), warning)
    explained = {(index, other) for index, overlap in found.items() for other in overlap.others}
    for later in range(len(sources)):
        for earlier in range(later):
            small, large = sorted((later, earlier), key=lambda index: sum(sources[index].counts))
            is_new = small not in found and (large, small) not in explained
            if is_new and (warning := _warning(sources[small], sources[large])):
                found[small] = Overlap(small, (large,), warning)
    return sorted(found.values())


def _is_nearly_the_sum(source: Source, others: Sequence[Source]) -> bool:
    if source.throws or len(others) < 2:
        return False
    gap = distance(source.counts, total_of(other.counts for other in others))
    return gap <= min(_LARGEST_SLIP, sum(source.counts) / 10)


def _names(sources: Sequence[Source]) -> str:
    names = [source.name for source in sources]
    return ", ".join(names) if len(names) <= _NAMED else f"{names[0]} … {names[-1]}"


def _warning(small: Source, large: Source) -> str:
    names = {"name": small.name, "other": large.name}
    if small.throws and large.throws:
        if small.throws == large.throws and (small.size >= _LEAST_THROWS or small.name == large.name):
            return _("{name} has the same throws as {other}.", **names)
        if _likeness(small, large) > _SUSPICIOUS:
            return ""
        if _is_within(small, [large]):
            return _("All throws of {name} are also in {other}.", **names)
        return _("{name} and {other} have many throws in common.", **names)
    if small.counts == large.counts and small.size >= _LEAST_THROWS:
        return _("{name} has the same totals as {other}.", **names)
    if small.size >= _LEAST_IN_A_PART and small.counts in _parts(large, small.size):
        return _("{name} has the same totals as a part of {other}.", **names)
    return ""


def _parts(source: Source, size: int) -> Iterator[Counts]:
    """The totals of a table's groups, and of its first throws in stretches of this size."""
    yield from source.parts
    for start in range(0, min(len(source.order), size * _MOST_PARTS), size):
        yield total_of(source.order[start : start + size])


def _run_with_total(source: Source, others: Sequence[Source]) -> range:
    """The places of neighbours among the others whose counts add up to those of the source."""
    if source.size < _LEAST_THROWS:
        return range(0)
    total = NO_DICE.counts
    starts = {source.counts: 0}  # where a run began, by the running total at which it is complete
    for place, other in enumerate(others, 1):
        total = tuple(map(add, total, other.counts))
        if total in starts:
            return range(starts[total], place)
        starts[tuple(map(add, total, source.counts))] = place
    return range(0)


def _likeness(one: Source, other: Source) -> float:
    """The logarithm of a bound on the chance that unrelated throws have so much in common."""
    small, large = sorted((one, other), key=lambda source: source.size)
    if small.size < _LEAST_THROWS or not (small.throws and large.throws):
        return 0
    if large.order[: len(small.order)] == small.order and small.order:
        return min(len(small.order) * log(SAME_THROW), _SUSPICIOUS)
    shared = sum(min(times, large.throws.get(dice, 0)) for dice, times in small.throws.items())
    choices = lgamma(small.size + 1) - lgamma(shared + 1) - lgamma(small.size - shared + 1)
    in_any_order = choices + shared * log(min(1, large.size * SAME_THROW))
    lengths = [length for length, runs in small.runs.items() if not runs.isdisjoint(large.runs[length])]
    starts = max(1, len(small.order) * len(large.order))
    in_a_row = log(starts) + max(lengths, default=0) * log(SAME_THROW)
    return min(in_any_order, in_a_row)


def _pooled(sources: Sequence[Source]) -> Counter[Dice]:
    throws: Counter[Dice] = Counter()
    for source in sources:
        throws.update(source.throws)
    return throws


def _is_within(source: Source, others: Sequence[Source]) -> bool:
    return _pooled([source]) <= _pooled(others)


def repeats_within(sources: Sequence[Source]) -> Iterator[tuple[int, str, bool]]:
    """Of the tables within one file, each that repeats others: its index, the reason, and whether it is sure.

    A table that pools or copies others is the repeat. If it adds throws of its own, they are instead.
    """
    kept = dict(enumerate(sources))
    for index in sorted(kept, key=lambda index: (sources[index].size, index), reverse=True):
        source = sources[index]
        others = {other: sources[other] for other in kept if other != index}
        if index not in kept or source.size < _LEAST_THROWS or not others:
            continue
        rest = list(others.values())
        run = [rest[place] for place in _run_with_total(source, rest)]
        pool = Source("", total_of(table.counts for table in rest), _pooled(rest))
        alike = [table for table in rest if _likeness(source, table) <= _SUSPICIOUS]
        is_alike = bool(alike) or _likeness(source, pool) <= _SUSPICIOUS
        if run and (not source.throws or _is_within(source, run)):
            repeats = {index: run}
        elif not source.throws or not is_alike:
            continue
        elif _is_within(source, rest):
            repeats = {index: [table for table in rest if table in alike or _is_within(table, [source])]}
        elif pool.throws and _is_within(pool, [source]):
            repeats = {other: [source] for other in others if others[other].throws}
        else:
            del kept[index]
            yield (
                index,
                _("It repeats throws of {others}, but also has others.", others=_names(alike or rest)),
                False,
            )
            continue
        for repeat, origin in repeats.items():
            del kept[repeat]
            yield (
                repeat,
                _("left out, because its throws are counted in {others}.", others=_names(origin or rest)),
                True,
            )
