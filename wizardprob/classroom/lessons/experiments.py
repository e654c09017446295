"""What an experiment is, and the usual ways to show its results."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from inspect import signature
from itertools import accumulate
from math import ceil
from numbers import Real
from random import Random
from typing import Any

from wizardprob.classroom.lessons.pictures import BarsCompared, Figures, Lines, Picture, Pile, Table
from wizardprob.classroom.lessons.trials import Trial
from wizardprob.support.figures import Number, decimal, percent
from wizardprob.support.language import _

Results = Mapping[str, Sequence[int]]  # for each setting that has been tried
TrialFunction = Callable[..., Any]  # takes a Random or nothing, and gives a Trial or just its result
Chances = Mapping[int, Number]
_MOST_OUTCOMES = 40
_VISIBLE = 0.002  # the smallest chance for which a pile keeps room
_MOST_POINTS = 200  # of a line


def as_they_suit(results: Results) -> list[Picture]:
    """Shares for True and False, the mean and a histogram for numbers, and a table for anything else."""
    values: list[Any] = [value for each in results.values() for value in each]
    if not all(isinstance(value, Real) for value in values):
        return [_frequencies(results)]
    if all(isinstance(value, bool) for value in values):
        return hits(results)
    exact = {label: [Fraction(value) for value in each] for label, each in results.items()}
    means = {
        f"{_('mean')} {label}".strip(): decimal(Fraction(sum(each), len(each)))
        for label, each in exact.items()
    }
    if all(isinstance(value, int) for value in values) and max(values) - min(values) < _MOST_OUTCOMES:
        return [Figures(means), *histogram(results, _("result"), range(min(values), max(values) + 1))]
    return [Figures(means), Lines(_lines(exact), _("mean"), shares=False)]


def _frequencies(results: Results) -> Table:
    tallies = {label: Counter(map(str, values)) for label, values in results.items()}
    commonest = sum(tallies.values(), Counter[str]()).most_common(_MOST_OUTCOMES)
    rows = [[_("result"), *(label or _("Share") for label in tallies)]]
    for outcome, _count in sorted(commonest):
        rows.append([outcome, *(percent(Fraction(each[outcome], each.total())) for each in tallies.values())])
    return Table(rows, _("Relative frequencies in the simulation"))


@dataclass(frozen=True)
class Bins:
    """Where results pile up: at these `outcomes`, and at any others that come. `names` stand for 0, 1, 2…"""

    axis: str = ""
    outcomes: Sequence[int] = ()
    names: Sequence[str] = ()


def yes_or_no() -> Bins:
    """The piles of an experiment that asks a question."""
    return Bins(names=(_("no"), _("yes")))


def hit_or_not() -> Bins:
    """The piles of an experiment that plays for a prediction."""
    return Bins(names=(_("miss"), _("hit")))


def _suitable_bins(values: Sequence[object]) -> Bins | None:
    whole = [value for value in values if isinstance(value, int)]
    if not whole or len(whole) < len(values) or max(whole) - min(whole) >= _MOST_OUTCOMES:
        return None
    return yes_or_no() if all(isinstance(value, bool) for value in whole) else Bins(_("result"))


@dataclass(frozen=True)
class ExactLaw:
    """For each setting in turn, what gives the chance of each result, or just that of True.

    It is not shown before the answers to all the guesses that it `gives_away`.
    """

    by_setting: Sequence[Callable[[], Chances | Number | None]]
    gives_away: Sequence[str]

    def chances(self, setting: int) -> Chances | None:
        """The chance of each result, if it is known."""
        law = self.by_setting[setting]()
        return law if law is None or isinstance(law, Mapping) else {0: 1 - law, 1: law}


@dataclass(frozen=True)
class Experiment:
    """A simulation. `trials` plays one trial; with several by label, `choice` asks which to play."""

    description: str
    trials: TrialFunction | Mapping[str, TrialFunction]
    show: Callable[[Results], Sequence[Picture]] = as_they_suit
    choice: str = ""
    bins: Bins | None = None  # by default as the results suit
    law: ExactLaw | None = None

    @property
    def settings(self) -> list[str]:
        """The labels of the trials. A single one has an empty label."""
        return list(self.trials) if isinstance(self.trials, Mapping) else [""]

    def play(self, setting: str, luck: Random) -> Trial:
        """One trial."""
        trial = self.trials[setting] if isinstance(self.trials, Mapping) else self.trials
        outcome = trial(luck) if _takes_luck(trial) else trial()
        if isinstance(outcome, Trial):
            return outcome
        return Trial(outcome.item() if hasattr(outcome, "item") else outcome)  # numpy has its own numbers

    def pile(self, values: Sequence[int], law: Chances | None) -> Pile | None:
        """One setting's results piled up, if they are whole numbers that lie close together."""
        bins = self.bins or _suitable_bins(values)
        if bins is None:
            return None
        tally = Counter(values)
        likely = [outcome for outcome, chance in (law or {}).items() if chance >= _VISIBLE]
        ends = [*bins.outcomes, *range(len(bins.names)), *tally, *likely]
        return Pile({x: tally[x] for x in range(min(ends), max(ends) + 1)}, bins.axis, bins.names, law)

    def beside_pile(self, results: Results, setting: str, law: Chances | None) -> list[Picture]:
        """What `show` adds to a setting's pile. A single line gets the law's mean to settle at."""
        pictures: list[Picture] = []
        for picture in self.show(results) if results else ():
            is_alone = isinstance(picture, BarsCompared | Lines) and list(picture.series) == [setting]
            if is_alone and law and isinstance(picture, Lines):
                pictures.append(replace(picture, level=sum(x * chance for x, chance in law.items())))
            elif not (is_alone and isinstance(picture, BarsCompared)):
                pictures.append(picture)
        return pictures


