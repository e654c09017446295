"""Buttons, choices and fields. `do="name"` calls the panel's method `do_name`."""

from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup

from wizardprob.support.figures import decimal
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h

MEGABYTE = 1_000_000


def button(
    label: object, do: str, value: object = None, *, kind: str = "plain", once: bool = False, **more: object
) -> Markup:
    """A 'plain', 'primary' or 'quiet' button. With `once`, a double tap counts as one."""
    selector = f"button.wp-button.wp-{kind}"
    return h(selector, label, type="button", data_do=do, data_value=_sent(value), data_once=once, **more)


def _sent(value: object) -> str | None:
    return None if value is None else str(value)


def _options(do: str, options: Mapping[Any, object], chosen: object) -> list[Markup]:
    return [
        h("button", text, type="button", data_do=do, data_value=str(value), aria_pressed=value == chosen)
        for value, text in options.items()
    ]


def choice(
    label: str, do: str, options: Mapping[Any, object], chosen: object, *, bare: bool = False
) -> Markup:
    """One of a few, as a row of buttons. `bare` leaves the label to screen readers."""
    row = h("div.wp-choice", _options(do, options, chosen), role="group", aria_label=label)
    return row if bare else h("div.wp-field", h("span.wp-label", label), row)


def tabs(label: str, do: str, options: Mapping[Any, object], chosen: object) -> Markup:
    """A row of tabs. The panel draws the chosen one's content below it."""
    return h("div.wp-tabs", _options(do, options, chosen), role="group", aria_label=label)


def labelled(label: str, control: Markup, bare: bool = False) -> Markup:
    """A control with its label. `bare` leaves that to screen readers."""
    return h("label.wp-field", h("span.wp-hidden" if bare else "span.wp-label", label), control)


def select(
    label: str,
    name: str,
    options: Mapping[Any, object],
    chosen: object,
    *,
    do: str | None = None,
    bare: bool = False,
) -> Markup:
    """A drop-down list."""
    items = [h("option", text, value=str(value), selected=value == chosen) for value, text in options.items()]
    return labelled(label, h("select", items, name=name, data_change=do), bare)


def field(
    label: str, name: str, value: object = "", *, do: str | None = None, bare: bool = False, **more: object
) -> Markup:
    """A line of text. Every action carries it in `event.fields[name]`; `do` is called when it was changed."""
    settings = {"type": "text", "autocomplete": "off", "spellcheck": "false", **more}
    return labelled(label, h("input", name=name, value=str(value), data_change=do, **settings), bare)


def text_area(label: str, name: str, value: str = "", *, rows: int = 4, **more: object) -> Markup:
    """Several lines of text."""
    # HTML drops one newline after the opening tag.
    return labelled(label, h("textarea", "\n", value, name=name, rows=rows, spellcheck="false", **more))


def slider(label: str, name: str, value: float, *, unit: str = "", **limits: object) -> Markup:
    """A slider with `min`, `max` and `step`, which shows its value while it is dragged."""
    control = h("input", type="range", name=name, value=value, **limits)
    return labelled(label, h("span.wp-slider", control, h("output", value, data_unit=unit, aria_hidden=True)))


def checkbox(label: object, name: str, checked: bool, *, do: str | None = None) -> Markup:
    """A tick box. Its value is 'on' or ''."""
    box = h("input", type="checkbox", name=name, checked=checked, data_change=do)
    return h("label.wp-check", box, h("span", label))


def form(do: str, *children: object, submit: str, value: object = None, below: object = None) -> Markup:
    """Fields with a button, which the Enter key presses too."""
    send = h("button.wp-button.wp-primary", submit, type="submit")
    return h("form.wp-form", children, send, below, data_submit=do, data_value=_sent(value), novalidate=True)


def upload(label: str, do: str, *, multiple: bool = False, limit: int = MEGABYTE) -> Markup:
    """A button that sends files, as `event.files`. The browser refuses more than `limit` bytes in all.

    It names no file types, since iOS greys out those that it does not know. The readers check the content.
    """
    refusal = _("That is too large: at most {size} MB can be uploaded here.", size=_megabytes(limit))
    chooser = h(
        "input.wp-hidden",
        type="file",
        multiple=multiple,
        data_upload=do,
        data_limit=limit,
        data_refusal=refusal,
    )
    return h("label.wp-button.wp-plain", chooser, label)


def _megabytes(size: int) -> str:
    return decimal(size / MEGABYTE, 0 if size % MEGABYTE == 0 else 1)


def copy_button(label: str, text: str) -> Markup:
    """A button that copies text. It needs no kernel."""
    return h("button.wp-button.wp-plain", label, type="button", data_copy=text, data_done=_("Copied"))


def share_button(label: str, name: str, text: str) -> Markup:
    """A button that hands a text file to the device's share sheet. It is seen only where there is one."""
    return h("button.wp-button.wp-primary", label, type="button", data_share=text, data_name=name)


def link_button(label: str, address: str, **more: object) -> Markup:
    """A link that looks like a button."""
    return h("a.wp-button.wp-plain", label, href=address, **more)


def details(summary: object, *children: object, key: str, open: bool = False) -> Markup:
    """A section that folds, and stays as the user left it."""
    body = h("div.wp-stack", children)
    return h("details.wp-details", h("summary", summary), body, data_key=key, open=open)


def note(*children: object, kind: str = "info") -> Markup:
    """A box of the kind 'info', 'good', 'warn' or 'bad'."""
    return h(f"div.wp-note.wp-{kind}", children)


def row(*children: object) -> Markup:
    """Pieces side by side, wrapped where they do not fit."""
    return h("div.wp-row", children)


def stack(*children: object) -> Markup:
    """Pieces below each other."""
    return h("div.wp-stack", children)


def columns(*children: object) -> Markup:
    """Equal columns on a wide screen, a stack on a phone."""
    return h("div.wp-columns", children)


def fine_print(*children: object) -> Markup:
    """What a figure assumes, in small type."""
    return h("p.wp-small", children)


def data_table(label: str, head: list[object], rows: list[list[object]]) -> Markup:
    """A table whose first column names the rows. If it is too wide, it scrolls by itself."""
    body = [h("tr", h("th", name, scope="row"), [h("td", cell) for cell in rest]) for name, *rest in rows]
    return scrolling(label, h("table.wp-table", table_head(head), h("tbody", body)))


def table_head(headings: Iterable[object]) -> Markup:
    """The row that names a table's columns."""
    return h("thead", h("tr", [h("th", heading, scope="col") for heading in headings]))


def scrolling(label: str, table: Markup) -> Markup:
    """A box in which a wide table scrolls by itself, also by the keyboard."""
    return h("div.wp-scroll", table, role="group", aria_label=label, tabindex=0)
