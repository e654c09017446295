"""One player's decision, cut out of its game."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Self

from wizardprob.coach.costs import Goal, goal_for
from wizardprob.game.events import Note
from wizardprob.game.game import Game
from wizardprob.game.round import Phase
from wizardprob.game.saving import to_json
from wizardprob.game.setup import Player, Setup

if TYPE_CHECKING:
    from wizardprob.coach.advice import Advice

KINDS = {
    Phase.PREDICT: "predict",
    Phase.JOKER: "joker",
    Phase.SEER: "keep",
    Phase.RIDE: "ride",
    Phase.SCORE: "score",
}
_KEYS_SINCE = {"sheets": 2, "first_card": 2, "results_only": 3, "may_be_over": 3}
_EVENTS_OF_FORMAT_2 = ("lay", "skip-dice", "record", "corrected")


def fingerprint(text: str) -> str:
    """A short word that is the same for the same text."""
    return sha256(text.encode()).hexdigest()[:16]


def lasting_text(saved: str) -> str:
    """A saved game as the oldest format spells it. Fingerprints are stored, so they must outlast a format."""
    data = json.loads(saved)
    starts_later = any(data.get("sheets", ())) or data.get("first_card")
    has_new_events = any(event["type"] in _EVENTS_OF_FORMAT_2 for event in data["events"])
    version = 2 if starts_later or has_new_events else 1
    left_out = tuple(f'"{key}":' for key, since in _KEYS_SINCE.items() if since > version)
    lines = [line for line in saved.split("\n") if not line.startswith(left_out)]
    return "\n".join(f'"version": {version},' if line.startswith('"version":') else line for line in lines)


@dataclass(frozen=True)
class PuzzlePosition:
    """A game in which `seat` has to decide.

    Where only that player's sheet is known, `unknown_table` is the number of players. The others' sheets, and
    those of seats that the game lacks, are then taken to look like the player's.
    """

    game: Game
    seat: int
    unknown_table: int = 0

    @property
    def kind(self) -> str:
        """The kind of decision, as the review names it."""
        return KINDS[self.game.phase]

    @property
    def goal(self) -> Goal:
        """The win, unless the player is alone."""
        return goal_for(Goal.WIN, self.unknown_table or len(self.game.sheets))

    @property
    def key(self) -> str:
        """A word that names this position."""
        return fingerprint(f"{self.seat} {self.unknown_table} {lasting_text(to_json(self.game))}")

    def advice(self) -> "Advice":
        """The player's choices, ranked. This loads the coach."""
        return _advice(self)

    def this_round_only(self) -> Self:
        """The same decision in a game of people that begins with this round, and throws no dice itself."""
        game, now = self.game, self.game.round
        opening = game.at_start_of_round()
        setup = Setup(
            [Player(player.name) for player in game.setup.players],
            seed=0,
            real_dice=True,
            first_seer=now.seer,
            fools_count_as_x=game.setup.fools_count_as_x,
            sheets=opening.sheets,
            first_card=now.card,
        )
        events = [event for event in game.events[len(opening.events) :] if not isinstance(event, Note)]
        return replace(self, game=Game(setup, events))


@lru_cache(maxsize=4)
def _advice(position: PuzzlePosition) -> "Advice":
    from wizardprob.coach.advice import Advice

    now = position.game.round
    missing = (now.sheets[position.seat],) * (position.unknown_table - len(now.sheets))
    return Advice(replace(now, sheets=now.sheets + missing), position.seat, position.goal)
