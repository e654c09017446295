"""What a release has stored opens, whole. The releases wrote these files, and showed the values expected."""

import json
import sqlite3
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

import wizardprob as wp
from tests.views.device import Device
from tests.views.lessons import LessonPage
from tests.views.puzzles.test_puzzles import upload
from tests.views.screen import Screen
from wizardprob.classroom.course import find_lesson
from wizardprob.game import load_game
from wizardprob.game.saving import from_code, from_json, to_json
from wizardprob.hosts.server.database import Database
from wizardprob.rules import Rules
from wizardprob.state.class_throws import read_class
from wizardprob.state.hand_ins.collection import HandIns
from wizardprob.state.lesson.answers_file import read_answers
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.puzzles import games
from wizardprob.state.puzzles.progress import Progress, read_progress
from wizardprob.state.room.class_game import PupilGame, results_of
from wizardprob.state.room.lesson import RoomVisit
from wizardprob.state.room.members import members_of
from wizardprob.state.room.settings import RoomSettings, settings_of
from wizardprob.state.room.shared_table import SharedTable
from wizardprob.state.room.throws import pooled_throws, thrown_on_screen
from wizardprob.state.store import Store
from wizardprob.support.records import write
from wizardprob.views.companion.panel import Companion
from wizardprob.views.lesson.significance import SignificancePage
from wizardprob.views.odds.explorer import OddsPage
from wizardprob.views.puzzles.panel import PuzzlesPanel
from wizardprob.views.table.game import GamePanel
from wizardprob.views.table.round import SingleRound
from wizardprob.views.teacher.page import TeacherPanel

TESTS = Path(__file__).parents[1]
STORED = Path(__file__).with_name("stored")


def data_in(path):
    return json.loads(path.read_bytes())


def sheets(game):
    return [str(sheet) for sheet in game.sheets]


@pytest.fixture
def device():
    """A browser in which every page of format 2 was used."""
    device, kept = Device(), data_in(STORED / "format-2/browser.json")
    device.entries = {(entry["kind"], entry["id"]): entry for entry in kept["entries"]}
    device.screens = kept["screens"]
    return device


def resumed(device, id):
    panel = device.open(GamePanel("en")).panel
    panel.act("resume", f"game|{id}")
    assert not Screen(panel).failed
    return panel.table


def id_of(device, name):
    return next(id for (kind, id), entry in device.entries.items() if (kind, entry["name"]) == ("game", name))


# Games and decks

SHEETS = {
    1: ["green 3 -2, yellow 4 -1, green 2 -1, red 2 -2", "yellow 4 fool 3, red 3 -1, red 5 -3, blue 3 -2"],
    2: ["3 points, 1 X, 2 cells, green 1 -2, blue 2 -4", "red 1 X, blue 2 -1, red 5 (-2), green 4 X"],
}


@pytest.mark.parametrize("number", [1, 2])
def test_a_game_and_its_resume_code(number):
    game = load_game(STORED / f"format-{number}/game.json")
    assert sheets(game) == SHEETS[number]
    assert [(player.name, player.bot) for player in game.setup.players] == [("Zoë", None), ("Bot", "greedy")]
    assert game.setup.deck == wp.load_deck(STORED / "deck.toml")
    assert from_code((STORED / f"format-{number}/resume-code.txt").read_text()) == game


@pytest.mark.parametrize("path", sorted([*STORED.glob("*/game.json"), *TESTS.glob("game/format-[12]*.json")]))
def test_a_game_that_is_saved_again_has_every_setting_and_move(path):
    old, new = data_in(path), json.loads(to_json(load_game(path)))
    assert {key for key in old if new[key] != old[key]} == {"version"}
    assert from_json(json.dumps(new)) == load_game(path)


def test_a_deck():
    glue, turn = wp.load_deck(STORED / "deck.toml")
    assert (glue.titles, glue.text, glue.house) == (("Kleber", "Glue"), "What sticks, stays.", True)
    assert glue.rules == Rules(dice=6, sticky=frozenset({"fool", "wizard"}))
    assert (turn.name, turn.rules) == ("Zoë's turn", Rules(turn=2, wizards="all", strike_out=True))


