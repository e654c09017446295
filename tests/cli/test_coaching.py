"""The commands advise, match and review."""

import json
from statistics import fmean

import pytest
from scipy.stats import binomtest

from tests.depth import at_depth
from wizardprob.coach.bots import play_out
from wizardprob.coach.match import wilson
from wizardprob.game import Game, Player, Setup, load_game, save_game


def test_advise_gives_the_expected_score_and_the_ranked_predictions(cli):
    data = json.loads(cli("advise", "--json").out)
    assert data["expected_score"] == pytest.approx(33.126118) and not data["estimate"]
    best, *_, worst = data["predictions"]
    assert (best["colour"], best["number"], best["joker"]) == ("red", 5, "red")
    assert worst["number"] == 1 and worst["joker"] != worst["colour"] and len(data["predictions"]) == 20
    assert worst["expected_score"] + worst["cost"] == pytest.approx(data["expected_score"])


def test_advise_reads_a_german_sheet_and_keeps_json_english(cli):
    english = json.loads(cli("advise", "--sheet", "red 5 x, blue 4 -1, green 2 fool 1", "--json").out)
    typed = "Rot 5 X; blau4 –1; GRÜN 2 Narr 1"
    german = json.loads(cli("advise", "--sheet", typed, "--json", "--lang", "de").out)
    other_rule = json.loads(cli("advise", "--sheet", typed, "--json", "--fools-count-as-x").out)
    assert english["expected_score"] == german["expected_score"] != other_rule["expected_score"]
    assert german["predictions"][0]["colour"] == "yellow"
    assert "Erwarteter Endstand: 32,00" in cli("advise", "--sheet", typed, "--lang", "de").out


def test_advise_helps_mid_round_at_a_table_under_a_card(cli):
    asked = ["advise", "--seer", "blue 4", "--prediction", "red 2", "--card", "double-round", "--players", 3]
    data = json.loads(cli(*asked, "--dice", "r r f w b b y", "--json").out)
    assert [move["action"] for move in data["moves"]] == ["score", "stay", "fool"]
    assert data["estimate"] and data["joker"] == "blue"


def test_match_rotates_seats_and_reports_what_it_saves(cli, tmp_path):
    count = at_depth(3, 12)
    asked = ["match", "--bots", "Random, greedy,greedy", "--games", count, "--seed", 7, "--json"]
    data = json.loads(cli(*asked, "--save", tmp_path / "games").out)
    games = [load_game(path) for path in sorted((tmp_path / "games").iterdir())]
    seats = [[player.name for player in game.setup.players].index("greedy 3") for game in games]
    assert seats == [2, 1, 0] * (count // 3) and len({game.setup.seed for game in games}) == count
    assert [bot["name"] for bot in data["bots"]] == ["random", "greedy", "greedy"]
    third, played = data["bots"][2], list(zip(games, seats, strict=True))
    assert third["win_rate"] == pytest.approx(fmean((s in g.winners) / len(g.winners) for g, s in played))
    assert third["mean_score"] == pytest.approx(fmean(game.sheets[seat].score for game, seat in played))
    assert sum(bot["win_rate"] for bot in data["bots"]) == pytest.approx(1)
    assert json.loads(cli(*asked).out) == data


def test_a_second_match_overwrites_no_saved_game(cli, tmp_path):
    for bots in ("random,greedy", "greedy,greedy"):
        cli("match", "--bots", bots, "--games", 2, "--save", tmp_path)
    assert len(list(tmp_path.iterdir())) == 4


def test_match_takes_a_deck_and_the_fool_rule(cli, tmp_path):
    (tmp_path / "deck.toml").write_text('[[card]]\nname = "five"\ndice = 5\n')
    asked = ["--deck", tmp_path / "deck.toml", "--fools-count-as-x", "--save", tmp_path]
    assert "Simulated games: 1" in cli("match", "--games", 1, *asked).out
    game = load_game(next(tmp_path.glob("*.json")))
    assert game.setup.fools_count_as_x and len(game.round.dice) == 5


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (3, 10), (10, 10), (1123, 2000)])
def test_the_interval_is_wilsons(wins, games):
    assert wilson(wins / games, games) == pytest.approx(binomtest(wins, games).proportion_ci(method="wilson"))


