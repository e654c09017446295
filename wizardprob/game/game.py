"""A game: its set-up and a list of events. All else derives from them."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from wizardprob.dice import Dice
from wizardprob.exact.question import DiceLike, PredictionLike
from wizardprob.faces import Face, parse_colour, parse_face
from wizardprob.game.events import (
    Amount,
    Count,
    Event,
    Lay,
    NameJoker,
    NameSeer,
    Note,
    Predict,
    Record,
    Rethrow,
    Score,
    SkipDice,
    Stay,
    Throw,
    Turn,
    Undone,
    Unseen,
)
from wizardprob.game.round import Phase, Round
from wizardprob.game.setup import Setup
from wizardprob.game.sheet import Sheet, parse_entry
from wizardprob.rules import parse_prediction
from wizardprob.support.display import columns
from wizardprob.support.language import InputError, _

Rounds = tuple[Round, ...]


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """A game never changes: each move returns a new one, and an illegal move raises an error that says why.

    >>> game = Game(Setup(["A", "B"], seed=1)).predict("red 3").predict("blue 2").name_joker("red").throw()
    >>> game.phase.value, game.actor, len(game.round.dice)
    ('ride', 1, 7)
    """

    setup: Setup
    events: tuple[Event, ...]
    rounds: Rounds  # the last is the one being played, or ended the game
    _has_thrown: bool

    def __init__(self, setup: Setup, events: Iterable[Event] = ()) -> None:
        listed = tuple(events)
        (rounds,) = deque(_replay(setup, listed), maxlen=1)
        self._fill(setup, listed, rounds, any(isinstance(event, Throw) for event in listed))

    def _fill(self, setup: Setup, events: tuple[Event, ...], rounds: Rounds, has_thrown: bool) -> None:
        """The way into a frozen dataclass."""
        vars(self).update(setup=setup, events=events, rounds=rounds, _has_thrown=has_thrown)

    @property
    def round(self) -> Round:
        """The current round."""
        return self.rounds[-1]

    @property
    def phase(self) -> Phase:
        """What the game waits for."""
        return self.round.phase

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.phase is Phase.OVER

    @property
    def actor(self) -> int:
        """The seat that acts next. While riders decide or all score, so may the others in `round.waiting`."""
        return self.round.waiting[0] if self.round.waiting else self.round.seer

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        """Each seat's sheet."""
        return self.round.sheets

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the best score, once the game has ended and if every score is known."""
        if not self.over or not all(sheet.is_known for sheet in self.sheets):
            return ()
        best = max(sheet.score for sheet in self.sheets)
        return tuple(seat for seat, sheet in enumerate(self.sheets) if sheet.score == best)

    @property
    def throws_undone(self) -> int:
        """How many throws were taken back after they had been seen."""
        return sum(event.throws for event in self.events if isinstance(event, Undone))

    def apply(self, event: Event) -> "Game":
        """The game after an event."""
        rounds = _after(self.setup, self.rounds, event, self._has_thrown)
        game = object.__new__(Game)
        game._fill(self.setup, (*self.events, event), rounds, self._has_thrown or isinstance(event, Throw))
        return game

    def predict(self, cell: PredictionLike) -> "Game":
        """The player whose turn it is predicts a cell."""
        return self.apply(Predict(self.actor, parse_prediction(cell)))

    def name_joker(self, colour: str) -> "Game":
        """The Seer names the joker colour."""
        return self.apply(NameJoker(parse_colour(colour)))

    def throw(self, dice: DiceLike | None = None) -> "Game":
        """The dice in the air land: by the seed or, with real dice, as given."""
        if dice is None and self.setup.real_dice and self.phase is Phase.THROW:
            raise InputError(_("This game is played with real dice. Enter what fell."))
        if isinstance(dice, list | tuple) and all(isinstance(face, str) for face in dice):
            return self.apply(Throw(tuple(parse_face(str(face)) for face in dice)))
        return self.apply(Throw(_seeded(self.setup, self.round) if dice is None else tuple(Dice(dice))))

    def count(self, counts: Mapping[int | str, int]) -> "Game":
        """Tell a throw of real dice by its counts: a seat's, or a face's. They may come in any order.

        The throw counts as soon as nothing that was left out can matter; until then `round.counts_needed`
        has what is missing. While the Seer is to move, the counts are those of the next throw.

        >>> game = Game(Setup(["Seer", "I"], real_dice=True)).predict("blue 4").predict("red 2")
        >>> game = game.name_joker("blue").count({1: 1, "fool": 1}).count({0: 3})
        >>> game.phase.value, game.round.odds(1).should_score
        ('ride', False)
        """

        def faces(whose: int | str) -> tuple[Face, ...]:
            if isinstance(whose, str):
                return (parse_face(whose),)
            if whose not in self.round.predictions:
                raise InputError(_("That player has no open prediction in this round."))
            return self.round.bet(whose).matches

        return self.apply(Count(tuple(Amount(faces(whose), number) for whose, number in counts.items())))

    def unseen(self, seat: int | None = None) -> "Game":
        """A player's prediction is not known or, if that is, their result. Their sheet then is not either.

        >>> game = Game(Setup(["I", "Ada"], real_dice=True)).predict("red 3").unseen()
        >>> game.phase.value, str(game.sheets[1])
        ('joker', '?')
        """
        return self.apply(Unseen(self.actor if seat is None else seat))

    def name_seer(self, seat: int) -> "Game":
        """Say who the Seer is, before the predictions. That is needed after a round with an unseen one."""
        return self.apply(NameSeer(seat))

    def stay(self, seat: int | None = None) -> "Game":
        """A rider stays in."""
        return self.apply(Stay(self.actor if seat is None else seat))

    def score(self, seat: int | None = None, *, fool: bool = False) -> "Game":
        """A player scores the dice as they lie, or takes the fool scoring."""
        return self.apply(Score(self.actor if seat is None else seat, bool(fool)))

    def rethrow(self, positions: Iterable[int]) -> "Game":
        """The Seer picks up the dice at these positions; `throw` lands them."""
        return self.apply(Rethrow(tuple(sorted(map(int, positions)))))

    def turn(self, positions: Iterable[int], faces: Iterable[str]) -> "Game":
        """The Seer turns the dice at these positions to these faces, where a card allows it."""
        return self.apply(Turn(tuple(map(int, positions)), tuple(map(parse_face, faces))))

    def skip_dice(self) -> "Game":
        """The rest of this round is entered without dice: the predictions still due, and the results."""
        return self.apply(SkipDice())

    def record(self, result: str, seat: int | None = None) -> "Game":
        """A player's result is written down without its dice, as on paper: 'x', '-2' or 'fool 1'."""
        seat = self.actor if seat is None else seat
        if seat not in self.round.still_in:
            raise InputError(_("That player has no open prediction in this round."))
        entry = parse_entry(f"{self.round.predictions[seat].key} {result}")
        points = entry.cell.number * self.round.rules.stakes if entry.crosses else entry.points
        return self.apply(Record(seat, points, entry.fool or 0))

    def history(self) -> Iterator[tuple["Game", Event]]:
        """Each event, with the game as it stood before it."""
        game = Game(self.setup)
        for event in self.events:
            yield game, event
            game = game.apply(event)

    def at_start_of_round(self) -> "Game":
        """The game without the round that is being played."""
        earlier = (before for before, _event in self.history() if len(before.rounds) == len(self.rounds))
        return self if self.over else next(earlier, self)

    def undo(self, skip_forced: bool = False) -> "Game":
        """The game before a person's last move. With `skip_forced`, scoring without any choice is no move."""
        steps = zip(self.events, _replay(self.setup, self.events), strict=False)
        moves = [
            index
            for index, (event, before) in enumerate(steps)
            if _is_by_hand(self.setup, before[-1], event, skip_forced)
        ]
        if not moves:
            raise InputError(_("There is nothing to undo."))
        kept, dropped = list(self.events[: moves[-1]]), self.events[moves[-1] :]
        seen = sum(e.throws if isinstance(e, Undone) else isinstance(e, Throw) for e in dropped)
        if seen and kept and isinstance(note := kept[-1], Undone):
            kept[-1] = Undone(note.throws + seen)
        elif seen:
            kept.append(Undone(seen))
        return Game(self.setup, kept)

    def __repr__(self) -> str:
        rows = [
            [player.name, *(map(str, (sheet.crosses, sheet.score)) if sheet.is_known else "??")]
            for player, sheet in zip(self.setup.players, self.sheets, strict=True)
        ]
        number = self.round.number if self.setup.knows_round else "?"
        return columns([[_("Round {n}", n=number), "X", _("score")], *rows])


