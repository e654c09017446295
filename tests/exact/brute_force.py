"""A round worked out the slow way: ordered dice, every physical move, and the rules written out again."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import lcm

RED, YELLOW, GREEN, BLUE, WIZARD, FOOL = range(6)
NAMES = ["red", "yellow", "green", "blue", "wizard", "fool"]


class Round:
    """A state is (dice, throws left, locked positions, turn used); a player (colour, number, fools)."""

    def __init__(self, rules, seer, joker, policy, minus=0, sides=range(6)):
        self.rules, self.seer, self.joker, self.policy, self.minus = rules, seer, joker, policy, minus
        self.sides = sides  # of a die, all equally likely; several may show one face
        for name in ("moves", "landings", "best", "chosen", "lying", "courses", "ride", "rider_points"):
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
        throws = product(self.sides, repeat=self.rules.dice)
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
        return rethrows + [(p, faces) for p in small for faces in product(set(self.sides), repeat=len(p))]

    def landings(self, state, move):
        (dice, left, _locked, turned), (picked, faces) = state, move
        locked = frozenset(set(range(len(dice))) - set(picked) if self.rules.kept_stay else ())
        results = [faces] if faces else product(self.sides, repeat=len(picked))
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
        if callable(self.policy):
            picked = tuple(i for i, die in enumerate(dice) if not self.policy(die, state[1]))
            return [(picked, None)] if picked and state[1] else []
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

    def courses(self, state, looks):
        """The chances of what each throw's function sees from these dice on, and of the rethrows made."""
        counts, moves = tuple(map(state[0].count, range(6))), self.chosen(state)
        if not moves:
            return {(tuple(look(counts) for look in looks), 0): Fraction(1)}
        later = mix([mix([self.courses(s, looks[1:]) for s in self.landings(state, m)]) for m in moves])
        return {((looks[0](counts), *seen), made + 1): chance for (seen, made), chance in later.items()}

    def rider_points(self, state, player):
        """The chances of a rider's points, who scores unless staying in is expected to bring more."""
        now = self.points(player, state[0])
        if now == self.ride(state, player, "points") or not self.chosen(state):
            return {now: Fraction(1)}
        moves = self.chosen(state)
        return mix([mix([self.rider_points(s, player) for s in self.landings(state, m)]) for m in moves])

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


def grouped(chances, key):
    total = Counter()
    for outcome, chance in chances.items():
        total[key(outcome)] += chance
    return dict(total)


def mix(parts):
    scale = lcm(*{chance.denominator for part in parts for chance in part.values()})
    total = Counter()
    for part in parts:
        for outcome, chance in part.items():
            total[outcome] += chance.numerator * (scale // chance.denominator)
    return {outcome: Fraction(weight, scale * len(parts)) for outcome, weight in total.items()}
