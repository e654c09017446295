"""Every figure of the plain round, worked out in advance for a page that can only look things up."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from wizardprob.dice import FAIR, Dice
from wizardprob.exact.odds import Odds, SeerOdds, answer
from wizardprob.exact.options import Keep
from wizardprob.exact.question import Question
from wizardprob.faces import COLOURS, Colour, Face
from wizardprob.rules import CELLS, NUMBERS, Position, Prediction
from wizardprob.support.language import InputError, _


class CountedDice(NamedTuple):
    """All that the Seer's best keep depends on."""

    number: int
    own_joker: bool
    throws_left: int
    matches: int
    fools: int


class CountedKeep(NamedTuple):
    """The best move, by how many dice of each kind it keeps."""

    matches: int
    fools: int
    others: int
    option: Keep


def _check_colours_are_alike(question: Question) -> None:
    if question.die != FAIR:
        raise InputError(_("The pocket page is for the game's own dice. Leave out the die."))


def all_odds(question: Question) -> Iterator[tuple[Prediction | None, Colour | None, Prediction, Odds]]:
    """For each Seer (None: the asker), joker colour (None: the best) and cell, the odds.

    Cases that differ only by the names of the colours share one `Odds`, which is in the first such colours.
    """
    _check_colours_are_alike(question)
    known: dict[object, Odds] = {}
    for seer, joker, cell in product((None, *CELLS), (None, *COLOURS), CELLS):
        if cell != seer:
            colours = [seer and seer.colour, joker, cell.colour]
            kind = (
                seer and seer.number,
                cell.number,
                *(colour and 1 + colours.index(colour) for colour in colours),
            )
            if kind not in known:
                known[kind] = answer(cell, replace(question, seer=seer, joker=joker))
            yield seer, joker, cell, known[kind]


def all_keeps(question: Question) -> Iterator[tuple[CountedDice, CountedKeep]]:
    """The Seer's best move in every situation."""
    _check_colours_are_alike(question)
    size, own, other = question.rules.dice, Face.RED, Face.YELLOW
    throws = range(question.rules.start.throws_left, 0, -1)
    for situation in map(CountedDice._make, product(NUMBERS, (True, False), throws, *[range(size + 1)] * 2)):
        number, own_joker, left, matches, fools = situation
        if matches + fools <= size:
            dice = Dice([own] * matches + [Face.FOOL] * fools + [other] * (size - matches - fools))
            asked = replace(question, seer=None, start=Position(dice, left))
            best = SeerOdds(Prediction(own, number), asked, (own if own_joker else other,)).keeps[0]
            yield situation, CountedKeep(best.keep[own], best.keep[Face.FOOL], best.keep[other], best)
