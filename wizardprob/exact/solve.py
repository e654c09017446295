"""Best play for any goal, with any die and any number of dice and throws."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from math import comb, lcm, log10
from numbers import Number
from typing import TYPE_CHECKING, Any

from wizardprob.dice import MAX_DICE, Dice
from wizardprob.exact.die import MAX_DIGITS, DieLike, digits_needed, effort_per_step, read_die
from wizardprob.exact.display.keep_tables import KeepValues
from wizardprob.exact.distribution import Distribution
from wizardprob.exact.faults import failure
from wizardprob.exact.handfuls import Handfuls
from wizardprob.exact.lattice import Code
from wizardprob.exact.process import Look, Process, ProcessThrow, one_for_each
from wizardprob.exact.roll import Roll
from wizardprob.exact.written import as_written, whole_within
from wizardprob.faces import FACES
from wizardprob.rules import PLAIN
from wizardprob.support.figures import decimal, in_full
from wizardprob.support.language import InputError, _, quoted

if TYPE_CHECKING:  # Few need it, so it loads when it is asked for.
    from wizardprob.exact.policy import BestPolicy

Goal = Callable[[Any], bool | int | Fraction | float | Decimal]
Score = bool | int | Fraction | float
MAX_THROWS = 10
MAX_ROLLS = 200_000
MAX_STEPS = 15_000_000  # of the lattice, over all throws
MAX_JOINT_ROLLS = 100_000  # over all throws, each of which a joint law looks at before it knows its size
MAX_LANDINGS = 1_500_000  # pairs of a keep and a roll that a joint law goes through


def _judge(goal: Goal, dice: object) -> Score:
    try:
        value: Any = goal(dice)
    except Exception as error:
        where = _("The goal was given {dice}", dice=dice)
        message = failure(where, error)
        if isinstance(dice, Roll) and isinstance(error, TypeError | IndexError | AttributeError):
            message += ". " + _("These dice are a tuple of faces. Count one with dice.count(face).")
        raise InputError(message) from error
    if getattr(value, "shape", None) == ():  # one of numpy's numbers
        value = value.item()
    if isinstance(value, int):
        return value
    if (number := _as_meant(value) if isinstance(value, Number) else None) is None:
        raise InputError(
            _(
                "The goal was given {dice} and returned {given}. It must return True, False or a finite "
                "number.",
                dice=dice,
                given=quoted(value),
            )
        )
    return number


@lru_cache(maxsize=4096, typed=True)
def _as_meant(number: Number) -> Score | None:
    """The number as it is meant, so that rounding decides no tie. A float like a root stays a float."""
    exact = as_written(number)
    if isinstance(number, float) and exact and exact == Fraction(repr(number)):
        return exact if number == float(f"{number:.14g}") else number
    return exact


def _check_size(die: Mapping[Any, int], dice: int, throws: int) -> None:
    faces, digits = sum(map(bool, die.values())), digits_needed(sum(die.values()), dice * throws)
    rolls = comb(faces + dice - 1, dice)
    if rolls > MAX_ROLLS:
        raise InputError(
            _(
                "{dice} dice with {faces} faces can lie in {rolls} ways, and at most {most} are possible. "
                "Take fewer dice, or give one name to faces that are alike for the goal.",
                dice=dice,
                faces=faces,
                rolls=decimal(rolls, 0),
                most=decimal(MAX_ROLLS, 0),
            )
        )
    if rolls * dice * throws * effort_per_step(digits) > MAX_STEPS:
        raise InputError(
            _(
                "{throws} throws of dice that can lie in {rolls} ways, in fractions of about {digits} "
                "digits, would take too long. Take fewer throws, dice or faces, or rounder weights.",
                throws=throws,
                rolls=decimal(rolls, 0),
                digits=decimal(digits, 0),
            )
        )


def _common_denominator(scores: Collection[Fraction | int]) -> int:
    common, largest = 1, max(abs(score.numerator) for score in scores)
    for denominator in {score.denominator for score in scores}:
        common = lcm(common, denominator)
        if log10(common * max(largest, 1)) > MAX_DIGITS / 3:
            raise InputError(_("The goal's numbers are too long, or have too many denominators. Round them."))
    return common


class Solution:
    """Best play for a goal: its `value`, the `keeps` that reach it, and how the dice fall under it.

    value   the goal's expected value; for a goal that is true or false, its chance
    dice    the number of dice

    Of equally good keeps the largest is taken, so the player stops as soon as nothing can be gained. Of
    equally large ones it is the one with the fewest of the lowest face, then of the next, and so on; the
    game's faces run from red to fool. `final`, `after`, `throws`, `score` and `joint` follow this `policy`.
    """

    def __init__(self, goal: Goal, dice: int, throws: int, die: Mapping[Any, int]) -> None:
        self.dice, self._last = dice, throws
        self._handfuls = Handfuls(die, dice)
        self._lattice, self._weights = self._handfuls.lattice, self._handfuls.weights
        self._goal = {code: _judge(goal, roll) for code, roll in self._handfuls.rolls.items()}
        self._in_floats = any(isinstance(score, float) for score in self._goal.values())
        exact = {code: Fraction(x) if isinstance(x, float) else x for code, x in self._goal.items()}
        self._denominator = _common_denominator(exact.values())
        self._scores = {code: int(score * self._denominator) for code, score in exact.items()}
        self._expected = self._lattice.expectations(self._scores, throws, self._weights)
        self._best_keeps: dict[int, dict[Code, Code]] = {}
        self.value = self._value(0, 0, throws)

    def _value(self, keep: Code, size: int, throws_left: int) -> Any:
        """A Fraction or, if the goal's scores are floats, a float."""
        if size == self.dice:
            value = Fraction(self._scores[keep], self._denominator)
        else:
            scale = self._denominator * sum(self._weights) ** (self.dice * throws_left - size)
            value = Fraction(self._expected[throws_left - 1][keep], scale)
        return float(value) if self._in_floats else value

    def _read(self, dice: Any, throws_left: int) -> tuple[list[Code], int]:
        singles = self._handfuls.singles(dice)
        if len(singles) != self.dice:
            raise InputError(_("Give all the dice that lie: {all}, not {n}.", all=self.dice, n=len(singles)))
        return singles, whole_within("throws_left", throws_left, range(self._last))

    def _ranks(self, throws_left: int, keeps: Mapping[Code, int]) -> dict[Code, tuple[int, int, int]]:
        """For keeps and their sizes, what orders them: their worth, and then the tie rule."""
        total, expected = sum(self._weights), self._expected[throws_left - 1]
        scales = [total**size for size in range(self.dice)]
        stopping = total ** (self.dice * throws_left)
        return {
            keep: (expected[keep] * scales[n] if n < self.dice else self._scores[keep] * stopping, n, -keep)
            for keep, n in keeps.items()
        }

    def _best(self, throws_left: int) -> dict[Code, Code]:
        """The keep that is taken from each roll."""
        if not throws_left:
            return {roll: roll for roll in self._goal}
        if throws_left not in self._best_keeps:
            ranks = self._lattice.best_within(self._ranks(throws_left, self._lattice.sizes))
            self._best_keeps[throws_left] = {roll: -ranks[roll][-1] for roll in self._goal}
        return self._best_keeps[throws_left]

    def keeps(self, dice: Any, throws_left: int) -> KeepValues:
        """Every keep with its value, best first, the largest on a tie. Keeping all is stopping.

        >>> list(solve(sum, dice=2, die=range(1, 7)).keeps([2, 5], throws_left=1))
        [((5,), Fraction(17, 2)), ((2, 5), Fraction(7, 1)), ((), Fraction(7, 1)), ((2,), Fraction(11, 2))]
        """
        singles, throws_left = self._read(dice, throws_left)
        sizes = {0: 0} if throws_left else {sum(singles): self.dice}
        for single in singles if throws_left else ():
            sizes |= {keep + single: size + 1 for keep, size in sizes.items()}
        ranks = self._ranks(throws_left, sizes)
        pairs = [
            (self._handfuls.decoded(keep), self._value(keep, sizes[keep], throws_left))
            for keep in sorted(sizes, key=ranks.__getitem__, reverse=True)
        ]
        return KeepValues(pairs, self.dice, self._is_chance)

    @cached_property
    def _is_chance(self) -> bool:
        return all(isinstance(value, bool) for value in self._goal.values())

    @cached_property
    def policy(self) -> "BestPolicy":
        """The best play, shown as a decision table. `policy(dice, throws_left)` is the first of `keeps`.

        With the game's faces, it is itself a policy for `odds`.

        >>> solve(lambda dice: len(set(dice)) == 1, dice=5, die=range(1, 7)).policy([2, 2, 3, 5, 5], 2)
        (5, 5)
        """
        from wizardprob.exact.policy import BestPolicy

        return BestPolicy(self)

    def _keep(self, dice: Any, throws_left: int) -> Any:
        singles, throws_left = self._read(dice, throws_left)
        roll = sum(singles)
        kept = self._handfuls.decoded(self._best(throws_left)[roll] if throws_left else roll)
        return Dice(kept) if isinstance(dice, Dice) else kept

    @cached_property
    def _lying(self) -> list[dict[Code, int]]:
        """The weights of the rolls after each throw. Who keeps all once would do so at each later throw."""
        air, lying = {0: 1}, []
        for throws_left in reversed(range(self._last)):
            lying.append(self._lattice.landed(air, self._weights))
            air, best = defaultdict(int), self._best(throws_left)
            for roll, weight in lying[-1].items():
                air[best[roll]] += weight
        return lying

    def after(self, throw: int) -> Distribution[Any]:
        """The dice after a throw, counted from 1. A player who has stopped leaves them lying.

        >>> solve(sum, dice=1, die=range(1, 7)).after(2).map(sum)[6]
        Fraction(5, 18)
        """
        throw = whole_within("throw", throw, range(1, self._last + 1))
        rolls = self._handfuls.rolls
        return Distribution({rolls[roll]: weight for roll, weight in self._lying[throw - 1].items()})

    @cached_property
    def final(self) -> Distribution[Any]:
        """The dice when the player stops.

        >>> solve(sum, dice=3, throws=2, die=range(1, 5)).final[4, 4, 4]
        Fraction(27, 512)
        """
        return self.after(self._last)

    @cached_property
    def score(self) -> Distribution[Any]:
        """What the goal returns for the `final` dice. Its mean is `value`.

        >>> solve(sum, dice=3, throws=2, die=range(1, 5)).score.at_least(11)
        Fraction(27, 128)
        """
        if self._in_floats:
            return Distribution.in_floats(self._lying[-1]).map(
                lambda roll: float(self._goal[roll]), _("goal")
            )
        return Distribution(self._lying[-1]).map(self._goal.__getitem__, _("goal"))

    @cached_property
    def throws(self) -> Distribution[int]:
        """How often the player throws.

        >>> solve(sum, dice=1, die=range(1, 7)).throws[3]
        Fraction(1, 3)
        """
        chances, before = {}, Fraction(0)
        for throw, lying in enumerate(self._lying, 1):
            best = self._best(self._last - throw)
            by_now = Fraction(sum(lying[roll] for roll in lying if best[roll] == roll), sum(lying.values()))
            chances[throw], before = by_now - before, by_now
        return Distribution(chances, _("throws"))

    def joint(self, *functions: Look) -> Distribution[tuple[Any, ...]]:
        """The joint law of what is seen after each throw: one function of the dice for each, or one for all.

        A player who has stopped leaves the dice lying. The ways that the dice can lie, times the throws, may
        be at most 100,000.

        How likely is a Kniffel after three alike at first?

        >>> alike = lambda dice: max(dice.counts)
        >>> law = solve(lambda dice: alike(dice) == 5, dice=5, die=range(1, 7)).joint(alike)
        >>> law.given(lambda seen: seen[0] == 3).chance(lambda seen: seen[2] == 5)
        Fraction(121, 1296)
        """
        looks = one_for_each(functions, range(1, self._last + 1))
        lattice, lefts = self._lattice, range(self._last - 1, -1, -1)
        keeps = (keep for left in lefts[:-1] for keep in set(self._best(left).values()))
        landed = accumulate(map(lattice.number_of_landings, keeps))
        if len(self._goal) * self._last > MAX_JOINT_ROLLS or any(n > MAX_LANDINGS for n in landed):
            raise InputError(_("That is too many dice, faces or throws for a joint law. Take fewer."))
        landings, unit = lattice.landings(self._weights), sum(self._weights) ** self.dice

        def throw(best: Mapping[Code, Code]) -> ProcessThrow:
            def steps(roll: Code) -> dict[Code, int]:
                return {} if best[roll] == roll else {best[roll]: 1}

            return ProcessThrow(landings, unit, self._handfuls.rolls.__getitem__, steps, ties=1)

        return Process([throw(self._best(left)) for left in lefts], start=0).joint(looks)

    def __repr__(self) -> str:
        setting = _("Best play (dice: {dice}, throws: {throws})", dice=self.dice, throws=self._last)
        if self._is_chance:
            return _(
                "{setting} reaches the goal with a chance of {chance}.",
                setting=setting,
                chance=in_full(self.value),
            )
        value = f"≈ {self.value:.6g}" if self._in_floats else f"{decimal(self.value)} ({self.value})"
        return _("{setting} has an expected value of {value}.", setting=setting, value=value)


