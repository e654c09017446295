"""How figures are written: percent, fraction and "1 in N", with the language's marks."""

from fractions import Fraction
from math import log10

from wizardprob.support.language import _, record

Number = Fraction | float
_MOST_DIGITS = 4
_LARGEST_N = 10**18
_LONGEST_DENOMINATOR = 10**60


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


def in_halves(points: Fraction) -> str:
    """Marks, with a decimal only for a half."""
    return decimal(points, 0 if points.denominator == 1 else 1)


def with_point(value: Fraction, places: int) -> str:
    """A decimal of at most so many places, as a program reads it in any language.

    >>> with_point(Fraction(-1, 8000), 6), with_point(Fraction(1200), 0)
    ('-0.000125', '1200')
    """
    whole, part = divmod(int(abs(value) * 10**places), 10**places)
    return "-" * (value < 0) + (f"{whole}.{part:0{places}}" if places else str(whole))


def unbroken(text: str) -> str:
    """A text in which no line breaks between a number and its percent sign."""
    return text.replace(" %", "\N{NO-BREAK SPACE}%")
