"""A round worked out the slow way: ordered dice, every physical move, and the rules written out again."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

RED, YELLOW, GREEN, BLUE, WIZARD, FOOL = range(6)
NAMES = ["red", "yellow", "green", "blue", "wizard", "fool"]


class Round:
    """A state is (dice, throws left, locked positions, turn used); a player (colour, number, fools)."""

    def __init__(self, rules, seer, joker, policy, minus=0):
        self.rules, self.seer, self.joker, self.policy, self.minus = rules, seer, joker, policy, minus
        for name in ("moves", "landings", "best", "chosen", "lying", "ride"):
            setattr(self, name, cache(getattr(self, name)))

    def matches(self, player, die):
        wild = {"joker": player[0] == self.joker, "none": False, "all": True}[self.rules.wizards]
        return die == player[0] or (die == WIZARD and wild)

    def surplus(self, player, dice):
        return sum(self.matches(player, die) for die in dice) - player[1]

    def hit(self, player, dice):
        return int(self.surplus(player, dice) == 0)

    def points(self, player, dice):
        if self.hit(player, dice):
            return player[1] * self.rules.stakes + self.minus * self.rules.strike_out
        if self.rules.fool_scoring and dice.count(FOOL) in {1, 2, 3, 4, 5} - set(player[2]):
            return 0
        return -abs(self.surplus(player, dice)) * self.rules.stakes

    def first_throws(self):
        throws = product(range(6), repeat=self.rules.dice)
        return [(dice, self.rules.throws - 1, frozenset(), False) for dice in throws]

    def moves(self, state):
        """(positions, faces turned to or None)."""
        dice, left, locked, turned = state
        free = [i for i, die in enumerate(dice) if i not in locked and NAMES[die] not in self.rules.sticky]
        sets = (
            [picked for size in range(1, len(free) + 1) for picked in combinations(free, size)]
            if left
            else []
        )
        rethrows = [(picked, None) for picked in sets if len(picked) <= (self.rules.max_rethrow or 99)]
        small = [picked for picked in sets if len(picked) <= self.rules.turn and not turned]
        return rethrows + [(p, faces) for p in small for faces in product(range(6), repeat=len(p))]

    def landings(self, state, move):
        (dice, left, _locked, turned), (picked, faces) = state, move
        locked = frozenset(set(range(len(dice))) - set(picked) if self.rules.kept_stay else ())
        results = [faces] if faces else product(range(6), repeat=len(picked))
        return [
            (
                tuple(new[picked.index(i)] if i in picked else die for i, die in enumerate(dice)),
                left - 1,
                locked,
                turned or bool(faces),
            )
            for new in results
        ]

    def aim(self, dice):
        return (self.hit if self.policy == "best-hit" else self.points)(self.seer, dice)

    def best(self, state):
        """The best value, and all moves that reach it; none if scoring does."""
        values = {
            move: mean(self.best(s)[0] for s in self.landings(state, move)) for move in self.moves(state)
        }
        top = max([self.aim(state[0]), *values.values()])
        return top, [] if top == self.aim(state[0]) else [move for move in values if values[move] == top]

    def chosen(self, state):
        dice, surplus = state[0], self.surplus(self.seer, state[0])
        if self.policy == "stand" or (self.policy == "keep-matches" and not surplus):
            return []
        if self.policy == "keep-matches":
            moves = [
                (picked, None)
                for picked, faces in self.moves(state)
                if not faces
                and all(self.matches(self.seer, dice[i]) == (surplus > 0) for i in picked)
                and (surplus < 0 or len(picked) <= surplus)
            ]
            return [move for move in moves if len(move[0]) == max(len(m[0]) for m in moves)]
        size = {move: (0 if move[1] else len(move[0]), len(move[0])) for move in self.best(state)[1]}
        return [move for move in size if size[move] == min(size.values())]

    def lying(self, state, throws):
        """The chances of each tuple of counts after at most `throws` more throws."""
        moves = self.chosen(state) if throws else []
        if not moves:
            return {tuple(map(state[0].count, range(6))): Fraction(1)}
        return mix([mix([self.lying(s, throws - 1) for s in self.landings(state, move)]) for move in moves])

    def ride(self, state, player, payoff, pick=None):
        """The rider's value. With `pick`, the Seer picks among all equally good moves."""
        now = getattr(self, payoff)(player, state[0])
        moves = self.best(state)[1] if pick else self.chosen(state)
        stay = [
            mean(self.ride(s, player, payoff, pick) for s in self.landings(state, move)) for move in moves
        ]
        return max(now, (pick or mean)(stay)) if stay else now


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def mix(parts):
    total = Counter()
    for part in parts:
        total.update(part)
    return {counts: chance / len(parts) for counts, chance in total.items()}