def solve(
    goal: Goal, dice: int = PLAIN.dice, throws: int = PLAIN.throws, die: DieLike | None = None
) -> Solution:
    """Best play for any goal, when any dice may be rethrown.

    goal     a function of the final dice that returns True or False, or a number to be made large
    dice     how many dice, at most 12. They may lie in at most 200,000 ways
    throws   how many throws, at most 10
    die      a list of equally likely faces, a weight for each face, or a `Distribution`; else the game's

    The goal can iterate over the faces that lie, and ask `dice.count(face)` and `dice.counts`. It is given a
    sorted tuple of the faces as you wrote them, in whatever language. The game's die, and one whose faces
    all have the game's English names, come as `Dice`.

    A float that is a short decimal or a plain fraction, such as 0.1 or 1 / 3, counts as exactly that. If the
    goal returns other floats, such as roots, the values come back as floats.

    >>> kniffel = solve(lambda dice: len(set(dice)) == 1, dice=5, throws=3, die=range(1, 7))
    >>> kniffel.value, kniffel.policy([1, 4, 4, 4, 6], throws_left=2)
    (Fraction(347897, 7558272), (4, 4, 4))
    >>> solve(lambda dice: dice["fool"] == 0, dice=2, throws=1).value
    Fraction(25, 36)
    """
    dice = whole_within("dice", dice, range(1, MAX_DICE + 1))
    throws = whole_within("throws", throws, range(1, MAX_THROWS + 1))
    weights = dict.fromkeys(FACES, 1) if die is None else read_die(die)
    _check_size(weights, dice, throws)
    return Solution(goal, dice, throws, weights)