# A browser's games


def test_a_table_of_format_1():
    table = resumed(Device(data_in(TESTS / "views/table/format-1-storage.json")), "0a1b2c3d4e5f")
    assert [sheet.score for sheet in table.game.sheets] == [3, 2]
    assert table.help.levels == {0: "guess", 1: "guess"}
    assert list(table.help.guesses.values()) == [(0, Fraction(3, 5), Fraction(3476594452, 3486784401))]


def test_the_table_that_was_on_the_screen(device):
    panel = device.open(GamePanel("en")).panel
    table = panel.table
    assert table.round.faces == ("wizard", "green", "fool", "wizard", "blue", "red")
    assert (table.moment.selection.kept, table.help.levels) == ({0, 1, 2, 3, 5}, {0: "guess", 1: "shown"})
    assert list(table.help.guesses.values()) == [(0, Fraction(1, 2), Fraction(45300539527, 58773123072))]
    assert Screen(panel).tap("undo").panel.table.moment.selection.kept == {0, 1, 2, 3}
    assert (panel.seating.seats[0].name, panel.seating.own_deck) == (
        "Gus",
        wp.load_deck(STORED / "deck.toml"),
    )


def test_a_table_in_the_middle_of_a_real_throw(device):
    table = resumed(device, id_of(device, "Cem, Dia"))
    assert table.round.faces == ("wizard", "red", None, None, None, None, None)
    assert (table.moment.selection.entering, len(table.steps)) == (("red", "green"), 14)


def test_a_table_that_takes_results_only(device):
    table = resumed(device, id_of(device, "Eva, Finn"))
    assert (table.results_only, table.round.phase) == (True, "results")


def test_the_screen_of_a_single_round(device):
    table = device.open(SingleRound("en", seed=1)).panel.table
    assert table.round.faces == ("fool", "blue", "blue", "red", "green", "fool", "wizard")
    assert (table.round.card.name, table.moment.selection.kept) == ("double-round", {2})


def test_the_screens_of_the_explorers(device):
    odds = device.open(OddsPage("en")).panel
    assert (str(odds.choices.cell), odds.choices.card.name, len(odds.deck)) == ("yellow 2", "glue", 13)
    assert (odds.fools_used, odds.largest_minus, odds.first_throw) == ({2}, 3, ("red",))
    assert (odds.by_points, odds.face, list(map(str, odds.others))) == (True, "fool", ["blue 1"])
    assert device.open(SignificancePage("en")).panel.texts["n"] == "77"


# The companion


def assert_is_the_shared_position(panel):
    """The release wrote 10 cells for both totals. That was its guess, which nobody had entered."""
    assert list(map(str, panel.setup.sheets)) == [
        "red 5 X, blue 4 -1, green 2 fool 1",
        "12 points, 5 X",
        "-2 points, 1 X",
    ]
    now = panel.table.round
    assert (now.seer, panel.viewer.name(1), now.joker, now.throw) == (1, "<b>Ada", "red", 2)
    assert {seat: cell.key for seat, cell in now.predictions.items()} == {
        1: "red 4",
        2: "blue 2",
        0: "green 1",
    }
    assert [face[0] for face in now.faces] == list("rrwbgyy") and now.sheets[2].entries[-1].mark == "X"


def test_a_shared_position():
    panel = Companion("en")
    panel.act("open_link", link=(STORED / "format-2/position.txt").read_text())
    assert_is_the_shared_position(panel)


def test_a_followed_game(device):
    assert_is_the_shared_position(device.open(Companion("en")).panel)


def test_the_sheets_of_the_advice_page_of_format_1():
    screen = Device(data_in(TESTS / "views/companion/format-1-advice.json")).open(Companion("en"))
    assert (str(screen.panel.sheet), screen.panel.table.round.card.name) == (
        "red 4 XX, blue 5 -10",
        "double-round",
    )


# Puzzles


