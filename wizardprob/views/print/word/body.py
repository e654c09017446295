"""The HTML of a printed page as the paragraphs and tables of a Word document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, groupby
from math import isqrt

from wizardprob.classroom.links import qr_code
from wizardprob.support.language import _
from wizardprob.views.print.word import drawings
from wizardprob.views.print.word.canvas import png_of
from wizardprob.views.print.word.elements import Element, tag, xml_text
from wizardprob.views.print.word.formulas import formula, fraction, in_lines
from wizardprob.views.print.word.shapes import Artwork, Outline, Paint, artwork_of

MM = 56.7  # in the unit of the page
TEXT_WIDTH = round(178 * MM)
_INLINE = ("b", "i", "strong", "em", "span", "a", "code", "math", "br", "wbr", "svg", "img")
_STYLES = {  # by tag or class
    **{"h1": "Heading1", "h2": "Heading2", "h3": "Heading2", "right": "Solution", "blockquote": "Solution"},
    **dict.fromkeys(("footer", "figcaption", "stop", "wp-small", "shares", "grades"), "Small"),
}
_FRACTION = re.compile(r"(?<![\w/^.,])(?:\((\d+)/(\d+)\)\^(\d+)|(\d+)/(\d+))(?![\w/^]|[.,]\d)")
_CODE_SIZE, _SQUARE = 24, 5  # in mm
_SQUARES_ACROSS = 35
_SQUARES_DOWN = {"filled": 5, "flowing": 7, "text": 0}  # by a page's class; the last that it has counts
_CODE = {"class": "qr-code"}
_INDENT, _CELL_MARGINS = 400, 220
_LONGEST_WHOLE = 70  # characters of a typed formula that surely fit into a line
_SIDES = ("top", "left", "bottom", "right", "insideH", "insideV")

Node = Element | str


@dataclass(frozen=True)
class Look:
    """What an element passes on to the text within it."""

    style: str = "Normal"
    is_bold: bool = False
    is_italic: bool = False
    keeps_with_next: bool = False
    room: int = 0  # the rows of a squared space
    is_whole: bool = False  # whether no line may end within it
    depth: int = 0  # of lists within lists
    is_centred: bool = False
    keeps_lines: bool = False  # whether the end of a line in the HTML ends one here
    width: int = TEXT_WIDTH  # that a drawing may take

    def within(self, element: Element) -> "Look":
        """The look of an element's content."""
        styles = (style for name, style in _STYLES.items() if name in {element.tag, *element.classes})
        rooms = [rows for name, rows in _SQUARES_DOWN.items() if name in element.classes]
        return Look(
            next(styles, self.style),
            self.is_bold or element.tag in ("b", "strong", "th") or "wp-working" in element.classes,
            self.is_italic or element.tag in ("i", "em", "h4"),
            self.keeps_with_next or _stays_together(element),
            rooms[-1] if rooms else self.room,
            self.is_whole or ("whole" in element.classes and len(element.text) <= _LONGEST_WHOLE),
            self.depth,
            self.is_centred or element.tag == "figure",
            self.keeps_lines or "task" in element.classes,
            self.width,
        )


