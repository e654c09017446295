"""Namesakes, shared tablets and second tries."""

import re

import pytest

from tests.hosts.server.client import Device
from tests.hosts.server.rooms import Class, check
from wizardprob.hosts.server.database import Database
from wizardprob.state.room.class_game import DEAL, GameResult, PupilGame, board
from wizardprob.state.room.members import members_of


def play(pupil, until="over"):
    while pupil.phase != until:
        pupil.press(pupil.main_button)
    return pupil


def with_the_class_dice(app, code):
    room = Database(app.data / "rooms.sqlite").find(code)
    seeds = {member.name: PupilGame(room, member).table.game.setup.seed for member in members_of(room)}
    own = [seed for seed in seeds.values() if seed != room.documents[DEAL]["seed"]]
    assert len(set(own)) == len(own)
    return [name for name, seed in seeds.items() if seed not in own]


@pytest.mark.parametrize(
    "form", [{"name": "Mia"}, {"name": " mia"}, {"name": "M\u0456a"}, {"name": "Mia", "ticket": "a" * 32}]
)
def test_a_namesake_on_a_shared_tablet_is_asked(app, form):
    room, tablet = Class(app, "lesson2"), Device(app.base)
    tablet.knock(room.code, name="Mia", ticket="a" * 32)
    check(tablet.open(f"room/{room.code}/en/start.html"), 0, "5/77")
    question = tablet.knock(room.code, **form).html
    assert "Mia is in this room already. Is that you?" in question and "5/77" not in question
    assert "5/77" not in tablet.join(room.code, "Mia K").html
    assert "5/77" in tablet.knock(room.code, member=re.search(r'"member" value="(\w+)', question)[1]).html


def test_the_next_pupil_who_goes_back_to_the_form_for_a_given_name_is_asked(app):
    room, tablet = Class(app), Device(app.base)
    answers = [tablet.knock(room.code, given="1", ticket="b" * 32).html for _pupil in range(2)]
    assert ["Is that you?" in html for html in answers] == [False, True]


@pytest.mark.slow
def test_a_new_name_does_not_get_the_dice_that_were_seen(app):
    room = Class(app, "/game")
    ada, ben = room.pupil("Ada"), room.pupil("Ben")
    play(ada)
    again, private_window = ada.device.join(room.code, "Ada 2"), room.pupil("Ada 3")
    assert "dice of your own" in again.text and "dice of your own" in private_window.text
    play(again), play(ben)
    assert with_the_class_dice(app, room.code) == ["Ada", "Ben"]
    assert "had ended: <bdi>Ada 2</bdi>, <bdi>Ada 3</bdi></div>" in room.teacher.sync().html
    assert re.search(r"1 Ada -?\d+ 1 Ben -?\d+ – Ada 2 -?\d+\*", room.projector("board").text)
    room.teacher.tap("deal")
    assert len(with_the_class_dice(app, room.code)) == 4


def test_names_and_tabs_that_were_prepared_or_removed_do_not_get_them_either(app):
    room, tablet = Class(app, "/game"), Device(app.base)
    real, scout = tablet.join(room.code, "Ada"), tablet.join(room.code, "Scout")
    play(scout, "seer")
    real.press(real.main_button)
    assert real.has_failed and "dice of your own" in real.text
    room.teacher.sync().act("remove", scout.settings["page"]["subject"].split()[0])
    tablet.join(room.code, "Ada 2")
    room.pupil("Ben")
    assert with_the_class_dice(app, room.code) == ["Ben"]


def test_a_teachers_trial_of_the_game_makes_nobody_late(app):
    room = Class(app, "/game")
    play(room.pupil("Trial"))
    room.teacher.act("activity", "/waiting")
    room.pupil("Ada")
    room.teacher.act("activity", "/game")
    assert with_the_class_dice(app, room.code) == ["Trial", "Ada"]


def test_a_score_with_other_dice_takes_nobodys_place():
    places = board(
        [("Again", GameResult(30, 1, has_own_dice=True)), ("A", GameResult(7, 2)), ("B", GameResult(9, 0))]
    )
    assert [(place.name, *place[2:]) for place in places] == [("B", 1, 1), ("A", 2, 3), ("Again", None, 2)]


def test_the_teacher_looks_at_an_earlier_lesson_while_the_class_goes_on(app):
    room = Class(app, "lesson2")
    pupil = room.pupil("Ada")
    check(pupil, 2, "3/6")
    room.teacher.act("activity", "lesson3")
    pupil.follow()
    assert "3/6" not in room.teacher.text
    room.teacher.act("show_lesson", "lesson2")
    room.teacher.act("download_work", "csv")
    assert "3/6" in room.teacher.text and b"Ada" in room.teacher.downloads[-1]
    assert not pupil.sync().is_outdated
    room.teacher.act("activity", "lesson4")
    assert 'value="lesson4" selected' in room.teacher.pictures[1]["html"]