def assert_is_the_progress(progress):
    written = data_in(STORED / "format-2/progress.json")
    puzzles = progress.puzzles.all()
    assert {key: write(each) for key, each in puzzles.items()} == {
        each["key"]: each for each in written["puzzles"]
    }
    assert list(map(write, progress.played())) == written["games"]
    assert sorted(each.position().kind for each in puzzles.values()) == [
        "joker",
        "joker",
        "keep",
        "keep",
        "predict",
    ]


def test_a_progress_file():
    progress = Progress(Store())
    progress.merge(*read_progress((STORED / "format-2/progress.json").read_bytes()))
    assert_is_the_progress(progress)


def test_the_puzzles_in_a_browser(device):
    panel = device.open(PuzzlesPanel("en")).panel
    assert_is_the_progress(panel.kept)
    assert (panel.attempt.answer.colour, panel.attempt.has_counted) == ("blue", True)


@pytest.mark.slow
def test_a_game_that_is_graded_again_keeps_its_puzzles_with_their_tries(device):
    progress = device.open(PuzzlesPanel("en")).panel.kept
    stored = games.stored_games(progress.store)[f"game {id_of(device, 'Ada, Bot')}"]
    before = {puzzle.position(): puzzle for puzzle in progress.puzzles.all().values()}
    progress.add_game(*games.grade(stored, "Ada", lambda done: None))
    after = {puzzle.position(): puzzle for puzzle in progress.puzzles.all().values()}
    assert len(after) == len(progress.puzzles.all())
    assert sorted(puzzle.tries for puzzle in after.values()) == [0, 0, 0, 1, 1]
    # Today's coach may find another mistake costlier than one that was never tried.
    assert all(after[position] == before[position] for position in after.keys() & before.keys())
    assert len(after.keys() & before.keys()) >= 4


@pytest.mark.slow
@pytest.mark.parametrize("progress_first", [True, False])
def test_a_game_and_its_progress_that_are_imported_apart_count_once(device, progress_first):
    game = resumed(device, id_of(device, "Ada, Bot")).game
    files = [(STORED / "format-2/progress.json").read_bytes(), game]
    screen = Device().open(PuzzlesPanel("en"))
    for file in files if progress_first else reversed(files):
        screen = upload(screen, file)
    progress = screen.panel.kept
    positions = [puzzle.position() for puzzle in progress.puzzles.all().values()]
    assert len(progress.played()) == 1 and not games.ungraded(progress)
    assert len(set(positions)) == len(positions) >= 5


def test_a_game_is_known_by_the_same_word_after_it_is_saved_anew(device):
    def versions():
        stored = games.stored_games(device.open(PuzzlesPanel("en")).panel.store)
        return {key: game.version for key, game in stored.items() if game.entry.kind == "game"}

    before = versions()
    (graded,) = data_in(STORED / "format-2/progress.json")["games"]
    assert before[graded["key"]] == graded["version"]
    for key in before:
        resumed(device, key.removeprefix("game "))
    assert versions() == before and len(set(before.values())) == 4


# Lessons


@pytest.mark.slow
@pytest.mark.parametrize("kept", data_in(STORED / "format-2/work.json"), ids=lambda kept: kept["page"])
def test_the_work_on_each_page_of_format_2(kept):
    device, entry = Device(), kept["entry"]
    device.now, device.entries = entry["time"], {(entry["kind"], entry["id"]): entry}
    page = LessonPage(kept["page"], device=device)
    work = Screen(page.first).tap("resume").panel.work
    old, new = entry["data"], write_work(work)
    assert {key for key in old if new.get(key) != old[key]} == {"format", "built"}
    assert [task for task in work.tasks if work.is_solved(task)] == kept["solved"]


@pytest.mark.parametrize(
    "path", sorted(TESTS.glob("state/lesson/lesson-format-1/*.txt")), ids=lambda path: path.name
)
def test_the_work_and_the_answers_of_format_1(path):
    lesson = find_lesson(int(path.name.split("-")[1]))
    storage = data_in(path.with_name("storage.json"))
    (old,) = [json.loads(text)["data"] for key, text in storage.items() if f"|lesson/{lesson.number}|" in key]
    work = read_work(lesson, old)
    assert (work.guesses, work.opened) == (old["guesses"], set(old["opened"]))
    assert list(work.attempts.values()) == [texts for _place, texts in old["attempts"]]
    assert read_answers(lesson, path.read_bytes()).work == work