@lru_cache(maxsize=64)
def _takes_luck(trial: TrialFunction) -> bool:
    """Whether a function has an argument without a default."""
    try:
        signature(trial).bind()
    except TypeError:
        return True
    except ValueError:  # Some built-in functions do not tell.
        pass
    return False


def running_means(results: Sequence[int | Fraction]) -> dict[int, Fraction]:
    """The mean of the first n results, for a few hundred n at most, the last one among them."""
    last = len(results)
    step = max(1, ceil(last / _MOST_POINTS))
    sums = enumerate(accumulate(results), 1)
    return {n: Fraction(total, n) for n, total in sums if n % step == 0 or n == last or n <= 20}


def shares(results: Results, what: str, level: Fraction | None = None) -> list[Picture]:
    """How often each setting succeeded so far, as a figure and as a line."""
    figures = {}
    for label, values in results.items():
        tally = _("{count} of {n}", count=decimal(sum(values), 0), n=decimal(len(values), 0))
        figures[f"{label or what} ({tally})"] = percent(Fraction(sum(values), len(values)))
    return [Figures(figures), Lines(_lines(results), what, level=level)]


def hits(results: Results) -> list[Picture]:
    """The share of hits of each setting."""
    return shares(results, _("share of hits"))


def points(results: Results) -> list[Picture]:
    """Each setting's points per round so far, as a figure and as a line."""
    what, figures = _("points per round"), {}
    for label, values in results.items():
        tally = _("rounds: {n}", n=decimal(len(values), 0))
        figures[f"{label or what} ({tally})"] = decimal(Fraction(sum(values), len(values)))
    return [Figures(figures), Lines(_lines(results), what, shares=False)]


def histogram(results: Results, axis: str, outcomes: Iterable[int]) -> list[Picture]:
    """The relative frequency of each outcome, for one or two settings."""
    shown, series = list(outcomes), {}
    for label, values in results.items():
        tally = Counter(values)
        series[label] = {outcome: Fraction(tally[outcome], len(values)) for outcome in shown}
    sizes = {label: decimal(len(values), 0) for label, values in results.items()}
    counts = "; ".join(f"{size} ({label})" if label else size for label, size in sizes.items())
    caption = _("Relative frequencies in the simulation") + ". " + _("Trials: {counts}.", counts=counts)
    return [BarsCompared(series, axis, caption)]


def _lines(results: Mapping[str, Sequence[int | Fraction]]) -> dict[str, dict[int, Fraction]]:
    return {label: running_means(values) for label, values in results.items()}
