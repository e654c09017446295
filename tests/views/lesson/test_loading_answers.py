"""A pupil goes on with 'Load my answers', and stays one row of the teacher's table."""

from tests.state.hand_ins.test_hand_in_versions import WORDS, in_every_order
from tests.views.lessons import LessonPage

PLACE = 10  # of the exercise that is answered in words


def test_work_that_goes_home_and_back_is_one_row_and_one_entry():
    school, home = LessonPage(1), LessonPage(1)
    school.type(PLACE, "Ben, because his share is much the larger one.")
    first = school.download("Ada")
    home.device.now -= 86400 * 365
    home.load(first)
    home.type(PLACE, "Mia.")
    second = home.download()
    assert home.work.changed < school.work.changed
    assert in_every_order(first, second) == {"Ada": "Mia."}
    school.load(second)
    assert school.work.field_text(WORDS) == "Mia." and len(school.device.entries) == 1


def test_an_old_file_overwrites_nothing():
    page = LessonPage(1)
    page.type(PLACE, "Ben.")
    old = page.download()
    page.check(0, "4/6")
    assert "has later work of yours" in page.load(old).text and page.work.is_solved("one_die")
    page.type(PLACE, "Mia.")
    assert "another version" in page.load(old).text and page.work.field_text(WORDS) == "Ben."
    assert sorted(entry["data"]["typed"][WORDS] for entry in page.device.entries.values()) == ["Ben.", "Mia."]
