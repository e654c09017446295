"""The plain forms that lead into a room: typing its code, giving a name, and opening a new one."""

import secrets
from collections.abc import Sequence

from markupsafe import Markup

from wizardprob.state.lesson.work import LONGEST_NICKNAME
from wizardprob.state.room.age import DAYS_KEPT
from wizardprob.state.room.members import Member, NameInUseError, offered, why_shut
from wizardprob.state.room.room import ListedRoom, Room
from wizardprob.state.room.settings import settings_of
from wizardprob.support.language import _, ngettext, pgettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.pages import Page, ProseBlock
from wizardprob.views.room.invitation import day_of, spaced, traces_note

TICKET_BYTES = 16


def plain_page(title: str, *content: object, problem: str = "") -> Page:
    """A page that needs no script."""
    alert = problem and h("div", c.note(problem, kind="bad"), role="alert")
    body = h("div.wp", h("div.wp-body", h("h1", title), alert, content))
    return Page(title, [ProseBlock(body, ("form",))])


def _submit(label: object, kind: str = "primary", **more: object) -> Markup:
    return h(f"button.wp-button.wp-{kind}", label, type="submit", **more)


def _posting(action: str, *content: object) -> Markup:
    """The ticket becomes the sender's secret, so a form that is sent twice counts once."""
    ticket = h("input", type="hidden", name="ticket", value=secrets.token_hex(TICKET_BYTES))
    return h("form.wp-stack", content, ticket, method="post", action=action)


def code_page(action: str, typed: str = "", problem: str = "") -> Page:
    """Asks for a room's code."""
    field = c.field(
        _("Room code"),
        "code",
        typed,
        autocapitalize="characters",
        autocorrect="off",
        maxlength=200,
        autofocus=True,
    )
    form = h("form.wp-stack", field, _submit(_("Go on")), action=action)
    return plain_page(_("Join a room"), form, problem=problem)


def _new_member(room: Room, label: str, typed: str, problem: str, kind: str) -> Markup:
    if shut := why_shut(room):
        return join(problem != shut and c.note(shut, kind="warn"), c.link_button(_("Try again"), "join.html"))
    if settings_of(room).gives_names:
        return _posting("join.html", _submit(_("Join, and get a name"), kind, name="given", value="1"))
    field = c.field(label, "name", typed, maxlength=LONGEST_NICKNAME, autocorrect="off")
    given = _submit(_("Give me a name"), "quiet", name="given", value="1")
    return _posting("join.html", field, _submit(_("Join"), kind), given)


def namesake_page(room: Room, question: NameInUseError, typed: str) -> Page:
    """Asks somebody who has given a member's name whether they are that member."""
    member = question.member
    yes = _submit(_("Yes, go on as {name}", name=member.name), "plain", name="member", value=member.id)
    label = _("No? Then add something to your nickname, such as a letter of your surname")
    return plain_page(
        _("Room {code}", code=spaced(room.code)),
        h("div", c.note(str(question), kind="warn"), role="alert"),
        _posting("join.html", yes),
        _new_member(room, label, typed, "", "plain"),
    )


def removed_note(room: Room) -> str:
    """What a member who was put out is told."""
    if room.kind == "class":
        return _("Your teacher has removed you from this room, and your work in it is deleted.")
    return _("Whoever opened this table has removed you from it.")


def gone_page(base: str, fate: str, *, is_host: bool, has_traces: bool) -> Page:
    """Says that a room was 'deleted', or has 'expired'. `base` leads to the pages of this language."""
    if fate == "expired":
        text = _(
            "This room was not used for a long time, so it has been deleted with all names and work in it."
        )
    else:
        text = _("This room has been deleted, with all names and work in it.")
    onward = (_("Open another room"), "rooms.html") if is_host else (_("Join a room"), "join.html")
    return plain_page(
        _("The room is deleted"),
        h("p", text),
        is_host and has_traces and c.note(traces_note(), kind="warn"),
        c.link_button(onward[0], base + onward[1]),
    )


def name_page(
    room: Room, known: Sequence[Member], typed: str = "", problem: str = "", *, is_host: bool = False
) -> Page:
    """Asks who is coming. `known` are the members for whom this device speaks already."""
    again = [
        _submit(
            _("Go on as {name}", name=member.name),
            "primary" if member in known[:1] else "plain",
            name="member",
            value=member.id,
        )
        for member in offered(room, known)
    ]
    label = _("Somebody else? Your nickname") if known else _("Your nickname")
    new = _new_member(room, label, typed, problem, "plain" if known else "primary")
    seen = {
        "class": _("Your teacher sees your nickname and your answers, also while you type them."),
        "table": _("The others at the table see your nickname."),
    }
    kept = _("The room is deleted {days} days after its last use.", days=DAYS_KEPT[room.kind])
    watch = is_host and room.kind == "table" and c.link_button(_("Only watch"), "start.html")
    title = _("Room {code}", code=spaced(room.code))
    content = (
        _posting("join.html", again) if again else None,
        new,
        watch,
        c.fine_print(seen[room.kind], " ", kept),
    )
    return plain_page(title, content, problem=problem)


def rooms_page(base: str, hosted: Sequence[ListedRoom], problem: str = "") -> Page:
    """Offers to open a room, and lists those that this browser has opened."""

    def offer(kind: str, label: str, words: str) -> Markup:
        return h("div.wp-box", _posting("rooms.html", _submit(label, name="kind", value=kind), h("p", words)))

    def link(room: ListedRoom) -> Markup:
        kind = _("Class") if room.kind == "class" else pgettext("room", "Table")
        count = ngettext("{n} member", "{n} members", room.members)
        until = _("kept until {date}", date=day_of(room.kept_until))
        return c.link_button(f"{kind} {spaced(room.code)} · {count} · {until}", f"{base}room/{room.code}")

    return plain_page(
        pgettext("room", "Together"),
        offer(
            "class",
            _("Open a room for a class"),
            _("Pupils join by a QR code. You see their work, and project their guesses and throws."),
        ),
        offer(
            "table",
            _("Open a table for friends"),
            _("Two to five play one game, each on their own phone, with bots in spare seats."),
        ),
        c.link_button(_("Join a room"), "join.html"),
        join(h("h2", _("Your rooms")), map(link, hosted)) if hosted else None,
        c.fine_print(
            _("Is a room of yours missing? On the server's computer, 'wizardprob rooms' lists all.")
        ),
        problem=problem,
    )


def rooms_menu(*, pupils: bool) -> ProseBlock:
    """The cards that lead to rooms, for a start page. Pupils can only join one."""
    opening = [
        (
            "rooms.html",
            _("A room for your class"),
            _("See the pupils' work live, and project their guesses."),
        ),
        ("rooms.html", _("A table for friends"), _("One game, each on their own phone.")),
    ]
    joining = [("join.html", _("Join a room"), _("With the code that you were given."))]
    cards = joining if pupils else opening + joining
    items = [h("li", h("a", title, href=address), " ", h("em", words)) for address, title, words in cards]
    return ProseBlock(join(h("h2", pgettext("room", "Together")), h("ul", items)), ("menu",))
