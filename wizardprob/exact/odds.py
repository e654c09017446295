"""The odds of one prediction, for the Seer or for a rider. Each figure is computed when first asked for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, Unpack, overload

from wizardprob.dice import Dice
from wizardprob.exact import wording
from wizardprob.exact.distribution import Distribution, mixture
from wizardprob.exact.lattice import best_value
from wizardprob.exact.options import Keep, ranked_options
from wizardprob.exact.policies import (
    BestPlay,
    Payoff,
    Strategy,
    hit_lumping,
    points_lumping,
    strategy_for,
    strategy_source,
)
from wizardprob.exact.question import Circumstances, DiceLike, PredictionLike, Question, ask
from wizardprob.exact.tree import UNLUMPED, Lumping, sides_of, telling_apart
from wizardprob.exact.walk import Walk, walk
from wizardprob.faces import COLOURS, Colour, parse_face
from wizardprob.rules import Bet, Move, Position, Prediction, parse_prediction
from wizardprob.support.figures import columns, html_table
from wizardprob.support.language import InputError, _, quoted

Jokers = tuple[Colour | None, ...]


class Worth(NamedTuple):
    """The chance of an X and the expected points."""

    hit: Fraction
    points: Fraction


@dataclass(init=False, repr=False, eq=False)
class _Row:
    """The columns that `pandas.DataFrame` finds in a list of odds: it reads the fields of a dataclass."""

    prediction: Prediction
    hit: Fraction
    points: Fraction


class Odds(_Row):
    """What the Seer's and a rider's odds share: the dice, throw by throw."""

    count: Distribution[int]

    def __init__(self, prediction: Prediction, question: Question, jokers: Jokers) -> None:
        self.prediction = prediction
        self.jokers = jokers  # the joker colours assumed, each as likely as the others
        self.question = question

    @cached_property
    def _sources(self) -> list[tuple[Bet, Callable[[], Strategy]]]:
        cell, asked = self.prediction, self.question
        return [
            (asked.bet(cell, joker), strategy_source(asked.policy, asked.seer_bet(cell, joker)))
            for joker in self.jokers
        ]

    @property
    def _cases(self) -> list[tuple[Bet, Strategy]]:
        """For each joker colour, the asker's bet and the Seer's strategy."""
        return [(bet, strategy()) for bet, strategy in self._sources]

    @property
    def joker(self) -> Colour | None:
        """The joker colour; None where several are equally likely, or the round has none."""
        return self.jokers[0] if len(self.jokers) == 1 else None

    @property
    def assumptions(self) -> str:
        """The policy, joker colour and all else that these odds assume, in words."""
        return wording.assumptions(self.question, self.jokers)

    def _walk(self, strategy: Strategy, lumping: Lumping) -> Walk:
        return walk(strategy, lumping, self.question.start)

    def _throws_until(self, throw: int | None) -> int | None:
        """How many throws lead from the start to a throw of the round."""
        start, last = self.question.start, self.question.rules.throws
        first = last - start.throws_left if start.dice else 1
        if throw is not None and not (isinstance(throw, int) and first <= throw <= last):
            raise InputError(
                _(
                    "There is no throw {given} here. Use {first} to {last}.",
                    given=quoted(throw),
                    first=first,
                    last=last,
                )
            )
        return None if throw is None else throw - first + 1

    def _lying(self, lumping: Lumping, throw: int | None) -> Distribution[Dice]:
        throws = self._throws_until(throw)
        return mixture([self._walk(strategy, lumping).lying(throws) for _bet, strategy in self._cases])

    @cached_property
    def final(self) -> Distribution[Dice]:
        """The dice at the moment the Seer scores."""
        return self._lying(UNLUMPED, None)

    def after(self, throw: int) -> Distribution[Dice]:
        """The dice after a throw of the round, counted from 1. A Seer who has scored leaves them lying."""
        return self._lying(UNLUMPED, throw)

    def count_after(self, throw: int) -> Distribution[int]:
        """Your count after a throw. After the last it is `count`: a rider has left at the first hit."""
        throws, is_rider = self._throws_until(throw), self.question.seer is not None
        return mixture(
            [
                self._walk(play, hit_lumping(bet))
                .lying(throws, bet.hits if is_rider else None)
                .map(bet.count)
                for bet, play in self._cases
            ]
        )

    def face(self, face: str, after: int | None = None) -> Distribution[int]:
        """How many dice show a face when the Seer scores, or after a throw."""
        shown = parse_face(face)
        return self._lying(telling_apart([shown]), after).map(lambda dice: dice[shown])

    def __repr__(self) -> str:
        title, rows = self._summary()
        return f"{title}\n{columns(rows)}\n{self.assumptions}"

    def _repr_html_(self) -> str:
        title, rows = self._summary()
        return html_table(rows, self.assumptions, title)

    def _summary(self) -> tuple[str, list[list[str]]]:
        title = wording.title(self.prediction, self.question)
        return title, wording.figures(self.prediction, self.question, self.hit, self.points)


class SeerOdds(Odds):
    """The odds of the player who throws."""

    def _expect(self, goal: str, payoff: Payoff, lumping: Lumping) -> Fraction:
        start = self.question.start
        rules = self.question.rules
        if self.question.policy == goal and not start.dice and rules.rethrows_are_free and not rules.turn:
            return best_value(payoff, rules.dice, start.throws_left + 1, sides_of(lumping))
        if self.question.policy == goal and not start.dice:
            return opening_value(goal, self._sources[0][0], start)
        strategy = self._cases[0][1]
        if self.question.policy == goal and isinstance(strategy, BestPlay):
            return strategy.value(start)
        return self._walk(strategy, lumping).values(payoff)[start]

    @cached_property
    def hit(self) -> Fraction:  # type: ignore[override]
        """The chance of exactly the predicted count."""
        bet = self.question.bet(self.prediction, self.joker)
        return self._expect("best-hit", bet.hits, hit_lumping(bet))

    @cached_property
    def points(self) -> Fraction:  # type: ignore[override]
        """The expected points of this round."""
        bet = self.question.bet(self.prediction, self.joker)
        return self._expect("best-points", bet.points, points_lumping(bet))

    @cached_property
    def count(self) -> Distribution[int]:  # type: ignore[override]
        """The Seer's count when scoring."""
        bet = self.question.bet(self.prediction, self.joker)
        return self._lying(hit_lumping(bet), None).map(bet.count)

    @cached_property
    def keeps(self) -> tuple[Keep, ...]:
        """Every possible move with the dice shown, best first, each followed by the policy."""
        bet, strategy = self._sources[0]
        return ranked_options(bet, strategy, _shown(self.question), by_hit=self.question.policy == "best-hit")

    def keeping(self, keep: DiceLike, turn_to: DiceLike = ()) -> Keep:
        """What it is worth to keep these dice and rethrow the others, or turn them to `turn_to`."""
        start, kept, faces = _shown(self.question), Dice(keep), Dice(turn_to)
        if not kept <= start.dice:
            raise InputError(_("These dice are not on the table: {dice}.", dice=kept))
        self.question.rules.check(start, Move(start.dice - kept, faces))
        return next(option for option in self.keeps if (option.keep, option.turn_to) == (kept, faces))


