"""The form in which a teacher writes an exercise or rewords one, checked and shown as she types."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from wizardprob.classroom.assignments.formal import formally
from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.base import LEVELS
from wizardprob.classroom.marking.tokens import MAX_LENGTH
from wizardprob.classroom.written.exercise import (
    LONGEST_TEXT,
    LONGEST_UNIT,
    MOST_HINTS,
    MOST_MISTAKES,
    MOST_VARIABLES,
    FieldRemark,
    TypicalMistake,
    WrittenExercise,
)
from wizardprob.classroom.written.rewording import Numbered, Rewording
from wizardprob.classroom.written.variables import LONGEST_NAME, Variable
from wizardprob.support.language import _, ngettext
from wizardprob.support.records import read, write
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.scripts import static
from wizardprob.views.lesson.kinds.bounds import AS_TYPED
from wizardprob.views.lesson.levels import level_name
from wizardprob.views.print.solutions import solved

Draft = WrittenExercise | Rewording
FORM_CSS = static("exercise-form.css")
_PREFIX = "own-"
_SHOWN = 3  # variants in the preview


def exercise_form(draft: Draft, numbered: Numbered | None = None, below: object = None) -> Markup:
    """The fields with the check's remarks and `below`, beside the preview. A rewording needs its exercise."""
    remarks = draft.remarks()
    is_sound = not any(remark.is_error for remark in remarks)
    if isinstance(draft, Rewording):
        assert numbered
        fields = _rewording_fields(draft, _Fields(remarks))
        different = draft.different()
        variants, count = [draft.applied(numbered, variant) for variant in different[:_SHOWN]], len(different)
    else:
        fields = _writing_fields(draft, _Fields(remarks))
        count = len(draft.combinations()) if is_sound else 0
        variants = [draft.variant(number) for number in range(min(count, _SHOWN))]
    preview = _preview(variants, count) if is_sound else h("p.wp-small", first_fault(remarks))
    return h("div.wp-exercise-form", c.columns(c.stack(fields, below), h("div.wp-stack.wp-shown", preview)))


def edited(draft: Draft, fields: Mapping[str, str]) -> Draft:
    """The draft with what the form's fields hold. It stays as it is if they are not among `fields`."""
    typed = {name.removeprefix(_PREFIX): text for name, text in fields.items() if name.startswith(_PREFIX)}
    if isinstance(draft, Rewording):
        texts = tuple(typed.get(f"text.{place}", text) for place, text in enumerate(draft.texts))
        return read(Rewording, write(replace(draft, texts=texts)))
    data = write(draft)
    data |= {name: text for name, text in typed.items() if isinstance(data.get(name), str) and name != "lang"}
    data["level"] = {str(level): level for level in LEVELS}.get(typed.get("level", ""), draft.level)
    data["variables"] = _rows(typed, ("name", "variable"), MOST_VARIABLES, data["variables"])
    data["mistakes"] = _rows(typed, ("mistake", "advice"), MOST_MISTAKES, data["mistakes"])
    hints = _rows(typed, ("hint",), MOST_HINTS, [[hint] for hint in draft.hints])
    data["hints"] = [hint for [hint] in hints]
    return read(WrittenExercise, data)


def _rows(
    typed: Mapping[str, str], columns: Sequence[str], most: int, old: list[list[str]]
) -> list[list[str]]:
    """Numbered fields as rows, without the empty ones at the end. Those that are not shown stay."""
    old = old + [[""] * len(columns)] * (most - len(old))
    rows = [
        [typed.get(f"{column}.{index}", text) for column, text in zip(columns, row, strict=True)]
        for index, row in enumerate(old)
    ]
    while rows and not any(rows[-1]):
        rows.pop()
    return rows


class _Fields:
    """Draws fields with the remarks that concern them. An empty field is not scolded."""

    def __init__(self, remarks: Sequence[FieldRemark]) -> None:
        self.remarks = {remark.field: remark for remark in remarks}

    def area(self, label: str, name: str, text: str, rows: int, example: str = "") -> Markup:
        area = c.text_area(
            label, _PREFIX + name, text, rows=rows, maxlength=LONGEST_TEXT, placeholder=example
        )
        return self.remarked(name, text, area)

    def line(self, label: str, name: str, text: str, example: str = "") -> Markup:
        return self.remarked(name, text, _line(label, name, text, example))

    def remarked(self, name: str, text: str, *controls: Markup) -> Markup:
        remark = self.remarks.get(name)
        note = remark and text and c.note(formally(remark.message), kind="bad" if remark.is_error else "warn")
        row = h("div.wp-own-row", controls, data_row=name.partition(".")[0])
        return h("div.wp-own-field", row, h("div", note or None, role="status"), data_key=name)


def _line(label: str, name: str, text: str, example: str, longest: int = MAX_LENGTH) -> Markup:
    settings = {**AS_TYPED, "maxlength": longest, "placeholder": example}
    return c.labelled(label, h("input", type="text", name=_PREFIX + name, value=text, **settings))


