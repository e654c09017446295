"""What all printed pages share."""

import re

from markupsafe import Markup

from wizardprob.classroom.data.words import PIPS
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.parts import Guess
from wizardprob.classroom.links import qr_image
from wizardprob.rules import PLAIN
from wizardprob.support.language import _, current_language
from wizardprob.views.kit.dice import face_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.scripts import static

Document = tuple[str, str]  # a file name, and HTML that needs no other file
_TERM = r"(?:H₀:[ ]|ln[ ])?[^ <]++"
_LINK = r"[ ](?:[=≈≠≤≥+−·×/:±∪∩|-]|&lt;|&gt;)[ ] | (?<=[0-9…%];)[ ](?=[0-9…])"  # also within {3; …; 9}
_FORMULA_OR_TAG = re.compile(
    rf"""(?P<mathml><math\b.*?</math>(?:<wbr><math\b.*?</math>)*) | <svg\b.*?</svg> | <[^>]*>
       | (?<![^ >])(?P<typed>{_TERM}(?:(?:{_LINK}){_TERM})+)""",
    re.VERBOSE | re.DOTALL,
)


def document(name: str, pages: object) -> Document:
    """Pages as a file of that name."""
    head = h(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        h("title", name),
        h("style", Markup(static("worksheets.css") + static("answers.css"))),
    )
    button = h("button", _("Print, or save as PDF"), type="button", onclick="print()")
    body = h("body", button, _with_whole_formulas(join(pages)))
    return f"{name}.html", "<!doctype html>" + str(h("html", head, body, lang=current_language()))


def _with_whole_formulas(pages: Markup) -> Markup:
    """Each formula in an element of its own, which breaks only if it is longer than a whole line."""

    def whole(found: re.Match[str]) -> str:
        return f'<span class="whole">{found[0]}</span>' if found["mathml"] or found["typed"] else found[0]

    return Markup(_FORMULA_OR_TAG.sub(whole, re.sub(" (?=[%€])", "\xa0", pages)))


def page_head(title: str, subtitle: str, url: str | None = None) -> Markup:
    """The top of a page, with the QR code of `url`."""
    code = h("img", src=qr_image(url), alt=url) if url else None
    return h("header", h("div", h("h1", title), h("p", subtitle)), code)


def blanks(*labels: str) -> Markup:
    """A line on which to write a name and the like."""
    return h("p.blanks", [(f"{label}: ", h("span.blank"), " ") for label in labels])


def row(*cells: object, cell: str = "td") -> Markup:
    """A row of a table."""
    return h("tr", [h(cell, content) for content in cells])


def guess_first(guess: Guess) -> Markup:
    """A question with boxes to tick, or a blank for a percentage."""
    options = [(h("span.option", "☐ ", option), " ") for option in guess.options]
    return h("p", h("b", _("Guess first.")), " ", guess.question, " ", options or h("span.blank") + " %")


def warm_up(lesson: LessonFolder) -> Markup:
    """The task with which a lesson begins. The package's are done with dice."""
    lead = _("With real dice.") if lesson.number else _("Experiment.")
    return h("p", h("b", lead), " ", lesson.plan().warm_up)


def the_game() -> str:
    """The rules in brief."""
    return _(
        "The game: you predict a colour and a number. The Seer throws {dice} dice and may rethrow any of "
        "them, in at most {throws} throws. Wizards count as the colour that the Seer names. A hit is "
        "exactly your number, and scores that many points; a miss costs the difference.",
        dice=PLAIN.dice,
        throws=PLAIN.throws,
    )


def dice_key() -> Markup:
    """Which pips of an ordinary die stand for which face."""
    faces = [(" ", face_name(face, f"{pips} = {face.label}")) for pips, face in PIPS.items()]
    return h("footer", h("span", _("Ordinary dice work too:")), faces)
