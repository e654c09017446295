"""The language that users read, and the look-up of texts in it. English is the source and the fallback."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import SupportsFloat, TypeVar

from wizardprob.support.catalogue import Catalogue, CatalogueError, Message, parse_catalogue
from wizardprob.support.direction import in_order, without_controls
from wizardprob.support.locales import ENGLISH, LOCALE_FOLDER, RECORDS, Language, system_language

Option = TypeVar("Option")
LANGUAGES = tuple(RECORDS)
LANGUAGE_NAMES = {code: RECORDS[code].name for code in LANGUAGES}
_CONTENT = Path(__file__).parents[1] / "content"
_default = system_language()
_override: ContextVar[str | None] = ContextVar("language", default=None)
_added: dict[Path, dict[str, Catalogue]] = {}


class InputError(ValueError):
    """Something that a user gave cannot be used. The message says why, in the user's language."""

    def __str__(self) -> str:
        return in_order(super().__str__())

    def _render_traceback_(self) -> list[str]:
        """In a notebook the message stands alone: the lines of ours that led to it help no pupil."""
        return [f"InputError: {self}"]


def _checked(lang: str) -> str:
    if not isinstance(lang, str) or lang.lower() not in LANGUAGES:
        raise InputError(
            _("{given} is not a language here. Use {codes}.", given=quoted(lang), codes=either(*LANGUAGES))
        )
    return lang.lower()


def current_language() -> str:
    """The code of the language in use, such as 'de' or 'en'."""
    return _override.get() or _default


def record(lang: str | None = None) -> Language:
    """The name, marks and formats of a language, by default the current one."""
    return RECORDS[current_language() if lang is None else _checked(lang)]


def set_language(lang: str) -> None:
    """Show all results and messages in German ('de') or English ('en') from now on."""
    global _default
    _default = _checked(lang)


@contextmanager
def language(lang: str) -> Iterator[None]:
    """Use a language inside a `with` block only."""
    token = _override.set(_checked(lang))
    try:
        yield
    finally:
        _override.reset(token)


def localised(folder: Path, name: str) -> Path:
    """The file for the current language, or else the English one. `name` has {} for the code: '{}.md'."""
    own = folder / name.format(current_language())
    return own if own.exists() else folder / name.format(ENGLISH)


def catalogue_files(lang: str) -> list[Path]:
    """The package's catalogues for a language: those of its locale folder, and those of the lessons."""
    return sorted([*(LOCALE_FOLDER / lang).glob("*.po"), *_CONTENT.rglob(f"{lang}.po")])


def read_catalogue(path: Path) -> Catalogue:
    """The translations in one .po file."""
    try:
        return parse_catalogue(path.read_text("utf-8-sig"))
    except CatalogueError as error:
        line = error.line
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
    with language(ENGLISH if path in catalogue_files(current_language()) else current_language()):
        raise InputError(
            _("Line {line} of {name} cannot be read. A .po file in UTF-8 is needed.", line=line, name=path)
        )


def add_catalogues(folder: Path) -> None:
    """Also use a folder's `CODE.po` files, for the texts that the package does not translate itself."""
    paths = {lang: folder / f"{lang}.po" for lang in LANGUAGES}
    _added[folder.resolve()] = {lang: read_catalogue(path) for lang, path in paths.items() if path.is_file()}
    _catalogue.cache_clear()


@cache
def _catalogue(lang: str) -> Catalogue:
    merged: Catalogue = {}
    for catalogues in _added.values():
        merged |= catalogues.get(lang, {})
    for path in catalogue_files(lang):
        merged |= read_catalogue(path)
    return merged


@cache
def _plural_rule(lang: str) -> Callable[[int], int]:
    from gettext import c2py

    return c2py(RECORDS[lang].plural)


def _filled(translation: str | None, english: str, values: dict[str, object]) -> str:
    if not values:
        return translation or english
    try:
        return in_order((translation or english).format(**values))
    except (LookupError, ValueError):  # A translator's slip in a placeholder must not break the page.
        return in_order(english.format(**values))


def _translation(message: Message, form: int = 0) -> str | None:
    forms = _catalogue(current_language()).get(message, ())
    return forms[form] if form < len(forms) else None


def _(text: str, /, **values: object) -> str:
    """The text in the current language, with its {placeholders} filled."""
    return _filled(_translation(Message(text)), text, values)


def pgettext(context: str, text: str, /, **values: object) -> str:
    """Like `_`, for an English text with several meanings, which `context` tells apart."""
    return _filled(_translation(Message(text, context=context)), text, values)


def ngettext(singular: str, plural: str, count: SupportsFloat, /, **values: object) -> str:
    """Like `_`, in the form that fits `count`. That fills {n}, unless `n` is given.

    >>> ngettext("{n} die", "{n} dice", 1), ngettext("{n} die", "{n} dice", 1200, n="1,200")
    ('1 die', '1,200 dice')
    """
    size = abs(float(count))
    whole = int(size) if size.is_integer() else 2  # gettext knows whole numbers only; 1.5 takes a plural.
    translation = _translation(Message(singular, plural), _plural_rule(current_language())(whole))
    return _filled(translation, singular if whole == 1 else plural, {"n": count, **values})


def N_(text: str) -> str:
    """Mark a text for the catalogues; `_` translates it when it is shown."""
    return text


def either(*choices: str) -> str:
    """A list of choices in words.

    >>> either("a", "b", "c")
    'a, b or c'
    """
    *others, last = choices
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def quoted(given: object, limit: int = 40) -> str:
    """What a user gave, short and on one line, for a message."""
    text = without_controls(given if isinstance(given, str) else repr(given))
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    shown += "…" if len(text) > limit else ""
    return record().quotes.format(in_order(shown))


def not_possible(given: object) -> InputError:
    """The error for a value that is not on offer."""
    return InputError(_("{given} is not possible here.", given=quoted(given)))


def one_of(options: Iterable[Option], given: str) -> Option:
    """The option that is written as `given`."""
    for option in options:
        if str(option) == given:
            return option
    raise not_possible(given)
