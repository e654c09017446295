"""Lists of what the store holds: open a thing, delete it, undo that, or clear the device."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError, _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h


def reference(entry: Entry) -> str:
    """The value of a button that means this entry."""
    return f"{entry.kind}|{entry.id}"


def entry_named(store: Store, value: str) -> Entry:
    """The entry that a button's value means, deleted or not."""
    kind = value.rpartition("|")[0]
    for entry in (*store.entries(kind), *store.deleted(kind)):
        if reference(entry) == value:
            return entry
    raise InputError(_("That is no longer on this device."))


def age(store: Store, entry: Entry) -> str:
    """How long ago an entry was last changed, in words."""
    minutes = int(store.now - entry.time) // 60
    if minutes < 1:
        return _("just now")
    if minutes < 60:
        return _("{n} min ago", n=minutes)
    if minutes < 24 * 60:
        return ngettext("{n} hour ago", "{n} hours ago", minutes // 60)
    return ngettext("{n} day ago", "{n} days ago", minutes // (24 * 60))


def saved_list(
    store: Store,
    entries: Sequence[Entry],
    do: str,
    label: Callable[[Entry], str] = lambda entry: entry.name,
    detail: Callable[[Entry], str] = lambda entry: "",
) -> Markup | None:
    """A row for each entry. A live one opens by the action `do`, or is deleted; a deleted one comes back."""

    def row(entry: Entry) -> Markup:
        name = _("{name} (copy)", name=label(entry)) if entry.is_copy else label(entry)
        value = reference(entry)
        if entry.deleted:
            gone = h("span.wp-small", _("Deleted: {name}", name=name))
            return h("li", gone, c.button(_("Undo"), "undelete_entry", value, kind="quiet", once=True))
        small = " · ".join(filter(None, [detail(entry), age(store, entry)]))
        content = h("span", h("bdi", name), " ", h("small", small))
        spoken = _("Delete: {name}", name=name)
        delete = c.button(_("Delete"), "delete_entry", value, kind="quiet", once=True, aria_label=spoken)
        return h("li", c.button(content, do, value, once=True), delete)

    return h("ul.wp-saved-list", [row(entry) for entry in entries]) if entries else None


def delete_button(label: str, entry: Entry | None) -> Markup | None:
    """The button that deletes the entry that is open, once there is one."""
    return c.button(label, "delete_entry", reference(entry), kind="quiet", once=True) if entry else None


def clear_device() -> Markup:
    """A fold that says what this browser keeps, and deletes all of it after asking."""
    lasting = _(
        "What you enter is kept in this browser only. A browser may delete it by itself: Safari after a week "
        "without a visit, and a private window when it closes. Download what you must not lose."
    )
    question = _("Delete every game, all class data and everybody's lesson work? This cannot be undone.")
    confirm = c.row(c.button(_("Yes, delete everything"), "clear_device", once=True))
    asking = c.note(c.stack(h("p", question), confirm), kind="warn")
    return c.details(_("Clear this device"), c.fine_print(lasting), asking, key="clear-device")
