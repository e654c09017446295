"""Two events as a two-way table, a unit square and a Venn diagram, which have the same four cells."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, pairwise
from math import cos, pi, radians, sin, tan

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import TwoEvents
from wizardprob.support.colours import ACCENT, INK, PAPER, SECOND, SOFT_INK
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, quoted
from wizardprob.views.drawings.illustration import Illustration, Sketch
from wizardprob.views.drawings.motion import Point, appearing, passing
from wizardprob.views.drawings.names import name_at, spoken, width_of
from wizardprob.views.kit.markup import h, join

Cell = tuple[int, int]  # (row, column), where 0 is the event and 1 its opposite
_FILLS: dict[Cell, tuple[str, float]] = {
    (0, 0): (ACCENT, 1),
    (0, 1): (ACCENT, 0.2),
    (1, 0): (SECOND, 0.5),
    (1, 1): (PAPER, 1),
}
_HEIGHT, _TOP, _SIDE, _LINE = 184, 46, 136, 34
_SMALL_TYPE, _MOST_LARGE_DIGITS = 12, 5
_SECONDS = 1.1  # for which a cell lights up


def draw_two_events(picture: TwoEvents) -> Illustration:
    """One cell after the other lights up in all three, and then the condition is applied."""
    table, *others = _table(picture), _square(picture), _venn(picture)
    sentence, rows = _sentence(picture), _with_sums(picture)
    rows = [list(map(spoken, row)) for row in rows]
    return Illustration(table.shapes, table.size, sentence, rows, picture.caption, beside=others, moves=True)


def _kept(picture: TwoEvents) -> list[Cell]:
    return {"a": [(0, 0), (0, 1)], "b": [(0, 0), (1, 0)], None: list(_FILLS)}[picture.given]


def _sentence(picture: TwoEvents) -> str:
    a, b = (quoted(spoken(names[0])) for names in (picture.a, picture.b))
    both, kept = picture.cells[0][0], sum(picture.cells[row][column] for row, column in _kept(picture))
    figures = {"both": decimal(both, 0), "kept": decimal(kept, 0), "share": percent(Fraction(both, kept))}
    if not picture.given:
        return _("Both {a} and {b} hold in {both} of {kept} cases. That is {share}.", a=a, b=b, **figures)
    known, asked = (a, b) if picture.given == "a" else (b, a)
    return _(
        "Given {known}, only the framed part is left. In it, {asked} holds in {both} of {kept} cases. "
        "That is {share}.",
        known=known,
        asked=asked,
        **figures,
    )


def _with_sums(picture: TwoEvents) -> list[list[str]]:
    counts = [[*row, sum(row)] for row in picture.cells]
    counts.append([sum(column) for column in zip(*counts, strict=True)])
    named = zip((*picture.a, _("Sum")), counts, strict=True)
    return [["", *picture.b, _("Sum")], *([name, *(decimal(n, 0) for n in row)] for name, row in named)]


def _cells(
    picture: TwoEvents, outlines: Mapping[Cell, str], places: Mapping[Cell, Point], frame: str
) -> Markup:
    """The four cells, with their numbers at the `places`, and a `frame` around what the condition keeps."""
    shapes = [
        h("path", d=outlines[cell], fill=fill, fill_opacity=opacity, stroke=SOFT_INK)
        for cell, (fill, opacity) in _FILLS.items()
    ]
    for turn, cell in enumerate(_FILLS):
        lit = h("path", d=outlines[cell], fill="none", stroke=SECOND, stroke_width=5, stroke_linejoin="round")
        shapes.append(passing(lit, round(0.3 + turn * _SECONDS, 1), _SECONDS))
    if picture.given:
        ruled_out = [outlines[cell] for cell in _FILLS if cell not in _kept(picture)]
        veils = [h("path", d=outline, fill=PAPER, fill_opacity=0.6) for outline in ruled_out]
        bold = h("path", d=frame, fill="none", stroke=INK, stroke_width=3)
        shapes.append(appearing([veils, bold], 0.5 + len(_FILLS) * _SECONDS, lasts=0.8))
    for cell, place in places.items():
        number = decimal(picture.cells[cell[0]][cell[1]], 0)
        ink = PAPER if cell == (0, 0) else INK if cell in _kept(picture) else SOFT_INK
        size = _SMALL_TYPE if len(number) > _MOST_LARGE_DIGITS else None
        shapes.append(name_at(number, *place, fill=ink, font_size=size))
    return join(shapes)


def _rectangle(left: float, top: float, right: float, bottom: float) -> str:
    return f"M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}Z"


def _titled(title: str, width: float, *shapes: object) -> Sketch:
    return Sketch(join(name_at(title, width / 2, 9, fill=SOFT_INK), shapes), (round(width), _HEIGHT), title)


def _table(picture: TwoEvents) -> Sketch:
    rows = _with_sums(picture)
    xs = list(accumulate((max(width_of(*column) + 12, 44) for column in zip(*rows, strict=True)), initial=2))
    ys = [_TOP - 10 + _LINE * line for line in range(len(rows) + 1)]
    middles = {
        (row, column): ((left + right) / 2, (top + bottom) / 2)
        for row, (top, bottom) in enumerate(pairwise(ys))
        for column, (left, right) in enumerate(pairwise(xs))
    }
    places = {(row, column): middles.pop((row + 1, column + 1)) for row, column in _FILLS}
    outlines = {(i, j): _rectangle(xs[j + 1], ys[i + 1], xs[j + 2], ys[i + 2]) for i, j in _FILLS}
    last_row, last_column = _kept(picture)[-1]
    frame = _rectangle(xs[1], ys[1], xs[last_column + 2], ys[last_row + 2])
    edge = [name_at(rows[row][column], *place) for (row, column), place in middles.items() if row or column]
    return _titled(_("Two-way table"), xs[-1] + 2, edge, _cells(picture, outlines, places, frame))


def _square(picture: TwoEvents) -> Sketch:
    """Each area is its cell's share. The first cut is by the condition, or else by the columns."""
    numbers = [decimal(count, 0) for row in picture.cells for count in row]
    left = max(width_of(*picture.a, *numbers), width_of(*picture.b) - _SIDE / 2) + 8
    boxes = {
        cell: (left + _SIDE * x0, _TOP + _SIDE * y0, left + _SIDE * x1, _TOP + _SIDE * y1)
        for cell, (x0, y0, x1, y1) in _unit_boxes(picture).items()
    }
    shapes, places = [], {}
    for column, name in enumerate(picture.b):
        inwards = min(width_of(name) / 2 + 2, _SIDE / 2 - width_of(name) / 2 - 6)
        shapes.append(name_at(name, left + (_SIDE - inwards if column else inwards), _TOP - 12))
    for ((row, column), (x0, y0, x1, y1)), number in zip(boxes.items(), numbers, strict=True):
        x, anchor = (left + _SIDE + 6, "start") if column else (left - 6, "end")
        y, inwards = (_TOP + _SIDE - 8, -17) if row else (_TOP + 8, 17)
        shapes.append(name_at(picture.a[row], x, y, text_anchor=anchor))
        if x1 - x0 > width_of(number) + 2 and y1 - y0 > 15:
            places[row, column] = (x0 + x1) / 2, (y0 + y1) / 2
        else:
            shapes.append(name_at(number, x, y + inwards, text_anchor=anchor))
    outlines = {cell: _rectangle(*box) for cell, box in boxes.items()}
    frame = _rectangle(left, _TOP, *boxes[_kept(picture)[-1]][2:])
    return _titled(_("Unit square"), 2 * left + _SIDE, shapes, _cells(picture, outlines, places, frame))


