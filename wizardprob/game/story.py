"""What happened in one round of a game, event by event, without replaying the rounds before it."""

from typing import NamedTuple

from wizardprob.game.events import Event, Record, Score
from wizardprob.game.game import Game
from wizardprob.game.round import Round


class Happening(NamedTuple):
    """An event, with the round on either side of it."""

    place: int  # in `game.events`
    event: Event
    before: Round
    after: Round


def story(game: Game, number: int) -> list[Happening]:
    """The events of the round with this number, in a game in which every result is known."""
    *earlier, last = (played for played in game.rounds if played.number <= number)
    results = [place for place, event in enumerate(game.events) if isinstance(event, Score | Record)]
    first = results[sum(len(played.scored) for played in earlier) - 1] + 1 if earlier else 0
    now = Round.begin(earlier[-1].sheets if earlier else game.setup.sheets, last.seer, last.card, number)
    told = []
    for place, event in enumerate(game.events[first:], first):
        told.append(Happening(place, event, now, now := now.apply(event)))
        if now.picks and not now.waiting:
            break
    return told
