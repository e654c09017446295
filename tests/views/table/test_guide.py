"""What the guide says in seeded rounds is checked against the dice, and what it tells one to do is done."""

import html
import re
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from tests.depth import at_depth
from tests.views.screen import Screen
from wizardprob.cards import load_deck
from wizardprob.faces import FACES
from wizardprob.views.table.round import SingleRound

MOVES = {"throw", "confirm", "enter", "stay", "score", "fool", "die", "rethrow", "turning", "turn_to", "turn"}


def sentences(panel):
    """All that the guide has to say at this moment."""
    screen, told = Screen(panel), []
    while True:
        told.append(html.unescape(re.search('wp-guide"[^>]*><p[^>]*>(.*?)</p>', panel.html)[1]))
        if "guide_next" not in screen.values("data-do"):
            panel.act("guide_next", 0)
            return " ".join(told)
        screen = screen.tap("guide_next")


def counting(now, seat):
    """The faces that count for a seat, by the rules as they are written."""
    colour = now.predictions[seat].colour
    is_wild = {"joker": now.joker == colour, "all": True, "none": False}[now.rules.wizards]
    return Counter(face.value for face in now.faces if face == colour or (is_wild and face == "wizard"))


def has_hit(now, seat):
    return counting(now, seat).total() == now.predictions[seat].number


def tried(panel, do):
    """The choices and the selection after a tap on the last such button. The tap is taken back."""
    kept, screen = deepcopy(panel.snapshot()), Screen(panel)
    screen.press([button for button in screen.buttons if button["data-do"] == do][-1])
    outcome = panel.table.moment.selection
    panel.change(lambda: panel.restore(kept))
    return outcome


def check_counts(now, me, said):
    mine, cell = counting(now, me), now.predictions[me]
    colour = cell.colour.value
    if shown := re.search(rf"(\d) di(?:e shows|ce show) {colour}", said):
        assert int(shown[1]) == now.faces.count(colour) == mine.total()
    elif counted := re.search(rf"(\d) di(?:e counts|ce count) as {colour}: (.*?)\.", said):
        assert int(counted[1]) == mine.total()
        assert {face: int(n) for n, face in re.findall(r"(\d) × (\w+)", counted[2])} == mine
    else:
        assert f"No die counts as {colour}" in said and not mine
    assert ("That is a hit" in said) == has_hit(now, me) != (f"predicted exactly {cell.number}" in said)
    if surplus := re.search(r"That is (\d) too many", said):
        assert int(surplus[1]) == mine.total() - cell.number


def check_result(now, me, said):
    entry = now.sheets[me].entries[-1]
    if entry.fool:
        assert f"uses up {entry.cell} for 0 points" in said and not now.sheets[me].crosses
    elif entry.points > 0:
        crosses = {1: "an X", 2: "2 X"}[now.sheets[me].crosses]
        assert f"write {crosses} into {entry.cell}, and get +{now.sheets[me].score}" in said
    else:
        assert f"write {now.sheets[me].score} into {entry.cell}" in said


def check(panel):
    """Returns the kinds of claims that were checked."""
    said, now, me = sentences(panel), panel.table.round, panel.me
    offered = {button["data-do"] for button in Screen(panel).buttons}
    kept = panel.table.moment.selection.kept
    claims = {
        "Tap a cell": lambda: "choose" in offered and not panel.choices.picking_seer,
        "cell that the Seer predicts": lambda: panel.choices.picking_seer,
        "You are the Seer": lambda: me == now.seer,
        "names the one colour": lambda: now.rules.wizards == "joker",
        "The Seer has a hit": lambda: has_hit(now, now.seer),
        "if the Seer rethrows": lambda: "stay" in offered and not has_hit(now, now.seer),
        "No throw is left": lambda: now.throw == now.rules.throws,
        "The Seer has scored": lambda: now.seer in dict(now.scored),
        "(✓)": lambda: tried(panel, "die").kept ^ kept == {now.movable[-1]},
        "Tap a die to turn": lambda: panel.table.moment.selection.turning is not None,
        "Tap in what fell": lambda: "enter" in offered,
        "may take the fool scoring": lambda: (
            "fool" in offered and f"With {now.faces.count('fool')} fool" in said and not has_hit(now, me)
        ),
    }
    made = {claim for claim in claims if claim in said}
    assert [claim for claim in made if not claims[claim]()] == [], said
    if me in dict(now.scored):
        check_result(now, me, said)
    elif re.search("die counts|dice count|die shows|dice show", said):
        check_counts(now, me, said)
        made.add("count")
    return made


