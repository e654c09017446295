"""A lesson's HTML: its steps, the path through them, and Back and Next. web/pacing.js shows one at a time."""

from collections.abc import Callable, Sequence
from itertools import groupby

from markupsafe import Markup

from wizardprob.classroom.lessons.folder import stretch_name
from wizardprob.support.language import _, pgettext
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.scripts import static
from wizardprob.views.lesson.record import HandIn
from wizardprob.views.pages import Page
from wizardprob.views.steps import FURTHER, Block, LessonStep, heading_of, in_steps


class PacedLesson:
    """Steps are numbered from 1. The handing in, where there is one, has the number after the last."""

    def __init__(self, page: Page, draw: Callable[[Block], Markup]) -> None:
        self.title, self.start, self.steps, self.end = in_steps(page)
        self.draw, self.opens_whole = draw, page.lesson_copy == "teacher"
        self.end_title = _("Name and hand-in") if isinstance(self.end, HandIn) else _("Your work")
        self.titles = [step.name.title for step in self.steps] + [self.end_title] * bool(self.end)
        self.on_main_path = [n for n, step in enumerate(self.steps, 1) if step.stretch == "main"]

    def html(self) -> Markup:
        """The page's content. Without a script it is the whole text."""
        last = len(self.titles)
        lesson = h(
            "div.lesson",
            self._path(),
            self.end and h("h2.step-title.end-title", self.end_title),
            h("div.lesson-start", self.draw(self.start)),
            [self._step(number, step) for number, step in enumerate(self.steps, 1)],
            self.end and h("section.step.end", self.draw(self.end), self._ways_on(last), id=f"step-{last}"),
            data_opens_whole=self.opens_whole,
        )
        return join(h("style", Markup(static("pacing.css"))), self.draw(self.title), lesson)

    def _path(self) -> Markup:
        tools = h(
            "div.path-tools",
            h("button.path-fold", _("All steps"), type="button", aria_expanded=False),
            h("button.to-text", _("Whole text"), type="button"),
            h("button.to-steps", _("Step by step"), type="button"),
            self.end and _link(len(self.titles), self.end_title),
        )
        stretches = groupby(enumerate(self.steps, 1), lambda each: _period_of(each[1]))
        periods = h("div.periods", [_period(name, list(steps)) for name, steps in stretches])
        return h("nav.path", tools, periods, aria_label=_("The steps of this lesson"), data_done=_("done"))

    def _step(self, number: int, step: LessonStep) -> Markup:
        place = h("span", _("Step {number}", number=number), " · ", _stretch_title(step.stretch))
        return h(
            "section.step",
            h("p.step-place", place, step.stretch == "optional" and self._skip(number), data_plain=True),
            None if any(map(heading_of, step.blocks)) else h("h2.step-title", step.name.title),
            map(self.draw, step.blocks),
            self._ways_on(number),
            id=f"step-{number}",
        )

    def _skip(self, number: int) -> Markup | None:
        """A link to the next step of the 45-minute path, or after its last to the handing in."""
        onward = next((later for later in self.on_main_path if later > number), None)
        target = onward or (self.end and len(self.titles))
        return _link(target, _("Skip")) if target else None

    def _ways_on(self, number: int) -> Markup:
        last = len(self.titles)
        back = number > 1 and _link(number - 1, h("span", "← ", aria_hidden="true"), _("Back"), rel="prev")
        onward = number < last and _link(
            number + 1, pgettext("step", "Next"), h("small", self.titles[number]), rel="next"
        )
        is_end_of_path = [number] == self.on_main_path[-1:] and number < len(self.steps)
        ending = is_end_of_path and h(
            "p.path-end", _("The 45-minute path ends here."), " ", self.end and _link(last, self.end_title)
        )
        return h("div.ways-on", ending, back, onward, data_plain=True)


def _link(number: int, *words: object, **attributes: object) -> Markup:
    return h("a", words, href=f"#step-{number}", **attributes)


def _stretch_title(stretch: str) -> str:
    return _("Further periods") if stretch == FURTHER else stretch_name(stretch)


def _period_of(step: LessonStep) -> str:
    return _stretch_title("main" if step.stretch == "optional" else step.stretch)


def _period(name: str, steps: Sequence[tuple[int, LessonStep]]) -> Markup:
    stops = [_stop(number, step) for number, step in steps]
    return h("div.period", h("p", name), h("ol", stops, aria_label=name), style=f"flex-grow: {len(steps)}")


def _stop(number: int, step: LessonStep) -> Markup:
    is_optional = step.stretch == "optional"
    words = h("span", step.name.title, is_optional and [" ", h("small", stretch_name("optional"))], h("i"))
    return h(
        "li", _link(number, h("b", number), " ", words, title=step.name.title, data_optional=is_optional)
    )
