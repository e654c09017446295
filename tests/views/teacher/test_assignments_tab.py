"""Putting an assignment together, keeping it, and handing it out, by the buttons that the page offers."""

import re
from html import unescape

import pytest

from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.classroom.assignments.automatic import known_questions
from wizardprob.classroom.assignments.catalogue import is_optional
from wizardprob.classroom.assignments.saving import KIND, read_code
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.classroom.lessons.unit_plan import lessons_of_year, unit_plan
from wizardprob.views.kit.panel import File
from wizardprob.views.teacher.page import TeacherPanel

pytestmark = pytest.mark.slow
SITE = "https://example.org/dice/en/teacher.html"
URN = {
    "own-question": "Of 9 balls, {r} are <b>red</b>. How likely is red?",
    "own-name.0": "r",
    "own-variable.0": "2 to 7",
    "own-working": "r/9",
}


def opened(device):
    screen = device.open(TeacherPanel("en"))
    screen.panel.address = SITE
    return screen


def chosen(screen, do, value="", **fields):
    """A choice in a list."""
    assert do in screen.values("data-change")
    screen.panel.act(do, value, **fields)
    return Screen(screen.panel)


def begun(device, purpose="worksheet", **fields):
    screen = opened(device)
    screen.panel.act("lesson", 2)
    screen = screen.tap("tab", "sheets")
    screen = screen.tap("close_assignment") if screen.panel.desk.assignment else screen
    return screen.tap("new_purpose", purpose).tap("propose", **{"test-lesson2": "on"}, **fields)


def names(screen):
    return [item.source.id.removeprefix("2/") for item in screen.panel.assignment.items]


def kept(device):
    return sorted(entry["name"] for entry in device.found([KIND]) if not entry.get("deleted"))


def test_she_picks_orders_swaps_and_sets_points_and_prints_what_she_sees():
    device = Device()
    screen = begun(device, "homework")
    assert names(screen) == ["one_path", "several_paths", "tries_with_joker", "after_a_wait"]
    screen = screen.tap("move_item", 1, 1).tap("choose_item", 0).tap("remove_item")
    screen = screen.tap("choose_item", 0).tap("swap_item").tap("pick_exercise", "2/two_cards")
    screen = chosen(screen.tap("pane", "catalogue"), "search", **{"search-topic": "1"})
    screen = chosen(screen.tap("pick_exercise", "1/raffle"), "item_points", **{"item-points0": "7"})
    assert names(screen) == ["two_cards", "one_path", "after_a_wait", "1/raffle"]
    assert "14 marks" in screen.text
    screen = screen.tap("pane", "preview").tap("preview", "B").tap("print_page", "B")
    [(_name, printed)], [shown] = device.downloads, screen.values("srcdoc")
    assert shown[shown.index("<section") :] == printed[printed.index(b"<section") :].decode()
    assert "7 marks" in shown.replace("\xa0", " ")


def test_new_numbers_differ_and_every_change_can_be_undone():
    screen = begun(Device())
    steps = [screen.panel.assignment]
    for do in ("new_numbers", "move_item", "remove_item"):
        screen = screen.tap(do)
        steps.append(screen.panel.assignment)
    assert steps[0].items[0].questions.isdisjoint(steps[1].items[0].questions)
    for earlier in reversed(steps[:-1]):
        screen = screen.tap("undo")
        assert screen.panel.assignment == earlier


def test_the_catalogue_keeps_to_topic_level_and_time():
    screen = begun(Device()).tap("pane", "catalogue")

    def offered(topic, level, minutes):
        fields = {"search-topic": topic, "search-level": str(level), "search-minutes": str(minutes)}
        buttons = chosen(screen, "search", **fields).buttons
        return [button["data-value"] for button in buttons if button["data-do"] == "pick_exercise"]

    lesson = find_lesson(2)
    taught = {f"2/{name}": lesson.task(name) for idea in lesson.ideas().values() for name in idea.exercises}
    assert offered("2", 0, 0) == list(taught) and "Idea 7: " in screen.panel.html
    assert offered("2", 3, 0) == [value for value, exercise in taught.items() if exercise.level == 3]
    assert "2/one_path" in offered("2", 0, 3) and "2/any_chance" not in offered("2", 0, 3)
    assert offered("2", 3, 3) == offered("own", 0, 0) == []
    assert "upper_school/free_throws" in offered("long", 0, 0)
    for value in offered("all", 0, 0)[::25]:
        assert not Screen(screen.panel).tap("open_exercise", value).failed


