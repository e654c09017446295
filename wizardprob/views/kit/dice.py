"""Dice on the screen. Each face has a symbol and a name as well as a colour."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from markupsafe import Markup

from wizardprob.faces import COLOURS, FACES, Face, parse_face
from wizardprob.rules import NUMBERS, Prediction
from wizardprob.support.language import _
from wizardprob.support.symbols import shapes
from wizardprob.views.kit.markup import h


@cache
def symbol(face: Face) -> Markup:
    """A face as an SVG that needs no style sheet. Screen readers skip it: put the name beside it."""
    return h("svg.wp-face", Markup(shapes(face)), viewBox="0 0 48 48", width=24, height=24, aria_hidden=True)


def face_name(face: Face, text: object = None) -> Markup:
    """A small symbol and the face's name, or some other text, for use in a line."""
    return h("span.wp-named", symbol(face), face.label if text is None else text)


def cell_name(cell: Prediction) -> Markup:
    """A prediction with its colour's symbol."""
    return face_name(cell.colour, str(cell))


def small_dice(faces: Iterable[Face]) -> Markup:
    """Dice at the size of text."""
    shown = list(faces)
    label = ", ".join(face.label for face in shown) or _("no dice")
    return h("span.wp-small-dice", map(symbol, shown), role="img", aria_label=label)


def die(face: Face | None, **attributes: object) -> Markup:
    """A large die with its name; None is one not yet thrown. With `data_do` it is a button."""
    picture = symbol(face) if face else h("span.wp-face.wp-blank", "?", aria_hidden=True)
    parts = picture, h("span.wp-die-name", face.label if face else Markup("&nbsp;"))
    if attributes.get("data_do"):
        return h("button.wp-die", parts, type="button", data_face=face, **attributes)
    return h("span.wp-die", parts, data_face=face, **attributes)


def dice_row(faces: Iterable[Face]) -> Markup:
    """Large dice."""
    return h("div.wp-dice", map(die, faces), role="group", aria_label=_("Dice"))


def face_keys(label: str, do: str, faces: Iterable[Face] = FACES, **attributes: object) -> Markup:
    """A key for each face."""
    keys = [die(face, data_do=do, data_value=face.value, **attributes) for face in faces]
    return h("div.wp-keys", keys, role="group", aria_label=label)


def dice_entry(faces: Sequence[Face], size: int, do: str) -> Markup:
    """Tap in `size` real dice, of which `faces` are there. The handler passes its value to `entered`."""
    slots = [
        die(face, data_do=do, data_value=index, aria_label=_("Take back {face}", face=face.label))
        for index, face in enumerate(faces)
    ]
    blanks = [die(None)] * (size - len(faces))
    status = _("{done} of {size} dice. Tap one to take it back.", done=len(faces), size=size)
    return h(
        "div.wp-stack.wp-entry",
        h("div.wp-dice", slots, blanks, role="group", aria_label=_("Dice")),
        face_keys(_("Tap what fell"), do, disabled=len(faces) >= size),
        h("p.wp-small", status if faces else _("Tap what fell")),
    )


def entered(faces: Sequence[Face], value: str, size: int) -> tuple[Face, ...]:
    """The dice after a tap in `dice_entry`: one more, or one taken back."""
    if value.isdecimal():
        return tuple(face for index, face in enumerate(faces) if index != int(value))
    return (*faces, parse_face(value))[:size]


def cell_grid(label: str, cell: Callable[[Prediction], object], *more_rows: object) -> Markup:
    """The sheet's four colours by five numbers, with what `cell` gives for each."""
    head = h("tr", h("td"), [h("th", number, scope="col") for number in NUMBERS])
    rows = [grid_row(colour, [cell(Prediction(colour, number)) for number in NUMBERS]) for colour in COLOURS]
    return h("table.wp-grid", h("thead", head), h("tbody", rows, more_rows), aria_label=label)


def grid_row(face: Face, cells: Iterable[object]) -> Markup:
    """One row of `cell_grid`."""
    name = h("th", symbol(face), h("span", face.label), scope="row")
    return h("tr", name, [h("td", cell) for cell in cells], data_face=face)


def cell_button(cell: Prediction, do: str, *content: object, **attributes: object) -> Markup:
    """A cell of `cell_grid` to tap. It sends `cell.key`, and shows its number unless given content."""
    shown = (h("span.wp-hidden", f"{cell}: "), content) if content else cell.number
    settings = {"aria_label": None if content else str(cell), **attributes}
    return h("button.wp-cell", shown, type="button", data_do=do, data_value=cell.key, **settings)