def _unit_boxes(picture: TwoEvents) -> dict[Cell, tuple[float, float, float, float]]:
    """The left, top, right and bottom of each cell."""
    by_rows = picture.given == "a"
    strips = picture.cells if by_rows else list(zip(*picture.cells, strict=True))
    cuts, boxes = (0, sum(strips[0]) / sum(map(sum, strips)), 1), {}
    for row, column in _FILLS:
        strip, part = (row, column) if by_rows else (column, row)
        within = 0, strips[strip][0] / (sum(strips[strip]) or 1), 1
        across, along = cuts[strip : strip + 2], within[part : part + 2]
        xs, ys = (along, across) if by_rows else (across, along)
        boxes[row, column] = xs[0], ys[0], xs[1], ys[1]
    return boxes


def _venn(picture: TwoEvents) -> Sketch:
    """Each circle passes through the other's centre, so they cross 60 degrees from the line between them."""
    radius, top, bottom, width = 56, _TOP - 22, _TOP + _SIDE, 216
    middle, y = width / 2, top + 76
    a, b = (middle - radius / 2, y), (middle + radius / 2, y)

    def arcs(*parts: tuple[Point, int, int]) -> str:
        centre, first, _last = parts[0]
        return f"M{_on_circle(centre, radius, first)}{''.join(_arc(radius, *part) for part in parts)}Z"

    outlines = {
        (0, 0): arcs((a, -60, 60), (b, 120, 240)),
        (0, 1): arcs((a, 60, 300), (b, 240, 120)),
        (1, 0): arcs((b, -120, 120), (a, 60, -60)),
        (1, 1): _rectangle(2, top, width - 2, bottom) + arcs((a, 300, 60), (b, 120, -120)),
    }
    corner = width - 8 - width_of(decimal(picture.cells[1][1], 0)) / 2, bottom - 12
    places = {(0, 0): (middle, y), (0, 1): (middle - radius, y), (1, 0): (middle + radius, y), (1, 1): corner}
    frame = arcs((a if picture.given == "a" else b, 0, 360))
    names = [
        name_at(name, middle + side * max(radius * 0.8, width_of(name) / 2 + 4), top + 11)
        for name, side in ((picture.a[0], -1), (picture.b[0], 1))
    ]
    return _titled(_("Venn diagram"), width, _cells(picture, outlines, places, frame), names)


def _on_circle(centre: Point, radius: float, degrees: float, ahead: float = 0) -> str:
    """A point of a circle, or one that lies so many radii `ahead` on its tangent."""
    x, y = cos(radians(degrees)), sin(radians(degrees))
    return f"{centre[0] + radius * (x - ahead * y):.1f} {centre[1] + radius * (y + ahead * x):.1f}"


def _arc(radius: float, centre: Point, first: int, last: int) -> str:
    """A curve for each 60 degrees."""
    step = 60 if last > first else -60
    handle = 4 / 3 * tan(pi / 12) * step / 60
    curves = [
        [(start, handle), (start + step, -handle), (start + step, 0)] for start in range(first, last, step)
    ]
    return "".join("C" + " ".join(_on_circle(centre, radius, *point) for point in curve) for curve in curves)
