"""A table with real dice, told from one seat. It asks of the other players only what it has to."""

from dataclasses import replace

from wizardprob.game.correction import has_later_throws, reopened_by_answer, waiting_facts, with_next_fact
from wizardprob.game.events import (
    Amount,
    Count,
    Event,
    Lay,
    Predict,
    Record,
    Reopened,
    Rethrow,
    Score,
    Stay,
    Turn,
)
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.game.setup import Player, Setup
from wizardprob.game.sheet import Sheet
from wizardprob.state.companion.next_throw import NextThrow, before_counting, next_throw
from wizardprob.state.companion.retelling import ME, past_the_unseen
from wizardprob.state.table.commands import TableCommand
from wizardprob.state.table.help import Help
from wizardprob.state.table.moment import Moment, Selection
from wizardprob.state.table.table import Bot, GameTable, UndoPoint, coach_bot
from wizardprob.support.language import InputError, _


def unnamed(seat: int) -> Player:
    """A player who was given no name."""
    return Player(str(seat))


def given_name(setup: Setup, seat: int) -> str:
    """The name that a player was given, if any."""
    return "" if setup.players[seat] == unnamed(seat) else setup.players[seat].name


def knows_scores(game: Game) -> bool:
    """Whether there are other players, and their sheets are followed."""
    return len(game.sheets) > 1 and all(sheet.is_known for sheet in game.sheets)


def was_scored_on_dice(played: Round) -> bool:
    """Whether dice or their counts gave the round's results, so that these can be corrected."""
    return bool(played.kinds) or any(dice for _seat, dice in played.scored)


