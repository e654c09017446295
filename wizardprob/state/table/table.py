"""A game in progress: it checks each command, lets the bots answer, and takes taps back."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from wizardprob.game.correction import has_later_throws, reopened_by_answer, waiting_facts, with_next_fact
from wizardprob.game.events import Corrected, Event, Record, Reopened, Score, SkipDice, Throw, Undone
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.game.setup import Setup
from wizardprob.state.table.commands import RULES, TableCommand
from wizardprob.state.table.help import Help
from wizardprob.state.table.moment import Moment, Selection, without_a_choice
from wizardprob.support.language import InputError, _, not_possible
from wizardprob.support.slow_work import run_slow

Bot = Callable[[Game], Game | None]  # the game after a bot's move; None if it leaves the move to others
MAX_STEPS = 60  # Further back than this, undo goes by whole moves.


class TooLateError(InputError):
    """A command was meant for a moment that has passed."""


class UndoPoint(NamedTuple):
    """How things stood before a tap."""

    seat: int
    game: Game | int  # the number of events then; the game itself if the tap rewrote them
    paused: bool
    selection: Selection


def _bots_event(game: Game) -> Event:
    from wizardprob.coach.bots import bot_move

    return bot_move(game).events[-1]


@lru_cache(maxsize=64)
def coach_bot(game: Game) -> Game:
    """The move of the bot in that seat. Looking ahead while people think asks for some moves twice."""
    return game.apply(run_slow(_bots_event, game))


class GameTable:
    """One game and its players' help. It changes only through `apply`, `play` and `undo`."""

    def __init__(self, game: Game, help: Help | None = None, bot: Bot = coach_bot) -> None:
        self.bot = bot
        self.help = help or Help()
        self.steps: list[UndoPoint] = []
        self.rewinds = 0  # Undoing and correcting can lead to a moment that looks like an earlier one.
        self._latest: tuple[TableCommand, ...] = ()
        moves = (event for event in reversed(game.events) if not isinstance(event, Corrected | Reopened))
        last = next(moves, None)
        self.moment = Moment.after(game, paused=isinstance(last, Score | Record) and not game.round.picks)

    @property
    def game(self) -> Game:
        """The game as it stands."""
        return self.moment.game

    @property
    def round(self) -> Round:
        """The round on the screen."""
        return self.moment.round

    @property
    def results_only(self) -> bool:
        """Whether each round is entered without its dice."""
        return self.game.setup.results_only and self.moment.can_skip_dice

    @property
    def stamp(self) -> str:
        """Names the question that is open. It holds while several players answer the same one."""
        return f"{self.round.number}.{self.round.throw}.{self.round.phase}.{self.rewinds}"

    def start(self) -> None:
        """Let the bots play up to the first decision of a person."""
        if not self.moment.paused and self._by_itself(self.game):
            self._show(self.game, self.round.number)

    def take_results_only(self, wanted: bool) -> None:
        """Enter the rounds without their dice from now on, or with them again."""
        if wanted and not self.moment.can_skip_dice:
            raise InputError(_("Results alone can be entered only with real dice and without bots."))
        self._set_up(replace(self.game.setup, results_only=wanted))
        self.start()

    def reseat(self, seat: int, bot: str | None) -> None:
        """Let a bot play on for a seat, or with None a person again. Earlier taps cannot be undone."""
        setup = self.game.setup
        players = [replace(each, bot=bot) if n == seat else each for n, each in enumerate(setup.players)]
        self._set_up(replace(setup, players=tuple(players)))
        self.steps = []
        self.start()

    def _set_up(self, setup: Setup) -> None:
        self.moment = replace(self.moment, game=Game(setup, self.game.events))

    def apply(self, *commands: TableCommand) -> None:
        """Carry out the commands of one tap: all, or none. The second half of a double tap does nothing."""
        if not all(map(self.is_due, commands)):
            if commands == self._latest:
                return
            raise TooLateError(_("That tap came too late: the game has moved on."))
        outcome: Game | Selection = self.game
        moment = self.moment
        for command in commands:
            outcome = RULES[command.name].run(moment, command.seat, command.value)
            moment = replace(moment, game=outcome) if isinstance(outcome, Game) else moment
        seat, name = commands[0].seat, commands[0].name
        if isinstance(outcome, Game):
            self.play(seat, outcome, go_on=name == "next")
        elif outcome != self.moment.selection:
            self._record(UndoPoint(seat, len(self.game.events), moment.paused, moment.selection))
            self.moment = replace(moment, selection=outcome)
        self._latest = commands

    def is_due(self, command: TableCommand) -> bool:
        """Whether the table waits for such a command from that player."""
        if command.name not in RULES:
            raise not_possible(command.name)
        rule = RULES[command.name]
        seats = range(len(self.game.sheets)) if rule.by_anyone else self.round.waiting
        return command.moment == self.stamp and self.round.phase in rule.phases and command.seat in seats

    def play(self, seat: int, game: Game, go_on: bool = False) -> None:
        """Take a player's move as one tap. With `go_on`, the finished round makes way for the next."""
        before, count = self.moment, len(self.game.events)
        rewrites = game.events[:count] != before.game.events or game.setup != before.game.setup
        self._show(game, game.round.number if go_on else self.round.number)
        if (rewrites and self._awaits_same_throw(before.round)) or self._still_awaits_first_throw(before):
            self.moment = replace(self.moment, selection=Selection(entering=before.selection.entering))
        self.rewinds += rewrites
        self._record(UndoPoint(seat, before.game if rewrites else count, before.paused, before.selection))

    def _awaits_same_throw(self, then: Round) -> bool:
        now = self.round
        return now.phase is Phase.THROW and (now.throw, now.in_the_air) == (then.throw, then.in_the_air)

    def _still_awaits_first_throw(self, then: Moment) -> bool:
        """Dice that are half entered stay while a prediction or the joker colour is asked again."""
        return self.round.number == then.round.number and all(map(_awaits_first_throw, (then, self.moment)))

    def _record(self, step: UndoPoint) -> None:
        self.steps = [*self.steps, step][-MAX_STEPS:]

    def _show(self, game: Game, number: int) -> None:
        game = self.ahead(reopened_by_answer(game), number)
        self.moment = Moment.after(game, paused=game.round.number > number)

    def ahead(self, game: Game, number: int) -> Game:
        """The game after all that happens by itself in round `number`."""
        while not game.over and game.round.number == number and (after := self._by_itself(game)):
            game = after
        return game

    def _by_itself(self, game: Game) -> Game | None:
        now, is_person = game.round, self.moment.is_person
        if caught_up := with_next_fact(game):
            return caught_up
        if self.results_only and now.phase in (Phase.JOKER, Phase.THROW) and not now.dice and now.throw == 1:
            return game.apply(SkipDice())
        if now.phase is Phase.THROW:
            is_due = not game.setup.real_dice and (now.throw > 1 or not is_person(now.seer))
            return game.throw() if is_due else None
        if not is_person(game.actor):
            return self.bot(game)
        forced = without_a_choice(now)
        return game.score(forced[0]) if forced else None

    @property
    def can_undo(self) -> bool:
        """Whether a person has tapped, predicted or thrown yet."""
        first, is_person = self.game.rounds[0], self.moment.is_person
        thrown = bool(first.dice) and (self.game.setup.real_dice or is_person(first.seer))
        predicted = any(is_person(seat) for each in self.game.rounds for seat in each.predictions)
        return bool(self.steps) or thrown or predicted

    @property
    def undo_shows_dice(self) -> bool:
        """Whether taking the latest tap back would leave players knowing the dice to come."""
        before = self.steps[-1].game if self.steps else 0
        dropped = () if isinstance(before, Game) else self.game.events[before:]
        return not self.game.setup.real_dice and any(isinstance(event, Throw) for event in dropped)

    def undo(self, command: TableCommand) -> None:
        """Take back the latest tap, which must be that player's. A game from a file goes back by moves."""
        if command.moment != self.stamp:
            if (command,) == self._latest:
                return
            raise TooLateError(_("That tap came too late: the game has moved on."))
        if not self.steps:
            self.moment = Moment.after(self.game.undo(skip_forced=True))
        elif self.steps[-1].seat != command.seat:
            raise InputError(_("The last tap was another player's. Only they can take it back."))
        else:
            self.moment = self._before(self.steps.pop())
        self.rewinds += 1
        self._latest = (command,)

    def _before(self, step: UndoPoint) -> Moment:
        """The moment before a step. Throws that a changed decision would know of go on record.

        Going back into a real throw only mends a typing slip. It counts once undo goes further than that.
        """
        if isinstance(step.game, Game):
            noted = self.game.throws_undone - step.game.throws_undone
            return Moment(step.game.apply(Undone(noted)) if noted else step.game, step.paused, step.selection)
        dropped = self.game.events[step.game :]
        game = Game(self.game.setup, self.game.events[: step.game]) if dropped else self.game
        to_come_again = waiting_facts(game)
        dropped = tuple(event for event in dropped if event not in to_come_again)
        seen = sum(map(_throws_in, dropped)) + self.moment.selection.reopened
        has_thrown = self.moment.selection.reopened or any(isinstance(event, Throw) for event in dropped)
        reopened = game.setup.real_dice and game.phase is Phase.THROW and not step.paused and has_thrown
        seen -= reopened
        selection = replace(step.selection, reopened=reopened)
        return Moment(game.apply(Undone(seen)) if seen else game, step.paused, selection)


def _awaits_first_throw(moment: Moment) -> bool:
    now = moment.round
    return now.throw == 1 and not (now.dice or now.dice_skipped or has_later_throws(moment.game))


def _throws_in(event: Event) -> int:
    return event.throws if isinstance(event, Undone) else isinstance(event, Throw)
