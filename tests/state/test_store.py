from datetime import UTC, date, datetime

from wizardprob.state.store import DAYS_KEPT, Store
from wizardprob.views.kit.scripts import static


def test_today_is_the_date_where_the_browser_is():
    late = datetime(2026, 3, 1, 23, 30, tzinfo=UTC).timestamp()
    east, west = Store(), Store()
    east.hear(late, 0, 60)
    west.hear(late, 0, -300)
    assert (east.today, west.today) == (date(2026, 3, 2), date(2026, 3, 1))


def test_a_change_is_repeated_until_it_is_confirmed_and_outranks_what_the_browser_reports():
    store = Store()
    slot = store.slot("note")
    slot.save("name", "first")
    slot.save("name", "second")
    store.hear(None, 1)
    store.load(["note"], [{"kind": "note", "id": slot.id, "data": "first", "time": 0}])
    assert [change["entry"]["data"] for change in store.changes] == ["second"]
    assert [entry.data for entry in store.entries("note")] == ["second"]
    store.hear(None, 2)
    slot.save("name", "second")
    assert store.changes == []


def test_a_damaged_entry_hides_no_other():
    store = Store()
    store.load(
        ["note"], [None, {"kind": "note", "id": "a", "time": "x"}, {"kind": "note", "id": "b", "time": 1}]
    )
    assert [entry.id for entry in store.entries("note")] == ["b"]


def test_the_browser_keeps_work_for_as_long_as_pupils_are_told():
    """The script needs the number before any Python runs, so both have it."""
    assert f"const DAYS_KEPT = {DAYS_KEPT};" in static("store.js")
