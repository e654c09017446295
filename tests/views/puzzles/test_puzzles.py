"""Getting better, tapped as a player taps it."""

import json
import subprocess
import sys
from contextlib import suppress
from datetime import datetime
from functools import cache
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzzing import VALUES
from tests.views.companion.test_companion import enter, keep, with_sheet
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.cards import load_deck
from wizardprob.coach import advise, bot_move, review_game
from wizardprob.coach.costs import Goal, cost_figure
from wizardprob.game import Game, Player, Setup
from wizardprob.game.events import NameJoker, Predict, Score, Stay, Turn
from wizardprob.game.saving import to_json
from wizardprob.state.puzzles.position import KINDS, PuzzlePosition
from wizardprob.state.puzzles.progress import average, read_progress
from wizardprob.state.puzzles.records import Puzzle
from wizardprob.support.language import InputError
from wizardprob.views.companion.panel import Companion
from wizardprob.views.kit.panel import File
from wizardprob.views.puzzles.panel import PuzzlesPanel
from wizardprob.views.table.game import GamePanel

BOT = Player("Bot", "greedy")


@cache
def played(*players, rounds=3, seed=1, card=None):
    """People play at random."""
    game = Game(Setup(players, seed, deck=card and [card]))
    while game.round.number <= rounds and not game.over:
        game = bot_move(game, players[game.actor].bot if players[game.actor] == BOT else "random")
    return game


def visit(device, **how):
    return device.open(PuzzlesPanel("en"), **how)


def upload(screen, *contents):
    files = [
        File(f"{n}.json", each if isinstance(each, bytes) else to_json(each).encode())
        for n, each in enumerate(contents)
    ]
    for number, file in enumerate(files):
        screen.panel.receive(
            {"do": "_part", "file": number, "name": file.name, "first": not number}, [file.content]
        )
    screen.panel.receive({"do": "upload", "files": len(files)})
    return Screen(screen.panel)


def answer(screen, rank):
    """Tap the coach's choice of that rank: 0 is the best, -1 the worst."""
    event = screen.panel.attempt.position.advice().choices[rank].event
    match event:
        case Predict(cell=cell):
            return screen.tap("predict", cell.key)
        case NameJoker(colour):
            return screen.tap("joker", colour.value)
        case Stay():
            return screen.tap("stay")
        case Score(fool=fool):
            return screen.tap("fool" if fool else "score")
        case Turn(positions, faces):
            screen = screen.tap("turning")
            for position, face in zip(positions, faces, strict=True):
                screen = screen.tap("die", position).tap("turn_to", face.value)
            return screen.tap("turn")
    for position, die in enumerate(element for element in screen.elements if element.get("data-do") == "die"):
        if (die["aria-pressed"] == "true") == (position in event.positions):
            screen = screen.tap("die", position)
    return screen.tap("rethrow")


@pytest.mark.slow
@pytest.mark.parametrize("players", [("Ada",), ("Ada", BOT), (BOT, "Ada", "Ben")])
def test_the_costs_are_those_of_the_review(players):
    game = played(*players)
    screen = upload(visit(Device()), game)
    if "Ben" in players:
        assert "Which player are you?" in screen.text and "Bot" not in [
            b["data-value"] for b in screen.buttons if "data-value" in b
        ]
        screen = screen.tap("me", 0)
    review = review_game(game, goal="win")
    account, graded = review.players[players.index("Ada")], screen.panel.kept.played()
    assert review.goal is (Goal.WIN if players[1:] else Goal.LEAD)
    assert average(graded, review.goal) == (len(account.decisions), pytest.approx(account.cost_per_decision))
    for kind in KINDS.values():
        costs = [each.cost for each in account.decisions if each.kind == kind]
        assert average(graded, review.goal, kind) == (len(costs), pytest.approx(fmean(costs or [0])))
    assert f"cost you {cost_figure(account.cost_per_decision, review.goal)} " in screen.text
    cut = [puzzle.position().advice() for puzzle in screen.panel.kept.waiting()]
    worst = account.costliest[0].made
    assert any([c.cost for c in advice.choices] == [c.cost for c in worst.advice.choices] for advice in cut)


@pytest.mark.slow
@pytest.mark.parametrize("card", load_deck(), ids=lambda card: card.name)
def test_a_stored_position_is_the_round_as_it_stood_and_can_be_answered(card):
    steps = [
        step for step, _event in played("Ada", "Ben", rounds=2, card=card).history() if step.phase in KINDS
    ]
    for step in steps:
        position = Puzzle.of(PuzzlePosition(step, step.actor), 1).position()
        assert position.game.round == step.round
    step = [step for step in steps if step.phase == "seer"][-1]
    screen = visit(Device())
    screen.panel.kept.puzzles.save(Puzzle.of(PuzzlePosition(step, step.actor), 1, game="mine"))
    screen = answer(screen.press({"data-do": "practise"}), 0)
    assert "Right!" in screen.text and str(card) in screen.text


