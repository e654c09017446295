from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest

from tests.coach.practice.test_solver import sheet_with
from wizardprob import InputError
from wizardprob.coach import advise, final_scores
from wizardprob.coach.bots import play_out
from wizardprob.dice import outcomes
from wizardprob.faces import Face
from wizardprob.game import Game, Player, Setup
from wizardprob.rules import PLAIN, SCORE, Position


def mean(law):
    return sum(score * chance for score, chance in law.items())


@cache
def exact_law(sheet):
    """The final scores in fractions, by playing on real sheets and straight from the rules."""
    if sheet.finished:
        return {sheet.score: Fraction(1)}
    bets = [sheet.bet(cell, joker) for cell in sheet.open_cells for joker in (cell.colour, None)]
    return max((law_after(sheet, bet) for bet in bets), key=mean)


def law_after(sheet, bet):
    colour = bet.prediction.colour
    other = next(face for face in Face if face not in (colour, Face.WIZARD))
    kinds = {colour: len(bet.matches), Face.FOOL: 1, other: 5 - len(bet.matches)}
    sides = tuple(kinds.get(face, 0) for face in Face)

    @cache
    def flying(position):
        thrown, law = PLAIN.dice - len(position.dice), Counter()
        for new, ways in outcomes(thrown, sides):
            for score, chance in lying(Position(position.dice + new, position.throws_left)).items():
                law[score] += chance * Fraction(ways, 6**thrown)
        return law

    @cache
    def lying(position):
        ways = (False, True) if bet.fool_cell(position.dice) else (False,)
        scorings = [exact_law(sheet.scored(bet, position.dice, fool)) for fool in ways]
        moves = [move for move in PLAIN.moves(position) if move != SCORE]  # those that keep more come first
        return max([*scorings, *(flying(PLAIN.after(position, move)) for move in moves)], key=mean)

    return flying(PLAIN.start)


@pytest.mark.parametrize(
    ("open_cells", "crosses", "fools", "fools_count_as_x"),
    [
        (["red 1"], 8, (), False),
        (["green 5"], 3, (1, 2), False),
        pytest.param(["blue 5", "red 2"], 7, (1, 3, 4, 5), False, marks=pytest.mark.slow),
        pytest.param(["blue 5", "red 2"], 8, (1, 4), True, marks=pytest.mark.slow),
    ],
)
def test_small_sheets_match_exact_fractions(open_cells, crosses, fools, fools_count_as_x):
    sheet = sheet_with(open_cells, crosses, fools, fools_count_as_x)
    exact = {score: float(chance) for score, chance in exact_law(sheet).items()}
    assert dict(final_scores(sheet).items()) == pytest.approx(exact, abs=1e-12)


@pytest.mark.parametrize("fools_count_as_x", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_whole_game_has_the_solvers_mean(fools_count_as_x):
    best = advise(fools_count_as_x=fools_count_as_x).expected_score
    assert final_scores(fools_count_as_x=fools_count_as_x).mean() == pytest.approx(best, abs=1e-8)


@pytest.mark.slow
def test_the_experts_games_follow_it():
    from scipy.stats import chisquare

    games, edges = 80, [-200, 30, 34, 37, 200]
    scores = [play_out(Game(Setup([Player("A", "expert")], seed))).sheets[0].score for seed in range(games)]
    bins = [range(low, high) for low, high in pairwise(edges)]
    seen = [sum(score in each for score in scores) for each in bins]
    expected = [games * final_scores().chance(each.__contains__) for each in bins]
    assert chisquare(seen, expected).pvalue > 0.01


def test_a_finished_sheet_has_its_score():
    sheet = sheet_with(["red 1"], 9)
    assert dict(final_scores(sheet).items()) == {sheet.score: 1}


def test_a_sheet_known_by_its_totals_is_refused():
    with pytest.raises(InputError, match="which cells are open"):
        final_scores("12 points, 5 x, 8 cells")