def _writing_fields(draft: WrittenExercise, fields: _Fields) -> Markup:
    kinds = {"chance": _("a chance"), "number": _("another number"), "words": _("in words")}
    levels = {level: level_name(level) for level in LEVELS}
    example = _("A bag has {r} red and {b} blue balls. How likely is it that one drawn at random is red?")
    is_in_words = draft.kind == "words"
    return join(
        fields.area(_("Text, with variables in braces"), "question", draft.question, 4, example),
        _variables(draft, fields),
        fields.line(_("Conditions, if any"), "conditions", draft.conditions, "r < b"),
        c.row(
            c.select(_("The answer is"), f"{_PREFIX}kind", kinds, draft.kind, do="exercise_form"),
            _line(_("Unit"), "unit", draft.unit, "€", LONGEST_UNIT) if draft.kind == "number" else None,
        ),
        None if is_in_words else fields.line(_("Working"), "working", draft.working, "r/(r+b)"),
        fields.area(
            _("Model answer") if is_in_words else _("Explanation"), "explanation", draft.explanation, 2
        ),
        None if is_in_words else _mistakes(draft, fields),
        [
            fields.line(_("Hint {n}", n=index + 1), f"hint.{index}", hint)
            for index, hint in enumerate((*draft.hints, "")[:MOST_HINTS])
        ],
        c.select(_("Level"), f"{_PREFIX}level", levels, draft.level, do="exercise_form"),
        c.details(_("What can be written"), _notation(), key="own-notation"),
    )


def _variables(draft: WrittenExercise, fields: _Fields) -> list[Markup]:
    examples = [Variable("r", _("2 to 6")), Variable("b", "3; 5; 7")]
    shown = [*draft.variables, Variable("", "")]
    shown += [Variable("", "")] * (len(examples) - len(shown))
    rows = []
    for index, (name, values) in enumerate(shown[:MOST_VARIABLES]):
        example = examples[index] if index < len(examples) and not draft.variables else Variable("", "")
        name_field = _line(_("Variable"), f"name.{index}", name, example.name, LONGEST_NAME)
        values_field = _line(_("Values"), f"variable.{index}", values, example.values)
        rows.append(fields.remarked(f"variable.{index}", values, name_field, values_field))
    return rows


def _mistakes(draft: WrittenExercise, fields: _Fields) -> list[Markup]:
    rows = []
    for index, (working, hint) in enumerate((*draft.mistakes, TypicalMistake("", ""))[:MOST_MISTAKES]):
        example = TypicalMistake("", "") if index else TypicalMistake("r/b", _("Divide by all the balls."))
        wrong = _line(_("Typical wrong working"), f"mistake.{index}", working, example.working)
        advice = _line(_("What the pupil is told"), f"advice.{index}", hint, example.hint)
        rows.append(fields.remarked(f"mistake.{index}", working + hint, wrong, advice))
    return rows


def _notation() -> Markup:
    lines = [
        _("Values: 3 to 8, or 10; 20; …; 50, or 1/6; 1/4, or 5 %; 10 %, or words such as red; blue."),
        _("A value may be calculated from the variables above it: 2n, or 1 to n."),
        _("Working: + - * / ^ %, n!, C(n; k), sqrt(x), B(n; p; k), F(n; p; k), Phi(z)."),
        _("Braces in any text may hold a calculation, such as {r+b}."),
        _("Conditions are comparisons, parted by semicolons: 1 < k < n; r ≠ b."),
    ]
    return h("ul.wp-small", [h("li", line) for line in lines])


def _rewording_fields(draft: Rewording, fields: _Fields) -> Markup:
    question, explanation, *hints = draft.texts
    gaps = [h("li", h("b", f"{{{name}}}"), " ", _examples(fillings)) for name, fillings in draft.gaps.items()]
    return join(
        fields.area(_("Text, with variables in braces"), "text.0", question, 5),
        h("ul.wp-small.wp-gaps", gaps),
        fields.area(_("Explanation"), "text.1", explanation, 3),
        [fields.area(_("Hint {n}", n=n), f"text.{n + 1}", hint, 2) for n, hint in enumerate(hints, 1)],
        c.fine_print(
            _("The solution stays as it is. To ask for something else, write an exercise of your own.")
        ),
    )


def _examples(fillings: Sequence[str]) -> str:
    different = list(dict.fromkeys(filling.strip() or "–" for filling in fillings))
    return "; ".join(different[:_SHOWN] + ["…"] * (len(different) > _SHOWN))


def first_fault(remarks: Sequence[FieldRemark]) -> str:
    """What keeps a draft from being used, if anything. The reader of calculations speaks as to a pupil."""
    return formally(next((remark.message for remark in remarks if remark.is_error), ""))


def _preview(variants: Sequence[AnyExercise], count: int) -> Markup:
    checked = ngettext("{n} variant, checked.", "{n} variants, all checked.", count)
    return join(c.note(checked, kind="good"), [_shown(exercise) for exercise in variants])


def _shown(exercise: AnyExercise) -> Markup:
    return h("div.wp-stack.wp-own-variant.wp-solved", h("p", h("b", exercise.question)), solved(exercise))
