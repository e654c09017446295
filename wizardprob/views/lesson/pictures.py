"""A lesson's pictures on the screen. Those that are SVG come from `views/drawings`."""

from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import (
    DiceRow,
    Figures,
    Picture,
    Table,
    TwoDice,
)
from wizardprob.faces import FACES, Face
from wizardprob.views.drawings import illustration_of
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import dice_row, symbol
from wizardprob.views.kit.figures import figure, figures
from wizardprob.views.kit.markup import h
from wizardprob.views.lesson.part import Part, PartGroup


@lru_cache(maxsize=128)
def drawn_once(make: Callable[[], Picture], _lang: str) -> Markup:
    """A lesson's picture, which is the same for every pupil."""
    return drawn(make())


class PicturePanel(Part):
    """A picture that gives nothing away, and so is the same for every pupil."""

    def __init__(self, group: PartGroup, make: Callable[[], Picture]) -> None:
        self.make = make
        super().__init__(group)

    def render(self) -> Markup:
        return h("div.wp-lesson", drawn_once(self.make, self.lang))


def drawn(picture: Picture) -> Markup:
    """A picture as HTML."""
    if illustration := illustration_of(picture):
        return illustration.on_screen()
    match picture:
        case str():
            return c.fine_print(picture)
        case DiceRow():
            return dice_row(picture.faces)
        case TwoDice():
            return _captioned(_two_dice(picture.face), picture.caption)
        case Table():
            return _captioned(_table(picture), picture.caption)
        case Figures():
            return figures([figure(text, label) for label, text in picture.by_label.items()])
    raise TypeError(f"{picture!r} is not a picture.")


def _captioned(content: Markup, caption: str) -> Markup:
    return h("figure.wp-picture", content, h("figcaption", caption)) if caption else content


def _two_dice(counted: Face) -> Markup:
    def head(face: Face, scope: str) -> Markup:
        return h("th", symbol(face), h("span.wp-hidden", face.label), scope=scope)

    def cell(*pair: Face) -> Markup:
        return h("td", pair.count(counted), data_reds=pair.count(counted))

    rows = [h("tr", head(first, "row"), [cell(first, second) for second in FACES]) for first in FACES]
    return h("table.wp-pairs", h("tbody", h("tr", h("td"), [head(face, "col") for face in FACES]), rows))


def _table(table: Table) -> Markup:
    head, *rows = table.rows
    body = []
    for row, (name, *cells) in enumerate(rows):
        marked = [h("td", cell, data_marked=table.marked(row, column)) for column, cell in enumerate(cells)]
        body.append(h("tr", h("th", name, scope="row"), marked))
    top = h("tr", [h("th", cell, scope="col") if cell != "" else h("td") for cell in head])
    whole = h("table.wp-table.wp-tight", h("thead", top), h("tbody", body))
    return c.scrolling(table.label, whole)
