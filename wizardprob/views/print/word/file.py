"""The .docx file: a zip archive of the text, its styles, its lists and its pictures."""

import io
import zipfile
from collections.abc import Mapping, Sequence

from wizardprob.views.print.word import drawings
from wizardprob.views.print.word.body import MM, Body
from wizardprob.views.print.word.elements import read_html, tag

WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = drawings.NAMESPACES | {
    "w": f"{_SCHEMAS}/wordprocessingml/2006/main",
    "m": f"{_SCHEMAS}/officeDocument/2006/math",
    "r": _RELATIONS,
}
_STYLES = {  # the name, the size in half points, whether it is bold, and the space after it
    "Normal": ("Normal", 21, False, 70),
    "Heading1": ("heading 1", 30, True, 40),
    "Heading2": ("heading 2", 23, True, 70),
    "Solution": ("Solution", 21, False, 40),
    "Small": ("Small", 17, False, 50),
    "Gap": ("Gap", 6, False, 40),
}
_PARTS = ("styles", "numbering", "settings")


def as_word(document: tuple[str, str]) -> tuple[str, bytes]:
    """A page to print, given by its file name and HTML, as the name and content of a Word document."""
    name, html = document
    page, body = next(read_html(html).find("html")), Body()
    text = body.pages(list(page.find("section")))
    pictures = {f"media/{relation}.png": content for content, relation in body.pictures.items()}
    relations = {part: (part, f"{part}.xml") for part in _PARTS}
    relations |= {relation: ("image", f"media/{relation}.png") for relation in body.pictures.values()}
    parts = {
        "[Content_Types].xml": _content_types(),
        "_rels/.rels": _relations({"text": ("officeDocument", "word/document.xml")}),
        "word/_rels/document.xml.rels": _relations(relations),
        "word/document.xml": _root("document", tag("w:body", text, _a4())),
        "word/styles.xml": _root("styles", _styles(page.attributes["lang"])),
        "word/numbering.xml": _root("numbering", _numbering(body.lists)),
        "word/settings.xml": _root("settings", _current_word()),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, xml in parts.items():
            declared = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + xml
            archive.writestr(zipfile.ZipInfo(path), declared, zipfile.ZIP_DEFLATED)
        for path, content in pictures.items():
            archive.writestr(zipfile.ZipInfo(f"word/{path}"), content)
    return name.removesuffix(".html") + ".docx", buffer.getvalue()


def _root(name: str, content: str) -> str:
    namespaces = "".join(f' xmlns:{prefix}="{address}"' for prefix, address in _NAMESPACES.items())
    return f"<w:{name}{namespaces}>{content}</w:{name}>"


def _content_types() -> str:
    defaults = {
        "rels": "application/vnd.openxmlformats-package.relationships+xml",
        "xml": "application/xml",
        "png": "image/png",
    }
    own = {part: WORD.removesuffix("document") + f"{part}+xml" for part in _PARTS}
    own["document"] = f"{WORD}.main+xml"
    return tag(
        "Types",
        *(tag("Default", Extension=ending, ContentType=kind) for ending, kind in defaults.items()),
        *(tag("Override", PartName=f"/word/{part}.xml", ContentType=kind) for part, kind in own.items()),
        xmlns=f"{_SCHEMAS}/package/2006/content-types",
    )


def _relations(targets: Mapping[str, tuple[str, str]]) -> str:
    listed = [
        tag("Relationship", Id=name, Type=f"{_RELATIONS}/{kind}", Target=path)
        for name, (kind, path) in targets.items()
    ]
    return tag("Relationships", *listed, xmlns=f"{_SCHEMAS}/package/2006/relationships")


def _a4() -> str:
    high, wide = round(14 * MM), round(16 * MM)
    margins = tag("w:pgMar", top=high, right=wide, bottom=high, left=wide, header=0, footer=0, gutter=0)
    return tag("w:sectPr", tag("w:pgSz", w=11906, h=16838), margins)


def _current_word() -> str:
    """Without this, Word opens the file in its mode for old documents."""
    owner = "http://schemas.microsoft.com/office/word"
    return tag("w:compat", tag("w:compatSetting", name="compatibilityMode", uri=owner, val=15))


def _styles(lang: str) -> str:
    font = tag("w:rPr", tag("w:rFonts", ascii="Arial", hAnsi="Arial", cs="Arial"), tag("w:lang", val=lang))
    bar = tag("w:pBdr", tag("w:left", val="single", sz=18, space=4, color="000000"))
    shaded = bar + tag("w:shd", val="clear", color="auto", fill="F0F0F0")
    styles = [
        tag(
            "w:style",
            tag("w:name", val=name),
            tag("w:qFormat"),
            tag(
                "w:pPr",
                tag("w:keepNext") * is_bold,
                tag("w:keepLines"),
                shaded * (style == "Solution"),
                tag("w:spacing", after=space),
            ),
            tag("w:rPr", tag("w:b") * is_bold, tag("w:sz", val=size)),
            type="paragraph",
            default=int(style == "Normal"),
            styleId=style,
        )
        for style, (name, size, is_bold, space) in _STYLES.items()
    ]
    return tag("w:docDefaults", tag("w:rPrDefault", font)) + "".join(styles)


def _numbering(lists: Sequence[tuple[str, int]]) -> str:
    kinds, uses = [], []
    for number, (numbering, start) in enumerate(lists, 1):
        level = (
            tag("w:start", val=start),
            tag("w:numFmt", val=numbering),
            tag("w:lvlText", val="•" if numbering == "bullet" else "%1."),
            tag("w:pPr", tag("w:ind", left=400, hanging=400)),
        )
        kinds.append(tag("w:abstractNum", tag("w:lvl", *level, ilvl=0), abstractNumId=number))
        uses.append(tag("w:num", tag("w:abstractNumId", val=number), numId=number))
    return "".join(kinds + uses)
