"""The float tables against the exact engine."""

import dataclasses
import random

import pytest

import wizardprob as wp
from tests.depth import at_depth
from wizardprob.coach.bots import bot_move
from wizardprob.coach.goals.yardsticks import RoundPoints
from wizardprob.coach.match import play_match
from wizardprob.coach.roster import most_moves
from wizardprob.coach.round.options import Outlook, likely_jokers
from wizardprob.coach.round.tree import lens
from wizardprob.coach.situation import situation
from wizardprob.faces import Face
from wizardprob.game import Game, Setup
from wizardprob.game.events import Stay
from wizardprob.game.round import Phase
from wizardprob.rules import Move, Rules

OWN_RULES = [
    Rules(dice=4, throws=4, sticky=frozenset({Face.RED, Face.WIZARD}), turn=1, stakes=2, strike_out=True),
    Rules(dice=4, throws=4, kept_stay=True, turn=2, max_rethrow=2, fool_scoring=False),
    Rules(dice=5, sticky=frozenset({Face.BLUE}), wizards="all", late_prediction=True),
    Rules(dice=1, throws=1),
]


def card_with(rules):
    return situation("", card=rules, dice="r" * rules.dice if rules.late_prediction else None)[0].card


CARDS = [None, *wp.load_deck(), *map(card_with, OWN_RULES)]


def exact_worth(now, seat, option):
    if now.phase is Phase.PREDICT:
        return now.odds(seat, option.action.cell).points
    if now.phase is Phase.JOKER:
        return now.odds(seat, joker=option.action.colour).points
    if isinstance(option.action, Move):
        return now.odds(seat).keeping(now.dice - option.action.picked, option.action.turn_to).points
    if isinstance(option.action, Stay):
        return now.odds(seat).stay.points
    after = now.apply(option.action)
    return after.sheets[seat].points - now.sheets[seat].points


@pytest.mark.parametrize("card", CARDS[:: at_depth(4, 1)], ids=lambda card: card and card.name)
def test_the_worth_of_a_choice_is_the_exact_engines(card):
    game, lots, phases = Game(Setup(["A", "B"], "tables", deck=card and [card])), random.Random(1), set()
    while game.round.number < 4:  # Some fool cells and minus points first.
        game = bot_move(game, "random")
    while game.round.number < 6:
        now, seat = game.round, game.actor
        options = Outlook(now, RoundPoints()).options(seat)
        for option in lots.sample(options, min(3, len(options))):
            assert option.worth == pytest.approx(exact_worth(now, seat, option), abs=1e-12), option
            phases.add(now.phase)
        if now.phase is Phase.RIDE:
            game = game.stay()
        else:
            game = bot_move(
                game, lambda now, seat, options=options: [option.action for option in options[-9:]]
            )
    assert phases >= ({Phase.PREDICT, Phase.RIDE, Phase.SEER} if now.rules.throws > 1 else {Phase.SCORE})


@pytest.mark.parametrize("seer", ["red 1", "blue 2", "green 5"])
def test_riders_expect_the_joker_colours_that_the_odds_assume(seer):
    now, _seat = situation("", seer=seer)
    assert tuple(likely_jokers(now, now.picks[0].cell)) == wp.odds("yellow 3", seer=seer).jokers


@pytest.mark.parametrize("card", CARDS[1:], ids=lambda card: card.name)
def test_the_size_of_a_tree_is_known_before_it_is_built(card):
    tree = lens(card.rules, card.rules.matches(Face.GREEN, None), card.rules.matches(Face.YELLOW, None)).tree
    assert sum(len(throw.moves.targets) for throw in tree.throws[:-1]) <= most_moves(card.rules)


def test_a_huge_card_is_refused_at_once():
    huge = dataclasses.replace(CARDS[1], rules=Rules(dice=8, throws=4, kept_stay=True, turn=2))
    for ask in (
        lambda: situation("", card=huge),
        lambda: play_match("greedy", 1, deck=(CARDS[2], huge)),
        lambda: bot_move(Game(Setup(["A"], deck=[huge])), "greedy"),
    ):
        with pytest.raises(wp.InputError, match="too many positions"):
            ask()
