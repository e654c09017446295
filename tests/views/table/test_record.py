"""The ladder and the record, as a player meets them over several games."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.coach import bot_move, review_game
from wizardprob.coach.roster import LEVELS
from wizardprob.game import Game, Player, Setup
from wizardprob.game.saving import to_code
from wizardprob.state.store import Store
from wizardprob.state.table.record import PlayerRecord
from wizardprob.views.table.game import GamePanel
from wizardprob.views.table.picture import result_picture

# Each was stored by its release: Ada won 27 : 13 against greedy, and Ben lost 13 : 29 against ambitious.
RELEASED = json.loads((Path(__file__).parent / "released-finished-games.json").read_text("utf-8"))
MO = Player("Mo", "novice")


@cache
def finished(seed, *players, **setup):
    """The person plays by rules of thumb, which beat Mo mostly."""
    game = Game(Setup(players or ["Ada", MO], seed, **setup))
    while not game.over:
        game = bot_move(game, game.setup.players[game.actor].bot or "casual")
    return game


def first_that(outcome):
    return next(game for game in map(finished, range(99)) if game.winners == outcome)


def load(device, lang=None):
    return device.open(GamePanel(lang))


def finish(screen, game):
    """Take the game up before its person's last move, and make that."""
    panel, before = screen.panel, game.undo(skip_forced=True)
    before = Game(game.setup, game.events[: len(before.events) - bool(before.throws_undone)])
    panel.act("code", code=to_code(before))
    panel.act("help", level0="hidden")
    panel.change(
        lambda: (panel.table.play(0, before.apply(game.events[len(before.events)])), panel.changed())
    )
    assert panel.game == game
    return Screen(panel)


def tally(device, bot="novice"):
    return load(device).panel.record.against(bot)[:3]


def test_a_newcomers_first_tap_starts_a_game_at_the_foot_of_the_ladder():
    screen = Screen(GamePanel()).go_on()
    assert screen.panel.game.setup.players == (Player("Guest"), Player("Mo", LEVELS[0]))
    assert screen.phase == "predict" and "yesterday" in screen.text
    named = Screen(GamePanel()).tap("challenge", "novice", name0="mo").panel.game
    assert [player.name for player in named.setup.players] == ["mo", "Mo 2"]


@pytest.mark.parametrize(
    ("winner", "words", "next_bot"), [(0, "You win!", LEVELS[1]), (1, "Mo wins", LEVELS[0])]
)
def test_one_tap_starts_the_next_game_and_a_win_leads_up(winner, words, next_bot):
    device, game = Device(), first_that((winner,))
    screen = finish(load(device), game)
    assert words in screen.text and ("wp-confetti" in screen.values("class")) == (winner == 0)
    assert ("keep practising", "Once more!")[winner] in screen.text
    following = screen.go_on().panel.game
    assert [player.bot for player in following.setup.players] == [None, next_bot]
    assert not following.events and following.setup.seed != game.setup.seed
    lobby = load(device).tap("leave")
    best, other = sorted((sheet.score for sheet in game.sheets), reverse=True)
    assert f"{game.setup.players[winner].name} wins, {best} : {other}" in lobby.text
    assert f"Mo {1 - winner} {winner} {game.sheets[0].score}" in lobby.text
    assert lobby.go_on().panel.game.setup.players[1].bot == next_bot


@pytest.mark.slow
def test_a_game_counts_once_whatever_is_undone_reloaded_or_deleted():
    device, game = Device(), first_that((0,))
    screen = finish(load(device), game)
    screen.tap("undo").until("over")
    finish(load(device).tap("leave").tap("delete_entry"), game)
    assert tally(device) == (1, 1, 0)
    load(device).tap("leave").tap("clear_device")
    assert tally(device) == (0, 0, 0)


@pytest.mark.slow
def test_tabs_that_know_nothing_of_each_other_lose_no_game_and_count_none_twice():
    device, won, lost = Device(), first_that((0,)), first_that((1,))
    tabs = [load(device) for _tab in range(3)]
    for tab, game in zip(tabs, [won, won, lost], strict=True):
        finish(tab, game)
    assert tally(device) == (2, 1, 1)


