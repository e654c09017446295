"""The predictions of two players: every line-up is searched, with the best answer and the best joker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from wizardprob.coach.goals.win.searching import Contest
from wizardprob.coach.goals.win.setting import Setting
from wizardprob.coach.practice.kernel import Floats
from wizardprob.coach.round.options import ValuedAction, joker_colours
from wizardprob.coach.round.plans import TIE
from wizardprob.coach.round.stakes import column_of
from wizardprob.coach.round.views import view
from wizardprob.faces import Colour
from wizardprob.game.events import Predict
from wizardprob.rules import Prediction

Lineup = tuple[Prediction, ...]  # the Seer's cell and, unless the rider sits out, the rider's
Searched = tuple[float, Colour | None]  # the Seer's chance, and the joker colour that gives it


def predictions(setting: Setting, seat: int) -> list[ValuedAction]:
    """What each cell is worth to the player."""
    now = setting.now
    cells = now.legal_cells(seat)
    lineups: dict[Prediction, list[Lineup]]
    if seat == now.seer:
        answers = now.sheets[1 - seat].open_cells
        lineups = {cell: [(cell, other) for other in answers if other != cell] or [(cell,)] for cell in cells}
    else:
        lineups = {cell: [(now.predictions[now.seer], cell)] for cell in cells}
    searched = dict(_searched(setting, [lineup for cell in cells for lineup in lineups[cell]]))
    options = []
    for cell in cells:
        lineup = min(lineups[cell], key=lambda lineup: searched[lineup][0])
        seers_chance, joker = searched[lineup]
        chances = (1 - seers_chance, seers_chance) if now.seer else (seers_chance, 1 - seers_chance)
        role = _seer_stays(lineup) == (seat == now.seer)
        joker = joker if seat == now.seer else None
        options.append(
            ValuedAction(Predict(seat, cell), chances[seat], chances[seat], joker, role, role, chances)
        )
    return options


def _seer_stays(lineup: Lineup) -> bool:
    return lineup[0].colour == lineup[-1].colour


def _searched(setting: Setting, lineups: Sequence[Lineup]) -> Iterator[tuple[Lineup, Searched]]:
    """Line-ups that the model values alike but for their numbers are searched side by side."""
    seats = setting.now.seer, 1 - setting.now.seer
    groups: dict[object, list[Lineup]] = defaultdict(list)
    for lineup in lineups:
        is_exact = setting.last_cells(dict(zip(seats, lineup, strict=False)))
        groups[lineup if is_exact else (len(lineup), _seer_stays(lineup))].append(lineup)
    for group in groups.values():
        yield from _side_by_side(setting, seats[: len(group[0])], group)


def _side_by_side(
    setting: Setting, seats: Sequence[int], group: list[Lineup]
) -> Iterator[tuple[Lineup, Searched]]:
    now, rules = setting.now, setting.now.rules
    cases = list(dict.fromkeys(tuple(map(column_of, lineup)) for lineup in group))
    entrants = [setting.entrant(seat, [case[place] for case in cases]) for place, seat in enumerate(seats)]
    evaluate = setting.evaluation(dict(zip(seats, group[0], strict=True)))
    next_seers = np.full(len(cases), seats[0] if _seer_stays(group[0]) else seats[1])
    tables = setting.tables.take(np.zeros(len(cases), np.intp))
    chances = evaluate(tables, [player.pending for player in entrants], next_seers)
    contests: dict[object, Contest] = {}

    def by_joker(colours: Sequence[Colour], joker: Colour | None) -> Floats:
        """The Seer's chance in each case. Colours that are related alike share one search."""
        matches = tuple(rules.matches(colour, joker) for colour in colours)
        seen = view(rules, matches)
        if seen.die not in contests:
            contests[seen.die] = Contest(rules, entrants, matches, chances)
        contest = contests[seen.die]
        position = seen.as_in(view(rules, contest.matches), now.position)
        return np.asarray(contest.at(position)[now.seer])

    by_colours: dict[tuple[Colour, ...], list[Searched]] = {}
    for lineup in group:
        colours = tuple(cell.colour for cell in lineup)
        if colours not in by_colours:
            jokers = sorted(joker_colours(rules), key=lambda joker: joker != colours[0])
            worth = np.array([by_joker(colours, joker) for joker in jokers])
            best = (worth >= worth.max(axis=0) - TIE).argmax(axis=0)
            by_colours[colours] = [(float(worth[row, case]), jokers[row]) for case, row in enumerate(best)]
        yield lineup, by_colours[colours][cases.index(tuple(map(column_of, lineup)))]