# The teacher's page

HANDED_IN = {
    "Dana": {
        "one_die": ["4/6"],
        "whose_estimate": [
            "I trust Ben, because 40 % is much bigger than what Mia got.",
            "Mia: more flips. About 23 %.",
        ],
    },
    "Emil": {
        "one_die": ["1/6", "4/6"],
        "relative_frequency": ["14/70"],
        "expected_count": ["35 out of 36"],
        "drawing_pin": ["1,296"],
    },
    "Gus": {"one_die": ["0.1666666"]},
}


def attempts_in(hand_ins):
    return {version.answers.name: version.answers.work.attempts for version in hand_ins.versions}


def test_the_files_and_codes_that_were_handed_in():
    hand_ins = HandIns()
    for name in ("2/dana-corrected.txt", "2/emil-code.txt", "1/gus-first.txt"):
        assert hand_ins.read((TESTS / f"state/hand_ins/hand-ins-format-{name}").read_bytes()) == []
    assert attempts_in(hand_ins) == HANDED_IN


def test_the_hand_ins_and_the_choices_on_the_teachers_page(device):
    panel = device.open(TeacherPanel("en")).panel
    assert (panel.hand_ins.name, attempts_in(panel.hand_ins)) == ("8b", HANDED_IN)
    assert (panel.tab, panel.lesson, panel.display, panel.form["seed"]) == (
        "hand-ins",
        3,
        "anonymous",
        "mine",
    )


def test_the_called_totals_of_format_1():
    (text,) = data_in(TESTS / "views/teacher/class-data-format-1.json").values()
    grid = json.loads(text)["data"]
    assert write(read_class(grid))["grid"] == grid


def test_the_class_data_of_format_2():
    kept = data_in(TESTS / "views/teacher/class-data-format-2.json")
    old = kept["entries"][0]["data"]
    throws = read_class(old)
    assert (throws.name, list(throws.pooled().counts.values())) == ("8b", kept["counts"])
    assert throws.pooled().notes == (*old["notes"]["1"], *old["notes"]["5"])
    for item, stored in zip(throws.uploaded + throws.removed, old["uploaded"] + old["removed"], strict=True):
        new = write(item)
        source = new.pop("source")
        assert new | source | {"order": " ".join(source["order"])} == stored


# The rooms file


@pytest.fixture
def rooms(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms")) as connection:
        connection.executescript((TESTS / "hosts/server/rooms-format-2.sql").read_text("utf-8"))
    database = Database(tmp_path / "rooms")
    return {room.kind: room for room in map(database.find, database.codes())}


def test_the_room_of_a_class(rooms):
    room = rooms["class"]
    (ada,) = members_of(room)
    assert settings_of(room) == RoomSettings(activity="/game", lesson="lesson2", held={"lesson2": 9})
    assert RoomVisit(room, ada, find_lesson(2)).work.attempts == {"one_path": ["5/77"]}
    assert (list(pooled_throws(room).counts.values()), thrown_on_screen(room)) == ([2, 2, 3, 0, 0, 0], 1)
    assert results_of(room) == [("Ada", (-2, 12.64, False))]
    assert sheets(PupilGame(room, ada).table.game)[0].endswith(
        "red 3 fool 1, green 5 -4, yellow 2 X, blue 1 X"
    )


def test_a_shared_table_in_the_middle_of_a_round(rooms):
    room = rooms["table"]
    ada, ben = (SharedTable(room, member) for member in members_of(room))
    assert ben.table.round.faces == ("yellow", "blue", "fool", "fool", "yellow", "yellow", "red")
    assert (ben.seat, ben.table.round.waiting, len(ben.table.steps)) == (1, (1, 2), 4)
    ada.save()
    ben.read()
    assert (ada.table.help.level(1), ben.table.help.level(1)) == ("shown", "coach")
    assert ben.table.game == ada.table.game
