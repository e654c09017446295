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
from statistics import median

RUNS = 25
TASKS = ("ten", "joint", "loaded", "process", "pips")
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


def icepool_process(icepool):
    """Only matches, fools and others are told apart. Each keep's throw is built once and valued once."""
    vector = icepool.Vector
    die = icepool.Die({vector([1, 0, 0]): 2, vector([0, 1, 0]): 1, vector([0, 0, 1]): 3})

    @cache
    def throw(size):
        return throw(size - 1) + die if size > 1 else die

    @cache
    def landing(keep):
        return throw(7 - sum(keep)) + vector(keep)

    @cache
    def worth(keep, left):
        if sum(keep) == 7:
            return 3 if keep[0] == 3 else 0 if 1 <= keep[1] <= 5 else -abs(keep[0] - 3)
        rolls = landing(keep)
        return Fraction(sum(best(roll, left - 1) * ways for roll, ways in rolls.items()), rolls.denominator())

    def keeps(roll):
        return product(*(range(count + 1) for count in roll))

    @cache
    def best(roll, left):
        return max(worth(keep, left) for keep in keeps(roll)) if left else worth(tuple(roll), 0)

    @cache
    def rethrown(roll, left):
        """Of the best keeps the largest, each as likely as there are such sets of dice."""
        good = [keep for keep in keeps(roll) if worth(keep, left) == best(roll, left)]
        ways = {keep: prod(map(comb, roll, keep)) for keep in good if sum(keep) == max(map(sum, good))}
        return icepool.Die(ways).map(lambda keep: roll if sum(keep) == 7 else landing(keep), star=False)

    @cache
    def last_two(roll):
        return rethrown(roll, 1).marginals[0].map(lambda matches: (roll[1], matches))

    def all_three(roll):
        return rethrown(roll, 2).map(last_two, star=False).map(lambda seen: (roll[1], *seen), star=False)

    return throw(7).map(all_three, star=False)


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