def test_a_mistake_is_repeated_until_it_is_solved_on_two_days():
    device = Device()
    screen = upload(visit(device), played("Ada")).tap("practise")
    first, count = screen.panel.attempt.puzzle.key, len(screen.panel.kept.waiting())
    assert count > 1 and "%" not in screen.text and "data-advised" not in screen.panel.html
    screen = answer(screen, -1)
    assert "There is a better move" in screen.text and "wp-advised" not in screen.panel.html
    screen = answer(screen.tap("again"), 0)  # The second try does not count.
    assert "Right!" in screen.text and "It will come again" in screen.text
    asked = []
    for _puzzle in range(count):
        screen = screen.tap("practise")
        asked.append(screen.panel.attempt.puzzle.key)
        screen = answer(screen, 0)
    assert asked[-1] == first and len(set(asked)) == count and "once more tomorrow" in screen.text
    assert f"Learnt: 0 of {count}." in screen.tap("overview").text and not screen.panel.kept.waiting()

    device.wait(days=1)
    screen = visit(device, same_tab=False)
    for _puzzle in range(count):
        screen = answer(screen.tap("practise"), 0)
    assert f"Learnt: {count} of {count}." in screen.tap("overview").text
    device.wait(days=30)
    assert not visit(device).panel.kept.waiting()


@pytest.mark.slow
def test_the_puzzle_of_the_day_depends_on_the_date_alone():
    def daily(day, hour):
        device = Device()
        device.now = datetime(2026, 3, day, hour).timestamp()
        return device, visit(device).tap("daily")

    (device, early), (_, late), (_, next_day) = daily(13, 0), daily(13, 23), daily(14, 0)
    assert early.text == late.text != next_day.text and "Medium" in early.text and "Hard" in next_day.text
    assert "Solved." in answer(early, 0).tap("overview").text
    device.wait(days=1)
    assert visit(device).tap("daily").text == next_day.text


@pytest.mark.slow
def test_giving_up_counts_as_a_miss_and_a_reload_keeps_each_screen():
    device = Device()
    screen = visit(device).tap("fresh", 3)
    assert visit(device).text == screen.text
    screen = answer(visit(device), -1)
    assert visit(device).text == screen.text
    screen = visit(device).tap("solution")
    assert visit(device).text == screen.text and "The best move" in screen.text
    screen = visit(device, same_tab=False)
    assert "Practise 1 puzzle" in screen.text and "0 of 1 right" in screen.text
    assert [puzzle.tries for puzzle in screen.panel.kept.waiting()] == [1]


@pytest.mark.slow
def test_a_game_at_the_table_is_found_graded_once_and_outlasts_its_entry():
    device, game = Device(), played("Ada", BOT, rounds=20)
    table = upload(device.open(GamePanel("en")), game).tap("reviewed")
    assert any("/puzzles." in href for href in table.values("href"))
    screen = visit(device).tap("look")
    assert "In 1 game," in screen.text and "new game" not in screen.text
    assert "already" in upload(screen, game).text
    device.entries = {key: entry for key, entry in device.entries.items() if key[0] != "game"}
    assert "In 1 game," in upload(visit(device), game).text
    screen = visit(device).tap("whose").tap("leave_out")
    assert "In 1 game," not in screen.text and not screen.panel.kept.waiting()


def test_who_i_am_is_asked_once_and_can_be_changed():
    screen = upload(visit(Device()), played("Ada", "Ben")).tap("me", 1)
    screen = upload(screen, played("ben", "Cem", seed=2))
    assert [game.me for game in screen.panel.kept.played()] == ["Ben", "ben"]
    key = screen.panel.kept.played()[0].key
    screen = screen.tap("whose", key).tap("me", 0)
    assert {puzzle.seat for puzzle in screen.panel.kept.waiting() if puzzle.game == key} == {0}


def test_decisions_at_the_companion_become_puzzles():
    device, sheet = Device(), "red 5 x, blue 4 -1"
    screen = with_sheet(device.open(Companion("en")), sheet).tap("predict", "red 4").tap("joker", "blue")
    screen = keep(enter(screen.tap("all_dice"), "r r r b b g y"), 3, 4).tap("rethrow")
    enter(screen, "g g g y y").tap("score")
    screen = visit(device).tap("look")
    told = {"prediction": "red 4", "joker": "blue"}
    made = {
        "predict": [(advise(sheet), "red 4")],
        "joker": [(advise(sheet, prediction="red 4"), "wizards as blue")],
        "keep": [
            (advise(sheet, **told, dice="r r r b b g y"), "keep 2 × blue"),
            (advise(sheet, **told, dice="b b g g g y y", throws_left=1), "score now"),
        ],
    }
    for kind, decisions in made.items():
        costs = [next(c.cost for c in advice.choices if str(c) == name) for advice, name in decisions]
        assert average(screen.panel.kept.played(), Goal.LEAD, kind) == (
            len(costs),
            pytest.approx(fmean(costs)),
        )
    assert "Right!" in answer(screen.tap("practise"), 0).text


