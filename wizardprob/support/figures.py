"""How figures are written: percent, fraction and "1 in N", with the language's marks, and tables."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape
from math import log10

from wizardprob.support.direction import in_order
from wizardprob.support.language import _, record

Number = Fraction | float
NO_FORMULAS = "mathjax_ignore tex2jax_ignore"  # or a notebook would typeset what stands between dollar signs
_MOST_DIGITS = 4
_LARGEST_N = 10**18
_LONGEST_DENOMINATOR = 10**60
_TABLE_STYLE = "margin-left:0;table-layout:auto;text-align:right"


def decimal(value: Number, digits: int = 2, *, signed: bool = False) -> str:
    """A number rounded half up, as at school.

    >>> decimal(Fraction(1, 8)), decimal(2, 1, signed=True), decimal(-0.001)
    ('0.13', '+2.0', '0.00')
    """
    units = int(abs(Fraction(value)) * 10**digits + Fraction(1, 2))
    whole, part = divmod(units, 10**digits)
    sign = "" if not units else "-" if value < 0 else "+" if signed else ""
    marks = record()
    grouped = f"{sign}{whole:,}".replace(",", marks.group_mark)
    return f"{grouped}{marks.decimal_mark}{part:0{digits}}" if digits else grouped


def percent(chance: Number, digits: int = 1) -> str:
    """A chance in percent. Only the impossible is 0 % and only the certain 100 %.

    Near those ends digits are added, except to whole percents, which are for narrow places.

    >>> percent(Fraction(91, 216)), percent(Fraction(4095, 4096)), percent(Fraction(1, 6**7)), percent(1)
    ('42.1 %', '99.98 %', '0.0004 %', '100 %')
    """
    if chance in (0, 1):
        return f"{int(chance) * 100} %"
    value = Fraction(chance) * 100
    most = digits and max(digits, _MOST_DIGITS)
    for places in range(digits, most + 1):
        if min(value, 100 - value) > Fraction(1, 2 * 10**places):
            return f"{decimal(value, places)} %"
    step = Fraction(1, 10**most)
    sign, bound = ("<", step) if value < 50 else (">", 100 - step)
    return f"{sign} {decimal(bound, most)} %"


def short_percent(chance: Number) -> str:
    """A chance in percent for a crowded table, where a tiny one gets no more digits.

    >>> short_percent(Fraction(1, 6)), short_percent(Fraction(1, 6**7)), short_percent(0)
    ('16.7 %', '< 0.1 %', '0 %')
    """
    return f"< {decimal(0.1, 1)} %" if 0 < chance <= Fraction(1, 2000) else percent(chance)


def one_in(chance: Number) -> str:
    """A chance of at most 10 % as "1 in N". Any other is told better by its percent, and gives no text.

    >>> one_in(Fraction(1, 36)), one_in(Fraction(2, 27)), one_in(Fraction(1, 6**100)), one_in(Fraction(4, 5))
    ('1 in 36', 'about 1 in 13.5', 'about 1 in 10^78', '')
    """
    if not 0 < chance <= 0.1:
        return ""
    n = 1 / Fraction(chance)
    if n > _LARGEST_N:
        return _("about 1 in {n}", n=f"10^{round(log10(int(n)))}")
    if n.denominator == 1:
        return _("1 in {n}", n=decimal(n, 0))
    return _("about 1 in {n}", n=decimal(n, 1 if n < 20 else 0))


def fraction(value: Number) -> str:
    """The exact fraction. A float has none, and nobody reads one that fills lines."""
    return "" if isinstance(value, float) or value.denominator > _LONGEST_DENOMINATOR else str(value)


def with_one_in(chance: Number, *more: str) -> str:
    """Percent first and, if the chance is small, "1 in N".

    >>> with_one_in(Fraction(4, 5)), with_one_in(Fraction(1, 36))
    ('80.0 %', '2.8 % (1 in 36)')
    """
    behind = "; ".join(filter(None, [one_in(chance), *more]))
    return f"{percent(chance)} ({behind})" if behind else percent(chance)


def in_full(chance: Number) -> str:
    """Like `with_one_in`, and then the exact fraction.

    >>> in_full(Fraction(91, 216)), in_full(Fraction(2, 27))
    ('42.1 % (91/216)', '7.4 % (about 1 in 13.5; 2/27)')
    """
    return with_one_in(chance, fraction(chance))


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
