"""The diagram of a chain's states and steps, for a notebook's results and for the lessons' pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from wizardprob.support.charts import text
from wizardprob.support.colours import ACCENT, INK, PAPER, SOFT_INK, TINT
from wizardprob.support.display import Drawing
from wizardprob.support.figures import percent
from wizardprob.support.language import _

SMALLEST = Fraction(1, 50)  # of the chances that get an arrow in a notebook
_STEP, _RADIUS, _RISE, _EDGE, _HEAD = 84, 15, 21, 34, 26
_TIP, _LOOP = 9, 2.4  # the length of an arrow's tip, and in font sizes how far a loop is pulled out


@dataclass(frozen=True)
class StateDiagram:
    """Circles and the arrows between them. A point or a direction is a complex number, x + yi.

    An arrow bends to its left, by `bend` times its length. Its chance stands on it, at the share `label_at`
    of its way. The state that is `marked` stands out, with the arrows that lead to it.
    """

    names: Sequence[str]
    places: Sequence[complex]
    loops: Sequence[complex]  # the direction of each state's arrow to itself
    radius: float
    font_size: float
    bend: float
    label_at: float = 0.5
    marked: int | None = None

    def shapes(self, arrows: Mapping[tuple[int, int], tuple[Fraction, str]]) -> str:
        """SVG, given the chance and the label of each arrow by its start and end."""
        lines = [self._arrow(*step, chance) for step, (chance, _label) in arrows.items()]
        labels = [self._label(*step, label) for step, (_chance, label) in arrows.items()]
        return "".join([*lines, *map(self._state, range(len(self.names))), *labels])

    def along(self, start: int, end: int, share: float) -> complex:
        """A point on an arrow."""
        a, b, c, d = self._curve(start, end)
        rest = 1 - share
        return rest**3 * a + 3 * rest**2 * share * b + 3 * rest * share**2 * c + share**3 * d

    def _curve(self, start: int, end: int) -> tuple[complex, complex, complex, complex]:
        """The four points of a Bézier curve from one circle's rim to the other's."""
        first, last = self.places[start], self.places[end]
        if start == end:
            reach = self.radius + _LOOP * self.font_size
            pulls = [first + self.loops[start] * reach * complex(1, side) for side in (-0.45, 0.45)]
        else:
            pulls = [first + (last - first) * complex(share, -4 / 3 * self.bend) for share in (0.3, 0.7)]
        leaves, arrives = _towards(first, pulls[0], self.radius), _towards(last, pulls[1], self.radius)
        return leaves, pulls[0], pulls[1], arrives

    def _arrow(self, start: int, end: int, chance: Fraction) -> str:
        """It is the thicker the likelier."""
        leaves, *pulls, tip = self._curve(start, end)
        base, colour = _towards(tip, pulls[1], _TIP), ACCENT if end == self.marked else SOFT_INK
        wing = (tip - base) * 0.5j
        stroke = f'fill="none" stroke="{colour}" stroke-width="{0.6 + 2.4 * chance:.1f}"'
        line = f'<path d="M{_points(leaves)}C{_points(*pulls, base)}" {stroke}/>'
        return f'{line}<polygon points="{_points(tip, base + wing, base - wing)}" fill="{colour}"/>'

    def _label(self, start: int, end: int, label: str) -> str:
        width, height = 0.63 * self.font_size * len(label) + 3, self.font_size + 1
        if start == end:
            outwards = self.loops[start]
            beyond = complex(outwards.real * (width / 2 + 2), outwards.imag * (height / 2 + 2))
            return self._words(label, self.along(start, end, 0.5) + beyond)
        place = self.along(start, end, self.label_at)
        corner = f'x="{place.real - width / 2:.1f}" y="{place.imag - height / 2:.1f}"'
        backing = f'<rect {corner} width="{width:.1f}" height="{height:g}" fill="{PAPER}"/>'
        return backing + self._words(label, place)

    def _state(self, state: int) -> str:
        place = self.places[state]
        fill, ink = (ACCENT, PAPER) if state == self.marked else (TINT, INK)
        circle = f'cx="{place.real:g}" cy="{place.imag:g}" r="{self.radius:g}"'
        name = self._words(self.names[state], place, f'font-weight="700" fill="{ink}"')
        return f'<circle {circle} fill="{fill}" stroke="{SOFT_INK}"/>{name}'

    def _words(self, words: str, middle: complex, style: str = "") -> str:
        return text(words, round(middle.real, 1), round(middle.imag + 0.35 * self.font_size, 1), style)


def _towards(start: complex, goal: complex, distance: float) -> complex:
    return start + (goal - start) * distance / abs(goal - start)


def _points(*points: complex) -> str:
    return " ".join(f"{point.real:.1f} {point.imag:.1f}" for point in points)


def state_diagram(matrix: Sequence[Sequence[Fraction]], marked: int, title: str) -> Drawing:
    """The states 0, 1, 2 … in a row. Arrows to the right arch above it, and those to the left below."""
    states = range(len(matrix))
    arrows = {(i, j): x for i, row in enumerate(matrix) for j, x in enumerate(row) if x >= SMALLEST}
    above, below = (max(0, *(side * (j - i) for i, j in arrows)) for side in (1, -1))
    middle = _HEAD + _RADIUS + _RISE * above + 12
    width, height = 2 * _EDGE + _STEP * (len(matrix) - 1) + 36, middle + _RADIUS + _RISE * below + 40
    places = [complex(_EDGE + _STEP * state, middle) for state in states]
    diagram = StateDiagram(
        list(map(str, states)), places, [1] * len(matrix), _RADIUS, 11, 0.26, marked=marked
    )
    is_whole = len(arrows) == sum(chance > 0 for row in matrix for chance in row)
    note = "" if is_whole else _("Arrows under {chance} are left out.", chance=percent(SMALLEST, 0))
    shapes = [
        diagram.shapes({step: (chance, percent(chance, 0)) for step, chance in arrows.items()}),
        text(title, 8, 18, 'text-anchor="start" font-weight="700"'),
        text(note, 8, height - 8, f'text-anchor="start" fill="{SOFT_INK}"'),
    ]
    words = [
        f"{i} → "
        + ", ".join(f"{j} ({percent(chance, 0)})" for (start, j), chance in arrows.items() if start == i)
        for i in states
    ]
    return Drawing("".join(shapes), (max(width, 300), height), "\n".join(filter(None, [title, *words, note])))
