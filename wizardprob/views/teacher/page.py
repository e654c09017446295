"""The teacher's page: Prepare, Teach and Assess."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from markupsafe import Markup

from wizardprob.classroom.assignments import saving
from wizardprob.classroom.assignments.automatic import lesson_worksheet, period_sheet, unit_test
from wizardprob.classroom.assignments.klausur import klausur
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.export import MEDIA_TYPES, odds_bytes
from wizardprob.classroom.lessons import guide
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.unit_plan import Period, lessons_of_year, unit_plan
from wizardprob.classroom.links import qr_code
from wizardprob.exact.odds import odds
from wizardprob.state.assignments import Desk
from wizardprob.state.store import Store
from wizardprob.support.language import N_, _, not_possible
from wizardprob.support.records import Check, Kept, Mend, read
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.kit.scripts import static
from wizardprob.views.print import worksheets
from wizardprob.views.print.examining import unit_sheet
from wizardprob.views.teacher import hand_ins, tabs
from wizardprob.views.teacher.assignments.handing_out import platform_fold
from wizardprob.views.teacher.assignments.start import start_fields
from wizardprob.views.teacher.assignments.tab import AssignmentsTab
from wizardprob.views.teacher.classdata import ClassDataPanel
from wizardprob.views.teacher.exercise_form import FORM_CSS
from wizardprob.views.teacher.link import LinkTab, link_fields
from wizardprob.views.teacher.work_table import DISPLAYS

_FIRST_WITH_TESTS = 8
STAGES = {
    N_("Prepare"): {"lesson": N_("Lesson plan"), "sheets": N_("Assignments"), "unit": N_("Unit plan")},
    N_("Teach"): {"link": N_("Link and QR code"), "data": N_("Class data")},
    N_("Assess"): {"hand-ins": N_("Hand-ins")},
}
_STAGE_OF = {tab: stage for stage, parts in STAGES.items() for tab in parts}
_TABS_OF_FORMAT_2 = {"test": "sheets", "curricula": "unit", "export": "data", "hosting": "link"}


def _tab_named(name: str) -> str:
    tab = _TABS_OF_FORMAT_2.get(name, name)
    if tab not in (*_STAGE_OF, "projector"):
        raise not_possible(name)
    return tab


class TeacherPanel(AssignmentsTab, hand_ins.HandInsTab, ClassDataPanel):
    """The panels for assignments, the class's data and its hand-ins, with the other parts around them."""

    css = (
        ClassDataPanel.css
        + "".join(map(static, ("answers.css", "drawings.css", "work.css", "desk.css")))
        + FORM_CSS
    )
    switchable = True
    name = "teacher"
    kinds = (*ClassDataPanel.kinds, hand_ins.KIND, saving.KIND)
    tab: Kept[Annotated[str, Mend(_tab_named)]]
    lesson: Kept[Annotated[int, Mend(guide.parse_lesson)]]
    tests: Kept[bool]
    display: Kept[Annotated[str, Check(DISPLAYS.__contains__)]]

    def __init__(self, lang: str | None = None, *, store: Store | None = None) -> None:
        self.tab = "lesson"
        self.lesson = LESSONS[0]
        self.shows_solutions = False
        self.form = link_fields() | start_fields() | tabs.tab_fields()
        self._first_form = dict(self.form)
        self.store = store or Store()
        self.desk = Desk(self.store)
        self.take_up_hand_ins(None)
        super().__init__(lang, tests=False, store=self.store)

    def title(self) -> str:
        return "" if self.tab == "projector" else _("For teachers")

    def render(self) -> Markup:
        if self.tab == "projector":
            return self._link_tab().projector()
        contents: dict[str, Callable[[], object]] = {
            "lesson": self._lesson_plan,
            "sheets": self.assignments_tab,
            "unit": lambda: tabs.unit(self.form),
            "link": lambda: [self._link_tab().render(tabs.lesson_choice(self.lesson)), tabs.hosting()],
            "data": self._class_data,
            "hand-ins": lambda: [self.hand_ins_tab(), self._marks_in_rooms()],
        }
        stages = {self._way_into(stage): _(stage) for stage in STAGES}
        return join(
            h("div.wp-stages", c.tabs(_("For the teacher"), "tab", stages, self.tab)),
            self._parts(),
            h("div.wp-stack", contents[self.tab](), data_key=self.tab),
        )

    def _way_into(self, stage: str) -> str:
        """The part that is shown, the assignment that is open unless it is a test, or else the first part."""
        parts = STAGES[stage]
        if self.tab in parts:
            return self.tab
        leads_back = self._is_at_work() and not self._shows_test()
        return "sheets" if "sheets" in parts and leads_back else next(iter(parts))

    def _parts(self) -> Markup | None:
        """The ways to a stage's parts. An open assignment has the room for itself."""
        stage = _STAGE_OF[self.tab]
        if len(STAGES[stage]) == 1 or (self.tab == "sheets" and self._is_at_work()):
            return None
        buttons = [
            h("button", _(name), type="button", data_do="tab", data_value=tab, aria_pressed=tab == self.tab)
            for tab, name in STAGES[stage].items()
        ]
        rooms = h("a", _("Open a room for a class"), href="rooms.html")
        has_rooms = self.has_rooms and "link" in STAGES[stage]
        return h("div.wp-parts", buttons, rooms if has_rooms else None, role="group", aria_label=_(stage))

    def _marks_in_rooms(self) -> Markup | None:
        way = h("a", _("Work that was done in a room is marked in that room."), href="rooms.html")
        return h("p.wp-small", way) if self.has_rooms else None

    def _is_at_work(self) -> bool:
        return self.desk.assignment is not None or self.draft is not None

    def _shows_test(self) -> bool:
        return self.draft is None and self.desk.assignment is not None and self.desk.assignment.is_exam

    def opened(self) -> None:
        """A new tab does not open with a test, since it may be on the projector."""
        super().opened()
        if self._shows_test() and not self.is_same_tab:
            self.desk.take_up(None)

    @property
    def follows_typing(self) -> bool:  # type: ignore[override]
        """An exercise is checked as it is typed."""
        if self.tab == "hand-ins":
            return super().follows_typing
        return self.tab == "sheets" and self.draft is not None

    def typed(self, fields: Mapping[str, str]) -> None:
        super().typed(fields)
        self.do_exercise_form(Event("", fields))
        self.do_its_title(Event("", fields))

    def snapshot(self) -> dict[str, Any]:
        # Only what the teacher changed is kept, since the rest may differ on the next server.
        form = {name: text for name, text in self.form.items() if text != self._first_form[name]}
        shown, assignment = self.store.get(hand_ins.KIND, self.hand_ins_slot.id), self.desk.entry
        ids = {"hand_ins": shown and shown.id, "assignment": assignment and assignment.id}
        return super().snapshot() | {"form": form, **ids}

    def restore(self, data: Any) -> None:
        super().restore(data)
        form = read(dict[str, str], data["form"])
        self.form = {name: form.get(name, text) for name, text in self._first_form.items()}
        if data["tab"] == "test":
            self.form["purpose"] = "test"
        self.take_up_hand_ins(self.store.get(hand_ins.KIND, data["hand_ins"] or ""))
        self.desk.take_up(self.store.get(saving.KIND, data.get("assignment") or ""))

    def do_form(self, event: Event) -> None:
        """Take in what the fields hold. An assignment whose link is shown counts as handed out."""
        super().do_form(event)
        self._note_link()

    def show_anew(self) -> None:
        super().show_anew()
        if self.form["opens"] == "assignment":
            self.form["opens"] = "lesson"

    def _note_link(self) -> None:
        link = self._link_tab()
        if self.tab in ("link", "projector") and link.address and link.linked_assignment:
            self.desk.note_handed_out()

    def do_tab(self, event: Event) -> None:
        """Show another part, or the view for the projector."""
        self._go_to(event.value, event)

    def _go_to(self, tab: str, event: Event) -> None:
        for take_in in (self.do_form, self.do_total, self.do_its_title, self.do_exercise_form):
            take_in(event)
        if tab == "projector":
            self._link_tab().url()
        self.tab = _tab_named(tab)
        self._note_link()

    def do_lesson(self, event: Event) -> None:
        """Choose the lesson that all parts are about."""
        self.do_form(event)
        self.lesson = guide.parse_lesson(event.value)
        self.tests = self.lesson >= _FIRST_WITH_TESTS

    def do_tests(self, event: Event) -> None:
        """Show or hide the tests of the class's data."""
        self.tests = bool(event.value)

    def do_solutions(self, _event: Event) -> None:
        """Show or hide the solutions to the lesson."""
        self.shows_solutions = not self.shows_solutions

    def do_lesson_sheet(self, _event: Event) -> None:
        """Open the lesson's standard worksheet."""
        self.begin(lesson_worksheet(find_lesson(self.lesson)))
        self.tab = "sheets"

    def do_unit_test(self, event: Event) -> None:
        """Open the test that ends the unit."""
        self.begin(unit_test(self._unit(event)))
        self.tab = "sheets"

    def do_unit_exam(self, event: Event) -> None:
        """Open an exam of longer tasks on the unit's lessons."""
        self.do_form(event)
        had = list(map(find_lesson, lessons_of_year(*tabs.chosen_unit(self.form))))
        self.begin(klausur(had))
        self.tab = "sheets"

    def do_period_sheet(self, event: Event) -> None:
        """Open the exercises of one of the unit's periods."""
        self.begin(period_sheet(self._unit(event)[int(event.value)], "worksheet"))
        self.tab = "sheets"

    def do_period_homework(self, event: Event) -> None:
        """Open its homework."""
        self.begin(period_sheet(self._unit(event)[int(event.value)], "homework"))
        self.tab = "sheets"

    def _unit(self, event: Event) -> list[Period]:
        self.do_form(event)
        return unit_plan(*tabs.chosen_unit(self.form))

    def do_link_lesson(self, event: Event) -> None:
        """Show the lesson's link."""
        self.form["opens"] = "lesson"
        self._go_to("link", event)

    def do_link_assignment(self, event: Event) -> None:
        """Show the link of the open assignment."""
        self.do_its_title(event)
        saving.assignment_code(self.finished_assignment())
        self.form["opens"] = "assignment"
        self._go_to("link", event)

    def do_print(self, event: Event) -> None:
        """Hand out a page that is no assignment's."""
        self.do_form(event)
        match event.value:
            case "tally":
                self.hand_out(worksheets.tally_sheet())
            case "plan":
                self.hand_out(worksheets.teacher_sheet(self.lesson))
            case "ideas":
                self.hand_out(worksheets.ideas_sheet(self.lesson))
            case _:
                self.hand_out(unit_sheet(*tabs.chosen_unit(self.form)))

    def do_word(self, event: Event) -> None:
        """Hand out the tally sheet or the unit plan to edit."""
        self.do_form(event)
        if event.value == "tally":
            self.hand_out_in_word(worksheets.tally_sheet())
        else:
            self.hand_out_in_word(unit_sheet(*tabs.chosen_unit(self.form)))

    def do_text(self, event: Event) -> None:
        """Hand out the lesson as a text, to print or for Word."""
        from wizardprob.views.print.lesson_text import lesson_text

        hand_out = self.hand_out_in_word if event.value == "word" else self.hand_out
        hand_out(lesson_text(find_lesson(self.lesson)))

    def do_qr(self, event: Event) -> None:
        """Hand out the QR code, for slides."""
        self.do_form(event)
        self.download("qr-code.png", qr_code(self._link_tab().url(), "png"), "image/png")

    def do_export(self, event: Event) -> None:
        """Hand out an exact distribution."""
        self.do_form(event)
        prediction, joker, policy, subject = map(
            self.form.__getitem__, ("prediction", "joker", "policy", "subject")
        )
        content = odds_bytes(odds(prediction, joker=joker, policy=policy), subject, event.value)
        name = "_".join([prediction, joker, policy, subject]).replace(" ", "-")
        self.download(f"{name}.{event.value}", content, MEDIA_TYPES[event.value])

    def lesson_url(self, lesson: int) -> str | None:
        return LinkTab(self.form, lesson, self.address).paper_url()

    def platform_lesson(self) -> LessonFolder | None:
        return find_lesson(self.lesson) if self.tab == "lesson" else None

    def _lesson_plan(self) -> Markup:
        platform = platform_fold(self.platform_files())
        return tabs.lesson_plan(self.lesson, self.link_to, platform, shows_solutions=self.shows_solutions)

    def _link_tab(self) -> LinkTab:
        return LinkTab(self.form, self.lesson, self.address, self.desk.assignment)

    def _class_data(self) -> Markup:
        switch = c.checkbox(_("Show intervals and tests (lesson 8)"), "tests", self.tests, do="tests")
        return join(switch, ClassDataPanel.render(self), tabs.exact_chances(self.form))
