"""How well a player estimates chances: each guess is set against the exact figure, not against luck."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

from wizardprob.support.language import InputError, _, quoted

BANDS = 5
CLOSE = Fraction(5, 100)


class ChanceGuess(NamedTuple):
    """One estimate of a chance."""

    seat: int
    guessed: Fraction
    exact: Fraction

    @property
    def error(self) -> Fraction:
        """By how much the guess was too high."""
        return self.guessed - self.exact


class Calibration(NamedTuple):
    """What a player's guesses add up to."""

    miss: Fraction  # the mean distance from the exact chance
    bias: Fraction  # the mean error: above zero for an optimist
    curve: tuple[tuple[Fraction, Fraction], ...]  # mean guess and mean exact chance in each band of guesses

    @property
    def verdict(self) -> str:
        """The tendency, in words."""
        if self.miss <= CLOSE:
            return _("You have a fine feeling for these chances.")
        if abs(self.bias) <= CLOSE:
            return _("Your guesses were too high about as much as too low.")
        return _("You tend to guess too high.") if self.bias > 0 else _("You tend to guess too low.")


def parse_percent(text: str) -> Fraction:
    """A guess from a whole number of percent."""
    if text not in map(str, range(101)):
        raise InputError(_("{given} is not a guess. Use a whole number from 0 to 100.", given=quoted(text)))
    return Fraction(int(text), 100)


def calibrate(guesses: Sequence[ChanceGuess]) -> Calibration:
    """The calibration of one or more guesses.

    >>> half = Fraction(1, 2)
    >>> calibrate([ChanceGuess(0, half, Fraction(1, 4)), ChanceGuess(0, half, Fraction(1))])[:2]
    (Fraction(3, 8), Fraction(-1, 8))
    """
    bands: dict[int, list[ChanceGuess]] = {}
    for guess in sorted(guesses, key=lambda guess: guess.guessed):
        bands.setdefault(min(int(guess.guessed * BANDS), BANDS - 1), []).append(guess)
    curve = [(mean([g.guessed for g in band]), mean([g.exact for g in band])) for band in bands.values()]
    errors = [guess.error for guess in guesses]
    return Calibration(mean([abs(error) for error in errors]), mean(errors), tuple(curve))
