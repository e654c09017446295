"""Reading our own HTML into elements, and writing XML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

_VOID = ("br", "hr", "img", "input", "link", "meta", "wbr")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class Element:
    """An element of HTML or MathML."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: "list[Element | str]" = field(default_factory=list)

    @property
    def classes(self) -> set[str]:
        """The names in its attribute 'class'."""
        return set(self.attributes.get("class", "").split())

    @property
    def elements(self) -> "list[Element]":
        """Its children, without the text between them."""
        return [child for child in self.children if isinstance(child, Element)]

    @property
    def text(self) -> str:
        """All the text within it."""
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def find(self, tag: str) -> "Iterator[Element]":
        """The outermost elements of a kind within it."""
        for child in self.elements:
            yield from [child] if child.tag == tag else child.find(tag)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if self.open[-1].tag == tag:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def read_html(html: str) -> Element:
    """An element that holds all of some HTML in which every tag is closed."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return reader.open[0]


def xml_text(text: str) -> str:
    """Text as it may stand in an element or an attribute."""
    return escape(_NOT_IN_XML.sub("", text))


def tag(name: str, /, *content: str, **attributes: object) -> str:
    """An XML element around finished XML. Its attributes get the element's prefix, if that is w or m."""
    prefix = name[:2] if name[:2] in ("w:", "m:") else ""
    written = "".join(f' {prefix}{key}="{xml_text(str(value))}"' for key, value in attributes.items())
    return f"<{name}{written}>{''.join(content)}</{name}>"
