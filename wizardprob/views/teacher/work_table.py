"""The tables of pupils by exercises and by steps: grades, who is stuck, mistakes, and answers to read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import get_args

from markupsafe import Markup

from wizardprob.classroom.export import MEDIA_TYPES, table_bytes
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.idea_text import idea_headings
from wizardprob.state.class_work import STUCK_AFTER, ClassWork, ExerciseResult, Mark, Row
from wizardprob.state.gradebook import Gradebook
from wizardprob.state.lesson.points import CountedAttempt
from wizardprob.state.lesson.work import LONGEST_TEXT
from wizardprob.state.marks import GivenMark, Marking, PupilMarks
from wizardprob.support.language import N_, InputError, _, current_language, ngettext, one_of
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event, Panel
from wizardprob.views.teacher import marking
from wizardprob.views.teacher.scale_form import scale_in

DISPLAYS = {"names": N_("With names"), "anonymous": N_("Anonymous"), "hidden": N_("Hidden")}
SIGNS = {
    Mark.RIGHT: "✓",
    Mark.RIGHT_LATER: "(✓)",
    Mark.RIGHT_UNCOUNTED: "✓*",
    Mark.LOOKED_UP: "?",
    Mark.PARTLY: "◐",
    Mark.WRONG: "✗",
    Mark.STUCK: "!",
    Mark.OPEN: "○",
    Mark.IN_WORDS: "✎",
    Mark.UNCHECKED: "…",
    Mark.UNTOUCHED: "·",
}


class WorkTable(Panel):
    """A panel that shows a class's work, whether from a room or from hand-ins."""

    display = "names"  # one of `DISPLAYS`
    sheet = ""  # the key of the row whose sheet is open
    idea = ""  # whose exercises are the table's columns, in place of those of the lesson's text

    def marked_work(self) -> tuple[LessonFolder, Sequence[Row]]:
        """The lesson, and each pupil's work on it."""
        raise NotImplementedError

    def marking_of(self, lesson: LessonFolder) -> Marking:
        """How that work is graded."""
        raise NotImplementedError

    def keep_marking(self, lesson: LessonFolder, marking: Marking) -> None:
        """Store a change of that."""
        raise NotImplementedError

    def change_marks(
        self, lesson: LessonFolder, row: Row, change: Callable[[PupilMarks], PupilMarks]
    ) -> None:
        """Store a change of one pupil's marks."""
        raise NotImplementedError

    def work_table(self, about_rows: Markup | None = None) -> Markup:
        """All that the teacher sees of the work. `about_rows` stands right below the first table."""
        names = {key: _(name) for key, name in DISPLAYS.items()}
        choice = c.choice(_("How the work is shown"), "display", names, self.display, bare=True)
        if self.display == "hidden":
            return join(choice, h("p.wp-box", _("The work is hidden, so this screen may be projected.")))
        book = self._gradebook(anonymous=self.display == "anonymous")
        work = book.work
        downloads = c.row(
            c.button(_("Download xlsx"), "download_work", "xlsx"),
            c.button(_("Download CSV"), "download_work", "csv"),
            c.button(_("Print everybody's feedback"), "print_feedback", ""),
        )
        grading = (
            c.fine_print(
                _("Tap a pupil's marks to see the answers, to change a mark or to add a remark."),
                " ",
                book.rules(),
            ),
            [marking.pupil_sheet(book, row) for row in work.rows if row.key == self.sheet],
            marking.waiting_note(book),
            marking.rules_fold(book),
        )
        idea = work.lesson.ideas().get(self.idea)
        columns = idea.exercises if idea else work.lesson.in_text
        findings = (
            _open_answers(book),
            _mistakes(work, columns if idea else None),
            _texts(book),
            _questions(work, columns),
        )
        tables = _idea_choice(work, self.idea), _exercises(book, columns), grading, about_rows, _steps(work)
        return join(choice, _stuck(work), tables, findings, downloads)

    def _gradebook(self, *, anonymous: bool = False) -> Gradebook:
        lesson, rows = self.marked_work()
        return Gradebook(ClassWork(lesson, rows, anonymous=anonymous), self.marking_of(lesson))

    @property
    def follows_typing(self) -> bool:  # type: ignore[override]
        """The browser keeps no draft of what concerns a pupil, so a remark is stored as it is typed."""
        return bool(self.sheet)

    def typed(self, fields: Mapping[str, str]) -> None:
        super().typed(fields)
        self.do_remark(Event("", fields))

    def do_open_sheet(self, event: Event) -> None:
        self.do_remark(event)
        self.sheet = event.value

    def do_mark(self, event: Event) -> None:
        """Give the points that the button names, or without any take the teacher's mark back."""
        key, exercise, seal, given = event.value.split(" ")
        book = self._gradebook()
        row = _row_with(book, key)
        award = book.award(row, exercise)
        if seal != book.seal(award):
            raise InputError(_("This answer has changed meanwhile. Read it again before you mark it."))
        if not given:
            self.change_marks(book.work.lesson, row, lambda marks: marks.without(exercise))
            return
        points = one_of(award.possible_points, given)
        mark = GivenMark(award.earned.task, award.earned.answer, points)
        self.change_marks(book.work.lesson, row, lambda marks: marks.with_mark(mark))

    def do_remark(self, event: Event) -> None:
        """Buttons call this too, since a tap on a touch screen need not end the typing in a field."""
        for name, text in event.fields.items():
            if name.startswith(marking.REMARK):
                book = self._gradebook()
                row = _row_with(book, name.removeprefix(marking.REMARK))
                remark = text.lstrip()[:LONGEST_TEXT]  # She may be typing at its end.
                if remark != row.marks.remark:
                    self.change_marks(book.work.lesson, row, partial(replace, remark=remark))

    def do_class_scale(self, event: Event) -> None:
        book = self._gradebook()
        self.keep_marking(book.work.lesson, replace(book.marking, scale=scale_in(event.fields, book.scale)))

    def do_counted_attempt(self, event: Event) -> None:
        book = self._gradebook()
        attempt = one_of(get_args(CountedAttempt), event.value)
        self.keep_marking(book.work.lesson, replace(book.marking, attempt=attempt))

    def do_counted_exercises(self, event: Event) -> None:
        book = self._gradebook()
        counted = tuple(name for name in book.work.lesson.on_page if event.fields.get(marking.COUNTS + name))
        self.keep_marking(book.work.lesson, replace(book.marking, counted=counted))

    def do_count_exercise(self, event: Event) -> None:
        book = self._gradebook()
        self.keep_marking(book.work.lesson, replace(book.marking, counted=(*book.counted, event.value)))

    def do_print_feedback(self, event: Event) -> None:
        from wizardprob.views.print.feedback import feedback

        self.do_remark(event)
        book = self._gradebook()
        name, page = feedback(book, [_row_with(book, event.value)] if event.value else book.work.rows)
        self.download(name, page, "text/html")
        self.say(_("{name} is in your downloads. Open it and print it.", name=name), "good")

    def do_display(self, event: Event) -> None:
        self.do_remark(event)
        self.display = one_of(DISPLAYS, event.value)

    def do_idea(self, event: Event) -> None:
        self.do_remark(event)
        self.idea = event.value

    def do_download_work(self, event: Event) -> None:
        self.do_remark(event)
        book = self._gradebook(anonymous=self.display == "anonymous")
        content = table_bytes(book.table(), event.value)
        name = _("{lesson}-class", lesson=book.work.lesson.file_name)
        self.download(f"{name}.{event.value}", content, MEDIA_TYPES[event.value])


