"""The six faces of a die, and the words that people use for them."""

import unicodedata
from enum import StrEnum

from wizardprob.language import N_, InputError, _, current_language, quoted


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
COLOURS = (Face.RED, Face.YELLOW, Face.GREEN, Face.BLUE)

_SPELLINGS = {
    Face.RED: "r red reds rot rote roter rotes roten",
    Face.YELLOW: "y yellow yellows ge gelb gelbe gelber gelbes gelben",
    Face.GREEN: "g green greens gr gruen gruene gruener gruenes gruenen grun",
    Face.BLUE: "b blue blues blau blaue blauer blaues blauen",
    Face.WIZARD: "w z j wizard wizards zauberer joker jokers",
    Face.FOOL: "f n fool fools narr narren",
}
WORDS = {word: face for face, words in _SPELLINGS.items() for word in words.split()}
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
    """The face that a word or letter means, in either language."""
    if isinstance(text, Face):
        return text
    word = plain(text)
    if word == "g" and current_language() == "de":
        raise InputError(_("'g' could be Gelb or Grün. Write 'ge' or 'gr'."))
    if word not in WORDS:
        raise InputError(
            _(
                "{given} is not on the dice. Use red, yellow, green, blue, wizard or fool (r y g b w f).",
                given=quoted(text),
            )
        )
    return WORDS[word]


def parse_colour(text: str) -> Colour:
    """The colour that a word or letter means, in either language."""
    if WORDS.get(plain(text)) not in COLOURS:
        raise InputError(_("{given} is not a colour. Use red, yellow, green or blue.", given=quoted(text)))
    return parse_face(text)
