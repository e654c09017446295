"""The companion's game as it is stored, and as a word for a link."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any
from urllib.parse import unquote

from wizardprob.exact.strategies import DEFAULT_POLICY
from wizardprob.game.game import Game
from wizardprob.game.saving import from_json, to_json
from wizardprob.game.sheet import Sheet
from wizardprob.state.companion import released
from wizardprob.state.companion.retelling import ME, begun, retold, setup_now, told
from wizardprob.state.companion.table import CompanionTable, given_name
from wizardprob.state.store import Entry, Store
from wizardprob.state.table.help import Help
from wizardprob.state.table.saving import DAMAGED, KeptTable, Policy, kept_table
from wizardprob.support.codes import IN_LINKS, pack, unpack
from wizardprob.support.language import InputError, _, ngettext
from wizardprob.support.records import Check, Format, read

KIND = "companion"
RELEASED_KIND = "advice"
LINK_KEY = "position"
_LONGEST_LINK = 20_000  # characters, and also bytes once it is unpacked


def _is_followed(game: Game) -> bool:
    """Whether it is a game that the companion can have made."""
    setup, are_known = game.setup, [sheet.is_known for sheet in game.sheets]
    is_plain = setup.real_dice and setup.may_be_over and not any(player.bot for player in setup.players)
    return is_plain and are_known[ME] and len(set(are_known[1:])) <= 1


FollowedGame = Annotated[Game, Check(_is_followed)]


@dataclass
class KeptCompanion:
    """All of a `CompanionTable`."""

    game: Annotated[KeptTable, Check(lambda table: _is_followed(table.game))]
    earlier: list[FollowedGame] = field(default_factory=list)
    decisions: list[FollowedGame] = field(default_factory=list)
    aside: dict[int, tuple[str, Annotated[Sheet, Check(lambda sheet: sheet.is_known)]]] = field(
        default_factory=dict
    )
    uses_cards: bool = False
    plays_alone: bool = False
    takes_all_dice: bool = False


_FORMAT = Format(KeptCompanion, 3, damaged=DAMAGED)


def stored(table: CompanionTable) -> dict[str, Any]:
    """The table as JSON data."""
    ways = table.uses_cards, table.plays_alone, table.takes_all_dice
    return _FORMAT.write(KeptCompanion(kept_table(table), table.earlier, table.decisions, table.aside, *ways))


def opened(data: Any) -> CompanionTable:
    """The table that `stored` or a release has described."""
    if isinstance(data, dict) and "format" not in data:
        return released.from_format_2(data)
    kept = _FORMAT.read(data)
    table = kept.game.opened(CompanionTable)
    table.earlier, table.decisions, table.aside = kept.earlier, kept.decisions, kept.aside
    table.uses_cards, table.is_untouched = kept.uses_cards, False
    table.plays_alone, table.takes_all_dice = kept.plays_alone, kept.takes_all_dice
    return table


def game_name(game: Game) -> str:
    """What a player recognises a game by."""
    setup, sheet = game.setup, game.sheets[ME]
    score = ngettext("{n} point", "{n} points", abs(sheet.score), n=sheet.score)
    names = ", ".join(filter(None, (given_name(setup, seat) for seat in range(len(setup.players)))))
    number = _("Round {n}", n=game.round.number) if setup.knows_round and not game.over else ""
    return " · ".join(filter(None, [number, score, f"{sheet.crosses} X", names]))


class CompanionSlot:
    """A mere look-up lives in the screen. A game gets an entry as soon as a sheet has something on it."""

    def __init__(self, store: Store, entry: Entry | None = None) -> None:
        self._slot, self._is_saved = store.slot(KIND, entry), entry is not None

    @property
    def entry_id(self) -> str | None:
        """The id of the game's entry, once it has one."""
        return self._slot.id if self._is_saved else None

    def save(self, table: CompanionTable) -> None:
        """Keep the game, unless it is a mere look-up."""
        sheets = (*table.game.sheets, *(sheet for _name, sheet in table.aside.values()))
        if self._is_saved or any(sheet.entries or sheet.carried.cells for sheet in sheets):
            self._slot.save(game_name(table.game), stored(table))
            self._is_saved = True


def take_over_released(store: Store) -> None:
    """Give each sheet of format 1 an entry that lasts. That release wrote copies, which count once."""
    seen = [CompanionTable().game]
    for entry in reversed(store.entries(RELEASED_KIND)):
        with suppress(InputError):
            table = released.from_format_1(entry.data)
            if table.game in seen:
                store.remove(entry)
            else:
                seen.append(table.game)
                CompanionSlot(store, entry).save(table)


def to_fragment(table: CompanionTable) -> str:
    """This round as a saved game, to follow the # of a link. No browser sends that part to a server."""
    game, entering = table.game, table.moment.selection.entering
    position = begun(setup_now(game), told(game, entering)) if entering else retold(game, setup_now(game))
    data = json.loads(to_json(position)) | {"policy": table.help.policy}
    return f"{LINK_KEY}={pack(json.dumps(data, separators=(',', ':')), IN_LINKS)}"


def from_link(link: str) -> CompanionTable:
    """The position in a link to any host, or in its last word alone. Line breaks and quotes do no harm."""
    word = unquote(link[:_LONGEST_LINK]).rpartition(f"{LINK_KEY}=")[2]
    with suppress(ValueError, RecursionError):
        data = json.loads(unpack(word, IN_LINKS, _LONGEST_LINK))
        if not isinstance(data, dict) or "format" not in data:
            return released.from_format_2({"game": data, "before": []})
        policy = read(Policy, data.pop("policy", DEFAULT_POLICY))
        if _is_followed(game := from_json(json.dumps(data))):
            table = CompanionTable(game, Help(policy=policy))
            table.start()
            table.takes_all_dice = any(game.round.faces)
            return table
    raise InputError(_("That link is incomplete or mistyped. Copy all of it once more."))
