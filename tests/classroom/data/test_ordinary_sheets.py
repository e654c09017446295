"""Sheets as classes keep them. A plain one is read; any other is read right, or nothing is counted."""

import re
from itertools import accumulate
from pathlib import Path
from random import Random

import pytest

from tests.classroom.data.making import workbook
from tests.classroom.data.test_layouts import DE, EN, PIPS, beside, numbered, random_throws, text, turned
from tests.depth import at_depth
from wizardprob.classroom.classdata import parse_class_data, read_class_data
from wizardprob.support.language import LANGUAGES, InputError, language

FOLDER = Path(__file__).with_name("ordinary")
FAIR, SIX_THROWS = [22, 25, 21, 26, 25, 21], [8, 7, 6, 8, 7, 6]
FILES = {
    "cumulative-column": (FAIR, None),
    "guess-column": (FAIR, None),
    "pips-column-last": (FAIR, None),
    "frequency-sorted": (FAIR, None),
    "frequency-60": ([8, 12, 9, 14, 10, 7], None),
    "quiz-first-surname-blau": (SIX_THROWS, None),
    "questionnaire-codes": (SIX_THROWS, None),
    "roll-1-to-7": (SIX_THROWS, None),
    "list-of-pips": (SIX_THROWS, None),
    "total-with-a-slip": ([70, 57, 57, 67, 68, 101], "8"),
    "guess-beside-throws": ([1, 2, 4, 1, 3, 3], "B1!"),
}


def counts(data):
    return list(data.counts.values())


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_or_names_the_option_that_settles_it(name, lang):
    (right, skip), path = FILES[name], FOLDER / f"{name}.csv"
    with language(lang):
        if skip:
            with pytest.raises(InputError, match=f"--skip '?{re.escape(skip)}"):
                read_class_data(path)
        assert counts(read_class_data(path, skip=[skip] if skip else [])) == right


