"""How long rooms are kept, whatever the clock says."""

import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.hosts.server.rooms import Class
from wizardprob.hosts.server.database import Database
from wizardprob.state.room import members
from wizardprob.state.room.age import DAYS_KEPT, Age
from wizardprob.state.store import DAY

TODAY, IN_2001 = 20_000, 11_400  # days since 1970


class Clocked(Database):
    def __init__(self, folder, day=TODAY):
        self.day = day
        super().__init__(folder / "rooms", clock=lambda: self.day * DAY)

    def sweep_on(self, *days):
        for self.day in days:
            self.sweep()


@pytest.mark.parametrize(
    ("kind", "days", "every", "last_day"),
    [("class", 400, 1, 400), ("class", 400, 7, 406), ("table", 7, 1, 7)],
)
def test_a_room_expires_after_its_last_change_and_leaves_the_disk(tmp_path, kind, days, every, last_day):
    database = Clocked(tmp_path, TODAY - 5)
    room = database.create(kind, "secret", "en")
    database.sweep_on(TODAY)
    members.join(room, "token", "Quetzalcoatl")
    database.sweep_on(*range(TODAY, TODAY + days, every))
    assert database.kept_until(room) == (TODAY + days) * DAY
    database.sweep_on(TODAY + last_day)
    assert database.find(room.code) is room
    database.sweep_on(TODAY + last_day + every)
    assert room.is_closed and database.find(room.code) is None and database.fate_of(room.code) == "expired"
    assert not any(b"Quetzalcoatl" in path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize("kind", DAYS_KEPT)
def test_no_wrong_clock_deletes_a_room(tmp_path, kind):
    database = Clocked(tmp_path, IN_2001)
    room = database.create(kind, "secret", "en")
    database.sweep_on(TODAY, TODAY + 40, TODAY + 500, TODAY + 500, TODAY + 30_000, TODAY)
    database.sweep_on(*[IN_2001, TODAY] * 20, *[TODAY + 5000, TODAY] * 20, IN_2001)
    members.join(room, "token", "Ada")
    restarted = Clocked(tmp_path)
    restarted.sweep()
    assert restarted.listing(room.code).members == 1


def test_a_change_dated_far_ahead_does_not_keep_a_room_for_ever(tmp_path):
    database = Clocked(tmp_path, TODAY + 30_000)
    room = database.create("class", "secret", "en")
    database.sweep_on(*range(TODAY, TODAY + 450, 7))
    assert room.is_closed


@given(
    kind=st.sampled_from(list(DAYS_KEPT)),
    looks=st.lists(st.floats(0, 0.999), min_size=1, max_size=40).map(sorted),
    wrong_from=st.integers(0, 40),
    wrong_for=st.integers(1, 40),
    error=st.floats(0, 1e5),
)
def test_a_clock_that_is_ahead_for_any_while_never_ends_a_room_early(
    kind, looks, wrong_from, wrong_for, error
):
    age = Age(0)
    for number, share in enumerate(looks):
        is_wrong = wrong_from <= number < wrong_from + wrong_for
        age = age.at((share * DAYS_KEPT[kind] + is_wrong * error) * DAY, kind)
        assert not age.is_over(kind)


def test_rooms_that_nobody_visits_are_not_loaded(tmp_path):
    first = Clocked(tmp_path)
    codes = [first.create("class", str(number), "en").code for number in range(3)]
    database, closed = Clocked(tmp_path), []
    database.on_closing = lambda room: closed.append(room.code)
    database.sweep()
    assert all(map(database.listing, codes)) and database.find(codes[1])
    database.close_unused(lambda room: False)
    assert closed == [codes[1]]


@pytest.mark.parametrize(("lang", "form"), [("en", "%Y-%m-%d"), ("de", "%d.%m.%Y")])
def test_the_teacher_sees_when_the_room_expires(app, lang, form):
    before = time.time()
    room = Class(app, lang=lang)
    days = {time.strftime(form, time.localtime(moment + 400 * DAY)) for moment in (before, time.time())}
    unfolded = re.sub("<details.*?</details>", "", room.teacher.html)
    for html in (unfolded, room.device.get(f"{lang}/rooms.html").html):
        assert any(day in html for day in days)
