"""A policy to look at, to call and to compare: the Seer's, or the best one for a goal."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from wizardprob.dice import NO_DICE, Counts, Dice
from wizardprob.exact import libraries, wording
from wizardprob.exact.die import check_faces
from wizardprob.exact.display.decision_tables import (
    Comparison,
    Loss,
    Measure,
    RuleLine,
    frame_columns,
    lines,
    more_rows,
)
from wizardprob.exact.display.reduction import Answer, Decisions, Group, KeptCounts, Situation
from wizardprob.exact.faults import failure, kept_too_much, policy_was_given
from wizardprob.exact.lattice import Code
from wizardprob.exact.question import Question
from wizardprob.exact.strategies import (
    BestPlay,
    Own,
    Policy,
    Strategy,
    hit_lumping,
    parse_policy,
    points_lumping,
    policy_name,
    strategy_for,
)
from wizardprob.exact.tree import UNLUMPED, PositionTree, finer, tree_of
from wizardprob.exact.walk import moves, positions, walk
from wizardprob.exact.written import whole_within
from wizardprob.faces import FACES
from wizardprob.rules import Bet, Position
from wizardprob.support.display import Listing, Shown
from wizardprob.support.language import InputError, _, quoted

if TYPE_CHECKING:
    from wizardprob.exact.solve import Solution

MOST_RULES = 60  # that are shown
MAX_SIZE = 2_000_000  # situations, times the square of the number of faces
MAX_SITUATIONS = 30_000


class DecisionTable(Shown):
    """A policy. It shows as a table of rules, of which just one holds for any dice."""

    __name__: str

    def _lines(self) -> list[RuleLine]:
        raise NotImplementedError

    def _words(self) -> tuple[str, str]:
        """The table's title and note."""
        raise NotImplementedError

    def to_frame(self) -> libraries.DataFrame:
        """A pandas DataFrame with all the rules of the table.

        >>> from wizardprob import odds
        >>> list(odds("red 3", policy="stand").policy.to_frame()["move"])
        ['score now']
        """
        return libraries.frame(frame_columns(self._lines(), [_("move")]))

    def _parts(self) -> list[Listing]:
        title, note = self._words()
        try:
            rows = self._lines()
        except _NoTable as reason:
            return [Listing([[title]], str(reason))]
        table = [[*rows[0].conditions, _("move")]]
        table += [[*row.conditions.values(), *row.moves] for row in rows[:MOST_RULES]]
        notes = [more_rows(len(rows)) if len(rows) > MOST_RULES else "", note]
        if any("(" in row.moves[0] for row in rows):
            notes.insert(0, _("Below a face stands how many dice show it, and in brackets how many stay."))
        return [Listing(table, " ".join(filter(None, notes)), title, left=len(table[0]))]


class _NoTable(InputError):
    """The policy works, but has no table."""


def _check_choice(throws_left: int) -> None:
    if not throws_left:
        raise _NoTable(_("No rethrow is left, so there is nothing to decide."))


def _told_apart(first: str, second: str) -> tuple[str, str]:
    first, second = (_("your policy") if name == "<lambda>" else name for name in (first, second))
    return (first, second) if first != second else (f"{first} (1)", f"{second} (2)")


