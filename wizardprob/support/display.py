"""How a result shows itself: as text in a terminal, and in a notebook as HTML that needs no script or style.

Pictures are `img` elements, since a notebook that is not trusted loses every `svg` element.
"""

from collections.abc import Iterable, Sequence
from html import escape
from typing import ClassVar, NamedTuple

from wizardprob.support.direction import for_terminals, in_order

NO_FORMULAS = "mathjax_ignore tex2jax_ignore"  # or a notebook would typeset what stands between dollar signs
_TABLE_STYLE = "margin-left:0;table-layout:auto;text-align:right"
# All that a data address in double quotes cannot hold.
_IN_ADDRESS = {ord(char): f"%{ord(char):02X}" for char in "%#<>&\t\n\r"} | {ord('"'): "'", ord("'"): "%27"}


class Drawn(str):
    """A cell that is its text in a terminal, and `html` in a notebook. `style` is that of the whole cell."""

    html: str
    style: str

    def __new__(cls, text: str, html: str | None = None, style: str = "") -> "Drawn":
        cell = super().__new__(cls, text)
        cell.html, cell.style = escape(text) if html is None else html, style
        return cell


def as_html(text: str) -> str:
    """A cell's content. All but the `Drawn` stays text."""
    return text.html if isinstance(text, Drawn) else escape(text)


def columns(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Rows as a text table: the first `left` columns flush left, the others flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.ljust if index < left else str.rjust for index in range(len(widths))]
    lines = []
    for row in rows:
        cells = (pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
        lines.append("  ".join(map(in_order, cells)).rstrip())
    return "\n".join(lines)


def html_table(rows: Sequence[Sequence[str]], note: str = "", title: str = "", left: int = 1) -> str:
    """Rows, the first of them the head, as a notebook shows them. It reads without its styles too."""

    def line(tag: str, row: Sequence[str]) -> str:
        cells = []
        for index, cell in enumerate(row):
            style = ("text-align:left;" if index < left else "") + getattr(cell, "style", "")
            opening = f'{tag} style="{style}"' if style else tag
            cells.append(f"<{opening}>{as_html(cell)}</{tag}>")
        return f"<tr>{''.join(cells)}</tr>"

    head, body = line("th", rows[0]), "".join(line("td", row) for row in rows[1:])
    above = f"<p><b>{escape(title)}</b></p>" if title else ""
    below = f"<p>{escape(note)}</p>" if note else ""
    table = (
        f'<table cellpadding="5" style="{_TABLE_STYLE}"><thead>{head}</thead><tbody>{body}</tbody></table>'
    )
    return in_order(f'<div class="{NO_FORMULAS}">{above}{table}{below}</div>')


def svg(shapes: str, size: tuple[float, float]) -> str:
    """A whole SVG document."""
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]:g} {size[1]:g}">{shapes}</svg>'


def image(shapes: str, size: tuple[float, float], shown_width: float, label: str = "") -> str:
    """SVG shapes as an `img`. Without a label, screen readers skip it."""
    address = "data:image/svg+xml," + svg(shapes, size).translate(_IN_ADDRESS)
    style = "display:inline;vertical-align:middle;margin:0 1px" + ("" if label else ";max-width:none")
    return f'<img src="{address}" alt="{escape(label)}" width="{shown_width:g}" style="{style}">'


def shaded(text: str, share: float) -> Drawn:
    """A cell of a heat map, the darker the nearer `share` is to 1. The theme's ink reads on all shades."""
    return Drawn(text, style=f"background-color:rgba(124,92,214,{0.65 * share:.2f})" if share else "")


def joined(glue: str, parts: Iterable[str]) -> Drawn:
    """Texts in a row, with their pictures."""
    listed = list(parts)
    return Drawn(glue.join(listed), as_html(glue).join(map(as_html, listed)))


def filled(text: str, **parts: str) -> Drawn:
    """A translated text with its placeholders filled, and their pictures kept."""
    return Drawn(text.format(**parts), as_html(text).format(**{k: as_html(v) for k, v in parts.items()}))


class Listing(NamedTuple):
    """A table whose first row is its head, and whose first `left` columns are flush left."""

    rows: Sequence[Sequence[str]]
    note: str = ""
    title: str = ""
    left: int = 1

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.title, columns(self.rows, self.left), self.note]))

    @property
    def html(self) -> str:
        return html_table(self.rows, self.note, self.title, self.left)


class Drawing(NamedTuple):
    """SVG shapes on white paper, so that they read in any theme, and the `text` that stands for them."""

    shapes: str
    size: tuple[float, float]
    text: str

    @property
    def html(self) -> str:
        paper = '<rect width="100%" height="100%" rx="6" fill="#fff"/>'
        ink = f'<g font-family="sans-serif" font-size="11" text-anchor="middle">{self.shapes}</g>'
        return f"<p>{image(paper + ink, self.size, 1.25 * self.size[0], self.text)}</p>"


class Shown:
    """A result that shows its `_parts`, and keeps the names in `_plumbing` out of tab completion."""

    __slots__ = ()
    _plumbing: ClassVar[tuple[str, ...]] = ()

    def _parts(self) -> Sequence[Listing | Drawing]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return for_terminals("\n\n".join(part.text for part in self._parts()))

    def _repr_html_(self) -> str:
        return "".join(part.html for part in self._parts())

    def __dir__(self) -> Iterable[str]:
        return [name for name in super().__dir__() if name[0] != "_" and name not in self._plumbing]


class Picture(Shown):
    """A drawing or table that a notebook shows."""

    def __init__(self, *parts: Listing | Drawing) -> None:
        self._given = parts

    def _parts(self) -> Sequence[Listing | Drawing]:
        return self._given
