"""How figures are written: percent, fraction and "1 in N", with the language's marks, and tables."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

from wizardprob.support.direction import in_order
from wizardprob.support.language import _, record

Number = Fraction | float
_MOST_DIGITS = 4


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


def one_in(chance: Number) -> str:
    """A chance as "1 in N"; one that is nearly certain, by how seldom it fails.

    >>> one_in(Fraction(1, 6)), one_in(Fraction(91, 216)), one_in(Fraction(4095, 4096))
    ('1 in 6', 'about 1 in 2.4', 'all but 1 in 4,096')
    """
    if chance in (0, 1):
        return _("certain") if chance else _("impossible")
    if chance > Fraction(9, 10):
        return _("all but {share}", share=one_in(1 - chance))
    n = 1 / Fraction(chance)
    if n.denominator == 1:
        return _("1 in {n}", n=decimal(n, 0))
    return _("about 1 in {n}", n=decimal(n, 2 if n < 2 else 1 if n < 20 else 0))


def in_full(chance: Fraction) -> str:
    """Percent first, then "1 in N" and the exact fraction.

    >>> in_full(Fraction(91, 216))
    '42.1 % (about 1 in 2.4; 91/216)'
    """
    return f"{percent(chance)} ({one_in(chance)}; {chance})"


def columns(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Rows as a text table: the first `left` columns flush left, the others flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.ljust if index < left else str.rjust for index in range(len(widths))]
    lines = []
    for row in rows:
        cells = (pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
        lines.append("  ".join(map(in_order, cells)).rstrip())
    return "\n".join(lines)


def html_table(rows: Sequence[Sequence[str]], note: str = "", title: str = "") -> str:
    """Rows, the first of them the head, as a notebook shows them."""
    head = "".join(f"<th>{escape(cell)}</th>" for cell in rows[0])
    body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows[1:])
    above = f"<p><b>{escape(title)}</b></p>" if title else ""
    below = f"<p>{escape(note)}</p>" if note else ""
    table = f'<table style="margin-left:0"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
    return in_order(above + table + below)
