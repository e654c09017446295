"""How a class's throws come in: the grid for called totals, the uploads, and the list of what is counted."""

from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.classroom.data.grid import MAX_DIGITS, MAX_GROUPS, Grid, call, group_name
from wizardprob.classroom.data.headers import ordinary_dice
from wizardprob.classroom.data.overlap import overlaps
from wizardprob.classroom.data.sources import amount
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN
from wizardprob.state.class_throws import ClassThrows, ListedSource
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import symbol
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MAX_UPLOAD


def grid_form(grid: Grid) -> Markup:
    """A row of six fields for each group. The field of a face in the third row is named like "red2"."""
    faces = [h("th", symbol(face), h("span", face.label), scope="col") for face in FACES]
    group, total = (h("th", h("span", text), scope="col") for text in (_("Group"), _("Sum")))
    rows = [_grid_row(index, cells) for index, cells in enumerate(grid)]
    return join(
        c.fine_print(
            _(
                "Each group calls how often each face fell in all its throws. "
                "A row counts once all six are in, zeros too."
            )
        ),
        h("table.wp-calls", h("thead", h("tr", group, faces, total)), h("tbody", rows)),
        c.row(c.button(_("One more group"), "more", kind="quiet", disabled=len(grid) >= MAX_GROUPS)),
        c.fine_print(ordinary_dice()),
    )


def _grid_row(index: int, cells: Sequence[str]) -> Markup:
    counts, problem = call(cells)
    fields = [
        c.field(
            f"{group_name(index)}, {face.label}",
            f"{face}{index}",
            cell,
            do="total",
            bare=True,
            inputmode="numeric",
            maxlength=MAX_DIGITS,
        )
        for face, cell in zip(FACES, cells, strict=True)
    ]
    total = [sum(counts) if counts else "…" * any(cells), " ⚠" * bool(problem)]
    return h("tr", h("th", index + 1, scope="row"), [h("td", field) for field in fields], h("td", total))


def upload_form() -> Markup:
    """The button for files, and the field for a pasted table."""
    example = ";".join(face.label for face in FACES) + "\n2;1;0;1;2;1"
    return join(
        c.fine_print(
            _(
                "A row is one throw of {dice} dice, with a column for each face. Frequency tables and lists "
                "of results do as well. You see what was read before it is counted.",
                dice=PLAIN.dice,
            )
        ),
        c.row(
            c.upload(_("Upload CSV or xlsx files"), "upload", multiple=True, limit=MAX_UPLOAD),
            c.button(_("Download an empty table"), "template", kind="quiet"),
        ),
        c.text_area(_("Or paste a table, with its header"), "pasted", placeholder=example),
        c.row(c.button(_("Read the pasted table"), "paste", once=True)),
    )


def repeats(throws: ClassThrows) -> Markup:
    """Which throws seem to have come in twice, with the ways to decide each case."""
    held = throws.repeats() if throws.held else {}
    waiting = [
        h(
            "li",
            h("span", held[item.key].warning, " ", _("{name} is not counted yet.", name=item.source.name)),
            c.row(c.button(_("Count that"), "count_group", item.key, once=True), _remove_button(item, True)),
        )
        for item in throws.items
        if item.key in held
    ]
    items = throws.counted
    cases = [
        h("li", h("span", overlap.warning), _remove_button(items[overlap.index], with_name=True))
        for overlap in overlaps([item.source for item in items])
    ]
    heading = h("p", h("b", _("Some throws seem to be counted twice. That would falsify the result.")))
    return join(
        c.note(h("ul.wp-overlaps", waiting), kind="warn") if waiting else None,
        c.note(c.stack(heading, h("ul.wp-overlaps", cases)), kind="warn") if cases else None,
    )


def source_list(
    items: Sequence[ListedSource], removed: Sequence[ListedSource], notes: Sequence[str]
) -> Markup | None:
    """All that is counted, each with a button that removes it, and what was left out."""
    if not (items or removed):
        return None
    rows = [
        h(
            "li",
            h("span", h("b", item.source.name), " ", h("small", amount(sum(item.source.counts)))),
            _remove_button(item),
        )
        for item in items
    ]
    rows += [
        h(
            "li",
            h("span.wp-small", _("Removed: {name}", name=item.source.name)),
            c.button(_("Undo"), "put_back", item.key, kind="quiet", once=True),
        )
        for item in removed
    ]
    remarks = c.note(h("ul.wp-remarks", [h("li", note) for note in notes])) if notes else None
    return c.stack(remarks, h("h3", _("What is counted")), h("ul.wp-sources", rows))


def _remove_button(item: ListedSource, with_name: bool = False) -> Markup:
    spoken = _("Remove: {name}", name=item.source.name)
    if with_name:
        return c.button(spoken, "remove", item.key, once=True)
    return c.button(_("Remove"), "remove", item.key, kind="quiet", once=True, aria_label=spoken)
