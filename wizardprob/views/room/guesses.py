"""A class's guesses as a dot plot: one dot for each pupil, and no names."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import median

from markupsafe import Markup

from wizardprob.classroom.lessons.parts import Guess
from wizardprob.support.figures import percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.charts import Rows, described
from wizardprob.views.kit.markup import h, join

_WIDTH, _MARGIN, _HEIGHT, _DOT = 1000, 40, 240, 18
_APART = 2  # percentage points, from which on two dots fit side by side


def guesses_piece(guess: Guess, values: Sequence[int], *, with_answer: bool) -> Markup:
    """The question and the dots. The answer is nowhere in it until it is asked for."""
    count = ngettext("{n} guess", "{n} guesses", len(values))
    if guess.options:
        plot = _options(guess, values, with_answer)
    else:
        plot = _scale(values, guess.chance if with_answer else None, count)
        if values:
            count += ", " + _("median: {value}", value=percent(Fraction(median(values)) / 100, 0))
    if values:
        plot = described(plot, *_in_words(guess, values), is_calm=True)
    answer = with_answer and c.note(
        h("b", _("Exact answer: {answer}", answer=guess.answer_text)), kind="good"
    )
    return join(h("h3", guess.question), plot, h("div.wp-spread", h("p", count, role="status"), answer))


def _in_words(guess: Guess, values: Sequence[int]) -> tuple[str, Rows]:
    """The sentence and the table."""
    if guess.options:
        counts = {option: values.count(index) for index, option in enumerate(guess.options)}
        sentence = _(
            "Chosen most often: {options}.",
            options="; ".join(option for option, count in counts.items() if count == max(counts.values())),
        )
    else:
        counts = {percent(Fraction(value, 100), 0): values.count(value) for value in sorted(values)}
        names = list(counts)
        sentence = _("The guesses run from {low} to {high}.", low=names[0], high=names[-1])
    return sentence, [(_("Guess"), _("How many?")), *counts.items()]


def _options(guess: Guess, values: Sequence[int], with_answer: bool) -> Markup:
    rows = [
        h(
            "li",
            h("span", option, with_answer and index in guess.right and " ✓"),
            h("span.wp-dots", [h("i")] * values.count(index), h("b", values.count(index))),
            data_right=with_answer and index in guess.right,
        )
        for index, option in enumerate(guess.options)
    ]
    return h("ul.wp-votes", rows)


def _x(share: float) -> float:
    return round(_MARGIN + share * (_WIDTH - 2 * _MARGIN), 1)


def _stacked(values: Sequence[int]) -> list[list[int]]:
    """The values in rows from the ground up. Each goes into the lowest row that has room for it.

    >>> _stacked([50, 42, 50, 43, 50, 44])
    [[42, 44, 50], [43, 50], [50]]
    """
    rows: list[list[int]] = []
    for value in sorted(values):
        row = next((row for row in rows if value - row[-1] >= _APART), None)
        if row is None:
            rows.append([value])
        else:
            row.append(value)
    return rows


def _scale(values: Sequence[int], answer: Fraction | None, label: str) -> Markup:
    rows = _stacked(values)
    rise = min(_DOT, (_HEIGHT - _DOT) / max(len(rows), 1))
    dots = [
        h("circle", cx=_x(value / 100), cy=round(_HEIGHT - _DOT * 0.7 - level * rise, 1), r=_DOT * 0.47)
        for level, row in enumerate(rows)
        for value in row
    ]
    axis = h("line", x1=_x(0), x2=_x(1), y1=_HEIGHT, y2=_HEIGHT)
    ticks = [
        join(
            h("line", x1=_x(n / 10), x2=_x(n / 10), y1=_HEIGHT, y2=_HEIGHT + 8),
            h("text", percent(Fraction(n, 10), 0), x=_x(n / 10), y=_HEIGHT + 32),
        )
        for n in range(11)
    ]
    mark = None
    if answer is not None:
        mark = h("line.wp-exact", x1=_x(float(answer)), x2=_x(float(answer)), y1=0, y2=_HEIGHT)
    box = f"0 0 {_WIDTH} {_HEIGHT + 40}"
    return h("svg.wp-dot-plot", axis, ticks, dots, mark, viewBox=box, role="img", aria_label=label)
