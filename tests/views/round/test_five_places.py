"""The table, the companion, a single round, a puzzle and a room ask the same question in the same way."""

from unittest.mock import Mock

import pytest

from tests.views.screen import Screen
from wizardprob.cards import find_card
from wizardprob.game import Game, Setup
from wizardprob.state.puzzles.position import PuzzlePosition
from wizardprob.state.puzzles.records import Puzzle
from wizardprob.state.room.members import GAME, join
from wizardprob.state.room.room import Room
from wizardprob.state.room.shared_table import KeptGame
from wizardprob.state.room.visitor import Visitor
from wizardprob.state.table.saving import kept_help
from wizardprob.state.table.table import GameTable
from wizardprob.support.records import write
from wizardprob.views.companion.panel import Companion
from wizardprob.views.puzzles.panel import PuzzlesPanel
from wizardprob.views.room.table import TablePanel
from wizardprob.views.table.game import GamePanel
from wizardprob.views.table.round import SingleRound

DICE = ["red", "wizard", "blue", "blue", "green", "yellow", "fool"]
MOVES = ("turning", "fool", "score", "stay", "rethrow")


def position(rider, card):
    """The Seer has predicted red 3 and named red; a rider, blue 2."""
    deck = [find_card(card)] if card else None
    game = Game(Setup(["A", "B"][: 1 + rider], real_dice=True, deck=deck))
    game = game.predict("red 3")
    return (game.predict("blue 2") if rider else game).name_joker("red").throw(DICE)


def table(rider, card):
    return Screen(GamePanel(game=position(rider, card)))


def companion(rider, card):
    panel = Companion()
    panel.act("card", card)
    panel.table.takes_all_dice = True
    screen = (
        Screen(panel).tap("company", "2 rider" if rider else 1).tap("predict", "red 3", *["blue 2"] * rider)
    )
    screen = screen.tap("joker", "red").tap("enter", *DICE)
    return screen.tap("turning") if card else screen  # It has selected the advised turn.


def single_round(rider, card):
    panel = SingleRound()
    for choice in [f"card:{card}", *["role:rider", "red 3", "blue 2"] * rider, "joker:red"]:
        panel.act("choose", choice)
    return Screen(panel).tap("real_dice", True).tap("enter", *DICE)


def puzzle(rider, card):
    panel = PuzzlesPanel()
    panel.kept.puzzles.save(Puzzle.of(PuzzlePosition(position(rider, card), int(rider)), 1, game="own"))
    panel.act("practise")
    return Screen(panel)


def room(rider, card):
    """The Seer's phone, or the rider's."""
    shared, game = Room("ABCDEF", "table", "secret", "en", {}, storage=Mock()), position(rider, card)
    members = [join(shared, player.name, player.name) for player in game.setup.players]
    played = GameTable(game)
    seats = [member.id for member in members]
    shared.write({GAME: write(KeptGame(seats, played, [kept_help(played)] * len(seats)))})
    return Screen(TablePanel(Visitor(shared, members[-1], False, "http://localhost/"), "en"))


def moves(screen):
    return [each["data-do"] for each in screen.elements if each.get("data-do") in MOVES]


@pytest.mark.parametrize("place", [table, companion, single_round, puzzle, room])
@pytest.mark.parametrize(
    ("rider", "card", "order"),
    [
        (False, "", ["fool", "score", "rethrow"]),
        (True, "", ["fool", "score", "stay"]),
        pytest.param(False, "turn-two", ["turning", "fool", "score", "rethrow"], marks=pytest.mark.slow),
    ],
)
def test_the_buttons_have_one_order(place, rider, card, order):
    assert moves(place(rider, card)) == order


def test_players_who_share_a_screen_have_that_order_in_their_rows():
    game = Game(Setup(["A", "B", "C"], real_dice=True)).predict("red 3").predict("blue 2").predict("red 1")
    screen = Screen(GamePanel(game=game.name_joker("red").throw(DICE)))
    assert moves(screen)[1:] == ["fool", "score", "stay"] * 2


@pytest.mark.parametrize("place", [table, single_round])
@pytest.mark.parametrize("taps", [("correct", 2, "green"), ("correct_joker", "blue")])
def test_a_rider_who_has_left_decides_again_after_a_correction(place, taps):
    screen = place(True, "").tap("score")
    assert "Hit +2" in screen.text
    screen = screen.tap("correct").tap(*taps)
    assert "Hit +2" not in screen.text and "decide again" in screen.text
    assert moves(screen) == ["fool", "score", "stay"]
