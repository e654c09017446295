"""What a bot did is played out, and stands in the log."""

import re

from tests.views.screen import Screen
from wizardprob.coach.roster import BOTS
from wizardprob.game import Game, Player, Setup
from wizardprob.game.events import Rethrow
from wizardprob.state.table.characters import CHARACTERS
from wizardprob.views.round.portraits import portrait
from wizardprob.views.table.game import GamePanel

DICE = re.compile(r'data-face="(\w+)"([^>]*)')


def riding(seed=1, **setup):
    """The bot is the Seer, and has thrown once."""
    panel = GamePanel(game=Game(Setup([Player("<Mo>", "novice"), "A"], seed, **setup)))
    panel.act("help", level1="hidden")
    return Screen(panel).until("throw" if setup.get("real_dice") else "ride")


def beats(screen, since):
    found = re.findall(r'<template data-event="(\d+)" data-cue="(\w+)">(.*?)</template>', screen.panel.html)
    return [(cue, scene) for event, cue, scene in found if int(event) >= since]


def test_each_bot_has_a_name_and_a_face_of_its_own():
    assert (
        len({CHARACTERS[bot].name for bot in BOTS})
        == len({portrait(bot) for bot in BOTS} - {None})
        == len(BOTS)
    )


def test_after_a_rider_has_scored_each_keep_and_throw_is_a_scene_and_a_line():
    screen = riding()
    before = screen.panel.game
    screen = screen.tap("score")
    steps = [(game.round, event) for game, event in screen.panel.game.history()]
    keeps = [(now, event) for now, event in steps if isinstance(event, Rethrow)]
    played = beats(screen, len(before.events))
    assert [cue for cue, _scene in played][1:] == ["keep", "throw", "keep", "throw"]
    first, landed, second = (DICE.findall(scene) for _cue, scene in played if scene)
    assert [face for face, _marks in landed] == list(keeps[1][0].faces)
    for shown, (now, move) in zip([first, second], keeps, strict=True):
        assert [face for face, _marks in shown] == list(now.faces)
        assert [place for place, (_face, marks) in enumerate(shown) if "picked" in marks] == list(
            move.positions
        )
    logged = re.findall(r'aria-label="([^"]*)"', screen.panel.html.split("wp-log")[1].split("</ol>")[0])
    (one, to_two), (two, to_three) = keeps
    expected = [
        one.faces,
        one.apply(to_two).faces,
        two.faces,
        two.apply(to_three).faces,
        screen.panel.table.round.faces,
    ]
    assert logged == [", ".join(filter(None, faces)) for faces in expected]
    assert "<Mo>" not in screen.panel.html


def test_a_rider_who_stays_sees_just_the_keep_and_later_ones_do_not_repeat_it():
    screen = riding()
    for _throw in range(2):
        seen = len(screen.panel.game.events)
        screen = screen.tap("stay")
        assert [cue for cue, scene in beats(screen, seen) if scene] == ["keep"]
        assert screen.panel.html.count("Tap to skip") == 1


def test_real_dice_are_not_played_out():
    screen = riding(real_dice=True).tap("enter", *["fool"] * 7).tap("stay")
    assert not any(scene for _cue, scene in beats(screen, 0)) and "rethrew all" in screen.text


def test_the_log_shows_the_last_round_with_dice_or_all():
    screen = riding().until("result").tap("next")
    assert "Round 1 <Mo>" in screen.text
    screen = screen.until("result")
    assert "Round 1" not in screen.text and "Round 1 <Mo>" in screen.tap("whole_log").text


def test_a_scene_tells_what_the_wizards_count_as():
    scenes = [scene for _cue, scene in beats(riding().tap("stay"), 0) if scene]
    assert scenes and all("Wizards count as" in scene for scene in scenes)
