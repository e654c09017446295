"""The throw to come, which the player may tell by its counts while the last one is still being decided on."""

from contextlib import suppress
from typing import NamedTuple

from wizardprob.game.correction import has_later_throws
from wizardprob.game.counting import Faces, counts_suffice
from wizardprob.game.events import Amount, Count, Lay, Reopened, Rethrow
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.state.companion.retelling import ME
from wizardprob.state.table.moment import Moment
from wizardprob.support.language import InputError, _


class NextThrow(NamedTuple):
    """A game whose dice are in the air, and the counts that were tapped for them so far."""

    game: Game
    counts: tuple[Amount, ...]
    as_selected: Game | None = None  # the same after the Seer's selected rethrow, where that is the player

    @property
    def round(self) -> Round:
        """The round with those counts."""
        return self.game.round.apply(Count(self.counts)) if self.counts else self.game.round

    @property
    def needed(self) -> list[Faces]:
        """The counts that are still to be told, the player's own first."""
        now = self.round
        mine = now.bet(ME).matches if ME in now.still_in else ()
        return sorted(now.counts_needed, key=lambda faces: faces != mine)

    def counted(self, counts: tuple[Amount, ...]) -> Game:
        """The game with these counts. If the selected rethrow cannot give them, the move stays unknown."""
        with suppress(InputError):
            if self.as_selected:
                return self.as_selected.apply(Count(counts))
        return self.game.apply(Count(counts))


def next_throw(moment: Moment) -> NextThrow | None:
    """To tell it is to say that all have stayed in and, for the Seer, that the selected move was made."""
    game, as_selected = moment.game, None
    if moment.paused or not (game.round.picks and counts_suffice(game.round.rules)):
        return None
    if game.phase is not Phase.THROW and has_later_throws(game):
        return None
    while game.phase is Phase.RIDE:
        game = game.stay()
    if game.phase is Phase.SEER:
        if game.round.seer == ME and isinstance(move := moment.intended, Rethrow):
            as_selected = game.apply(move)
        game = game.apply(Lay((), game.round.position.throws_left - 1))
    return NextThrow(game, moment.selection.counts, as_selected) if game.phase is Phase.THROW else None


def before_counting(game: Game) -> Game:
    """The game before its last throw was counted, and without what was decided on that."""
    starts = [old for old, event in game.history() if isinstance(event, Count) and not old.round.amounts]
    if not starts or starts[-1].round.number != game.round.number:
        raise InputError(_("That tap came too late: the game has moved on."))
    return starts[-1].apply(Reopened(game.round.number, by_correction=False))
