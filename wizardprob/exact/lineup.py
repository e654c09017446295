"""The joint law of all players' hits and points in one round. Sharing the dice, they are not independent."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import replace
from functools import cache, cached_property, reduce
from typing import TypeVar

from wizardprob.cards import Card
from wizardprob.dice import Dice
from wizardprob.exact import wording
from wizardprob.exact.die import DieLike, read_die
from wizardprob.exact.distribution import Distribution, mixture
from wizardprob.exact.odds import best_jokers
from wizardprob.exact.question import DiceLike, FoolCells, PredictionLike, Question, ask
from wizardprob.exact.strategies import (
    DEFAULT_POLICY,
    Policy,
    hit_lumping,
    on_a_hit,
    points_lumping,
)
from wizardprob.exact.tree import Lumping, finer
from wizardprob.exact.walk import Walk, walk
from wizardprob.faces import Colour
from wizardprob.rules import MAX_PLAYERS, Bet, Position, Rules, parse_predictions
from wizardprob.support.display import Listing, Shown
from wizardprob.support.figures import one_in, percent
from wizardprob.support.language import InputError, _

T = TypeVar("T", bound=Hashable)
U = TypeVar("U")
Results = tuple[T | None, ...]  # one for each player; None for those still in


def _joint(
    paths: Walk, results: Sequence[Callable[[Dice], T]], leaves: Sequence[Callable[[Position], bool]]
) -> Distribution[tuple[T, ...]]:
    """The law of all players' results, given at which positions each leaves before the Seer decides."""
    tree, everybody = paths.tree, (True,) * len(results)

    @cache
    def scored(dice: Dice, who: tuple[bool, ...]) -> Results[T]:
        return tuple(result(dice) if scores else None for result, scores in zip(results, who, strict=True))

    @cache
    def merged(earlier: Results[T], now: Results[T]) -> Results[T]:
        return tuple(new if old is None else old for old, new in zip(earlier, now, strict=True))

    @cache
    def last_throw(kept: Dice, still_in: tuple[bool, ...]) -> dict[Results[T], int]:
        law: dict[Results[T], int] = defaultdict(int)
        for dice, ways in zip(*tree.rolls(kept), strict=True):
            law[scored(dice, still_in)] += ways
        return law

    nobody: Results[T] = (None,) * len(results)
    air = {(start, nobody): 1 for start in paths.starts.values()}
    done: dict[Results[T], int] = defaultdict(int)
    for stage in paths.stages:
        leaving = {position: tuple(leave(position) for leave in leaves) for position in stage.steps}
        landed: dict[tuple[Position, Results[T]], int] = defaultdict(int)
        for (start, earlier), weight in air.items():
            for position, ways in zip(*tree.landings(start), strict=True):
                who = leaving[position] if stage.steps[position] else everybody
                landed[position, merged(earlier, scored(position.dice, who))] += weight * ways
        air = defaultdict(int)
        done = defaultdict(
            int, {outcome: weight * tree.unit * stage.ties for outcome, weight in done.items()}
        )
        for (position, earlier), weight in landed.items():
            steps = stage.steps[position]
            if not steps:
                done[earlier] += weight * stage.ties
            for after, ways in steps.items():
                air[after, earlier] += weight * ways * (stage.ties // sum(steps.values()))
    done = defaultdict(int, {outcome: weight * tree.unit for outcome, weight in done.items()})
    for (start, earlier), weight in air.items():
        for now, ways in last_throw(start.dice, tuple(result is None for result in earlier)).items():
            done[merged(earlier, now)] += weight * ways
    return Distribution(done)  # type: ignore[arg-type]


class LineUp(Shown):
    """A round's predictions, the Seer's first. Each law is computed when first asked for.

    predictions   the cells, in the order of the places of `hits` and `points`
    jokers        the joker colours assumed, each as likely as the others
    """

    _plumbing = ("note", "question", "rows")

    def __init__(self, bets: Sequence[Bet], question: Question) -> None:
        self.predictions = tuple(bet.prediction for bet in bets)
        self.question, self._bets = question, bets
        jokers = best_jokers(self.predictions[0], question)
        self.jokers = jokers if bets[1:] else jokers[:1]

    @property
    def joker(self) -> Colour | None:
        """The joker colour; None where several are equally likely, or the round has none."""
        return self.jokers[0] if len(self.jokers) == 1 else None

    @property
    def assumptions(self) -> str:
        """The policy, joker colour and all else that these odds assume, in words."""
        return wording.assumptions(self.question, self.jokers)

    def _over_jokers(self, law: Callable[[Sequence[Bet]], Distribution[T]]) -> Distribution[T]:
        cases = [law([replace(bet, joker=joker) for bet in self._bets]) for joker in self.jokers]
        return Distribution(mixture(cases), list(map(str, self.predictions)))

    def _walk(self, bets: Sequence[Bet], lumping: Callable[[Bet], Lumping]) -> Walk:
        strategy = self.question.strategy_source(bets[0])()
        return walk(strategy, reduce(finer, map(lumping, bets)), self.question.start)

    @cached_property
    def hits(self) -> Distribution[tuple[bool, ...]]:
        """Who hits, when the riders score at their first hit.

        >>> both = line_up(["red 3", "blue 1"], joker="red")
        >>> round(float(both.hits.given(lambda hits: hits[0]).chance(all)), 3)
        0.574
        """

        def law(bets: Sequence[Bet]) -> Distribution[tuple[bool, ...]]:
            leaves = [_never, *map(on_a_hit, bets[1:])]
            return _joint(self._walk(bets, hit_lumping), [bet.hits for bet in bets], leaves)

        return self._over_jokers(law)

    @cached_property
    def points(self) -> Distribution[tuple[int, ...]]:
        """Each player's points, when a rider scores as soon as staying in is not expected to bring more.

        >>> round(float(line_up(["red 3", "blue 1"]).points.map(sum).mean()), 2)
        2.86
        """

        def law(bets: Sequence[Bet]) -> Distribution[tuple[int, ...]]:
            paths = self._walk(bets, points_lumping)
            leaves = [_never, *(paths.leaving(bet.points).__contains__ for bet in bets[1:])]
            return _joint(paths, [bet.points for bet in bets], leaves)

        return self._over_jokers(law)

    def rows(self) -> list[list[str]]:
        """The hits as a table with its head, the likeliest case first."""
        rows = [[*map(str, self.predictions), _("chance"), _("1 in N")]]
        for outcome, chance in sorted(self.hits.items(), key=lambda item: -item[1]):
            rows.append([*("X" if hit else "–" for hit in outcome), percent(chance), one_in(chance)])
        return rows

    @property
    def note(self) -> str:
        """How to read the table of hits."""
        return _("X is an exact hit. The other players score at their first hit.") + " " + self.assumptions

    def _parts(self) -> list[Listing]:
        return [Listing(self.rows(), self.note, _("Who hits together"), left=len(self.predictions))]


def _never(_position: Position) -> bool:
    return False


def _for_each(given: Sequence[U] | None, default: U, players: int, name: str) -> Sequence[U]:
    if given is None:
        return [default] * players
    if isinstance(given, str) or not isinstance(given, Collection) or len(given) != players:
        raise InputError(_("{name} needs one entry for each of the {n} players.", name=name, n=players))
    return given


def line_up(
    predictions: str | Sequence[PredictionLike],
    *,
    joker: str | None = None,
    policy: Policy = DEFAULT_POLICY,
    card: str | Card | Rules | None = None,
    dice: DiceLike | None = None,
    throws_left: int | None = None,
    fools_used: Sequence[FoolCells] | None = None,
    largest_minus: Sequence[int] | None = None,
    turn_used: bool | None = None,
    locked: DiceLike | None = None,
    die: DieLike | None = None,
) -> LineUp:
    """The exact joint law of all players' `hits` and `points`, from their predictions with the Seer's first.

    The keywords are those of `odds`, but `fools_used` and `largest_minus` have one entry for each player.

    >>> line_up(["red 3", "blue 1"], joker="red").hits[True, True]
    Fraction(1573848323353231, 3427648537559040)
    """
    cells = parse_predictions(predictions)
    if not 1 <= len(cells) <= MAX_PLAYERS:
        raise InputError(_("A game takes 2 to 5 players, or one for practice, not {n}.", n=len(cells)))
    fools: Sequence[FoolCells] = _for_each(fools_used, (), len(cells), "fools_used")
    minus: Sequence[int | None] = _for_each(largest_minus, None, len(cells), "largest_minus")
    weights = None if die is None else read_die(die)  # once, as it may be an iterator
    questions = [
        ask(
            None,
            {
                "joker": joker,
                "policy": policy,
                "card": card,
                "dice": dice,
                "throws_left": throws_left,
                "turn_used": turn_used,
                "locked": locked,
                "die": weights,
                "fools_used": own_fools,
                "largest_minus": own_minus,
            },
        )
        for own_fools, own_minus in zip(fools, minus, strict=True)
    ]
    return LineUp(
        [question.bet(cell, None) for cell, question in zip(cells, questions, strict=True)], questions[0]
    )
