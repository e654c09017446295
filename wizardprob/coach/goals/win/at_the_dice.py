"""The chances after each choice once the predictions stand, by the search over joint endings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import zip_longest
from math import comb
from typing import NamedTuple

import numpy as np

from wizardprob.coach.goals.win.endings import along
from wizardprob.coach.goals.win.searching import Contest, Entrant
from wizardprob.coach.goals.win.setting import Setting
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.roster import moves_in_tree
from wizardprob.coach.round.joint import NO_EXIT
from wizardprob.coach.round.options import actions
from wizardprob.coach.round.stakes import column_of
from wizardprob.coach.round.views import kinds_of_sides, view
from wizardprob.faces import COLOURS, Colour, Face
from wizardprob.game.actions import Action
from wizardprob.game.events import NameJoker, Score, Stay
from wizardprob.game.round import Phase, Round
from wizardprob.game.sheet import CROSSES_TO_END
from wizardprob.rules import Move
from wizardprob.support.caching import sized

# The usual number of ways to leave that a rider gets, and the moves of one search up to which they get more.
# Before the riders decide there is a search for each joker colour.
_WITH_DICE = 3, 400_000
_BEFORE_THE_DICE = 2, 170_000
_HEAVY_SEARCH = 2_000_000  # moves, beyond which they get one way less
_LARGEST_TREE = 400_000  # moves, for more than one rider

Exits = tuple[int, ...]  # the endings with which a rider may leave early


class Facts(NamedTuple):
    """What else a choice leads to for one player, when all play for the win."""

    hit: float  # the chance of an exact hit that is scored
    points: float  # expected in this round
    fool: float  # the chance of a fool scoring
    others_points: float  # expected in this round, on average over the others who are still in
    wins_now: float  # the chance that the game ends with this round, and is won
    loses_now: float


class Endings(NamedTuple):
    """The joint endings of those who are searched."""

    entrants: list[Entrant]
    typical: list[int]  # those who are not: riders beyond a large tree, and players of unknown prediction
    chances: Floats  # [seat, ending of each entrant …, 1]


@sized(lambda found: found.chances.nbytes, maxsize=4)
def _endings(now: Round, seats: tuple[int, ...]) -> Endings:
    setting = Setting(now)
    entrants = [setting.entrant(seat, [column_of(now.predictions[seat])]) for seat in seats]
    unnamed = [
        seat for seat in range(len(now.sheets)) if seat not in now.predictions and now.legal_cells(seat)
    ]
    typical = [seat for seat in now.still_in if seat not in seats] + unnamed
    evaluate = setting.evaluation({seat: now.predictions[seat] for seat in now.still_in}, typical)
    pending = [player.pending for player in entrants]
    chances = evaluate(setting.tables, pending, np.array([now.next_seer()]))
    as_searched = np.ascontiguousarray(np.moveaxis(chances, 0, -2))  # This spares each search a copy.
    return Endings(entrants, typical, np.moveaxis(as_searched, -2, 0))


def _contest(
    now: Round,
    seats: tuple[int, ...],
    matches: tuple[tuple[Face, ...], ...],
    exits: tuple[Exits, ...],
    facts: Floats | None = None,
) -> Contest:
    (first, *riders), _typical, chances = _endings(now, seats)
    return Contest(now.rules, [first, *map(_leaving_with, riders, exits)], matches, chances, facts)


# One search answers for all dice, so the next decision of a round can often take it over.
_shared_contest = sized(lambda contest: contest.search.size, maxsize=6)(_contest)


class AtTheDice:
    """The search of a round for one player's decision. With `facts` it also finds that player's `Facts`."""

    def __init__(self, now: Round, deciding: int, facts: bool = False) -> None:
        self.now, self.deciding, self.with_facts = now, deciding, facts
        first = deciding if now.phase is Phase.SCORE else now.seer
        self.seats = self._searched([first, *(seat for seat in now.still_in if seat != first)])
        self.now = now = _with_crosses_taken(now, self.seats)
        any_dice = replace(Round.begin(now.sheets, now.seer, now.card), picks=now.picks, scored=now.scored)
        self._any_dice = any_dice
        self.entrants, self.typical, self.chances = _endings(any_dice, tuple(self.seats))
        self._contests: dict[object, Contest] = {}

    def _kinds(self, seats: Sequence[int]) -> int:
        """How many kinds of faces these players tell apart, at most."""
        jokers = COLOURS if self.now.phase is Phase.JOKER else [self.now.joker]
        return max(len(set(kinds_of_sides(self.now.rules, self._matches(seats, joker)))) for joker in jokers)

    def _matches(self, seats: Sequence[int], joker: Colour | None) -> list[tuple[Face, ...]]:
        return [self.now.rules.matches(self.now.predictions[seat].colour, joker) for seat in seats]

    def _searched(self, seats: list[int]) -> list[int]:
        """The seats still in, less some riders where a card makes the tree too large for them all."""
        now = self.now
        while now.phase is not Phase.SCORE and seats[2:]:
            if moves_in_tree(now.rules, self._kinds(seats)) <= _LARGEST_TREE:
                break
            spare = (seat for seat in seats[1:] if seat != self.deciding)
            seats.remove(min(spare, key=lambda seat: now.sheets[seat].score))
        return seats

    def points_needed(self) -> int | None:
        """The fewest points of this round with which the player can still win; None if any will do."""
        seat = self.deciding
        place = self.seats.index(seat)
        _seat, columns, gains = self.entrants[place].pending
        best = np.moveaxis(self.chances[seat], place, 0).reshape(len(gains.fools), -1).max(axis=1)
        points = gains.points[columns[0]]
        enough = points[best > 1e-15]
        return int(enough.min()) if len(enough) and enough.min() > points.min() and not self.typical else None

    def _facts(self, seat: int) -> Floats:
        """The `Facts` of each joint ending."""
        now, points, over = self.now, {}, np.array(any(sheet.finished for sheet in self.now.sheets))
        for axis, ((other, columns, gains), _player) in enumerate(self.entrants):
            sheet = now.sheets[other]
            points[other] = along(gains.points[columns].T, axis, len(self.seats))
            crosses = sheet.crosses + along(gains.crosses[columns].T, axis, len(self.seats))
            over = over | (crosses >= CROSSES_TO_END) | (sheet.cells_left == 1)
            if other == seat:
                fool = along(gains.fools[:, None] > 0, axis, len(self.seats))
        own, chance = points.pop(seat), self.chances[seat]
        others = reduce(np.add, points.values(), np.zeros(1)) / max(1, len(points))
        return np.array(np.broadcast_arrays(own > 0, own, fool, others, over * chance, over * (1 - chance)))

    def _exits(self) -> tuple[Exits, ...]:
        """For each rider, as many of the likeliest ways to leave as the search can afford."""
        now, riders = self.now, len(self.seats) - 1
        kinds = self._kinds(self.seats)

        def work(exits: int) -> int:
            trees = (moves_in_tree(now.rules, min(kinds, 3 + still_in)) for still_in in range(riders + 1))
            return sum(comb(riders, k) * int(exits ** (riders - k)) * moves for k, moves in enumerate(trees))

        usual, budget = _WITH_DICE if now.dice and now.phase is not Phase.JOKER else _BEFORE_THE_DICE
        affordable = (exits for exits in range(usual, 16) if riders < 2 or work(exits) <= budget)
        most = max(affordable, default=usual - (work(usual) > _HEAVY_SEARCH))
        may_leave_later = now.position.throws_left + (None in now.faces) > 1
        limited = []
        for rider in self.entrants[1:]:
            exits = _by_likelihood(rider)[:most] if may_leave_later else []
            if now.phase is Phase.RIDE and (rider.pending.seat == self.deciding or not may_leave_later):
                exits += self._present_endings(rider)
            limited.append(tuple(sorted(set(exits))))
        return tuple(limited)

    def _present_endings(self, entrant: Entrant) -> list[int]:
        """The ending for scoring the dice as they lie and, if it is open, for the fool scoring."""
        now, seat = self.now, entrant.pending.seat
        plain = entrant.player.entry[now.bet(seat).count(now.dice)]
        return [plain, entrant.player.fool[now.dice[Face.FOOL]]] if now.fool_cell(seat) else [plain]

    def contest(self, joker: Colour | None) -> Contest:
        """The search with a joker colour. Before the dice, colours that are alike share one."""
        now, matches = self.now, self._matches(self.seats, joker)
        key = tuple(matches) if now.dice else view(now.rules, tuple(matches)).die
        if key not in self._contests:
            exits = ((),) * len(self.seats[1:]) if now.phase is Phase.SCORE else self._exits()
            terms = self._any_dice, tuple(self.seats), tuple(matches), exits
            facts = self._facts(self.deciding) if self.with_facts else None
            self._contests[key] = _shared_contest(*terms) if facts is None else _contest(*terms, facts)
        return self._contests[key]

    def after(self, possible: Sequence[Action]) -> list[Floats]:
        """For each action, the chances by seat and then the facts. Riders who are still to decide answer."""
        now, seat = self.now, self.deciding
        if now.phase is Phase.JOKER:
            jokers = (action.colour for action in possible if isinstance(action, NameJoker))
            return [self.contest(joker).at(now.position)[:, 0] for joker in jokers]
        contest, place = self.contest(now.joker), self.seats.index(seat)
        endings = self._present_endings(self.entrants[place])
        worth: dict[Action, Floats] = {}
        if now.phase is Phase.RIDE:
            undecided = (other for other in now.waiting if other != seat)
            answering = tuple(self.seats.index(other) for other in undecided if other in self.seats)
            worth[Stay(seat)], leaving = contest.search.riding(now.position, place, answering)
            scorings = [leaving[ending] for ending in endings]
        else:
            scorings = [contest.search.scoring(now.dice, ending) for ending in endings]
        worth |= {Score(seat, bool(fool)): scoring for fool, scoring in enumerate(scorings)}
        if moves := [action for action in possible if isinstance(action, Move)]:
            onward = contest.search.in_the_air([now.rules.after(now.position, move) for move in moves])
            worth |= zip(moves, onward, strict=True)
        return list(contest.by_seat(np.array([worth[action] for action in possible]))[..., 0])


def _with_crosses_taken(now: Round, searched: Sequence[int]) -> Round:
    """A rider who is left out of the search, and has yet to decide, takes an X that lies there."""
    for seat in now.waiting if now.phase is Phase.RIDE else ():
        if seat in searched:
            continue
        if now.bet(seat).hits(now.dice):
            now = now.apply(Score(seat))
        elif now.sheets[seat].fools_count_as_x and now.fool_cell(seat):
            now = now.apply(Score(seat, fool=True))
    return now


def _by_likelihood(rider: Entrant) -> list[int]:
    """A rider's endings, those first that riders most often leave with: the hit, the lowest fool cell, …"""
    _seat, columns, gains = rider.pending
    fools = np.flatnonzero(gains.fools).tolist()
    plain = sorted(
        np.flatnonzero(gains.fools == 0).tolist(), key=lambda ending: -gains.points[columns[0], ending]
    )
    return [ending for pair in zip_longest(plain, fools) for ending in pair if ending is not None]


def _leaving_with(rider: Entrant, exits: Exits) -> Entrant:
    """The rider with only these exits. The first fool scoring among them stands for those that are not."""
    is_fool = rider.pending.gains.fools > 0
    stand_in = next((place for place, ending in enumerate(exits) if is_fool[ending]), NO_EXIT)
    stand_ins = np.where(is_fool, stand_in, NO_EXIT)
    stand_ins[list(exits)] = np.arange(len(exits))
    return rider._replace(player=rider.player._replace(exits=np.array(exits, np.intp), stand_ins=stand_ins))


def after_each_action(now: Round, seat: int, facts: bool = False) -> dict[Action, Floats]:
    """For each action of a player, the chances by seat and, if asked for, the player's `Facts`."""
    possible = actions(now, seat)
    return dict(zip(possible, AtTheDice(now, seat, facts).after(possible), strict=True))
