"""Reading gettext's .po files, with plurals and contexts, and with no library to load first."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_STRING = r'"([^"\\]*(?:\\.[^"\\]*)*)"'
_LINE = re.compile(rf"(msgctxt|msgid|msgid_plural|msgstr|msgstr\[\d\])?\s*{_STRING}")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


class Message(NamedTuple):
    """An English text as the code asks for it."""

    text: str
    plural: str | None = None
    context: str | None = None


Catalogue = dict[Message, tuple[str, ...]]  # a translation has one text for each plural form


class CatalogueError(ValueError):
    """A line of a catalogue cannot be read."""

    def __init__(self, line: int) -> None:
        super().__init__(f"line {line}")
        self.line = line


def parse_catalogue(text: str) -> Catalogue:
    r"""The finished translations of a .po file: not its header, nor empty, fuzzy or obsolete entries.

    >>> parse_catalogue('msgid "die"\nmsgid_plural "dice"\nmsgstr[0] "dé"\nmsgstr[1] "dés"')
    {Message(text='die', plural='dice', context=None): ('dé', 'dés')}
    """
    catalogue = {}
    for fields, is_fuzzy in _entries(text):
        forms = tuple(fields[keyword] for keyword in sorted(fields) if keyword.startswith("msgstr"))
        if fields["msgid"] and all(forms) and not is_fuzzy:
            catalogue[Message(fields["msgid"], fields.get("msgid_plural"), fields.get("msgctxt"))] = forms
    return catalogue


def _entries(text: str) -> Iterator[tuple[dict[str, str], bool]]:
    """Each entry's texts by keyword, and whether it is marked as fuzzy."""
    fields: dict[str, str] = {}
    keyword = ""
    is_fuzzy = next_is_fuzzy = False
    last = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(("#,", "#~")):
            next_is_fuzzy = line.startswith("#,") and "fuzzy" in line
        if not line or line.startswith("#"):
            continue
        found = _LINE.fullmatch(line)
        if not found or not (found[1] or fields):
            raise CatalogueError(number)
        if found[1] in ("msgctxt", "msgid") and keyword.startswith("msgstr"):
            yield fields, is_fuzzy
            fields = {}
        if not fields:
            is_fuzzy, next_is_fuzzy = next_is_fuzzy, False
        if found[1] in fields or (found[1] not in (None, "msgctxt", "msgid") and "msgid" not in fields):
            raise CatalogueError(number)
        keyword = found[1] or keyword
        fields[keyword] = fields.get(keyword, "") + _unescaped(found[2])
        last = number
    if keyword.startswith("msgstr"):
        yield fields, is_fuzzy
    elif fields:
        raise CatalogueError(last)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text) if "\\" in text else text
