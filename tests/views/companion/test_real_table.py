"""A whole game on paper, with the companion beside it. The game's own engine stands for the real table."""

from random import Random

import pytest

from tests.depth import at_depth
from tests.views.companion.test_advice_and_counts import count, starred
from tests.views.companion.test_companion import now
from tests.views.device import Device
from wizardprob.coach import bot_move
from wizardprob.faces import FACES
from wizardprob.game import Game, Setup
from wizardprob.game.counting import kind_of
from wizardprob.game.events import NameJoker, Predict, Rethrow, Score, Throw
from wizardprob.views.companion.panel import Companion


def predicted(screen, real):
    """The best cell that the other rider has not taken."""
    legal = real.round.legal_cells(0)
    cell = next(choice.action.cell for choice in screen.panel.advice.choices if choice.action.cell in legal)
    return screen.tap("predict", cell.key), real.predict(cell)


def rethrown(screen, real):
    """Real dice of the kinds that the companion has left unticked are picked up."""
    shown, picked = now(screen), []
    for position in screen.panel.table.moment.picked:
        kind = kind_of(shown.faces[position], shown.kinds)
        picked.append(next(i for i, face in enumerate(real.round.faces) if face in kind and i not in picked))
    return real.apply(Rethrow(tuple(sorted(picked))))


def followed(screen, real):
    """The player's move, by the star. Staying in and rethrowing take no tap."""
    if real.phase == "predict":
        return predicted(screen, real)
    if not screen.panel.viewer.is_asked:  # Nothing was left to choose.
        return screen, real.score()
    star = starred(screen)[0]
    match star["data-do"]:
        case "joker":
            return screen.press(star), real.name_joker(star["data-value"].split("@")[0])
        case "stay":
            return screen, real.stay()
        case "rethrow":
            return screen, rethrown(screen, real)
    return screen.press(star), real.score(fool=star["data-do"] == "fool")


def told(screen, before, event, after, random):
    """What the player taps of somebody else's move, or of a throw. Some throws are miscounted at first."""
    is_in = 0 in before.still_in
    if isinstance(event, Predict) and event.seat == before.seer:
        return screen.tap("predict", event.cell.key)
    if isinstance(event, NameJoker):
        return screen.tap("joker", event.colour.value)
    if isinstance(event, Score) and event.seat == before.seer and is_in and screen.phase == "ride":
        return screen.tap("stay").tap("score")
    if isinstance(event, Throw) and is_in:
        if random.random() < 0.3:
            screen, _taps = count(screen, random.choices(FACES, k=7))
            screen = screen.tap("correct").tap("recount")
        screen, taps = count(screen, list(after.dice))
        assert taps <= 3
    return screen


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(at_depth(1, 2)))
def test_a_game_of_three_by_counts_with_slips_and_reloads_ends_with_the_sheet_on_paper(seed):
    random, device, real = Random(seed), Device(), Game(Setup(["Me", "A", "B"], seed))
    screen = device.open(Companion()).tap("company", 3)
    while not real.over:
        number = real.round.number
        screen = device.open(Companion()).tap("seer", 2 * bool(real.round.seer))
        while real.round.number == number and not real.over:
            before = real
            if real.phase != "throw" and real.actor == 0:
                screen, real = followed(screen, real)
            else:
                real = real.throw() if real.phase == "throw" else bot_move(real, "casual")
                event = real.events[len(before.events)]
                screen = told(screen, before.round, event, real.rounds[number - 1], random)
            assert not screen.failed, screen.text
        screen = screen.tap("next") if "next" in screen.values("data-do") else screen
        assert screen.panel.table.game.sheets[0] == real.sheets[0]
