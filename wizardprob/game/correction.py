"""Changing what was entered wrongly. Whoever has decided on it since decides again.

What has happened since stays true: later throws wait in a `Reopened` note until those decisions are made.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from wizardprob.faces import Face, parse_colour, parse_face
from wizardprob.game.events import (
    Corrected,
    Count,
    Event,
    Fact,
    Lay,
    NameJoker,
    Note,
    Predict,
    Record,
    Reopened,
    Rethrow,
    Score,
    SkipDice,
    Throw,
    Turn,
    Undone,
    Unseen,
)
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.support.language import InputError, _

_SAID = Predict | NameJoker  # These may wait in any order. All other facts keep theirs.


def correct_die(game: Game, position: int, face: str) -> Game:
    """The game with another face for the real die at this position, counted from 0.

    The game goes back to the throw in which that die fell, and whoever has decided since decides again.
    No throw is taken back: `catch_up` then plays the later ones.

    >>> from wizardprob.game import Setup
    >>> game = Game(Setup(["A", "B"], real_dice=True)).predict("red 3").predict("blue 2").name_joker("red")
    >>> game = game.throw(list("rrbbgyf")).score(1).rethrow([6]).throw(["red"])
    >>> game = correct_die(game, 3, "green")
    >>> game.round.throw, game.round.waiting, game.sheets[1].score
    (1, (1,), 0)
    >>> catch_up(game.stay(1)).round.throw
    2
    """
    if not game.setup.real_dice:
        raise InputError(_("Only real dice can be corrected."))
    index, place = _where_entered(game, position)
    entered = game.events[index]
    assert isinstance(entered, Throw | Lay | Turn)
    faces: list[Any] = list(entered.faces)
    was, faces[place] = faces[place], parse_face(face)
    if faces[place] is was:
        return game
    return revise(game, index, replace(entered, faces=tuple(faces))).apply(Corrected(position, was))


def correct_joker(game: Game, colour: str) -> Game:
    """The game with another joker colour in place of the last one named. See `correct_die`.

    >>> from wizardprob.game import Setup
    >>> game = Game(Setup(["A"], real_dice=True)).predict("red 3").name_joker("blue").throw("r r w b g y f")
    >>> correct_joker(game, "red").score().sheets[0].score
    3
    """
    if not game.setup.real_dice:
        raise InputError(_("Only real dice can be corrected."))
    named = [index for index, event in enumerate(game.events) if isinstance(event, NameJoker)]
    if not named:
        raise InputError(_("No joker colour has been named."))
    return revise(game, named[-1], NameJoker(parse_colour(colour)))


def with_entered(game: Game, entering: Sequence[Face]) -> Game:
    """The game with a half-entered later throw on record, so that a correction keeps it and the rethrow."""
    now, new = game.round, iter(entering)
    if not entering or now.phase is not Phase.THROW or now.throw == 1:
        return game
    faces = tuple(face or next(new, None) for face in now.faces)
    return game.apply(Lay(faces, now.position.throws_left, tuple(now.locked), now.position.turn_used))


def revise(game: Game, index: int, event: Fact) -> Game:
    """The game with this event in place of the one at `index`, and without the decisions made since."""
    if game.events[index] == event:
        return game
    before, in_round, notes = _cut(game, index)
    revised = Game(game.setup, [*before.apply(event).events, *notes])
    if not (in_round or is_deciding_again(game)):
        return revised
    return catch_up(revised.apply(Reopened(before.round.number, _standing(event, in_round))))


def asked_again(game: Game, said: Predict | NameJoker) -> Game:
    """The game before a prediction or the joker colour. The dice wait, and are then decided on again."""
    index = max(index for index, event in enumerate(game.events) if event == said)
    before, in_round, notes = _cut(game, index)
    facts = [event for event in in_round if isinstance(event, Fact) and not isinstance(event, Unseen)]
    if not (before.round.dice_skipped or SkipDice() in facts):
        facts = [fact for fact in facts if not isinstance(fact, Record)]
    elif isinstance(said, Predict):
        facts = [fact for fact in facts if not (isinstance(fact, Record) and fact.seat == said.seat)]
    reopened = Reopened(before.round.number, _without_last_decisions(facts), by_correction=False)
    return Game(game.setup, [*before.events, *notes, reopened])


def _cut(game: Game, index: int) -> tuple[Game, list[Event], list[Event]]:
    """The game before an event, all that came after it in its round, and the notes that stay on record."""
    before, since = Game(game.setup, game.events[:index]), game.events[index + 1 :]
    if any(later.scored or later.position.dice for later in game.rounds[len(before.rounds) :]):
        raise InputError(_("That round is over, and the next has begun. Undo its moves first."))
    in_round = list(_rest_of_round(before.apply(game.events[index]).round, since))
    if game.round.number == before.round.number:
        in_round += waiting_facts(game)
    return before, in_round, [note for note in since if isinstance(note, Undone | Corrected)]


def _rest_of_round(now: Round, events: Sequence[Event]) -> Iterator[Event]:
    for event in events:
        if now.phase is Phase.OVER:
            return
        now = now.apply(event)
        if not isinstance(event, Note):
            yield event


def _standing(changed: Fact, since: Sequence[Event]) -> tuple[Fact, ...]:
    """What stays true."""
    facts = [event for event in since if isinstance(event, Fact)]
    if not isinstance(changed, _SAID):  # With late predictions, these were made on the wrong dice too.
        facts = [fact for fact in facts if not isinstance(fact, _SAID)]
    return _without_last_decisions(facts)


def _without_last_decisions(facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """Until dice have fallen after it, the Seer's move is a decision. So is following a round no further."""
    while facts and isinstance(facts[-1], Rethrow | Turn | Unseen):
        facts = facts[:-1]
    return tuple(facts)


