import json
from collections import Counter
from math import sqrt
from zlib import crc32

import pytest

import wizardprob as wp
from tests.coach.round.test_plans import CARDS
from tests.depth import at_depth
from wizardprob.cards import load_deck
from wizardprob.coach import advise, bot_move, review_game
from wizardprob.coach.bots import play_out
from wizardprob.coach.match import games_of, play_match
from wizardprob.coach.practice import solution
from wizardprob.coach.roster import BOTS
from wizardprob.coach.round.options import actions
from wizardprob.coach.rules_of_thumb import BY_THUMB
from wizardprob.game import Game, Player, Setup
from wizardprob.game.events import Rethrow, Score, Stay
from wizardprob.game.round import Phase
from wizardprob.game.saving import from_json, to_json

TABLES = list(BY_THUMB), [bot for bot in BOTS if bot not in BY_THUMB]


def table(*bots, seed=1, **settings):
    return Game(Setup([Player(f"{bot} {seat}", bot) for seat, bot in enumerate(bots)], seed, **settings))


def thrown(dice, cell="red 3", seed=1):
    game = Game(Setup(["A"], seed, real_dice=True))
    return game.predict(cell).name_joker("red").throw(dice)


@pytest.mark.parametrize("card", CARDS[:: at_depth(16, 1)], ids=lambda card: card and card.name)
def test_all_bots_finish_a_legal_game_under_any_card(card):
    for bots in TABLES:
        game = play_out(table(*bots, deck=card and [card], sheets=["9 points, 6 x, 17 cells"] * len(bots)))
        assert game.over and from_json(to_json(game)) == game


def test_a_seed_decides_the_whole_game():
    first, again, other = (play_out(table("random", "expert", "ambitious", seed=seed)) for seed in (5, 5, 6))
    assert first.events == again.events != other.events


@pytest.mark.parametrize("bot", BOTS)
def test_no_bot_sees_future_dice(bot, monkeypatch):
    game = play_out(table(bot, bot, sheets=at_depth(["9 points, 6 x, 17 cells"] * 2, None)))
    decided = [(before, event) for before, event in game.history() if before.phase is not Phase.THROW]
    monkeypatch.setattr(Setup, "die", None)
    assert all(bot_move(before).events[-1] == event for before, event in decided)


def test_bots_at_a_table_need_no_solve(monkeypatch):
    monkeypatch.setattr(solution.SolvedPractice, "__getitem__", None)
    assert all(play_out(table(*bots, sheets=["9 points, 6 x, 18 cells"] * len(bots))).over for bots in TABLES)
    assert play_out(table("greedy")).over


def test_greedy_takes_a_fool_scoring_only_to_avoid_minus_points():
    game = play_out(table("greedy", "greedy", "greedy", seed=3))
    choices = [
        (event.fool, before.round.bet(event.seat).hits(before.round.dice))
        for before, event in game.history()
        if isinstance(event, Score) and before.round.fool_cell(event.seat)
    ]
    assert set(choices) == {(True, False), (False, True)}


def test_greedy_and_ambitious_predict_by_the_exact_odds():
    game, differed = table("greedy", "greedy", "greedy"), 0
    while game.round.number < 4:
        now, seat = game.round, game.actor
        if now.phase is Phase.PREDICT:
            points = {pick: now.odds(seat, pick.cell).points for pick in actions(now, seat)}
            ambition = {pick: points[pick] + (now.next_seer(pick) == seat) for pick in points}
            greedy, ambitious = (bot_move(game, bot).events[-1] for bot in ("greedy", "ambitious"))
            assert points[greedy] == max(points.values()) and ambition[ambitious] == max(ambition.values())
            differed += points[ambitious] < points[greedy]
        game = bot_move(game)
    assert differed


def test_equally_good_sets_of_dice_are_equally_likely():
    games = (thrown("r r r w b b g", seed=seed) for seed in range(800))
    events = [(game.round, bot_move(game, "greedy").events[-1]) for game in games]
    picked = Counter(tuple(now.faces[position] for position in event.positions) for now, event in events)
    assert set(picked) == {("red",), ("wizard",)} and picked["wizard",] == pytest.approx(200, abs=4 * 12.3)


