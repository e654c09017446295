import json
from pathlib import Path

import pytest

from wizardprob.game import Player
from wizardprob.game.saving import load_game
from wizardprob.support.direction import in_order
from wizardprob.support.display import columns, html_table
from wizardprob.support.language import InputError, _, quoted
from wizardprob.views.kit.markup import h

CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
WAYS_TO_SHOW = {
    "sentence": lambda name: _("{name} wins", name=Path(name)),
    "quoted": quoted,
    "error": lambda name: str(InputError(f"{name}: wrong")),
    "html": lambda name: h("p", name, " 3"),
    "columns": lambda name: columns([[name, "3"]]),
    "table": lambda name: html_table([[name], ["3"]]),
}


@pytest.mark.parametrize("show", WAYS_TO_SHOW.values(), ids=WAYS_TO_SHOW)
def test_no_way_of_showing_a_name_lets_it_reorder_its_line(show):
    for control in CONTROLS:
        assert show(f"Zo{control}ë") == show("Zoë")
    assert "\u2068نور الدين\u2069" in show("نور الدين")


def test_two_right_to_left_names_keep_their_places_however_often_a_text_is_nested():
    line = in_order("דנה, نور: 3")
    assert line == in_order(line) == "\u2068דנה\u2069, \u2068نور\u2069: 3"


def test_a_name_keeps_the_joiners_of_emoji_and_persian():
    assert Player("👩\u200d🔬 a\u200cb").name == "👩\u200d🔬 a\u200cb"


def test_a_saved_game_with_such_names_opens(tmp_path):
    saved = json.loads((Path(__file__).parents[1] / "game" / "format-1.json").read_text("utf-8"))
    saved["players"][0]["name"] = "\u202eZoë"
    saved["players"][1]["name"] = "\u202e \u2067"
    (tmp_path / "game.json").write_text(json.dumps(saved))
    game = load_game(tmp_path / "game.json")
    assert [player.name for player in game.setup.players[:2]] == ["Zoë", "\ufffd"]
    assert len(game.events) == len(saved["events"])
