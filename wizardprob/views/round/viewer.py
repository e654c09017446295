"""A table as one screen sees it: the seats that it acts for, their help, and buttons that give commands."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.coach.costs import Goal
from wizardprob.coach.roster import check_cards
from wizardprob.exact.odds import RiderOdds, SeerOdds
from wizardprob.faces import Colour
from wizardprob.game.events import Event
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Prediction
from wizardprob.state.table.commands import TableCommand
from wizardprob.state.table.moment import Moment
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import InputError, _, not_possible
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit.markup import h, join

if TYPE_CHECKING:
    from wizardprob.coach.advice import Advice


@lru_cache(maxsize=256)
def _win_chances(now: Round) -> tuple[float, ...]:
    from wizardprob.coach import win_chances

    return tuple(run_slow(win_chances, now))


@dataclass
class Viewer:
    """What the pieces of the screen ask. Advice comes from the coach, which loads only when it is needed."""

    table: GameTable
    seats: frozenset[int] | None = None  # None is a device that all players share
    asked: frozenset[tuple[int, str]] = frozenset()  # seats that have asked for advice, with the stamp then
    _rankings: dict[int, tuple[Round, "Advice"]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @property
    def moment(self) -> Moment:
        """The game and what is selected."""
        return self.table.moment

    @property
    def round(self) -> Round:
        """The round on the screen."""
        return self.table.round

    def name(self, seat: int) -> str:
        """A player's name."""
        return self.table.game.setup.players[seat].name

    def owns(self, seat: int) -> bool:
        """Whether a seat belongs to a person at this screen."""
        return self.moment.is_person(seat) and (self.seats is None or seat in self.seats)

    def acts_for(self, seat: int) -> bool:
        """Whether this screen may give a seat's commands. A bot's real dice are entered by anyone."""
        return self.owns(seat) or (self.seats != frozenset() and not self.moment.is_person(seat))

    @property
    def own_seats(self) -> list[int]:
        """The people at this screen."""
        return [seat for seat in range(len(self.round.sheets)) if self.owns(seat)]

    @property
    def first_seat(self) -> int:
        """The seat that gives the commands which anyone may give."""
        return next(iter(self.own_seats), 0)

    @property
    def deciding(self) -> list[int]:
        """The people at this screen who may act now."""
        return [seat for seat in self.round.waiting if self.owns(seat)]

    @property
    def last_tapper(self) -> int:
        """The seat whose tap undo would take back."""
        return self.table.steps[-1].seat if self.table.steps else self.first_seat

    @property
    def may_undo(self) -> bool:
        """Whether the latest tap is this screen's to take back. Against other devices no dice go back."""
        if self.seats is None:
            return self.acts_for(self.last_tapper)
        return bool(self.table.steps) and self.acts_for(self.last_tapper) and not self.table.undo_shows_dice

    @property
    def may_correct(self) -> bool:
        """Whether real dice lie there that this screen has entered."""
        now = self.round
        are_entered = self.table.game.setup.real_dice and bool(now.dice) and not now.dice_skipped
        return are_entered and bool(self.own_seats) and self.acts_for(now.seer)

    @property
    def may_predict_again(self) -> bool:
        """Whether a mistyped prediction can be reopened. Among several phones, the Seer's does that.

        While predictions are made, the rows are too low to be tapped, and undo is at hand.
        """
        if self.round.phase is Phase.PREDICT:
            return False
        return self.table.game.setup.real_dice if self.seats is None else self.may_correct

    @property
    def is_correcting(self) -> bool:
        """Whether a mistyped die is being changed at this screen."""
        return self.moment.selection.correcting and self.acts_for(self.round.seer)

    @property
    def may_skip_dice(self) -> bool:
        """Whether rounds may be entered by their results. A bot could not take such a round over."""
        return self.seats is None and self.moment.can_skip_dice

    def sees(self, seat: int) -> bool:
        """Whether a player's odds are on this screen."""
        return self.owns(seat) and self.table.help.sees(self.round, seat)

    def odds(
        self, seat: int, cell: Prediction | None = None, joker: Colour | None = None
    ) -> SeerOdds | RiderOdds:
        """A player's odds in the round on the screen."""
        return self.table.help.odds(self.round, seat, cell, joker)

    @property
    def can_advise(self) -> bool:
        """Whether the coach can play this round. A deck of one's own may hold a card that is too large."""
        try:
            check_cards([self.round.card])
        except InputError:
            return False
        return True

    @property
    def open_round(self) -> Round:
        """The round for the chances to win: whoever may still decide on the dice has not done so in it."""
        return self.round

    def win_chances(self, ahead: bool = False) -> tuple[float, ...]:
        """Each seat's chance to win. Empty where there is none to tell, or everyone here hides the odds.

        Until dice lie there, it is the chance before the round: a search after each prediction would slow
        the taps. With `ahead` the search is made, so that it is ready when the dice have fallen.
        """
        now, levels = self.open_round, {self.table.help.level(seat) for seat in self.own_seats}
        if len(now.sheets) == 1 or self.table.game.over or levels == {"hidden"} or not self.can_advise:
            return ()
        is_first_throw = now.phase is Phase.THROW and now.throw == 1
        is_early = now.phase in (Phase.PREDICT, Phase.JOKER) or (is_first_throw and not ahead)
        if is_early and not (now.dice or now.scored):
            now = replace(Round.begin(now.sheets, now.seer), phase=Phase.OVER)
        try:
            return _win_chances(now)
        except InputError:  # A site could not fetch the coach. People can play without it.
            return ()

    def has_asked(self, seat: int) -> bool:
        """Whether a player has asked for advice on the decision that is open."""
        return (seat, self.table.stamp) in self.asked

    def is_advised(self, seat: int) -> bool:
        """Whether the best move is marked for a player."""
        wanted = self.has_asked(seat) or self.table.help.level(seat) == "coach"
        return wanted and seat in self.deciding and self.sees(seat) and self.can_advise

    def is_best(self, seat: int, event: Event | None) -> bool:
        """Whether a legal move is to be highlighted: the player gets advice, and no move is better."""
        return event is not None and self.is_advised(seat) and self.costs_nothing(seat, event)

    def ranking(self, seat: int) -> "Advice":
        """A player's choices as the review will rank them. Each cell and button asks, so it is kept."""
        from wizardprob.views.round.advice import advice_for

        now = self.round
        if seat not in self._rankings or self._rankings[seat][0] is not now:
            self._rankings[seat] = now, advice_for(now, seat, Goal.WIN)
        return self._rankings[seat][1]

    def costs_nothing(self, seat: int, event: Event) -> bool:
        """Whether the coach knows no better move."""
        return not self.ranking(seat).choice_for(event).cost

    def best_move(self, seat: int) -> Event:
        """The coach's move."""
        return self.ranking(seat).best.event

    def advice(self, seat: int) -> Markup:
        """The coach's reasons, and its verdict on what is selected."""
        from wizardprob.views.round.advice import advice_piece

        return advice_piece(self.round, seat, self.moment.intended, Goal.WIN)

    def question(self, seat: int, question: str) -> Markup:
        """A question, with the name of the player whom it is for unless only one sits at this screen."""
        if len(self.own_seats) == 1:
            return join(question)
        return join(h("span.wp-asked", self.name(seat)), " ", question)

    def changeable(self, content: Markup, what: str, seat: int) -> Markup:
        """A seat's 'prediction', its 'result', or a used cell by its key: a button, if it can be changed."""
        if what != "prediction" or not (self.may_predict_again and self.moment.is_person(seat)):
            return content
        sent = self.sent(self.first_seat, seat)
        return self._to_change(content, seat, str(self.round.predictions[seat]), "predict_again", sent)

    def _to_change(self, content: Markup, seat: int, told: str, do: str, sent: str) -> Markup:
        label = _("{name}: {cell}. Tap to change it.", name=self.name(seat), cell=told)
        return h("button.wp-told", content, type="button", aria_label=label, data_do=do, data_value=sent)

    def row_buttons(self, seat: int) -> Markup | None:
        """What a page offers in the row of a player who has neither a choice nor a result there."""
        return None

    def sent(self, seats: int | Iterable[int], value: object = "") -> str:
        """What a control sends: its value, who gives the command, and the moment that it is meant for."""
        givers = [seats] if isinstance(seats, int) else seats
        return f"{value}@{','.join(map(str, givers))}@{self.table.stamp}"

    def commands(self, name: str, sent: str) -> list[TableCommand]:
        """The commands in what a control has sent. A bare value is for whoever acts now."""
        value, _at, rest = sent.partition("@")
        givers, _at, stamp = rest.partition("@")
        seats = [int(seat) for seat in givers.split(",") if seat.isdecimal()] or [self.table.game.actor]
        if not all(seat < len(self.round.sheets) and self.acts_for(seat) for seat in seats):
            raise InputError(_("This device does not play for that seat."))
        allowed = {
            "undo": self.may_undo,
            "correct": self.may_correct,
            "correct_joker": self.may_correct,
            "predict_again": self.may_predict_again,
            "skip_dice": self.may_skip_dice,
        }
        if self.seats is not None and not allowed.get(name, True):
            raise not_possible(name)
        return [TableCommand(seat, stamp or self.table.stamp, name, value) for seat in seats]

    def button(
        self,
        label: object,
        do: str,
        seats: int | Iterable[int],
        value: object = "",
        *,
        detail: object = None,
        main: bool = False,
        **more: object,
    ) -> Markup:
        """A command, with what it brings in smaller type. `main` highlights it."""
        content = join(h("span", label), " ", h("small", detail) if detail else None)
        settings = {"data_do": do, "data_value": self.sent(seats, value), "data_once": True, **more}
        return h(f"button.wp-button.wp-{'primary' if main else 'plain'}", content, type="button", **settings)
