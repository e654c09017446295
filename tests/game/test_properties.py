"""Thousands of seeded games, each audited from its events alone."""

from collections import Counter
from random import Random

import pytest
from scipy.stats import binomtest, chisquare

import wizardprob as wp
from tests.depth import at_depth
from tests.game.playing import random_game
from wizardprob.game import Game, Setup
from wizardprob.game.events import NameJoker, Predict, Rethrow, Score, Throw, Turn
from wizardprob.game.saving import from_json, to_json


class Audit:
    """The rules once more, on plain lists."""

    def __init__(self, setup):
        self.setup, self.seer, self.number = setup, setup.first_seer, 0
        self.cells = [{} for _ in setup.players]
        self.fools = [set() for _ in setup.players]
        self.crosses = [0] * len(setup.players)
        self.new_round()

    def new_round(self):
        self.number += 1
        card = self.setup.card(self.number)
        self.rules = card.rules if card else wp.rules.PLAIN
        self.picks, self.done, self.joker, self.throws = {}, set(), None, 0
        self.dice, self.air, self.turned = [None] * self.rules.dice, range(self.rules.dice), False

    def ended(self):
        return max(self.crosses) >= 9 or max(map(len, self.cells)) == 20

    def see(self, event):
        assert self.picks or not self.ended()
        match event:
            case Predict(seat, cell):
                seats = [(self.seer + step) % len(self.cells) for step in range(len(self.cells))]
                assert all(seats.index(other) < seats.index(seat) for other in self.picks)
                assert self.picks or seat == self.seer
                assert cell not in self.cells[seat] and cell not in self.picks.values()
                assert self.throws == self.rules.late_prediction
                self.picks[seat] = cell
            case NameJoker(colour):
                self.joker = colour
            case Rethrow(positions) | Turn(positions, _):
                self.move(positions, event)
            case Throw(faces):
                self.land(faces)
            case Score(seat, fool):
                self.score(seat, fool)

    def move(self, positions, event):
        assert self.seer not in self.done
        assert not any(self.dice[i] in self.rules.sticky for i in positions)
        assert not self.rules.kept_stay or set(positions) <= set(self.air)
        assert len(positions) <= (self.rules.max_rethrow or self.rules.dice)
        self.air = positions
        if isinstance(event, Turn):
            assert len(positions) <= self.rules.turn and not self.turned
            self.turned = True
            self.land(event.faces)

    def land(self, faces):
        self.throws += 1
        assert self.throws <= self.rules.throws
        for position, face in zip(self.air, faces, strict=True):
            self.dice[position] = face

    def score(self, seat, fool):
        assert seat not in self.done
        self.done.add(seat)
        cell, cells, stakes = self.picks[seat], self.cells[seat], self.rules.stakes
        wild = self.rules.wizards == "all" or cell.colour == self.joker
        miss = abs(self.dice.count(cell.colour) + wild * self.dice.count("wizard") - cell.number)
        if fool:
            assert self.dice.count("fool") in {1, 2, 3, 4, 5} - self.fools[seat]
            self.fools[seat].add(self.dice.count("fool"))
            self.crosses[seat] += self.setup.fools_count_as_x
        elif not miss:
            self.crosses[seat] += stakes
            if self.rules.strike_out and min(cells.values(), default=0) < 0:
                cells[min(cells, key=cells.get)] = 0
        cells[cell] = 0 if fool else stakes * (-miss or cell.number)
        if self.done == set(self.picks):
            assert all(len(set(self.cells[s]) | set(self.picks.values())) == 20 for s in self.sitting_out())
            best, colour = 0, self.picks[self.seer].colour
            for other, pick in self.picks.items():
                if pick.colour != colour and pick.number > best:
                    self.seer, best = other, pick.number
            self.new_round()

    def sitting_out(self):
        return set(range(len(self.cells))) - set(self.picks)


@pytest.mark.parametrize("players", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("cards", [False, True])
def test_every_game_ends_by_the_rules_adds_up_and_replays(players, cards):
    for seed in range(at_depth(3, 200)):
        settings = {"fools_count_as_x": seed % 2, "real_dice": seed % 3 == 0, "first_seer": seed % players}
        game = random_game(seed, players, deck=wp.load_deck() if cards else None, **settings)
        audit = Audit(game.setup)
        for event in game.events:
            audit.see(event)
        assert audit.ended() and not audit.picks
        scores = [
            sum(cells.values()) + 3 * (x >= 9) for cells, x in zip(audit.cells, audit.crosses, strict=True)
        ]
        assert [sheet.score for sheet in game.sheets] == scores
        assert game.winners == tuple(seat for seat in range(players) if scores[seat] == max(scores))
        if seed % 10 == 0:
            assert from_json(to_json(game)) == game == Game(game.setup, game.events)


def test_seeded_dice_are_fair():
    setup = Setup(["A"], seed=1)
    faces = Counter(
        setup.die(n, throw, place) for n in range(1000) for throw in (1, 2, 3) for place in range(7)
    )
    assert len(faces) == 6
    assert chisquare(list(faces.values())).pvalue > 0.001


def play_round(game, rng):
    """The Seer on red 3 keeps matches by hand; the rider on green 1 leaves at the first hit."""
    while len(game.rounds) == 1:
        now = game.round
        if game.phase == "predict":
            game = game.predict(["red 3", "green 1"][game.actor])
        elif game.phase in ("joker", "throw"):
            game = game.name_joker("red") if game.phase == "joker" else game.throw()
        elif game.phase == "score" or now.bet(game.actor).hits(now.dice):
            game = game.score()
        elif game.phase == "ride":
            game = game.stay()
        else:
            surplus = now.bet(0).count(now.dice) - 3
            pool = [i for i in now.movable if (now.faces[i] in now.bet(0).matches) == (surplus > 0)]
            size = min(len(pool), surplus if surplus > 0 else 99, now.rules.rethrow_limit(now.position))
            game = game.rethrow(rng.sample(pool, size)) if size else game.score()
    return game


@pytest.mark.parametrize(
    "card", [None, *wp.load_deck()][:: at_depth(6, 1)], ids=lambda card: card.name if card else "plain"
)
def test_seeded_play_agrees_with_the_exact_odds(card):
    rng, games = Random(1), at_depth(150, 1200)
    played = [play_round(Game(Setup(["A", "B"], seed, deck=card and [card])), rng) for seed in range(games)]
    # Keeping matches makes no use of a late prediction, so that card must leave these odds as they are.
    given = {"card": None if card and card.rules.late_prediction else card, "largest_minus": 0}
    for seat, (cell, seer) in enumerate([("red 3", None), ("green 1", "red 3")]):
        exact = wp.odds(cell, seer=seer, joker="red", policy="keep-matches", **given).hit
        hits = sum(game.sheets[seat].crosses > 0 for game in played)
        assert binomtest(hits, games, float(exact)).pvalue > 0.001