def walk(seed, role, real_dice, card=""):
    random, panel = Random(seed), SingleRound(seed=seed)
    panel.act("real_dice", real_dice)
    for choice in f"card:{card}", f"role:{role}":
        panel.act("choose", choice)
    made = check(panel)
    for _cell in range(1 + (role == "rider")):
        panel.act("choose", f"{random.choice(FACES[:4]).value} {random.randint(1, 4)}")
    while True:
        made |= check(panel)
        screen = Screen(panel)
        if screen.phase == "over":
            return made
        moves = [b for b in screen.buttons if b["data-do"] in MOVES and "aria-label" not in b]
        onward = [button for button in moves if button["data-do"] not in ("score", "fool", "die")]
        screen.press(random.choice(onward if onward and random.random() < 0.7 else moves))


@pytest.mark.slow
@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize(
    ("role", "claims"),
    [
        ("seer", {"Tap a cell", "You are the Seer", "(✓)", "count", "may take the fool scoring"}),
        ("rider", {"cell that the Seer predicts", "The Seer has a hit", "if the Seer rethrows", "count"}),
    ],
)
def test_each_sentence_is_true_of_the_position(role, claims, real_dice):
    assert claims <= set().union(*(walk(seed, role, real_dice) for seed in range(at_depth(8, 10))))


@pytest.mark.slow
@pytest.mark.parametrize("card", load_deck(), ids=lambda card: card.name)
def test_each_sentence_is_true_under_each_card(card):
    assert all(walk(1, role, False, card.name) for role in ("seer", "rider"))


def entered(lang, dice, *choices):
    panel = SingleRound(lang)
    for choice in choices:
        panel.act("choose", choice)
    return Screen(panel).tap("real_dice", True).tap("enter", *dice.split())


def test_a_wizard_alone_is_not_called_red_and_german_says_to_tap():
    screen = entered("de", "wizard blue blue blue green green fool", "red 3", "joker:red")
    assert "1 Würfel zählt als Rot: 1 × Wizard." in screen.text
    assert "Antippen hält einen Würfel fest" in screen.text and "Tippe an, was liegen bleibt" in screen.text


def test_a_rider_is_told_when_the_seer_has_ended_the_round_early():
    screen = entered("en", "red red blue green green yellow fool", "role:rider", "red 2", "blue 3")
    assert "If the Seer scores it" in screen.text and "rethrows" not in sentences(screen.panel)
    assert "The Seer has scored" in screen.tap("stay").tap("score").text


def test_a_riders_first_tap_is_said_to_be_the_seers_cell_and_the_second_their_own():
    panel = SingleRound()
    panel.act("choose", "role:rider")
    screen = Screen(panel).tap("guide_next").tap("guide_next")
    assert "cell that the Seer predicts" in screen.text
    screen = screen.tap("choose", "green 5")
    assert str(panel.choices.seer_cell) == "green 5" and "make it your prediction" in screen.text
    assert "If yellow 2 comes true" in screen.tap("choose", "yellow 2").text


def test_whoever_changes_their_role_is_told_of_the_new_one():
    screen = Screen(SingleRound(seed=1))
    assert "The goal" in screen.tap("choose", "role:rider").tap("choose", "role:seer").text
    while "guide_next" in (screen := Screen(screen.panel)).values("data-do"):
        screen.tap("guide_next")
    assert "One player, the Seer, throws for everyone" in screen.tap("choose", "role:rider").text
