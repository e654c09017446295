"""Reloads, early taps, stale tabs and wrong clocks, one case at a time."""

import json

import pytest

from tests.browser.paced import Tab, Tablet
from wizardprob.classroom.course import find_lesson
from wizardprob.faces import FACES
from wizardprob.game.saving import from_code
from wizardprob.state.lesson.answers_file import answers_code
from wizardprob.state.lesson.work import Work

OUTDATED = "may not have counted"
DAY = 24 * 60


@pytest.fixture
def tablet(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        yield Tablet(context)


def move_clock(tab, minutes):
    script = f"{{ const now = Date.now; Date.now = () => now() + {minutes} * 60e3 }}"
    tab.tablet.context.add_init_script(script)
    tab.run(f"() => {script}")


def everything_kept(tab):
    return tab.run("JSON.stringify([localStorage, sessionStorage])")


def mias_lesson(tablet):
    tab = Tab(tablet, "lesson3").settle().type("nickname", "Merle").leave("nickname")
    return tab.type("answer0", "711").submit("answer0").settle()


def game_of(tab):
    return from_code(tab.run("document.querySelector('[data-copy]').dataset.copy"))


def new_game(tablet, files=None):
    return game_tab(tablet, files).type("name0", "Ada").tap("[data-do=start]").settle()


def game_tab(tablet, files=None):
    def with_files(panel):
        panel.write_file = lambda name, game: files.update({name: game}) or name

    return Tab(tablet, "play", *([] if files is None else [with_files])).settle()


def play(tab, taps):
    for _tap in range(taps):
        tab.tap("[data-focus]:enabled").settle()
    return game_of(tab)


def class_data(tablet):
    teaching = Tab(tablet, "teacher").settle().tap("[data-do=tab][data-value=link]").settle()
    return teaching.tap("[data-do=tab][data-value=data]").settle()


def groups(tab):
    return sum(name.startswith("red") for name in tab.fields())


def test_a_first_visit_keeps_its_early_input_over_a_reload_and_from_other_tabs(tablet):
    tab = Tab(tablet, "lesson3").type("answer0", "711").submit("answer0").type("answer2", "712")
    assert "712" not in Tab(tablet, "lesson3").fields().values()
    assert tab.reload().fields()["answer2"] == "712"
    tab.settle()
    assert all(text in json.dumps(tablet.stored()) for text in ("711", "712")) and not tab.warnings()


def early_lesson(tablet):
    return Tab(tablet, "lesson3").type("nickname", "Merle").type("answer0", "711").submit("answer0")


@pytest.mark.parametrize("python", ["has not started", "has only greeted"])
def test_early_text_outlasts_its_tab_as_a_work_that_is_asked_about(tablet, python):
    first = Tab(tablet, "lesson3").type("nickname", "Merle").type("answer0", "711")
    if python == "has only greeted":
        first.deliver().answer()
    first.close()
    tab = Tab(tablet, "lesson3")
    assert not tab.fields() and "Work without a name" in tab.settle().text(".wp-whose")
    assert tab.tap("[data-do=next_pupil]").settle().fields()["answer0"] == ""
    tab = Tab(tablet, "lesson3").settle().tap(".wp-whose [data-do=resume]").settle()
    assert [tab.fields()[name] for name in ("nickname", "answer0")] == ["Merle", "711"]
    [entry] = tablet.stored()
    assert entry["name"] == "Merle" and "711" in json.dumps(entry["data"])
    assert "Merle" in Tab(tablet, "lesson3").settle().text(".wp-whose") and len(tablet.stored()) == 1


@pytest.mark.parametrize(("has_locks", "is_reloaded"), [(True, False), (True, True), (False, False)])
def test_early_text_of_an_open_tab_makes_no_second_work(tablet, has_locks, is_reloaded):
    if not has_locks:
        tablet.context.add_init_script("delete Navigator.prototype.locks")
    first = early_lesson(tablet)
    assert Tab(tablet, "lesson3").settle().fields().get("answer0") == ("" if has_locks else None)
    if is_reloaded:
        assert first.reload().fields()["answer0"] == "711"
    first.settle().close()
    Tab(tablet, "lesson3")
    assert [entry["name"] for entry in tablet.stored()] == ["Merle"]


def test_early_text_is_offered_if_its_own_tab_has_to_ask_after_a_reload(tablet):
    first = Tab(tablet, "lesson3").type("answer2", "712")
    mias_lesson(tablet)
    assert "Work without a name" in first.reload().settle().text(".wp-whose")
    first.page.locator(".wp-whose [data-do=resume]", has_text="without a name").dispatch_event("click")
    assert first.settle().fields()["answer2"] == "712" and len(tablet.stored()) == 2


@pytest.mark.parametrize("end", ["clearing", "400 days"])
def test_early_text_is_deleted_like_any_work(tablet, end):
    early_lesson(tablet).close()
    tab = Tab(tablet, "lesson3")
    assert "Merle" in everything_kept(tab)
    if end == "clearing":
        tab.settle().tap("[data-do=clear_device]").settle()
    else:
        tab.run("""() => {
          const key = "wizardprob:|age";
          localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), age: 400 * 86400 });
        }""")
        move_clock(tab, 401 * DAY)
    assert "Merle" not in everything_kept(tab.reload()) and not tablet.stored()


def test_a_new_tab_and_a_reload_after_a_pause_show_nothing_before_the_question(tablet):
    tab = mias_lesson(tablet)
    other = Tab(tablet, "lesson3")
    move_clock(tab, 16)
    for each in (other, tab.reload()):
        assert not each.fields() and "711" not in each.text() and "One moment" in each.text()
        assert "Whose work is this?" in each.settle().text()


def test_after_an_early_tap_on_next_pupil_no_field_is_offered_until_its_answer(tablet):
    tab = mias_lesson(tablet).reload().tap("[data-do=next_pupil]")
    for _again in range(2):
        assert tab.page.locator(".wp input:visible").count() == 0 and "One moment" in tab.text()
        tab.reload()
    assert tab.settle().fields()["nickname"] == "" and tab.page.locator("[name=answer0]").is_visible()
    assert "One moment" not in tab.text()


def test_a_page_that_is_opened_again_while_python_starts_goes_on_with_the_early_input(tablet):
    tab = Tab(tablet, "lesson3").type("answer0", "711").submit("answer0").type("answer2", "712")
    tab.run("pages.visit(location.href, false)")
    assert [tab.settle().fields()[name] for name in ("answer0", "answer2")] == ["711", "712"]
    assert len(tablet.stored()) == 1 and tab.page.locator("[name=answer0]").is_visible()


def test_early_typing_alone_makes_no_second_work_when_the_page_is_opened_again(tablet):
    tab = Tab(tablet, "lesson3").type("answer2", "712")
    tab.run("pages.visit(location.href, false)")
    assert tab.settle().type("answer0", "711").submit("answer0").settle().fields()["answer2"] == "712"
    assert len(tablet.stored()) == 1


@pytest.mark.parametrize(("page", "name"), [("play", "name0"), ("lesson8", "red0")])
def test_text_typed_during_the_first_start_outlasts_its_tab(tablet, page, name):
    Tab(tablet, page).type(name, "17")
    assert Tab(tablet, page).settle().fields()[name] == "17" == Tab(tablet, page).settle().fields()[name]


def test_a_second_pupil_of_the_same_name_gets_work_of_their_own(tablet):
    tab = mias_lesson(tablet).tap("[data-do=next_pupil]").settle()
    tab.type("nickname", "Merle").leave("nickname").settle()
    assert tab.fields()["answer0"] == "" == tab.reload().fields()["answer0"]
    assert sorted("711" in json.dumps(entry["data"]) for entry in tablet.stored()) == [False, True]


@pytest.mark.parametrize("has_arrived", [False, True])
@pytest.mark.parametrize("mishap", ["reload", "two reloads", "lost connection", "lost server"])
def test_an_unanswered_tap_counts_once(tablet, mishap, has_arrived):
    tab = class_data(tablet).type("red0", "5").leave("red0").settle()
    before = groups(tab)
    tab.tap("[data-do=more]").settle().tap("[data-do=more]").tap("[data-do=more]")
    if has_arrived:
        tab.deliver().answer(1)
    if mishap == "two reloads":
        tab.reload().deliver().answer(1)
    if "reload" in mishap:
        tab.reload()
    else:
        tab.cut(loses_python=mishap == "lost server")
    assert groups(tab.settle()) == groups(tab.reload().settle()) == before + 3
    assert not tab.warnings()


def test_a_tap_that_python_never_survives_is_given_up(tablet):
    tab = class_data(tablet)
    before = groups(tab.tap("[data-do=more]"))
    for _try in range(3):
        tab.reload().deliver(2).answer()
    assert groups(tab.settle()) == before and OUTDATED in tab.warnings()


def test_an_early_tap_on_a_screen_that_cannot_be_restored_is_refused(tablet):
    tab = Tab(tablet, "lesson3").settle()
    for do in ("choose", "guess", "reveal"):
        tab.tap(f"[data-do={do}]").settle()
    tab.tap("[data-do=relation][aria-pressed=false]").settle().reload()
    tab.tap("[data-do=wizards][aria-pressed=false]").settle()
    assert OUTDATED in tab.warnings()


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_tap_in_a_stale_tab_changes_neither_the_game_nor_its_file(tablet, is_reloaded):
    files = {}
    stale = new_game(tablet, files)
    later = play(game_tab(tablet, files), 8)
    if is_reloaded:
        stale.reload()
    stale.tap("[data-focus]").settle()
    assert game_of(stale) == later and list(files.values()) == [later] and OUTDATED in stale.warnings()
    latest = play(stale, 3)
    assert [from_code(entry["data"]["code"]) for entry in tablet.stored()] == [
        latest
    ] and not stale.warnings()


def test_two_moves_at_once_make_a_marked_copy_with_an_id_and_a_file_of_its_own(tablet):
    files = {}
    first = new_game(tablet, files)
    for copies in (1, 2):
        first.tap("[data-focus]:enabled")
        other = play(game_tab(tablet, files), 3)
        assert "Both versions are kept" in first.settle().warnings()
        stored = {entry["id"]: from_code(entry["data"]["code"]) for entry in tablet.stored()}
        assert len(stored) == copies + 1 and other in stored.values() and game_of(first) in stored.values()
        assert {
            id: next(game for name, game in files.items() if name.endswith(id)) for id in stored
        } == stored
    play(first, 1)
    assert first.tap("[data-do=leave]").settle().text(".wp-saved-list bdi").count("(copy)") == 2


def test_text_typed_in_a_stale_tab_joins_the_newer_work_or_is_quoted(tablet):
    stale = mias_lesson(tablet)
    other = Tab(tablet, "lesson3").settle().tap(".wp-whose [data-do=resume]").settle()
    other.type("answer2", "712").type("answer3", "713").settle()
    stale.type("answer3", "799").type("answer4", "714").settle()
    assert [stale.fields()[f"answer{n}"] for n in (0, 2, 3, 4)] == ["711", "712", "713", "714"]
    [entry] = tablet.stored()
    assert "714" in json.dumps(entry["data"]) and "You had typed: 799" in stale.warnings()


def test_a_tab_on_its_own_sends_no_entries_with_its_taps(tablet):
    tab = mias_lesson(tablet).type("answer2", "712").submit("answer2").tap("[data-do=choose]")
    assert [json.loads(sent)["message"]["do"] for sent in tab.run("outbox")] == ["_typed", "check", "choose"]


def test_a_tab_leaves_the_drafts_of_another_alone(tablet):
    first, second = game_tab(tablet), game_tab(tablet)
    first.type("code", "half a code")
    second.wake().settle()
    assert game_tab(tablet).fields()["code"] == "half a code"
    second.type("code", "another")
    assert first.reload().settle().fields()["code"] == "half a code"


@pytest.mark.parametrize("comes_back", ["reload", "new tab"])
def test_a_total_that_is_back_in_its_field_is_counted(tablet, comes_back):
    tab = Tab(tablet, "lesson8").settle()
    *names, last = [name for name in tab.fields() if name.endswith("0") and name[:-1] in FACES]
    for name in names:
        tab.type(name, "20").leave(name)
    assert not tab.settle().type(last, "17").settle().offers("[data-size]")
    tab = tab.reload() if comes_back == "reload" else Tab(tablet, "lesson8")
    assert tab.settle().fields()[last] == "17" and tab.offers('[data-size="117"]')
    assert len(tablet.stored()) == 1 and not tab.warnings()


def test_a_draft_makes_no_move_until_its_field_is_left(tablet):
    tab = Tab(tablet, "teacher").settle().tap("[data-do=tab][data-value=hand-ins]").settle()
    tab.type("codes", answers_code(Work(find_lesson(3), "abc"), "Merle")).submit("codes").settle()
    tab.type("handed_by", "17").reload().settle()
    assert tab.fields()["handed_by"] == "17" and '"17"' not in json.dumps(tablet.stored())
    tab.page.dispatch_event("[name=handed_by]", "focusout")
    tab.settle()
    assert '"17"' in json.dumps(tablet.stored())


def test_a_tab_keeps_no_real_name(tablet):
    tab = mias_lesson(tablet).type("name", "Zoltan").tap("[data-do=hand_in]").settle()
    code = tab.run("document.querySelector('[data-copy]').dataset.copy")
    tab.tap("[data-do=hand_in]").reload()
    assert "Zoltan" not in everything_kept(tab) and code not in everything_kept(tab)
    assert OUTDATED in tab.warnings()
    teacher = Tab(tablet, "teacher").settle().tap("[data-do=tab][data-value=hand-ins]").settle()
    assert "Zoltan" in teacher.type("codes", code).submit("codes").settle().text()
    assert teacher.reload().offers("[name=codes]")
    assert "Zoltan" not in teacher.run("JSON.stringify(sessionStorage)")


@pytest.mark.parametrize("next_step", ["reload", "wake", "tap"])
def test_clearing_reaches_a_tab_that_slept_through_it(tablet, next_step):
    asleep = mias_lesson(tablet).reload().settle().type("answer2", "712").submit("answer2")
    Tab(tablet, "lesson3").settle().run(
        "pages.shown[0].perform({ do: 'clear', view: pages.shown[0].channel.view })"
    )
    asleep.tap("[data-do=guess]") if next_step == "tap" else getattr(asleep, next_step)()
    asleep.settle()
    assert not any(text in everything_kept(asleep) + asleep.text() for text in ("Merle", '711\\"', '712\\"'))


def test_pictures_give_way_in_a_full_tab_and_take_none_of_the_entries_room(tablet):
    tab = class_data(tablet).reload().settle()
    assert "wp-calls" in tab.run("JSON.stringify(sessionStorage)")
    assert "wp-calls" not in tab.run("JSON.stringify(localStorage)")
    tab.run("""() => {
      for (let size = 2 ** 23, n = 0; size >= 1; size /= 2) {
        try { sessionStorage[n++] = "x".repeat(size) } catch {}
      }
    }""")
    before = groups(tab.tap("[data-do=more]"))
    assert groups(tab.reload().settle()) == before + 1


@pytest.mark.parametrize("years", [-25, 30])
def test_a_wrong_clock_deletes_nothing(tablet, years):
    tab = mias_lesson(tablet).reload().settle()
    move_clock(tab, years * 365 * DAY)
    tab.reload().settle().tap(".wp-whose [data-do=resume]").settle().type("answer2", "712").settle()
    move_clock(tab, -years * 365 * DAY)
    tab.reload().settle().tap(".wp-whose [data-do=resume]").settle()
    assert [tab.fields()[name] for name in ("answer0", "answer2")] == ["711", "712"]


def test_work_that_was_stored_for_thirty_days_stays_longer(tablet):
    tab = mias_lesson(tablet)
    tab.run("""() => {
      for (const [key, text] of Object.entries(localStorage).filter(([key]) => key.includes("|entry|"))) {
        const { age, is_copy, ...entry } = JSON.parse(text);
        localStorage[key] = JSON.stringify({ ...entry, until: entry.time + 30 * 86400 });
      }
    }""")
    for _visit in range(2):
        move_clock(tab, 40 * DAY)
        assert "Merle" in tab.reload().settle().text(".wp-whose")
