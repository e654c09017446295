"""A transition diagram, along whose arrows a distribution flows, and that distribution step by step."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Transitions
from wizardprob.classroom.lessons.transitions import from_states, in_convention
from wizardprob.classroom.marking.answers import worked_out
from wizardprob.classroom.marking.exercises import as_written
from wizardprob.exact.display.state_diagram import StateDiagram
from wizardprob.exact.matrix import times
from wizardprob.support.colours import GRID, SECOND
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _
from wizardprob.views.drawings.illustration import FONT_SIZE, PHONE_WIDTH, Illustration, Sketch
from wizardprob.views.drawings.motion import appearing, passing
from wizardprob.views.drawings.names import name_at, width_of
from wizardprob.views.kit.markup import h, join

Vector = Sequence[Fraction]
# By the number of states: their places from the top of the middle, and the directions of their loops.
_PLACES = {2: (-75, 75), 3: (-85 + 125j, 0, 85 + 125j), 4: (-80, 80, 80 + 150j, -80 + 150j)}
_LOOPS = {2: (-1, 1), 3: (-1, -1j, 1), 4: (-1, 1, 1, -1)}
_DOTS = 36  # that stand for the whole distribution
_REST, _SETTING_OFF, _TRIP = 1.0, 0.9, 1.1  # the seconds of a step
_STEP = _REST + _SETTING_OFF + _TRIP
_LINE, _ABREAST, _LONGEST_DENOMINATOR = 30, 4, 1000


def draw_transitions(picture: Transitions) -> Illustration:
    """Its table is the matrix, followed by the distributions, as rows or as columns."""
    matrix = [_values(row) for row in picture.chances]
    if len(matrix) not in _PLACES or any(sum(row) != 1 or len(row) != len(matrix) for row in matrix):
        raise ValueError("A diagram has 2 to 4 states, and the chances from each add up to 1.")
    labels = [[as_written(str(chance)) for chance in row] for row in picture.chances]
    vectors = list(accumulate([matrix] * picture.steps, times, initial=_values(picture.start)))
    figures = _figures(picture, vectors) if picture.start else {}

    diagram, height = _diagram(picture.states)
    arrows = {(i, j): (x, labels[i][j]) for i, row in enumerate(matrix) for j, x in enumerate(row) if x}
    flows = [_flow(diagram, matrix, vector, step) for step, vector in enumerate(vectors[:-1])]
    named = [*zip(from_states(picture.states), labels, strict=True), *figures.items()]
    rows = in_convention([[_("State"), *picture.states], *([name, *row] for name, row in named)])
    return Illustration(
        join(Markup(diagram.shapes(arrows)), flows, _levels(diagram, vectors) if flows else None),
        (PHONE_WIDTH, height),
        _sentence(picture, figures, [row[state] for state, row in enumerate(labels)]),
        rows,
        picture.caption,
        beside=[_bars(picture.states, vectors, figures, first) for first in range(0, len(figures), _ABREAST)],
        moves=bool(flows),
    )


def _values(workings: Sequence[object]) -> list[Fraction]:
    return [worked_out(str(working)).value for working in workings]


def _figures(picture: Transitions, vectors: Sequence[Vector]) -> dict[str, list[str]]:
    """Each step's numbers: counts, or else fractions if the arrows have them and they stay short."""
    longest = max(value.denominator for vector in vectors for value in vector)
    has_fractions = any("/" in str(chance) for row in picture.chances for chance in row)

    def written(value: Fraction) -> str:
        if sum(vectors[0]) != 1:
            return decimal(value, 0 if value.denominator == 1 else 1)
        return str(value) if has_fractions and longest < _LONGEST_DENOMINATOR else percent(value)

    names = [_("At first"), *(_("Step {number}", number=step) for step in range(1, len(vectors)))]
    return {name: list(map(written, vector)) for name, vector in zip(names, vectors, strict=True)}


def _sentence(picture: Transitions, figures: dict[str, list[str]], staying: Sequence[str]) -> str:
    def listed(texts: Sequence[str]) -> str:
        pairs = zip(picture.states, texts, strict=True)
        return "; ".join(_("{figure} in state {state}", figure=text, state=state) for state, text in pairs)

    if figures and picture.steps:
        last = listed(list(figures.values())[-1])
        return _("After step {number}, the distribution is: {figures}.", number=picture.steps, figures=last)
    return _("Each arrow is one step. The chance of staying is {figures}.", figures=listed(staying))