@pytest.mark.slow
def test_a_game_that_comes_finished_or_half_full_or_has_two_people_does_not_count():
    device = Device()
    screen = load(device)
    screen.panel.act("code", code=to_code(finished(1)))
    finish(screen, finished(2, sheets=("red 5 x, red 4 x", "")))
    screen.panel.record.note(finished(3, "Ada", "Ben", MO), (), 0)
    assert load(device).panel.record.results == []


def with_real_dice(results):
    """Ada hits nine times, while Mo has these results."""
    game = Game(Setup(["Ada", MO], seed=1, real_dice=True))
    for result in results:
        game = game.skip_dice()
        while game.phase == "predict":
            cells = [cell for cell in game.round.legal_cells(game.actor) if cell.number > 2]
            game = game.predict(cells[-1 if game.actor else 0])
        game = game.record("x", 0).record(result, 1)
    return game


def test_the_first_ending_stands_but_real_dice_can_be_corrected():
    record, first = PlayerRecord(Store()), first_that((1,))
    second = Game(first.setup)
    while not second.over:
        second = bot_move(second, "novice")
    for game in first, second, with_real_dice(["-1"] * 9), with_real_dice(["-1"] * 8 + ["-2"]):
        record.note(game, (), len(record.results))
    assert first.sheets != second.sheets
    assert [result.rivals[0].score for result in record.results] == [first.sheets[1].score, -10]


def test_a_win_with_a_throw_taken_back_is_marked_and_sets_no_best_score():
    record, game = PlayerRecord(Store()), first_that((0,))
    undone = Game(game.setup, game.events[:4]).undo()
    record.note(Game(game.setup, [*undone.events, *game.events[3:]]), (), 0)
    assert record.against("novice") == (1, 1, 0, None, 1)


def test_at_a_larger_table_each_bot_is_won_or_lost_against():
    record, game = (
        PlayerRecord(Store()),
        finished(5, "Ada", MO, Player("Bruno", "casual"), Player("Pip", "random")),
    )
    record.note(game, (), 0)
    mine, *theirs = (sheet.score for sheet in game.sheets)
    for bot, score in zip(["novice", "casual", "random"], theirs, strict=True):
        assert record.against(bot)[1:3] == (mine > score, mine < score)
    assert record.next_opponent() == LEVELS[0]


@pytest.mark.slow
def test_games_that_the_releases_finished_are_listed_with_winner_and_score_and_count_once():
    device, entry = Device(RELEASED["format 1"]), RELEASED["format 2"]
    device.entries["game", entry["id"]] = entry
    screen = load(device)
    for _visit in range(2):
        assert "Ada wins, 27 : 13" in screen.text and "Bot 2 wins, 29 : 13" in screen.text
        assert (tally(device, "greedy"), tally(device, "ambitious")) == ((1, 1, 0), (1, 0, 1))
        screen = load(device).tap("resume").tap("leave")
    assert not screen.panel.think_ahead() and screen.panel.record.rating() is None


@pytest.mark.slow
@pytest.mark.parametrize("damage", [None, {"score": "9"}, {"ungraded": {"code": "?", "helped": []}}])
def test_a_damaged_result_harms_no_other(damage):
    device = Device()
    finish(finish(load(device), finished(1)), finished(2)).tap("leave")
    entry = next(entry for (kind, _id), entry in device.entries.items() if kind == "result")
    entry["data"] = damage and entry["data"] | damage
    screen = load(device)
    while screen.panel.think_ahead():
        pass
    assert not screen.failed and screen.panel.record.of(finished(2))


def test_the_picture_is_xml_in_which_names_are_text():
    name = '</text><a href="x">&\uffff%23#'
    screen = finish(Screen(GamePanel("de")), finished(1, name, MO))
    (source,) = screen.values("src")
    texts = list(ElementTree.fromstring(unquote(source.partition(",")[2])).itertext())
    assert name.replace("\uffff", "") in texts and "#" not in source
    assert {str(sheet.score) for sheet in screen.panel.game.sheets} <= set(texts)


def test_sound_and_vibration_are_off_until_switched_on_and_then_stay_on():
    def pressed(screen):
        return [b["aria-pressed"] for b in screen.buttons if b["data-do"] in ("sound", "vibration")]

    device = Device()
    screen = load(device).tap("start", help0="hidden")
    assert pressed(screen) == ["false", "false"]
    screen.tap("sound").tap("leave")
    assert pressed(load(device).tap("resume")) == ["true", "false"]


