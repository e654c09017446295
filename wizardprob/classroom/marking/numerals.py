"""How numbers are written: with marks for decimals and thousands, recurring, or in words."""

import re
from functools import partial

from wizardprob.classroom.marking.reading import several_readings
from wizardprob.classroom.marking.vocabulary import vocabulary
from wizardprob.support.language import InputError, _, quoted

_LONGEST_PERIOD = 3  # that is offered, where '0.2777 recurring' does not say which digits recur
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?!\2)([.,]\d+)?")
_OVERLINED = re.compile(r"(?<=[0-9.,])[0-9] ?[\u0304\u0305\u0307](?:[0-9]*[\u0304\u0305\u0307])*")


def without_doubt(text: str, decimal_mark: str) -> str:
    """A text with each period in brackets. A number that has several readings raises `Doubt`.

    Either mark may stand before decimals. So the one that the language has for thousands leaves 1,296 open.
    """
    text = _OVERLINED.sub(lambda digits: f"({re.sub('[^0-9]', '', digits[0])})", text)
    periods = "|".join(vocabulary().periods)
    recurring = rf"(?<![0-9])([0-9]+[.,])([0-9]*)[ -]?(\()?(?:{periods})(?![^\W\d])(?(3)\))"
    text = re.sub(rf"{recurring}(?: ?([0-9]+))?", partial(_with_period, text), text, flags=re.IGNORECASE)
    other = re.escape("," if decimal_mark == "." else ".")
    open_number = rf"(?<![0-9.,])([1-9][0-9]{{0,2}}){other}([0-9]{{3}})(?![.,]?[0-9]| ?%|[…(]|[eE][-+0-9])"
    if number := re.search(open_number, text):
        texts = (re.sub(open_number, rf"\1{mark}\2", text) for mark in ("", decimal_mark))
        raise several_readings(number[0], *texts)
    return text


def _with_period(text: str, match: re.Match[str]) -> str:
    units, decimals, _bracket, period = match.groups()
    if period or len(set(decimals)) == 1:
        return f"{units}{decimals}({period})" if period else f"{units}({decimals[0]})"
    lengths = range(1, min(len(decimals), _LONGEST_PERIOD) + 1)
    numbers = (f"{units}{decimals[:-length]}({decimals[-length:]})" for length in lengths)
    raise several_readings(match[0], *(text.replace(match[0], number) for number in numbers))


def digits_of(number: str) -> str:
    """A number without marks for thousands, and with a point for decimals.

    >>> digits_of("1.234.567,5"), digits_of("279 936"), digits_of(",25")
    ('1234567.5', '279936', '0.25')
    """
    digits = re.sub("[ ']", "", number)
    if digits.count(".") + digits.count(",") > 1:
        if not (groups := _GROUPED.fullmatch(digits)):
            raise InputError(_("{given} has more than one decimal mark.", given=quoted(number)))
        digits = groups[1].replace(groups[2], "") + (groups[3] or "")
    return "0" * (digits[0] in ".,") + digits.replace(",", ".")


def number_word(phrase: str) -> tuple[str, str] | None:
    """The kind and the digits of the number that some folded words spell, if they do.

    >>> number_word("thirty five"), number_word("hundert"), number_word("twenty-sevenths")
    (('number', '35'), ('multiple', '100'), ('part', '27'))
    """
    known, word = vocabulary(), re.sub("[ -]", "", phrase)
    for kind, table in ("number", known.numbers), ("multiple", known.multiples), ("part", known.parts):
        if word in table and (kind == "number" or " " not in phrase):
            return kind, str(table[word])
    return None
