"""The odds of one prediction, for the Seer or for a rider. Each figure is computed when first asked for."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial, reduce
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack, overload

from wizardprob.dice import Counts, Dice
from wizardprob.exact import wording
from wizardprob.exact.die import check_faces, face_chances
from wizardprob.exact.display.keep_tables import Keeps
from wizardprob.exact.distribution import Distribution, mixture
from wizardprob.exact.lattice import best_value
from wizardprob.exact.options import Keep, ranked_options
from wizardprob.exact.process import Look, Process, one_for_each
from wizardprob.exact.question import Circumstances, DiceLike, PredictionLike, Question, ask
from wizardprob.exact.riding import Pick, rider_hit, rider_points
from wizardprob.exact.strategies import (
    BestPlay,
    Payoff,
    Strategy,
    hit_lumping,
    on_a_hit,
    opening_value,
    points_lumping,
)
from wizardprob.exact.tree import UNLUMPED, Lumping, finer, lumping_for, sides_of, telling_apart
from wizardprob.exact.walk import Walk, walk
from wizardprob.faces import COLOURS, Colour, Face, parse_face
from wizardprob.rules import Bet, Move, Position, Prediction, parse_prediction
from wizardprob.support.caching import sized, small
from wizardprob.support.display import Listing, Shown
from wizardprob.support.language import InputError, _, quoted

if TYPE_CHECKING:  # Few need these, so they load when they are asked for.
    from wizardprob.exact.chain import MarkovChain
    from wizardprob.exact.policy import SeerPolicy

Jokers = tuple[Colour | None, ...]


class Worth(NamedTuple):
    """The chance of an X, `hit`, and the expected `points`."""

    hit: Fraction
    points: Fraction


@dataclass(init=False, repr=False, eq=False)
class _Row:
    """The columns that `pandas.DataFrame` finds in a list of odds: it reads the fields of a dataclass."""

    prediction: Prediction
    hit: Fraction
    points: Fraction


class Odds(Shown, _Row):
    """What the Seer's and a rider's odds share: the dice, throw by throw.

    prediction   the cell that was asked about
    jokers       the joker colours assumed, each as likely as the others
    """

    count: Distribution[int]
    score: Distribution[int]
    _plumbing = ("question",)

    def __init__(self, prediction: Prediction, question: Question, jokers: Jokers) -> None:
        self.prediction = prediction
        self.jokers = jokers
        self.question = question

    @cached_property
    def _sources(self) -> list[tuple[Bet, Callable[[], Strategy]]]:
        cell, asked = self.prediction, self.question
        return [
            (asked.bet(cell, joker), asked.strategy_source(asked.seer_bet(cell, joker)))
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

    @property
    def die(self) -> Distribution[Face]:
        """The chance of each face on one die.

        >>> odds("red 3", die=dict(red=0.5, blue=0.3, fool=0.2)).die["blue"]
        Fraction(3, 10)
        """
        return face_chances(self.question.die)

    def _walk(self, strategy: Strategy, lumping: Lumping) -> Walk:
        return walk(strategy, lumping, self.question.start)

    def _throws_until(self, throw: int | None) -> int | None:
        """How many throws lead from the start to a throw of the round."""
        first, last = self.question.throw_numbers[0], self.question.rules.throws
        if throw is not None and not (isinstance(throw, Integral) and first <= throw <= last):
            raise InputError(
                _(
                    "There is no throw {given} here. Use {first} to {last}.",
                    given=quoted(throw),
                    first=first,
                    last=last,
                )
            )
        return None if throw is None else int(throw) - first + 1

    def _seer_walk(self, lumping: Lumping) -> Walk:
        """The ways that the dice can go. They are the same whichever colour the wizards are given to."""
        _bet, strategy = self._sources[0]
        return self._walk(strategy(), lumping)

    def _lying(self, lumping: Lumping, throw: int | None) -> Distribution[Dice]:
        throws = self._throws_until(throw)
        return self._seer_walk(lumping).lying(throws)

    def _process(self, lumping: Lumping) -> Process:
        return self._seer_walk(lumping).process(self.question.throw_numbers)

    @cached_property
    def throws(self) -> Distribution[int]:
        """How often the Seer throws in this round. Throws already made count, and so does turning dice.

        >>> odds("red 3").throws[3]
        Fraction(2008121, 4782969)
        """
        return self._process(telling_apart()).number_of_throws()

    def joint(self, *functions: Look) -> Distribution[tuple[Any, ...]]:
        """The joint law of what is seen after each throw, as tuples with an entry for each throw.

        Give one function of the `Dice` for each throw, or one for all. Mid-round, the first throw is that of
        the dice shown. A Seer who has scored leaves the dice lying, and equally good moves are picked as
        for `final`. A law with over about a million outcomes is refused.

        Given two fools at first, how likely is the hit? And given the hit, how many fools lay there second?

        >>> fools = lambda dice: dice["fool"]
        >>> law = odds("red 3").joint(fools, fools, lambda dice: dice.count("red", joker="red"))
        >>> law.given(lambda seen: seen[0] == 2).chance(lambda seen: seen[2] == 3)
        Fraction(127255357, 164025000)
        >>> round(float(law.given(lambda seen: seen[2] == 3).map(lambda seen: seen[1]).mean()), 2)
        1.19
        """
        _check_dice_are_known(self.question)
        looks, lumping = one_for_each(functions, self.question.throw_numbers), UNLUMPED
        with suppress(InputError):  # A function may fail on dice that it will never be given.
            lumping = reduce(finer, (lumping_for(look, self.question.rules.dice) for look in set(looks)))
        return self._process(lumping).joint(looks)

    @cached_property
    def final(self) -> Distribution[Dice]:
        """The dice at the moment the Seer scores.

        Of equally good moves the Seer takes one that rethrows the fewest dice, and picks at random among such
        sets of dice. All laws of the dice assume that.

        >>> odds("red 3", joker="blue", policy="stand").final.chance(lambda dice: dice["fool"] == 0)
        Fraction(78125, 279936)
        """
        _check_dice_are_known(self.question)
        return self._lying(UNLUMPED, None)

    def after(self, throw: int) -> Distribution[Dice]:
        """The dice after a throw of the round, counted from 1. A Seer who has scored leaves them lying.

        >>> odds("red 3").after(1).map(lambda dice: dice["fool"])[2]
        Fraction(21875, 93312)
        """
        _check_dice_are_known(self.question)
        return self._lying(UNLUMPED, throw)

    def count_after(self, throw: int) -> Distribution[int]:
        """Your count after a throw. After the last it is `count`: a rider has left at the first hit."""
        throws, is_rider = self._throws_until(throw), self.question.seer is not None
        return mixture(
            [
                self._walk(play, hit_lumping(bet))
                .lying(throws, on_a_hit(bet) if is_rider else None)
                .map(bet.count, _("count"))
                for bet, play in self._cases
            ]
        )

    def face(self, face: str, after: int | None = None) -> Distribution[int]:
        """How many dice show a face when the Seer scores, or after a throw.

        >>> odds("red 3").face("fool", after=1).mean()
        Fraction(7, 6)
        """
        _check_dice_are_known(self.question)
        shown = parse_face(face)
        return self._lying(telling_apart([shown]), after).map(lambda dice: dice[shown], shown.label)

    @cached_property
    def policy(self) -> "SeerPolicy":
        """The Seer's policy. It shows as a decision table, and `compare` sets another beside it.

        >>> policy = odds("red 3").policy
        >>> policy("r r r w f b g", throws_left=2), policy.compare("keep-matches").cost["points"] > 0
        (Dice('red red red green blue fool'), True)
        """
        from wizardprob.exact.policy import SeerPolicy

        bet = self.question.seer_bet(self.prediction, self.jokers[0])
        return SeerPolicy(self.question, bet, self._sources[0][1])

    @cached_property
    def chain(self) -> "MarkovChain":
        """The Markov chain of the Seer's matches: its `matrix`, `diagram` and `polynomial`.

        The policy must look only at the matches, as 'keep-matches' and 'best-hit' do. Else a message says why
        there is no chain.

        >>> odds("red 3", policy="keep-matches").chain.matrix()[4, 3]
        Fraction(2, 3)
        """
        from wizardprob.exact.chain import MarkovChain

        return MarkovChain(self.question, *self._cases[0])

    def _parts(self) -> list[Listing]:
        title, rows = self._summary()
        return [Listing(rows, self.assumptions, title)]

    def _summary(self) -> tuple[str, list[list[str]]]:
        title = wording.title(self.prediction, self.question)
        return title, wording.figures(self.prediction, self.question, self.hit, self.points)


@sized(small, maxsize=256)
def _best_of_free_throws(goal: str, bet: Bet, throws: int, die: Counts) -> Fraction:
    """Kept, since each of a rider's cells asks it again, for the Seer's joker colour."""
    payoff, lumping = (bet.hits, hit_lumping) if goal == "best-hit" else (bet.points, points_lumping)
    return best_value(payoff, bet.rules.dice, throws, sides_of(lumping(bet), die))


class SeerOdds(Odds):
    """The odds of the player who throws."""

    def _expect(self, goal: str, payoff: Payoff, lumping: Lumping) -> Fraction:
        start, rules, die = self.question.start, self.question.rules, self.question.die
        if self.question.policy == goal and not start.dice and rules.rethrows_are_free and not rules.turn:
            return _best_of_free_throws(goal, self._sources[0][0], start.throws_left + 1, die)
        if self.question.policy == goal and not start.dice:
            return opening_value(goal, self._sources[0][0], start, die)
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
        return self._lying(hit_lumping(bet), None).map(bet.count, _("count"))

    @cached_property
    def score(self) -> Distribution[int]:  # type: ignore[override]
        """The points of this round. Their mean is `points`.

        >>> o = odds("red 3")
        >>> o.score[3] == o.hit, o.score.mean() == o.points
        (True, True)
        """
        bet = self.question.bet(self.prediction, self.joker)
        return self._lying(points_lumping(bet), None).map(bet.points, _("points"))

    @cached_property
    def keeps(self) -> Keeps:
        """Every possible move with the dice shown, best first, each followed by the policy."""
        _check_dice_are_known(self.question)
        bet, strategy = self._sources[0]
        by_hit = self.question.policy == "best-hit"
        return Keeps(ranked_options(bet, strategy, _shown(self.question), by_hit))

    def keeping(self, keep: DiceLike, turn_to: DiceLike = ()) -> Keep:
        """What it is worth to keep these dice and rethrow the others, or turn them to `turn_to`."""
        _check_dice_are_known(self.question)
        start, kept, faces = _shown(self.question), Dice(keep), Dice(turn_to)
        if not kept <= start.dice:
            raise InputError(_("These dice are not on the table: {dice}.", dice=kept))
        check_faces(faces, self.question.die)
        self.question.rules.check(start, Move(start.dice - kept, faces))
        return next(option for option in self.keeps if (option.keep, option.turn_to) == (kept, faces))


class RiderOdds(Odds):
    """The odds of a player who lives with the Seer's dice and chooses only when to score."""

    def _mean(self, figure: Callable[[Bet, Strategy], Fraction]) -> Fraction:
        return sum((figure(*case) for case in self._cases), Fraction()) / len(self._cases)

    def _hit(self, leave_from: int, pick: Pick = None) -> Fraction:
        return self._mean(partial(rider_hit, start=self.question.start, leave_from=leave_from, pick=pick))

    def _points(self, leave_from: int) -> Fraction:
        return self._mean(partial(rider_points, start=self.question.start, leave_from=leave_from))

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
                self._walk(play, hit_lumping(bet)).lying(until=on_a_hit(bet)).map(bet.count, _("count"))
                for bet, play in self._cases
            ]
        )

    @cached_property
    def score(self) -> Distribution[int]:  # type: ignore[override]
        """The points of this round, whose mean is `points`.

        The rider scores as soon as staying in is not expected to bring more.

        >>> o = odds("blue 1", seer="red 3")
        >>> o.score.mean() == o.points
        True
        """

        def law(bet: Bet, strategy: Strategy) -> Distribution[int]:
            paths = self._walk(strategy, points_lumping(bet))
            return paths.lying(until=paths.leaving(bet.points).__contains__).map(bet.points, _("points"))

        return mixture([law(*case) for case in self._cases])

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


