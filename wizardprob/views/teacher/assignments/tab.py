"""The tab itself: it draws the screens, opens assignments and hands them out."""

from typing import Annotated

from markupsafe import Markup

from wizardprob.classroom.addresses import own_server
from wizardprob.classroom.assignments.assignment import LONGEST_TITLE, PURPOSES, Assignment
from wizardprob.classroom.assignments.catalogue import LONG, CatalogueSearch
from wizardprob.classroom.assignments.saving import KIND, assignment_file, read_assignment
from wizardprob.classroom.assignments.sources import LessonExercise, original
from wizardprob.support.language import InputError, _
from wizardprob.support.records import Check, Kept
from wizardprob.views.kit import controls as c
from wizardprob.views.kit import saved
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.print.printing import Document
from wizardprob.views.print.word.file import WORD, as_word
from wizardprob.views.teacher.assignments import catalogue, handing_out, items, start
from wizardprob.views.teacher.assignments.editing import AssignmentEditing
from wizardprob.views.teacher.exercise_form import exercise_form
from wizardprob.views.teacher.platform_files import PlatformFiles


class AssignmentsTab(AssignmentEditing, PlatformFiles):
    """A part of the teacher's panel, which gives it a `desk`, its `form` and the chosen `lesson`."""

    form: dict[str, str]
    lesson: int
    previewed: Kept[Annotated[str, Check(handing_out.PAGES.__contains__)]] = "A"

    def do_form(self, event: Event) -> None:
        """Take in what the fields hold."""
        self.form |= {name: text for name, text in event.fields.items() if name in self.form}

    def lesson_url(self, lesson: int) -> str | None:
        """The link for the QR code on a lesson's sheet."""
        raise NotImplementedError

    @property
    def has_rooms(self) -> bool:
        """Whether the app's own server shows this page."""
        return not self.is_in_notebook and bool(own_server())

    # Drawing

    def assignments_tab(self) -> Markup:
        """The form for an exercise, the open assignment, or else the first screen."""
        if self.draft is not None:
            return self._form()
        if self.desk.assignment is None:
            return start.start_screen(self.form, self.lesson, self.desk)
        assignment = self.assignment
        title = c.field(
            _("Title"),
            self.title_field,
            assignment.title,
            do="its_title",
            bare=True,
            maxlength=LONGEST_TITLE,
            placeholder=_("Title") + f": {assignment.heading}",
        )
        can_go = bool(assignment.items)
        bar = h(
            "div.wp-desk-bar",
            c.button("← " + _("All assignments"), "close_assignment", kind="quiet"),
            c.button(_("Undo"), "undo", kind="quiet", disabled=not self.desk.earlier),
            c.button(_("Hand out"), "pane", "hand-out", kind="primary", disabled=not can_go),
            data_top=True,
        )
        about = [f"{_(PURPOSES[assignment.purpose])} {assignment.label}", assignment.extent]
        seen = self.desk.seen(by_exam=assignment.is_exam)
        listed = h(
            "div.wp-stack.wp-desk-list",
            h("div.wp-desk-title", title),
            h("p.wp-small", " · ".join(about), role="status") if can_go else None,
            items.shortfall(assignment),
            items.item_list(assignment, self.chosen, seen),
            items.settings(assignment),
        )
        pane = self.pane if can_go or self.pane == "catalogue" else "preview"
        beside = h("div.wp-stack.wp-desk-pane", self._pane(pane), data_key=pane)
        return h(
            "div.wp-stack", bar, MESSAGES, h("div.wp-desk", listed, beside, data_pane=pane), data_key="desk"
        )

    def _pane(self, pane: str) -> Markup | None:
        assignment = self.assignment
        if pane == "preview":
            return handing_out.preview(assignment, self.previewed, self._url()) if assignment.items else None
        if pane == "hand-out":
            ways = handing_out.ways(assignment, self.platform_files(), has_rooms=self.has_rooms)
            return join(_heading(_("Hand out")), ways)
        is_swap = pane == "swap"
        title = _("In the place of exercise {number}", number=self.chosen + 1) if is_swap else _("Catalogue")
        picked = [original(item.source) for item in assignment.items]
        offered = [source for source in self.offered() if not (is_swap and source in picked)]
        return join(
            _heading(title, assignment.extent if assignment.items else ""),
            catalogue.filters(self.search),
            catalogue.cards(offered, picked, self.opened_exercise, _("Take this") if is_swap else _("Add")),
            c.fine_print(_("What you pick gets numbers of its own, other ones in each version.")),
        )

    def _form(self) -> Markup:
        assert self.draft is not None
        source = self.drafted.source if self.drafted else None
        numbered = source.numbered if isinstance(source, LessonExercise) else None
        buttons = c.row(
            c.button(_("Use this exercise"), "take_exercise", kind="primary", once=True),
            c.button(_("Discard"), "drop_exercise", kind="quiet", once=True),
        )
        return h(
            "div.wp-stack",
            h("h3", _("Reword") if numbered else _("Your own exercise"), data_top=True),
            exercise_form(self.draft, numbered, below=[MESSAGES, buttons]),
            data_key="exercise-form",
        )

    def _url(self) -> str | None:
        opening = self.assignment.opening
        return self.lesson_url(opening) if isinstance(opening, int) and not self.assignment.is_exam else None

    # Beginning and opening

    def do_new_purpose(self, event: Event) -> None:
        """Choose what the next assignment is for."""
        self.do_form(event)
        self.form["purpose"] = start.purpose_in(event.value)

    def do_propose(self, event: Event) -> None:
        """Begin with the automatic choice. A test's set is used once, so that the next test is a new one."""
        self.do_form(event)
        self.begin(start.proposal(self.form, self.lesson, self.desk))
        if self.assignment.is_exam:
            self.form["test-seed"] = ""
            self.clear_fields()
            self._tell_of_shortness(int(self.form[f"{self.assignment.purpose}-minutes"]))

    def _tell_of_shortness(self, minutes: int) -> None:
        if self.assignment.time < minutes:
            self.say(items.fills(self.assignment.time, minutes))

    def do_begin_empty(self, event: Event) -> None:
        """Begin in the catalogue."""
        self.do_form(event)
        self.begin(Assignment(purpose=start.purpose_in(self.form["purpose"])))
        self.pane = "catalogue"

    def begin(self, assignment: Assignment) -> None:
        """Keep it on the device, and show it."""
        self.desk.begin(assignment)
        self.show_anew()

    def show_anew(self) -> None:
        """Called when another assignment was opened."""
        self.chosen, self.pane, self.previewed = 0, "preview", "A"
        if assignment := self.desk.assignment:
            lesson = max(assignment.lessons, default=self.lesson)
            self.search = CatalogueSearch(LONG if assignment.purpose == "klausur" else str(lesson))

    def do_open_assignment(self, event: Event) -> None:
        """Go on with one that the device keeps."""
        self.desk.take_up(saved.entry_named(self.store, event.value))
        self.show_anew()

    def do_assignment_file(self, event: Event) -> None:
        """Open a file. What the device has already is not doubled."""
        for file in event.files:
            try:
                self.begin(read_assignment(file.content))
            except InputError as error:
                raise InputError(f"{file.name}: {error}") from None

    def do_close_assignment(self, event: Event) -> None:
        """Go back to the list. One in which nothing was entered is not kept."""
        self.do_its_title(event)
        assignment, entry = self.desk.assignment, self.desk.entry
        if assignment and entry and not (assignment.items or assignment.title):
            (self.store.delete if self.desk.earlier else self.store.remove)(entry)
        self.desk.take_up(None)

    def do_delete_entry(self, event: Event) -> None:
        super().do_delete_entry(event)
        if event.value == f"{KIND}|{self.desk.slot.id}":
            self.desk.take_up(None)

    # Handing out

    def do_preview(self, event: Event) -> None:
        """Show a version, or the solutions."""
        self.previewed = event.value if event.value in handing_out.PAGES else "A"

    def do_print_page(self, event: Event) -> None:
        """Hand out a page to print."""
        self.hand_out(self._document(event))
        self.desk.note_handed_out()

    def do_word_page(self, event: Event) -> None:
        """Hand out a page to edit."""
        self.hand_out_in_word(self._document(event))
        self.desk.note_handed_out()

    def _document(self, event: Event) -> Document:
        self.do_its_title(event)
        return handing_out.document_of(self.finished_assignment(), event.value, self._url())

    def hand_out(self, document: Document) -> None:
        """Download a page to print."""
        name, page = document
        self.download(name, page, "text/html")
        self.say(_("{name} is in your downloads. Open it and print it.", name=name), "good")

    def hand_out_in_word(self, document: Document) -> None:
        """Download a page as a Word document."""
        name, content = as_word(document)
        self.download(name, content, WORD)
        self.say(_("{name} is in your downloads.", name=name), "good")

    def do_save_assignment(self, event: Event) -> None:
        """Hand out its file."""
        self.do_its_title(event)
        name, content = assignment_file(self.assignment)
        self.download(name, content, "application/json")
        self.say(_("{name} is in your downloads.", name=name), "good")

    def do_quiz(self, event: Event) -> None:
        self.do_its_title(event)
        super().do_quiz(event)

    def do_scorm(self, event: Event) -> None:
        self.do_its_title(event)
        super().do_scorm(event)
        if not self.platform_lesson():
            self.desk.note_handed_out()

    def platform_assignment(self) -> Assignment:
        return self.desk.assignment or Assignment()

    def finished_assignment(self) -> Assignment:
        """The open one, which must have an exercise."""
        if not self.assignment.items:
            raise InputError(_("This assignment has no exercise yet."))
        return self.assignment


def _heading(title: str, small: str = "") -> Markup:
    """It stays in sight, with the way back."""
    words = h("div", h("h3", title, data_top=True), h("p.wp-small", small) if small else None)
    return h("div.wp-pane-head", words, c.button(_("Done"), "pane", "preview", data_focus=True))
