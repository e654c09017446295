"""Whatever is on the screen can be pressed, in any order, and nothing fails."""

from random import Random

import pytest

from tests.depth import at_depth
from tests.views.screen import Screen
from wizardprob.cards import load_deck
from wizardprob.game.game import Game
from wizardprob.game.setup import Player, Setup
from wizardprob.views.table.game import GamePanel
from wizardprob.views.table.round import SingleRound

CARDS = [None, *load_deck()]
ASIDE = {"leave", "download", "language"}


def wander(panel, taps, seed):
    """Taps at random, each kind of action as likely as the others, and often on the way forward."""
    random, screen, done = Random(seed), Screen(panel), set()
    for _tap in range(taps):
        buttons = [button for button in screen.buttons if button["data-do"] not in ASIDE]
        onward = [
            b for b in buttons if "data-focus" in b or (b["data-do"], "data-face" in b) == ("enter", True)
        ]
        onward = [button for button in onward if "aria-label" not in button]
        buttons = onward if onward and random.random() < 0.55 else buttons
        do = random.choice(sorted({button["data-do"] for button in buttons}))
        screen = screen.press(random.choice([button for button in buttons if button["data-do"] == do]))
        assert not screen.failed, (do, screen.text[:600])
        done.add(do)
    return done


@pytest.mark.parametrize("card", at_depth(CARDS[-1:], CARDS), ids=lambda card: card and card.name)
def test_the_table(card):
    real = CARDS.index(card) % 3 == 1
    players = ["A", Player("B", "random"), "C"][: 2 if card else 3]
    setup = Setup(players, 1, real_dice=real, first_seer=CARDS.index(card) % 2, deck=card and [card])
    assert {"predict", "undo"} <= wander(GamePanel(game=Game(setup)), at_depth(40, 60), str(card))


@pytest.mark.parametrize("card", CARDS[:: at_depth(4, 1)], ids=lambda card: card and card.name)
def test_the_round(card):
    panel = SingleRound(seed=1)
    panel.act("choose", f"card:{card.name if card else ''}")
    panel.act("choose", "role:rider" if CARDS.index(card) % 2 else "role:seer")
    assert len(wander(panel, 30, str(card))) > 2