def _check_dice_are_known(question: Question) -> None:
    if question.by_counts:
        raise InputError(_("That needs all the dice, and only their counts are known."))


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

    def worth(joker: Colour) -> Fraction:
        case = SeerOdds(bet.prediction, naming, (joker,))
        return case.hit if question.policy == "best-hit" else case.points

    own = bet.prediction.colour
    others = tuple(joker for joker in COLOURS if joker != own)  # With any die, they are alike to the Seer.
    return (own,) if worth(own) >= worth(others[0]) else others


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

    joker               the joker colour; by default the best one for the Seer
    policy              the Seer's: 'stand', 'keep-matches', 'best-hit', 'best-points' (the default),
                        or a function of (dice, throws_left) that returns the Dice to keep
    die                 what every die is like: a list of equally likely faces, a weight for each face, or a
                        `Distribution`. The faces are the game's, in any language. One that is left out never
                        falls, and no die can be turned to it. By default each of the six is as likely
    dice                the dice on the table, mid-round
    throws_left         rethrows still allowed; by default all of them
    fools_used          your used fool cells
    seer_fools_used     those of a rider's Seer
    card                an expert card or its name; some need one of the next keywords
    largest_minus       for strike-out: the largest minus entry on your sheet, 0 for none
    seer_largest_minus  that of a rider's Seer
    turn_used           for turn-two, after the second throw: whether dice were turned
    locked              for kept-stay-kept, after the second throw: the dice that were kept before

    >>> odds("red 3", joker="red", policy="best-hit").hit
    Fraction(8399543696, 10460353203)
    >>> two_wizards = dict(red=1, yellow=1, green=1, blue=1, wizard=2, fool=1)
    >>> odds("red 5", joker="red", policy="best-hit", die=two_wizards).hit
    Fraction(54388866887951040, 79792266297612001)
    """
    return answer(parse_prediction(prediction), ask(seer, given))
