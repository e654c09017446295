"""The six faces of a die, and the words that people use for them."""

import unicodedata
from enum import StrEnum

from wizardprob.support.language import LANGUAGES, N_, InputError, _, current_language, either, quoted, record
from wizardprob.support.locales import ENGLISH


class Face(StrEnum):
    """A face of a die. It equals its English name: `Face.RED == "red"`."""

    RED = N_("red")
    YELLOW = N_("yellow")
    GREEN = N_("green")
    BLUE = N_("blue")
    WIZARD = N_("wizard")
    FOOL = N_("fool")

    @property
    def label(self) -> str:
        """The name in the current language."""
        return _(self.value)

    def __repr__(self) -> str:
        return repr(self.value)


Colour = Face
FACES = tuple(Face)
_BY_NAME: dict[str, Face] = {face: face for face in FACES}
COLOURS = (Face.RED, Face.YELLOW, Face.GREEN, Face.BLUE)


def _words_in(lang: str) -> dict[str, Face]:
    return {word: Face(face) for face, words in record(lang).face_words.items() for word in words.split()}


# The words of all languages are understood. Where two disagree, `parse_face` asks the current one first.
_OWN_WORDS = {lang: _words_in(lang) for lang in LANGUAGES}
WORDS = {word: face for lang in (*LANGUAGES, ENGLISH) for word, face in _OWN_WORDS[lang].items()}
MAX_TYPED = 1000


def plain(text: object) -> str:
    """Typed text in lower case, with ü as ue and every kind of dash as '-'."""
    if not isinstance(text, str):
        raise InputError(_("Text is needed here, not {given}.", given=quoted(text)))
    if len(text) > MAX_TYPED:
        raise InputError(_("That is too long: at most {limit} characters.", limit=MAX_TYPED))
    text = unicodedata.normalize("NFKC", text).casefold().replace("ü", "ue")
    shown = (char for char in text if unicodedata.category(char) != "Cf")
    return "".join("-" if char in "‐‒–—−" else char for char in shown).strip()


def parse_face(text: str) -> Face:
    """The face that a word or letter means, in any language."""
    if isinstance(text, str) and text in _BY_NAME:
        return _BY_NAME[text]
    word = plain(text)
    if meanings := record().unclear_words.get(word):
        faces = either(*(Face(face).label for face in meanings))
        words = either(*map(quoted, meanings.values()))
        raise InputError(
            _("{given} could be {faces}. Write {words}.", given=quoted(word), faces=faces, words=words)
        )
    if word not in WORDS:
        raise InputError(
            _(
                "{given} is not on the dice. Use red, yellow, green, blue, wizard or fool (r y g b w f).",
                given=quoted(text),
            )
        )
    return _OWN_WORDS[current_language()].get(word, WORDS[word])


def parse_colour(text: str) -> Colour:
    """The colour that a word or letter means, in any language."""
    if WORDS.get(plain(text)) not in COLOURS:
        raise InputError(_("{given} is not a colour. Use red, yellow, green or blue.", given=quoted(text)))
    return parse_face(text)
