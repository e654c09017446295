"""Names that cannot be seen, or cannot be told apart."""

import json
from itertools import combinations

import pytest

from wizardprob import InputError
from wizardprob.game import Game, Setup
from wizardprob.game.names import check_names, look_alike
from wizardprob.game.saving import from_json, to_json
from wizardprob.state.table.seating import SeatForm, Seating

INVISIBLE = [
    "\u200b",
    "\u3164",
    "\u2800\u2800",
    "\uffa0 \u115f",
    "\ufe0f",
    "\u0301",
    "\xad\u2060",
    "\U000e0041",
]
TWINS = [
    ("Ada", "\N{CYRILLIC CAPITAL LETTER A}da"),
    ("ada", "\N{GREEK CAPITAL LETTER ALPHA}DA"),
    ("TOM", "\u0422\u041e\u041c"),
    ("Ali", "AIi"),
    ("Ole", "01e"),
    ("Mia", "Mia\u3164"),
    ("Mia", "M\ufe00i\u034fa"),
    ("Zoë", "Zo\N{CYRILLIC SMALL LETTER IO}"),
    ("Ben", "𝖡𝖾𝗇"),
    ("Tom", "T\N{COPTIC SMALL LETTER O}m"),
    ("Arne", "Ame"),
    ("O'Neil", "O’Neil"),
]
DIFFERENT = (
    "Ada Ida Ala Ali Eli Mia Mila Lia Zoe Zoë Søren Soren Işık Анна Инна Аня Νίκος 李明 李华 علي عمر 🎲 🦊"
)


def at_the_table(*names):
    return Seating([SeatForm(key, name) for key, name in enumerate(names)]).table()


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_an_invisible_name_is_refused(name):
    for seat in (lambda: Setup(["Ada", name]), lambda: at_the_table("Ada", name)):
        with pytest.raises(InputError, match="cannot be seen"):
            seat()


@pytest.mark.parametrize("names", TWINS, ids=ascii)
def test_names_that_look_alike_are_refused(names):
    assert look_alike(*names) and look_alike(*reversed(names))
    for seat in (lambda: Setup(names), lambda: at_the_table(*names)):
        with pytest.raises(InputError, match=r"look alike|same name"):
            seat()


def test_names_of_any_alphabet_that_differ_are_taken():
    names = [*DIFFERENT.split(), "Anna K", "Anna M", "Anna ♥", "Anna 王", "Anna 1", "Anna 2"]
    assert [pair for pair in combinations(names, 2) if look_alike(*pair)] == []
    check_names(names)


def test_a_saved_game_opens_whatever_its_names():
    saved, names = json.loads(to_json(Game(Setup(["A", "B", "C"])))), ["Ada", "\u0410da", "\u3164"]
    saved["players"] = [{"name": name, "bot": None} for name in names]
    assert [player.name for player in from_json(json.dumps(saved)).setup.players] == names