class RiderOdds(Odds):
    """The odds of a player who lives with the Seer's dice and chooses only when to score."""

    def _mean(self, figure: Callable[[Bet, Strategy], Fraction]) -> Fraction:
        return sum((figure(*case) for case in self._cases), Fraction()) / len(self._cases)

    def _hit(self, leave_from: int, pick: Callable[[Iterable[int]], int] | None = None) -> Fraction:
        def figure(bet: Bet, strategy: Strategy) -> Fraction:
            paths = walk(strategy, hit_lumping(bet), self.question.start, any_size=pick is not None)
            return paths.values(bet.hits, leave_from, pick)[self.question.start]

        return self._mean(figure)

    def _points(self, leave_from: int) -> Fraction:
        def figure(bet: Bet, strategy: Strategy) -> Fraction:
            return self._walk(strategy, points_lumping(bet)).values(bet.points, leave_from)[
                self.question.start
            ]

        return self._mean(figure)

    @cached_property
    def hit(self) -> Fraction:  # type: ignore[override]
        """The chance of an X when scoring at the first hit."""
        return self._hit(0)

    @cached_property
    def points(self) -> Fraction:  # type: ignore[override]
        """The expected points when scoring at the best moment for points."""
        return self._points(0)

    @cached_property
    def hit_range(self) -> tuple[Fraction, Fraction] | None:
        """The lowest and highest `hit` over the Seer's equally good moves; None but under a best-* policy."""
        return (self._hit(0, min), self._hit(0, max)) if isinstance(self._cases[0][1], BestPlay) else None

    @cached_property
    def count(self) -> Distribution[int]:  # type: ignore[override]
        """The rider's count when scoring at the first hit, or else with the Seer."""
        return mixture(
            [
                self._walk(play, hit_lumping(bet)).lying(until=bet.hits).map(bet.count)
                for bet, play in self._cases
            ]
        )

    @cached_property
    def cases(self) -> dict[Colour | None, "RiderOdds"]:
        """The odds for each joker colour assumed."""
        return {joker: RiderOdds(self.prediction, self.question, (joker,)) for joker in self.jokers}

    @cached_property
    def score_now(self) -> Worth:
        """What the dice shown are worth as they lie."""
        dice = _shown(self.question).dice
        hit = self._mean(lambda bet, _play: Fraction(bet.hits(dice)))
        return Worth(hit, self._mean(lambda bet, _play: Fraction(bet.points(dice))))

    @cached_property
    def stay(self) -> Worth:
        """What it is worth to let the dice shown pass. If the Seer scores them, so does the rider."""
        _shown(self.question)
        return Worth(self._hit(1), self._points(1))

    @property
    def should_score(self) -> bool:
        """Whether scoring now brings at least as many points as staying in is expected to."""
        return self.score_now.points >= self.stay.points

    def _summary(self) -> tuple[str, list[list[str]]]:
        title, rows = super()._summary()
        if len(self.jokers) > 1:
            rows += [
                row
                for joker, case in self.cases.items()
                for row in wording.case(joker, case.hit, case.points)
            ]
        return title, rows


