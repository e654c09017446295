"""The tables of pupils by exercises and by steps: who is stuck, common mistakes, answers in words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from markupsafe import Markup

from wizardprob.classroom.export import MEDIA_TYPES, table_bytes
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.class_work import STUCK_AFTER, ClassWork, ExerciseResult, Mark, Row
from wizardprob.support.language import N_, InputError, _, current_language, ngettext, quoted
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event, Panel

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

    def marked_work(self) -> tuple[LessonFolder, Sequence[Row]]:
        """The lesson, and each pupil's work on it."""
        raise NotImplementedError

    def work_table(self, about_rows: Markup | None = None) -> Markup:
        """All that the teacher sees of the work. `about_rows` stands right below the first table."""
        names = {key: _(name) for key, name in DISPLAYS.items()}
        choice = c.choice(_("How the work is shown"), "display", names, self.display, bare=True)
        if self.display == "hidden":
            return join(choice, h("p.wp-box", _("The work is hidden, so this screen may be projected.")))
        work = self._class_work()
        downloads = c.row(
            c.button(_("Download xlsx"), "download_work", "xlsx"),
            c.button(_("Download CSV"), "download_work", "csv"),
        )
        findings = _open_answers(work), _mistakes(work), _texts(work), _questions(work)
        return join(choice, _stuck(work), _exercises(work), about_rows, _steps(work), findings, downloads)

    def _class_work(self) -> ClassWork:
        return ClassWork(*self.marked_work(), anonymous=self.display == "anonymous")

    def do_display(self, event: Event) -> None:
        if event.value not in DISPLAYS:
            raise InputError(_("{given} is not possible here.", given=quoted(event.value)))
        self.display = event.value

    def do_download_work(self, event: Event) -> None:
        work = self._class_work()
        content = table_bytes(work.table(), event.value)
        name = _("{lesson}-class", lesson=work.lesson.file_name)
        self.download(f"{name}.{event.value}", content, MEDIA_TYPES[event.value])


def _sign(mark: Mark, **more: object) -> Markup:
    return h("span.wp-sign", SIGNS[mark], data_mark=mark.name.lower(), **more)


@lru_cache(maxsize=4096)
def _cell(result: ExerciseResult, _lang: str) -> Markup:
    words = _(result.mark.value) + (f": {result.answer[:60]}" if result.answer else "")
    return h("td", _sign(result.mark, role="img", aria_label=words, title=words))


def _exercises(work: ClassWork) -> Markup:
    rows = [(_cells(row, work.exercises), h("td", row.solved)) for row in work.rows]
    head = [*work.exercises.values(), _("Solved")]
    sums = [*map(work.done, work.exercises), None]
    legend = [h("span", _sign(mark, aria_hidden=True), " ", _(mark.value)) for mark in work.legend()]
    table = h("table.wp-table.wp-work", _grid(work, head, rows, sums))
    return join(
        c.scrolling(_("Pupils by exercises"), table),
        h("p.wp-small.wp-legend", legend),
    )


def _steps(work: ClassWork) -> Markup | None:
    if not work.steps:
        return None
    rows = [_cells(row, work.steps) for row in work.rows]
    sums = map(work.done, work.steps)
    table = h("table.wp-table.wp-step-work", _grid(work, work.steps.values(), rows, sums))
    return c.stack(
        h("h3", _("Derivations")),
        h("p.wp-small.wp-legend", [h("span", title) for title in work.derivation_titles()]),
        c.scrolling(_("Pupils by the steps of the derivations"), table),
    )


def _cells(row: Row, tasks: Iterable[str]) -> Markup:
    name = h("th", h("bdi", row.label), scope="row")
    return join(name, [_cell(row.results[task], current_language()) for task in tasks])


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


def _open_answers(work: ClassWork) -> Markup | None:
    items = [
        h(
            "li",
            h("b", work.name_of(task), ", ", h("bdi", name), ": "),
            h("bdi.wp-answer", answer),
            c.fine_print(_("The right answer: {answer}", answer=key)),
        )
        for name, (task, answer, key) in work.open_answers()
    ]
    if not items:
        return None
    why = _("These cannot be read for certain, so they count neither as right nor as wrong.")
    summary = _("Open answers, for you to judge ({n})", n=len(items))
    return c.details(summary, c.fine_print(why), h("ul.wp-findings", items), key="open-answers")


def _mistakes(work: ClassWork) -> Markup | None:
    items = [
        h(
            "li",
            h("b", work.name_of(mistake.task)),
            f" ({ngettext('{n} pupil', '{n} pupils', mistake.pupils)}): ",
            Markup(" · ").join(h("bdi.wp-answer", answer[:80]) for answer in mistake.answers),
            mistake.hint and c.fine_print(mistake.hint),
        )
        for mistake in work.mistakes()
    ]
    return c.stack(h("h3", _("The commonest mistakes")), h("ul.wp-findings", items)) if items else None


def _texts(work: ClassWork) -> Markup | None:
    folds = [
        c.details(
            f"{question} ({len(by_name)})",
            h(
                "ul.wp-findings",
                [h("li", h("b", h("bdi", name), ": "), h("bdi", text)) for name, text in by_name.items()],
            ),
            key=question,
        )
        for question, by_name in work.texts().items()
    ]
    return h("div.wp-stack.wp-texts", h("h3", _("Answers in words")), folds) if folds else None


def _questions(work: ClassWork) -> Markup:
    items = [h("li", work.lesson.task(name).question) for name in work.exercises]
    steps = [
        h("li", h("b", label), " ", work.lesson.task(step).question) for step, label in work.steps.items()
    ]
    return join(
        c.details(_("The steps"), h("ul.wp-findings", steps), key="steps") if steps else None,
        c.details(_("The exercises"), h("ol.wp-worked", items), key="questions"),
    )
