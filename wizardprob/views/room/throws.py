"""A pupil enters throws, which the projector pools with everybody's."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from wizardprob.classroom.data.grid import call
from wizardprob.classroom.data.headers import ordinary_dice
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN
from wizardprob.state.room.members import Member, OwnDocument
from wizardprob.state.room.throws import THROWN, Throws
from wizardprob.state.room.visitor import Visitor
from wizardprob.support.figures import percent
from wizardprob.support.language import _, ngettext
from wizardprob.support.records import read, write
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import dice_entry, entered, face_name, small_dice
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.room.panel import RoomPanel


class ThrowsPanel(RoomPanel):
    """Real dice one by one, dice on the screen, or six totals."""

    def __init__(self, visitor: Visitor, member: Member, lang: str) -> None:
        self.document = OwnDocument(visitor.room, member, THROWN)
        self.followed = [self.document]
        self.name = f"room/{visitor.room.code}/{member.id}/throws"
        super().__init__(visitor, lang)

    def take_news(self) -> None:
        self.own = read(Throws, self.document.read() or {})

    def title(self) -> str:
        return _("The class's throws")

    def render(self) -> Markup:
        throws, source = self.own.throws, self.own.source("")
        counted = ngettext(
            "{n} throw of yours is counted.", "{n} throws of yours are counted.", source.size if source else 0
        )
        take_back = c.button(_("Take it back"), "take_back", len(throws), kind="quiet", once=True)
        return join(
            h("p", _("Throw seven dice, and tap in what fell. The projector shows all throws together.")),
            dice_entry(self.own.entering, PLAIN.dice, "enter"),
            MESSAGES,
            h("p", h("b", counted), role="status"),
            h("p.wp-last-throw", _("The last one:"), small_dice(throws[-1]), take_back) if throws else None,
            source and _shares(source.counts),
            c.row(c.button(_("No dice? Throw on the screen"), "throw")),
            self._totals(),
            c.fine_print(ordinary_dice()),
        )

    def _totals(self) -> Markup:
        cells, problem = self.own.totals, call(self.own.totals).problem
        fields = [
            c.field(face.label, face.value, cell, inputmode="numeric")
            for face, cell in zip(FACES, cells, strict=True)
        ]
        return c.details(
            _("Enter totals counted on paper"),
            c.form("totals", h("div.wp-six-fields", fields), submit=_("Count these totals")),
            problem and c.note(problem, kind="warn"),
            key="totals",
            open=any(cells),
        )

    def _keep(self, throws: Throws) -> None:
        self.document.write(write(throws))
        self.own = throws

    def do_enter(self, event: Event) -> None:
        self._keep(self.own.with_dice(entered(self.own.entering, event.value, PLAIN.dice)))

    def do_throw(self, event: Event) -> None:
        self._keep(self.own.with_random_throw())

    def do_take_back(self, event: Event) -> None:
        if event.value == str(len(self.own.throws)):
            self._keep(self.own.without_last())

    def do_totals(self, event: Event) -> None:
        cells = [event.fields.get(face.value, "").strip() for face in FACES]
        self._keep(self.own.with_totals([cell or "0" for cell in cells] if any(cells) else cells))


def _shares(counts: Sequence[int]) -> Markup:
    """The pupil's own relative frequencies, to compare with the class's."""
    shares = [
        h("span", face_name(face), f" {percent(Fraction(count, sum(counts)), 0)}".replace(" ", "\u00a0"))
        for face, count in zip(FACES, counts, strict=True)
    ]
    return h("p.wp-legend", shares)
