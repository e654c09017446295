"""The table of pupils by exercises, with who is stuck, the commonest mistakes and the answers in words."""

from collections.abc import Sequence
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
    Mark.LOOKED_UP: "?",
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
        """All that the teacher sees of the work. `about_rows` stands right below the table."""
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
        return join(choice, _stuck(work), _grid(work), about_rows, findings, downloads)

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


def _grid(work: ClassWork) -> Markup:
    head = [_("Name"), *work.numbers.values(), _("Solved")]
    rows = [
        h(
            "tr",
            h("th", h("bdi", row.label), scope="row"),
            [_cell(result, current_language()) for result in row.results.values()],
            h("td", row.solved),
        )
        for row in work.rows
    ]
    sums = [h("td", work.done(name)) for name in work.numbers]
    table = h(
        "table.wp-table.wp-work",
        h("thead", h("tr", [h("th", cell, scope="col") for cell in head])),
        h("tbody", rows),
        h("tfoot", h("tr", h("th", _("Done (of {n})", n=work.size), scope="row"), sums, h("td"))),
    )
    legend = [h("span", _sign(mark, aria_hidden=True), " ", _(mark.value)) for mark in Mark]
    return join(
        h("div.wp-scroll", table, role="group", aria_label=_("Pupils by exercises"), tabindex=0),
        h("p.wp-small.wp-legend", legend),
    )


def _stuck(work: ClassWork) -> Markup | None:
    pupils = [
        join(h("bdi", name), f" ({', '.join(map(str, numbers))})") for name, numbers in work.stuck().items()
    ]
    if not pupils:
        return None
    lead = _("Stuck after {n} wrong answers (at which exercise):", n=STUCK_AFTER)
    return c.note(h("b", lead), " ", Markup(", ").join(pupils), kind="warn")


def _open_answers(work: ClassWork) -> Markup | None:
    items = [
        h(
            "li",
            h("b", _("Exercise {n}", n=work.numbers[exercise]), ", ", h("bdi", name), ": "),
            h("bdi.wp-answer", answer),
            c.fine_print(_("The right answer: {answer}", answer=key)),
        )
        for name, (exercise, answer, key) in work.open_answers()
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
            h("b", _("Exercise {n}", n=mistake.number)),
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
    items = [h("li", work.lesson.task(name).question) for name in work.numbers]
    return c.details(_("The exercises"), h("ol.wp-worked", items), key="questions")
