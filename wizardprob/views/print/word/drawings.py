"""The drawings of a Word document: a picture's shapes, which can be edited, and a PNG."""

from collections.abc import Sequence

from wizardprob.views.drawings.text_width import text_width
from wizardprob.views.print.word.elements import tag, xml_text
from wizardprob.views.print.word.shapes import Artwork, Lettering, Outline, Paint, Point

MM = 36_000  # in the unit of drawings
_WHOLE = 100_000  # in the unit of shares
_POINT = 25.4 / 72  # in mm
_ASCENT, _LINE_HEIGHT = 0.905, 1.3  # of Arial, as shares of its size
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


def group(artwork: Artwork, relation: str, number: int, description: str) -> str:
    """A drawing of shapes. A program that knows none shows the PNG that it finds by `relation`.

    `number` is new in the document.
    """
    width, height = artwork.width, artwork.height
    # LibreOffice stretches a group's shapes to its size, unless one of them has that size.
    whole = Outline([[(0, 0), (width, height)]], None, None, 0, preset="rect")
    shapes = [
        _text_box(shape, width) if isinstance(shape, Lettering) else _shape(shape)
        for shape in (whole, *artwork.shapes)
    ]
    inner = tag("a:chOff", x=0, y=0), tag("a:chExt", cx=round(width * MM), cy=round(height * MM))
    frame = tag("wpg:grpSpPr", _frame(0, 0, width, height, *inner))
    grouped = tag("wpg:wgp", tag("wpg:cNvGrpSpPr"), frame, *shapes)
    choice = tag("mc:Choice", _inline(grouped, _GROUP, width, height, number, description), Requires="wpg")
    fallback = tag("mc:Fallback", picture(relation, width, height, number, description))
    return tag("mc:AlternateContent", choice, fallback)


def picture(relation: str, width: float, height: float, number: int, description: str) -> str:
    """A drawing with a picture of so many mm."""
    content = tag(
        "pic:pic",
        tag("pic:nvPicPr", tag("pic:cNvPr", id=number, name=relation), tag("pic:cNvPicPr")),
        tag("pic:blipFill", f'<a:blip r:embed="{relation}"/>', tag("a:stretch", tag("a:fillRect"))),
        tag("pic:spPr", _frame(0, 0, width, height), _preset("rect")),
    )
    return _inline(content, NAMESPACES["pic"], width, height, number, description)


def _inline(content: str, kind: str, width: float, height: float, number: int, description: str) -> str:
    size = tag("wp:extent", cx=round(width * MM), cy=round(height * MM))
    names = tag("wp:docPr", id=number, name=f"Drawing {number}", descr=description)
    graphic = tag("a:graphic", tag("a:graphicData", content, uri=kind))
    return tag("w:drawing", tag("wp:inline", size, names, graphic))


def _frame(left: float, top: float, width: float, height: float, *inner: str) -> str:
    corner = tag("a:off", x=round(left * MM), y=round(top * MM))
    return tag("a:xfrm", corner, tag("a:ext", cx=round(width * MM), cy=round(height * MM)), *inner)


def _preset(name: str, *settings: str) -> str:
    return tag("a:prstGeom", tag("a:avLst", *settings), prst=name)


def _shape(outline: Outline) -> str:
    across, down = zip(*(point for run in outline.runs for point in run), strict=True)
    left, top = min(across), min(down)
    width, height = max(max(across) - left, 1 / MM), max(max(down) - top, 1 / MM)
    if outline.radius:
        share = min(0.5, outline.radius / min(width, height))
        geometry = _preset("roundRect", tag("a:gd", name="adj", fmla=f"val {round(share * _WHOLE)}"))
    elif outline.preset:
        geometry = _preset(outline.preset)
    else:
        steps = [_steps([(x - left, y - top) for x, y in run]) for run in outline.runs]
        path = tag("a:path", *steps, w=round(width * MM), h=round(height * MM))
        geometry = tag("a:custGeom", tag("a:pathLst", path))
    look = tag("wps:spPr", _frame(left, top, width, height), geometry, _fill(outline.fill), _pen(outline))
    return tag("wps:wsp", tag("wps:cNvSpPr"), look, tag("wps:bodyPr"))


def _steps(run: Sequence[Point]) -> str:
    first, *others = (tag("a:pt", x=round(x * MM), y=round(y * MM)) for x, y in run)
    lines = "".join(tag("a:lnTo", point) for point in others)
    return tag("a:moveTo", first) + lines + tag("a:close") * (run[0] == run[-1])


def _fill(paint: Paint | None) -> str:
    if not paint:
        return tag("a:noFill")
    cover = tag("a:alpha", val=round(paint.opacity * _WHOLE)) * (paint.opacity < 1)
    return tag("a:solidFill", tag("a:srgbClr", cover, val=paint.colour))


def _pen(outline: Outline) -> str:
    """Word measures dashes in the thickness of their line."""
    if not outline.stroke:
        return tag("a:ln", _fill(None))
    lengths = [round(length / outline.thickness * _WHOLE) for length in outline.dashes]
    lengths *= 1 + len(lengths) % 2
    dashes = [tag("a:ds", d=dash, sp=gap) for dash, gap in zip(lengths[::2], lengths[1::2], strict=True)]
    pattern = tag("a:custDash", *dashes) * bool(dashes)
    return tag("a:ln", _fill(outline.stroke), pattern, w=round(outline.thickness * MM), cap="flat")


def _text_box(words: Lettering, picture_width: float) -> str:
    """It has room to spare, as far as the picture has, so that no line breaks."""
    sides = ((words.x, words.anchor), (picture_width - words.x, 1 - words.anchor))
    room = min(length / share for length, share in sides if share)
    least = text_width(words.text, words.size)
    width = max(least, min(room, least + len(words.text) * words.size / 2))
    left, top = words.x - words.anchor * width, words.y - _ASCENT * words.size
    side = {0: "left", 0.5: "center", 1: "right"}[words.anchor]
    font = tag("w:color", val=words.paint.colour), tag("w:sz", val=int(2 * words.size / _POINT))
    look = tag("w:rPr", tag("w:b") * words.is_bold, *font)
    layout = tag("w:pPr", tag("w:spacing", after=0), tag("w:jc", val=side))
    paragraph = tag("w:p", layout, tag("w:r", look, tag("w:t", xml_text(words.text))))
    frame = _frame(left, top, width, _LINE_HEIGHT * words.size)
    return tag(
        "wps:wsp",
        tag("wps:cNvSpPr", txBox=1),
        tag("wps:spPr", frame, _preset("rect"), _fill(None), tag("a:ln", _fill(None))),
        tag("wps:txbx", tag("w:txbxContent", paragraph)),
        tag("wps:bodyPr", lIns=0, tIns=0, rIns=0, bIns=0),
    )
