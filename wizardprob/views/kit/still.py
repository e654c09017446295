"""A still picture of a panel's HTML, for a saved notebook. It needs no script, style sheet or other file.

Only what stands on the screen gets into it: no attribute, hidden field, address or content of a shut fold.
"""

import json
import re
from collections.abc import Iterator
from html import unescape

from markupsafe import Markup

from wizardprob.faces import Face
from wizardprob.support.display import Drawing, image
from wizardprob.support.language import pgettext
from wizardprob.support.symbols import FILLS, shapes
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.still_chart import still_chart
from wizardprob.views.print.word.elements import Element, read_html

_KEPT = {"b", "bdi", "br", "code", "div", "em", "i", "li", "ol", "p", "pre", "s", "small", "strong", "sub"}
_KEPT |= {"sup", "caption", "table", "tbody", "tfoot", "thead", "tr", "ul"}
_BLOCKS = {"details", "fieldset", "figcaption", "figure", "form", "section", "summary"}
_UNSEEN = {"annotation", "datalist", "img", "script", "style", "template"}
_ONLY_TO_TAP = {"wp-hidden", "wp-keys", "wp-languages", "wp-quiet", "wp-tool"}
_OF_SHAPES = re.compile(r"[cdr]?[xy][12]?|d|r|width|height|points|(fill|font|stroke|text)[a-z-]*")
_FACES = {fill: Face(name) for name, fill in FILLS.items()}
_BOX = "padding:0.4em 0.7em;margin:0.4em 0;border-radius:10px;background:rgba(140,130,160,0.12)"
_STYLES = {
    "wp-box": _BOX,
    "wp-figure": _BOX,
    "wp-note": _BOX,
    "wp-guide": _BOX,
    "wp-field": "margin:0.3em 0",
}
_AS_TEXT = {
    "(</div>)*</t[dh]> ?<t[dh]\\b[^>]*>(<div[^>]*>)*": " | ",
    "</?(div|p|li|tr)\\b[^>]*>|<br>": "\n",
    '<img [^>]*alt="([^"]*)"[^>]*>': r" \1 ",
    "<sup>": "^",
    "<sub>": "_",
    "<[^>]*>": "",
}


def still(html: str) -> Markup:
    """What can be read of some HTML.

    >>> still('<h2>Odds</h2><a href="?token=7">Link</a><details><summary>Why?</summary>42</details>')
    Markup('<p><b>Odds</b></p> Link <div><div>Why?</div></div>')
    """
    return _inside(read_html(html))


def side_by_side(pictures: list[Markup]) -> Markup:
    """Pictures in a row where they fit and styles are allowed, and else below each other."""
    columns = [h("div", picture, style="flex:1 1 20em;min-width:0") for picture in pictures if picture]
    return h("div", columns, style="display:flex;flex-wrap:wrap;gap:1em") if columns else Markup()


def as_text(picture: str) -> str:
    """A still picture as lines of plain text."""
    for tags, text in _AS_TEXT.items():
        picture = re.sub(tags, text, picture)
    return "\n".join(filter(None, (" ".join(line.split()) for line in unescape(picture).splitlines())))


def _inside(element: Element) -> Markup:
    return join(_pieces(element))


def _pieces(parent: Element) -> Iterator[object]:
    """A style sheet kept neighbouring elements apart. Here a blank does."""
    before: Element | str = ""
    for child in parent.children:
        if isinstance(child, str):
            yield child
        elif piece := _shown(child, parent):
            yield [" " if isinstance(before, Element) and before.tag != "svg" else "", piece]
        else:
            continue
        before = child


def _is_seen(element: Element) -> bool:
    is_marked = element.attributes.keys() & {"hidden", "data-private", "data-share"}
    return not (is_marked or element.tag in _UNSEEN or element.classes & _ONLY_TO_TAP)


def _shown(element: Element, parent: Element) -> object:
    tag, classes, attributes = element.tag, element.classes, element.attributes
    if not _is_seen(element):
        return None
    if "wp-chart" in classes:
        return Markup(still_chart(json.loads(attributes["data-figure"]), attributes["aria-label"]).html)
    if "wp-columns" in classes:
        return side_by_side([join(_shown(column, element)) for column in element.elements])
    if classes & {"wp-choice", "wp-tabs"}:
        options = [option for option in element.elements if _is_seen(option)]
        chosen = [h("b", _inside(option)) for option in options if _is_pressed(option)]
        return h("div", Markup(" · ").join(chosen or map(_inside, options)))
    match tag:
        case "svg":
            return _symbol(element, parent)
        case "output":
            return h("b", element.text, " ", attributes.get("data-unit"))
        case "math":
            return _formula(element)
        case "input" | "select" | "textarea":
            return _field(element)
        case "details" if "open" not in attributes:
            summary = Element(
                tag, attributes, [child for child in element.elements if child.tag == "summary"]
            )
            return None if "wp-details" in classes else _wrapped(summary)
    return _wrapped(element)


