"""Advice on any decision: every choice ranked, with what it costs against the best, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Unpack

from wizardprob.coach import reasons
from wizardprob.coach.choosing import favourites, points_of_round, reluctance, whole_game
from wizardprob.coach.costs import Goal, cost_figure, cost_text, goal_for, grade_of
from wizardprob.coach.costs import points_text as points_text
from wizardprob.coach.goals.lead import WIN
from wizardprob.coach.goals.win.outlook import is_exact, win_chances, win_options
from wizardprob.coach.goals.win.reasons import Reasons
from wizardprob.coach.goals.yardsticks import RoundPoints
from wizardprob.coach.round.options import Outlook, ValuedAction, actions
from wizardprob.coach.round.plans import TIE
from wizardprob.coach.situation import Details, situation
from wizardprob.faces import Colour
from wizardprob.game.actions import Action, action_of, event_for
from wizardprob.game.counting import dice_name
from wizardprob.game.events import Event, NameJoker, Predict, Score, Stay
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.game.sheet import Sheet
from wizardprob.rules import Move
from wizardprob.support.display import columns, html_table
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, InputError, _

SHOWN = 5  # groups of choices in a short view
_SETTLED: dict[float | None, str] = {
    1: N_("You win whatever you choose."),
    0: N_("You cannot win any more, whatever you choose."),
}


@dataclass(frozen=True, eq=False, repr=False)
class Choice:
    """One thing that the player may do."""

    option: ValuedAction
    cost: float  # against the best choice, in points or as a chance; exactly 0 for all as good
    advice: "Advice" = field(repr=False)

    @property
    def action(self) -> Action:
        """A `Predict`, `NameJoker`, `Stay`, `Score` or `Move`."""
        return self.option.action

    @property
    def event(self) -> Event:
        """What to give `Game.apply` to make this choice."""
        return event_for(self.advice.round, self.action)

    @property
    def proviso(self) -> str:
        """What it depends on that a sheet of totals does not tell, such as 'if that cell is still open'."""
        return self.advice.round.proviso(self.action)

    @property
    def joker(self) -> Colour | None:
        """The joker colour that goes best with a Seer's prediction."""
        return self.option.joker

    @property
    def expected_score(self) -> float | None:
        """The practice game's final score to expect after this choice; None at a table."""
        return self.option.worth if self.advice.is_practice else None

    @property
    def win_chance(self) -> float | None:
        """The player's chance to win after this choice; None unless that is the goal."""
        return self.option.worth if self.advice.goal is Goal.WIN else None

    @property
    def cost_text(self) -> str:
        """The cost with its unit."""
        return cost_text(self.cost, self.advice.goal)

    @property
    def grade(self) -> str:
        """'best', 'close', 'doubtful', 'mistake' or 'blunder'."""
        return grade_of(self.cost, self.advice.goal)

    @property
    def why(self) -> str:
        """One sentence on why it is the best, or why it is not."""
        advice = self.advice
        other = advice.best if self.cost else advice.runner_up
        if not advice.choices[1:]:
            return _("There is no other choice.")
        if other is None:
            return _(_SETTLED.get(self.win_chance, N_("No other choice is better or worse.")))
        if advice.goal is Goal.WIN:
            return advice.reasons.why(self.option, other.option, str(other))
        return reasons.why(advice.round, advice.seat, self.option, other.option, str(other))

    def __str__(self) -> str:
        match self.action:
            case Predict(cell=cell):
                return str(cell)
            case NameJoker(colour):
                return _("wizards as {colour}", colour=colour.label)
            case Stay():
                return _("stay in")
            case Score(fool=fool):
                return _("take the fool scoring") if fool else _("score now")
            case Move(picked, turn_to) if turn_to:
                return _("turn {picked} to {faces}", picked=picked, faces=turn_to)
        now = self.advice.round
        keep = now.dice - self.action.picked
        return _("keep {dice}", dice=dice_name(keep, now.kinds)) if keep else _("rethrow all")

    def __repr__(self) -> str:
        cost = self.cost_text if self.advice.goal is Goal.WIN else points_text(self.cost)
        return _("{choice} (cost: {cost})", choice=self, cost=cost)


