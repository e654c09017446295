"""The first screen: what to begin with, and the assignments that the device keeps."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from markupsafe import Markup

from wizardprob.classroom.assignments.assignment import PURPOSES, Assignment, Purpose, Reach
from wizardprob.classroom.assignments.automatic import (
    RANDOM_SETS,
    class_test,
    lesson_homework,
    lesson_worksheet,
)
from wizardprob.classroom.assignments.klausur import klausur
from wizardprob.classroom.assignments.numbers import all_renewed, avoiding
from wizardprob.classroom.assignments.saving import KIND
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.data.words import count_in
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.state.assignments import Desk
from wizardprob.state.store import Entry
from wizardprob.support.language import InputError, _, ngettext
from wizardprob.support.records import read
from wizardprob.views.kit import controls as c
from wizardprob.views.kit import saved
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES
from wizardprob.views.lesson.levels import level_name
from wizardprob.views.teacher.tabs import lesson_choice

_TIMES = {"test": (15, 20, 30, 45, 60, 90), "klausur": (45, 60, 90, 135, 180)}
_REACHES: dict[str, Reach] = {"": "taught", "on": "main", "all": "all", "ideas": "ideas"}
_LARGEST_SET = 10**9


def start_fields() -> dict[str, str]:
    """The screen's fields, with what they hold at first."""
    ticks = {f"test-lesson{n}": "" for n in LESSONS} | {f"test-level{n}": "on" for n in LEVELS}
    times = {"test-minutes": "45", "klausur-minutes": "90"}
    return ticks | times | {"purpose": "worksheet", "test-main": "", "seed": "", "test-seed": ""}


def purpose_in(text: str) -> Purpose:
    """The purpose that a control has sent."""
    return cast(Purpose, read(cast(type, Purpose), text))


def proposal(form: Mapping[str, str], lesson: int, desk: Desk) -> Assignment:
    """The automatic choice that the fields describe. A new test shares no numbers with a kept sheet."""
    purpose = purpose_in(form["purpose"])
    if purpose == "worksheet":
        return lesson_worksheet(find_lesson(lesson), _set_in(form["seed"]))
    if purpose == "homework":
        return all_renewed(lesson_homework(find_lesson(lesson)), desk.seen(by_exam=False))
    lessons = [find_lesson(n) for n in LESSONS if form[f"test-lesson{n}"]]
    minutes, seed = int(form[f"{purpose}-minutes"]), _set_in(form["test-seed"])
    if seed is not None and seed not in RANDOM_SETS:
        raise InputError(
            _(
                "A test's set has nine digits and stands on its marking scheme. For a new test, leave the "
                "field empty: pupils could guess a number that you choose."
            )
        )
    if purpose == "klausur":
        test = klausur(lessons, minutes=minutes, seed=seed)
    else:
        levels = [n for n in LEVELS if form[f"test-level{n}"]]
        test = class_test(lessons, levels, minutes=minutes, seed=seed, reach=_REACHES[form["test-main"]])
        test = replace(test, minutes=minutes)
    return test if seed else avoiding(test, desk.seen(by_exam=True))


def _set_in(text: str) -> int | None:
    if not text.strip():
        return None
    seed = count_in(text)
    if seed is None or seed > _LARGEST_SET:
        raise InputError(_("The set is a whole number, such as 1 or 27."))
    return seed


def start_screen(form: Mapping[str, str], lesson: int, desk: Desk) -> Markup:
    """The choices for a new assignment, beside the list of the old ones."""
    purpose = purpose_in(form["purpose"])
    purposes = {key: _(name) for key, name in PURPOSES.items()}
    new = c.stack(
        h("h3", _("New assignment")),
        c.choice(_("What it is for"), "new_purpose", purposes, purpose, bare=True),
        _exam_choices(form, purpose) if purpose in _TIMES else _sheet_choices(form, purpose, lesson),
        MESSAGES,
        c.row(
            c.button(_("Suggest exercises"), "propose", kind="primary", once=True),
            c.button(_("Pick them myself"), "begin_empty", once=True),
        ),
    )
    return c.columns(new, _kept(desk))


def _sheet_choices(form: Mapping[str, str], purpose: Purpose, lesson: int) -> Markup:
    label = _("Set: another number gives other exercises")
    number = _set_field(label, "seed", form, _("standard set"))
    more = c.details(_("More settings"), number, key="sheet-settings", open=bool(form["seed"]))
    return join(lesson_choice(lesson), more if purpose == "worksheet" else None)


def _exam_choices(form: Mapping[str, str], purpose: Purpose) -> Markup:
    def tick(label: str, name: str) -> Markup:
        return c.checkbox(label, name, bool(form[name]), do="form")

    question = _("Which lessons has the class had?")
    lessons = [tick(find_lesson(n).title, f"test-lesson{n}") for n in LESSONS]
    levels = [tick(level_name(n), f"test-level{n}") for n in LEVELS]
    times = {str(n): _("{n} min", n=n) for n in _TIMES[purpose]}
    reaches = {
        "": _("Without the optional exercises"),
        "on": _("Only exercises of the 45-minute paths"),
        "all": _("With the optional exercises"),
        "ideas": _("From all ideas of the lessons"),
    }
    of_test = [
        c.select(_("Exercises"), "test-main", reaches, form["test-main"], do="form"),
        h("div.wp-ticklist", levels, role="group", aria_label=_("Levels")),
    ]
    return join(
        h("p.wp-label", question),
        h("div.wp-ticklist", lessons, role="group", aria_label=question),
        c.select(_("Time"), f"{purpose}-minutes", times, form[f"{purpose}-minutes"], do="form"),
        c.details(
            _("More settings"),
            of_test if purpose == "test" else None,
            _set_field(_("Set of an earlier test, from its scheme"), "test-seed", form, _("drawn at random")),
            key="test-settings",
            open=bool(form["test-seed"] or form["test-main"]),
        ),
    )


def _set_field(label: str, name: str, form: Mapping[str, str], placeholder: str) -> Markup:
    return c.field(label, name, form[name], do="form", inputmode="numeric", placeholder=placeholder)


def _kept(desk: Desk) -> Markup:
    readable = {entry.id: assignment for entry, assignment in desk.kept()}

    def name(entry: Entry) -> str:
        return readable[entry.id].heading if entry.id in readable else entry.name

    def detail(entry: Entry) -> str:
        if not (assignment := readable.get(entry.id)):
            return ""
        count = ngettext("{n} exercise", "{n} exercises", len(assignment.items))
        facts = [f"{_(PURPOSES[assignment.purpose])} {assignment.label}", count]
        return " · ".join([*facts, _("handed out")] if assignment.is_handed_out else facts)

    entries = desk.store.entries(KIND) + desk.store.deleted(KIND)
    listed = saved.saved_list(desk.store, entries, "open_assignment", name, detail)
    lasting = _("A browser may delete what it keeps, so save as a file what you must not lose.")
    return c.stack(
        h("h3", _("Assignments on this device")),
        listed,
        c.fine_print(lasting if listed else _("None yet. Each one is kept here by itself.")),
        c.row(c.upload(_("Open a file"), "assignment_file")),
    )