class Body:
    """Converts pages. It collects the pictures and lists that they refer to."""

    def __init__(self) -> None:
        self.pictures: dict[bytes, str] = {}  # each PNG, and the name by which the text finds it
        self.lists: list[tuple[str, int]] = []  # how each is numbered, and from where; ids begin at 1
        self._drawings = count(1)
        self._opening = ""  # what the next paragraph must have: a new page, or the number of a list's item

    def pages(self, sections: Sequence[Element]) -> str:
        """Each section on a new page."""
        written = []
        for place, section in enumerate(sections):
            self._opening = tag("w:pageBreakBefore") if place else ""
            written.append(self._content(section, Look()))
        return "".join(written)

    def _content(self, element: Element, look: Look) -> str:
        look, written = look.within(element), []
        for is_inline, group in groupby(element.children, _is_inline):
            nodes = list(group)
            if all(isinstance(node, str) and node.isspace() for node in nodes):
                continue
            if is_inline:
                runs = "".join(self._runs(nodes, look))
                written.append(self._paragraph(runs, look) if runs else "")
            else:
                written += [self._block(node, look) for node in nodes if isinstance(node, Element)]
        return "".join(written)

    def _block(self, element: Element, look: Look) -> str:
        if element.tag == "header" and any(element.find("img")):
            titles, code = element.elements
            cells = [Element("td", {}, [part]) for part in (titles, Element("img", code.attributes | _CODE))]
            code_width = round((_CODE_SIZE + 6) * MM)
            widths = [TEXT_WIDTH - code_width, code_width]
            # If a document begins with a table, LibreOffice loses the texts of its drawings.
            return self._paragraph("", Look("Gap")) + self._table(
                [cells], look, widths=widths, is_lined=False
            )
        if "wp-beside" in element.classes:  # In one paragraph, LibreOffice would mix up their texts.
            own = [float(svg.attributes["viewbox"].split()[2]) for svg in element.elements]
            widths = [int(TEXT_WIDTH * width / sum(own)) for width in own]
            cells = [Element("td", {}, [svg]) for svg in element.elements]
            return self._table([cells], look, widths=widths, is_lined=False)
        if element.tag == "table":
            height = 7 if element.classes & {"marks", "throws", "wp-cells"} else 0
            look = replace(look, style="Normal").within(element)
            return self._table([row.elements for row in element.find("tr")], look, height=height)
        if "space" in element.classes:
            wanted = re.findall(r"--squares:(\d+)", element.attributes.get("style", ""))
            rows = int(wanted[0]) if wanted and look.room else look.room
            return self._paragraph(self._drawing(*_squared(rows), _("Squared space")), look) if rows else ""
        if _stays_together(element) and not look.keeps_with_next:  # A page may end after it, but not within.
            return self._content(element, look) + self._paragraph("", Look("Gap"))
        if element.tag in ("ol", "ul") and "wp-ticks" not in element.classes:
            return self._list(element, replace(look.within(element), depth=look.depth + 1))
        return self._content(element, look)

    def _drawing(self, artwork: Artwork, png: bytes, description: str) -> str:
        drawing = drawings.group(artwork, self._relation_to(png), next(self._drawings), description)
        return tag("w:r", drawing)

    def _relation_to(self, png: bytes) -> str:
        return self.pictures.setdefault(png, f"picture{len(self.pictures)}")

    def _list(self, element: Element, look: Look) -> str:
        numbering = "upperLetter" if element.attributes.get("type") == "A" else "decimal"
        written, number = [], ""
        for place, item in enumerate(element.elements, 1):
            start = int(item.attributes.get("value", place))
            if not number or "value" in item.attributes:  # An item with its own number begins a list.
                self.lists.append(("bullet" if element.tag == "ul" else numbering, start))
                number = tag("w:numPr", tag("w:ilvl", val=0), tag("w:numId", val=len(self.lists)))
            self._opening = number
            written.append(self._content(item, look))
        return "".join(written)

    def _table(
        self,
        rows: Sequence[Sequence[Element]],
        look: Look,
        *,
        height: int = 0,
        widths: Sequence[int] = (),
        is_lined: bool = True,
    ) -> str:
        widths, look = widths or _widths(rows), replace(look, depth=0)
        borders = [tag(f"w:{side}", val="single", sz=4, color="777777") for side in _SIDES if is_lined]
        settings = tag("w:tblW", w=sum(widths), type="dxa"), tag("w:tblBorders", *borders)
        written = [tag("w:tblPr", *settings, tag("w:tblLayout", type="fixed"))]
        written.append(tag("w:tblGrid", *(tag("w:gridCol", w=width) for width in widths)))
        for row in rows:
            # Word keeps a table on one page if each row but the last is kept with the next.
            in_row = replace(look, keeps_with_next=look.keeps_with_next or row is not rows[-1])
            cells = [
                tag(
                    "w:tc",
                    tag("w:tcPr", tag("w:tcW", w=width, type="dxa"), _shading(cell)),
                    self._content(cell, replace(in_row, width=width - _CELL_MARGINS))
                    or self._paragraph("", in_row),
                )
                for cell, width in zip(row, widths, strict=False)
            ]
            size = tag("w:trPr", tag("w:cantSplit"), tag("w:trHeight", val=round(height * MM)))
            written.append(tag("w:tr", size, *cells))
        gap = self._paragraph("", Look("Gap", keeps_with_next=look.keeps_with_next))
        return tag("w:tbl", *written) + gap  # Else two tables would merge.

    def _paragraph(self, runs: str, look: Look) -> str:
        opening, self._opening = self._opening, ""
        is_item = "w:numPr" in opening
        begins_exercise = is_item and look.depth == 1
        layout = (
            tag("w:keepNext") * (look.keeps_with_next or begins_exercise),
            opening,
            tag("w:spacing", before=160) * (begins_exercise and not look.keeps_with_next),
            tag("w:ind", left=_INDENT * look.depth, hanging=_INDENT * is_item) * bool(look.depth),
            tag("w:jc", val="center") * look.is_centred,
        )
        return tag("w:p", tag("w:pPr", tag("w:pStyle", val=look.style), *layout), runs)

    def _runs(self, nodes: Sequence[Node], look: Look) -> Iterator[str]:
        for is_formula, group in groupby(nodes, _is_formula):
            if is_formula:
                # Alone in its paragraph, a formula would be centred.
                for line in in_lines(
                    [node for node in group if isinstance(node, Element) and node.tag == "math"]
                ):
                    yield formula(line) + _run(" ", look)
            else:
                for node in group:
                    yield from self._piece(node, look)

    def _piece(self, node: Node, look: Look) -> Iterator[str]:
        if isinstance(node, str):
            text = node if look.keeps_lines else node.replace("\n", " ")
            lines = (text.replace(" ", "\xa0") if look.is_whole else text).split("\n")
            yield tag("w:r", tag("w:br")).join("".join(_with_fractions(line, look)) for line in lines)
        elif node.tag == "br":
            yield tag("w:r", tag("w:br"))
        elif "qr-code" in node.classes:  # Its text is its link.
            link = node.attributes["alt"]
            relation = self._relation_to(qr_code(link, "png"))
            yield tag("w:r", drawings.picture(relation, _CODE_SIZE, _CODE_SIZE, next(self._drawings), link))
        elif "wp-drawing" in node.classes:
            artwork = artwork_of(node, (look.width - _INDENT * look.depth) / MM)
            yield self._drawing(artwork, png_of(artwork), node.attributes["aria-label"])
        elif node.tag == "img" or "wp-die" in node.classes:  # An own lesson's image, or a die: by its name.
            yield _run(f" [{node.attributes.get('alt', node.text)}] ", look)
        elif "blank" in node.classes:
            yield _run("_" * 18, look)
        elif node.tag != "svg":
            yield from self._runs(node.children, look.within(node))


