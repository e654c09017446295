"""The throw to come, which the player may tell by its counts while the last one is still being decided on."""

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


def next_throw(moment: Moment) -> NextThrow | None:
    """To tell it is to say that all have stayed in and, for the Seer, that the selected move was made."""
    game = moment.game
    if moment.paused or not (game.round.picks and counts_suffice(game.round.rules)):
        return None
    if game.phase is not Phase.THROW and has_later_throws(game):
        return None
    while game.phase is Phase.RIDE:
        game = game.stay()
    if game.phase is Phase.SEER and game.round.seer != ME:
        game = game.apply(Lay((), game.round.position.throws_left - 1))
    elif game.phase is Phase.SEER and isinstance(move := moment.intended, Rethrow):
        game = game.apply(move)
    if game.phase is not Phase.THROW:
        return None
    begun = NextThrow(game, moment.selection.counts)
    try:  # The Seer may have selected other dice since.
        return begun if begun.round.phase is Phase.THROW else NextThrow(game, ())
    except InputError:
        return NextThrow(game, ())


def before_counting(game: Game) -> Game:
    """The game before its last throw was counted, and without what was decided on that."""
    starts = [old for old, event in game.history() if isinstance(event, Count) and not old.round.amounts]
    if not starts or starts[-1].round.number != game.round.number:
        raise InputError(_("That tap came too late: the game has moved on."))
    return starts[-1].apply(Reopened(game.round.number, by_correction=False))
