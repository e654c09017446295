"""The state diagram of a chain whose states are 0, 1, 2 and so on."""

from collections.abc import Sequence
from fractions import Fraction
from math import atan2, degrees, hypot

from wizardprob.support.charts import text
from wizardprob.support.display import Drawing
from wizardprob.support.figures import percent
from wizardprob.support.language import _

Point = tuple[float, float]
SMALLEST = Fraction(1, 50)  # of the chances that get an arrow
_STEP, _RADIUS, _RISE, _EDGE, _HEAD = 84, 15, 21, 34, 26
_INK, _ACCENT = "#4a4658", "#5236a3"
_HALO = 'stroke="#fff" stroke-width="4" stroke-linejoin="round" paint-order="stroke"'


def state_diagram(matrix: Sequence[Sequence[Fraction]], marked: int, title: str) -> Drawing:
    """The states in a row. Arrows to the right arch above it, those to the left below, and loops beside."""
    arrows = {(i, j): x for i, row in enumerate(matrix) for j, x in enumerate(row) if x >= SMALLEST}
    above, below = (max(0, *(side * (j - i) for i, j in arrows)) for side in (1, -1))
    middle = _HEAD + _RADIUS + _RISE * above + 12
    width, height = 2 * _EDGE + _STEP * (len(matrix) - 1) + 24, middle + _RADIUS + _RISE * below + 40
    drawn = [_arrow(i, j, chance, middle, marked) for (i, j), chance in arrows.items()]
    states = [_state(state, middle, state == marked) for state in range(len(matrix))]
    is_whole = len(arrows) == sum(chance > 0 for row in matrix for chance in row)
    note = "" if is_whole else _("Arrows under {chance} are left out.", chance=percent(SMALLEST, 0))
    width = max(width, 300)
    shapes = [*(line for line, _label in drawn), *states, *(label for _line, label in drawn)]
    shapes += [text(title, 8, 18, 'text-anchor="start" font-weight="700"')]
    shapes += [text(note, 8, height - 8, f'text-anchor="start" fill="{_INK}"')]
    words = [
        f"{i} → "
        + ", ".join(f"{j} ({percent(chance, 0)})" for (start, j), chance in arrows.items() if start == i)
        for i in range(len(matrix))
    ]
    return Drawing("".join(shapes), (width, height), "\n".join(filter(None, [title, *words, note])))


def _state(state: int, y: float, is_marked: bool) -> str:
    x, (fill, ink) = _EDGE + _STEP * state, (_ACCENT, "#fff") if is_marked else ("#f1eef8", "#000")
    circle = f'<circle cx="{x}" cy="{y}" r="{_RADIUS}" fill="{fill}" stroke="{_INK}"/>'
    return circle + text(str(state), x, y + 5, f'font-size="14" font-weight="700" fill="{ink}"')


def _arrow(start: int, end: int, chance: Fraction, y: float, marked: int) -> tuple[str, str]:
    """The curve with its tip, and its label. It is the thicker the likelier."""
    x0, x1, colour = _EDGE + _STEP * start, _EDGE + _STEP * end, _ACCENT if end == marked else "#9a96a8"
    bend: Point
    tip: Point
    place: Point
    if start == end:
        bend, tip = (x0 + 36, y + 13), (x0 + _RADIUS, y + 5)
        curve = (
            f"M{x0 + _RADIUS - 1} {y - 5}C{x0 + 36} {y - 15} {bend[0]} {bend[1]} {tip[0] + 3} {tip[1] + 1}"
        )
        place = x0 + 49, y + 4
    else:
        bend = (x0 + x1) / 2, y - 2 * _RISE * (end - start) - (14 if end > start else -14)
        reach = _RADIUS / hypot(x1 - bend[0], y - bend[1])
        dx, dy = (bend[0] - x1) * reach, (bend[1] - y) * reach
        tip = x1 + dx, y + dy
        curve = f"M{x0 - dx:.1f} {y + dy:.1f}Q{bend[0]} {bend[1]} {x1 + 1.3 * dx:.1f} {y + 1.3 * dy:.1f}"
        place = bend[0], (y + dy + bend[1]) / 2 + 4
    turn = degrees(atan2(tip[1] - bend[1], tip[0] - bend[0]))
    line = f'<path d="{curve}" fill="none" stroke="{colour}" stroke-width="{0.6 + 2.4 * chance:.1f}"/>'
    moved = f"translate({tip[0]:.1f} {tip[1]:.1f}) rotate({turn:.0f})"
    head = f'<path d="M0 0l-8 4v-8z" fill="{colour}" transform="{moved}"/>'
    return line + head, text(percent(chance, 0), place[0], place[1], _HALO)