class Class:
    """One class's dice: as single throws, as a list of any length, and as the totals of its groups."""

    def __init__(self, seed):
        luck = self.luck = Random(seed)
        self.faces = luck.choice([DE, EN])
        self.throws = random_throws(luck, luck.choice([3, 6, 7, 10, 30]))
        self.dice = luck.choices(PIPS, k=luck.choice([20, 30, 42, 60, 100, 140]))
        self.counts = list(map(self.dice.count, PIPS))
        size = luck.choice([21, 60, 70])
        self.groups = [list(map(luck.choices(PIPS, k=size).count, PIPS)) for _ in range(luck.randint(3, 8))]
        self.guess = [luck.randint(1, len(self.dice) // 3) for _face in PIPS]

    def named(self, pips):
        return self.faces[pips - 1]

    def shares(self, form="{:.3f}", of=1):
        return [form.format(of * count / len(self.dice)) for count in self.counts]

    def frequencies(self, side, *columns, shuffled=False):
        """Each column is its head and its six cells."""
        head, *rows = zip(side, *columns, strict=True)
        return text([head, *(self.luck.sample(rows, 6) if shuffled else rows)]), self.counts

    def by_name(self, *columns, **more):
        return self.frequencies(["Seite", *self.faces], *columns, **more)

    def by_pips(self, head, *columns, **more):
        return self.frequencies([head, *PIPS], *columns, **more)

    @property
    def counted(self):
        return ["Anzahl", *self.counts]

    def listed(self, head, row, below=""):
        rows = [row(number, pips) for number, pips in enumerate(self.dice, 1)]
        return text([head] * bool(head) + rows) + below, self.counts

    def of_groups(self, *below, faces=None):
        rows = numbered(self.groups, faces or self.faces)
        return [["Gruppe", *rows[0][1:]], *rows[1:], *below], total(self.groups)

    def of_dice(self, head, show=int):
        rows = [[show(n) for n in PIPS for _ in range(throw[n - 1])] for throw in self.throws]
        rows = [self.luck.sample(row, 7) for row in rows]
        return text([[head.format(n) for n in range(1, 8)], *rows]), total(self.throws)

    def off(self, rows):
        """The totals, added up with a slip."""
        sums = total(rows)
        sums[self.luck.randrange(6)] += self.luck.choice([1, 7, 10])
        return sums


def total(rows):
    return list(map(sum, zip(*rows, strict=True)))


def across(rows_and_right):
    return text(rows_and_right[0]), rows_and_right[1]


def down(rows_and_right):
    return turned(rows_and_right[0]), rows_and_right[1]


def with_evaluation(c):
    rows = [["Wurf", "Augenzahl"], *enumerate(c.dice, 1)]
    return beside(rows, [["Augenzahl", "Anzahl"], *zip(PIPS, c.counts, strict=True)]), c.counts


PLAIN = {
    "frequencies": lambda c: c.by_name(c.counted, shuffled=True),
    "frequencies without heads": lambda c: (text(zip(c.faces, c.counts, strict=True)), c.counts),
    "frequencies of pips": lambda c: c.by_pips("Augenzahl", c.counted, shuffled=True),
    "frequencies of scores": lambda c: c.by_pips("Score", ["Frequency", *c.counts]),
    "frequencies across": lambda c: (text([["Augenzahl", *PIPS], c.counted]), c.counts),
    "frequencies and their sum": lambda c: (c.by_name(c.counted)[0] + f"Summe;{len(c.dice)}", c.counts),
    "pips and their sum": lambda c: (c.by_pips("Zahl", c.counted)[0] + f"Gesamt;{len(c.dice)}", c.counts),
    "frequencies with a title": lambda c: ("Klasse 8b, Raum 12\n\n" + c.by_name(c.counted)[0], c.counts),
    "counts first": lambda c: c.frequencies(c.counted, ["Seite", *c.faces]),
    "shares": lambda c: c.by_name(["H", *c.counts], ["h", *c.shares()]),
    "percent": lambda c: c.by_name(["in %", *c.shares("{:.0f}", 100)], c.counted),
    "relative frequency": lambda c: c.by_pips(
        "Outcome", ["Frequency", *c.counts], ["Relative frequency", *c.shares("{:.1%}")]
    ),
    "tally": lambda c: c.by_name(["Strichliste", *("I" * n for n in c.counts)], c.counted),
    "so many times": lambda c: c.by_name(["Anzahl", *(f"{n} mal" for n in c.counts)]),
    "totals in one line": lambda c: (", ".join(map("{}: {}".format, c.faces, c.counts)), c.counts),
    "each die as pips and by name": lambda c: c.listed(
        ["Nr", "Augenzahl", "Farbe"], lambda n, pips: [n, pips, c.named(pips)]
    ),
    "a class's name in the corner": lambda c: (text([["Klasse 7b", *PIPS], c.counted]), c.counts),
    "as in a schoolbook": lambda c: c.by_pips("x", ["H(x)", *c.counts], ["h(x)", *c.shares()]),
    "tally of bars": lambda c: c.by_name(["Strichliste", *("|" * n for n in c.counts)], c.counted),
    "twelve dice each": lambda c: (
        text(
            [["Name", *PIPS], ["Ada", 1, 1, 2, 1, 2, 5], ["Ben", 4, 3, 1, 2, 2, 0], ["Cem", 1, 4, 1, 3, 2, 1]]
        ),
        [6, 8, 4, 6, 6, 6],
    ),
    "cumulative": lambda c: c.by_pips("Face", c.counted, ["Cumulative frequency", *accumulate(c.counts)]),
    "prediction": lambda c: c.by_name(["Prediction", *c.guess], ["Observed", *c.counts]),
    "names and pips": lambda c: c.by_pips("Augenzahl", ["Farbe", *c.faces], c.counted, shuffled=True),
    "list": lambda c: c.listed(["Wurf", "Augenzahl"], lambda n, pips: [n, pips]),
    "sorted list": lambda c: (text([["Nr", "Augenzahl"], *enumerate(sorted(c.dice), 1)]), c.counts),
    "a face that never fell": lambda c: ("Augenzahl;Anzahl\n1;3\n2;1\n4;2\n5;4\n6;2", [3, 1, 0, 2, 4, 2]),
    "list of names": lambda c: c.listed(["Nr", "Ergebnis"], lambda n, pips: [n, c.named(pips)]),
    "list in one column": lambda c: c.listed(["Roll"], lambda _n, pips: [pips]),
    "list without a head": lambda c: c.listed([], lambda _n, pips: [pips]),
    "list of bare names": lambda c: c.listed([], lambda _n, pips: [c.named(pips)]),
    "list on one line": lambda c: (", ".join(map(str, c.dice)), c.counts),
    "list across": lambda c: (text([["Wurf", *range(1, len(c.dice) + 1)], ["Augenzahl", *c.dice]]), c.counts),
    "list by groups": lambda c: c.listed(["Gruppe", "Name", "Result"], lambda n, p: [n // 25 + 1, "Kim", p]),
    "list with guesses": lambda c: c.listed(["Tipp", "Augenzahl"], lambda _n, p: [c.luck.choice(PIPS), p]),
    "list with its mean": lambda c: c.listed(["Wurf", "Zahl"], lambda n, p: [n, p], "Mittelwert;3\nSumme;99"),
    "list with running shares": lambda c: c.listed(
        ["Wurf", "Augenzahl", "Anzahl Sechsen", "Anteil"],
        lambda n, pips: [n, pips, c.dice[:n].count(6), f"{c.dice[:n].count(6) / n:.2f}"],
    ),
    "list with an evaluation": with_evaluation,
    "two dice": lambda c: (
        text(
            [
                ["Würfel 1", "Würfel 2", "Summe"],
                *([a, b, a + b] for a, b in zip(*[iter(c.dice)] * 2, strict=True)),
            ]
        ),
        c.counts,
    ),
    "rolls": lambda c: c.of_dice("Wurf {}"),
    "named rolls": lambda c: c.of_dice("Roll {}", c.named),
    "groups": lambda c: across(c.of_groups(["Summe", *total(c.groups)])),
    "a sheet for each group, and their sum": lambda c: (
        workbook(**{f"S{n}": text(numbered([row])) for n, row in enumerate([*c.groups, total(c.groups)])}),
        total(c.groups),
    ),
    "groups by pips": lambda c: across(c.of_groups(faces=PIPS)),
    "groups down the side": lambda c: down(c.of_groups(["Klasse", *total(c.groups)])),
    "rounds down the side": lambda c: (
        turned([["", *c.faces], *([f"Runde {n}", *row] for n, row in enumerate(c.groups, 1))]),
        total(c.groups),
    ),
    "named throws with blanks": lambda c: (
        text([["", *PIPS], *([f"Wurf {n}", *(x or "" for x in row)] for n, row in enumerate(c.throws, 1))]),
        total(c.throws),
    ),
    "one throw below pips": lambda c: (text([PIPS, c.throws[0]]), c.throws[0]),
    "throws and a colour": lambda c: (
        text([["Farbe", *c.faces], *([c.luck.choice(c.faces), *row] for row in c.throws)]),
        total(c.throws),
    ),
}

UNCLEAR = {
    "an unknown column first": lambda c: c.by_name(["Vorher", *c.guess], c.counted),
    "an unknown column last": lambda c: c.by_pips("Augenzahl", c.counted, ["Bauchgefühl", *c.guess]),
    "unnamed running totals": lambda c: c.by_name(["n", *c.counts], ["F", *accumulate(c.counts)]),
    "unnamed percent": lambda c: c.by_name(["H", *c.counts], ["h", *c.shares("{:.0f}", 100)]),
    "a numbered guess": lambda c: c.by_name(["Tipp 1", *c.guess], c.counted),
    "last year's": lambda c: c.by_name(["Vorjahr", *c.guess], ["Anzahl heute", *c.counts]),
    "a slip in the total": lambda c: across(c.of_groups(["8b", *c.off(c.groups)])),
    "a slip in an unnamed total": lambda c: across(c.of_groups(["", *c.off(c.groups)])),
    "a slip down the side": lambda c: down(c.of_groups(["alle", *c.off(c.groups)])),
    "a total before the last group": lambda c: across(c.of_groups(["Klasse", *c.off(c.groups[:-1])])),
    "a slip in the total on top": lambda c: (
        text([["", *c.faces], ["Klasse", *c.off(c.groups)], *c.of_groups()[0][1:]]),
        total(c.groups),
    ),
    "a slip on its own sheet": lambda c: (
        workbook(A=text(c.of_groups()[0]), B=text([["", *c.faces], ["Klasse", *c.off(c.groups)]])),
        total(c.groups),
    ),
    "a mean of groups": lambda c: across(
        c.of_groups(["M", *(round(n / len(c.groups)) for n in total(c.groups))])
    ),
    "guesses above throws": lambda c: (
        "Vermutung\n" + text(numbered(random_throws(c.luck, 3))) + "\nVersuch\n" + text(numbered(c.throws)),
        total(c.throws),
    ),
    "guesses on a sheet": lambda c: (
        workbook(Tipps=text(numbered(random_throws(c.luck, 3))), Würfe=text(numbered(c.throws))),
        total(c.throws),
    ),
    "guesses in each row": lambda c: (
        text([[f"Tipp {f}" for f in DE] + DE, *(random_throws(c.luck, 1)[0] + row for row in c.throws)]),
        total(c.throws),
    ),
    "guesses between throws": lambda c: (
        text([["Art", *DE], *(row for t in c.throws for row in (["Tipp", 2, 1, 1, 1, 1, 1], ["Wurf", *t]))]),
        total(c.throws),
    ),
    "guessed dice": lambda c: (
        text(
            [
                [*(f"Tipp Würfel {n}" for n in (1, 2)), "Würfel 1", "Würfel 2"],
                *([6, 3, a, b] for a, b in zip(*[iter(c.dice)] * 2, strict=True)),
            ]
        ),
        c.counts,
    ),
    "a list and marks": lambda c: c.listed(["Note", "Augenzahl"], lambda _n, p: [c.luck.choice(PIPS), p]),
    "a forgotten count": lambda c: (c.by_name(["Anzahl", "", *FAIR[1:]])[0], FAIR),
    "scaled up": lambda c: c.by_name(c.counted, ["bei 1400 Würfen", *(10 * n for n in c.counts)]),
    "products": lambda c: c.by_pips(
        "Zahl", c.counted, ["Zahl mal Anzahl", *(n * k for n, k in enumerate(c.counts, 1))]
    ),
    "one group and the class": lambda c: (
        text([["", *c.faces], ["Ich", *c.groups[0]], ["Unsere Klasse", *total(c.groups)]]),
        total(c.groups),
    ),
    "a table for one group and the class": lambda c: (
        text([["Wir", *c.faces], ["Anzahl", *c.groups[0]], ["Alle", *c.faces], ["Anzahl", *total(c.groups)]]),
        total(c.groups),
    ),
    "a simulation beside the dice": lambda c: c.by_name(["Wir", *c.counts], ["Simulation", *c.groups[0]]),
    "a template with figures in it": lambda c: (
        workbook(Vorlage=text([c.faces, c.groups[0]]), Montag=text([c.faces, c.groups[1]])),
        c.groups[1],
    ),
    "a brick beside the die": lambda c: c.by_pips(
        "Augenzahl", ["Würfel", *c.counts], ["Legostein", *sorted(c.counts)[::-1]]
    ),
    "six results each": lambda c: (
        text([["Wurf", *PIPS], *(["Kim", *c.dice[n : n + 6]] for n in (0, 6, 12))]),
        list(map(c.dice[:18].count, PIPS)),
    ),
    "thousands": lambda c: (
        c.by_name(["Anzahl", "1.000", 987, "1.013", 990, "1.010", "1.000"])[0],
        [1000, 987, 1013, 990, 1010, 1000],
    ),
}

NO_COUNTS = {
    "shares alone": lambda c: c.by_name(["Anteil", *c.shares()])[0],
    "shares of pips": lambda c: c.by_pips("Augenzahl", ["h", *c.shares()])[0],
    "guesses alone": lambda c: c.by_name(["Tipp", *c.guess])[0],
    "points of six groups": lambda c: c.by_pips("Gruppe", ["Anzahl", *c.counts])[0],
    "marks": lambda c: c.listed(["Name", "Note"], lambda _n, pips: ["Kim", pips])[0],
    "a class's marks": lambda c: c.by_pips("Note", c.counted)[0],
    "siblings": lambda c: text([["Geschwister", *PIPS], c.counted]),
    "sums of two dice": lambda c: text(
        [["Augenzahl", "Anzahl"], *zip(range(2, 13), c.counts * 2, strict=False)]
    ),
    "reds per throw": lambda c: text([["Rote", "Anzahl"], *enumerate([*c.counts, 1, 0])]),
    "a list of sums": lambda c: c.listed(["Wurf", "Augenzahl"], lambda n, pips: [n, pips + n % 6 + 1])[0],
}
SEEDS = range(at_depth(2, 6))


@pytest.mark.parametrize("case", PLAIN)
def test_a_plain_sheet_is_read(case):
    for seed in SEEDS:
        content, right = PLAIN[case](Class(seed))
        assert counts(parse_class_data(content)) == right, content


@pytest.mark.parametrize("case", UNCLEAR)
def test_an_unclear_sheet_is_read_right_or_names_an_option(case):
    for seed in SEEDS:
        content, right = UNCLEAR[case](Class(seed))
        try:
            assert counts(parse_class_data(content)) == right, content
        except InputError as error:
            assert re.search("--skip|--count", str(error)), content


def test_a_list_beside_other_numbers_is_counted_as_a_list_once_that_is_confirmed():
    content, right = UNCLEAR["a list and marks"](Class(0))
    assert counts(parse_class_data(content, "list.csv", count=["list.csv!"])) == right


@pytest.mark.parametrize("case", NO_COUNTS)
def test_a_sheet_that_counts_no_faces_gives_no_result(case):
    for seed in SEEDS:
        with pytest.raises(InputError):
            parse_class_data(NO_COUNTS[case](Class(seed)))
