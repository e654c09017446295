import re
from pathlib import Path

import pytest

import wizardprob as wp
from wizardprob.cards import Deck, find_card, parse_deck
from wizardprob.rules import PLAIN, Rules
from wizardprob.support.language import language
from wizardprob.support.records import read, write

MINE = '[[card]]\nname = "zäh"\nsticky = ["Narr", "grün"]\nthrows = 4\n'


def test_the_expert_deck_has_five_known_effects_and_six_labelled_house_cards():
    deck = wp.load_deck()
    known = ["double-round", "fools-stick", "late-prediction", "turn-two", "strike-out"]
    assert [card.name for card in deck if not card.house] == known
    assert sum("house card" in str(card) for card in deck) == 6
    assert len({PLAIN, *(card.rules for card in deck)}) == len({card.effect for card in deck}) + 1 == 12
    assert read(Deck, write(deck, Deck)) == deck


def test_neither_the_engine_nor_the_game_knows_a_card_by_name():
    package = Path(wp.__file__).parent
    source = "".join(
        p.read_text("utf-8") for part in ("exact", "game") for p in (package / part).glob("*.py")
    )
    assert "kept_stay" in source
    assert not [card.name for card in wp.load_deck() if re.search(f"[\"']{card.name}", source)]


def test_a_card_is_found_by_name_or_title():
    assert find_card("Fools_Stick") is find_card("narren bleiben liegen")
    with language("de"):
        assert str(find_card("two-throws")) == "Nur zwei Würfe (Hauskarte)"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_deck_as_people_save_it(encoding, newline):
    [card] = parse_deck(MINE.replace("\n", newline).encode(encoding))
    assert (card.name, card.rules) == ("zäh", Rules(sticky=frozenset(["fool", "green"]), throws=4))


def test_a_deck_as_people_type_or_paste_it():
    typed = "```toml\n[[card]]\nName\xa0= „zäh“\nsticky = [“fool”, 'green']\nthrows = '4'\n```"
    assert parse_deck(typed) == parse_deck(MINE)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("dice = 40", "dice must be a whole number from 1 to 9"),
        ("dice = true", "dice must be"),
        ('throws = "two"', "throws must be"),
        ("throw = 2", "'throw' is not a field"),
        ('sticky = ["pink"]', "sticky: 'pink'"),
        ("sticky = 3", "sticky: "),
        ('wizards = "some"', "wizards must be"),
        ("kept_stay = 1", "kept_stay must be true or false"),
        ("title = 3", "title must be"),
        ("kept_stay = True", "line 7 cannot be read: 'kept_stay = True'"),
    ],
)
def test_a_mistake_is_named_by_card_and_field(line, words):
    with pytest.raises(wp.InputError, match=f"Card 2.*{words}"):
        parse_deck(f'{MINE}[[card]]\nname = "b"\n{line}\n')


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "at least one card"),
        ("dice = 8", "outside any card"),
        (MINE * 2, "earlier card"),
        ("#" * 10**6, "too large"),
    ],
    ids=["empty", "no card", "twice", "large"],
)
def test_what_is_no_deck(text, words):
    with pytest.raises(wp.InputError, match=words):
        parse_deck(text)
