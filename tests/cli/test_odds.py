import json
from fractions import Fraction

import pytest

import wizardprob as wp
from wizardprob.cli.program import COMMANDS


def test_the_seer_as_json(cli):
    data = json.loads(cli("odds", "3", "ROT", "--policy", "best-hit", "--json", "--lang", "de").out)
    assert (data["hit"], data["joker"]) == ("8399543696/10460353203", "red")
    assert list(data["faces"]) == ["red", "yellow", "green", "blue", "wizard", "fool"]
    assert all(len(row) == 8 and sum(map(Fraction, row)) == 1 for row in data["faces"].values())


def test_a_rider_as_json(cli):
    asked = ["odds", "green 2", "--seer", "blau – 4", "--joker", "blue", "--dice", "r,g,w,f,b,b,y", "--json"]
    data = json.loads(cli(*asked).out)
    assert (data["hit"], data["points"], data["hit_range"]) == (
        "863/8640",
        "863/4320",
        ["451/5184", "653/5184"],
    )
    assert "hit_range" not in json.loads(cli(*asked, "--policy", "stand").out)


def test_a_player_reads_what_to_keep(cli):
    out = cli("odds", "rot", "4", "--dice", "r r w n b gr ge", "--lang=de").out
    assert "genau 4" in out
    assert "Bester Zug: 2 × Rot, 1 × Wizard" in out


def test_the_table_is_ranked(cli):
    rows = json.loads(cli("table", "--seer", "blue 1", "--json").out)["predictions"]
    assert [Fraction(row["points"]) for row in rows] == [row.points for row in wp.table(seer="blue 1")]
    assert [case["joker"] for case in rows[0]["cases"]] == ["red", "yellow", "green"]
    assert cli("table").out.splitlines()[2].split()[:2] == ["red", "4"]


@pytest.mark.parametrize("card", wp.load_deck(), ids=lambda card: card.name)
def test_every_card_works_on_the_command_line(cli, card):
    dice = "r r w f b g y y"[: 2 * card.rules.dice]
    flags = ["--card", card.name, "--dice", dice, "--largest-minus", "2", "--json"]
    expected = wp.odds("red 5", card=card, dice=dice, largest_minus=2).points
    assert Fraction(json.loads(cli("odds", "red 5", *flags).out)["points"]) == expected
    assert len(json.loads(cli("table", "--seer", "red 5", *flags).out)["predictions"]) == 19


def test_a_deck_of_ones_own(cli, tmp_path):
    (tmp_path / "deck.toml").write_text('[[card]]\nname = "one"\ndice = 1\nwizards = "none"')
    assert (
        json.loads(cli("odds", "red 1", "--policy=best-hit", "--deck", tmp_path / "deck.toml", "--json").out)[
            "hit"
        ]
        == "91/216"
    )


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize(
    "args",
    [
        "odds",
        "odds pink 3",
        "odds red 9",
        "odds red 3 --jokr red",
        "odds red 3 --throws-left two",
        "odds red 3 --dice r",
        "odds red 3 --card nothing",
        "odds red 3 --deck missing.toml",
        "table extra",
        "table --html x.html --card two-throws",
        "tabel",
    ],
)
def test_bad_input_gets_a_short_message_and_status_2(cli, args, lang):
    status, out, err = cli(*args.split(), "--lang", lang)
    assert (status, out) == (2, "")
    assert 1 <= len(err.splitlines()) <= 2
    assert (err == cli(*args.split()).err) == (lang == "en")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_exists_in_both_languages(cli, command):
    english, german = (cli(*command.split(), "--help", "--lang", lang) for lang in ("en", "de"))
    assert (english.status, german.status) == (0, 0)
    assert english.out.startswith("Usage") and german.out.startswith("Aufruf")