def opening_value(goal: str, bet: Bet, start: Position) -> Fraction:
    """The Seer's value under a best-* policy before any throw, shared by colours that are alike."""
    colour, sticky = bet.prediction.colour, bet.rules.sticky
    first = next(other for other in COLOURS if (other in sticky) == (colour in sticky))
    joker = first if bet.joker == colour else None
    return _best_value(
        goal, replace(bet, prediction=Prediction(first, bet.prediction.number), joker=joker), start
    )


@lru_cache(maxsize=256)
def _best_value(goal: str, bet: Bet, start: Position) -> Fraction:
    strategy = strategy_for(goal, bet)
    assert isinstance(strategy, BestPlay)
    return strategy.value(start)


def _shown(question: Question) -> Position:
    if len(question.start.dice) < question.rules.dice:
        raise InputError(_("That needs the dice on the table. Give them, as in dice='r r w f b g y'."))
    return question.start


def best_jokers(prediction: Prediction, question: Question) -> Jokers:
    """The joker colours that are best for the Seer, as seen when they are named; the own one on a tie."""
    if question.joker or not question.rules.has_joker_colour:
        return (question.joker,)
    bet = question.seer_bet(prediction, None)
    start = question.start
    naming = question.as_seer(question.rules.start if start.dice and not bet.rules.late_prediction else start)
    cases = {joker: SeerOdds(bet.prediction, naming, (joker,)) for joker in COLOURS}
    worth = {
        joker: case.hit if question.policy == "best-hit" else case.points for joker, case in cases.items()
    }
    best = tuple(joker for joker in COLOURS if worth[joker] == max(worth.values()))
    return (bet.prediction.colour,) if bet.prediction.colour in best else best


def answer(prediction: Prediction, question: Question) -> SeerOdds | RiderOdds:
    """The odds of a prediction in a checked situation."""
    if prediction == question.seer:
        raise InputError(_("The Seer has predicted {cell} already. Choose another cell.", cell=prediction))
    jokers = best_jokers(prediction, question)
    return (
        RiderOdds(prediction, question, jokers)
        if question.seer
        else SeerOdds(prediction, question, jokers[:1])
    )


@overload
def odds(prediction: PredictionLike, *, seer: None = None, **given: Unpack[Circumstances]) -> SeerOdds: ...
@overload
def odds(
    prediction: PredictionLike, *, seer: PredictionLike, **given: Unpack[Circumstances]
) -> RiderOdds: ...
def odds(
    prediction: PredictionLike, *, seer: PredictionLike | None = None, **given: Unpack[Circumstances]
) -> Odds:
    """The exact odds of a prediction: the Seer's own or, given the Seer's prediction as `seer`, a rider's.

    joker            the joker colour; by default the best one for the Seer
    policy           the Seer's: 'stand', 'keep-matches', 'best-hit', 'best-points' (the default),
                     or a function of (dice, throws_left) that returns the Dice to keep
    dice             the dice on the table, mid-round
    throws_left      rethrows still allowed; by default all of them
    fools_used       your used fool cells; `seer_fools_used` are those of a rider's Seer
    card             an expert card or its name; some need `largest_minus`, `turn_used` or `locked`

    >>> odds("red 3", joker="red", policy="best-hit").hit
    Fraction(8399543696, 10460353203)
    """
    return answer(parse_prediction(prediction), ask(seer, given))
