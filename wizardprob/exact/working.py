"""The working for any odds: Seer or rider, any policy or card, from the start or mid-round."""

from collections import defaultdict
from fractions import Fraction
from typing import Literal

from wizardprob.dice import FAIR
from wizardprob.exact import formulas
from wizardprob.exact.chain import Chain
from wizardprob.exact.formulas import Line, Working, binomial_term, equation, product, total
from wizardprob.exact.odds import Odds, RiderOdds
from wizardprob.exact.strategies import Strategy, hit_lumping, points_lumping
from wizardprob.exact.walk import Walk, walk
from wizardprob.rules import Bet, Position
from wizardprob.support.language import InputError, _, quoted

__all__ = ["working"]

Figure = Literal["hit", "points"]


def working(odds: Odds, figure: Figure = "hit") -> Working:
    """How `odds.hit` or `odds.points` comes about. The result has `.html`, `.text` and `.value`.

    >>> from wizardprob import odds
    >>> print(working(odds("red 3", joker="red", policy="stand")).lines[0].text)
    C(7,3) · (1/3)^3 · (2/3)^4 = 560/2187 ≈ 25.6 %
    """
    if figure not in ("hit", "points"):
        raise InputError(
            _("{given} is not possible here. Use {names}.", given=quoted(figure), names="hit, points")
        )
    question, (bet, strategy) = odds.question, odds._cases[0]
    if isinstance(odds, RiderOdds):
        if len(odds.jokers) > 1:
            return _over_jokers(odds, figure)
        return _by_next_throw(bet, strategy, question.start, figure, rider=True)
    if figure == "points":
        return _weighted_points(bet, strategy, question.start)
    if question.start == bet.rules.start and bet.prediction.number <= bet.rules.dice:
        p = strategy.tree.chance_of(bet.matches)
        if question.policy == "stand" or bet.rules.throws == 1:
            return formulas.binomial(bet.rules.dice, bet.prediction.number, p)
        if question.policy == "keep-matches" and bet.rules.rethrows_are_free and question.die == FAIR:
            return formulas.chain_working(Chain.keeping_matches(bet))
    return _by_next_throw(bet, strategy, question.start, figure, rider=False)


def _single(words: str, expression: formulas.Expression, figure: Figure) -> Working:
    return Working((equation(words, expression, chance=figure == "hit"),), expression)


def _over_jokers(odds: RiderOdds, figure: Figure) -> Working:
    share = Fraction(1, len(odds.jokers))
    colours = ", ".join(joker.label for joker in odds.jokers if joker)
    words = _(
        "Average over the equally likely joker colours ({colours}). Name one to see its own working.",
        colours=colours,
    )
    return _single(
        words, total(product(share, getattr(case, figure)) for case in odds.cases.values()), figure
    )


def _weighted_points(bet: Bet, strategy: Strategy, start: Position) -> Working:
    points = walk(strategy, points_lumping(bet), start).lying().map(bet.points)
    words = _("Multiply each score by its chance, and add up.")
    return _single(words, total(product(score, chance) for score, chance in points.items()), "points")


def _next_in_the_air(paths: Walk, start: Position) -> dict[Position, Fraction]:
    """The positions from which the next dice fall, with their chances; none if the Seer scores."""
    lumped = paths.starts[start]
    steps = paths.first_steps(start) if len(start.dice) == paths.tree.rules.dice else {lumped: 1}
    return {after: Fraction(ways, sum(steps.values())) for after, ways in steps.items()}


def _by_next_throw(bet: Bet, strategy: Strategy, start: Position, figure: Figure, rider: bool) -> Working:
    """The sum, over the counts that the next throw may bring, of their chance times their worth."""
    payoff, lumping = (bet.hits, hit_lumping(bet)) if figure == "hit" else (bet.points, points_lumping(bet))
    paths, leave_from = walk(strategy, lumping, start), 0 if rider else None
    air = _next_in_the_air(paths, start)
    is_shown = len(start.dice) == bet.rules.dice
    if not air or (rider and is_shown and payoff(start.dice) > paths.values(payoff, 1)[start]):
        words = _("The dice are scored as they lie, with a count of {count}.", count=bet.count(start.dice))
        return _single(words, total([int(payoff(start.dice))]), figure)
    landed: dict[Position, Fraction] = defaultdict(Fraction)
    for before, share in air.items():
        for position, ways in zip(*paths.tree.landings(before), strict=True):
            landed[position] += share * ways / paths.tree.unit
    worth = walk(strategy, lumping, *landed).values(payoff, leave_from)
    chances: dict[int, Fraction] = defaultdict(Fraction)
    parts: dict[int, Fraction] = defaultdict(Fraction)
    for position, chance in landed.items():
        chances[bet.count(position.dice)] += chance
        parts[bet.count(position.dice)] += chance * worth[position]
    lead, terms = _next_counts(bet, paths.tree.chance_of(bet.matches), list(air), chances)
    expression = total(
        product(terms[count], parts[count] / chances[count]) for count in sorted(chances) if parts[count]
    )
    if figure == "hit":
        words = _(
            "Multiply the chance of each count by the chance of a hit from there, and add up. The second "
            "factors come from working back from the last throw; zero terms are left out."
        )
    else:
        words = _(
            "Multiply the chance of each count by the expected points from there, and add up. The second "
            "factors come from working back from the last throw; zero terms are left out."
        )
    return Working((Line(lead), equation(words, expression, chance=figure == "hit")), expression)


def _next_counts(
    bet: Bet, p: Fraction, air: list[Position], chances: dict[int, Fraction]
) -> tuple[str, dict[int, formulas.Expression]]:
    """What the next throw is, and each count's chance: a binomial term if the Seer's move is certain."""
    moves = {(bet.count(position.dice), bet.rules.dice - len(position.dice)) for position in air}
    kept, thrown = min(moves)
    if len(moves) > 1 or not thrown:
        words = _(
            "After the Seer's next move your count is between {low} and {high}.",
            low=min(chances),
            high=max(chances),
        )
        return words, dict(chances)
    words = _(
        "Dice in the next throw: {thrown}, each a match with chance {p}. Matches that stay on the table: "
        "{kept}.",
        thrown=thrown,
        p=p,
        kept=kept,
    )
    return words, {count: binomial_term(thrown, count - kept, p) for count in chances}
