"""Saved games: versioned JSON, as a file or as a resume code. Loading replays every event."""

import json
import os
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from wizardprob.faces import COLOURS
from wizardprob.game.events import (
    Corrected,
    Count,
    Event,
    Lay,
    NameJoker,
    NameSeer,
    Predict,
    Record,
    Reopened,
    Rethrow,
    Score,
    SkipDice,
    Stay,
    Throw,
    Turn,
    Undone,
    Unseen,
)
from wizardprob.game.game import Game
from wizardprob.game.setup import Setup
from wizardprob.game.sheet import Sheet, SheetEntry, parse_entry
from wizardprob.rules import Prediction, parse_prediction
from wizardprob.support.codes import IN_MESSAGES, pack, unpack
from wizardprob.support.files import data_folder, read_start, text_of, write_atomically
from wizardprob.support.language import N_, InputError, _, language
from wizardprob.support.records import Check, Format, read, store_as, tag, write

FORMAT = "wizardprob game"
VERSION = 3
MAX_BYTES = 1_000_000
MAX_EVENTS = 10_000
T = TypeVar("T")

_EVENTS: dict[str, type[Event]] = {
    "predict": Predict,
    "joker": NameJoker,
    "throw": Throw,
    "stay": Stay,
    "score": Score,
    "rethrow": Rethrow,
    "turn": Turn,
    "undone": Undone,
    "lay": Lay,
    "skip-dice": SkipDice,
    "record": Record,
    "corrected": Corrected,
    "seer": NameSeer,
    "unseen": Unseen,
    "count": Count,
    "reopened": Reopened,
}
tag(_EVENTS)


def _can_happen(event: Event) -> bool:
    """What replaying does not check."""
    if isinstance(event, Undone):
        return 0 < event.throws < MAX_BYTES
    return not isinstance(event, NameJoker) or event.colour in COLOURS


_EVENT: Any = Annotated[Event, Check(_can_happen)]


def _from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    return data | {"sheets": [""] * len(data["players"]), "first_card": None}


_DAMAGED = N_("The saved game is damaged: {field} is missing or wrong.")
_NEWER = N_("A newer wizardprob saved this game (format {version}). Update to open it.")
_SETUP = Format(Setup, VERSION, {1: _from_format_1}, _DAMAGED, _NEWER, key="version")


@lru_cache(maxsize=4096)
def _line(event: Event) -> str:
    """A game is saved after each tap, and mostly has the events that it had before."""
    return json.dumps(write(event, _EVENT))


def to_json(game: Game) -> str:
    """The game as JSON, one event a line."""
    head = {"format": FORMAT, **_SETUP.write(game.setup)}
    lines = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in head.items()]
    events = ",\n".join(map(_line, game.events))
    return "{\n" + ",\n".join(lines) + f',\n"events": [\n{events}\n]\n}}\n'


def from_json(content: str | bytes) -> Game:
    """The game in a file's content, if every move in it is legal."""
    text = text_of(content, MAX_BYTES)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(_("That is not a saved game, or it is damaged at line {line}.", line=line)) from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise InputError(_("That is not a saved game. Choose a file that wizardprob has written."))
    events = data.pop("events", None)
    game = Game(_SETUP.read(data))
    if not isinstance(events, list):
        raise InputError(_(_DAMAGED, field="events"))
    if len(events) > MAX_EVENTS:
        raise InputError(_("That is too long for a game: at most {limit} moves are read.", limit=MAX_EVENTS))
    for number, event in enumerate(events, 1):
        game = _after_move(game, number, event)
    return game


def _after_move(game: Game, number: int, data: object) -> Game:
    try:
        event = read(_EVENT, data)
    except InputError:
        raise InputError(_("The saved game is damaged: move {n} cannot be read.", n=number)) from None
    try:
        return game.apply(event)
    except InputError as error:
        raise InputError(
            _("Move {n} of the saved game breaks the rules. {why}", n=number, why=error)
        ) from None


def save_game(game: Game, path: str | os.PathLike[str]) -> None:
    """Write the game to a file, or replace it, atomically."""
    write_atomically(path, to_json(game).encode())


def load_game(path: str | os.PathLike[str]) -> Game:
    """Read a game from a file."""
    return from_json(read_start(path, MAX_BYTES))


def saves_folder() -> Path:
    """Where the table keeps its games: under WIZARDPROB_DATA, or else the user's data folder."""
    return data_folder() / "games"


def to_code(game: Game) -> str:
    """The game as one word that survives being pasted into a message."""
    return pack(to_json(game), IN_MESSAGES)


def from_code(code: str) -> Game:
    """The game in a resume code. Spaces, line breaks and quotes around it do no harm."""
    word = text_of(code, MAX_BYTES)
    try:
        text = unpack(word, IN_MESSAGES, MAX_BYTES)
    except ValueError:
        raise InputError(_("That resume code is incomplete or mistyped. Copy all of it once more.")) from None
    return from_json(text)


def _store_in_english(cls: type[T], parse: Callable[[str], T], spell: Callable[[T], str]) -> None:
    """What is stored does not depend on who saves or opens it."""

    def in_english(function: Callable[[Any], Any], given: object) -> Any:
        try:
            with language("en"):
                return function(given)
        except InputError as error:
            raise ValueError(given) from error  # Its reason is in English too.

    store_as(cls, str, partial(in_english, parse), partial(in_english, spell))


_store_in_english(Prediction, parse_prediction, str)
_store_in_english(SheetEntry, parse_entry, lambda entry: f"{entry.cell} {entry.mark}")
_store_in_english(Sheet, partial(Sheet.parse, cards=True), str)
store_as(Game, str, from_code, to_code)
