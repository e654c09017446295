"""Odds in words: what was asked, what each figure means, and what it assumes."""

from collections.abc import Sequence
from fractions import Fraction

from wizardprob.dice import FAIR, Counts
from wizardprob.exact.question import Question
from wizardprob.exact.strategies import POLICIES, Policy, policy_name
from wizardprob.faces import FACES, Colour
from wizardprob.rules import Prediction
from wizardprob.support.figures import decimal, percent, with_one_in
from wizardprob.support.language import _, ngettext


def role(question: Question) -> str:
    """Who is asking."""
    if question.seer:
        return _("as another player, with the Seer on {cell}", cell=question.seer)
    return _("as the Seer")


def title(prediction: Prediction, question: Question) -> str:
    """What was asked."""
    text = f"{prediction} {role(question)}"
    return text[0].upper() + text[1:]


def hit_label(prediction: Prediction, rider: bool) -> str:
    """What `hit` is the chance of."""
    if rider:
        return _("Chance of exactly {number}, scoring at the first hit", number=prediction.number)
    return _("Chance of exactly {number}", number=prediction.number)


def points_label(rider: bool) -> str:
    """What `points` is the expectation of."""
    return _("Expected points, scoring at the best moment") if rider else _("Expected points of the round")


def figures(prediction: Prediction, question: Question, hit: Fraction, points: Fraction) -> list[list[str]]:
    """The two figures as rows under a head."""
    rider = question.seer is not None
    return [
        ["", _("rounded"), _("fraction")],
        [hit_label(prediction, rider), with_one_in(hit), str(hit)],
        [points_label(rider), decimal(points), str(points)],
    ]


def case(joker: Colour | None, hit: Fraction, points: Fraction) -> list[list[str]]:
    """The two figures for one of several joker colours."""
    colour = joker.label if joker else ""
    return [
        [_("Chance if wizards count as {colour}", colour=colour), percent(hit), str(hit)],
        [_("Points if wizards count as {colour}", colour=colour), decimal(points), str(points)],
    ]


def policy_words(policy: Policy) -> str:
    """What the Seer does."""
    does = _(POLICIES[policy]) if isinstance(policy, str) else _("follows your own policy")
    return _("The Seer {does} ({name}).", does=does, name=policy_name(policy))


def _joker_words(question: Question, jokers: Sequence[Colour | None]) -> str:
    colours = ", ".join(joker.label for joker in jokers if joker)
    if not question.rules.has_joker_colour:
        return ""
    if not jokers:
        return _("The Seer names the best joker colour for each prediction.")
    if len(jokers) > 1:
        return _("The Seer gives the wizards away: {colours} are taken as equally likely.", colours=colours)
    if question.joker:
        return _("Wizards count as {colour}.", colour=colours)
    return _("Wizards count as {colour}, the Seer's best choice.", colour=colours)


def _die_words(die: Counts) -> str:
    shares = (Fraction(weight, sum(die)) for weight in die)
    chances = (f"{face.label} {percent(share)}" for face, share in zip(FACES, shares, strict=True))
    return _("Each die shows: {chances}.", chances=", ".join(chances))


def assumptions(question: Question, jokers: Sequence[Colour | None] | None) -> str:
    """All that the figures assume. With `jokers` None, the joker colour is told elsewhere."""
    start, rules = question.start, question.rules
    parts = [policy_words(question.policy), "" if jokers is None else _joker_words(question, jokers)]
    if question.die != FAIR:
        parts.append(_die_words(question.die))
    if question.card:
        parts.append(_("Card: {card}.", card=question.card))
    if question.by_counts:
        parts.append(_("Only counts are known of the dice on the table."))
    elif start.dice:
        parts.append(_("On the table: {dice}.", dice=start.dice))
    if start != rules.start:
        parts.append(_("Rethrows left: {left}.", left=start.throws_left))
    if start.locked:
        parts.append(_("Kept for good: {dice}.", dice=start.locked))
    if start.turn_used:
        parts.append(_("The dice were turned already."))
    if rules.strike_out:
        parts.append(
            ngettext(
                "A hit strikes out {n} minus point.",
                "A hit strikes out {n} minus points.",
                question.largest_minus,
            )
        )
    if question.fools_used:
        parts.append(_("Your used fool cells: {cells}.", cells=_listed(question.fools_used)))
    if question.seer_fools_used:
        parts.append(_("The Seer's used fool cells: {cells}.", cells=_listed(question.seer_fools_used)))
    return " ".join(filter(None, parts))


def _listed(cells: frozenset[int]) -> str:
    return ", ".join(map(str, sorted(cells)))