@pytest.mark.parametrize(
    ("seer", "joker", "rider", "card"),
    [
        ("red 3", "red", "blue 1", None),
        ("blue 1", "green", "green 2", None),
        ("red 5", "red", "green 1", "fools-stick"),
    ],
)
def test_simulated_rounds_agree_with_the_exact_odds(seer, joker, rider, card):
    rounds, hits = at_depth(150, 1200), Counter()
    deck = card and [wp.cards.find_card(card)]
    for seed in range(rounds):
        game = table("greedy", "greedy", seed=seed, deck=deck).predict(seer).predict(rider).name_joker(joker)
        while game.round.number == 1:
            if game.phase is Phase.RIDE:  # The rider's exact chance is for scoring at the first hit.
                game = game.apply(Score(1) if game.round.bet(1).hits(game.round.dice) else Stay(1))
            else:
                game = bot_move(game)
        hits.update(seat for seat, sheet in enumerate(game.sheets) if sheet.crosses)
    exact = wp.odds(seer, joker=joker, card=card).hit, wp.odds(rider, seer=seer, joker=joker, card=card).hit
    for seat, chance in enumerate(map(float, exact)):
        assert hits[seat] / rounds == pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / rounds))


@pytest.mark.parametrize("players", at_depth([2], [1, 2, 4]))
def test_the_expert_plays_the_advice(players):
    game = play_out(table(*["expert"] * players, seed=2))
    moves = [(before, event) for before, event in game.history() if before.phase is not Phase.THROW]
    assert any(isinstance(event, Rethrow) for _before, event in moves)
    assert {advise(before, goal="lead").choice_for(event).cost for before, event in moves} == {0}


def test_a_rider_allows_for_later_players_who_care_less_for_the_role():
    """A low bid may bring the role. Who expects to be outbid gives it up, and plays red 3 with the Seer."""
    best = advise(table(*["expert"] * 4).predict("red 4").predict("yellow 1")).best
    assert (str(best.action.cell), best.option.role) == ("yellow 2", False)


def test_a_move_that_no_bot_can_make_says_why():
    people = Game(Setup(["A", "B"], 1))
    for move, message in [
        (lambda: bot_move(people), "A person sits there"),
        (lambda: bot_move(people, "clever"), "'clever' is not a bot. Use random, novice"),
        (lambda: bot_move(people, "greedy", seat=1), "not that player's turn"),
        (lambda: bot_move(play_out(table("random"))), "It is over"),
    ]:
        with pytest.raises(wp.InputError, match=message):
            move()


@pytest.mark.parametrize(
    ("players", "fools_count", "deck", "checksums"),
    [
        (2, False, None, [3132624807, 3158413140]),
        (3, True, None, [2931305710, 2995371717]),
        (5, False, None, [1389915450, 238980967]),
        (2, False, load_deck(), [2824384922, 1034045982]),
        (1, False, None, [607729856, 3111443909]),
    ][:: at_depth(4, 1)],
)
def test_the_expert_plays_the_moves_of_the_first_release(players, fools_count, deck, checksums):
    games = games_of(["expert"] * players, 2, "released", fools_count, deck)
    moves = (json.dumps(json.loads(to_json(game))["events"]) for game, _seats in games)
    assert [crc32(text.encode()) for text in moves] == checksums


@pytest.mark.slow
def test_a_match_on_several_cores_is_the_same(tmp_path):
    one, two = (play_match("greedy,random", 9, save=tmp_path / str(cores), cores=cores) for cores in (1, 2))
    assert one == two
    assert sorted(path.name for path in (tmp_path / "1").iterdir()) == sorted(
        path.name for path in (tmp_path / "2").iterdir()
    )


def test_the_master_plays_the_advice_for_the_win():
    sheets = ["15 points, 7 x, 17 cells", "14 points, 6 x"]
    game = play_out(Game(Setup([Player(name, "master") for name in "AB"], seed=1, sheets=sheets)))
    assert all(account.decisions and not account.skill for account in review_game(game, goal="win").players)