@pytest.mark.slow
def test_review_prints_sheets_rounds_and_accounts(cli, tmp_path):
    game = play_out(Game(Setup([Player("<b>Zoë</b>", "random"), Player("=1+1", "greedy")], 1)))
    save_game(game, tmp_path / "game.json")
    out = cli("review", tmp_path / "game.json").out
    assert f"<b>Zoë</b>: score {game.sheets[0].score}," in out and "=1+1 wins" in out
    assert all(f"{entry.cell}: {entry.mark}" in out for sheet in game.sheets for entry in sheet.entries)
    assert "Teuerste Entscheidungen von =1+1" in cli("review", tmp_path / "game.json", "--lang", "de").out
    data = json.loads(cli("review", tmp_path / "game.json", "--json").out)
    assert len(data["rounds"]) == game.round.number and data["estimate"]
    for player in data["players"]:
        assert player["skill"] == pytest.approx(-sum(decision["cost"] for decision in player["decisions"]))
        assert player["luck"] == pytest.approx(sum(throw["luck"] for throw in player["throws"]))


def test_review_takes_a_game_that_has_not_begun(cli, tmp_path):
    save_game(Game(Setup(["A", "B"])), tmp_path / "game.json")
    assert "The game is not over yet." in cli("review", tmp_path / "game.json").out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["advise", "--sheet", "red 5"], "not an entry"),
        (["advise", "--card", "nothing"], "not a card"),
        (["match", "--bots", "expert,clever"], "'clever' is not a bot"),
        (["match", "--bots", ""], "not 0"),
        (["match", "--bots", "random," * 6], "not 6"),
        (["match", "--games", 0], "1 to 100000 games"),
        (["match", "--games", 10**9], "1 to 100000 games"),
        (["match", "--games", 1, "--save", __file__], "Cannot use"),
        (["review", "no-such-game.json"], "no file"),
        (["review", __file__], "not a saved game"),
    ],
)
def test_bad_input_gets_a_short_message(cli, args, message):
    status, out, err = cli(*args)
    assert (status, out) == (2, "") and message in err and err.count("\n") <= 2


def test_advise_by_the_win_with_totals_and_a_rider_who_has_left(cli):
    position = ["--sheet", "14 points, 7 x, 19 cells", "--other", "17 Punkte, 6 X", "--prediction", "red 4"]
    position += ["--left", "blue 2 -1", "--dice", "r r w f b g y", "--throws-left", "1"]
    data = json.loads(cli("advise", *position, "--goal", "win", "--json").out)
    assert data["win_chance"] == data["moves"][0]["win_chance"] == pytest.approx(4 / 9)
    assert data["win_chances"] == pytest.approx([4 / 9, 5 / 9])
    assert (
        "Deine Siegchance: 44,4 %"
        in cli(
            "advise",
            *position[:8],
            "--dice",
            "r r w f b gr ge",
            "--throws-left",
            "1",
            "--goal",
            "win",
            "--lang",
            "de",
        ).out
    )
    assert json.loads(cli("advise", *position, "--json").out) == data
    assert json.loads(cli("advise", *position, "--goal", "lead", "--json").out)["win_chance"] is None


def test_a_review_goes_by_the_win_at_a_table_and_by_points_alone(cli, tmp_path):
    for name, seats in ("table", 2), ("alone", 1):
        players = [Player(name, "greedy") for name in ("Ada", "Bo")[:seats]]
        game = play_out(Game(Setup(players, 1, sheets=["8 points, 6 x, 19 cells"] * seats)))
        save_game(game, tmp_path / f"{name}.json")
    goals = [json.loads(cli("review", file, "--json").out)["goal"] for file in sorted(tmp_path.iterdir())]
    both = json.loads(cli("review", tmp_path, "--json").out)
    assert goals == ["lead", "win"] and both["goal"] == "win"
    assert (list(both["players"]), list(both["alone"]), both["skipped"]) == (["Ada", "Bo"], ["Ada"], [])


@pytest.mark.parametrize("goal", ["lead", "win"])
def test_review_of_a_folder_gives_each_player_their_games(cli, tmp_path, goal):
    players, sheets = [Player("Ada", "random"), Player("Bo", "greedy")], ["8 points, 6 x, 18 cells"] * 2
    games = [play_out(Game(Setup(players, seed, sheets=sheets))) for seed in (1, 2)]
    for number, game in enumerate(games):
        save_game(game, tmp_path / f"{number}.json")
    (tmp_path / "notes.json").write_text("{}")
    result = cli("review", str(tmp_path), "--goal", goal, "--json")
    ada = json.loads(result.out)["players"]["Ada"]
    alone = json.loads(cli("review", str(tmp_path / "1.json"), "--goal", goal, "--json").out)["players"][0]
    assert ada["games"][1]["cost_per_decision"] == pytest.approx(-alone["skill"] / len(alone["decisions"]))
    assert len(ada["games"]) == 2 and ada["cost_per_decision"] > 0 and "notes.json" in result.err