class SeerPolicy(DecisionTable):
    """The Seer's policy. It shows as a decision table, reduced to the counts that matter.

    Called with the dice and the rethrows left, it gives the dice to keep.

    >>> from wizardprob import odds
    >>> policy = odds("red 3", policy="keep-matches").policy
    >>> policy("r w f b b g y", throws_left=2)
    Dice('red wizard')
    >>> policy.to_frame().to_numpy().tolist()[:2]
    [['0–2', 'keep red or wizard (all)'], ['3', 'score now']]
    """

    def __init__(self, question: Question, bet: Bet, strategy: Callable[[], Strategy]) -> None:
        self._question, self._bet, self._strategy = question.as_seer(question.start), bet, strategy
        self.__name__ = policy_name(question.policy)

    def __call__(self, dice: Any, throws_left: int) -> Dice:
        rules, strategy = self._bet.rules, self._strategy()
        if rules.turn or rules.kept_stay:
            raise InputError(_("With this card a move depends on more than the dice. Ask odds(...).keeps."))
        throws_left = whole_within("throws_left", throws_left, range(rules.throws))
        position = Position(rules.full_throw(Dice(dice)), throws_left)
        check_faces(position.dice, strategy.tree.die)
        tree = tree_of(rules, UNLUMPED, strategy.tree.die)
        return position.dice - (moves(strategy, tree, position)[0].picked if throws_left else NO_DICE)

    def _tree(self, *strategies: Strategy) -> PositionTree:
        lumping = hit_lumping(self._bet)
        for strategy in strategies:
            lumping = finer(lumping, strategy.tree.lumping)
        return tree_of(self._bet.rules, lumping, self._question.die)

    def _decisions(self, *strategies: Strategy, losses: dict[Position, Loss] | None = None) -> Decisions:
        _check_choice(self._question.start.throws_left)
        tree = self._tree(*strategies)
        lumps = [lump for lump, weight in enumerate(tree.sides) if weight]
        kinds = [points_lumping(self._bet) if isinstance(s, Own) else s.tree.lumping for s in strategies]

        def group(lump: int) -> Group:
            faces = (face for i, face in enumerate(FACES) if tree.lumping[i] == lump and tree.die[i])
            return Group(tuple(faces), tuple(lumping[lump] for lumping in kinds))

        def counts(dice: Dice) -> Counts:
            return tuple(dice.counts[lump] for lump in lumps)

        def situation(at: Position) -> Situation:
            return Situation(at.throws_left, at.turn_used, counts(at.dice), counts(at.locked))

        def answer(strategy: Strategy, at: Position) -> Answer:
            chosen = moves(strategy, tree, at)[: 1 if len(strategies) == 1 else None]
            return tuple(sorted({KeptCounts(counts(at.dice - picked), counts(to)) for picked, to in chosen}))

        places = positions(strategies, tree, self._question.start)
        answers = {situation(at): tuple(answer(strategy, at) for strategy in strategies) for at in places}
        tags = defaultdict(list)
        for at, loss in (losses or {}).items():
            tags[situation(tree.lumped(at))].append(loss)
        return Decisions(tuple(map(group, lumps)), answers, tags)

    def _lines(self) -> list[RuleLine]:
        return lines(self._decisions(self._strategy()), self._bet.matches, by_pattern=False)[1]

    def _words(self) -> tuple[str, str]:
        title = _("The Seer's moves for {cell}", cell=self._bet.prediction)
        note = wording.assumptions(self._question, (self._bet.joker,))
        if isinstance(self._strategy(), BestPlay):
            note += " " + _("Of equally good moves, the table shows one.")
        if self._bet.rules.kept_stay:
            note += " " + _("The table covers only what can happen under this policy.")
        return title, note

    def compare(self, other: Policy) -> Comparison:
        """Where another policy differs, and what playing it would cost. It is a name or a function.

        >>> from wizardprob import odds
        >>> reds_only = lambda dice, throws_left: dice.only("red")
        >>> round(float(odds("red 3").policy.compare(reds_only).cost["points"]), 1)
        2.2
        """
        bet, question, ours = self._bet, self._question, self._strategy()
        policy = parse_policy(other)
        is_alike = isinstance(other, SeerPolicy) and other._bet.rules == bet.rules
        if isinstance(other, SeerPolicy) and is_alike and other._question.die == question.die:
            theirs = other._strategy()
        else:
            theirs = strategy_for(policy, bet, question.die)
        lumping = finer(self._tree(ours, theirs).lumping, points_lumping(bet))
        goals = [("points", _("expected points"), bet.points), ("hit", _("exact hit"), bet.hits)]
        goals = goals[::-1] if question.policy == "best-hit" else goals
        measures = []
        for key, label, payoff in goals:
            a, b = (walk(s, lumping, question.start).values(payoff)[question.start] for s in (ours, theirs))
            measures.append(Measure(key, label, key == "hit", (a, b)))
        losses = dict(self._losses(theirs, lumping, [payoff for _key, _label, payoff in goals]))
        decisions = self._decisions(ours, theirs, losses=losses)
        names = _told_apart(self.__name__, policy_name(policy))
        note = f"{bet.prediction}: {wording.assumptions(question, (bet.joker,))}"
        return Comparison(*lines(decisions, bet.matches, False, only_differences=True), names, measures, note)

    def _losses(
        self, theirs: Strategy, lumping: tuple[int, ...], payoffs: list[Callable[[Dice], int]]
    ) -> Iterator[tuple[Position, Loss]]:
        """Wherever the other strategy gets: what its move loses against ours, if ours plays on."""
        paths, ours = walk(theirs, lumping, self._question.start), self._strategy()
        reached = paths.reached()
        for stage in paths.stages:
            afters = {after: None for steps in stage.steps.values() for after in steps}
            now = list(map(walk(ours, lumping, *stage.steps).values, payoffs))
            later = list(map(walk(ours, lumping, *afters).values, payoffs))
            for at, steps in stage.steps.items():
                costs = []
                for payoff, best, worth in zip(payoffs, now, later, strict=True):
                    total = sum(worth[after] * ways for after, ways in steps.items())
                    played = Fraction(total, sum(steps.values())) if steps else payoff(at.dice)
                    costs.append(reached[at] * (best[at] - played))
                yield at, Loss(reached[at], tuple(costs))