def test_a_klausur_keeps_its_part_without_aids_first():
    screen = begun(Device(), "klausur", **{"test-lesson3": "on", "test-lesson4": "on"})
    screen = screen.tap("pane", "catalogue").tap("pick_exercise", "upper_school/free_throws")
    aids = [item.version("A").with_aids for item in screen.panel.assignment.items]
    assert aids == sorted(aids) and names(screen)[screen.panel.chosen] == "upper_school/free_throws"
    assert [button["data-value"] for button in screen.buttons if button["data-do"] == "move_item"] == ["-1"]


def test_her_own_exercise_outlives_a_reload_while_she_types_and_joins_the_catalogue():
    device = Device()
    screen = begun(device).tap("write_exercise")
    screen.panel.receive({"do": "_typed", "fields": URN | {"own-working": "r/"}})
    screen = opened(device)
    assert screen.tap("take_exercise").failed
    screen = screen.tap("take_exercise", **URN)
    assert names(screen)[-1] == "written" and "are <b>red</b>" in screen.text
    screen = begun(device, "test").tap("pane", "catalogue")
    screen = chosen(screen, "search", **{"search-topic": "own"}).tap("pick_exercise")
    test, sheet = [assignment.items[-1] for _entry, assignment in screen.panel.desk.kept()]
    assert test.source == sheet.source and test.questions.isdisjoint(sheet.questions)


def test_an_exercise_that_was_discarded_by_a_slip_comes_back():
    screen = begun(Device()).tap("write_exercise").tap("drop_exercise", **URN)
    assert "written" not in names(screen) and screen.panel.draft is None
    assert names(screen.tap("reopen_form").tap("take_exercise"))[-1] == "written"


def test_an_exercise_that_two_tabs_have_in_their_form_is_taken_once():
    device = Device()
    first = begun(device).tap("write_exercise")
    first.panel.receive({"do": "_typed", "fields": URN})
    second = opened(device)
    first.tap("take_exercise", **URN)
    second = Screen(second.panel).tap("take_exercise", **URN)
    assert names(second).count("written") == 1 and second.panel.draft is None


def test_a_reworded_exercise_keeps_its_numbers_and_its_place():
    screen = begun(Device()).tap("choose_item", 2)
    before = screen.panel.assignment.items[2].version("B").parts[0]
    screen = screen.tap("reword_item")
    screen = screen.tap("take_exercise", **{"own-text.0": "Think first. " + screen.panel.draft.texts[0]})
    after = screen.panel.assignment.items[2].version("B").parts[0]
    assert (after.question, after.answer) == ("Think first. " + before.question, before.answer)


# Keeping


def test_several_are_kept_and_a_deletion_is_undone():
    device = Device()
    first = begun(device).panel
    first.act("its_title", **{first.title_field: " For  8b "})
    test = begun(device, "test").panel.assignment
    screen = opened(device)
    assert screen.panel.assignment == test and kept(device) == ["Class test", "For 8b"]
    screen = screen.tap("close_assignment").tap("delete_entry")
    assert kept(device) == ["For 8b"]
    assert opened(device).tap("undelete_entry").tap("open_assignment").panel.assignment == test


def test_the_same_sheet_or_an_empty_one_leaves_no_second_entry():
    device = Device()
    begun(device).tap("print_page", "A")
    screen = begun(device).tap("close_assignment").tap("begin_empty").tap("close_assignment")
    assert len(kept(device)) == 1 and "Deleted" not in screen.text


def test_a_second_tab_follows_and_two_changes_at_once_are_both_kept():
    device = Device()
    first = begun(device)
    second = opened(device)
    first = first.tap("remove_item")
    second.panel.receive({"do": "_ping", "entries": device.found(second.panel.kinds)})
    assert names(second) == names(first)
    first.tap("choose_item", 0).tap("remove_item")
    Screen(second.panel).tap("choose_item", 0).tap("move_item", 1)
    assert sorted(len(entry["data"]["items"]) for entry in device.found([KIND])) == [4, 5]


def test_a_file_opens_on_another_device_and_a_bad_one_changes_nothing():
    device = Device()
    screen = begun(device, "test").tap("pane", "hand-out").tap("save_assignment")
    [(name, content)], elsewhere = device.downloads, Device()
    panel = opened(elsewhere).tap("tab", "sheets").panel
    panel.act("assignment_file", files=[File(name, content[:-9])])
    assert f"{name}: This is no assignment's file" in Screen(panel).text and not kept(elsewhere)
    panel.act("assignment_file", files=[File(name, content)] * 2)
    assert panel.assignment == screen.panel.assignment and len(kept(elsewhere)) == 1