def test_where_the_coach_must_be_fetched_the_first_tap_does_not_wait_for_its_bars(monkeypatch):
    monkeypatch.setattr("wizardprob.views.table.game.is_coach_at_hand", lambda: False)
    panel = Screen(GamePanel()).tap("challenge").panel
    assert "wp-win-bar" not in panel.html
    panel.think_ahead()
    assert "wp-win-bar" in panel.html


def begun(device):
    return load(device).tap("start", seed="1", help0="shown").tap("wins")


def think(panel):
    while panel.think_ahead():
        pass


@pytest.mark.slow
def test_the_rating_leaves_out_the_rounds_with_a_hint_the_star_or_a_move_taken_back():
    device = Device()
    begun(device).tap("hint").tap("hint")
    screen = load(device).until("result").tap("next").until("result").tap("next")  # Rounds 1 and 2
    screen = screen.until("predict").go_on().tap("undo").until("result").tap("next")
    for level in "coach", "hidden":
        screen.panel.act("help", level0=level)
    screen = Screen(screen.panel).until("over")
    assert "being rated" in screen.text
    game, panel = screen.panel.game, screen.go_on().panel  # The next game has begun before the rating is in.
    think(panel)
    account = review_game(game, goal="win").players[0]
    own = tuple(made for made in account.decisions if made.round.number not in (1, 3, 4))
    expected = replace(account, decisions=own).quality
    assert len(own) < len(account.decisions)
    assert load(device).panel.record.rated() == [pytest.approx(expected)]
    assert f"Rating {expected.rating}" in Screen(panel).tap("leave").text


@pytest.mark.slow
def test_a_game_with_the_star_throughout_is_not_rated():
    screen = load(Device()).tap("start", seed="1", help0="coach").until("over")
    assert "Not rated" in screen.text and screen.panel.record.against("novice").games == 1


@pytest.mark.slow
def test_thinking_ahead_leaves_the_review_only_the_last_taps_events(monkeypatch):
    from wizardprob.coach import review

    screen, found, finding = begun(Device()), [], review.finding
    monkeypatch.setattr(review, "finding", lambda *step: found.append(step) or finding(*step))
    screen.panel.act("help", level0="hidden")
    while screen.phase != "over":
        think(screen.panel)
        before, screen = screen.panel.game, screen.go_on()
    assert len(found) == len(before.events)
    think(screen.panel)
    screen = Screen(screen.panel)
    assert "Rating of this game" in screen.text and "Luck and skill" in screen.tap("reviewed").text
    assert len(found) == len(screen.panel.game.events)


@pytest.mark.slow
def test_no_bots_code_loads_before_a_bot_plays():
    script = """
import sys
from wizardprob.views.table.game import GamePanel
loaded = lambda: [name in sys.modules for name in ("wizardprob.coach.bots", "numpy")]
panel = GamePanel()
panel.think_ahead()
print(loaded())
panel.act("challenge", "novice", help0="hidden")
panel.act("predict", "red 3")
panel.think_ahead()
print(loaded())
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.splitlines() == ["[False, False]", "[True, False]"]


@pytest.mark.slow
def test_a_person_without_a_name_is_the_guest_and_shares_a_win_in_the_first_person():
    screen = Screen(GamePanel()).tap("start")
    assert screen.panel.game.setup.players[0].name == "Guest"
    assert "Your throw" in screen.until("throw").text
    won = first_that((0,))
    for name, words in ("Gast", ["I won!", "Me"]), ("Ada", ["Ada wins", "Ada"]):
        game = Game(replace(won.setup, players=(Player(name), MO)), won.events)
        assert list(ElementTree.fromstring(result_picture(game)).itertext())[:2] == words


@pytest.mark.slow
def test_the_bars_are_explained_in_the_first_round_only():
    screen = Screen(GamePanel()).tap("start", seed="1")
    assert "if all play as well as the coach" in screen.text
    screen = screen.until("result").go_on()
    assert "The bars are" not in screen.text and "--chance" in screen.panel.html
