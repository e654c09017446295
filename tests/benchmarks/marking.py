"""How long the marking of an answer takes: usual ones, the heaviest that fit the limit, and random ones.

python -m tests.benchmarks.marking [CPU SECONDS FOR THE RANDOM ONES]
"""

import sys
import time
from itertools import count
from random import Random
from statistics import median

from tests.classroom.marking.samples import samples
from tests.classroom.marking.test_kinds import PIECES, is_read_or_refused
from wizardprob.classroom.marking.tokens import MAX_LENGTH
from wizardprob.support.language import LANGUAGES, language

USUAL = {
    "number": "Es sind 1/36 (2,8 %)",
    "term": "3p-3p²+p³",
    "region": "{83,84,...,420}",
    "interval": "22 ± 4,1 %",
}
HEAVY = [
    ("term", "1-q^3", "+(p+1)^99/(p+2)^99*0"),
    ("term", "1-q^3", "+0*(p^150+1)/(q^150+1)"),
    ("term", "1-q^3", "=1-q^3"),
    ("term", "1-q^3", "+0*F(9999;p;5000)"),
    ("number", "0.0278", "+0*F(9999;0.499;5000)"),
    ("number", "0.0278", "+1.01^700/1.01^700-1"),
    ("number", "0.0278", "*1.000"),
    ("number", "1/36", "=0.0278*1.0"),
    ("number", "1", "+C(999,499)*0"),
    ("number", "0.27r", " 1,296 0.27r foo"),
    ("number", "1", " one of the a"),
    ("number", "", "(1)"),
    ("number", "", "C("),
    ("region", "1", ",2"),
    ("region", "X>1", " or 1,296"),
]


def milliseconds(exercise, text):
    start = time.process_time()
    exercise.mark(text)
    return 1000 * (time.process_time() - start)


def main(seconds=60):
    kinds = samples()
    for kind, text in USUAL.items():
        print(f"{median(milliseconds(kinds[kind], text) for _ in range(25)):6.1f} ms  {text}")
    for kind, start, more in HEAVY:
        text = start + more * ((MAX_LENGTH - len(start)) // len(more))
        print(f"{median(milliseconds(kinds[kind], text) for _ in range(5)):6.1f} ms  {text[:60]}…")
    luck, end, pieces = Random(0), time.process_time() + float(seconds), [*PIECES.split(), *" " * 20]
    for tried in count(1):  # noqa: B007
        text = "".join(luck.choices(pieces, k=luck.choice([2, 3, 4, 5, 6, 8, 12, 40])))
        with language(luck.choice(list(LANGUAGES))):
            is_read_or_refused(text)
        if time.process_time() > end:
            break
    print(f"{tried:,} random texts were read or refused by every kind")


if __name__ == "__main__":
    main(*sys.argv[1:])
