"""What all screens of a whole game share: the settings, and the winner and the review at the end."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.coach.groundwork import Groundwork
from wizardprob.state.table.help import parse_level
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event
from wizardprob.views.round.board import Board
from wizardprob.views.table import ending
from wizardprob.views.table.picture import result_picture, share_button

if TYPE_CHECKING:
    from wizardprob.coach.review import Review


class GameBoard(Board):
    """A panel with a whole game."""

    review: "Review | None" = None  # the latest, since it takes seconds
    reviewed: int | None = None  # the seat whose review is shown
    has_sound = False
    vibrates = False
    whole_log = False

    @cached_property
    def groundwork(self) -> Groundwork:
        """What is worked out for the review already."""
        return Groundwork()

    def winner(self, *onward: object, news: Iterable[object] = ()) -> Markup | None:
        """Once the game is over: who has won, and the ways on."""
        return join(ending.banner(self.viewer, news), onward) if self.table.game.over else None

    def share_button(self, remark: str = "") -> Markup | None:
        """It shares the result as a picture, once the game is over."""
        game = self.table.game
        if not game.over:
            return None
        return share_button(result_picture(game, remark))

    def review_button(self) -> Markup | None:
        """The way to the review, until that is shown."""
        label, seat = _("Luck or skill? Review the game"), self.viewer.first_seat
        return c.button(label, "reviewed", seat) if self.reviewed is None else None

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
            tell = partial(self.progress, _("Going through the game …"))
            self.review = reviewed(self.groundwork, game, tell)
        self.reviewed = seat

    def do_sound(self, event: Event) -> None:
        self.has_sound = bool(event.value)

    def do_vibration(self, event: Event) -> None:
        self.vibrates = bool(event.value)

    def do_whole_log(self, event: Event) -> None:
        self.whole_log = bool(event.value)

    def do_help(self, event: Event) -> None:
        help = self.table.help
        for seat in self.viewer.own_seats:
            help.levels[seat] = parse_level(event.fields.get(f"level{seat}", help.level(seat)))
        self.changed()
