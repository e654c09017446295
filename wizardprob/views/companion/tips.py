"""The advice in words: why the marked choice is best, and what the others cost."""

from itertools import groupby

from markupsafe import Markup

from wizardprob.dice import Dice
from wizardprob.exact.odds import SeerOdds
from wizardprob.faces import COLOURS
from wizardprob.game.events import NameJoker, Predict, Score
from wizardprob.rules import Move
from wizardprob.state.companion.advising import OPENING_NUMBER, Action, Aim, Tip, is_opening, odds_of
from wizardprob.state.companion.own_game import ME, OwnGame, Stage
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name, face_name, small_dice
from wizardprob.views.kit.markup import h, join

Tips = tuple[Tip, ...]
_GROUPS_SHOWN = 5
_AIMS = {
    Aim.ROUND: N_("Most points in this round"),
    Aim.GAME: N_("Most points in the whole game"),
    Aim.WIN: N_("Best chance to win"),
}


def tip_for(ranked: Tips, action: Action) -> Tip | None:
    """What is said of one choice."""
    return next((tip for tip in ranked if tip.action == action), None)


def is_best(ranked: Tips, action: Action) -> bool:
    """Whether no choice is better."""
    tip = tip_for(ranked, action)
    return tip is not None and not tip.cost


def action_name(game: OwnGame, action: Action) -> Markup:
    """A choice with its symbols."""
    match action:
        case Predict(cell=cell):
            return cell_name(cell)
        case NameJoker(colour):
            return face_name(colour)
        case Score(fool=fool):
            return join(_("Fool scoring") if fool else _("Score now"))
        case Move(picked, turn_to) if turn_to:
            return join(_("Turn"), " ", small_dice(picked), " → ", small_dice(turn_to))
        case Move(picked):
            keep = game.dice - picked
            return join(_("Keep"), " ", small_dice(keep)) if keep else join(_("Rethrow all"))
    return join(_("Stay in"))


def cost_words(tip: Tip) -> str:
    """What a choice costs against the best, with its unit."""
    if not tip.cost:
        return _("best")
    if tip.choice:
        from wizardprob.coach.costs import cost_text

        return _("costs {cost}", cost=cost_text(tip.cost, tip.choice.advice.goal))
    return _("costs {cost} points", cost=decimal(tip.cost) if tip.cost >= 0.005 else f"< {decimal(0.01)}")


def _groups(ranked: Tips) -> list[list[Tip]]:
    """The choices, with those together that are equally good and of one sort."""

    def sort(tip: Tip) -> object:
        return tip.cost, tip.action.cell.number if isinstance(tip.action, Predict) else type(tip.action)

    return [list(group) for _sort, group in groupby(ranked, sort)]


def _group_name(game: OwnGame, group: list[Tip]) -> Markup:
    first = group[0].action
    if isinstance(first, Predict) and len(group) == len(COLOURS):
        return join(_("{n} in any colour", n=first.cell.number))
    shown = group[:1] if isinstance(first, Move) else group
    return Markup(", ").join(action_name(game, tip.action) for tip in shown)


def _reason(tip: Tip) -> str | None:
    if not tip.choice:
        return None
    from wizardprob.views.round.advice import differing_chances

    return f"{tip.choice.why} {differing_chances(tip.choice)}".strip()


def _aim_name(game: OwnGame, aim: Aim) -> str:
    return _("Most points in a game alone") if aim is Aim.GAME and game.players == 1 else _(_AIMS[aim])


def _without_the_coach(game: OwnGame, best: Tip) -> str | None:
    """What needs explaining where the coach is not asked: the first prediction, and a die kept to no use."""
    if is_opening(game) and best.aim is Aim.GAME:
        return _("Another cell brings more in this round. But nine X end the game, so each should be high.")
    if is_opening(game):
        return _("If you play a whole game alone, begin with a {n}.", n=OPENING_NUMBER)
    odds = odds_of(game)
    if not (isinstance(best.action, Move) and isinstance(odds, SeerOdds)) or game.card:
        return None
    bet, kept = game.bet(ME), game.dice - best.action.picked
    counting = Dice([face for face in kept if bet.count(Dice([face]))])
    if counting == kept or (hit := odds.keeping(counting).hit) >= odds.keeping(kept).hit:
        return None
    return _("Keeping only the dice that count hits less often: {chance}.", chance=percent(hit))


def verdict(game: OwnGame, ranked: Tips, selected: Action | None = None) -> Markup | None:
    """The best choice and why or, if another is selected, what that costs."""
    if not ranked:
        return None
    best, *others = _groups(ranked)
    first, chosen = best[0], tip_for(ranked, selected) if selected else None
    aim = h("span.wp-small", "★ ", _aim_name(game, first.aim), ": ")
    lines = [h("p", aim, h("b", _group_name(game, best)))]
    if chosen and chosen.cost:
        lines.append(h("p", _("Your selection {costs}.", costs=cost_words(chosen))))
    elif why := _reason(first) or _without_the_coach(game, first):
        lines.append(c.fine_print(why))
    if ties := [_group_name(game, group) for group in others if not group[0].cost]:
        lines.append(c.fine_print(_("Just as good:"), " ", Markup(", ").join(ties)))
    if others and game.stage is Stage.PREDICT and game.is_rider and not game.knows_scores:
        lines.insert(1, c.fine_print(_("If that is taken:"), " ", _group_name(game, others[0])))
    return h("div.wp-verdict", lines)


def ranking(game: OwnGame, ranked: Tips) -> Markup | None:
    """A fold with the best few choices, what each costs, and what the advice rests on."""
    if not any(tip.cost for tip in ranked):
        return None

    def row(group: list[Tip]) -> Markup:
        first = group[0]
        why = c.fine_print(first.choice.why) if first.choice and first.cost else None
        return h("li", h("span", _group_name(game, group)), h("span.wp-cost", cost_words(first)), why)

    groups = _groups(ranked)[:_GROUPS_SHOWN]
    advice = ranked[0].choice and ranked[0].choice.advice
    notes = [advice.note if advice else _("Exact for the points of this round.")]
    if advice and advice.expected_score is not None:
        notes.insert(0, _("Expected final score: {score}.", score=decimal(advice.expected_score)))
    if advice and game.players > 1 and not game.knows_scores:
        notes.append(_("The other players' sheets are taken to look like yours."))
    if advice:
        from wizardprob.views.round.advice import differing_chances

        notes.append(differing_chances(*(group[0].choice for group in groups if group[0].choice)))
    listed = h("ul.wp-ranked", map(row, groups))
    return c.details(_("Compare the choices"), listed, c.fine_print(" ".join(notes)), key="ranking")
