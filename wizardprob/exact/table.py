"""The odds of every open prediction, ranked."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, Unpack

from wizardprob.dice import outcomes
from wizardprob.exact import libraries, wording
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.odds import RiderOdds, SeerOdds, answer, best_jokers
from wizardprob.exact.question import Circumstances, PredictionLike, Question, ask
from wizardprob.exact.strategies import BestPlay, opening_value, points_lumping
from wizardprob.exact.tree import tree_of
from wizardprob.rules import CELLS, Bet, Position, Prediction, Rules, parse_prediction
from wizardprob.support.display import Listing, Shown
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _


class OddsTable(Shown, Sequence[SeerOdds | RiderOdds]):
    """The odds of each open prediction, most expected points first."""

    _plumbing = ("count", "index", "question")

    def __init__(self, cells: Iterable[Prediction], question: Question) -> None:
        self.question = question
        self._jokers = best_jokers(question.seer, question) if question.seer else ()
        rows = [
            RiderOdds(cell, question, self._jokers) if question.seer else answer(cell, question)
            for cell in cells
            if cell != question.seer
        ]
        self._rows = sorted(rows, key=lambda row: -row.points)

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def assumptions(self) -> str:
        """The policy, joker colour and all else that these odds assume, in words."""
        named = self.question.joker
        return wording.assumptions(self.question, (named,) if named else self._jokers)

    def to_frame(self) -> libraries.DataFrame:
        """A pandas DataFrame, a row for each prediction. "probability" is that of an exact hit."""
        return libraries.frame(
            {
                "prediction": [row.prediction.key for row in self],
                "colour": [row.prediction.colour.value for row in self],
                "number": [row.prediction.number for row in self],
                "joker": [row.joker and row.joker.value for row in self],
                "probability": [float(row.hit) for row in self],
                "points": [float(row.points) for row in self],
                "fraction": [row.hit for row in self],
                "points_fraction": [row.points for row in self],
            }
        )

    def figure(self) -> libraries.Figure:
        """A plotly bar chart of the expected points, with the chance of a hit on each bar."""
        from wizardprob.exact.display.law_figures import figure

        bars = {
            "type": "bar",
            "x": [str(row.prediction) for row in self],
            "y": [float(row.points) for row in self],
            "text": [percent(row.hit, 0) for row in self],
            "hovertext": [f"{_('exact hit')}: {percent(row.hit)}" for row in self],
        }
        return figure([bars], {"yaxis": {"title": {"text": _("expected points")}}})

    def _parts(self) -> list[Listing]:
        rider = self.question.seer is not None
        each_joker = not rider and self.question.rules.has_joker_colour and not self.question.joker
        cases = self._jokers if len(self._jokers) > 1 else ()
        head = [
            _("prediction"),
            _("exact hit"),
            _("expected points"),
            *([_("wizards as")] if each_joker else []),
        ]
        rows = [head + [_("hit if {colour}", colour=joker.label) for joker in cases if joker]]
        for row in self._rows:
            more = [row.joker.label] if each_joker and row.joker else []
            if cases and isinstance(row, RiderOdds):
                more = [percent(case.hit) for case in row.cases.values()]
            rows.append([str(row.prediction), percent(row.hit), decimal(row.points), *more])
        ways = _("The chance is for scoring at the first hit, the points for scoring at the best moment.")
        title = _("Your predictions {role}", role=wording.role(self.question))
        return [Listing(rows, self.assumptions + (" " + ways if rider else ""), title)]


def table(
    *,
    seer: PredictionLike | None = None,
    taken: Iterable[PredictionLike] = (),
    **given: Unpack[Circumstances],
) -> OddsTable:
    """The odds of every prediction but those `taken`, best first. The other keywords are those of `odds`.

    >>> str(table(seer="blue 4")[0].prediction)
    'blue 3'
    """
    closed = set(map(parse_prediction, taken.split(",") if isinstance(taken, str) and taken else taken))
    return OddsTable([cell for cell in CELLS if cell not in closed], ask(seer, given))


@lru_cache(maxsize=32)
def round_worth(rules: Rules, largest_minus: int = 0) -> Fraction:
    """The points that a Seer with every cell open expects from a round, with the best prediction and play."""
    bets = [Bet(cell, cell.colour, largest_minus=largest_minus, rules=rules) for cell in CELLS]
    bets += [replace(bet, joker=None) for bet in bets]
    if not rules.late_prediction:
        return max(opening_value("best-points", bet, rules.start) for bet in bets)
    first_throws = {rules.start._replace(dice=dice): ways for dice, ways in outcomes(rules.dice)}
    best: dict[Position, int] = {}
    for bet in bets:  # one at a time, as a heavy card's strategies do not fit into memory together
        play = BestPlay(tree_of(rules, points_lumping(bet)), bet.points)
        for seen in first_throws:
            worth = play.worth(play.tree.lumped(seen))
            best[seen] = max(best.get(seen, worth), worth)
    return Fraction(
        Distribution(first_throws).map(best.__getitem__).mean(), play.tree.unit**rules.start.throws_left
    )
