import errno
import json
import os
from pathlib import Path

import pytest

from tests.game.playing import random_game
from wizardprob import InputError
from wizardprob.game import load_game, save_game
from wizardprob.game.saving import from_code, from_json, to_code, to_json

HERE = Path(__file__).parent
GAME = random_game(1)


@pytest.mark.parametrize(
    ("name", "scores", "rounds"), [("format-1", [-20, -17, -35], 20), ("format-1-cards", [-33, -27, -37], 20)]
)
def test_games_saved_in_format_1_open_for_good(name, scores, rounds):
    game = load_game(HERE / f"{name}.json")
    assert [player.name for player in game.setup.players] == ["<b>Zoë</b>", "$x$", "=1+1"]
    assert (game.over, game.throws_undone, len(game.rounds)) == (True, 1, rounds)
    assert [sheet.score for sheet in game.sheets] == scores


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_went_through_an_editor(encoding):
    text = (HERE / "format-1.json").read_text("utf-8")
    assert from_json(text.replace("\n", "\r\n").encode(encoding)) == from_json(text)


def test_a_resume_code_survives_a_message_but_not_a_cut():
    code = to_code(GAME)
    assert from_code(f' "{code[:50]}\r\n {code[50:]}"\n') == GAME
    for damaged in code[:-3], code[1:], "", "zoë":
        with pytest.raises(InputError, match="incomplete"):
            from_code(damaged)


def changed(**fields):
    return json.dumps(json.loads(to_json(GAME)) | fields)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (to_json(GAME)[:-40], "damaged at line"),
        ("[" * 100_000, "not a saved game"),
        ("{}", "not a saved game"),
        (" " * 1_000_001, "too large"),
        (changed(version=4), "newer"),
        (changed(players=3), "players is missing or wrong"),
        (changed(seed="another"), "Move 4 .* seed"),
        (changed(events=[{"type": "stay", "seat": 0}]), "Move 1 .* predictions come first"),
        (changed(events=[{"type": "predict", "seat": "0", "cell": "red 1"}]), "move 1 cannot be read"),
        (changed(events=[{}] * 10_001), "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_loaded_says_why(text, words):
    with pytest.raises(InputError, match=words):
        from_json(text)


def test_a_failed_save_leaves_the_earlier_one_whole(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_game(GAME, tmp_path / "game.json")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        save_game(random_game(2), tmp_path / "game.json")
    assert [load_game(path) for path in tmp_path.iterdir()] == [GAME]
