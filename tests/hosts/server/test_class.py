"""A class in a room, over real sockets."""

import io
import re
from html import escape
from random import Random

import pytest
from openpyxl import load_workbook

from tests.depth import at_depth
from tests.hosts.server.client import Device
from tests.hosts.server.rooms import Class, check
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.marking import TextExercise
from wizardprob.coach import bot_move, review_game
from wizardprob.hosts.server.database import Database
from wizardprob.state.lesson.answers_file import read_answers
from wizardprob.state.room.class_game import DEAL, PupilGame
from wizardprob.state.room.members import members_of

LESSON = find_lesson(2)
NAMES = list(LESSON.makers)
IN_WORDS = next(place for place, name in enumerate(NAMES) if isinstance(LESSON.task(name), TextExercise))
SENTENCE = "The wheel has no memory, so it is 1 - (7/8)^5 only."


def marks(teacher, name):
    row = next(row for row in teacher.sync().html.split("<tr>") if f"<bdi>{escape(name)}</bdi></th>" in row)
    return re.findall(r'data-mark="(\w+)"', row.split("</tr>")[0])


def stored(app, code):
    return Database(app.data / "rooms.sqlite").find(code)


def test_the_teacher_sees_the_work_the_mistakes_and_who_is_stuck(app):
    room = Class(app)
    ada, ben = room.pupil("Ada"), room.pupil("Ben", "de")
    room.teacher.act("activity", "lesson2")
    for pupil in (ada.follow(), ben.follow()):
        check(pupil, 2, "3/6")
    check(ada, 0, LESSON.task(NAMES[0]).answer_text)
    check(ada, 2, "0.704")
    check(ada, IN_WORDS, SENTENCE)
    for wrong in ("0,1", "0,2"):
        check(ben, 2, wrong)
    room.teacher.shows("Ben (3)")  # It comes unasked.
    assert marks(room.teacher, "Ada")[:3] == ["right", "untouched", "right_later"]
    assert marks(room.teacher, "Ben")[:3] == ["untouched", "untouched", "stuck"]
    assert "Exercise 3 (2 pupils): 3/6 More throws do not multiply the chance" in room.teacher.text
    assert SENTENCE in room.teacher.text
    assert not any("Ada" in text or "memory, so" in text for text in ben.sync().device.heard)


def test_the_table_shows_the_text_or_one_idea_and_grades_go_by_the_45_minutes(app):
    room = Class(app, "lesson2")
    ada = room.pupil("Ada")
    name, idea = next(iter(LESSON.ideas().items()))
    place = next(place for place, each in enumerate(ada.pictures) if "wp-idea-tabs" in each["html"])
    ada.act("turn_to", idea.way_in, place)
    check(ada, NAMES.index(idea.way_in), LESSON.task(idea.way_in).answer_text)
    room.teacher.shows("(1 pupil)")
    most = sum(LESSON.task(each).points for each in NAMES[:4])
    assert marks(room.teacher, "Ada") == ["untouched"] * 12 and f"Marks (of {most})" in room.teacher.text
    room.teacher.act("idea", name, room.teacher.place_of("download_work"))
    assert marks(room.teacher, "Ada") == ["right"] + ["untouched"] * (len(idea.exercises) - 1)


def test_the_table_turns_to_the_idea_at_which_the_class_is_held(app):
    room = Class(app, "lesson2")
    room.pupil("Ada")
    room.teacher.shows("Ada")
    step = re.search(r"Up to step (\d+): Idea 1:", room.teacher.text)[1]
    for held, columns in [(step, next(iter(LESSON.ideas().values())).exercises), ("0", LESSON.in_text)]:
        room.teacher.act("hold", held)
        assert len(marks(room.teacher.sync(), "Ada")) == len(columns)


