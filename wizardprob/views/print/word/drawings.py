"""The drawings of a Word document: a tree diagram of lines and boxes, and a picture."""

import re
from typing import NamedTuple

from wizardprob.views.print.word.canvas import Canvas
from wizardprob.views.print.word.elements import Element, tag, xml_text

MM = 36_000  # in the unit of drawings
_ROW, _BOX_HEIGHT, _BOX_WIDTH, _LINES_WIDTH, _WIDEST = 13, 11, 27, 14, 170  # in mm
_SCHEMAS = "http://schemas.openxmlformats.org/drawingml/2006"
_GROUP = "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"
NAMESPACES = {
    "wp": f"{_SCHEMAS}/wordprocessingDrawing",
    "a": f"{_SCHEMAS}/main",
    "pic": f"{_SCHEMAS}/picture",
    "wpg": _GROUP,
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
}
_BLACK = tag("a:ln", tag("a:solidFill", tag("a:srgbClr", val="000000")), w=9525)


class Area(NamedTuple):
    """A place in the grid of a tree, counted from 1. Odd columns hold lines, and even ones boxes."""

    top: int
    column: int
    height: int

    @property
    def middle(self) -> float:
        """Its middle, in mm from the top."""
        return (self.top - 1 + self.height / 2) * _ROW


def _area(element: Element) -> Area:
    top, column, height = re.findall(r"\d+", element.attributes["style"])[:3]
    return Area(int(top), int(column), int(height))


def tree(grid: Element, number: int, relation: str) -> tuple[str, bytes]:
    """The tree that `views.lesson.kinds.diagrams` lays out, as a run with shapes that can be edited.

    A program that knows no shapes shows the PNG that comes second, and finds it by `relation`.
    `number` is new in the document.
    """
    boxes = {_area(each): each for each in grid.elements if "wp-branch" in each.classes}
    columns = max(area.column for area in boxes)
    shrink = min(1, _WIDEST / (columns / 2 * (_BOX_WIDTH + _LINES_WIDTH)))

    def left(column: int) -> float:
        return shrink * (column // 2 * _LINES_WIDTH + (column - 1) // 2 * _BOX_WIDTH)

    width, height = left(columns + 1), _ROW * max(area.top + area.height - 1 for area in boxes)
    sketch = _Sketch(width, height)
    for element in grid.elements:
        area = _area(element)
        if "wp-leader" in element.classes:
            sketch.line(left(area.column), area.middle, left(columns), area.middle, is_dotted=True)
        elif "wp-lines" in element.classes:
            rows = range(area.top, area.top + area.height)
            for end in (box for box in boxes if box.column == area.column + 1 and box.top in rows):
                sketch.line(left(area.column), area.middle, left(end.column), end.middle)
        else:
            sketch.branch(left(area.column), area.middle, shrink * _BOX_WIDTH, element)
    inner = tag("a:chOff", x=0, y=0), tag("a:chExt", cx=round(width * MM), cy=height * MM)
    frame = tag("wpg:grpSpPr", _frame(0, 0, width, height, *inner))
    group = tag("wpg:wgp", tag("wpg:cNvGrpSpPr"), frame, *sketch.shapes)
    description = "; ".join(" ".join(part.text for part in box.elements).strip() for box in boxes.values())
    choice = tag("mc:Choice", _inline(group, _GROUP, width, height, number, description), Requires="wpg")
    fallback = tag("mc:Fallback", picture(relation, width, height, number, description))
    return tag("w:r", tag("mc:AlternateContent", choice, fallback)), sketch.canvas.png()


class _Sketch:
    """Draws each thing twice: as a shape, and on the picture."""

    def __init__(self, width: float, height: float) -> None:
        self.shapes: list[str] = []
        self.canvas = Canvas(width, height)

    def line(self, left: float, start: float, right: float, end: float, *, is_dotted: bool = False) -> None:
        self.shapes.append(_line(left, start, right, end, is_dotted=is_dotted))
        self.canvas.line(left, start, right, end, is_dotted=is_dotted)

    def branch(self, left: float, middle: float, width: float, branch: Element) -> None:
        self.shapes.append(_box(left, middle, width, branch))
        label, chance = branch.elements
        self.canvas.box(left, middle - _BOX_HEIGHT / 2, width, _BOX_HEIGHT)
        self.canvas.write(label.text, left, middle - _BOX_HEIGHT / 4, width)
        self.canvas.write(chance.text, left, middle + _BOX_HEIGHT / 4, width)


def picture(relation: str, width: float, height: float, number: int, description: str) -> str:
    """A drawing with a picture of so many mm."""
    content = tag(
        "pic:pic",
        tag("pic:nvPicPr", tag("pic:cNvPr", id=number, name=relation), tag("pic:cNvPicPr")),
        tag("pic:blipFill", f'<a:blip r:embed="{relation}"/>', tag("a:stretch", tag("a:fillRect"))),
        tag("pic:spPr", _frame(0, 0, width, height), _outline("rect")),
    )
    return _inline(content, NAMESPACES["pic"], width, height, number, description)


def _inline(content: str, kind: str, width: float, height: float, number: int, description: str) -> str:
    size = tag("wp:extent", cx=round(width * MM), cy=round(height * MM))
    names = tag("wp:docPr", id=number, name=f"Drawing {number}", descr=description)
    graphic = tag("a:graphic", tag("a:graphicData", content, uri=kind))
    return tag("w:drawing", tag("wp:inline", size, names, graphic))


def _frame(
    left: float, top: float, width: float, height: float, *inner: str, is_flipped: bool = False
) -> str:
    corner = tag("a:off", x=round(left * MM), y=round(top * MM))
    size = tag("a:ext", cx=round(width * MM), cy=round(height * MM))
    return tag("a:xfrm", corner, size, *inner, flipV=int(is_flipped))


def _outline(shape: str) -> str:
    return tag("a:prstGeom", tag("a:avLst"), prst=shape)


def _line(left: float, start: float, right: float, end: float, *, is_dotted: bool = False) -> str:
    frame = _frame(left, min(start, end), right - left, abs(end - start), is_flipped=end < start)
    stroke = _BLACK.replace("</a:ln>", tag("a:prstDash", val="sysDot") + "</a:ln>") if is_dotted else _BLACK
    shape = tag("wps:spPr", frame, _outline("line"), stroke)
    return tag("wps:wsp", tag("wps:cNvCnPr"), shape, tag("wps:bodyPr"))


def _box(left: float, middle: float, width: float, branch: Element) -> str:
    """A branch's label, and below it its chance or room for that."""
    layout = tag("w:pPr", tag("w:spacing", after=0), tag("w:jc", val="center"))
    lines = [
        tag("w:p", layout, tag("w:r", tag("w:rPr", tag("w:sz", val=size)), tag("w:t", xml_text(part.text))))
        for part, size in zip(branch.elements, (15, 20), strict=True)
    ]
    frame = _frame(left, middle - _BOX_HEIGHT / 2, width, _BOX_HEIGHT)
    return tag(
        "wps:wsp",
        tag("wps:cNvSpPr", txBox=1),
        tag("wps:spPr", frame, _outline("rect"), tag("a:noFill"), _BLACK),
        tag("wps:txbx", tag("w:txbxContent", *lines)),
        tag("wps:bodyPr", lIns=0, tIns=MM // 2, rIns=0, bIns=0),
    )
