"""What one visitor sends is refused at once, or worked on outside the server's own process."""

import json

import pytest

from tests.views.screen import Screen
from wizardprob import InputError
from wizardprob.cards import parse_deck
from wizardprob.exact.odds import Odds
from wizardprob.hosts.server.envelopes import is_too_much, parse_envelopes
from wizardprob.hosts.server.workers import Worker
from wizardprob.support import slow_work
from wizardprob.views.kit.panel import File
from wizardprob.views.odds.explorer import OddsPage
from wizardprob.views.table.game import GamePanel

DECK = File("deck.toml", b'[[card]]\nname = "mine"\ndice = 5\nthrows = 2\nstakes = 3')


@pytest.mark.parametrize(
    "line",
    [
        "a." * 40_000 + "a = 1",
        "[" + "\"a\" . 'b'." * 5000 + "c]",
        "“a”." * 9000 + "a = 1",
        "title = {" + "a." * 40_000 + "a = 1}",
        "dice = 0x" + "f" * 9000,
    ],
    ids=["key", "table", "curly", "inline", "number"],
)
def test_an_absurd_line_of_a_deck_is_named(line):
    with pytest.raises(InputError, match="Card 1: line 3 cannot be read"):
        parse_deck(f'[[card]]\nname = "a"\n{line}\n')


def test_a_cards_text_may_have_many_full_stops():
    text = "Wait... " * 20 + "1. 2. 3. 4. 5. 6. 7. See www.example.org."
    assert parse_deck(f'[[card]]\nname = "a"\ntext = "{text}"')[0].text == text


def test_a_message_of_countless_values_is_not_read():
    assert is_too_much("[" + "[]," * 300_000 + "[]]", 1_500_000)
    assert not is_too_much(json.dumps([{"buffers": ["A" * 1_400_000]}]), 1_500_000)
    closing = {"page": 0, "close": True}
    assert parse_envelopes(json.dumps([closing] * 5000)) is None
    assert parse_envelopes(json.dumps([closing | {"buffers": [""] * 5000}])) is None


def explore():
    page = OddsPage()
    yield page
    page.act("deck", files=[DECK])
    for tab in ("throws", "policies", "cards", "together", "working"):
        page.act("tab", tab)
        yield page.html
    for do in ("export", "export_hits"):
        yield page.act(do, "csv").effects[0].content


def play():
    panel = GamePanel()
    yield panel
    panel.act("deck", files=[DECK])
    panel.act("start", cards="own", seed="1", bot1="", help0="guess")
    panel.act("cell", "red 3")
    for do, value in [
        ("guess", ""),
        ("predict", "red 3"),
        ("predict", "blue 2"),
        ("joker", "red"),
        ("throw", ""),
    ]:
        panel.act(do, value, guess0="30")
        panel.think_ahead()
        yield Screen(panel).text


@pytest.mark.parametrize("visit", [explore, play])
def test_a_homemade_cards_odds_are_the_same_from_a_worker_and_none_is_worked_out_here(visit, monkeypatch):
    _start, *expected = visit()
    assert (
        "mine" in str(expected) and "no fault of yours" not in str(expected) and "wp-bad" not in str(expected)
    )
    worker, asked, steps = Worker(niceness=0), [], visit()
    next(steps)
    make = Odds.__init__
    monkeypatch.setattr(Odds, "__init__", lambda *given: (asked.append(given[2].rules.dice), make(*given))[1])
    token = slow_work.runner.set(worker.run)
    try:
        assert list(steps) == expected and 5 not in asked
    finally:
        slow_work.runner.reset(token)
        worker.stop()
