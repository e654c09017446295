"""What the teacher's table says of answers that are given while, or after, solutions are open."""

from tests.hosts.server.rooms import Class, check
from tests.hosts.server.test_class import LESSON, NAMES, marks

FIRST, THIRD = LESSON.task(NAMES[0]).answer_text, "19/27"


def test_a_solved_exercise_stays_solved_when_it_is_tried_again(app):
    room = Class(app, "lesson2")
    pupil = room.pupil("Ada")
    check(pupil, 0, FIRST)
    room.teacher.act("solutions", "open")
    for answer in ("5/77", FIRST):
        check(pupil, 0, answer)
        assert marks(room.teacher, "Ada")[0] == "right"


def test_a_solution_that_was_seen_counts_as_looked_up_after_it_is_shut(app):
    room = Class(app, "lesson2")
    ada, ben = room.pupil("Ada"), room.pupil("Ben")
    ben.close()
    room.teacher.act("solutions", "open")
    ada.sync()
    cem = room.pupil("Cem")
    assert set(marks(room.teacher, "Ada")) == {"untouched"}
    room.teacher.act("solutions", "shut")
    for pupil in (ada, ben, cem):
        check(pupil.device.open(pupil.path), 2, THIRD)
    assert [marks(room.teacher, name)[2] for name in ("Ada", "Ben", "Cem")] == [
        "looked_up",
        "right",
        "looked_up",
    ]


def test_a_solution_in_a_step_that_was_held_back_was_not_seen(app):
    room = Class(app, "lesson2")
    room.teacher.act("hold", "1")
    room.teacher.act("solutions", "open")
    pupil = room.pupil("Ada")
    room.teacher.act("solutions", "shut")
    room.teacher.act("hold", "0")
    check(pupil.sync(), 2, THIRD)
    assert marks(room.teacher, "Ada")[2] == "right"
