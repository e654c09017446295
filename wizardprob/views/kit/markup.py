"""HTML from Python. Text is escaped unless it is `Markup` already."""

from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from wizardprob.support.direction import in_order

_VOID = frozenset({"br", "hr", "img", "input", "link", "meta"})


def h(selector: str, /, *children: object, **attributes: object) -> Markup:
    """An element. Children may be nested in lists; None and False are left out, as attributes too.

    >>> h("p.note", "<b>Zoë</b>", None, [h("br"), 3], aria_label='"x"', hidden=True)
    Markup('<p class="note" aria-label="&quot;x&quot;" hidden>&lt;b&gt;Zoë&lt;/b&gt;<br>3</p>')
    """
    name, *classes = selector.split(".")
    opening = f'{name} class="{" ".join(classes)}"' if classes else name
    opening += "".join([_attribute(key, value) for key, value in attributes.items() if value is not None])
    return Markup(f"<{opening}>" if name in _VOID else f"<{opening}>{_text(children)}</{name}>")


def join(*children: object) -> Markup:
    """Several pieces in a row, with no element around them."""
    return Markup(_text(children))


def _attribute(key: str, value: object) -> str:
    name = key.rstrip("_").replace("_", "-")
    if isinstance(value, bool):
        return f' {name}="{str(value).lower()}"' if name.startswith("aria-") else f" {name}" if value else ""
    return f' {name}="{escape(str(value))}"'


def _text(child: object) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Markup) else escape(in_order(child))
    if child is None or child is False:
        return ""
    if isinstance(child, Iterable) and not hasattr(child, "_fields"):  # A named tuple has a text of its own.
        return "".join([_text(item) for item in child])
    return escape(in_order(str(child)))
