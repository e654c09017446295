"""The exact core beside icepool, each in a fresh process: cold caches, imports excluded.

python -m tests.benchmarks.exact

A shared core runs at half speed in bursts. A burst covers all of a short run but only part of a long one, so
the ratio of medians jumps about. The ratio of the quickest runs does not; both are printed.
"""

import json
import subprocess
import sys
import time
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb, prod
from operator import itemgetter
from statistics import median

RUNS = 25
TASKS = ("ten", "joint", "loaded", "process", "lumped", "pips")
COUNTED = {"red": 22, "yellow": 31, "green": 21, "blue": 26, "wizard": 25, "fool": 15}
TEN = [(number, own) for number in range(1, 6) for own in (True, False)]
KNIFFEL = [
    lambda dice: len(set(dice)) == 1,
    lambda dice: len(set(dice)) == 2 and dice.count(dice[0]) in (2, 3),
    lambda dice: len(set(dice)) == 5 and max(dice) - min(dice) == 4,
]


def ours_ten(wp, **die):
    """The best chance of each number, with and without the wizards."""
    jokers = {True: "red", False: "blue"}
    return [wp.odds(("red", n), joker=jokers[own], policy="best-hit", **die).hit for n, own in TEN]


def ours_loaded(wp):
    """The same with the die that a class has counted."""
    return ours_ten(wp, die=COUNTED)


def ours_process(wp):
    """The joint law of the most dice alike after each throw, under best play for points."""
    return wp.odds("red 3", joker="red").joint(lambda dice: max(dice.counts))


def ours_lumped(wp):
    """The fools after the first two throws and the matches after the third, under best play for points."""
    looks = lambda dice: dice["fool"], lambda dice: dice.count("red", "red")
    return wp.odds("red 3", joker="red").joint(looks[0], *looks)


def ours_pips(wp):
    """The best chances of a Kniffel, a full house and a large straight."""
    return [wp.solve(goal, dice=5, throws=3, die=range(1, 7)).value for goal in KNIFFEL]


def ours_joint(wp):
    """The law of all six counts in the end."""
    return wp.odds("red 3", joker="blue", policy="keep-matches").final


def ours_table(wp):
    return [(row.hit, row.points) for row in wp.table(seer="blue 4")]


def icepool_ten(icepool, red=1, wizard=1, total=6):
    """Only the count matters; each keep's throw is built once and valued once."""

    @cache
    def landing(own, kept, thrown):
        matching = red + own * wizard
        return kept + thrown @ icepool.Die({1: matching, 0: total - matching})

    def best(number, own):
        worth = [Fraction(count == number) for count in range(8)]

        def expected(kept, thrown):
            die = landing(own, kept, thrown)
            return sum(worth[count] * ways for count, ways in die.items()) / die.denominator()

        for _rethrow in range(2):
            keeps = {(m, o): expected(m, 7 - m - o) for m in range(8) for o in range(8 - m)}
            worth = [
                max(keeps[m, o] for m in range(count + 1) for o in range(8 - count)) for count in range(8)
            ]
        return expected(0, 7)

    return [best(number, own) for number, own in TEN]


def icepool_joint(icepool):
    """Throws are cached by their size, and rolls are grouped by what is kept before they are thrown again."""
    die = icepool.Die([icepool.Vector([int(i == face) for i in range(6)]) for face in range(6)])

    @cache
    def throw(size):
        return throw(size - 1) + die if size > 1 else die

    @cache
    def rethrow(kept):
        return kept if sum(kept) == 7 else throw(7 - sum(kept)) + kept

    def keep(roll):
        return icepool.Vector([3, *roll[1:]] if roll[0] >= 3 else [roll[0], 0, 0, 0, 0, 0])

    dice = throw(7)
    for _rethrow in range(2):
        dice = dice.map(keep, star=False).map(rethrow, star=False)
    return dice


def icepool_loaded(icepool):
    return icepool_ten(icepool, COUNTED["red"], COUNTED["wizard"], sum(COUNTED.values()))


def icepool_best_keeps(icepool):
    """For red 3, the largest of the best keeps from some matches, fools and others, by the rethrows left."""
    landing = icepool_landings(icepool, (2, 1, 3))

    @cache
    def worth(keep, left):
        if sum(keep) == 7:
            return 3 if keep[0] == 3 else 0 if 1 <= keep[1] <= 5 else -abs(keep[0] - 3)
        rolls = landing(keep)
        return Fraction(sum(best(roll, left - 1) * ways for roll, ways in rolls.items()), rolls.denominator())

    @cache
    def best(roll, left):
        return max(worth(keep, left) for keep in keeps_within(roll)) if left else worth(tuple(roll), 0)

    @cache
    def largest(roll, left):
        good = [keep for keep in keeps_within(roll) if worth(keep, left) == best(roll, left)]
        return [keep for keep in good if sum(keep) == max(map(sum, good))]

    return landing, largest


def keeps_within(roll):
    return product(*(range(count + 1) for count in roll))


