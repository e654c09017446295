"""What every kind of answer has on the page and on paper. Each kind changes what it needs to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar

from markupsafe import Markup

from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.fields import as_one_text
from wizardprob.classroom.marking.tokens import MAX_TEXT
from wizardprob.support.language import N_, InputError, _, not_possible
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds.bounds import AS_TYPED, with_unit
from wizardprob.views.lesson.typing_aids import CALCULATING, aids, reading_of

if TYPE_CHECKING:
    from wizardprob.views.print.moodle.form import Form

Kind = TypeVar("Kind", bound=AnyExercise)
Scheme = list[tuple[Fraction, str]]  # how many points are given for what


class Tapped(NamedTuple):
    """What stands in a form after a tap."""

    text: str
    in_hand: str = ""


@dataclass(frozen=True)
class KindView(Generic[Kind]):
    """One line of text, which takes any answer, and room to write it on paper. Both need answers.css.

    A Word file is made from the HTML for paper.
    """

    exercise: Kind
    name: str = ""  # of the field; several are called `name.0`, `name.1` and so on
    in_hand: str = ""  # what has been tapped, but is no part of the answer yet
    submit: str = ""  # what the button says, where nothing is checked

    keys: ClassVar[str] = CALCULATING
    button: ClassVar[str] = N_("Check")

    # On the page

    def form(self, label: str, value: object, text: str = "", checked: str = "") -> Markup:
        """The fields, holding `text`, with a button that gives `value` to `do_check`.

        `checked` is the answer that was marked last. A text that the fields could not hold whole gets a line.
        """
        if not self.can_hold(text):
            plain = KindView(self.exercise, self.name)
            fields = self.listed(), plain.fields(label, text, checked)
            return c.form(
                "check", fields, submit=_(self.submit or plain.button), value=value, below=plain.aids(text)
            )
        own_fields = self.fields(label, text, checked)
        return c.form(
            "check", own_fields, submit=_(self.submit or self.button), value=value, below=self.aids(text)
        )

    def text_in(self, fields: Mapping[str, str]) -> str | None:
        """What stands in the form, as one text; None if its fields were not sent."""
        if self.name in fields:
            return fields[self.name]
        if fields.keys() & self.names:
            return as_one_text([fields.get(name, "") for name in self.names])
        return None

    @property
    def names(self) -> Sequence[str]:
        """The names of the fields, where there are several."""
        return ()

    def can_hold(self, text: str) -> bool:
        """Whether the fields can show all of an answer."""
        return True

    def fields(self, label: str, text: str, checked: str) -> object:
        """What stands before the button."""
        return line(label, self.name, text, placeholder=_("Your answer"))

    def aids(self, text: str) -> Markup | None:
        """What stands below the button."""
        return aids([reading_of(self.exercise, self.name, text)], self.keys)

    def after_tap(self, text: str, tap: str) -> Tapped:
        """What a button of the form makes of the text. It gives `do_tap` the form's value and `tap`."""
        raise not_possible(tap)

    def filled_in(self, text: str) -> Markup | None:
        """An answer in its tree or table, for the teacher. None if a line of text shows it as well."""
        return None

    # On paper, and in solutions

    def listed(self) -> Markup | None:
        """What completes the question, such as the options of a choice."""
        return None

    def on_paper(self) -> Markup:
        """What follows the question on a sheet."""
        return self.room()

    def room(self) -> Markup:
        """Squared space to work in. A tree to be drawn gets two rows for each path, and a margin."""
        paths = self.exercise.paths_to_draw
        return squared_space(max(2 * paths + 2, 8) if paths else None)

    def explanation(self) -> Markup | None:
        """The author's words about the solution, if there are any."""
        return h("p", self.exercise.explanation) if self.exercise.explanation else None

    def solution(self) -> Markup:
        """The explanation and the answer, on a key or on the screen."""
        return join(self.explanation(), h("div.wp-formula.wp-working", Markup(self.exercise.working_html)))

    def in_key(self, scheme: Scheme) -> Markup:
        """The solution for the teacher, under a label. It need not repeat a `scheme` that follows."""
        return join(h("p", h("b", _("Right solution:"))), self.solution())

    def scheme(self, points: int) -> Scheme:
        """How a teacher shares out the points in a test."""
        for_result = min(Fraction(1), Fraction(points, 2))
        return [
            (points - for_result, _("A right approach, such as the one shown")),
            (for_result, _("The right result")),
        ]

    # In Moodle

    def in_quiz(self, form: "Form") -> Markup:
        """What follows the question, with the fields that `form` makes. If it cannot go, `InputError`."""
        raise InputError(_("Moodle has no question of this kind."))

    def in_cloze(self, form: "Form") -> Markup:
        """The same for one of several parts, whose fields are all gaps in one text."""
        return self.in_quiz(form)

    def solution_in_quiz(self, form: "Form") -> Markup:
        """The solution, which has to do without our styles there."""
        return self.solution()

    # For authors

    def advice_for_author(self) -> str:
        """What is doubtful about the exercise, if anything. What is plainly wrong raises `InputError`."""
        return ""


def squared_space(rows: int | None = None) -> Markup:
    """Room to write on paper: so many rows of squares, or as many as are usual on that kind of page."""
    grid = h("svg", h("path", d="M0 0H700M0 0V1000"), aria_hidden=True)
    return h("div.space", grid, style=rows and f"--squares:{rows}")


def line(
    label: str, name: str, text: str, *, placeholder: str | None = None, unit: str = "", bare: bool = True
) -> Markup:
    """A field for one line of an answer."""
    settings = {"maxlength": MAX_TEXT, "placeholder": placeholder, "data_takes_signs": True, **AS_TYPED}
    return c.labelled(
        label, with_unit(h("input", name=name, value=text, type="text", **settings), unit), bare
    )
