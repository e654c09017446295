"""The elements of Moodle's XML, and our HTML in a form that Moodle's editors and its cleaning leave whole."""

import re
from base64 import b64encode
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from markupsafe import Markup

from wizardprob.views.print.moodle.formulas import with_tex

FILES = "@@PLUGINFILE@@/"  # Moodle puts the address of a text's own files in its place.
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAG = re.compile("<[^>]+>")
_ONLY_FOR_OUR_PAGES = re.compile(r' (?:class|role|tabindex|aria-[a-z]+|data-[a-z]+)(?:="[^"]*")?(?=[ >])')
_CELL = 'style="border:1px solid #888;padding:6px;text-align:center"'


def element(name: str, /, *children: object, **attributes: object) -> Element:
    """An element with other elements in it, or with one text."""
    made = Element(name, {key: str(value) for key, value in attributes.items()})
    for child in children:
        if isinstance(child, Element):
            made.append(child)
        else:
            made.text = _NOT_IN_XML.sub("", str(child))
    return made


def text_element(name: str, text: str, **attributes: object) -> Element:
    """An element whose content stands in a <text>."""
    return element(name, element("text", text), **attributes)


def html_element(name: str, html: Markup, pictures: Mapping[str, bytes] | None = None) -> Element:
    """Some HTML, with those of the pictures that it shows."""
    made = text_element(name, _TAG.sub(_plain_tag, with_tex(str(html))), format="html")
    for file, content in (pictures or {}).items():
        if f'src="{FILES}{file}"' in html:
            made.append(element("file", b64encode(content).decode(), name=file, path="/", encoding="base64"))
    return made


def _plain_tag(tag: re.Match[str]) -> str:
    """Moodle has none of our styles, so a table's cell gets its lines here."""
    plain = _ONLY_FOR_OUR_PAGES.sub("", tag[0])
    return f"{plain[:-1]} {_CELL}>" if re.match(r"<t[dh]\b(?!.* style=)", plain) else plain