def _is_inline(node: Node) -> bool:
    return isinstance(node, str) or node.tag in _INLINE


@lru_cache(maxsize=16)
def _squared(rows: int) -> tuple[Artwork, bytes]:
    """Squared space, and its PNG."""
    width, height = _SQUARE * _SQUARES_ACROSS, _SQUARE * rows
    upright = [[(x, 0), (x, height)] for x in range(0, width + 1, _SQUARE)]
    level = [[(0, y), (width, y)] for y in range(0, height + 1, _SQUARE)]
    artwork = Artwork(width, height, [Outline(upright + level, None, Paint("B0B0B0"), 0.15)])
    return artwork, png_of(artwork)


def _stays_together(element: Element) -> bool:
    return element.tag == "figure" or "task" in element.classes


def _shading(cell: Element) -> str:
    """A marked cell is grey, as on paper."""
    fill = {"1": "E4E4E4", "2": "BBBBBB"}.get(cell.attributes.get("data-reds", ""))
    fill = "E4E4E4" if "data-marked" in cell.attributes else fill
    return tag("w:shd", val="clear", color="auto", fill=fill) if fill else ""


def _is_formula(node: Node) -> bool:
    return isinstance(node, Element) and node.tag in ("math", "wbr")


def _widths(rows: Sequence[Sequence[Element]]) -> list[int]:
    """Each column gets a share of the page that grows with its longest text."""
    columns = zip(*rows, strict=False)
    weights = [2 + isqrt(max(len(cell.text) for cell in column) * 4) for column in columns]
    return [TEXT_WIDTH * weight // sum(weights) for weight in weights]


def _with_fractions(text: str, look: Look) -> Iterator[str]:
    """Text in which 1/6 and (5/6)^3 are formulas."""
    position = 0
    for found in _FRACTION.finditer(text):
        yield _run(text[position : found.start()], look)
        yield fraction(*filter(None, found.groups()))
        position = found.end()
    yield _run(text[position:], look)


def _run(text: str, look: Look) -> str:
    style = tag("w:rPr", tag("w:b") * look.is_bold, tag("w:i") * look.is_italic)
    return tag("w:r", style, f'<w:t xml:space="preserve">{xml_text(text)}</w:t>') if text else ""
