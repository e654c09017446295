"""The Seer's possible moves with the dice on the table, ranked."""

from collections.abc import Callable
from dataclasses import InitVar, dataclass
from fractions import Fraction

from wizardprob.dice import Dice
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.strategies import Strategy, effort, hit_lumping, points_lumping
from wizardprob.exact.tree import faces_of
from wizardprob.exact.walk import walk
from wizardprob.rules import SCORE, Bet, Move, Position
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _

Source = tuple[Bet, Callable[[], Strategy], Position]


@dataclass(frozen=True, repr=False)
class Keep:
    """One move, and what it is worth when the policy plays the rest of the round.

    keep      the dice that stay
    picked    the dice that are rethrown or turned; none to score now
    turn_to   the faces that they are turned to, where a card allows that
    hit       the chance of an X after this move
    points    the expected points after this move
    cost      what it loses against the best move: in chance under 'best-hit', else in points
    """

    keep: Dice
    picked: Dice
    turn_to: Dice
    hit: Fraction
    points: Fraction
    cost: Fraction
    source: InitVar[Source]  # no field, since pandas copies every field

    def __post_init__(self, source: Source) -> None:
        vars(self)["_source"] = source

    @property
    def count(self) -> Distribution[int]:
        """The Seer's count when scoring, after this move."""
        bet, strategy, position = vars(self)["_source"]
        if not self.picked:
            return Distribution({bet.count(position.dice): 1})
        after = bet.rules.after(position, Move(self.picked, self.turn_to))
        return walk(strategy(), hit_lumping(bet), after).lying().map(bet.count)

    def __str__(self) -> str:
        if self.turn_to:
            return _("turn {picked} to {faces}", picked=self.picked, faces=self.turn_to)
        if not self.picked:
            return _("score now")
        return _("keep {dice}", dice=self.keep) if self.keep else _("rethrow all")

    def __repr__(self) -> str:
        return _(
            "{move}: exact hit {chance}, expected points {points}",
            move=self,
            chance=percent(self.hit),
            points=decimal(self.points),
        )


def ranked_options(
    bet: Bet, strategy: Callable[[], Strategy], position: Position, by_hit: bool
) -> tuple[Keep, ...]:
    """Every legal move, best first; among equally good ones, the one that the tie rule prefers."""
    legal = bet.rules.moves(position, faces_of(strategy().tree.die))
    after = {move: bet.rules.after(position, move) for move in legal if move != SCORE}
    paths = walk(strategy(), points_lumping(bet), *after.values())
    hits, points = paths.values(bet.hits), paths.values(bet.points)
    worth = {SCORE: (Fraction(bet.hits(position.dice)), Fraction(bet.points(position.dice)))}
    worth |= {move: (hits[start], points[start]) for move, start in after.items()}
    aim, other = (0, 1) if by_hit else (1, 0)
    moves = sorted(worth, key=lambda move: (-worth[move][aim], effort(move), -worth[move][other]))
    best = worth[moves[0]][aim]
    source = (bet, strategy, position)
    return tuple(Keep(position.dice - m.picked, *m, *worth[m], best - worth[m][aim], source) for m in moves)