def _row_with(book: Gradebook, key: str) -> Row:
    for row in book.work.rows:
        if row.key == key:
            return row
    raise InputError(_("This answer has changed meanwhile. Read it again before you mark it."))


def _sign(mark: Mark, **more: object) -> Markup:
    return h("span.wp-sign", SIGNS[mark], data_mark=mark.name.lower(), **more)


@lru_cache(maxsize=4096)
def _cell(result: ExerciseResult, _lang: str) -> Markup:
    words = _(result.mark.value) + (f": {result.answer[:60]}" if result.answer else "")
    return h("td", _sign(result.mark, role="img", aria_label=words, title=words))


def _idea_choice(work: ClassWork, chosen: str) -> Markup | None:
    """Fifty columns could not be read, so the table has those of the text or of one idea."""
    ideas, options = work.lesson.ideas(), {"": _("The exercises of the lesson's text")}
    for name, heading in idea_headings(ideas).items():
        count = len({row.name for row in work.rows if not row.answered.isdisjoint(ideas[name].exercises)})
        options[name] = f"{heading} ({ngettext('{n} pupil', '{n} pupils', count)})" if count else heading
    if not ideas:
        return None
    choice = c.select(_("The table shows"), "idea", options, chosen, do="idea")
    return join(choice, c.fine_print(work.lesson.numbers_by_part(ideas[chosen])) if chosen in ideas else None)


def _exercises(book: Gradebook, columns: Sequence[str]) -> Markup:
    work, rows = book.work, []
    for row in work.rows:
        total = book.total(row)
        spoken = f"{row.label}: " + _("{points} of {most} marks", points=total.points_text, most=book.most)
        points = c.button(total.points_text, "open_sheet", row.key, aria_label=spoken)
        graded = h("td.wp-total", points), h("td.wp-total", h("b", total.grade_text))
        rows.append((_name(row), graded, _cells(row, columns), h("td", row.solved_of(columns))))
    head = [
        _("Marks (of {points})", points=book.most),
        book.scale.word,
        *(work.labels[name] for name in columns),
        _("Solved"),
    ]
    sums = [None, None, *map(work.done, columns), None]
    legend = [h("span", _sign(mark, aria_hidden=True), " ", _(mark.value)) for mark in work.legend()]
    table = h("table.wp-table.wp-work", _grid(work, head, rows, sums))
    return join(
        c.scrolling(_("Pupils by exercises"), table),
        h("p.wp-small.wp-legend", legend),
    )


