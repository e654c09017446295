import pytest

import wizardprob as wp
from tests.coach.practice.test_solver import sheet_with
from tests.coach.round.test_plans import CARDS
from tests.depth import at_depth
from wizardprob.coach import advise, bot_move
from wizardprob.coach.goals.lead import WIN, Lead
from wizardprob.game import Game, Setup, Sheet
from wizardprob.game.round import Phase
from wizardprob.rules import Rules
from wizardprob.support.language import language

SHEET = "red 5 x, blue 4 -1, green 2 fool 1"
EIGHT_X = "red 3 x, red 4 x, blue 3 x, blue 4 x, green 3 x, green 4 x, yellow 3 x, yellow 4 x"


def costs(advice):
    return {str(choice): choice.cost for choice in advice.choices}


def test_every_open_cell_is_ranked_with_its_cost():
    advice = advise(SHEET)
    scores = [choice.expected_score for choice in advice.choices]
    assert {choice.action.cell for choice in advice.choices} == set(Sheet.parse(SHEET).open_cells)
    assert [advice.expected_score - score for score in scores] == pytest.approx(
        [c.cost for c in advice.choices]
    )
    assert sorted(costs(advice).values()) == list(costs(advice).values()) and not advice.is_estimate


def test_points_on_the_sheet_are_included():
    assert advise("red 5 -1").expected_score - advise("blue 5 -4").expected_score == pytest.approx(3)


def test_the_wizards_are_given_away_for_a_one():
    jokers = {str(choice): choice.joker for choice in advise().choices}
    assert (jokers["red 1"], jokers["blue 1"], jokers["blue 2"]) == ("yellow", "red", "blue")
    assert costs(advise(prediction="red 1"))["wizards as red"] > 0


def test_a_bad_keep_is_flagged_and_all_equally_good_keeps_pass():
    advice = advise(prediction="red 3", joker="red", dice="r r r w b g y")
    passing = [choice for choice in advice.choices if not choice.cost]
    assert {choice.action.picked for choice in passing} == {wp.Dice("r"), wp.Dice("w")}
    assert costs(advice)["rethrow all"] > 0.3


def test_the_whole_game_differs_from_the_round():
    advice = advise(EIGHT_X, prediction="red 1", joker="blue", dice="r f f f g g y", throws_left=0)
    assert str(advice.best) == "take the fool scoring"
    assert advice.choices[1].why == "The ninth X would end the game while playing on still pays."


def test_a_cheap_ninth_x_is_thrown_away():
    advice = advise(EIGHT_X, prediction="red 2", joker="red", dice="r w b b g g y")
    assert str(advice.best) == "rethrow all" and "steer clear" in advice.choices[1].why


def test_a_fool_cell_is_spent_more_readily_near_the_end():
    miss = {"prediction": "red 3", "joker": "red", "dice": "r r f g g y b", "throws_left": 0}
    last_round = advise(sheet_with(["red 3"], 3), **miss)
    assert costs(last_round)["score now"] == pytest.approx(1) and costs(advise(**miss))["score now"] < 0.9


def test_a_finished_sheet_has_its_score_and_no_choices():
    advice = advise(EIGHT_X + ", red 5 x")
    assert (advice.expected_score, advice.choices) == (36, ()) and "game is over" in repr(advice)


def test_at_a_table_taken_cells_are_left_out_and_the_role_counts():
    advice = advise(SHEET, seer="blue 5", taken="red 2, 1 yellow")
    assert not {"blue 5", "red 2", "yellow 1"} & set(costs(advice))
    assert advice.is_estimate and "estimate" in advice.note and advice.expected_score is None
    alone = advise(seer="blue 4")
    assert alone.best.action.cell.colour != "blue" == wp.table(seer="blue 4")[0].prediction.colour
    assert "next Seer" in alone.best.why


def test_the_scores_decide_whether_to_end_the_game():
    low = "red 2 x, red 3 x, blue 1 x, blue 2 x, green 1 x, green 2 x, yellow 1 x, yellow 2 x"
    hit = {"prediction": "red 1", "joker": "blue", "dice": "r f f f g g y", "throws_left": 0}
    both = "red 5 x, blue 5 x, green 5 x, red 1 fool 1, red 2 fool 2, blue 3 -1, "
    leading, trailing = both + "blue 4 -4, green 4 -4", both + "blue 2 x, green 3 x"
    assert str(advise(low, others=[leading], **hit).best) == "score now"
    assert str(advise(low, others=[trailing], **hit).best) == "take the fool scoring"


