"""The coach's advice as a piece of a panel: the best choice, the next best, what each costs and why."""

from functools import lru_cache

from markupsafe import Markup

from wizardprob.coach.advice import SHOWN, Advice, Choice, remarks
from wizardprob.coach.costs import Goal
from wizardprob.coach.reasons import figures
from wizardprob.game.events import Event, NameJoker
from wizardprob.game.round import Round
from wizardprob.rules import Move
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import face_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.naming import action_name


@lru_cache(maxsize=24)
def advice_for(now: Round, seat: int, goal: Goal) -> Advice:
    """A player's choices, ranked."""
    return run_slow(Advice, now, seat, goal)


def choice_name(choice: Choice) -> Markup:
    """A choice with its symbols."""
    if isinstance(choice.action, NameJoker):
        return face_name(choice.action.colour, str(choice))
    return action_name(choice.advice.round, choice.action)


def group_name(group: list[Choice]) -> Markup:
    """Equally good choices of one sort, with what they depend on."""
    if isinstance(group[0].action, Move):
        more = _("(and {n} more as good)", n=len(group) - 1) if group[1:] else ""
        return join(choice_name(group[0]), " ", h("span.wp-small", more))
    hint = remarks(group)
    return join(Markup(", ").join(map(choice_name, group)), " ", hint and h("span.wp-small", f"({hint})"))


def cost_text(choice: Choice) -> str:
    """What a choice costs against the best."""
    return _("costs {cost}", cost=choice.cost_text) if choice.cost else _("as good as any")


def _quotes_another_chance(choice: Choice) -> bool:
    advice = choice.advice
    other = advice.best if choice.cost else advice.runner_up
    if advice.goal is not Goal.WIN or other is None:
        return False
    for option in choice.option, other.option:
        quoted = percent(advice.reasons.facts(option).hit)
        if quoted in choice.why and quoted != percent(figures(advice.round, advice.seat, option).hit):
            return True
    return False


def differing_chances(*choices: Choice) -> str:
    """A sentence for when the reasons for these choices quote other chances than the buttons show."""
    if not any(map(_quotes_another_chance, choices)):
        return ""
    return _("The coach reckons with play for the win; the other figures assume play for points.")


def _row(name: object, choice: Choice) -> Markup:
    cost = (
        _("costs {cost}", cost=choice.advice.cost_figure(choice.cost)) if choice.cost else cost_text(choice)
    )
    why = None if choice is choice.advice.best else c.fine_print(choice.why)  # The best one's stands above.
    return h("li", h("span", name), h("span.wp-cost", cost), why)


def aim(advice: Advice) -> str:
    """What the best choice is best for."""
    return _("Best for winning") if advice.goal is Goal.WIN else _("Best for the whole game")


def _title(advice: Advice) -> str:
    if not advice.is_estimate:
        return aim(advice)
    if advice.goal is Goal.WIN:
        return _("Best for winning, by the coach's estimate")
    return _("The coach's estimate for the whole game")


def prospect(advice: Advice) -> str | None:
    """What the best choice leads to."""
    if advice.win_chance is not None:
        return _("Your chance to win: {chance}.", chance=percent(advice.win_chance))
    score = advice.expected_score
    return None if score is None else _("Expected final score: {score}.", score=decimal(score))


def other_choices(advice: Advice, selected: Event | None = None) -> Markup:
    """The next best choices, and what the figures mean. `selected` is graded too."""
    best, *others = advice.groups()[:SHOWN]
    rows = [_row(group_name(group), group[0]) for group in others]
    listed = [best[0], *(group[0] for group in others)]
    if selected and (chosen := advice.choice_for(selected)):
        listed.append(chosen)
        rows.insert(0, _row(join(h("b", _("Your selection:")), " ", choice_name(chosen)), chosen))
    differing = differing_chances(*listed)
    unit = _("What other choices cost, in points:")
    if advice.goal is Goal.WIN:
        unit = _("What other choices cost, in percentage points of your chance to win:")
    return join(
        differing and c.fine_print(differing),
        [c.fine_print(unit), h("ul.wp-ranked", rows, aria_label=_("Other choices"))] if rows else None,
        c.fine_print(advice.note),
    )


def advice_piece(now: Round, seat: int, selected: Event | None = None, goal: Goal = Goal.WIN) -> Markup:
    """Advice for a player who has to decide. `selected` is what they are about to do."""
    advice = advice_for(now, seat, goal)
    best = advice.groups()[0]
    verdict = c.note(
        h("p.wp-small", _title(advice)),
        h("p.wp-advised", group_name(best)),
        h("p", best[0].why, " ", prospect(advice)),
        kind="good",
    )
    return h("div.wp-stack.wp-advice", verdict, other_choices(advice, selected))