def test_the_table_is_made_anonymous_hidden_and_downloaded_with_text_as_text(app):
    room, name = Class(app, "lesson2"), "=1+1<img src=x>"
    check(room.pupil(name), IN_WORDS, "=cmd() is <script> my answer")
    assert name in room.teacher.sync().text and not re.search("<img src=x|<script> my", room.teacher.html)
    room.teacher.act("download_work", "xlsx")
    cells = list(load_workbook(io.BytesIO(room.teacher.downloads[-1])).active.rows)[1]
    assert {name, "=cmd() is <script> my answer"} <= {cell.value for cell in cells if cell.data_type == "s"}
    room.teacher.act("display", "anonymous")
    room.teacher.act("download_work", "csv")
    assert "1+1" not in room.teacher.pictures[1]["html"] + room.teacher.downloads[-1].decode()
    room.teacher.act("display", "hidden")
    assert "my answer" not in room.device.get(f"room/{room.code}").html


@pytest.mark.parametrize("number", LESSONS[:: at_depth(10, 1)])
def test_no_solution_reaches_a_pupil_whatever_the_browser_sends(app, number):
    lesson, room = find_lesson(number), Class(app, f"lesson{number}")
    pupil = room.pupil("Mallory")
    ideas = [place for place, each in enumerate(pupil.pictures) if "wp-idea-tabs" in each["html"]]
    first_idea = next(iter(lesson.ideas().values()))
    for name in dict.fromkeys([*lesson.in_text, *first_idea.exercises]):
        index, exercise = lesson.on_page.index(name), lesson.task(name)
        if name not in lesson.in_text:
            pupil.act("turn_to", name, ideas[0])
        place = next(n for n, each in enumerate(pupil.pictures) if f'data-key="{name}"' in each["html"])
        for text in [mistake.working for mistake in exercise.typical_mistakes][:2] or [SENTENCE]:
            pupil.act("check", str(index), place, fields={f"answer{index}": str(text)})
        pupil.act("look_up", str(index), place)
    for place in range(len(pupil.pictures)):
        for do in ("solutions", "download", "next_pupil", "_cleared"):
            pupil.act(do, "open", place)
    for page in (
        "teacher",
        "projector",
        f"lesson{number}-solutions",
        f"../../../en/lesson{number}-solutions",
    ):
        pupil.device.get(f"room/{room.code}/en/{page}.html")
        pupil.send({"page": 9, "open": pupil.settings["page"] | {"name": page, "subject": ""}})
    everything = "".join(pupil.sync().device.heard) + b"".join(pupil.downloads).decode()
    everything = everything.replace('\\"', '"')
    solutions = [getattr(task, "model", task.explanation) for task in lesson.exercises().values()]
    telling = [max(re.findall(r"[A-Za-z ,]+", text), key=len) for text in solutions]
    asked = "".join(pupil.device.heard[:1]) + str(
        [(task.question, task.hints, task.typical_mistakes) for task in lesson.exercises().values()]
    )
    telling = [text for text in telling if len(text) > 25 and text not in asked]
    assert len(telling) > 3 and [text for text in telling if text in everything] == []
    assert "Lock the room" not in everything and "What is projected" not in everything
    room.teacher.act("solutions", "open")
    in_text = " ".join(solutions[: len(lesson.in_text)])
    pupil.wait(lambda: all(text in pupil.html for text in telling if text in in_text))


def test_solutions_are_opened_for_one_lesson_only(app):
    room = Class(app, "lesson2")
    pupil = room.pupil("Ada")
    room.teacher.act("activity", "lesson3")
    room.teacher.act("solutions", "open")
    assert "wp-box" not in pupil.sync().pictures[pupil.place_of("hint")]["html"]


def test_the_class_is_held_at_a_step(app):
    room = Class(app, "lesson2")
    pupil = room.pupil("Ada")
    exercises = max(place for place, each in enumerate(pupil.pictures) if 'name="answer0"' in each["html"])
    room.teacher.act("hold", "1")
    pupil.shows("Wait here.")
    pupil.act("guess", fields={"tries": "50"})
    for place in range(len(pupil.pictures)):
        pupil.act("reveal", "", place)
    pupil.act("check", "0", exercises, fields={"answer0": "1/6"})
    assert "91/216" not in "".join(pupil.device.heard) and set(marks(room.teacher, "Ada")) == {"untouched"}
    room.teacher.act("hold", "0")
    pupil.shows("Show the exact answer").tap("reveal")
    assert "91/216" in pupil.text