class BestPolicy(DecisionTable):
    """The best play for a goal. It shows as a decision table, reduced to the counts that matter.

    Called with the dice and the rethrows left, it gives the dice to keep. With the game's faces, it is
    itself a policy for `odds`.

    >>> from wizardprob import solve
    >>> policy = solve(sum, dice=3, throws=2, die=range(1, 7)).policy
    >>> policy([2, 4, 6], throws_left=1), list(policy.to_frame()["move"])
    ((4, 6), ['keep 4, 5 or 6 (all)', 'score now'])
    """

    def __init__(self, solution: "Solution") -> None:
        self._solution, self._handfuls, self._lattice = solution, solution._handfuls, solution._lattice
        self.__name__ = _("best play")

    def __call__(self, dice: Any, throws_left: int) -> Any:
        return self._solution._keep(dice, throws_left)

    @cached_property
    def _lefts(self) -> range:
        """The rethrows left at each decision, if a table of them is possible."""
        lefts = range(self._solution._last - 1, 0, -1)
        _check_choice(len(lefts))
        size = len(lefts) * len(self._handfuls.rolls)
        if size > MAX_SITUATIONS or size * len(self._handfuls.faces) ** 2 > MAX_SIZE:
            raise _NoTable(_("These are too many situations for a table. Ask policy(dice, throws_left)."))
        return lefts

    def _lines_of(
        self, *keeps: dict[int, dict[Code, Code]], losses: dict[tuple[int, Code], Loss] | None = None
    ) -> tuple[Decisions, list[RuleLine]]:
        """From the keep for each roll, by the rethrows left. Faces are of a kind if the goal finds so."""
        goal, counts, none = self._solution._goal, self._lattice.counts, self._lattice.counts(0)
        worths = [[goal[rest + one] for rest in self._lattice.levels[-2]] for one in self._lattice.singles]
        groups = [
            Group((face,), (worths.index(worth),) * len(keeps))
            for face, worth in zip(self._handfuls.faces, worths, strict=True)
        ]
        situations = {
            (left, roll): Situation(left, False, counts(roll), none) for left in keeps[0] for roll in goal
        }
        answers: dict[Situation, tuple[Answer, ...]] = {
            situation: tuple((KeptCounts(counts(each[left][roll]), none),) for each in keeps)
            for (left, roll), situation in situations.items()
        }
        tags = {situations[at]: [loss] for at, loss in (losses or {}).items()}
        patterns = {(tuple(sorted(counts(roll))), score) for roll, score in goal.items()}
        by_pattern = len(patterns) == len({pattern for pattern, _score in patterns})
        return lines(Decisions(tuple(groups), answers, tags), (), by_pattern, losses is not None)

    def _lines(self) -> list[RuleLine]:
        return self._lines_of({left: self._solution._best(left) for left in self._lefts})[1]

    def _words(self) -> tuple[str, str]:
        solution = self._solution
        title = _("Best play (dice: {dice}, throws: {throws})", dice=solution.dice, throws=solution._last)
        return title, _("Other moves may be just as good. keeps(dice, throws_left) ranks them all.")

    def _asked(self, other: Callable[[Any, int], Any], roll: Code, left: int) -> Code:
        dice = self._handfuls.rolls[roll]
        where = policy_was_given(dice, left)
        try:
            kept = other(dice, left)
            singles = self._handfuls.singles(kept)
        except Exception as error:
            raise InputError(failure(where, error)) from error
        lying = zip(self._lattice.singles, self._lattice.counts(roll), strict=True)
        if any(singles.count(single) > count for single, count in lying):
            raise InputError(kept_too_much(where, kept))
        return sum(singles)

    def compare(self, other: Callable[[Any, int], Any]) -> Comparison:
        """Where a function of (dice, throws_left) keeps other dice, and what playing it would cost.

        >>> from wizardprob import solve
        >>> sixes = lambda dice, throws_left: [face for face in dice if face == 6]
        >>> solve(sum, dice=1, throws=2, die=range(1, 7)).policy.compare(sixes).cost
        {'value': Fraction(1, 3)}
        """
        if not callable(other):
            raise InputError(
                _("{given} is no function of the dice and the throws left.", given=quoted(other))
            )
        solution, lattice = self._solution, self._lattice
        ours = {left: solution._best(left) for left in self._lefts}
        theirs = {left: {roll: self._asked(other, roll, left) for roll in ours[left]} for left in ours}
        air, total, losses = {0: 1}, 1, {}
        for left in ours:
            landed = lattice.landed(air, self._handfuls.weights)
            air, total = defaultdict(int), total * sum(self._handfuls.weights) ** solution.dice
            for roll, weight in landed.items():
                best, keep, chance = ours[left][roll], theirs[left][roll], Fraction(weight, total)
                a, b = (solution._value(kept, lattice.sizes[kept], left) for kept in (best, keep))
                losses[left, roll] = Loss(chance, (chance * (a - b),))
                air[keep] += 0 if keep == roll else weight
        values = solution.value, solution.value - sum(loss.costs[0] for loss in losses.values())
        is_chance = solution._is_chance
        measure = Measure("value", _("goal reached") if is_chance else _("expected value"), is_chance, values)
        names = _told_apart(self.__name__, policy_name(other))
        return Comparison(*self._lines_of(ours, theirs, losses=losses), names, [measure], "")