def test_the_scheme_of_a_printed_paper_can_still_be_had_after_a_change():
    device = Device()
    begun(device, "test").tap("print_page", "A")
    screen = opened(device).tap("new_numbers")
    assert "stays in your list as it was" in screen.text and len(kept(device)) == 2
    screen = screen.tap("close_assignment")
    *_copy, printed = (button for button in screen.buttons if button["data-do"] == "open_assignment")
    screen = screen.press(printed).tap("preview", "key").tap("print_page", "key")
    (paper_name, _paper), (scheme_name, _scheme) = device.downloads
    assert scheme_name == paper_name.replace("-A.html", "-scheme-AB.html")
    before = screen.panel.assignment
    assert screen.tap("remove_item").tap("undo").panel.assignment == before and len(kept(device)) == 2


# Links, and what must stay secret


def test_the_link_has_the_assignment_and_the_projector_none_of_its_questions():
    screen = begun(Device(), "homework").tap("pane", "hand-out").tap("link_assignment")
    [url], assignment = screen.values("data-copy"), screen.panel.assignment
    assert url.startswith("https://example.org/dice/en/") and assignment.is_handed_out
    assert read_code(url.rpartition("=")[2]).items == assignment.items
    screen = screen.tap("tab", "projector")
    assert url in screen.values("href") and not any(each in screen.text for each in assignment.questions)


def test_a_link_with_reworded_exercises_has_a_qr_code_and_its_hand_ins_find_her_assignment():
    screen = begun(Device())
    for place in (0, 1):
        screen = screen.tap("choose_item", place).tap("reword_item")
        screen = screen.tap("take_exercise", **{"own-text.0": "Think first. " + screen.panel.draft.texts[0]})
    screen = screen.tap("pane", "hand-out").tap("link_assignment")
    [url], hers = screen.values("data-copy"), screen.panel.assignment
    theirs = read_code(url.rpartition("=")[2])
    assert "QR code of the link" in screen.values("alt")
    assert (theirs.label, assigned_lesson(theirs).id) == (hers.label, assigned_lesson(hers).id)
    for version in "AB":
        assert [item.version(version) for item in theirs.items] == [
            item.version(version) for item in hers.items
        ]


def test_a_test_gets_no_link_even_after_a_sheet_had_one():
    screen = begun(Device(), "homework").tap("pane", "hand-out").tap("link_assignment").tap("tab", "sheets")
    screen = chosen(screen, "its_purpose", "test")
    assert "link_assignment" not in [button["data-do"] for button in screen.buttons]
    screen.panel.act("tab", "link", opens="assignment")
    assert Screen(screen.panel).values("data-copy") == ["https://example.org/dice/en/lesson2.html"]


@pytest.mark.parametrize(("first", "second"), [("homework", "test"), ("test", "worksheet")])
def test_a_test_and_a_sheet_never_share_their_numbers(first, second):
    device = Device()
    screen = begun(device, first)
    original = screen.panel.assignment
    copy = chosen(screen, "its_purpose", second).panel.assignment
    assert [item.source for item in copy.items] == [item.source for item in original.items]
    assert copy.questions.isdisjoint(original.questions)
    assert (copy if copy.is_exam else original).questions.isdisjoint(known_questions(find_lesson(2)))
    assert original in [assignment for _entry, assignment in screen.panel.desk.kept()]


@pytest.mark.parametrize(("purpose", "seed"), [("homework", ""), ("worksheet", "7")])
def test_a_new_test_asks_nothing_that_a_sheet_did(purpose, seed):
    """Set 7 leaves one exercise nothing but its spare variants."""
    device = Device()
    sheet = begun(device, purpose, seed=seed).panel.assignment
    for _draw in range(3):
        test = begun(device, "test").panel.assignment
        assert test.questions.isdisjoint(sheet.questions) and len(test.items) == 4


def test_an_exercise_without_other_numbers_is_pointed_out_on_both_sides():
    fixed = {"own-question": "How likely is a six?", "own-working": "1/6"}
    screen = begun(Device(), "test").tap("write_exercise").tap("take_exercise", **fixed)
    assert "no other numbers" in screen.tap("new_numbers").text and "may know" not in screen.text
    screen = chosen(screen, "its_purpose", "homework")
    assert screen.text.count("A test on this device asks the same.") == 1
    screen = screen.tap("close_assignment")
    *_homework, test = (button for button in screen.buttons if button["data-do"] == "open_assignment")
    assert screen.press(test).text.count("The class may know these numbers.") == 1


