"""A distribution as tables: a list of outcomes, ranges of numbers, or two-way tables of a joint law."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil
from operator import itemgetter
from typing import Any

from wizardprob.exact.written import as_written
from wizardprob.faces import FACES, Face
from wizardprob.support.charts import round_step
from wizardprob.support.display import Drawn, Listing, as_html, shaded
from wizardprob.support.figures import Number, decimal, fraction, one_in, percent, short_percent
from wizardprob.support.language import _, record
from wizardprob.support.symbols import drawn_dice

MOST_ROWS = 40
MOST_COLUMNS = 21
LIKELIEST = 15  # of more outcomes than a table has rows
_RANGES = 24
_BAR = 20  # characters of the longest bar
_LONGEST_FRACTION = 52


@dataclass(frozen=True)
class Law:
    """All that a distribution's tables and figures need. The outcomes are in their order."""

    weights: dict[Any, int]
    total: int
    labels: tuple[str, ...]
    is_in_floats: bool

    @cached_property
    def places(self) -> int:
        return places_of(self.weights)

    @cached_property
    def is_of_numbers(self) -> bool:
        return all(not isinstance(x, bool) and as_written(x) is not None for x in self.weights)

    @property
    def heads(self) -> tuple[str, ...]:
        """What each place of the outcomes is called."""
        if len(self.labels) == max(self.places, 1):
            return self.labels
        return tuple(_("place {n}", n=place) for place in range(self.places)) or (_("exactly"),)

    def chance(self, weight: int) -> Number:
        return weight / self.total if self.is_in_floats else Fraction(weight, self.total)

    def grouped(self, key: Callable[[Any], Any], labels: tuple[str, ...] = ()) -> "Law":
        """The law of a function of the outcomes."""
        weights: dict[Any, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[key(outcome)] += weight
        return replace(self, weights={x: weights[x] for x in sorted_outcomes(weights)}, labels=labels)

    def steps(self) -> list["Law"]:
        """The joint law of each place and the next."""
        pairs = pairwise(range(self.places))
        return [self.grouped(itemgetter(i, j), (self.heads[i], self.heads[j])) for i, j in pairs]

    @cached_property
    def sides(self) -> tuple["Law", "Law"]:
        """A joint law's rows and columns: all places but the last, and the last."""
        return self.grouped(itemgetter(slice(-1))), self.grouped(itemgetter(-1))


def places_of(outcomes: Collection[Any]) -> int:
    """The length of a joint law's tuples, and 0 for any other law."""
    lengths = set(map(len, outcomes)) if set(map(type, outcomes)) == {tuple} else set()
    return lengths.pop() if len(lengths) == 1 else 0


def _order(outcome: Any) -> Any:
    if isinstance(outcome, tuple):
        return tuple(map(_order, outcome))
    return FACES.index(outcome) if isinstance(outcome, Face) else getattr(outcome, "counts", outcome)


def sorted_outcomes(outcomes: Iterable[Any]) -> list[Any]:
    """The outcomes sorted, if they can be."""
    listed = list(outcomes)
    with suppress(TypeError):
        return sorted(listed, key=_order)
    return listed


def cell(outcome: Any) -> str:
    """An outcome in a table: dice are drawn, and all else is text on one line."""
    if isinstance(outcome, Face):
        return drawn_dice([outcome], outcome.label)
    if hasattr(type(outcome), "_drawn_"):
        return outcome._drawn_()  # type: ignore[no-any-return]
    if isinstance(outcome, float):
        return str(outcome).replace(".", record().decimal_mark)
    if isinstance(outcome, Fraction) and (digits := _decimals(outcome)):
        return decimal(outcome, digits)
    if type(outcome) is tuple:
        return "; ".join(map(cell, outcome))
    return " ".join(str(outcome).splitlines())


def _decimals(number: Fraction) -> int | None:
    """The places that write a number exactly, if a few do."""
    return next((digits for digits in range(7) if not 10**digits % number.denominator), None)


def listings(law: Law) -> list[Listing]:
    """The tables that show a law best."""
    tables = _joint(law) if law.places > 1 else []
    if not tables:
        is_long = len(law.weights) > MOST_ROWS
        tables = [_ranges(law) if is_long and law.is_of_numbers else _outcomes(law)]
    notes = [tables[-1].note, _("These chances are worked out in floats.") if law.is_in_floats else ""]
    return [*tables[:-1], tables[-1]._replace(note=" ".join(filter(None, notes)))]


def _outcomes(law: Law) -> Listing:
    shown, note = list(law.weights), ""
    if len(shown) > MOST_ROWS:
        shown = sorted(shown, key=law.weights.__getitem__, reverse=True)[:LIKELIEST]
        note = _(
            "The {shown} likeliest of {total} outcomes, together {chance}. map() picks out what matters.",
            shown=len(shown),
            total=decimal(len(law.weights), 0),
            chance=percent(law.chance(sum(law.weights[x] for x in shown))),
        )
    named = [(list(map(cell, x if law.places else [x])), law.weights[x]) for x in shown]
    return _with_chances(law, law.heads, named, note)


def _ranges(law: Law) -> Listing:
    """Many numbers in ranges of one width. Each end that has less than 0.01 % joins the range beside it."""
    numbers = law.grouped(as_written)
    low, high = bulk(numbers)
    step = round_step(float(high - low), _RANGES)
    step = Fraction(ceil(step)) if all(isinstance(x, int) for x in numbers.weights) else step
    members: dict[int, list[Any]] = defaultdict(list)
    for x in numbers.weights:
        members[min(max(x, low), high) // step].append(x)
    named = [([_span(xs[0], xs[-1])], sum(numbers.weights[x] for x in xs)) for xs in members.values()]
    note = _("{total} outcomes, gathered in ranges.", total=decimal(len(law.weights), 0))
    return _with_chances(law, law.labels or (_("outcome"),), named, note)


def bulk(law: Law) -> tuple[Any, Any]:
    """The lowest and the highest number, but for those at each end that have less than 0.01 % together."""

    def end(numbers: Iterable[Any]) -> Any:
        passed = 0
        for x in numbers:
            passed += law.weights[x]
            if passed * 10_000 >= law.total:
                break
        return x

    return end(law.weights), end(reversed(law.weights))


def _span(low: Any, high: Any) -> str:
    return cell(low) if low == high else _("{low} to {high}", low=cell(low), high=cell(high))


def _with_chances(law: Law, heads: tuple[str, ...], named: list[tuple[list[str], int]], note: str) -> Listing:
    """Rows with their chances. A column that would be empty, or too wide to read, is left out."""
    chances = [law.chance(weight) for _names, weight in named]
    fractions, most = list(map(fraction, chances)), max(chances)
    more = {_("chance"): list(map(percent, chances))}
    more[""] = [_bar(round(_BAR * chance / most)) for chance in chances]
    if min(chances) < 0.01:
        more[_("1 in N")] = list(map(one_in, chances))
    if all(0 < len(text) <= _LONGEST_FRACTION for text in fractions):
        more[_("fraction")] = fractions
    rows = [[*names, *figures] for (names, _weight), *figures in zip(named, *more.values(), strict=True)]
    return Listing([[*heads, *more], *rows], note, left=len(heads))


def _bar(length: int) -> Drawn:
    """A bar of characters, which no host strips."""
    bar = "█" * length
    return Drawn(bar.ljust(_BAR), bar, "text-align:left;color:#8468d8;letter-spacing:-1px")


def _joint(law: Law) -> list[Listing]:
    """One table if that fits either way round, else one for each place and the next, else none."""
    if law.places == 2 and not _fits(law):
        law = law.grouped(itemgetter(1, 0), law.heads[::-1])
    if _fits(law):
        return [_two_way(law)._replace(note=_("Each cell is the chance of its row and its column together."))]
    pairs = law.steps()
    if not all(map(_fits, pairs)):
        return []
    note = _(
        "The law has {total} outcomes, so each table shows two of its places. "
        "marginal(0, 2) shows another pair, and given() a part of the law.",
        total=decimal(len(law.weights), 0),
    )
    return [*map(_two_way, pairs[:-1]), _two_way(pairs[-1])._replace(note=note)]


def _fits(law: Law) -> bool:
    rows, columns = law.sides
    return len(rows.weights) <= MOST_ROWS and len(columns.weights) <= MOST_COLUMNS


def _two_way(law: Law) -> Listing:
    """The last place across and the others down, with the sums. The shading makes it a heat map."""
    (rows, columns), (*down, across) = law.sides, law.heads
    most = max(law.weights.values())

    def figure(weight: int) -> str:
        return short_percent(law.chance(weight))

    table = [[*(f"{head} ↓" for head in down), *map(cell, columns.weights), _("Sum")]]
    for row, row_weight in rows.weights.items():
        weights = [law.weights.get((*row, column), 0) for column in columns.weights]
        cells = [shaded(figure(weight), weight / most) for weight in weights]
        table.append([*map(_bold, map(cell, row)), *cells, _bold(figure(row_weight))])
    sums = [*map(figure, columns.weights.values()), percent(1)]
    table.append([_bold(_("Sum")), *[""] * (len(down) - 1), *map(_bold, sums)])
    title = _("Rows: {down}. Columns: {across}.", down="; ".join(down), across=across)
    return Listing(table, title=title, left=len(down))


def _bold(text: str) -> Drawn:
    return Drawn(text, f"<b>{as_html(text)}</b>")
