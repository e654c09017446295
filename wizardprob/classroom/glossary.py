"""The terms that the lessons use, each with its meaning and an example, from `content/glossary/CODE.toml`."""

import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wizardprob.classroom.lessons.folder import CONTENT
from wizardprob.support.language import _, localised


class Term(NamedTuple):
    """Its texts are plain. They say nothing about the game's chances, since pupils are to guess those."""

    section: str
    key: str  # the same in each language
    name: str
    meaning: str
    example: str
    forms: Sequence[str] = ()  # inflections and other names. Any may also begin with a capital
    only_in_bold: Sequence[str] = ()  # everyday words, which mean the term only where a text defines it

    @property
    def in_any_text(self) -> list[str]:
        """The words that always mean this term."""
        return [form for form in (self.name, *self.forms) if form not in self.only_in_bold]


def glossary() -> Sequence[Term]:
    """All terms, in the current language."""
    return _terms_in(localised(CONTENT / "glossary", "{}.toml"))


@cache
def _terms_in(path: Path) -> Sequence[Term]:
    sections = tomllib.loads(path.read_text("utf-8"))
    return [Term(name, key, **fields) for name, terms in sections.items() for key, fields in terms.items()]


def section_text(section: str) -> str:
    """A section's terms as Markdown, in alphabetical order."""
    terms = [term for term in glossary() if term.section == section]
    terms.sort(key=lambda term: unicodedata.normalize("NFD", term.name.casefold()))
    label = _("Example:")
    return "\n\n".join(f"**{term.name}**  \n{term.meaning}  \n*{label}* {term.example}" for term in terms)