def test_the_projector_has_a_dot_for_each_guess_and_the_answer_only_when_asked(app):
    room = Class(app, "lesson2")
    projector = room.projector("guesses")
    for name, guess in {"Ada": 50, "Ben": 50, "Cem": 33}.items():
        room.pupil(name).act("guess", fields={"tries": str(guess)})
    projector.shows("3 guesses, median: 50 %")
    places = [float(x) for x in re.findall(r'<circle cx="([\d.]+)"', projector.html)]
    assert sorted(round((x - 40) / 9.2) for x in places) == [33, 50, 50]
    assert not re.search(r"Ada|42\.1|wp-exact", projector.html)
    projector.tap("answer")
    assert "Exact answer: 42.1 %" in projector.text


def test_throws_grow_into_one_histogram_with_the_test(app):
    room = Class(app, "/throws")
    ada, ben, projector = room.pupil("Ada"), room.pupil("Ben"), room.projector("throws")
    for face in ["red"] * 6 + ["fool"]:
        ada.act("enter", face)
    projector.shows("Dice counted: 7.").act("tests", "on")
    ben.act("totals", fields={"red": "70", "blue": "7"})
    projector.shows("Dice counted: 84.")
    assert "red 76 " in projector.text and "χ²" in projector.text and "Ada" not in projector.html
    ada.tap("take_back")
    projector.shows("Dice counted: 77.")
    ada.tap("throw")
    projector.shows("1 of these throws was made on a screen")


@pytest.mark.slow
def test_everybody_meets_the_same_luck_and_the_board_agrees_with_the_review(app):
    room, luck = Class(app, "/game"), Random(1)
    pupils = [room.pupil(name) for name in ("Ada", "Ben", "Cem")]
    for pupil, carelessness in zip(pupils, (0, 0, 0.6), strict=True):
        while pupil.phase != "over":
            others = [each for each in pupil.buttons() if each["data-do"] in ("die", "predict")]
            pupil.press(luck.choice(others) if others and luck.random() < carelessness else pupil.main_button)
    kept = stored(app, room.code)
    games = {member.name: PupilGame(kept, member).table.game for member in members_of(kept)}
    assert games["Ada"].events == games["Ben"].events != games["Cem"].events
    assert {len(game.rounds) for game in games.values()} == {6}
    assert not any(kept.documents[DEAL]["seed"] in text for pupil in pupils for text in pupil.device.heard)
    projector = room.projector("board")
    projector.press(projector.buttons()[-1])
    for name, game in games.items():
        account = review_game(game).players[0]
        assert f"{name} {account.score} {abs(round(account.skill, 2)):.2f}" in projector.text
    best = type(games["Ada"])(games["Ada"].setup)
    while not best.over:
        best = bot_move(best, "expert")
    assert review_game(best).players[0].skill == 0 and f"scores {best.sheets[0].score} " in projector.text
    room.teacher.tap("deal")
    pupils[0].shows("The class's game: round 15")
    projector.shows("Finished: 0 of 3.")


def test_in_the_class_game_nobody_gets_advice_or_takes_a_throw_back(app):
    pupil = Class(app, "/game").pupil("Ada")
    while pupil.phase != "seer":
        pupil.press(pupil.main_button)
    for do, value in [("hint", ""), ("help", ""), ("reviewed", "0"), ("undo", "")]:
        pupil.act(do, value, 0, fields={"level0": "coach"})
    assert pupil.phase == "seer" and not re.search("wp-advice|wp-review|data-advised", pupil.html)


def test_names_are_unique_or_given_and_a_locked_room_takes_no_new_one(app):
    room, device = Class(app), Device(app.base)
    ada = room.pupil("Zoë")
    for name, why in [
        (" ZOE\u0308\u200b", "is taken"),
        ("Z\u043e\u0451", "is taken"),
        ("\u202e ", "Type a nickname"),
        ("\u3164\u2800", "cannot be seen"),
        ("x" * 31, "at most 30"),
    ]:
        assert why in device.knock(room.code, name=name).html
    room.teacher.act("give_names", "on")
    assert "Rude" not in device.join(room.code, "Rude").text
    assert Device(app.base).knock(room.code, name="").url.endswith("start.html")
    room.teacher.act("lock", "on")
    assert "locked" in Device(app.base).knock(room.code, given="1").html
    assert "Zoë" in ada.device.open(ada.path).text


