"""The language that users read, and the look-up of German texts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("de", "en")
CATALOGUES = Path(__file__).parent / "locale" / "de"


class InputError(ValueError):
    """Something that a user gave cannot be used. The message says why, in the user's language."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook the message stands alone: the lines of ours that led to it help no pupil."""
        return [f"InputError: {self}"]


def _from_environment() -> str:
    names = ("WIZARDPROB_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), "")
    return "de" if setting.lower().startswith("de") else "en"


_default = _from_environment()
_override: ContextVar[str | None] = ContextVar("language", default=None)


def _checked(lang: str) -> str:
    if not isinstance(lang, str) or lang.lower() not in LANGUAGES:
        raise InputError(_("{given} is not a language here. Use de or en.", given=quoted(lang)))
    return lang.lower()


def current_language() -> str:
    """'de' or 'en'."""
    return _override.get() or _default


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


@cache
def catalogue(name: str) -> dict[str, str]:
    """English text to German text, from one catalogue."""
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{name}.po").open("rb") as file:
        return {
            str(message.id): str(message.string) for message in read_po(file) if message.id and message.string
        }


@cache
def _german(text: str) -> str:
    # Catalogues are read one by one, so that a quick command pays only for those it needs.
    for name in ("core", "cli", *sorted(path.stem for path in CATALOGUES.glob("*.po"))):
        if text in catalogue(name):
            return catalogue(name)[text]
    return text


def _(text: str, /, **values: object) -> str:
    """The text in the current language, with its {placeholders} filled."""
    text = _german(text) if current_language() == "de" else text
    return text.format(**values) if values else text


def N_(text: str) -> str:
    """Mark a text for the catalogues; `_` translates it when it is shown."""
    return text


def quoted(given: object, limit: int = 40) -> str:
    """What a user gave, short and on one line, for a message."""
    text = given if isinstance(given, str) else repr(given)
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    shown += "…" if len(text) > limit else ""
    return f"„{shown}“" if current_language() == "de" else f"'{shown}'"