def _wrapped(element: Element) -> object:
    tag, classes, content = element.tag, element.classes, _inside(element)
    if tag in ("td", "th"):
        spans = {name: element.attributes.get(name) for name in ("colspan", "rowspan")}
        return h(tag, content, style=_shade(element), **spans)
    if tag != "br" and not content.strip():
        return None
    if re.fullmatch("h[1-6]", tag):  # As headings they would fill the notebook's table of contents.
        return h("p", h("b", content))
    if _is_pressed(element):
        return h("b", "[", content, "]")
    if "wp-value" in classes:
        return h("b", content)
    if "wp-button" in classes:
        return h("kbd", content)
    if tag in _KEPT | _BLOCKS or "wp-field" in classes:
        style = next((_STYLES[name] for name in sorted(classes) if name in _STYLES), None)
        return h(tag if tag in _KEPT else "div", content, style=style)
    return content


def _is_pressed(element: Element) -> bool:
    return element.attributes.get("aria-pressed") == "true"


def _shade(cell: Element) -> str | None:
    styles = "".join(button.attributes.get("style", "") for button in cell.elements)
    heat = re.search(r"--heat:(\d\.\d+)", styles)
    return f"background:rgba(132,96,232,{0.06 + 0.5 * float(heat[1]):.2f})" if heat else None


def _field(field: Element) -> object:
    kind = field.attributes.get("type")
    if kind in ("checkbox", "radio"):
        return "☑" if "checked" in field.attributes else "☐"
    if kind in ("file", "hidden", "password", "range"):
        return None
    options = [*field.find("option")]
    chosen = [option for option in options if "selected" in option.attributes] or options
    text = chosen[0].text if chosen else field.attributes.get("value", field.text)
    return h("b", text.strip() or "_____")


def _symbol(svg: Element, parent: Element) -> object:
    """A die's face or a drawing with a description, as an `img`, which no notebook removes."""
    box = re.fullmatch(r"0 0 (\d+\.?\d*) (\d+\.?\d*)", svg.attributes.get("viewbox", ""))
    if box and (label := svg.attributes.get("aria-label")):
        return Markup(Drawing(str(_shape(svg)), (float(box[1]), float(box[2])), label).html)
    face = next((_FACES.get(body.attributes.get("fill", "")) for body in svg.find("rect")), None)
    if face is None or "wp-face" not in svg.classes:
        return None
    is_named = face.label.lower() in parent.text.lower() and not any(
        "wp-hidden" in sibling.classes for sibling in parent.elements
    )
    width = 32 if "wp-die" in parent.classes else 16
    return Markup(image(shapes(face.value), (48, 48), width, "" if is_named else face.label) + "&nbsp;")


def _shape(element: Element) -> Markup:
    children = [child if isinstance(child, str) else _shape(child) for child in element.children]
    drawn = {name: value for name, value in element.attributes.items() if _OF_SHAPES.fullmatch(name)}
    return h("g" if element.tag == "svg" else element.tag, children, **drawn)


def _formula(element: Element) -> Markup:
    """MathML as a line. With its tags merely dropped, a half would read 12."""
    if element.tag in ("mi", "mn", "mo", "mtext"):
        return join(element.text)
    parts = [_formula(child) for child in element.elements if child.tag not in _UNSEEN]
    match element.tag, parts:
        case "mfrac", [top, bottom] if element.attributes.get("linethickness") == "0":
            return join(top, " ", pgettext("binomial coefficient", "choose"), " ", bottom)
        case "mfrac", [top, bottom]:
            return join(" ", _as_one(top), "/", _as_one(bottom), " ")
        case "msup" | "mover", [base, above]:
            return join(base, h("sup", _as_one(above)))
        case "msub" | "munder", [base, below]:
            return join(base, h("sub", below))
        case "msubsup" | "munderover", [base, below, above]:
            return join(base, h("sub", below), h("sup", above))
        case "mroot", [base, degree]:
            return join(h("sup", degree), "√", _as_one(base))
        case "msqrt", _any:
            return join("√", _as_one(join(parts)))
    return join(parts)


def _as_one(term: Markup) -> Markup:
    return term if term.isalnum() else join("(", term, ")")