def _steps(work: ClassWork) -> Markup | None:
    if not work.steps:
        return None
    rows = [(_name(row), _cells(row, work.steps)) for row in work.rows]
    sums = map(work.done, work.steps)
    table = h("table.wp-table.wp-step-work", _grid(work, work.steps.values(), rows, sums))
    return c.stack(
        h("h3", _("Derivations")),
        h("p.wp-small.wp-legend", [h("span", title) for title in work.derivation_titles()]),
        c.scrolling(_("Pupils by the steps of the derivations"), table),
    )


def _name(row: Row) -> Markup:
    return h("th", h("bdi", row.label), scope="row")


def _cells(row: Row, tasks: Iterable[str]) -> Markup:
    return join([_cell(row.results[task], current_language()) for task in tasks])


def _grid(work: ClassWork, head: Iterable[str], rows: Iterable[object], sums: Iterable[int | None]) -> Markup:
    done = h("th", _("Done (of {n})", n=work.size), scope="row")
    return join(
        c.table_head([_("Name"), *head]),
        h("tbody", [h("tr", cells) for cells in rows]),
        h("tfoot", h("tr", done, [h("td", count) for count in sums])),
    )


def _stuck(work: ClassWork) -> Markup | None:
    pupils = [join(h("bdi", name), f" ({', '.join(labels)})") for name, labels in work.stuck().items()]
    if not pupils:
        return None
    lead = _("Stuck after {n} wrong answers (at which exercise or step):", n=STUCK_AFTER)
    return c.note(h("b", lead), " ", Markup(", ").join(pupils), kind="warn")


def _open_answers(book: Gradebook) -> Markup | None:
    work, rows = book.work, {row.label: row for row in book.work.rows}

    def buttons(row: Row, task: str, answer: str) -> Markup | None:
        counts = task in book.counted and book.award(row, task).earned.answer == answer
        return marking.point_buttons(book, row, task) if counts else None

    items = [
        h(
            "li",
            h("b", work.name_of(task), ", ", h("bdi", name), ": "),
            h("bdi.wp-answer", answer),
            c.fine_print(_("The right answer: {answer}", answer=key)),
            buttons(rows[name], task, answer),
        )
        for name, (task, answer, key) in work.open_answers()
    ]
    if not items:
        return None
    why = _("These cannot be read for certain, so they count neither as right nor as wrong.")
    summary = _("Open answers, for you to judge ({n})", n=len(items))
    return c.details(summary, c.fine_print(why), h("ul.wp-findings", items), key="open-answers")


def _mistakes(work: ClassWork, tasks: Sequence[str] | None) -> Markup | None:
    items = [
        h(
            "li",
            h("b", work.name_of(mistake.task)),
            f" ({ngettext('{n} pupil', '{n} pupils', mistake.pupils)}): ",
            Markup(" · ").join(h("bdi.wp-answer", answer[:80]) for answer in mistake.answers),
            mistake.hint and c.fine_print(mistake.hint),
        )
        for mistake in work.mistakes(tasks)
    ]
    return c.stack(h("h3", _("The commonest mistakes")), h("ul.wp-findings", items)) if items else None


def _texts(book: Gradebook) -> Markup | None:
    """One fold for each exercise that is answered in words, and one for each other question."""
    work = book.work
    in_words = [name for name in work.exercises if work.lesson.task(name).is_in_words]
    folds, texts = [marking.words_fold(book, name) for name in in_words], work.texts()
    for name in in_words:
        for row in work.rows:
            texts.get(book.award(row, name).exercise.question, {}).pop(row.label, None)
    for question, by_name in texts.items():
        items = [h("li", h("b", h("bdi", name), ": "), h("bdi", text)) for name, text in by_name.items()]
        if items:
            folds.append(c.details(f"{question} ({len(items)})", h("ul.wp-findings", items), key=question))
    return h("div.wp-stack.wp-texts", h("h3", _("Answers in words")), folds) if any(folds) else None


def _questions(work: ClassWork, columns: Sequence[str]) -> Markup:
    items = [h("li", h("b", work.labels[name]), " ", work.lesson.task(name).question) for name in columns]
    steps = [
        h("li", h("b", label), " ", work.lesson.task(step).question) for step, label in work.steps.items()
    ]
    return join(
        c.details(_("The steps"), h("ul.wp-findings", steps), key="steps") if steps else None,
        c.details(_("The exercises"), h("ul.wp-findings", items), key="questions"),
    )