def test_the_platforms_quiz_is_of_the_open_assignment_or_of_the_lesson():
    device = Device()
    screen = begun(device, "homework").tap("pane", "hand-out").tap("quiz", quiz_variants="1")
    label = screen.panel.assignment.label
    assert f"homework-{label}-moodle.xml is in your downloads" in screen.text
    screen.tap("close_assignment").tap("tab", "lesson").tap("quiz", quiz_variants="1")
    assert [name for name, _xml in device.downloads] == [f"homework-{label}-moodle.xml", "lesson2-moodle.xml"]


def test_the_quiz_of_a_test_asks_nothing_that_the_lesson_or_its_worksheet_does():
    device = Device()
    test = begun(device, "test").tap("pane", "hand-out").tap("quiz", quiz_variants="60").panel.assignment
    asked = " ".join(unescape(unescape(device.downloads[0][1].decode())).split())
    assert all(question in asked for question in test.questions)
    assert [question for question in known_questions(find_lesson(2)) if question in asked] == []


def test_each_test_has_a_set_of_its_own_which_only_its_scheme_shows():
    device = Device()
    screen = begun(device, "test").tap("print_page", "A")
    on_screen = screen.panel.html
    screen.tap("preview", "key").tap("print_page", "key")
    (name, paper), (_name, scheme) = device.downloads
    drawn = re.search(r"Set\s(\d+)\.", unescape(scheme.decode()))[1]
    assert drawn not in on_screen + name + paper.decode()
    elsewhere = Device()
    begun(elsewhere, "test", **{"test-seed": drawn}).tap("print_page", "A")
    assert elsewhere.downloads == [(name, paper)]
    assert str(begun(elsewhere, "test").panel.assignment.drawn.seed) != drawn


def test_a_test_never_comes_onto_the_screen_unasked():
    device = Device()
    screen = begun(device, "test")
    assert "srcdoc" in screen.panel.html
    assert "srcdoc" not in device.open(TeacherPanel("en"), same_tab=False).panel.html
    assert "srcdoc" not in screen.tap("tab", "link").tap("tab").panel.html


def test_a_set_that_pupils_could_guess_is_refused():
    screen = begun(Device(), "test", **{"test-seed": "1"})
    assert "pupils could guess" in screen.text and screen.panel.desk.assignment is None


def test_the_unit_plan_leads_to_a_test_on_its_lessons():
    screen = chosen(opened(Device()).tap("tab", "unit"), "form", year="8").tap("unit_test")
    test = screen.panel.assignment
    assert test.lessons == [1, 2] and test.is_exam and 40 <= test.needed_time <= test.time == 45


def test_each_period_of_the_length_chosen_opens_its_worksheet_and_homework():
    screen = chosen(opened(Device()).tap("tab", "unit"), "form", year="12", periods="10")
    assert "Period 10: Class test" in screen.text
    period = unit_plan(12, 10)[2]
    screen = screen.tap("period_homework", "2")
    assert tuple(item.source.id for item in screen.panel.assignment.items) == period.homework_exercises
    screen = screen.tap("close_assignment").tap("tab", "unit").tap("period_sheet", "2")
    assert tuple(item.source.id for item in screen.panel.assignment.items) == period.exercises


@pytest.mark.parametrize(("year", "periods"), [("11", "2"), ("12", "24"), ("13", "2")])
def test_an_upper_school_unit_can_end_in_an_exam_on_its_lessons(year, periods):
    screen = chosen(opened(Device()).tap("tab", "unit"), "form", year=year, periods=periods).tap("unit_exam")
    exam = screen.panel.assignment
    assert exam.purpose == "klausur" and set(exam.lessons) <= set(lessons_of_year(int(year), int(periods)))


def test_a_length_that_another_year_lacks_gives_its_whole_unit():
    screen = chosen(opened(Device()).tap("tab", "unit"), "form", year="12", periods="24")
    assert f"Period {len(unit_plan(6))}: Class test" in chosen(screen, "form", year="6").text


def test_one_tap_fills_a_short_test_and_brings_the_third_level():
    device = Device()
    sheet = begun(device).panel.assignment
    screen = begun(device, "test", **{"test-lesson1": "on"})
    short = screen.panel.assignment
    assert not any(is_optional(item.source) for item in short.items)
    screen = screen.tap("fill_up")
    test = screen.panel.assignment
    assert test.items[:8] == short.items and test.needed_time == test.time == 45 and test.points <= 30
    assert {item.level for item in test.items} == {1, 2, 3} and len(set(names(screen))) == len(test.items)
    assert test.questions.isdisjoint(sheet.questions)
    assert "From exercise 9 on" in screen.text and "fill about" not in screen.text
