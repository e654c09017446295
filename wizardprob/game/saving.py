"""Saved games: versioned JSON, as a file or as a resume code. Loading replays every event."""

import base64
import json
import os
import zlib
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from wizardprob.cards import deck_from_data, deck_to_data
from wizardprob.faces import Face, parse_colour
from wizardprob.game.events import (
    Corrected,
    Event,
    Lay,
    NameJoker,
    Predict,
    Record,
    Rethrow,
    Score,
    SkipDice,
    Stay,
    Throw,
    Turn,
    Undone,
)
from wizardprob.game.game import Game
from wizardprob.game.setup import Player, Setup
from wizardprob.game.sheet import Sheet
from wizardprob.rules import Prediction, parse_prediction
from wizardprob.support.files import data_folder, read_start, text_of, write_atomically
from wizardprob.support.language import InputError, _, language, quoted

FORMAT = "wizardprob game"
VERSION = 2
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
}
_NEW_IN_FORMAT_2 = (Lay, SkipDice, Record, Corrected)
_NAMES = {kind: name for name, kind in _EVENTS.items()}


def _of(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _count(value: object) -> int:
    if _of(int, value) not in range(1, MAX_BYTES):
        raise ValueError(value)
    return _of(int, value)


_READERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("seat", "position", "throws_left", "points", "fools"), lambda value: _of(int, value)),
    **dict.fromkeys(("fool", "turn_used"), lambda value: _of(bool, value)),
    **dict.fromkeys(("positions", "locked"), lambda value: tuple(_of(int, i) for i in _of(list, value))),
    "cell": lambda value: parse_prediction(_of(str, value)),
    "colour": parse_colour,
    "faces": lambda value: tuple(map(Face, _of(list, value))),
    "was": Face,
    "throws": _count,
}


def to_json(game: Game) -> str:
    """The game as JSON, one event a line, in the oldest format that holds it."""
    setup = game.setup
    starts_later = setup.first_round > 1 or setup.first_card is not None
    is_new = starts_later or any(isinstance(event, _NEW_IN_FORMAT_2) for event in game.events)
    head = {
        "format": FORMAT,
        "version": VERSION if is_new else 1,
        "players": [vars(player) for player in setup.players],
        "seed": setup.seed,
        "real_dice": setup.real_dice,
        "first_seer": setup.first_seer,
        "fools_count_as_x": setup.fools_count_as_x,
        "deck": setup.deck and deck_to_data(setup.deck),
    }
    if is_new:
        with language("en"):
            head["sheets"] = list(map(str, setup.sheets))
        head["first_card"] = setup.first_card and deck_to_data((setup.first_card,))[0]
    lines = [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in head.items()]
    events = ",\n".join(json.dumps(_event_data(event)) for event in game.events)
    return "{\n" + ",\n".join(lines) + f',\n"events": [\n{events}\n]\n}}\n'


def _event_data(event: Event) -> dict[str, object]:
    values = {
        name: value.key if isinstance(value, Prediction) else value for name, value in vars(event).items()
    }
    return {"type": _NAMES[type(event)], **values}


def _event(data: dict[str, Any]) -> Event:
    kind = _EVENTS[data["type"]]
    with language("en"):  # What a file means does not depend on who opens it.
        values: list[Any] = [_READERS[field.name](data[field.name]) for field in fields(kind)]
    return kind(*values)


def _sheets(texts: object) -> list[Sheet]:
    with language("en"):
        return [Sheet.parse(_of(str, text), cards=True) for text in _of(list, texts)]


def _setup(data: dict[str, Any]) -> Setup:
    readers: dict[str, Callable[[Any], Any]] = {
        "players": lambda value: [Player(player["name"], player["bot"]) for player in _of(list, value)],
        "seed": lambda value: _of(str, value),
        "real_dice": lambda value: _of(bool, value),
        "first_seer": lambda value: _of(int, value),
        "fools_count_as_x": lambda value: _of(bool, value),
        "deck": lambda value: None if value is None else deck_from_data(value),
    }
    if data["version"] >= 2:
        readers["sheets"] = _sheets
        readers["first_card"] = lambda value: None if value is None else deck_from_data([value])[0]
    values = {}
    for name, read in readers.items():
        try:
            values[name] = read(data[name])
        except (KeyError, TypeError):
            raise InputError(
                _("The saved game is damaged: {field} is missing or wrong.", field=name)
            ) from None
    return Setup(**values)


def _checked(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError(_("That is not a saved game, or it is damaged at line {line}.", line=line)) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(_("That is not a saved game. Choose a file that wizardprob has written."))
    version, events = data.get("version"), data.get("events")
    if type(version) is int and version > VERSION:
        raise InputError(
            _(
                "A newer wizardprob saved this game (format {version}). Update to open it.",
                version=quoted(version),
            )
        )
    for field, fits in (
        ("version", type(version) is int and version > 0),
        ("events", isinstance(events, list)),
    ):
        if not fits:
            raise InputError(_("The saved game is damaged: {field} is missing or wrong.", field=field))
    if len(data["events"]) > MAX_EVENTS:
        raise InputError(_("That is too long for a game: at most {limit} moves are read.", limit=MAX_EVENTS))
    return data


def from_json(content: str | bytes) -> Game:
    """The game in a file's content, if every move in it is legal."""
    data = _checked(text_of(content, MAX_BYTES))
    game = Game(_setup(data))
    for number, entry in enumerate(data["events"], 1):
        try:
            event = _event(entry)
        except (KeyError, TypeError, ValueError):
            raise InputError(_("The saved game is damaged: move {n} cannot be read.", n=number)) from None
        try:
            game = game.apply(event)
        except InputError as error:
            raise InputError(
                _("Move {n} of the saved game breaks the rules. {why}", n=number, why=error)
            ) from None
    return game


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
    return base64.b64encode(zlib.compress(to_json(game).encode(), 9), b"-.").decode().rstrip("=")


def from_code(code: str) -> Game:
    """The game in a resume code. Spaces, line breaks and quotes around it do no harm."""
    word = "".join(text_of(code, MAX_BYTES).split()).strip("\"'„“”`")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.b64decode(word + "==", b"-."), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    if not unpacker.eof and len(content) <= MAX_BYTES:
        raise InputError(_("That resume code is incomplete or mistyped. Copy all of it once more."))
    return from_json(content)