@pytest.mark.slow
def test_without_the_others_scores_a_rider_is_graded_as_the_companion_advises():
    device, sheet = Device(), "red 5 x, blue 4 -1"
    screen = (
        with_sheet(device.open(Companion("en")), sheet)
        .tap("sheets")
        .tap("players", 4)
        .press({"data-do": "done"})
    )
    screen = screen.tap("seer", 3).tap("predict", "green 4").tap("predict", "blue 2").tap("joker", "green")
    screen.tap("count", 2, 2, 1).tap("stay")
    screen = visit(device).tap("look")
    advice = advise(
        sheet, players=4, seer="green 4", prediction="blue 2", joker="green", dice="r b b g g y f"
    )
    cost = advice.choice_for(Stay(advice.seat)).cost
    assert cost > 0.01 and average(screen.panel.kept.played(), Goal.WIN, "ride") == (
        1,
        pytest.approx(cost, abs=0.003),
    )
    screen = screen.tap("practise")
    assert "Players at the table: 4" in screen.text and "Player 1" not in screen.text


@cache
def exported():
    device = Device()
    screen = (
        answer(upload(visit(device), played("Zoë", BOT)).tap("practise"), 0).tap("overview").tap("download")
    )
    return screen.panel.kept.to_json(), screen.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_takes_everything_to_another_device(encoding):
    text, shown = exported()
    device = Device()
    content = text.replace("\n", "\r\n").encode(encoding)
    assert not upload(upload(visit(device), content), content).failed
    screen = visit(device)
    assert (
        screen.text == shown and json.loads(screen.panel.kept.to_json())["games"] == json.loads(text)["games"]
    )


def test_an_older_file_takes_no_progress_back():
    content = exported()[0].encode()
    screen = upload(visit(Device()), content)
    screen = answer(screen.tap("practise"), 0).tap("overview")
    before = screen.panel.kept.puzzles.all()
    assert upload(screen, content).panel.kept.puzzles.all() == before


def test_a_bad_file_is_named_and_holds_up_no_other():
    text = exported()[0]
    newer = text.replace('"version": 1', '"version": 2')
    screen = upload(visit(Device()), text[:-40].encode(), b"hello", newer.encode(), played("Ada"))
    assert (
        "'0.json': This file of puzzles is damaged" in screen.text and "'1.json': That is not" in screen.text
    )
    assert "'2.json': A newer" in screen.text and "In 1 game," in screen.text


@given(st.data(), st.sampled_from(VALUES))
def test_any_value_in_a_file_is_taken_or_refused(data, value):
    content = json.loads(exported()[0])
    content["puzzles"] = content["puzzles"][:1]
    record = data.draw(st.sampled_from([content, content["puzzles"][0], content["games"][0]]))
    record[data.draw(st.sampled_from(sorted(record)))] = value
    with suppress(InputError):
        panel = PuzzlesPanel("en")
        panel.kept.merge(*read_progress(json.dumps(content).encode()) or ([], []))
        panel.refresh()
        assert not Screen(panel).failed and panel.html.encode()


def test_damaged_entries_do_no_harm():
    device = Device()
    for kind in ("puzzle", "graded game", "game", "companion"):
        for number, data in enumerate([None, {}, {"code": 3, "before": 1}]):
            device.entries[kind, str(number)] = {"name": "<b>", "data": data, "time": 1}
    screen = visit(device).tap("look")
    assert not screen.failed and "new game" not in screen.text and "<b>" not in screen.panel.html


def test_the_overview_and_a_stored_question_need_no_numpy(tmp_path):
    (tmp_path / "kept.json").write_text(exported()[0], "utf-8")
    code = f"""
import pathlib, sys
from wizardprob.views.kit.panel import File
from wizardprob.views.pages import build_page
(panel,) = build_page("puzzles", "de", prose=False).blocks
panel.act("upload", files=[File("kept.json", pathlib.Path({str(tmp_path / "kept.json")!r}).read_bytes())])
assert "Was deine Entscheidungen kosten" in panel.html
panel.act("practise")
assert "Finde den besten Zug" in panel.html and not {{"numpy", "sympy"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "may_be_taken"), [(3, False), (5, True)])
def test_the_cell_for_when_the_starred_one_is_taken_is_no_mistake(players, may_be_taken):
    """Three cells tie for the star at a table of three, where only one can be gone."""
    device = Device()
    screen = device.open(Companion()).tap("company", f"{players} rider").tap("predict", "blue 4")
    assert ("If that is taken" in screen.text) == may_be_taken
    second = screen.panel.advice.groups()[1][0]
    screen.tap("predict", second.action.cell.key).tap("skip_dice").go_on()
    graded = visit(device).tap("look").panel.kept.played()
    assert second.cost and any(game.costs for game in graded) != may_be_taken