def test_the_seer_minds_what_the_others_get():
    advice = advise(prediction="red 1", taken="green 3", goal="lead")
    assert costs(advice)["wizards as green"] > 0.1 and costs(advice)["wizards as blue"] == 0


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_estimate_shares_out_one_win_and_likes_the_role(players):
    start = Lead().between_rounds((Sheet(),) * players, 0)
    assert sum(start) == pytest.approx(WIN) and start[0] > start[1]
    ended = (Sheet.parse(EIGHT_X + ", red 5 x"), *[Sheet.parse("red 1 x")] * (players - 1))
    assert Lead().between_rounds(ended, 1)[0] == pytest.approx(35 + WIN)


@pytest.mark.parametrize("card", CARDS[:: at_depth(8, 1)], ids=lambda card: card and card.name)
@pytest.mark.parametrize("players", [1, 2])
def test_a_typed_situation_gets_the_advice_of_the_live_game(card, players):
    game = Game(Setup(["A", "B"][:players], 4, deck=card and [card]))
    while game.round.number < 3:
        now, seat = game.round, game.actor
        if now.phase is not Phase.THROW and len(now.scored) == 0:
            typed = advise(
                now.sheets[seat],
                others=[sheet for other, sheet in enumerate(now.sheets) if other != seat],
                seer=None if seat == now.seer else now.predictions[now.seer],
                taken=[cell for other, cell in now.predictions.items() if other not in (seat, now.seer)],
                prediction=now.predictions.get(seat),
                joker=now.joker,
                dice=now.dice or None,
                throws_left=now.position.throws_left if now.dice else None,
                card=card,
                turn_used=now.position.turn_used,
                locked=now.position.locked,
            )
            assert costs(typed) == pytest.approx(costs(advise(game)), abs=1e-9)
            assert typed.is_estimate == (players > 1 or card is not None)
            assert game.apply(advise(game).best.event) != game
            for choice in (typed.best, typed.choices[-1]):
                assert choice.why.endswith(".") and "{" not in choice.why
        game = game.stay() if now.phase is Phase.RIDE else bot_move(game, "greedy")


def test_reasons_follow_the_language():
    advice = advise(prediction="red 3", dice="r r w f b g y")
    assert advice.best.why == "It takes an X that is already on the table."
    with language("de"):
        assert advice.best.why == "Damit sicherst du ein X, das schon auf dem Tisch liegt."
        assert "jetzt werten" in advice._repr_html_()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"sheet": "red 5 x", "prediction": "red 5"}, "on the sheet already"),
        ({"sheet": EIGHT_X + ", red 1 x, red 2 x"}, "has 10 X"),
        ({"sheet": "red 5 xx"}, "cannot happen"),
        ({"dice": "r r w f b g y"}, "--prediction"),
        ({"joker": "red"}, "--prediction"),
        ({"prediction": "red 3", "joker": "red"}, "--dice"),
        ({"prediction": "red 3", "throws_left": 1}, "--dice"),
        ({"prediction": "red 3", "dice": "r r"}, "7 dice"),
        ({"prediction": "red 3", "seer": "red 3", "dice": "r r w f b g y"}, "is taken"),
        ({"prediction": "red 3", "seer": "blue 1", "dice": "r r w f b g y"}, "--joker"),
        ({"taken": "red 1"}, "--seer"),
        ({"seer": "red 1", "taken": "red 2, purple"}, "'purple' is not a prediction"),
        ({"seer": "red 1", "players": 1}, "from 2 to 5"),
        ({"players": 6}, "from 1 to 5"),
        ({"seer": "red 1", "taken": "red 2, red 3, red 4, red 5"}, "not 6"),
        ({"others": [EIGHT_X + ", red 1 x"]}, "ended the game"),
        ({"sheet": sheet_with(["red 1"], 2), "seer": "red 1"}, "sit it out"),
        ({"card": "late-prediction"}, "--dice"),
        ({"sheet": Game(Setup(["A"])), "dice": "r"}, "Leave out dice"),
        ({"sheet": Game(Setup(["A", "B"])), "seat": 1}, "not that player's turn"),
        (
            {
                "card": Rules(kept_stay=True, max_rethrow=2),
                "prediction": "red 3",
                "dice": "rrwfbgy",
                "locked": "r",
                "seer": "blue 4",
                "throws_left": 1,
            },
            "Check the dice that were kept",
        ),
    ],
)
def test_a_situation_that_cannot_be_says_why(given, message):
    with pytest.raises(wp.InputError, match=message):
        advise(**given)
