"""What all screens of a whole game share: the settings of the help, and the review at the end."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.state.table.help import parse_level
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import Event
from wizardprob.views.round.board import Board
from wizardprob.views.round.step import actions

if TYPE_CHECKING:
    from wizardprob.coach.review import Review


class GameBoard(Board):
    """A panel with a whole game."""

    review: "Review | None" = None  # the latest, since it takes seconds
    reviewed: int | None = None  # the seat whose review is shown

    def review_button(self) -> Markup | None:
        """The way to the review, until that is shown."""
        label, seat = _("Luck or skill? Review the game"), self.viewer.first_seat
        return actions(c.button(label, "reviewed", seat, kind="primary")) if self.reviewed is None else None

    def shown_review(self, retry: str | None) -> Markup | None:
        """The review, once it was asked for. With an action to `retry`, a decision can be tried again."""
        if self.review is None or self.reviewed is None or not self.table.game.over:
            return None
        from wizardprob.views.table.review import review_piece

        return h("div", review_piece(self.review, self.reviewed, retry=retry), data_reveal=True)

    def do_reviewed(self, event: Event) -> None:
        from wizardprob.views.table.review import reviewed

        game, seat = self.table.game, int(event.value)
        if not game.over or seat not in range(len(game.sheets)):
            raise InputError(_("The review comes when the game is over."))
        if self.review is None or self.review.game != game:
            self.review = reviewed(game, lambda done: self.progress(_("Going through the game …"), done))
        self.reviewed = seat

    def do_help(self, event: Event) -> None:
        help = self.table.help
        for seat in self.viewer.own_seats:
            help.levels[seat] = parse_level(event.fields.get(f"level{seat}", help.level(seat)))
        self.changed()
