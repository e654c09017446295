"""A game's result as a picture to share. The browser turns this SVG into a PNG."""

import re
from urllib.parse import quote

from markupsafe import Markup

from wizardprob.faces import FACES
from wizardprob.game.game import Game
from wizardprob.state.table.seating import is_guest
from wizardprob.support.language import _
from wizardprob.views.kit.dice import symbol
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.portraits import cup, level_name, portrait, somebody
from wizardprob.views.table.ending import headline, standings

_SIDE, _PIXELS = 540, 1080
_ROW = 56
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def _text(words: object, x: float, y: float, size: float, room: float, **more: object) -> Markup:
    """The type gets smaller until the words would fit `room`, even if all their letters are wide."""
    text = _NOT_IN_XML.sub("", str(words))
    return h("text", text, x=x, y=y, font_size=round(min(size, room / max(1, len(text))), 1), **more)


def _placed(picture: Markup, x: float, y: float, scale: float) -> Markup:
    return h("g", picture, transform=f"translate({x} {y}) scale({scale})")


def _row(game: Game, seat: int, y: float) -> Markup:
    player, sheet, has_won = game.setup.players[seat], game.sheets[seat], seat in game.winners
    about = " · ".join([*([level_name(player.bot)] if player.bot else []), f"{sheet.crosses} X"])
    return join(
        h("rect", x=30, y=y, width=480, height=_ROW - 6, rx=14, fill="#fdf0cd" if has_won else "#fffdf9"),
        _placed(portrait(player.bot) or (cup() if has_won else somebody()), 36, y + 5, 40 / 48),
        _text(_("Me") if is_guest(player) else player.name, 88, y + 24, 22, 350, font_weight=700),
        _text(about, 88, y + 42, 14, 350, fill="#5a5565"),
        _text(sheet.score, 494, y + 36, 30, 90, font_weight=700, text_anchor="end"),
    )


def _headline(game: Game) -> str:
    """Whoever shares a win without a name speaks for themselves."""
    winner, *others = (game.setup.players[seat] for seat in game.winners)
    has_guest_won = is_guest(winner) and not others and len(game.sheets) > 1
    return _("I won!") if has_guest_won else headline(standings(game))


def result_picture(game: Game, remark: str = "") -> Markup:
    """The dice, who has won, and everybody's score."""
    ranked = sorted(range(len(game.sheets)), key=lambda seat: -game.sheets[seat].score)
    top = 190 + (5 - len(ranked)) * _ROW / 2
    centred = {"text_anchor": "middle", "fill": "#fff"}
    return h(
        "svg",
        h("rect", width=_SIDE, height=_SIDE, fill="#33265c"),
        [_placed(symbol(face), 111 + 54 * place, 36, 2) for place, face in enumerate(FACES)],
        _text(_headline(game), _SIDE / 2, top - 42, 44, 510, font_weight=700, **centred),
        [_row(game, seat, top + _ROW * place) for place, seat in enumerate(ranked)],
        _text(remark, _SIDE / 2, 490, 18, 800, **centred),
        _text("Wizard Würfelspiel · wizardprob", _SIDE / 2, 518, 14, 500, opacity=0.75, **centred),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_SIDE} {_SIDE}",
        width=_PIXELS,
        height=_PIXELS,
        fill="#23202b",
        font_family="system-ui, Helvetica, Arial, sans-serif",
    )


def share_button(picture: Markup) -> Markup:
    """It holds the picture ready, since Safari opens its share sheet only at once after a tap."""
    source = "data:image/svg+xml," + quote(picture, safe=" =/:,")
    ready = h("img", src=source, alt="", hidden=True)
    label = _("Share as a picture")
    return h("button.wp-button.wp-plain", ready, label, type="button", data_picture="wizard-result.png")
