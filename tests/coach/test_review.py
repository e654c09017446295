from pathlib import Path
from statistics import fmean, stdev

import pytest

import wizardprob as wp
from tests.coach.round.test_plans import CARDS
from tests.depth import at_depth
from wizardprob.coach import advise, bot_move, review_game, win_chances
from wizardprob.coach.bots import play_out
from wizardprob.coach.choosing import whole_game
from wizardprob.coach.costs import Quality
from wizardprob.coach.goals.lead import WIN
from wizardprob.coach.match import games_of
from wizardprob.coach.round.luck import luck
from wizardprob.dice import outcomes
from wizardprob.game import Game, Player, Setup, load_game
from wizardprob.game.events import Throw
from wizardprob.game.round import Phase


def played(bots, games=1, **settings):
    return [game for game, _seats in games_of(bots.split(), games, "review", **settings)]


@pytest.mark.parametrize("fools_count_as_x", [False, True])
@pytest.mark.parametrize("bot", at_depth(["greedy"], ["random", "greedy", "expert"]))
def test_the_practice_score_is_expectation_plus_luck_less_mistakes(bot, fools_count_as_x):
    start = advise(fools_count_as_x=fools_count_as_x).expected_score
    for game in played(bot, at_depth(1, 3), fools_count_as_x=fools_count_as_x):
        (account,) = review_game(game).players
        assert game.sheets[0].score == pytest.approx(start + account.luck + account.skill, abs=1e-8)
        assert (account.start, account.rest, account.final) == pytest.approx(
            (start, 0, account.score), abs=1e-8
        )
        assert (account.skill == 0) == (bot == "expert")
        assert account.by_round(game.round.number)[-1] == pytest.approx((account.luck, account.skill))


@pytest.mark.slow
def test_luck_averages_zero_and_the_expert_the_solved_score():
    accounts = [review_game(game).players[0] for game in played("expert", 64)]
    lucks = [account.luck for account in accounts]
    assert stdev(lucks) > 2 and abs(fmean(lucks)) < 3 * stdev(lucks) / 8
    assert fmean(account.score for account in accounts) == pytest.approx(33.126118 + fmean(lucks))


SMALL_LATE = next(card for card in CARDS[12:] if card.rules.late_prediction)


@pytest.mark.slow
@pytest.mark.parametrize("card", [None, wp.cards.find_card("fools-stick"), SMALL_LATE], ids=str)
@pytest.mark.parametrize("players", ["A", "ABC"])
def test_the_luck_of_a_throw_averages_exactly_zero(players, card):
    game, throws = Game(Setup(list(players), 1, deck=card and [card])), 0
    while throws < 2:
        now = game.round
        if now.phase is Phase.THROW:
            throws += 1
            falls = outcomes(len(now.in_the_air))
            lucks = [
                luck(now, now.position._replace(dice=now.dice + new), whole_game(now)) for new, _ in falls
            ]
            for seat in range(len(players)):
                assert max(each[seat] for each in lucks) > 0.001
                total = sum(ways * each[seat] for (_, ways), each in zip(falls, lucks, strict=True))
                assert total / 6 ** len(now.in_the_air) == pytest.approx(0, abs=1e-10)
        game = game.stay() if now.phase is Phase.RIDE else bot_move(game, "greedy")


@pytest.mark.slow
def test_at_a_table_the_account_ends_in_the_lead_and_the_estimate_foresees_most_of_it():
    rests, leads = [], []
    for game in played("expert greedy", 6):
        for seat, account in enumerate(review_game(game, goal="lead").players):
            lead = game.sheets[seat].score - game.sheets[1 - seat].score
            assert account.final == pytest.approx(lead + WIN * (seat in game.winners) / len(game.winners))
            items = account.start, account.luck, account.skill, account.gifts, account.rest
            assert sum(items) == pytest.approx(account.final)
            assert (account.skill == 0) == (account.gifts > 0) == (account.name == "expert")
            rests.append(abs(account.rest))
            leads.append(abs(account.final - account.start))
    assert fmean(rests) < fmean(leads) / 3


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["greedy", "random ambitious greedy"])
def test_a_game_with_all_cards_is_reviewed_as_an_estimate(bots):
    (game,) = played(bots, deck=wp.load_deck())
    review = review_game(game, goal="lead")
    assert game.round.number >= 9 and review.is_estimate and "estimate" in review.note
    assert all(account.decisions and account.skill < 0 for account in review.players)