def _where_entered(game: Game, position: int) -> tuple[int, int]:
    """The last event that gave the die a face, and the die's place among that event's faces."""
    found = None
    for before, event in game.history():
        if isinstance(event, Throw | Lay | Turn):
            positions = event.positions if isinstance(event, Turn) else before.round.in_the_air
            if isinstance(event, Lay):
                positions = tuple(range(len(event.faces)))
            if position in positions and event.faces[positions.index(position)]:
                found = len(before.events), positions.index(position)
    if found is None:
        raise InputError(_("No die has been entered at that place."))
    return found


def _reopening(game: Game) -> tuple[Reopened, tuple[Event, ...]] | None:
    """If this round was reopened: the note that did so last, and the events since."""
    for index in reversed(range(len(game.events))):
        note = game.events[index]
        if isinstance(note, Reopened):
            return (note, game.events[index + 1 :]) if note.round == game.round.number else None
    return None


def is_deciding_again(game: Game) -> bool:
    """Whether the round was reopened, and nothing has happened since that was not known then."""
    if not (reopening := _reopening(game)):
        return False
    note, since = reopening
    return note.by_correction and all(event in note.later for event in since if isinstance(event, Fact))


def waiting_facts(game: Game) -> tuple[Fact, ...]:
    """What is known to have happened in this round, and has yet to be played."""
    note, since = _reopening(game) or (Reopened(0), ())
    waiting = note.later
    for event in since:
        waiting = _left_after(event, waiting)
    return waiting


def has_later_throws(game: Game) -> bool:
    """Whether dice that were entered wait for something to be told, or decided, once more."""
    return any(isinstance(fact, Throw | Lay | Count) for fact in waiting_facts(game))


def reopened_by_answer(game: Game) -> Game:
    """Once what was `asked_again` is answered, the players are told why they decide on the dice again."""
    if game.events and isinstance(game.events[-1], _SAID) and has_later_throws(game):
        return game.apply(Reopened(game.round.number, waiting_facts(game)))
    return game


def _left_after(event: Event, waiting: tuple[Fact, ...]) -> tuple[Fact, ...]:
    """An event settles its own question. If the dice take another course, the later ones no longer apply."""
    if isinstance(event, Score | Record):
        return tuple(fact for fact in waiting if not (isinstance(fact, Record) and fact.seat == event.seat))
    if isinstance(event, _SAID | Unseen):
        return tuple(fact for fact in waiting if _question(fact) != _question(event))
    if not isinstance(event, Fact):
        return waiting
    said, course = _apart(waiting)
    return (*said, *course[1:]) if course[:1] == [event] else tuple(said)


def _question(fact: Fact) -> tuple[type, int | None]:
    return type(fact), getattr(fact, "seat", None)


def _apart(facts: Sequence[Fact]) -> tuple[list[Fact], list[Fact]]:
    """What was said, and the course of the dice."""
    said: list[Fact] = [fact for fact in facts if isinstance(fact, _SAID)]
    return said, [fact for fact in facts if not isinstance(fact, _SAID)]


def with_next_fact(game: Game) -> Game | None:
    """The game after the next fact that waits, unless somebody has to decide first."""
    said, course = _apart(waiting_facts(game))
    for fact in (*said, *course[:1]):
        if game.phase is not Phase.RIDE or isinstance(fact, Record):
            with suppress(InputError):
                return game.apply(fact)
    return None


def catch_up(game: Game) -> Game:
    """After a correction, play the later throws again, up to the next player who has to decide.

    A table does so by itself. `correct_die` has an example.
    """
    while after := with_next_fact(game):
        game = after
    return game
