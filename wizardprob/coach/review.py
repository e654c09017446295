"""The review of a game: each decision graded by what it gave away, each throw by what it brought."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from wizardprob.coach import course
from wizardprob.coach.advice import Advice, Choice, win_note, yardstick_note
from wizardprob.coach.choosing import whole_game
from wizardprob.coach.costs import Goal, Quality, goal_for, grade_name
from wizardprob.coach.goals.win.outlook import win_chances
from wizardprob.coach.practice.solver import Progress
from wizardprob.coach.round.luck import luck
from wizardprob.coach.round.options import actions
from wizardprob.dice import NO_DICE, Dice
from wizardprob.game import events
from wizardprob.game.actions import action_of
from wizardprob.game.game import Game
from wizardprob.game.round import Phase, Round
from wizardprob.support.display import columns, html_table
from wizardprob.support.figures import decimal
from wizardprob.support.language import _

COSTLIEST = 3
_KINDS = {Phase.PREDICT: "predict", Phase.JOKER: "joker", Phase.RIDE: "ride", Phase.SEER: "keep"}
# What the coach finds about an event. For a decision it is the choice made. For a matter of luck it is, by
# seat, the chance to win after it or the points that it brought.
Finding = Choice | tuple[float, ...] | None
Findings = Mapping[tuple[Round, events.Event], Finding]
Steps = Iterable[tuple[Game, events.Event, Finding]]
_BY_CHANCE = events.Throw | events.Count | events.Lay | events.Record


class Decision(NamedTuple):
    """A choice that a player made when there was another."""

    event: int  # its place in `game.events`: `Game(game.setup, game.events[:event])` reopens it
    made: Choice

    @property
    def round(self) -> Round:
        """The round as it stood."""
        return self.made.advice.round

    @property
    def cost(self) -> float:
        """What was given away: points, or some of the chance to win."""
        return self.made.cost

    @property
    def best(self) -> Choice:
        """What the coach would have done."""
        return self.made.advice.best

    @property
    def grade(self) -> str:
        """'best', 'close', 'doubtful', 'mistake' or 'blunder'."""
        return self.made.grade

    @property
    def verdict(self) -> str:
        """The grade in the current language."""
        return grade_name(self.grade)

    @property
    def kind(self) -> str:
        """'predict', 'joker', 'ride' (score or stay in), 'keep' (the Seer's) or 'score' (no throw left)."""
        return _KINDS.get(self.round.phase, "score")

    @property
    def place(self) -> str:
        """When it was made."""
        return _place(self.round)


def _place(now: Round) -> str:
    if now.position.dice:
        return _("Round {n}, throw {throw}", n=now.number, throw=now.throw)
    return _("Round {n}", n=now.number)


def _known_dice(now: Round) -> Dice:
    return NO_DICE if now.by_counts else now.dice


class ReviewedThrow(NamedTuple):
    """The dice after a throw, and what it brought one player. Results without dice count as a throw."""

    event: int
    round: int
    throw: int
    dice: Dice
    luck: float


@dataclass(frozen=True)
class Account:
    """One player's game: `final` = `start` + `luck` + `skill` + `gifts` + `rest`, in points or as chances."""

    name: str
    score: int
    start: float  # the expectation before the first round
    gifts: float  # what the others' mistakes brought this player
    rest: float  # what the estimate did not foresee; 0 in the plain practice game
    final: float  # the practice score, the lead or the share of the win; expected, until the game is over
    decisions: tuple[Decision, ...]
    throws: tuple[ReviewedThrow, ...]

    @property
    def luck(self) -> float:
        """What all throws brought beyond their expectation."""
        return sum((throw.luck for throw in self.throws), 0.0)

    @property
    def skill(self) -> float:
        """Minus the cost of all mistakes: 0 at best."""
        return 0.0 - sum(decision.cost for decision in self.decisions)

    @property
    def cost_per_decision(self) -> float:
        """What a decision gave away on average; 0 if there was none."""
        return -self.skill / max(1, len(self.decisions)) + 0.0

    @property
    def quality(self) -> Quality:
        """How well the decisions were made, allowing for what each could have cost."""
        at_stake = (fmean(choice.cost for choice in each.made.advice.choices) for each in self.decisions)
        return Quality(len(self.decisions), 0.0 - self.skill, sum(at_stake, 0.0))

    @property
    def costliest(self) -> list[Decision]:
        """The three decisions that gave most away, as far as any did."""
        mistakes = (decision for decision in self.decisions if decision.cost)
        return sorted(mistakes, key=lambda decision: -decision.cost)[:COSTLIEST]

    def by_round(self, rounds: int) -> list[tuple[float, float]]:
        """Luck and skill so far, at the start and after each round."""
        return [
            (
                sum(throw.luck for throw in self.throws if throw.round <= number),
                0.0 - sum(decision.cost for decision in self.decisions if decision.round.number <= number),
            )
            for number in range(rounds + 1)
        ]


@dataclass(frozen=True, repr=False)
class Review:
    """An account for each seat."""

    game: Game
    players: tuple[Account, ...]
    goal: Goal = Goal.LEAD
    graph: tuple[course.GraphPoint, ...] = ()  # the chances from the start to the end, if the goal is the win

    @property
    def turning_points(self) -> list[course.GraphPoint]:
        """The few moments that moved the chances most."""
        return course.turning_points(self.graph)

    def figure(self, value: float) -> str:
        """An item of an account with its sign: in points, or in percentage points."""
        return decimal(100 * value, 1, signed=True) if self.goal is Goal.WIN else decimal(value, signed=True)

    @property
    def is_estimate(self) -> bool:
        """Whether the yardstick is an estimate, as it is at a table and with cards."""
        return len(self.players) > 1 or any(played.card for played in self.game.rounds)

    @property
    def note(self) -> str:
        """The yardstick, and how the rounds are counted if the sheets do not tell."""
        if self.game.setup.knows_round:
            return self._yardstick
        return f"{self._yardstick} {_('Earlier rounds that the sheets do not list are not counted.')}"

    @property
    def _yardstick(self) -> str:
        if self.goal is Goal.WIN:
            return win_note(True, any(played.card for played in self.game.rounds), self.game.sheets)
        return yardstick_note(len(self.players) == 1, any(played.card for played in self.game.rounds))

    def lines(self, account: Account) -> list[tuple[str, float]]:
        """An account's items with their names, and last their sum."""
        table = len(self.players) > 1
        first, last = _("Expected at the start"), _("Expected now")
        total = _("Final lead, and points for winning") if table else _("Final score")
        if self.goal is Goal.WIN:
            first, last = _("Chance to win at the start, in %"), _("Chance to win now, in %")
            total = _("Share of the win, in %")
        items = [(first, account.start), (_("Luck"), account.luck)]
        items += [(_("Skill (cost of mistakes)"), account.skill)]
        items += [(_("Mistakes of the others"), account.gifts)] * table
        items += [(_("Not foreseen by the estimate"), account.rest)] * self.is_estimate
        return [*items, (total if self.game.over else last, account.final)]

    def _rows(self) -> list[list[str]]:
        lines = zip(*map(self.lines, self.players), strict=True)
        rows = [[line[0][0], *(self.figure(value) for _name, value in line)] for line in lines]
        return [["", *(account.name for account in self.players)], *rows]

    def __repr__(self) -> str:
        return f"{columns(self._rows())}\n{self.note}"

    def _repr_html_(self) -> str:
        return html_table(self._rows(), self.note)


def _choice(now: Round, event: events.Event, goal: str) -> Choice | None:
    seat = getattr(event, "seat", now.seer)
    if action_of(now, event) is None or len(actions(now, seat)) < 2:
        return None
    return Advice(now, seat, goal).choice_for(event)


def decision(before: Game, event: events.Event, goal: str = Goal.WIN) -> Decision | None:
    """An event of a game, graded; None if it was no choice."""
    made = _choice(before.round, event, goal)
    return Decision(len(before.events), made) if made else None


def finding(now: Round, event: events.Event, goal: Goal) -> Finding:
    """All the slow work that a review does for one event."""
    if goal is Goal.WIN and isinstance(event, _BY_CHANCE):
        after = now.apply(event)
        return None if after.amounts else tuple(win_chances(after))  # A throw may be told in parts.
    if isinstance(event, events.Throw | events.Count) and now.phase is Phase.THROW:
        after = now.apply(event)
        return None if after.amounts else tuple(luck(now, after.position, whole_game(now)))
    return _choice(now, event, goal)


def review_game(game: Game, progress: Progress | None = None, *, goal: str = Goal.WIN) -> Review:
    """Split each player's result into luck and skill, by the 'win' or the 'lead'. Alone it goes by points.

    `progress` is told the share done.
    """
    return review_with({}, game, goal_for(goal, len(game.sheets)), progress)


def review_with(found: Findings, game: Game, goal: Goal, progress: Progress | None = None) -> Review:
    """A game's review, for which some findings by that goal are there already."""
    return (_by_win if goal is Goal.WIN else _by_points)(game, _steps(found, game, goal, progress))


def _steps(found: Findings, game: Game, goal: Goal, progress: Progress | None) -> Steps:
    for before, event in game.history():
        step = before.round, event
        yield before, event, found[step] if step in found else finding(*step, goal)
        if progress:
            progress((len(before.events) + 1) / len(game.events))


def _by_points(game: Game, steps: Steps) -> Review:
    seats = range(len(game.sheets))
    decisions: list[list[Decision]] = [[] for _seat in seats]
    throws: list[list[ReviewedThrow]] = [[] for _seat in seats]
    for before, event, found in steps:
        index, now = len(before.events), before.round
        if isinstance(found, Choice):
            decisions[found.advice.seat].append(Decision(index, found))
        elif found:
            dice = _known_dice(now.apply(event))
            for seat, brought in enumerate(found):
                throws[seat].append(ReviewedThrow(index, now.number, now.throw, dice, brought))
    return Review(game, tuple(_account(game, seat, decisions, throws[seat]) for seat in seats))


def _by_win(game: Game, steps: Steps) -> Review:
    names, first = [player.name for player in game.setup.players], Game(game.setup).round
    chances = tuple(win_chances(first))
    graph, decisions = [course.start(first.number, chances)], []
    throws: list[list[ReviewedThrow]] = [[] for _name in names]
    for before, event, found in steps:
        index, now = len(before.events), before.round
        if isinstance(found, tuple):
            after, reached = now.apply(event), found
            graph.append(course.by_luck(index, now.number, _place(after), names, chances, reached))
            for seat, (old, new) in enumerate(zip(chances, reached, strict=True)):
                throws[seat].append(
                    ReviewedThrow(index, now.number, after.throw, _known_dice(after), new - old)
                )
            chances = reached
        elif found:
            decisions.append(graded := Decision(index, found))
            chances = graded.made.option.chances
            if graded.cost:
                graph.append(_by_skill(graded, names))
    final = win_chances(game)
    accounts = []
    for seat, name in enumerate(names):
        own = tuple(made for made in decisions if made.made.advice.seat == seat)
        others = (made for made in decisions if made.made.advice.seat != seat and made.cost)
        gifts = sum((made.made.option.chances[seat] - made.best.option.chances[seat] for made in others), 0.0)
        start, score = graph[0].chances[seat], game.sheets[seat].score
        account = Account(name, score, start, gifts, 0, final[seat], own, tuple(throws[seat]))
        accounts.append(replace(account, rest=account.final - start - account.luck - account.skill - gifts))
    return Review(game, tuple(accounts), Goal.WIN, tuple(graph))


def _by_skill(graded: Decision, names: Sequence[str]) -> course.GraphPoint:
    seat, made = graded.made.advice.seat, graded.made
    told = {"place": graded.place, "made": made, "cost": made.cost_text}
    text = _("{place}: “{made}” cost {name} {cost}.", name=names[seat], **told)
    own_text = _("{place}: “{made}” cost you {cost}.", **told)
    return course.GraphPoint(
        graded.event, graded.round.number, made.option.chances, "skill", seat, -made.cost, text, own_text
    )


def _account(game: Game, seat: int, decisions: list[list[Decision]], throws: list[ReviewedThrow]) -> Account:
    """The rest is measured up to the end of the last complete round."""
    yardstick, first = whole_game(game.round), Game(game.setup).round
    finished = game.rounds if game.over else game.rounds[:-1]
    complete = game.round.number - (not game.over)
    sheets = finished[-1].sheets if finished else first.sheets
    start = yardstick.between_rounds(first.sheets, first.seer)[seat]
    reached = yardstick.between_rounds(sheets, game.round.seer)[seat]
    share = 1 / max(1, len(decisions) - 1)
    gifts = [
        (made.round.number, share * made.cost)
        for other in decisions
        if other is not decisions[seat]
        for made in other
    ]
    items = gifts + [(throw.round, throw.luck) for throw in throws]
    items += [(made.round.number, -made.cost) for made in decisions[seat]]
    return Account(
        name=game.setup.players[seat].name,
        score=game.sheets[seat].score,
        start=start,
        gifts=sum((points for _number, points in gifts), 0.0),
        rest=reached - start - sum(points for number, points in items if number <= complete),
        final=reached + sum(points for number, points in items if number > complete),
        decisions=tuple(decisions[seat]),
        throws=tuple(throws),
    )