class Advice:
    """The choices of one player in a round as it stands, best first."""

    def __init__(self, now: Round, seat: int, goal: str = Goal.WIN) -> None:
        self.knows_sheets = all(sheet.is_known for sheet in now.sheets)
        now = now.as_assumed(seat)
        self.round, self.seat, self.goal = now, seat, goal_for(goal, len(now.sheets))
        self.is_practice = len(now.sheets) == 1
        by_win = self.goal is Goal.WIN
        options = win_options(now, seat) if by_win else Outlook(now, whole_game(now)).options(seat)
        options = sorted(options, key=lambda option: -option.worth)
        costs = [0.0]
        for option in options[1:]:  # Choices that differ by rounding alone get the very same cost.
            cost = options[0].worth - option.worth
            costs.append(cost if cost > costs[-1] + TIE else costs[-1])
        ranked = (Choice(option, cost, self) for option, cost in zip(options, costs, strict=False))
        place = {action: index for index, action in enumerate(actions(now, seat))}
        points = points_of_round(now, seat) if by_win and len(set(costs)) < len(costs) else {}

        def rank(choice: Choice) -> tuple[object, ...]:
            action = choice.action
            return choice.cost, -round(points.get(action, 0), 9), reluctance(now, action), place[action]

        self.choices = tuple(sorted(ranked, key=rank))

    @property
    def best(self) -> Choice:
        """The first of the best choices."""
        if not self.choices:
            raise InputError(_("It is over: no move is left."))
        return self.choices[0]

    @property
    def expected_score(self) -> float | None:
        """The practice game's final score to expect, the points on the sheet included; None at a table."""
        if self.choices:
            return self.best.expected_score
        return float(self.round.sheets[self.seat].score) if self.is_practice else None

    @property
    def win_chances(self) -> tuple[float, ...] | None:
        """Each seat's chance to win after the best choice; None unless that is the goal."""
        if self.goal is not Goal.WIN:
            return None
        return self.best.option.chances if self.choices else tuple(win_chances(self.round))

    @property
    def win_chance(self) -> float | None:
        """The player's own chance to win after the best choice; None unless that is the goal."""
        return self.win_chances[self.seat] if self.win_chances else None

    @cached_property
    def reasons(self) -> Reasons:
        """What explains the choices by the win."""
        return Reasons(self.round, self.seat, [choice.option for choice in self.choices])

    def cost_figure(self, cost: float) -> str:
        """A cost as a bare number: of points, or of percentage points."""
        return cost_figure(cost, self.goal)

    @property
    def is_estimate(self) -> bool:
        """Whether this is an estimate, as it is with cards and, but for the very end, at a table."""
        if self.goal is Goal.WIN:
            return not (self.knows_sheets and is_exact(self.round))
        return not self.is_practice or self.round.card is not None

    @property
    def note(self) -> str:
        """What the figures mean, and how far to trust them."""
        if self.goal is Goal.WIN:
            note = win_note(self.is_estimate, self.round.card is not None, self.round.sheets)
        else:
            note = yardstick_note(self.is_practice, self.round.card is not None)
        assumed = _("The other players' sheets are taken to look like yours.")
        return note if self.knows_sheets else f"{note} {assumed}"

    @cached_property
    def runner_up(self) -> Choice | None:
        """What the best is compared with: the best for this round alone, or else the next best."""
        greedy = favourites(self.round, Outlook(self.round, RoundPoints()).options(self.seat))
        worse = [choice for choice in self.choices if choice.cost]
        tempting = [choice for choice in self.choices if choice.action in greedy]
        return tempting[0] if tempting[0].cost else next(iter(worse), None)

    def choice_for(self, event: Event) -> Choice:
        """The choice that a legal event makes."""
        action = action_of(self.round, event)
        return next(choice for choice in self.choices if choice.action == action)

    def groups(self) -> list[list[Choice]]:
        """The choices, with those together that are equally good and of one sort."""

        def sort(choice: Choice) -> object:
            action = choice.action
            return choice.cost, action.cell.number if isinstance(action, Predict) else type(action)

        return [list(group) for _sort, group in groupby(self.choices, sort)]

    def label(self, group: list[Choice]) -> str:
        """A group of choices in words."""
        first = group[0]
        if isinstance(first.action, Move):
            return f"{first} " + _("(and {n} more as good)", n=len(group) - 1) if group[1:] else str(first)
        return ", ".join(map(str, group)) + (f" ({words})" if (words := remarks(group)) else "")

    @property
    def headline(self) -> str:
        """The verdict in a line."""
        if not self.choices:
            return _("The game is over. Your score: {score}.", score=self.round.sheets[self.seat].score)
        best = _("Best move: {move}.", move=self.label([self.best]))
        if self.win_chance is not None:
            return best + " " + _("Your chance to win: {chance}.", chance=percent(self.win_chance))
        if self.expected_score is None:
            return best
        return best + " " + _("Expected final score: {score}.", score=decimal(self.expected_score))

    def __repr__(self) -> str:
        rows = [[self.label(group), self.cost_figure(group[0].cost)] for group in self.groups()[:SHOWN]]
        head, *lines = columns([[_("Choice"), _("Cost")], *rows]).split("\n")
        told = [f"{line}\n    {group[0].why}" for line, group in zip(lines, self.groups(), strict=False)]
        return "\n".join([self.headline, "", head, *told, "", self.note] if rows else [self.headline])

    def _repr_html_(self) -> str:
        rows = [
            [self.label(group), self.cost_figure(group[0].cost), group[0].why]
            for group in self.groups()[:SHOWN]
        ]
        return html_table([[_("Choice"), _("Cost"), _("Why")], *rows], self.note, self.headline)


