"""Decisions in words: the table of one policy, and that of the differences between two."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from string import ascii_lowercase
from typing import Any, NamedTuple

from wizardprob.dice import Counts
from wizardprob.exact import libraries
from wizardprob.exact.display.law_tables import LIKELIEST, cell, sorted_outcomes
from wizardprob.exact.display.reduction import (
    Amount,
    DecisionRule,
    Decisions,
    Group,
    Instruction,
    Situation,
    fewest_rules,
)
from wizardprob.support.display import Drawn, Listing, Shown, as_html, filled, joined
from wizardprob.support.figures import Number, decimal, percent
from wizardprob.support.language import N_, _, either
from wizardprob.support.symbols import drawn_dice

_MANY_FACES = 3  # from which on the largest group is called "others"
_AMOUNTS = {"all": N_("all"), "exactly": "{n}", "up to": N_("up to {n}"), "all but": N_("all but {n}")}


class RuleLine(NamedTuple):
    """A row of a decision table, and the situations that it is for."""

    conditions: dict[str, str]
    moves: list[str]  # one for each policy
    situations: list[Situation]


def lines(
    decisions: Decisions, first: Collection[Any], by_pattern: bool, only_differences: bool = False
) -> tuple[Decisions, list[RuleLine]]:
    """The reduced decisions and their rows. The faces that are `first` get the first column."""
    decisions = decisions.coarsest()
    rest = _rest(decisions.groups, first)
    decisions = decisions.ordered(lambda group: (group == rest, not set(group.faces) & set(first)))
    patterns = decisions.by_pattern() if by_pattern and len(decisions.groups) > 2 else None
    decisions = patterns or decisions
    only = decisions.differing(lambda tag: any(tag.costs)) if only_differences else None
    if patterns:
        return decisions, _pattern_lines(decisions, only)
    names = [_("others") if group == rest else _name(group) for group in decisions.groups]
    return decisions, _rule_lines(decisions, fewest_rules(decisions, only), names)


def _rest(groups: Sequence[Group], first: Collection[Any]) -> Group | None:
    largest = max(groups, key=lambda group: len(group.faces))
    is_plain = len(groups) > 1 and len(largest.faces) >= _MANY_FACES and not set(largest.faces) & set(first)
    return largest if is_plain else None


def _name(group: Group) -> Drawn:
    faces = sorted_outcomes(group.faces)
    is_run = len(faces) > _MANY_FACES and all(type(face) is int for face in faces)
    if is_run and faces[-1] - faces[0] < len(faces):
        return drawn_dice(faces, _("{low} to {high}", low=faces[0], high=faces[-1]))
    return drawn_dice(faces, either(*map(cell, faces)))


def _rule_lines(decisions: Decisions, rules: Sequence[DecisionRule], names: Sequence[str]) -> list[RuleLine]:
    """A column is left out if no rule asks about it."""
    kept = [filled(_("kept for good: {faces}"), faces=name) for name in names]
    heads = [_("rethrows left"), _("turns made"), *kept, *names]
    columns = list(zip(*(situation.numbers for situation in decisions.answers), strict=True))
    spans = [range(min(column), max(column) + 1) for column in columns]
    cells = [_conditions(rule, spans) for rule in rules]
    asked = [place for place in range(len(heads)) if any(row[place] for row in cells)] or [0]
    return [
        RuleLine(
            {heads[place]: row[place] or _("any") for place in asked},
            [_at_random([_move(each, names) for each in own]) for own in rule.advice],
            rule.situations,
        )
        for rule, row in zip(rules, cells, strict=True)
    ]


def _conditions(rule: DecisionRule, spans: Sequence[range]) -> list[str]:
    """For each column the numbers that occur under the rule; nothing where it allows all."""
    columns = zip(*(situation.numbers for situation in rule.situations), strict=True)
    return [
        "" if set(span) <= set(allowed) else "–".join(map(str, sorted({min(column), max(column)})))
        for span, allowed, column in zip(spans, rule.ranges, columns, strict=True)
    ]


def _at_random(moves: Sequence[str]) -> Drawn:
    glue = _("or, at random:")
    return Drawn(f" {glue} ".join(moves), f"<br>{as_html(glue)} ".join(map(as_html, moves)))


def _move(advice: Instruction, names: Sequence[str]) -> str:
    if advice.scores:
        return _("score now")
    amounts = zip(names, advice.amounts, strict=True)
    kept = [_with_amount(name, amount) for name, amount in amounts if amount[0] != "none"]
    if any(advice.turn_to):
        faces = [
            _with_amount(name, ("exactly", n)) for name, n in zip(names, advice.turn_to, strict=True) if n
        ]
        text = _("keep {dice}, and turn the rest to {faces}")
        return filled(text, dice=joined(", ", kept or [_("no dice")]), faces=joined(", ", faces))
    return filled(_("keep {dice}"), dice=joined(", ", kept)) if kept else _("rethrow all")


def _with_amount(name: str, amount: Amount) -> Drawn:
    return joined(" ", [name, f"({_(_AMOUNTS[amount[0]], n=amount[1])})"])


def _pattern_lines(decisions: Decisions, only: set[Situation] | None) -> list[RuleLine]:
    """A row for each pattern, such as 'a a a b c', and for all throws on which it is played alike."""
    alike: dict[object, list[Situation]] = defaultdict(list)
    for situation in sorted(
        decisions.answers if only is None else only, key=lambda s: (s.dice, -s.throws_left)
    ):
        throw = None if only is None else situation.throws_left
        alike[situation.dice, decisions.answers[situation], throw].append(situation)
    rows = []
    for situations in alike.values():
        dice, lefts = situations[0].dice, ", ".join(str(s.throws_left) for s in reversed(situations))
        keeps = [answer[0].kept for answer in decisions.answers[situations[0]]]
        conditions = {_("rethrows left"): lefts, _("a, b, c … are different faces"): _letters(dice)}
        rows.append(RuleLine(conditions, [_pattern_move(dice, kept) for kept in keeps], situations))
    return rows


def _letters(counts: Counts) -> str:
    return " ".join("".join(letter * count for letter, count in zip(ascii_lowercase, counts, strict=False)))


def _pattern_move(dice: Counts, kept: Counts) -> str:
    if kept == dice:
        return _("score now")
    return _("keep {dice}", dice=_letters(kept)) if any(kept) else _("rethrow all")


class Loss(NamedTuple):
    """The chance that the second policy meets a situation, and what its move there costs the whole round."""

    chance: Fraction
    costs: tuple[Number, ...]


class Measure(NamedTuple):
    """Something that two policies are compared by, with the value of each."""

    key: str
    label: str
    is_chance: bool
    values: tuple[Number, Number]


class Comparison(Shown):
    """Where a second policy differs from the first, and what that costs.

    `cost` is what the second loses in all: "hit" and "points" for a prediction, "value" for `solve`. It is
    negative where the second is better. A row's share of it is the chance that the second policy gets there,
    times what its move loses if the first plays on. The shares add up to the cost exactly.

    >>> from wizardprob import odds
    >>> comparison = odds("red 3", policy="best-hit").policy.compare("keep-matches")
    >>> round(float(comparison.cost["hit"]), 3)
    0.028
    """

    def __init__(
        self,
        decisions: Decisions,
        rows: list[RuleLine],
        names: Sequence[str],
        measures: Sequence[Measure],
        note: str,
    ) -> None:
        self.cost = {measure.key: measure.values[0] - measure.values[1] for measure in measures}
        self._names, self._measures, self._note = names, measures, note
        losses = ([loss for s in row.situations for loss in decisions.tags[s]] for row in rows)
        summed = [(row, self._sum(own)) for row, own in zip(rows, losses, strict=True)]
        self._rows = sorted(summed, key=lambda pair: (-abs(float(pair[1].costs[0])), -pair[1].chance))

    def _sum(self, losses: Sequence[Loss]) -> Loss:
        costs = (sum((loss.costs[i] for loss in losses), Fraction()) for i in range(len(self._measures)))
        return Loss(sum((loss.chance for loss in losses), Fraction()), tuple(costs))

    def to_frame(self) -> libraries.DataFrame:
        """A pandas DataFrame of all the differences, with each one's "chance" and its share of each cost.

        >>> from wizardprob import odds
        >>> list(odds("red 3").policy.compare("stand").to_frame())[-3:]
        ['chance', 'points', 'hit']
        """
        columns = frame_columns([row for row, _loss in self._rows], self._names)
        columns["chance"] = [float(loss.chance) for _row, loss in self._rows]
        for place, measure in enumerate(self._measures):
            columns[measure.key] = [float(loss.costs[place]) for _row, loss in self._rows]
        return libraries.frame(columns)

    def _costs(self, costs: Iterable[Number]) -> list[str]:
        return [
            _difference(cost, measure.is_chance) for cost, measure in zip(costs, self._measures, strict=True)
        ]

    def _parts(self) -> list[Listing]:
        first, second = self._names
        totals = [["", first, second, _("cost")]]
        for measure, cost in zip(self._measures, self._costs(self.cost.values()), strict=True):
            values = (percent(x) if measure.is_chance else decimal(x, 3) for x in measure.values)
            totals.append([measure.label, *values, cost])
        title = _("What it costs to play {second} in place of {first}", first=first, second=second)
        if not self._rows:
            return [Listing(totals, f"{_('The two decide alike everywhere.')} {self._note}".strip(), title)]
        return [Listing(totals, self._note, title), self._differences()]

    def _differences(self) -> Listing:
        conditions, shown, rest = self._rows[0][0].conditions, self._rows[:LIKELIEST], self._rows[LIKELIEST:]
        costs = [_("cost: {measure}", measure=measure.label) for measure in self._measures]
        table = [[*conditions, *self._names, _("chance"), *costs]]
        for row, loss in shown:
            table.append(
                [*row.conditions.values(), *row.moves, percent(loss.chance), *self._costs(loss.costs)]
            )
        note = _(
            "The chance is that of getting there with {second}. Each cost is that row's share of the whole.",
            second=self._names[1],
        )
        if rest:
            costs = self._costs(self._sum([loss for _row, loss in rest]).costs)
            table.append([*["…"] * len(conditions), "", "", "", *costs])
            note += " " + more_rows(len(self._rows))
        return Listing(table, note, _("Where they differ"), left=len(conditions) + 2)


def _difference(cost: Number, is_chance: bool) -> str:
    return _("{n} pp", n=decimal(100 * cost, 2)) if is_chance else decimal(cost, 3)


def more_rows(total: int) -> str:
    """The note below a table that is cut short."""
    return _("to_frame() has all {total} rows.", total=decimal(total, 0))


def frame_columns(rows: Sequence[RuleLine], names: Sequence[str]) -> dict[str, Sequence[object]]:
    """The rows' texts, for a DataFrame."""
    cells: list[Mapping[str, str]] = [
        row.conditions | dict(zip(names, row.moves, strict=True)) for row in rows
    ]
    return {str(head): [str(row[head]) for row in cells] for head in (cells[0] if cells else names)}
