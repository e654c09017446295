"""The sentences that lead a newcomer through a round. Each is true of the dice on the screen."""

from typing import NamedTuple

from markupsafe import Markup

from wizardprob.game.round import Phase, Round
from wizardprob.game.sheet import BONUS, CROSSES_TO_END
from wizardprob.rules import Prediction
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h


class Sentence(NamedTuple):
    """One thing to know, and the part of the screen that it is about."""

    text: str
    about: str = ""


def before_the_throw(now: Round, cell: Prediction, rider: bool) -> list[Sentence]:
    """The goal, the roles, the prediction and the wizards."""
    goal = _("The goal: predict exactly how many of the dice will show one colour.")
    if rider:
        role = _("One player, the Seer, throws for everyone. You only choose when to score the dice.")
    else:
        role = ngettext(
            "You are the Seer: you throw for everyone, only once.",
            "You are the Seer: you throw for everyone, up to {n} times.",
            now.rules.throws,
        )
    stakes = _(
        "Tap a cell to predict it. If {cell} comes true, you get an X and {points}; "
        "if not, you lose the difference.",
        cell=cell,
        points=_points(cell.number * now.rules.stakes),
    )
    sentences = [Sentence(goal), Sentence(role, "role"), Sentence(stakes, "cells")]
    if now.rules.has_joker_colour:
        jokers = _("Wizards are jokers. The Seer names the one colour that they count as.")
        sentences.append(Sentence(jokers, "joker"))
    return [*sentences, Sentence(_("That is all you need to begin."), "go")]


def _count(now: Round, me: int) -> str:
    bet = now.bet(me)
    given = {
        "count": bet.count(now.dice),
        "colour": bet.prediction.colour.label,
        "number": bet.prediction.number,
    }
    if bet.hits(now.dice):
        return _("Your count of {colour} is {count}, just as predicted: a hit, if you score now.", **given)
    return _("Your count of {colour} is {count}, and you need exactly {number}.", **given)


def _fool(now: Round, me: int) -> list[str]:
    fools = now.fool_cell(me)
    if not fools or now.bet(me).hits(now.dice):
        return []
    text = ngettext(
        "With {n} fool showing you may take the fool scoring: 0 in place of minus points. "
        "Each number of fools works once in a game.",
        "With {n} fools showing you may take the fool scoring: 0 in place of minus points. "
        "Each number of fools works once in a game.",
        fools,
    )
    return [text]


def _result(now: Round, me: int) -> list[str]:
    entry = now.sheets[me].entries[-1]
    if entry.fool:
        mine = _("The fool scoring uses up the cell for 0 points, and spares you the minus.")
    elif entry.crosses:
        mine = _(
            "A hit! You write an X into {cell}, and get {points}.",
            cell=entry.cell,
            points=_points(entry.points),
        )
    else:
        mine = _(
            "Missed: you write {points} into {cell}. Too many is as bad as too few.",
            cell=entry.cell,
            points=entry.points,
        )
    game = _(
        "In a game each cell is used once. It ends when someone has {crosses} X, worth {bonus} points extra, "
        "and the most points win.",
        crosses=CROSSES_TO_END,
        bonus=BONUS,
    )
    return [
        mine,
        game,
        _("The next Seer is whoever predicted the highest number in another colour than the Seer."),
    ]


def with_dice(now: Round, me: int) -> list[Sentence]:
    """What the dice mean for the player, and what they can do about it."""
    if me in dict(now.scored):
        texts = _result(now, me)
    elif now.phase is Phase.THROW:
        texts = [_("Throw the dice that were picked up, and tap in what fell.")]
    elif now.phase is Phase.SCORE:
        texts = [_("No throw is left: these dice must be scored."), *_fool(now, me)]
    elif now.phase is Phase.RIDE:
        ride = _("Score these dice and leave the round, or stay in and hope for the Seer's next throw.")
        texts = [f"{_count(now, me)} {ride}", *_fool(now, me)]
    elif me != now.seer:
        texts = [_("You stayed in. Tap in what the Seer at your table does.")]
    elif now.bet(me).hits(now.dice):
        texts = [_count(now, me)]
    else:
        bet = now.bet(me)
        keep = _("Tap the dice that help, and rethrow the others.")
        if bet.count(now.dice) > bet.prediction.number:
            keep = _("That is too many. Tap all dice but the surplus, and rethrow that.")
        texts = [f"{_count(now, me)} {keep}", *_fool(now, me)]
    return [Sentence(text) for text in texts]


def guide_piece(sentences: list[Sentence], index: int) -> Markup:
    """One sentence, with a button for the next while there is one."""
    more = index + 1 < len(sentences)
    forward = more and c.button(_("Go on"), "guide_next", index + 1, kind="quiet")
    close = c.button("✕", "guide", "", kind="quiet", aria_label=_("Stop explaining"))
    return h("div.wp-guide", h("p", sentences[index].text, aria_live="polite"), h("div", close, forward))


def _points(points: int) -> str:
    return ngettext("+{n} point", "+{n} points", points)
