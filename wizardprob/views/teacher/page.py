"""The teacher's page: lesson plans, worksheets, the link for the projector, class data and export."""

import secrets
from collections.abc import Callable
from typing import Annotated, Any

from markupsafe import Markup

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.export import MEDIA_TYPES, odds_bytes
from wizardprob.classroom.lessons import guide
from wizardprob.classroom.links import qr_code
from wizardprob.exact.odds import odds
from wizardprob.exact.strategies import DEFAULT_POLICY
from wizardprob.state.store import Store
from wizardprob.support.language import _
from wizardprob.support.records import Check, Kept, Mend, read
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.kit.scripts import static
from wizardprob.views.print import worksheets
from wizardprob.views.print.examining import exam_paper, exam_scheme, unit_sheet
from wizardprob.views.print.printing import Document
from wizardprob.views.print.word.file import WORD, as_word
from wizardprob.views.teacher import hand_ins, tabs
from wizardprob.views.teacher.classdata import ClassDataPanel
from wizardprob.views.teacher.exam_tabs import chosen_test, exam_fields, exam_tab, set_in, unit_tab
from wizardprob.views.teacher.link import LinkTab, link_fields
from wizardprob.views.teacher.work_table import DISPLAYS

_FIRST_WITH_TESTS = 8


class TeacherPanel(hand_ins.HandInsTab, ClassDataPanel):
    """The panels for the class's data and its hand-ins, with the teacher's other tabs around them."""

    css = ClassDataPanel.css + static("answers.css") + static("work.css")
    switchable = True
    name = "teacher"
    kinds = (*ClassDataPanel.kinds, hand_ins.KIND)
    tab: Kept[str]
    lesson: Kept[Annotated[int, Mend(guide.parse_lesson)]]
    tests: Kept[bool]
    secret: Kept[str]
    draws: Kept[int]
    display: Kept[Annotated[str, Check(DISPLAYS.__contains__)]]

    def __init__(self, lang: str | None = None, *, store: Store | None = None) -> None:
        self.tab = "lesson"
        self.lesson = LESSONS[0]
        self.shows_solutions = False
        self.secret = ""  # from which class tests are drawn; a site's first screen is the same for everybody
        self.draws = 1
        self.form = {
            **link_fields(),
            **exam_fields(),
            "seed": "",
            "prediction": "red 3",
            "joker": "red",
            "policy": DEFAULT_POLICY,
            "subject": "count",
        }
        self._first_form = dict(self.form)
        self.store = store or Store()
        self.take_up_hand_ins(None)
        super().__init__(lang, tests=False, store=self.store)

    def title(self) -> str:
        return "" if self.tab == "projector" else _("For teachers")

    def render(self) -> Markup:
        if self.tab == "projector":
            return self._link_tab().projector()
        contents: dict[str, tuple[str, Callable[[], object]]] = {
            "lesson": (_("Lesson plan"), self._lesson_plan),
            "sheets": (_("Worksheets"), lambda: tabs.sheets(self.lesson, self.form)),
            "test": (_("Class test"), lambda: exam_tab(self.form, self._drawn_secret(), self.draws)),
            "unit": (_("Unit plan"), lambda: unit_tab(self.form)),
            "link": (_("Link and QR code"), lambda: self._link_tab().render(tabs.lesson_choice(self.lesson))),
            "data": (_("Class data"), self._class_data),
            "hand-ins": (_("Hand-ins"), self.hand_ins_tab),
            "curricula": (_("Curricula"), tabs.curricula),
            "export": (_("Export"), lambda: tabs.export(self.form)),
            "hosting": (_("Hosting and privacy"), lambda: worksheets.sections(guide.hosting())),
        }
        names = {tab: name for tab, (name, _content) in contents.items()}
        return join(
            c.tabs(_("For the teacher"), "tab", names, self.tab),
            h("div.wp-stack", contents[self.tab][1](), data_key=self.tab),
        )

    def snapshot(self) -> dict[str, Any]:
        # Only what the teacher changed is kept, since the rest may differ on the next server.
        form = {name: text for name, text in self.form.items() if text != self._first_form[name]}
        shown = self.store.get(hand_ins.KIND, self.hand_ins_slot.id)
        return super().snapshot() | {"form": form, "hand_ins": shown and shown.id}

    def restore(self, data: Any) -> None:
        super().restore(data)
        form = read(dict[str, str], data["form"])
        self.form = {name: form.get(name, text) for name, text in self._first_form.items()}
        self.take_up_hand_ins(self.store.get(hand_ins.KIND, data["hand_ins"] or ""))

    def do_form(self, event: Event) -> None:
        """Take in what the fields hold."""
        self.form |= {name: text for name, text in event.fields.items() if name in self.form}

    def do_tab(self, event: Event) -> None:
        """Show another tab, or the view for the projector."""
        self.do_form(event)
        self.do_total(event)
        if event.value == "projector":
            self._link_tab().url()
        self.tab = event.value

    def do_lesson(self, event: Event) -> None:
        """Choose the lesson that all tabs are about."""
        self.do_form(event)
        self.lesson = guide.parse_lesson(event.value)
        self.tests = self.lesson >= _FIRST_WITH_TESTS

    def do_tests(self, event: Event) -> None:
        """Show or hide the tests of the class's data."""
        self.tests = bool(event.value)

    def do_solutions(self, _event: Event) -> None:
        """Show or hide the solutions to the lesson."""
        self.shows_solutions = not self.shows_solutions

    def do_another_test(self, event: Event) -> None:
        """Draw the class test anew. The earlier ones stay, since their schemes may still be needed."""
        self.do_form(event)
        self.draws += 1
        self.form |= {"test-draw": str(self.draws), "test-seed": ""}
        self.clear_fields()

    def do_print(self, event: Event) -> None:
        """Hand out a page to print, or to edit where the tab offers that."""
        self.do_form(event)
        document = self._printable(event.value)
        if self.form["file"] == "docx" and event.value != "plan":
            name, content = as_word(document)
            self.download(name, content, WORD)
            self.say(_("{name} is in your downloads.", name=name), "good")
        else:
            self._hand_out(document)

    def do_text(self, _event: Event) -> None:
        """Hand out the lesson as a text."""
        from wizardprob.views.print.lesson_text import lesson_text

        self._hand_out(lesson_text(find_lesson(self.lesson)))

    def _hand_out(self, document: Document) -> None:
        name, page = document
        self.download(name, page, "text/html")
        self.say(_("{name} is in your downloads. Open it and print it.", name=name), "good")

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

    def _printable(self, which: str) -> Document:
        match which.split():
            case ["tally"]:
                return worksheets.tally_sheet()
            case ["plan"]:
                return worksheets.teacher_sheet(self.lesson)
            case ["unit"]:
                return unit_sheet(int(self.form["year"]))
            case ["test", version]:
                return exam_paper(chosen_test(self.form, self._drawn_secret()), version)
            case ["scheme"]:
                return exam_scheme(chosen_test(self.form, self._drawn_secret()))
        seed = set_in(self.form["seed"]) if self.form["seed"].strip() else None
        if which == "key":
            return worksheets.answer_key(self.lesson, seed)
        return worksheets.worksheet(self.lesson, seed, which, self._link_tab().paper_url())

    def _drawn_secret(self) -> str:
        self.secret = self.secret or secrets.token_hex(16)
        return self.secret

    def _lesson_plan(self) -> Markup:
        return tabs.lesson_plan(self.lesson, self.link_to, shows_solutions=self.shows_solutions)

    def _link_tab(self) -> LinkTab:
        return LinkTab(self.form, self.lesson, self.address)

    def _class_data(self) -> Markup:
        switch = c.checkbox(_("Show intervals and tests (lesson 8)"), "tests", self.tests, do="tests")
        return join(switch, super().render())
