"""The one question of a moment, with the controls that answer it."""

from typing import NamedTuple

from markupsafe import Markup

from wizardprob.game.round import Round
from wizardprob.state.table.table import GameTable
from wizardprob.support.language import _
from wizardprob.views.kit.dice import face_name
from wizardprob.views.kit.markup import h, join

# A pencil, a bent arrow, a light bulb, a grid, a plus, a loudspeaker and a phone, on a square of 24.
_ICONS = {
    "correct": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "undo": "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
    "hint": "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
    "sheets": "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
    "new_game": "M12 3a9 9 0 1 0 .01 0zM12 8v8M8 12h8",
    "sound": "M4 9h4l5-4v14l-5-4H4zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
    "vibration": "M8 4h8v16H8zM4 8v8M20 8v8",
}


class RoundStep(NamedTuple):
    """The question and its controls fit a phone together with the players; the details come after them."""

    question: object
    controls: object = None
    details: object = None


def round_name(table: GameTable) -> str:
    """The round on the screen by its number; nothing, where the sheets do not tell it."""
    return _("Round {n}", n=table.round.number) if table.game.setup.knows_round else ""


def throw_and_joker(now: Round) -> Markup:
    """Which throw this is, and what the wizards count as."""
    joker = now.joker and h("span", _("Wizards count as"), " ", face_name(now.joker))
    return join(h("b", _("Throw {n} of {all}", n=now.throw, all=now.rules.throws)), joker)


def actions(*buttons: object) -> Markup:
    """Large buttons side by side."""
    return h("div.wp-actions", buttons)


def tool(label: str, do: str, value: str, icon: str = "", **more: object) -> Markup:
    """A small button beside the question, by default with the icon of its action."""
    picture = h("svg", h("path", d=_ICONS[icon or do]), viewBox="0 0 24 24", aria_hidden=True)
    return h("button.wp-tool", picture, h("span", label), type="button", data_do=do, data_value=value, **more)


def new_game_tool(do: str) -> Markup:
    """The way out of a game, which stands above it."""
    return tool(_("New game"), do, "", icon="new_game", data_once=True)


def hint(*words: object) -> Markup:
    """One short line on how to answer, or on what the figures mean."""
    return h("p.wp-small.wp-centred", words)