def icepool_landings(icepool, sides):
    """From a keep to its rolls. Each size of throw, and each keep's throw, is built once."""
    kinds = range(len(sides))
    die = icepool.Die({icepool.Vector([int(i == kind) for i in kinds]): sides[kind] for kind in kinds})

    @cache
    def throw(size):
        return throw(size - 1) + die if size > 1 else die

    @cache
    def landing(keep):
        kept = icepool.Vector(keep)
        return throw(7 - sum(keep)) + kept if sum(keep) < 7 else icepool.Die([kept])

    return landing


def icepool_three_throws(icepool, landing, keeps, looks, kinds):
    """The joint law of the looks. What follows a keep is worked out once."""

    @cache
    def kept(roll, left):
        """Each keep is as likely as there are such sets of dice."""
        return icepool.Die({keep: prod(map(comb, roll, keep)) for keep in keeps(roll, left)})

    @cache
    def seen_from(keep, left):
        look = looks[2 - left]
        if not left:
            return landing(keep).map(lambda roll: (look(roll),), star=False)
        pairs = landing(keep).map(lambda roll: seen_and_kept(roll, left), star=False)
        return pairs.map(lambda pair: followed(*pair, left), star=False)

    @cache
    def seen_and_kept(roll, left):
        return kept(roll, left).map(lambda keep: (looks[2 - left](roll), keep), star=False)

    @cache
    def followed(seen, keep, left):
        return seen_from(keep, left - 1).map(lambda later: (seen, *later), star=False)

    return seen_from((0,) * kinds, 2)


def icepool_process(icepool):
    """The best keeps are found on matches, fools and others; only then are the six faces told apart."""
    _landing, largest = icepool_best_keeps(icepool)

    def lumped(dice):
        return dice[0] + dice[4], dice[5], dice[1] + dice[2] + dice[3]

    def keeps(roll, left):
        best = largest(lumped(roll), left)
        return [keep for keep in keeps_within(roll) if lumped(keep) in best]

    return icepool_three_throws(icepool, icepool_landings(icepool, (1,) * 6), keeps, [max] * 3, 6)


def icepool_lumped(icepool):
    """The user has seen that only matches, fools and others matter. Our side has to find that out."""
    looks = itemgetter(1), itemgetter(1), itemgetter(0)
    return icepool_three_throws(icepool, *icepool_best_keeps(icepool), looks, 3)


def icepool_pips(icepool):
    """Each keep's throw is built once for all goals, and valued once for each goal and throw."""

    @cache
    def throw(size):
        return icepool.d6.pool(size).expand()

    @cache
    def landing(keep):
        return throw(5 - len(keep)).map(lambda more: tuple(sorted(keep + more)), star=False)

    within = {roll: {k for size in range(6) for k in combinations(roll, size)} for roll in throw(5)}
    keeps = set().union(*within.values())

    def best(goal):
        worth = {roll: Fraction(goal(roll)) for roll in within}

        def expected(keep):
            rolls = landing(keep)
            return sum(worth[roll] * ways for roll, ways in rolls.items()) / rolls.denominator()

        for _rethrow in range(2):
            kept = {keep: expected(keep) if len(keep) < 5 else worth[keep] for keep in keeps}
            worth = {roll: max(kept[keep] for keep in within[roll]) for roll in within}
        return expected(())

    return [best(goal) for goal in KNIFFEL]


def comparable(result):
    if isinstance(result, list):
        return list(map(str, result))
    total = sum(result.values())
    return sorted(
        [list(getattr(roll, "counts", roll)), str(Fraction(w) / total)] for roll, w in result.items()
    )


def measure(name):
    library = __import__("wizardprob" if name.startswith("ours") else "icepool")
    start = time.process_time()
    result = globals()[name](library)
    print(json.dumps([time.process_time() - start, comparable(result)]))


def main():
    seconds, results = defaultdict(list), {}
    for _run in range(RUNS):
        for name in (*(f"{side}_{task}" for task in TASKS for side in ("ours", "icepool")), "ours_table"):
            taken, results[name] = json.loads(subprocess.check_output([sys.executable, __file__, name]))
            seconds[name].append(taken)
        for name in ("odds red 3", "odds red 3 --lang de", "odds red 3 --json", "table --seer blue4"):
            start = time.perf_counter()
            subprocess.check_output([sys.executable, "-m", "wizardprob", *name.split()])
            seconds[f"wizardprob {name}"].append(time.perf_counter() - start)
    print(f"{'ms':34}quickest  median")
    for name, times in seconds.items():
        print(f"{name:34}{1000 * min(times):8.1f}{1000 * median(times):8.1f}")
    for task in TASKS:
        assert results[f"ours_{task}"] == results[f"icepool_{task}"], f"the two sides disagree on {task}"
        best, usual = (of(seconds[f"icepool_{task}"]) / of(seconds[f"ours_{task}"]) for of in (min, median))
        print(f"{task}: the same fractions, {best:.1f} times as fast as icepool ({usual:.1f} by medians)")


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
