"""The rules page has every card, and marks the same decisions in each language."""

from html import unescape

from wizardprob.cards import load_deck
from wizardprob.support.language import language
from wizardprob.views.pages import build_page


def rules(lang):
    return unescape("".join(block.html for block in build_page("rules", lang).blocks))


def test_each_card_is_told_as_at_the_table_and_six_are_house_cards():
    for lang, label in (("en", "(house card)"), ("de", "(Hauskarte)")):
        text = rules(lang)
        with language(lang):
            assert [card for card in load_deck() if card.title not in text or card.effect not in text] == []
        assert text.count(label) == 6


def test_both_languages_mark_as_many_decisions():
    assert rules("en").count("[ours]") == rules("de").count("[von uns]") > 10