class CompanionTable(GameTable):
    """The other riders stay in until they are said to leave, and no result waits to be confirmed.

    A changed sheet, card or company makes a new game that begins with this round. `earlier` has those before.
    """

    def __init__(self, game: Game | None = None, help: Help | None = None, bot: Bot = coach_bot) -> None:
        super().__init__(game or Game(Setup([unnamed(ME)], 0, real_dice=True, may_be_over=True)), help, bot)
        self.earlier: list[Game] = []
        self.decisions: list[Game] = []  # Format 2 kept no moves. Each of these ends in the player's.
        self.aside: dict[int, tuple[str, Sheet]] = {}  # what was entered for seats that are not followed now
        self.uses_cards = False
        self.plays_alone = False  # whether the player has said so
        self.takes_all_dice = False  # whether throws are entered die by die, and not by their counts
        self.is_untouched = True  # whether no dice have been selected for the open question

    @property
    def knows_company(self) -> bool:
        """Whether it was told how many play."""
        return self.plays_alone or len(self.game.sheets) > 1

    @property
    def counted_throw(self) -> NextThrow | None:
        """The throw to come, if it is to be told by its counts."""
        is_begun = self.moment.selection.entering
        by_dice = is_begun or (self.takes_all_dice and not (self.round.kinds or self.round.amounts))
        return None if by_dice else next_throw(self.moment)

    def count(self, number: int) -> None:
        """Take the first count that is needed. The last one makes the throw, and all that it implies."""
        if not (coming := self.counted_throw):
            raise InputError(_("That tap came too late: the game has moved on."))
        counts = (*coming.counts, Amount(coming.needed[0], number))
        if coming.game.apply(Count(counts)).phase is Phase.THROW:
            self._select(replace(self.moment.selection, counts=counts))
        else:
            self.play(ME, coming.counted(counts))

    def recount(self) -> None:
        """Drop the counts that are being told or, if there are none, those of the throw on the table."""
        selection = self.moment.selection
        if selection.counts and not selection.correcting:
            self._select(replace(selection, counts=()))
        else:
            self.tell(before_counting(self.game_as_shown))

    def take_all_dice(self, wanted: bool) -> None:
        """Enter the throws die by die from now on, or by their counts again."""
        if wanted and (coming := self.counted_throw):
            game = coming.as_selected or coming.game
            now = game.round
            is_counted = now.kinds or now.amounts  # Then the dice that were kept are not known either.
            self.tell(game.apply(Lay((), now.position.throws_left)) if is_counted else game)
        if self.round.phase is Phase.THROW:
            self.moment = Moment.after(self.game)
        self.takes_all_dice = wanted

    def _select(self, selection: Selection) -> None:
        moment = self.moment
        self._record(UndoPoint(ME, len(self.game.events), moment.paused, moment.selection))
        self.moment = replace(moment, selection=selection)

    @property
    def last_round(self) -> Round | None:
        """The round before this one, if it was followed."""
        games = [game for game in (*self.earlier[-1:], self.game) if game.rounds[1:]]
        return games[-1].rounds[-2] if games else None

    @property
    def undecided(self) -> tuple[int, ...]:
        """The other riders who may still leave with the dice on the table."""
        now = self.round
        riders = {Phase.RIDE: now.waiting, Phase.SEER: now.still_in[1:]}.get(now.phase, ())
        return tuple(seat for seat in riders if seat != ME)

    @property
    def can_look_back(self) -> bool:
        """Whether the round before was scored on dice, and nothing has been told since."""
        game = self.game
        is_fresh = not (self.moment.paused or game.round.picks or self.round.dice or waiting_facts(game))
        return is_fresh and any(map(was_scored_on_dice, game.rounds[-2:-1]))

    def look_back(self) -> None:
        """Show the round before, so that it can be corrected."""
        self.moment = Moment(self.game, paused=True, selection=Selection(correcting=True))

    @property
    def game_as_shown(self) -> Game:
        """The game in the round on the screen. Where that has ended, it is the game just before the end."""
        if not self.moment.paused:
            return self.game
        steps = [before for before, _event in self.game.history() if before.round.number == self.round.number]
        return next((before for before in reversed(steps) if not before.over), self.game)

    def tell(self, game: Game, instead_of: Game | None = None) -> None:
        """Go on with the game as it is after a tap that is no move. It may retell an earlier moment."""
        if game == self.game:
            return
        if game.setup != self.game.setup and (played := (instead_of or self.game).at_start_of_round()).events:
            self.earlier.append(played)
        self.uses_cards |= game.round.card is not None
        self.play(ME, game, go_on=True)

    def leave(self, seat: int, fool: bool) -> None:
        """Another rider takes the dice as they lie."""
        if seat not in self.undecided:
            raise InputError(_("That tap came too late: the game has moved on."))
        events = list(self.game.events)
        if self.round.phase is Phase.SEER:
            del events[max(index for index, event in enumerate(events) if event == Stay(seat))]
        self.play(ME, Game(self.game.setup, events).score(seat, fool=fool))

    def select(self, move: Event | None) -> None:
        """Lay the dice out for a move, so that one tap makes it."""
        selection = self.moment.selection
        if isinstance(move, Rethrow):
            selection = Selection(kept=self.moment.positions - set(move.positions))
        elif isinstance(move, Turn):
            selection = replace(selection, turning=dict(zip(move.positions, move.faces, strict=True)))
        self.moment = replace(self.moment, selection=selection)

    def _show(self, game: Game, number: int) -> None:
        """A round's result stays on the screen only where dice ended it, so that these can be corrected."""
        last = game.events[-1] if game.events else None
        game = self.ahead(reopened_by_answer(game), number)
        has_ended = game.round.number > number
        has_unseen_riders = len(game.sheets) > 2 and not knows_scores(game)
        if has_ended and has_unseen_riders and game.round.seer != game.rounds[-2].seer:
            game = game.name_seer(game.rounds[-2].seer)  # The roles stay until the player changes them.
        was_chosen = isinstance(last, Score | Record | Predict)
        self.moment, self.is_untouched = Moment.after(game, paused=has_ended and not was_chosen), True

    def _by_itself(self, game: Game) -> Game | None:
        now = game.round
        if (after := past_the_unseen(game)) is not game:
            return after
        if now.phase is Phase.PREDICT or not now.picks:
            return with_next_fact(game)
        if not any(now.sheets[seat].is_known for seat in now.still_in):
            return game.unseen(now.seer)
        if now.phase is Phase.RESULTS and not now.sheets[game.actor].is_known:
            return game.unseen()
        if now.phase is Phase.RIDE and ME not in now.waiting and not has_later_throws(game):
            return game.stay()
        unasked = [seat for seat in now.waiting if now.phase is Phase.SCORE and _scores_unasked(now, seat)]
        return with_next_fact(game) or (game.score(unasked[0]) if unasked else None)

    @property
    def can_undo(self) -> bool:
        return bool(self.steps or self.earlier or self.game.events)

    def undo(self, command: TableCommand) -> None:
        """Beyond the taps that are kept, it goes back by moves, and then into the game before."""
        if self.steps or command.moment != self.stamp:
            super().undo(command)
        else:
            self.moment, self.rewinds = Moment.after(self._before_last_question()), self.rewinds + 1
        game, last = self.game, self.earlier[-1] if self.earlier else None
        if last and last.setup == game.setup and game.events[: len(last.events)] == last.events:
            self.earlier.pop()

    def _before_last_question(self) -> Game:
        for before, event in reversed(list(self.game.history())):
            if not isinstance(event, Reopened) and self._by_itself(before) is None:
                return before
        if not self.earlier:
            raise InputError(_("There is nothing to undo."))
        return self.earlier[-1]


def _scores_unasked(now: Round, seat: int) -> bool:
    """Whether a scoring leaves no doubt. Another player's hit is taken as one, unless it ends the game."""
    sheet, bet, dice = now.sheets[seat], now.bet(seat), now.position.dice
    if not sheet.is_known or not now.fool_cell(seat):
        return True
    return seat != ME and bet.hits(dice) and not sheet.scored(bet, dice).finished
