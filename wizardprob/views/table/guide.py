"""The sentences that lead a newcomer through a round. Each is made from the position on the screen."""

from typing import NamedTuple

from markupsafe import Markup

from wizardprob.faces import Face
from wizardprob.game.round import Phase, Round
from wizardprob.game.sheet import BONUS, CROSSES_TO_END
from wizardprob.rules import Prediction, Rules
from wizardprob.state.table.moment import Moment
from wizardprob.support.language import _, ngettext
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.odds.choices import OddsChoices

ROLE = 1  # the place of the sentence on the player's role, before the throw


class Sentence(NamedTuple):
    """One thing to know, and the part of the screen that it is about."""

    text: str
    about: str = ""


def _points(points: int) -> str:
    return ngettext("+{n} point", "+{n} points", points)


def _crosses(crosses: int) -> str:
    return ngettext("an X", "{n} X", crosses)


def _role(rules: Rules, rider: bool) -> str:
    if rider:
        return _("One player, the Seer, throws for everyone. You only choose when to score the dice.")
    return ngettext(
        "You are the Seer: you throw for everyone, only once.",
        "You are the Seer: you throw for everyone, up to {n} times.",
        rules.throws,
    )


def _stakes(rules: Rules, cell: Prediction) -> str:
    return _(
        "If {cell} comes true, you get {crosses} and {points}; if not, {minus} for each die you are off.",
        cell=cell,
        crosses=_crosses(rules.stakes),
        points=_points(cell.number * rules.stakes),
        minus=-rules.stakes,
    )


def _predicting(now: Round, choices: OddsChoices) -> str:
    if now.rules.late_prediction and not now.dice:
        return _("With this card the dice are thrown first, and you predict afterwards.")
    if choices.picking_seer:
        return _("First tap the cell that the Seer predicts. Your own comes next.")
    return f"{_('Tap a cell to make it your prediction.')} {_stakes(now.rules, choices.cell)}"


def _wizards(rules: Rules) -> str:
    if rules.has_joker_colour:
        return _("Wizards are jokers. The Seer names the one colour that they count as.")
    if rules.wizards == "all":
        return _("With this card, wizards count as every colour.")
    return _("With this card, wizards count as no colour.")


def before_the_throw(now: Round, choices: OddsChoices) -> list[Sentence]:
    """The goal, the roles, the prediction and the wizards."""
    return [
        Sentence(_("The goal: predict exactly how many of the dice will show one colour.")),
        Sentence(_role(now.rules, choices.rider), "role"),
        Sentence(_predicting(now, choices), "cells"),
        Sentence(_wizards(now.rules), "joker"),
        Sentence(_("That is all you need to begin."), "go"),
    ]


def _count(now: Round, me: int) -> str:
    """Which dice count for the player, and what that is against the prediction."""
    bet = now.bet(me)
    colour, counting = bet.prediction.colour.label, now.dice.only(*bet.matches)
    if not counting:
        have = _("No die counts as {colour}.", colour=colour)
    elif counting[Face.WIZARD]:
        have = ngettext(
            "{n} die counts as {colour}: {dice}.",
            "{n} dice count as {colour}: {dice}.",
            len(counting),
            colour=colour,
            dice=counting,
        )
    else:
        have = ngettext("{n} die shows {colour}.", "{n} dice show {colour}.", len(counting), colour=colour)
    if bet.hits(now.dice):
        return f"{have} {_('That is a hit, if you score now.')}"
    return f"{have} {_('You predicted exactly {number}.', number=bet.prediction.number)}"


def _riding(now: Round) -> str:
    if now.bet(now.seer).hits(now.dice):
        return _("The Seer has a hit. If the Seer scores it, you get these dice too, even if you stay in.")
    return _(
        "Score these dice and leave the round, or stay in: if the Seer rethrows, the new dice are yours."
    )


def _moving(moment: Moment, me: int) -> list[str]:
    """How the Seer's move is tapped in."""
    now = moment.round
    if moment.selection.turning is not None:
        return [_("Tap a die to turn, and then the face that it is to show.")]
    if me != now.seer:
        return [_("You stayed in. Tap in what the Seer at your table does: a tap on a die keeps it (✓).")]
    bet, count = now.bet(me), _count(now, me)
    if bet.hits(now.dice) or not now.movable:
        return [count, *_fool(now, me)]
    keep = _("Tap a die to keep it (✓) or let it go. Rethrow the others.")
    surplus = bet.count(now.dice) - bet.prediction.number
    too_many = [_("That is {n} too many, and too many is as bad as too few.", n=surplus)] * (surplus > 0)
    return [f"{count} {keep}", *too_many, *_fool(now, me)]


def _must_score(now: Round) -> str:
    if now.position.throws_left:
        return _("The Seer has scored, so these dice must be scored by everyone.")
    return _("No throw is left: these dice must be scored.")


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
        mine = _("The fool scoring uses up {cell} for 0 points. It earns no X.", cell=entry.cell)
    elif entry.crosses:
        mine = _(
            "A hit! You write {crosses} into {cell}, and get {points}.",
            crosses=_crosses(entry.crosses),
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


def with_dice(moment: Moment, me: int) -> list[Sentence]:
    """What the dice mean for the player, and what they can do about it."""
    now = moment.round
    if moment.selection.correcting:
        texts = [_("Tap the die that was entered wrongly, and then the face that it shows.")]
    elif me in dict(now.scored):
        texts = _result(now, me)
    elif now.phase is Phase.THROW:
        texts = [_("The dice that were picked up are thrown again. Tap in what fell.")]
    elif now.phase is Phase.SCORE:
        texts = [f"{_count(now, me)} {_must_score(now)}", *_fool(now, me)]
    elif now.phase is Phase.RIDE:
        texts = [f"{_count(now, me)} {_riding(now)}", *_fool(now, me)]
    else:
        texts = _moving(moment, me)
    return [Sentence(text) for text in texts]


def guide_piece(sentences: list[Sentence], index: int) -> Markup:
    """One sentence, with a button for the next while there is one. It is scrolled into sight as it opens."""
    more = index + 1 < len(sentences)
    forward = more and c.button(_("Go on"), "guide_next", index + 1, kind="quiet")
    close = c.button("✕", "guide", "", kind="quiet", aria_label=_("Stop explaining"))
    words = h("p", sentences[index].text, aria_live="polite")
    return h("div.wp-guide", words, h("div", close, forward), data_reveal=True)