def _diagram(states: Sequence[str]) -> tuple[StateDiagram, int]:
    """With its height."""
    radius, count = round(max(22, 0.6 * width_of(*states) + 2)), len(states)
    top = radius + (50 if -1j in _LOOPS[count] else 24)
    places = [complex(PHONE_WIDTH / 2, top) + place for place in _PLACES[count]]
    bend, label_at = (0.2 if count == 2 else 0.11), (0.33 if count == 4 else 0.5)
    diagram = StateDiagram(states, places, _LOOPS[count], radius, FONT_SIZE, bend, label_at)
    return diagram, round(places[-1].imag + radius + 22)


def _flow(diagram: StateDiagram, matrix: Sequence[Vector], vector: Vector, step: int) -> list[Markup]:
    """Dots on each arrow, as many as its share of all that moves."""
    groups = []
    for start, row in enumerate(matrix):
        for end, chance in enumerate(row):
            if share := vector[start] * chance / sum(vector):
                *way, goal = [diagram.along(start, end, point / 6) for point in range(7)]
                dot = h("circle", cx=round(goal.real), cy=round(goal.imag), r=4)
                dots, via = [dot] * max(1, round(_DOTS * share)), [(at.real, at.imag) for at in way]
                at = step * _STEP + _REST
                groups.append(passing(dots, at, _TRIP, spread=_SETTING_OFF, via=via, fill=SECOND))
    return groups


def _levels(diagram: StateDiagram, vectors: Sequence[Vector]) -> list[Markup]:
    """Between the steps, each state holds a disc whose area is its share."""
    groups = []
    for step, vector in enumerate(vectors):
        radii = [diagram.radius * float(value / sum(vector)) ** 0.5 for value in vector]
        discs = [
            h("circle", cx=f"{place.real:g}", cy=f"{place.imag:g}", r=f"{radius:.1f}")
            for place, radius in zip(diagram.places, radii, strict=True)
        ]
        at = max(0, step * _STEP - _SETTING_OFF / 2)
        groups.append(passing(discs, at, _REST + _SETTING_OFF + 0.3, fill=SECOND, fill_opacity=0.5))
    return groups


def _bars(
    states: Sequence[str], vectors: Sequence[Vector], figures: dict[str, list[str]], since: int
) -> Sketch:
    """As many distributions as fit a phone, from the step `since` on. Each is a row or a column."""
    table: list[list[tuple[str, int, Fraction | None]]] = [[(name, since, None) for name in ("", *states)]]
    for step, (name, texts) in list(enumerate(figures.items()))[since : since + _ABREAST]:
        shares = [value / sum(vectors[step]) for value in vectors[step]]
        table.append([(name, step, None), *((text, step, x) for text, x in zip(texts, shares, strict=True))])
    rows = in_convention(table)
    first = width_of(*(row[0][0] for row in rows)) + 16
    width = max(width_of(*(text for row in rows for text, _step, _share in row[1:])), 50) + 12
    by_step: list[list[Markup]] = [[] for _vector in vectors]
    for line, row in enumerate(rows):
        for column, (text, step, share) in enumerate(row):
            x, y = (first + width * (column - 1) if column else 0), _LINE * line + 10
            weight = 700 if share is None and text in states else None
            if text:
                by_step[step].append(name_at(text, x, y, text_anchor="start", font_weight=weight))
            if share is not None:
                for part, fill in ((1, GRID), (share, SECOND)):
                    length = f"{(width - 8) * float(part):.1f}"
                    by_step[step].append(h("rect", x=f"{x:.1f}", y=y + 8, width=length, height=6, fill=fill))
    shapes = join(
        by_step[0], [appearing(each, step * _STEP) for step, each in enumerate(by_step) if step and each]
    )
    size = round(first + width * (len(rows[0]) - 1)), _LINE * len(rows)
    return Sketch(shapes, size, _("The distribution, step by step"))