def test_the_costliest_decisions_can_be_reopened():
    (game,) = played("random")
    (account,) = review_game(game).players
    assert [made.cost for made in account.costliest] == sorted(d.cost for d in account.decisions)[:-4:-1]
    for made in account.costliest:
        advice = advise(Game(game.setup, game.events[: made.event]))
        assert advice.choice_for(game.events[made.event]).cost == made.cost and made.grade == "blunder"


def test_a_game_in_progress_is_reviewed_as_far_as_it_got():
    start = Game(Setup(["A"], real_dice=True))
    assert review_game(start).players[0].final == pytest.approx(33.126118)
    game = start.predict("red 5").name_joker("red").throw("r r r w w b g").rethrow(range(7))
    (account,) = review_game(game).players
    assert [made.grade for made in account.decisions] == ["best", "best", "blunder"]
    assert account.luck > 1 and account.final == pytest.approx(account.start + account.luck + account.skill)


def test_the_quality_of_decisions_runs_from_random_choices_to_the_coachs():
    start = Game(Setup(["A", "B"], 1)).predict("red 4")
    each = [review_game(start.apply(choice.event)).players[1].quality for choice in advise(start).choices]
    assert (each[0].decisions, each[0].rating, each[-1].rating) == (1, 2000, 0)
    assert [one.rating for one in each] == sorted((one.rating for one in each), reverse=True)
    assert Quality(*map(sum, zip(*each, strict=True))).accuracy == pytest.approx(0, abs=1e-9)


def test_an_undone_throw_is_neither_luck_nor_skill():
    game = Game(Setup(["A"], 1)).predict("red 5").name_joker("red").throw()
    undone = game.rethrow([0]).throw().undo()
    assert undone.throws_undone and review_game(undone).players[0].luck == review_game(game).players[0].luck


@pytest.mark.slow
def test_the_review_by_the_win_follows_the_chances_to_the_result():
    sheets = ["12 points, 6 x, 14 cells", "13 points, 6 x", "11 points, 7 x"]
    players = [Player(bot, bot) for bot in ("greedy", "random", "master")]
    game = play_out(Game(Setup(players, seed=4, sheets=sheets)))
    review = review_game(game, goal="win")
    assert list(review.graph[0].chances) == win_chances(Game(game.setup))
    assert [account.final for account in review.players] == win_chances(game)
    assert review.players[1].skill < 0 == review.players[2].skill
    for seat, account in enumerate(review.players):
        mistakes = [moment.swing for moment in review.graph if (moment.cause, moment.seat) == ("skill", seat)]
        assert sum(mistakes) == pytest.approx(account.skill)
    for moment in review.graph[1:]:
        assert isinstance(game.events[moment.event], Throw) == (moment.cause == "luck")
    points = review.turning_points
    assert {moment.cause for moment in points} == {"luck", "skill"}
    assert all(players[moment.seat].name in moment.text for moment in points)


@pytest.mark.parametrize("goal", ["lead", "win"])
def test_a_game_in_format_2_can_be_reviewed(goal):
    review = review_game(load_game(Path(__file__).parents[1] / "game" / "format-2.json"), goal=goal)
    assert [len(account.decisions) for account in review.players] == [3, 2, 3]


@pytest.mark.parametrize("goal", ["lead", "win"])
def test_a_throw_that_is_told_by_its_counts_brings_the_same_luck(goal):
    begun = Game(Setup(["A", "B"], real_dice=True)).predict("red 3").predict("blue 2").name_joker("red")
    counted, thrown = begun.count({0: 2}).count({1: 1, "fool": 0}), begun.throw("r w b g g y y")
    (told,), (seen,) = (review_game(game, goal=goal).players[1].throws for game in (counted, thrown))
    assert told.luck == pytest.approx(seen.luck) and seen.luck and seen.dice and not told.dice


@pytest.mark.parametrize("goal", ["lead", "win"])
def test_a_game_with_an_unknown_sheet_is_not_reviewed(goal):
    with pytest.raises(wp.InputError, match="every player's score"):
        review_game(Game(Setup(["A", "B"], real_dice=True)).predict("red 3").unseen(), goal=goal)
