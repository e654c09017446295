"""The checks of lab 4. A bot is free in most choices, but must keep the rules, take its hits, and score."""

from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean

from wizardprob.dice import Dice
from wizardprob.exact.odds import odds
from wizardprob.faces import COLOURS, Face
from wizardprob.labs.bots import cell_of, colour_of
from wizardprob.labs.calling import CheckFailed, Submitted
from wizardprob.labs.throws import all_throws
from wizardprob.rules import NUMBERS, PLAIN, Prediction
from wizardprob.support.figures import decimal
from wizardprob.support.language import _

GAMES, LEAST_MEAN = 30, 15  # The bot that draws lots loses to nearly anything, so the score decides.
_CELLS = [Prediction(colour, number) for colour in COLOURS for number in NUMBERS]


def _positions() -> Iterator[tuple[Dice, Prediction, str, bool]]:
    """Dice, a cell, the joker colour, and whether that is a hit, for every throw."""
    for index, dice in enumerate(all_throws()):
        cell = _CELLS[index % len(_CELLS)]
        for joker in (cell.colour, Face.BLUE if cell.colour is Face.RED else Face.RED):
            yield dice, cell, joker, dice.count(cell.colour, joker) == cell.number


def check_predict(predict: Submitted) -> None:
    """A cell that is open, however few are."""
    luck = Random(1)
    for size in range(1, len(_CELLS)):
        for _sheet in range(3):
            seers, *cells = luck.sample(_CELLS, size + 1)
            for seer in (None, seers):
                cell_of(predict(cells, seer), cells)


def check_name_joker(name_joker: Submitted) -> None:
    """The colour with the most expected points for the Seer."""
    for cell in _CELLS:
        result = name_joker(cell)
        given, best = odds(cell, joker=colour_of(result)), odds(cell)
        if given.points < best.points:
            raise result.failure(
                _(
                    "That is worth {points} points on average, and {colour} is worth {best}.",
                    points=decimal(given.points),
                    colour=repr(str(best.joker)),
                    best=decimal(best.points),
                )
            )


def check_keep(keep: Submitted) -> None:
    """Dice that are there, and all of them on a hit."""
    for dice, cell, joker, is_hit in _positions():
        for throws_left in range(1, PLAIN.throws):
            result = keep(dice, cell, joker, throws_left)
            if result.kept_of(dice) != dice and is_hit:
                raise result.failure(_("These dice are a hit, so keep them all."))


def check_leave(leave: Submitted) -> None:
    """Yes or no, and yes on a hit."""
    for dice, cell, joker, is_hit in _positions():
        result = leave(dice, cell, joker)
        if not result.of_type(bool, "bool") and is_hit:
            raise result.failure(_("These dice are a hit, so leave with it."))


def check_my_bot(my_bot: Submitted) -> None:
    """A decent score against the bot that draws lots."""
    from wizardprob.coach.match import games_of

    result = my_bot()
    if not callable(result.value):
        raise result.failure(_("It should be a bot, such as make_bot returns."))

    sheets = [game.sheets[seats[0]] for game, seats in games_of([result.value, "random"], GAMES, seed=1)]
    mean = fmean(sheet.score for sheet in sheets)
    if mean < LEAST_MEAN:
        worst = min(sheets, key=lambda sheet: sheet.score)
        raise CheckFailed(
            _(
                "In {games} games against 'random' your bot scores {mean} on average, and needs {needed}. "
                "Its worst game gave {score}, with this sheet: {sheet}",
                games=GAMES,
                mean=decimal(mean),
                needed=LEAST_MEAN,
                score=worst.score,
                sheet=worst,
            )
        )


CHECKS: dict[str, Callable[[Submitted], None]] = {
    "predict": check_predict,
    "name_joker": check_name_joker,
    "keep": check_keep,
    "leave": check_leave,
    "my_bot": check_my_bot,
}