def _replay(setup: Setup, events: Iterable[Event]) -> Iterator[Rounds]:
    """The rounds before the first event, and after each."""
    first = Round.begin(setup.sheets, setup.first_seer, setup.card(setup.first_round), setup.first_round)
    if any(sheet.finished for sheet in setup.sheets):
        first = replace(first, phase=Phase.OVER, waiting=())
    rounds: Rounds = (first,)
    has_thrown = False
    yield rounds
    for event in events:
        rounds = _after(setup, rounds, event, has_thrown)
        has_thrown = has_thrown or isinstance(event, Throw)
        yield rounds


def _after(setup: Setup, rounds: Rounds, event: Event, has_thrown: bool) -> Rounds:
    """The rounds after an event, with the next one begun if it ends the last."""
    now = rounds[-1].apply(event)
    if not setup.real_dice:
        if isinstance(event, Throw) and event.faces != _seeded(setup, rounds[-1]):
            raise InputError(_("These are not the dice that this game's seed throws."))
        # A seeded game takes entered dice only to set up the position that it starts from.
        is_too_late = isinstance(event, Lay | SkipDice | Record) and (has_thrown or len(rounds) > 1)
        if is_too_late or isinstance(event, Count | Unseen | NameSeer):
            raise InputError(_("This game throws its own dice, so dice and results cannot be entered."))
    if now.phase is not Phase.OVER or any(sheet.finished for sheet in now.sheets):
        return (*rounds[:-1], now)
    number = now.number + 1
    return (*rounds[:-1], now, Round.begin(now.sheets, now.next_seer(), setup.card(number), number))


def _seeded(setup: Setup, now: Round) -> tuple[Face, ...]:
    return tuple(setup.die(now.number, now.throw, position) for position in now.in_the_air)


def _is_by_hand(setup: Setup, now: Round, event: Event, skip_forced: bool) -> bool:
    """Whether the event, in this round as it stood before it, was a person's move."""
    if isinstance(event, Note):
        return False
    if isinstance(event, Throw) and (setup.real_dice or now.throw > 1):
        return setup.real_dice  # A seeded rethrow lands by itself.
    if isinstance(event, Score) and skip_forced and now.phase is Phase.SCORE:
        return bool(now.fool_cell(event.seat)) and not setup.players[event.seat].bot
    return not setup.players[getattr(event, "seat", now.seer)].bot
