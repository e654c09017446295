"""The start page's dice. web/first-throw.js throws them, so they answer before any Python runs."""

from collections.abc import Collection

from markupsafe import Markup

from wizardprob.exact.odds import odds
from wizardprob.faces import FACES, Face
from wizardprob.support.figures import percent
from wizardprob.support.language import _, language, ngettext
from wizardprob.views.kit.dice import symbol
from wizardprob.views.kit.markup import h


def with_first_throw(html: str, tags: Collection[str], lang: str) -> Markup:
    """Finished prose, followed by the dice if its tags ask for them."""
    with language(lang):
        return Markup(html) + (_first_throw() if "dice" in tags else Markup())


def _die(face: Face) -> Markup:
    return h("span", symbol(face), role="img", aria_label=face.label, data_face=face)


def _first_throw() -> Markup:
    """Seven dice, a button, and for each number of reds a sentence with its exact chance."""
    reds = odds("red 1", joker="blue", policy="stand").face("red")
    sentences = [
        ngettext(
            "{n} red die. The chance of exactly that: {chance}.",
            "{n} red dice. The chance of exactly that: {chance}.",
            count,
            chance=percent(chance),
        )
        for count, chance in sorted(reds.items())
    ]
    lying = [FACES[index % len(FACES)] for index in range(len(sentences) - 1)]
    said = [h("span", sentence, hidden=True) for sentence in sentences]
    return h(
        "div.first-throw",
        h("div.tray", map(_die, lying)),
        h("p", said, h("span", _("How many will be red?")), role="status"),
        h("button", _("Throw the dice"), type="button"),
        h("template", map(_die, FACES)),
    )
