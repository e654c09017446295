from fractions import Fraction

import pytest

from wizardprob.coach.calibration import ChanceGuess, calibrate, parse_percent
from wizardprob.support.language import InputError


def guesses(*pairs):
    return [ChanceGuess(0, Fraction(guessed, 100), Fraction(exact, 100)) for guessed, exact in pairs]


def test_the_curve_has_the_means_of_each_band_and_a_certain_guess_is_in_the_top_one():
    curve = calibrate(guesses((100, 70), (10, 20), (80, 90), (0, 10), (20, 50))).curve
    assert [(100 * guessed, 100 * exact) for guessed, exact in curve] == [(5, 15), (20, 50), (90, 80)]


@pytest.mark.parametrize(
    ("pairs", "verdict"),
    [
        ([(50, 46), (20, 25)], "fine feeling"),
        ([(70, 50), (30, 50)], "about as much"),
        ([(70, 50), (50, 50)], "tend to guess too high"),
        ([(30, 50), (50, 50)], "tend to guess too low"),
    ],
)
def test_errors_that_cancel_are_not_praised(pairs, verdict):
    assert verdict in calibrate(guesses(*pairs)).verdict


@pytest.mark.parametrize("text", ["", "-1", "101", "nan", "1e2"])
def test_a_guess_is_a_percentage(text):
    with pytest.raises(InputError, match="0 to 100"):
        parse_percent(text)
