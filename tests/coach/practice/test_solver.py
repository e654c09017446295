from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from tests.benchmarks.solver import plain_pass, plain_round
from tests.depth import at_depth
from wizardprob.coach import advise
from wizardprob.coach.bots import play_out
from wizardprob.coach.practice import solver
from wizardprob.coach.practice.solution import SolvedPractice, choices_file, solution
from wizardprob.dice import Dice, outcomes
from wizardprob.faces import Face
from wizardprob.game import Game, Player, Setup, Sheet
from wizardprob.rules import CELLS, NUMBERS, PLAIN, Position

EMPTY = solver.pattern(cell.number for cell in CELLS), 0, 0


def sheet_with(open_cells, crosses, fools=(), fools_count_as_x=False):
    """A sheet with just these cells open, so many hits, these fool cells used, and -1 everywhere else."""
    marks = ["x"] * crosses + [f"fool {cell}" for cell in fools] + ["-1"] * len(CELLS)
    used = [cell.key for cell in CELLS if cell.key not in open_cells]
    return Sheet.parse(", ".join(map(" ".join, zip(used, marks, strict=False))), fools_count_as_x)


def exact_round(cell, joker, payoff):
    """The best play of one round in fractions, straight from the rules, over (matches, fools, others)."""
    other = next(face for face in Face if face not in (cell.colour, Face.WIZARD))
    matching = len(PLAIN.matches(cell.colour, joker))
    sides = tuple({cell.colour: matching, Face.FOOL: 1, other: 5 - matching}.get(face, 0) for face in Face)

    @cache
    def flying(position):
        thrown = PLAIN.dice - len(position.dice)
        landed = outcomes(thrown, sides)
        total = sum(ways * lying(Position(position.dice + new, position.throws_left)) for new, ways in landed)
        return Fraction(total, 6**thrown)

    @cache
    def lying(position):
        rethrows = (flying(PLAIN.after(position, move)) for move in PLAIN.moves(position) if move.picked)
        return max([payoff(position.dice), *rethrows])

    return flying(PLAIN.start)


def exact_score(sheet, known):
    """The expected final score in fractions, by playing on real sheets."""
    if sheet.finished:
        return sheet.score
    key = sheet.open_cells, sheet.fools_used, sheet.crosses
    if key not in known:
        known[key] = max(exact_predictions(sheet, known).values()) - sheet.points
    return sheet.points + known[key]


def exact_predictions(sheet, known):
    def worth(cell, joker):
        bet = sheet.bet(cell, joker)

        @cache
        def payoff(dice: Dice):
            ways = (False, True) if bet.fool_cell(dice) else (False,)
            return max(exact_score(sheet.scored(bet, dice, fool), known) for fool in ways)

        return exact_round(cell, joker, payoff)

    return {cell: max(worth(cell, cell.colour), worth(cell, None)) for cell in sheet.open_cells}


def test_the_empty_sheet_matches_an_independent_solver():
    assert solution(False)[EMPTY] == pytest.approx(33.126118, abs=5e-7)
    assert advise().expected_score == pytest.approx(solution(False)[EMPTY], abs=1e-12)


@pytest.mark.parametrize(
    ("open_cells", "crosses", "fools", "fools_count_as_x"),
    [
        (["red 1"], 8, (), False),
        (["blue 5", "red 2"], 7, (4,), False),
        (["blue 5", "red 1", "green 4"], 8, (1, 3, 5), False),
        (["yellow 3", "red 3", "green 1"], 2, (2, 4, 5), False),
        (["blue 5", "red 2"], 5, (1, 4), True),
        (["blue 4", "red 4", "green 1"], 4, (3, 4, 5), True),
    ][: at_depth(2, None)],
)
def test_small_sheets_match_exact_fractions(open_cells, crosses, fools, fools_count_as_x):
    sheet = sheet_with(open_cells, crosses, fools, fools_count_as_x)
    exact = exact_predictions(sheet, {})
    advised = {choice.action.cell: choice.expected_score for choice in advise(sheet).choices}
    assert advised == pytest.approx({cell: float(score) for cell, score in exact.items()}, abs=1e-11)
    state = solver.pattern(cell.number for cell in sheet.open_cells), solver.mask(fools), sheet.crosses
    assert sheet.points + solution(fools_count_as_x)[state] == pytest.approx(max(exact.values()), abs=1e-11)


@pytest.mark.slow
@pytest.mark.parametrize("fools_count_as_x", [False, True])
def test_the_ready_made_game_is_the_solvers_in_every_state(fools_count_as_x):
    """If this fails after a change to the rules, run scripts/solve_practice.py."""
    values, shipped = solver.solve(fools_count_as_x).values, SolvedPractice(fools_count_as_x)
    for layer in solver.layers():
        states = np.ix_(layer, *map(range, solver.SHAPE[1:]))
        assert np.abs(shipped[states] - values[layer]).max() < 1e-12
    assert choices_file(fools_count_as_x).stat().st_size < 100_000

    # The solver's bounds skip no prediction that is best, by whole throws in place of single dice.
    patterns = np.random.default_rng(1).choice(np.arange(1, solver.SHAPE[0]), 60, replace=False)
    columns = {number: solver.column(values, patterns, number, fools_count_as_x) for number in NUMBERS}
    every = [miss + plain_round(n, sides, gains) for n, (miss, gains) in columns.items() for sides in (1, 2)]
    assert np.abs(np.max(every, axis=0) - values[patterns, :, :-1].ravel()).max() < 1e-12


@pytest.mark.parametrize(
    ("fools_count_as_x", "released"),  # the numbers of events and the scores under version 0.1.0, by seed
    [
        (False, [(76, 39), (64, 40), (68, 37), (84, 33), (96, 32), (78, 36)]),
        (True, [(90, 31), (90, 29), (86, 36), (80, 27), (100, 20), (84, 35)]),
    ],
)
def test_the_expert_plays_the_practice_game_as_released(fools_count_as_x, released):
    setups = [Setup([Player("A", "expert")], seed, fools_count_as_x=fools_count_as_x) for seed in range(6)]
    games = [play_out(Game(setup)) for setup in setups]
    assert [(len(game.events), game.sheets[0].score) for game in games] == released


def test_a_value_does_not_depend_on_what_was_asked_before():
    states = tuple(np.random.default_rng(2).integers(solver.SHAPE, size=(12, 3)).T)
    one_by_one = SolvedPractice(True)
    assert list(SolvedPractice(True)[states]) == [one_by_one[state] for state in zip(*states, strict=True)]


def test_the_benchmarks_plain_pass_solves_the_same_game():
    last = np.concatenate(list(solver.layers())[:3])
    states = np.ix_(last, *map(range, solver.SHAPE[1:]))
    assert np.abs(plain_pass(False, most_open=3)[last] - solution(False)[states]).max() < 1e-12
