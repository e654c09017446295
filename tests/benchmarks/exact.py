"""The exact core beside icepool, each in a fresh process: cold caches, imports excluded.

python -m tests.benchmarks.exact      (needs the `benchmark` extra)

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
from statistics import median

RUNS = 25
TEN = [(number, own) for number in range(1, 6) for own in (True, False)]


def ours_ten(wp):
    return [wp.odds(("red", n), joker="red" if own else "blue", policy="best-hit").hit for n, own in TEN]


def ours_joint(wp):
    return wp.odds("red 3", joker="blue", policy="keep-matches").final


def ours_table(wp):
    return [(row.hit, row.points) for row in wp.table(seer="blue 4")]


def icepool_ten(icepool):
    """Only the count matters; each keep's throw is built once and valued once."""

    @cache
    def landing(own, kept, thrown):
        return kept + thrown @ icepool.Die({1: 1 + own, 0: 5 - own})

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
        for name in ("ours_ten", "icepool_ten", "ours_joint", "icepool_joint", "ours_table"):
            taken, results[name] = json.loads(subprocess.check_output([sys.executable, __file__, name]))
            seconds[name].append(taken)
        for name in ("odds red 3", "odds red 3 --lang de", "odds red 3 --json", "table --seer blue4"):
            start = time.perf_counter()
            subprocess.check_output([sys.executable, "-m", "wizardprob", *name.split()])
            seconds[f"wizardprob {name}"].append(time.perf_counter() - start)
    print(f"{'ms':34}quickest  median")
    for name, times in seconds.items():
        print(f"{name:34}{1000 * min(times):8.1f}{1000 * median(times):8.1f}")
    for task in ("ten", "joint"):
        assert results[f"ours_{task}"] == results[f"icepool_{task}"], f"the two sides disagree on {task}"
        best, usual = (of(seconds[f"icepool_{task}"]) / of(seconds[f"ours_{task}"]) for of in (min, median))
        print(f"{task}: the same fractions, {best:.1f} times as fast as icepool ({usual:.1f} by medians)")


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