def test_a_form_sent_twice_joins_once_and_a_tablet_is_shared(app):
    room, tablet = Class(app, "lesson2"), Device(app.base)
    Device(app.base).knock(room.code, name="Ada", ticket="a" * 32)  # This answer is lost.
    for name in ("Ada", "Ben"):
        assert tablet.knock(room.code, name=name, ticket="a" * 32).url.endswith("start.html")
    assert [member.name for member in members_of(stored(app, room.code))] == ["Ada", "Ben"]
    assert "Go on as Ada" in tablet.get(f"room/{room.code}").html


def test_a_removed_pupil_is_out_with_their_work_and_a_released_name_moves_to_another_device(app):
    room = Class(app, "lesson2")
    ada, ben = room.pupil("Ada"), room.pupil("Ben")
    for pupil in (ada, ben):
        check(pupil, 0, "5/77")
    first, second = members_of(stored(app, room.code))
    assert Device(app.base).knock(room.code, member=first.id).status == 409
    room.teacher.sync().act("release", first.id)
    room.teacher.act("remove", second.id)
    for pupil in (ada, ben):
        pupil.wait(lambda pupil=pupil: pupil.is_outdated)
        assert pupil.device.get(pupil.path).url.endswith("join.html")
    told = ["has removed you" in pupil.device.get(pupil.path).html for pupil in (ada, ben)]
    assert told == [False, True]
    assert "5/77" in Device(app.base).knock(room.code, member=first.id).html
    assert [name for name in stored(app, room.code).documents if name.startswith(second.id)] == []


def test_two_tabs_of_one_pupil_lose_nothing_of_each_other(app):
    first = Class(app, "lesson2").pupil("Ada")
    second = first.device.open(first.path)
    check(first, 0, "5/77")
    check(second, 1, "6/77")
    first.sync().act("download", place=len(first.pictures) - 1)
    assert read_answers(LESSON, first.downloads[0]).work.attempts == {NAMES[0]: ["5/77"], NAMES[1]: ["6/77"]}


def test_a_class_moves_to_other_devices_even_in_a_locked_room(app):
    room = Class(app, "lesson2")
    for name in ("Ada", "Ben"):
        check(room.pupil(name), 0, f"{ord(name[0])}/777")
    room.teacher.act("lock", "on")
    place = room.teacher.place_of("release")
    room.teacher.press(
        [each for each in room.teacher.buttons(place) if each["data-do"] == "release"][-1], place
    )
    for typed, answer in (("Ada", "65/777"), (" ben", "66/777")):
        device = Device(app.base)
        question = device.knock(room.code, name=typed).html
        assert "Is that you?" in question and answer not in question
        assert answer in device.knock(room.code, member=re.search(r'"member" value="(\w+)', question)[1]).html
    assert Device(app.base).knock(room.code, name="Ada").status == 409


def test_the_table_tells_a_copied_answer_and_an_unchecked_one_from_a_solved_one(app):
    room = Class(app, "lesson2")
    pupil = room.pupil("Ada")
    check(pupil, 0, LESSON.task(NAMES[0]).answer_text)
    pupil.act("_typed", place=pupil.place_of("hint"), fields={"answer1": "2/"})
    room.teacher.act("solutions", "open")
    check(pupil, 2, "19/27")
    assert marks(room.teacher, "Ada")[:3] == ["right", "unchecked", "looked_up"]


def test_a_lesson_can_begin_held(app):
    room = Class(app)
    pupil = room.pupil("Ada")
    room.teacher.act("starts_held", "on")
    room.teacher.act("activity", "lesson2")
    assert "Wait here." in pupil.follow().text and "answer0" not in "".join(pupil.device.heard)