def remarks(group: list[Choice]) -> str:
    """What goes with some equally good choices: what to do with the wizards, and what they depend on."""
    return ", ".join(filter(None, [joker_hint(group), group[0].proviso]))


def joker_hint(group: list[Choice]) -> str:
    """What to do with the wizards after any of some equally good predictions."""
    first = group[0]
    if not first.joker or not isinstance(first.action, Predict):
        return ""
    if first.joker is first.action.cell.colour:
        return _("keep the wizards")
    if group[1:] or first.advice.is_practice:
        return _("give the wizards away")
    return _("wizards as {colour}", colour=first.joker.label)


def win_note(is_estimate: bool, with_cards: bool, sheets: Sequence[Sheet]) -> str:
    """What the chances of an advice or a review are."""
    if is_estimate:
        parts = [_("The chance to win is an estimate, for players who all play well from here on.")]
    else:
        parts = [_("The chance to win is exact, for two players who play perfectly from here on.")]
    parts += [_("A shared win is split. Costs are in percentage points.")]
    if is_estimate and with_cards:
        parts += [_("With cards it is rougher: later rounds are taken as plain ones.")]
    if any(sheet.carried.cells for sheet in sheets):
        parts += [_("Where only score and X are known, the open cells are guessed.")]
    return " ".join(parts)


def yardstick_note(is_practice: bool, with_cards: bool) -> str:
    """What the points of an advice or a review are."""
    if not is_practice:
        note = _(
            "At a table this is an estimate. Its points are your final lead over the average of the other "
            "players, and winning counts {win} points extra.",
            win=WIN,
        )
    elif with_cards:
        note = _("With cards this is an estimate of the final score.")
    else:
        return _("Points of the final score under best play, computed for the whole game and rounded.")
    return f"{note} " + _("Later rounds are taken as plain ones.") if with_cards else note


def advise(
    sheet: str | Sheet | Game = "",
    *,
    seat: int | None = None,
    goal: str = Goal.WIN,
    **given: Unpack[Details],
) -> Advice:
    """Advice for a sheet, or for the player in a game who acts next (or sits at `seat`).

    goal              'win' goes by the chance to win, and 'lead' by points, as a game alone always does
    fools_count_as_x  whether a fool scoring counts toward the nine X
    prediction        yours, once made; then `joker`, `dice` and `throws_left` as for `odds`
    card              an expert card, its name or `Rules`; some need `turn_used` or `locked`
    players           how many sit at the table; one plays the practice game
    seer              the Seer's prediction, if you are not the Seer; `taken` are those of the others
    later             the predictions of riders who sit after you
    left              the results of riders who have left, such as 'red 2 x, green 1 fool 2'
    others            the other players' sheets, the Seer's first, in full or as '12 points, 5 x';
                      by default they look like yours

    >>> advice = advise("red 5 x, blue 4 -1, green 2 fool 1")
    >>> str(advice.best), round(advice.expected_score, 2)
    ('yellow 5', 32.0)
    """
    if not isinstance(sheet, Game):
        return Advice(*situation(sheet, **given), goal)
    if given:
        raise InputError(_("A game describes its round itself. Leave out {names}.", names=", ".join(given)))
    seat = sheet.actor if seat is None else seat
    if sheet.phase is Phase.THROW:
        raise InputError(_("Not now: the dice must be thrown first."))
    if seat not in (range(len(sheet.sheets)) if sheet.over else sheet.round.waiting):
        raise InputError(_("It is not that player's turn."))
    return Advice(sheet.round, seat, goal)
