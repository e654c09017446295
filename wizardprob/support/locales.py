"""The record of each language, from `locale/CODE/language.json`, and the language of the system."""

import json
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

LOCALE_FOLDER = Path(__file__).parents[1] / "locale"
ENGLISH = "en"


class Language(NamedTuple):
    """How one language writes. What its record leaves out is as in English."""

    code: str  # the name of its folder
    name: str  # in the language itself
    plural: str  # gettext's formula, which gives the index of the form for a number n
    quotes: str  # with {} for the quoted text
    decimal_mark: str
    group_mark: str  # between thousands
    csv_separator: str  # the one that a spreadsheet program in this language expects
    binomial: str  # a binomial coefficient in plain text, with {n} and {k}
    column_vectors: bool  # whether schoolbooks write a step of a Markov chain as M · v, and not as v · M
    face_words: Mapping[str, str]  # for each face, the words that may be typed, in lower case
    unclear_words: Mapping[str, Mapping[str, str]]  # a word, the faces it could mean, and what to write


def _records() -> dict[str, Language]:
    paths = sorted(LOCALE_FOLDER.glob("*/language.json"))
    given = {path.parent.name: json.loads(path.read_bytes()) for path in paths}
    return {code: Language(code, **(given[ENGLISH] | fields)) for code, fields in given.items()}


RECORDS = _records()


def system_language() -> str:
    """The code of the language that the environment asks for, or else Windows or macOS; else English."""
    names = ("WIZARDPROB_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), None)
    for wanted in [setting] if setting else _preferences():
        first_word = re.split("[-_.@]", wanted.strip().casefold())[0]
        for record in RECORDS.values():
            if first_word in (record.code, record.name.casefold()):
                return record.code
    return ENGLISH


def _preferences() -> list[str]:
    """The languages chosen in the settings of Windows or macOS, which need set no variable."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib
        from xml.parsers.expat import ExpatError

        try:
            settings = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(plistlib.loads(settings)["AppleLanguages"])
        except (OSError, ValueError, KeyError, RuntimeError, ExpatError):
            return []
    return []
