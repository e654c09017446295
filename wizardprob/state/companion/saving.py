"""A followed game as JSON data and as a word for a link, and the release's entries of the advice page."""

import base64
import json
import zlib
from dataclasses import fields, replace
from typing import Any
from urllib.parse import unquote

from wizardprob.cards import find_card
from wizardprob.exact.policies import parse_policy
from wizardprob.faces import Face, parse_colour
from wizardprob.game.setup import MAX_PLAYERS
from wizardprob.game.sheet import Sheet, SheetEntry, parse_entry
from wizardprob.rules import parse_prediction
from wizardprob.state.companion import editing, following
from wizardprob.state.companion.own_game import ME, OwnGame, Seat
from wizardprob.support.language import InputError, _, language

Data = dict[str, Any]

LINK_KEY = "position"
_LONGEST_LINK = 10_000  # characters, and also bytes once it is unpacked
_BLANK = OwnGame()
_FLAGS = tuple(field.name for field in fields(OwnGame) if field.type is bool)
_DAMAGED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error)


def to_data(game: OwnGame) -> Data:
    """All that differs from a game of which nothing is told."""
    with language("en"):
        data: Data = {
            **vars(game),
            "seats": [_seat_data(seat) for seat in game.seats],
            "card": game.card and game.card.name,
            "faces": list(game.faces),
            "lying": sorted(game.lying),
            "kept": None if game.kept is None else sorted(game.kept),
        }
    data = {name: value for name, value in data.items() if getattr(game, name) != getattr(_BLANK, name)}
    return data | {"fools_count_as_x": True} if game.me.sheet.fools_count_as_x else data


def _seat_data(seat: Seat) -> Data:
    def text(entry: SheetEntry | None) -> str | None:
        return entry and f"{entry.cell} {entry.mark}"

    data = {"name": seat.name, "sheet": str(seat.sheet), "cell": seat.cell and seat.cell.key}
    data |= {"result": text(seat.result), "last": text(seat.last)}
    return {name: value for name, value in data.items() if value}


def from_data(data: Data) -> OwnGame:
    """The game that `to_data` has described."""
    try:
        return _read(data)
    except _DAMAGED:
        raise InputError(_("That stored game is damaged, and cannot be opened.")) from None


def _read(data: Data) -> OwnGame:
    flags: Data = {name: bool(data.get(name)) for name in _FLAGS}
    game = OwnGame(
        seats=tuple(map(_seat, data.get("seats", [{}] * MAX_PLAYERS))),
        players=data.get("players", 1),
        policy=str(parse_policy(data.get("policy", _BLANK.policy))),
        seer=data.get("seer", ME),
        card=find_card(data["card"]) if data.get("card") else None,
        joker=parse_colour(data["joker"]) if data.get("joker") else None,
        throw=data.get("throw", 1),
        faces=tuple(Face(face) if face else None for face in data.get("faces", _BLANK.faces)),
        lying=frozenset(data.get("lying", ())),
        kept=None if data.get("kept") is None else frozenset(data["kept"]),
        **flags,
    )
    if not _is_possible(game):
        raise ValueError(data)
    return following.consistent(editing.with_fool_rule(game, bool(data.get("fools_count_as_x"))))


def _seat(data: Data) -> Seat:
    return Seat(
        name=editing.with_name(_BLANK, ME, data.get("name", "")).me.name,
        sheet=Sheet.parse(data.get("sheet", ""), cards=True),
        cell=parse_prediction(data["cell"]) if "cell" in data else None,
        result=parse_entry(data["result"]) if "result" in data else None,
        last=parse_entry(data["last"]) if "last" in data else None,
    )


def _is_possible(game: OwnGame) -> bool:
    positions = set(range(game.rules.dice))
    numbers = (game.players, game.seer, game.throw, *game.lying, *(game.kept or ()))
    cells = [seat.cell for seat in game.seats if seat.cell]
    return all(
        (
            all(type(number) is int for number in numbers),
            0 <= game.seer < game.players <= len(game.seats) == MAX_PLAYERS,
            1 <= game.throw <= game.rules.throws,
            len(game.faces) == len(positions)
            and game.lying < positions
            and (game.kept or set()) <= positions,
            game.throw > 1 or not (game.lying or game.turn_used),
            game.is_rider or not (game.has_stayed or game.seer_has_scored),
            len(set(cells)) == len(cells),
        )
    )


def to_fragment(game: OwnGame) -> str:
    """The part of a link that follows its #. No browser sends that to a server."""
    packed = zlib.compress(json.dumps(to_data(game), separators=(",", ":")).encode(), 9)
    return f"{LINK_KEY}={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def from_link(link: str) -> OwnGame:
    """The game in a link to any host, or in its last word alone. Line breaks and quotes do no harm."""
    word = "".join(unquote(link[:_LONGEST_LINK]).rpartition(f"{LINK_KEY}=")[2].split())
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(word.strip("\"'„“”`<>.)") + "==")
        data = json.loads(unpacker.decompress(packed, _LONGEST_LINK))
        if unpacker.eof:
            return _read(data)
    except _DAMAGED:
        pass
    raise InputError(_("That link is incomplete or mistyped. Copy all of it once more."))


def from_release(data: Any) -> OwnGame:
    """What the advice page of the release kept: a sheet, the fool rule, the players and the card."""
    try:
        text, fools_count_as_x, players, card = data
        game = _read({"players": players, "fools_count_as_x": fools_count_as_x})
        sheet = Sheet.parse(text, bool(fools_count_as_x), cards=True)
        return following.with_card(game, find_card(card) if card else None).with_seat(ME, sheet=sheet)
    except _DAMAGED:
        raise InputError(_("That stored game is damaged, and cannot be opened.")) from None


def without_selection(game: OwnGame) -> OwnGame:
    """The position alone, as it is shared."""
    return replace(game, kept=None, correcting=False)
