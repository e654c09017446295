"""A written exercise's variables, and the combinations of their values that become its variants."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Annotated, NamedTuple

from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.classroom.marking.functions import with_arguments_parted
from wizardprob.classroom.marking.tokens import MAX_LENGTH, cleaned
from wizardprob.classroom.written.formulas import (
    NAME,
    Value,
    Values,
    holds,
    names_in,
    number_text,
    plain_value,
    result_of,
    value_of,
    working_of,
)
from wizardprob.support.language import InputError, _, language, quoted
from wizardprob.support.records import Within

LONGEST_NAME = 20
_MOST_DRAWS = 1000
_PATIENCE = 250  # draws in a row that may bring nothing new

Line = Annotated[str, Within(0, MAX_LENGTH)]


class Variable(NamedTuple):
    """A name, and its values as they were typed: a list, a range, or a formula in the variables before it."""

    name: Annotated[str, Within(0, LONGEST_NAME)]
    values: Line


class FieldError(InputError):
    """A fault in one field of the form, such as 'working' or 'variable.2'."""

    def __init__(self, field: str, cause: object) -> None:
        super().__init__(str(cause))
        self.field = field


@lru_cache(maxsize=64)
def combinations(variables: Sequence[Variable], conditions: str, lang: str) -> list[Values]:
    """Up to 60 different ones that meet the conditions. The same input always gives the same."""
    luck, found, idle = Random(0), dict[tuple[Value, ...], Values](), 0
    with language(lang):
        for _draw in range(_MOST_DRAWS):
            values = _drawn(variables, conditions, luck)
            is_new = values is not None and tuple(values.values()) not in found
            if values is not None:
                found[tuple(values.values())] = values
            idle = 0 if is_new else idle + 1
            if len(found) == VARIANTS or (found and idle == _PATIENCE):
                break
        if not found:
            raise FieldError("conditions", _("These values never or hardly ever meet the conditions."))
    return list(found.values())


def _drawn(variables: Sequence[Variable], conditions: str, luck: Random) -> Values | None:
    values: dict[str, Value] = {}
    for index, (name, text) in enumerate(variables):
        if not (name + text).strip():
            continue
        try:
            name = _checked(name.strip("{} "), values)
            values[name] = _one_of(text, values, luck.random())
        except InputError as error:
            raise FieldError(f"variable.{index}", error) from None
    try:
        return values if holds(conditions, values) else None
    except InputError as error:
        raise FieldError("conditions", error) from None


def _checked(name: str, earlier: Values) -> str:
    if not re.fullmatch(NAME, name) or cleaned(name) != name:
        raise InputError(_("Name the variable with a letter or a word, such as n."))
    if name in earlier:
        raise InputError(_("There is a variable {given} already.", given=quoted(name)))
    return name


def _one_of(text: str, earlier: Values, share: float) -> Value:
    """The value that lies at a share of the way through all of them."""
    entries = _entries(text)
    how = _("Give the values, such as 3 to 8 or 2; 5; 10.")
    if not entries:
        raise InputError(how)
    if "…" in entries:
        return _in_range(entries, earlier, share)
    entry = entries[int(share * len(entries))]
    are_words = not re.search("[0-9]", text) and not earlier.keys() & names_in(text)
    if are_words and len(entries) > 1:
        return Value(entry)
    try:
        return earlier.get(entry) or value_of(entry, earlier, with_functions=False)
    except InputError as error:
        raise InputError(f"{error} {how}") from None


@lru_cache(maxsize=256)
def _entries(text: str) -> tuple[str, ...]:
    text = with_arguments_parted(cleaned(text)).strip("{}")
    text = re.sub(r"(?i)^(?:from|von) ", "", text)
    text = re.sub(r"^([0-9.,]+ ?%?) ?- ?([0-9.,]+ ?%?)$", r"\1…\2", text)
    text = re.sub(r"(?i),? ?(?:…| to | bis ),?", ";…;", text)
    return tuple(entry.strip() for entry in re.split(r";|,\s| (?:or|oder) ", text) if entry.strip())


def _in_range(entries: Sequence[str], earlier: Values, share: float) -> Value:
    """Of 'first … last' in steps of their last digit, or of 'first; second; …; last'."""
    how = _("Write a range like 3 to 8, or with its step like 10; 20; …; 50.")
    if entries.count("…") > 1 or len(entries) < 3 or entries[-2] != "…":
        raise InputError(how)
    try:
        workings = [working_of(entry, earlier, with_functions=False) for entry in entries if entry != "…"]
    except InputError as error:
        raise InputError(f"{error} {how}") from None
    results = [result_of(working) for working in workings]
    *first, last = (result.value for result in results)
    scale = 100 if workings[0].endswith("%") else 1
    step = first[1] - first[0] if len(first) > 1 else min(map(_last_digit, workings)) / scale
    is_even = all(number == first[0] + place * step for place, number in enumerate(first))
    if step <= 0 or not is_even or (last - first[0]) % step:
        raise InputError(how)
    if last < first[-1]:
        raise InputError(_("The range from {low} to {high} is empty.", low=workings[0], high=workings[-1]))
    number = first[0] + step * int(share * (1 + (last - first[0]) // step))
    text = number_text(number * scale, as_decimal=any(result.rounded for result in results))
    return plain_value(text + "%" * (scale > 1))


def _last_digit(working: str) -> Fraction:
    """What it counts: a tenth in 0.3, a sixth in 5/6, and otherwise one."""
    found = re.fullmatch(r"-?[0-9]+(?:\.([0-9]+)|/([0-9]+))%?", working)
    if not found:
        return Fraction(1)
    return Fraction(1, 10 ** len(found[1]) if found[1] else int(found[2]))
