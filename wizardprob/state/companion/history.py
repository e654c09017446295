"""A followed game with the taps that can be undone, and its place in the store."""

from contextlib import suppress
from typing import Any

from wizardprob.state.companion.own_game import ME, OwnGame, Stage
from wizardprob.state.companion.saving import Data, from_data, from_release, to_data
from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError, _, ngettext

KIND = "companion"
RELEASED_KIND = "advice"
TAPS_KEPT = 60  # Before these, Undo goes back a round at a time.
STEPS_KEPT = 120


class History:
    """A mere look-up lives in the screen. A game gets an entry as soon as a sheet has something on it."""

    def __init__(self, store: Store, entry: Entry | None = None, data: Any = None) -> None:
        data = entry.data if entry else data or {"game": {}, "before": []}
        if not isinstance(data, dict) or not isinstance(data.get("before"), list):
            raise InputError(_("That stored game is damaged, and cannot be opened."))
        self.game = from_data(data.get("game", []))
        self._before: list[Data] = data["before"]
        choices = data.get("choices")
        self._choices: list[list[Data]] = choices if isinstance(choices, list) else []
        self._slot = store.slot(KIND, entry)
        self._is_saved = entry is not None

    @property
    def entry_id(self) -> str | None:
        """The id of the game's entry, once it has one."""
        return self._slot.id if self._is_saved else None

    @property
    def can_undo(self) -> bool:
        """Whether there is a tap to take back."""
        return bool(self._before)

    def data(self) -> Data:
        """The game, what Undo goes back to, and the game before and after each of the player's decisions."""
        return {"game": to_data(self.game), "before": self._before, "choices": self._choices}

    def start(self, game: OwnGame) -> None:
        """Begin with a game, so that there is nothing to undo."""
        self.game = game
        self._save()

    def change(self, game: OwnGame) -> None:
        """Go on with the game as it is after a tap."""
        if game == self.game:
            return
        steps = [*self._before, to_data(self.game)]
        if _is_decision(self.game, game):
            self._choices = [*self._choices, [steps[-1], to_data(game)]][-STEPS_KEPT:]
        older, recent = steps[:-TAPS_KEPT], steps[-TAPS_KEPT:]
        self._before = [*filter(_is_before_predicting, older), *recent][-STEPS_KEPT:]
        self.game = game
        self._save()

    def undo(self) -> None:
        """Take back one tap."""
        if not self._before:
            raise InputError(_("There is nothing to undo."))
        undone, self.game = self.game, from_data(self._before.pop())
        if _is_decision(self.game, undone):
            self._choices = self._choices[:-1]
        self._save()

    def _save(self) -> None:
        if self._is_saved or not self.game.is_blank:
            self._slot.save(game_name(self.game), self.data())
            self._is_saved = True


def _is_decision(before: OwnGame, after: OwnGame) -> bool:
    """Whether a tap has answered a question that left the player a choice."""
    if before.asked != ME:
        return False
    if before.stage is Stage.PREDICT:
        return after.me.cell is not None
    if before.stage is Stage.JOKER:
        return after.joker is not None
    has_scored = after.me.result is not None or (after.me.last is not None and not after.predictions)
    return before.stage is Stage.DECIDE and (has_scored or after.has_stayed or after.throw > before.throw)


def _is_before_predicting(data: Data) -> bool:
    return not any("cell" in seat for seat in data.get("seats", ())) and not any(data.get("faces", ()))


def game_name(game: OwnGame) -> str:
    """What a player recognises a game by."""
    sheet = game.me.sheet
    score = ngettext("{n} point", "{n} points", abs(sheet.score), n=sheet.score)
    names = ", ".join(filter(None, (seat.name for seat in game.seats[: game.players])))
    number = _("Round {n}", n=game.round_number) if game.knows_round else ""
    return " · ".join(filter(None, [number, score, f"{sheet.crosses} X", names]))


def take_over_released(store: Store) -> None:
    """Give each sheet that the release has kept an entry that lasts. It wrote copies, which count once."""
    seen = [OwnGame()]
    for entry in reversed(store.entries(RELEASED_KIND)):
        with suppress(InputError):
            game = from_release(entry.data)
            if game in seen:
                store.remove(entry)
            else:
                seen.append(game)
                store.slot(KIND, entry).save(game_name(game), {"game": to_data(game), "before": []})
