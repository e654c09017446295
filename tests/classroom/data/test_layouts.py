"""The same six throws, laid out as classes, spreadsheets and forms lay them out."""

import re
from itertools import accumulate
from pathlib import Path
from random import Random

import pytest

from tests.classroom.data.making import repacked, workbook, zipped
from tests.depth import at_depth
from wizardprob.classroom.classdata import parse_class_data
from wizardprob.support.language import LANGUAGES, InputError, language

THROWS = [
    (2, 2, 0, 0, 1, 2),
    (0, 2, 3, 1, 1, 0),
    (2, 2, 2, 0, 0, 1),
    (2, 1, 1, 2, 0, 1),
    (1, 0, 2, 2, 1, 1),
    (1, 1, 1, 1, 1, 2),
]
TOTAL = [8, 8, 9, 6, 4, 7]
DE = ["Rot", "Gelb", "Grün", "Blau", "Zauberer", "Narr"]
EN = ["Red", "Yellow", "Green", "Blue", "Wizard", "Fool"]
FILES = Path(__file__).with_name("files")


def text(rows, separator=";"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def numbered(throws=THROWS, faces=DE):
    return [["Wurf", *faces], *([number, *throw] for number, throw in enumerate(throws, 1))]


def table(throws=THROWS, faces=DE):
    return text(numbered(throws, faces))


def turned(rows):
    return text(zip(*rows, strict=True))


def beside(left, right):
    width = len(left[0])
    height = max(len(left), len(right))
    left, right = left + [[""] * width] * height, right + [[]] * height
    return text([*left[line], "", *right[line]] for line in range(height))


def dice(names, head="Würfel {}"):
    rows = (
        [name for name, times in zip(names, throw, strict=True) for _ in range(times)] for throw in THROWS
    )
    return [["Wurf", *map(head.format, range(1, 8))], *([n, *row] for n, row in enumerate(rows, 1))]


def die_rows():
    rows = ([number, die, face] for number, *faces in dice(DE)[1:] for die, face in enumerate(faces, 1))
    return [["Wurf", "Würfel", "Farbe"], *rows]


def form(questions, answers, faces=DE):
    head = ["ID", "Startzeit", "Name", *(question.format(face) for face in faces for question in questions)]
    rows = (
        [n, "02.03.2026 09:14", "anonym", *(answer.format(count) for count in throw for answer in answers)]
        for n, throw in enumerate(THROWS, 1)
    )
    return text([head, *rows])


def quiz(throws=THROWS, shuffled=False, pair="Wie oft {face}?;{count}"):
    """Each row repeats the questions. The header's numbers 1 to 6 are no pips."""
    rows = [["Name", "Bewertung", *(f"Frage {n};Antwort {n}" for n in range(1, 7))]]
    for number, throw in enumerate(throws):
        pairs = [pair.format(face=face, count=count) for face, count in zip(DE, throw, strict=True)]
        if shuffled:
            Random(number).shuffle(pairs)
        rows.append(["anonym", "6,00", *pairs])
    return text(rows)


def stored_as_zero(xml):
    return re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml)


CLEAN, A, B = table(), table(THROWS[:3]), table(THROWS[3:])
SUM = "8;8;9;6;4;7\n"
LIST = [["Seite", "Anzahl", "Anteil"], *([f, n, f"{n / 42:.2f}"] for f, n in zip(DE, TOTAL, strict=True))]
RUNNING = list(accumulate(THROWS, lambda a, b: [x + y for x, y in zip(a, b, strict=True)]))
GROUPS = "Gruppe;" + ";".join(DE) + "\nFüchse;4;6;5;1;2;3\nEulen;4;2;4;5;2;4\n"
NAMED = text(
    [
        ["Name", *EN],
        *([n, *t] for n, t in zip(["Max", "Min", "Ida", "Tom", "Eva", "Ben"], THROWS, strict=True)),
    ]
)
PIPS = [1, 2, 3, 4, 5, 6]

# Each with a piece of the note that it must get; "" where nothing is left out.
READ = {
    "pooled sheet first": (workbook(Alle=CLEAN, A=A, B=B), "[Alle]: left out"),
    "pooled and sorted": (workbook(A=A, B=B, Klasse=table(sorted(THROWS))), "[Klasse]: left out"),
    "pooled too early": (workbook(A=A, B=B, Alle=table(THROWS[:5])), "[Alle]: left out"),
    "pooled with more": (workbook(A=A, Alle=CLEAN), "[A]: left out"),
    "pooled pairs": (
        workbook(**{f"G{n}": table(THROWS[n : n + 2]) for n in (0, 2, 4)}, Alle=CLEAN),
        "[Alle]: left out",
    ),
    "pooled single throws": (
        workbook(**{f"P{n}": table([throw]) for n, throw in enumerate(THROWS)}, Alle=CLEAN),
        "[Alle]: left out",
    ),
    "pooled in part, from pairs": (
        workbook(**{f"G{n}": table(THROWS[n::3]) for n in range(3)}, Alle=table(THROWS[:5])),
        "[Alle]: left out",
    ),
    "pooled with a further pair": (
        workbook(A=table(THROWS[:2]), B=table(THROWS[2:4]), Z=CLEAN),
        "[B]: left out",
    ),
    "counted from the dice": (workbook(Roh=text(dice(DE)), Z=CLEAN), "[Z]: left out"),
    "evaluation of running totals": (workbook(A=CLEAN, Z=table(RUNNING)), "[Z]: left out"),
    "evaluation with one single throw": (
        workbook(A=CLEAN, Z=table([[4, 6, 5, 1, 2, 3], [3, 1, 3, 4, 1, 2], THROWS[5]])),
        "[Z]: left out",
    ),
    "mean by an unknown name": (CLEAN + "MW;1;1;2;1;1;1", "figures in line 8"),
    "mean below pupils' names": (NAMED + "Alle;" + SUM + "MW;1;1;2;1;1;1", "figures in line 9"),
    "labels on the right": (
        text([DE, *THROWS, [*TOTAL, "H"], [1, 1, 2, 1, 1, 1, "MW"]]),
        "figures in line 9",
    ),
    "pips beside another number": (form(["{} im 1. Wurf"], ["{}"], [f"{n}er" for n in PIPS]), "read as pips"),
    "a key above the pips": (text([["", *DE], []]) + table(faces=PIPS), "figures in line 3"),
    "a key beside the pips": (beside(numbered(faces=PIPS), list(zip(PIPS, DE, strict=True))), "read as pips"),
    "dice by letter": (
        text([["Wurf", *(f"Würfel {n}" for n in "ABCDEFG")], *dice(PIPS)[1:]]),
        "read as pips",
    ),
    "a target beside the counts": (
        text([["", "Ist", "Soll"], *zip(DE, TOTAL, [7] * 6, strict=True)]),
        "column C",
    ),
    "a guess above the result": (
        text([["", *DE], ["Vermutung", *[7] * 6], ["Ergebnis", *TOTAL]]),
        "line 2",
    ),
    "expected counts below groups": (GROUPS + "Laplace;7;7;7;7;7;7", "line 4"),
    "a further group's totals": (
        workbook(**{"Gruppe 1": A, "Gruppe 2": table([(4, 2, 4, 5, 2, 4)])}),
        "",
    ),
    "a row for each die": (text(die_rows()), ""),
    "a bare list of dice": (text(row[2:] for row in die_rows()), ""),
    "pooled twice": (workbook(A=A, B=B, Alle=CLEAN, Kopie=CLEAN), "[Kopie]: left out"),
    "pooled with empty links": (workbook(A=A, B=B, Z=CLEAN + "7;0;0;0;0;0;0"), "[Z]: left out"),
    "pooled below": ("Gruppe A\n" + A + "\nGruppe B\n" + B + "\nAlle\n" + CLEAN, "[B14]: left out"),
    "copied sheet": (workbook(A=CLEAN, Sicherung=CLEAN), "[Sicherung]: left out"),
    "example sheet": (workbook(Beispiel=table([(7, 0, 0, 0, 0, 0)]), A=CLEAN), "[Beispiel]: left out"),
    "example row": (CLEAN.replace("\n1;", "\nz. B.;3;1;1;1;1;0\n1;"), "example in line 2"),
    "evaluation of groups": (workbook(A=A, B=B, Auswertung=GROUPS + "Klasse;" + SUM), "only adds up"),
    "evaluation as a list": (workbook(A=CLEAN, Diagramm=text(LIST)), "only adds up"),
    "evaluation by formulas": (
        workbook(A=CLEAN, Z=";" + ";".join(DE) + "\nH" + "".join(f";=SUM(A!{c}2:{c}7)" for c in "BCDEFG")),
        "[Z]: left out",
    ),
    "list below": (CLEAN + "\n" + text(LIST), "figures in line"),
    "list of counts below": (CLEAN + text(row[:2] for row in LIST[1:]), "figures in line 8"),
    "list of pips below": (table(faces=PIPS) + text(zip(PIPS, TOTAL, strict=True)), "figures in line 8"),
    "list beside": (beside(numbered(), LIST), ""),
    "list beside, no heading": (beside(numbered(), LIST[1:]), ""),
    "totals beside": (beside(numbered(), [["", *DE], ["H", *TOTAL]]), "only adds up"),
    "running totals beside": (beside(numbered(), numbered(RUNNING)), "[J1]: left out"),
    "groups beside": (beside(numbered(THROWS[:4]), numbered(THROWS[4:])), ""),
    "groups beside, lower": (beside(numbered(THROWS[:4]), [[], [], *numbered(THROWS[4:])]), ""),
    "groups beside, renamed": (
        beside(numbered(THROWS[:3]), numbered(THROWS[3:], [f"{f} B" for f in DE])),
        "",
    ),
    "evaluation below": (CLEAN + "\n;" + ";".join(DE) + "\nH;" + SUM, "only adds up"),
    "totals on top": (CLEAN.replace("\n1;", "\nKlasse 8b;" + SUM + "1;"), "totals in line 2"),
    "totals of groups": (A + "Füchse;4;6;5;1;2;3\n" + B + "Eulen;4;2;4;5;2;4\nalle;" + SUM, "line 10-11"),
    "shares": (CLEAN + "h(x);0,19;0,19;0,21;0,14;0,1;0,17", "figures in line 8"),
    "fractions": (CLEAN + "P;1/6;1/6;1/6;1/6;1/6;1/6", "figures in line 8"),
    "percent signs": (CLEAN + ";19%;19%;21%;14%;10%;17%", "figures in line 8"),
    "expected": (CLEAN + "Laplace;7;7;7;7;7;7", "figures in line 8"),
    "deviations": (CLEAN + "zu viel;1;1;2;-1;-3;0", "figures in line 8"),
    "extremes": (CLEAN + "größter;2;2;3;2;1;2\nkleinster;0;0;0;0;0;0", "figures in line 8"),
    "mean that adds up to seven": (CLEAN + "Mittelwert (gerundet);1;1;2;1;1;1", "figures in line 8"),
    "ranks": (CLEAN + "Platz;2;2;1;5;6;4", "figures in line 8"),
    "errors": (CLEAN + "h" + ";#DIV/0!" * 6, "figures in line 8"),
    "single figures": (CLEAN + "Anzahl Würfe;6\nChi²;2,29", "figures in line 8-9"),
    "sum formulas": (
        workbook(A=CLEAN + "H" + "".join(f";=SUM({c}2:{c}7)" for c in "BCDEFG") + "\nAnteil;=B8/42;=C8/42"),
        "figures in line 8-9",
    ),
    "pupils called Max and Min": (NAMED, ""),
    "a pupil was absent": (NAMED.replace("Tom", "Udo;krank\nTom"), "no throw in line 5"),
    "zero rows between": (A + "4;0;0;0;0;0;0\n" + B.split("\n", 1)[1], "no throw in line 5"),
    "teams by colour": (text([["Team", *DE], *([f, *t] for f, t in zip(DE, THROWS, strict=True))]), ""),
    "tally marks": (table([["I" * count for count in throw] for throw in THROWS]), ""),
    "emoji": (table(faces=list("🔴🟡🟢🔵🧙🃏")), ""),
    "jester": (table(faces=[*EN[:5], "Jesters"]), ""),
    "Microsoft quiz": (
        form(["Wie oft {}?", "Punkte – Wie oft {}?", "Feedback – Wie oft {}?"], ["{}", "0", ""]),
        "",
    ),
    "questions in each row": (quiz(), ""),
    "questions in any order": (quiz(shuffled=True), ""),
    "questions and right answers": (workbook(A=quiz(pair="Wie oft {face}?;{count};1")), ""),
    "questions and a mean mark": (quiz() + "Gesamtdurchschnitt;6,00", "no throw in line 8"),
    "questions left open": (quiz([*THROWS, "------"]), "no throw in line 8"),
    "names before the counts": (quiz(pair="{face};{count}").split("\n", 1)[1], ""),
    "comments": (form(["Wie oft {}?", "Noch etwas zu {}?"], ["{}", "nein"]), ""),
    "the game's name": (form(["Wie oft kam beim Wizard-Würfelspiel {} vor?"], ["{}"]), ""),
    "a long question": (form(["Throw all seven dice once. " * 6 + "How many show {}?"], ["{}"], EN), ""),
    "all faces in each question": (
        form(["Count red, yellow, green, blue and the rest [{}]"], ["{}"], EN),
        "",
    ),
    "a remark in brackets": (form(["Wie oft {} (ohne Joker und Narren daneben)?"], ["{} mal"]), ""),
    "shares between": (form(["{}", "{} in %"], ["{}", "14,3"]), ""),
    "pips in English": (table(faces=["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"]), "read as pips"),
    "pips short": (table(faces=[f"{n}er" for n in PIPS]), "read as pips"),
    "pips with a noun": (table(faces=["1 Auge", *(f"{n} Augen" for n in PIPS[1:])]), "read as pips"),
    "pips in a question": (form(["Wie oft fiel die {}?"], ["{}"], PIPS), "read as pips"),
    "pips as pictures": (table(faces=list("⚀⚁⚂⚃⚄⚅")), ""),
    "dice in English": (text(dice(EN, "Die {}"), ","), ""),
    "dice as pips": (text(dice(PIPS, "W{}")), "read as pips"),
    "dice as letters": (text(dice(["r", "g", "gr", "b", "z", "n"], "{}. Würfel")), ""),
    "dice below bare numbers": (text(dice(DE, "{}")), ""),
    "dice without a header": (text(row[1:] for row in dice(DE)[1:]), ""),
    "dice down the side": (turned(dice(DE)), ""),
    "dice and a team colour": (text([*row, "Rot"] for row in dice(DE)), ""),
    "dice and their counts": (beside(dice(DE), [DE, *THROWS]), ""),
    "dice and an evaluation": (text(dice(DE)) + "\n;" + ";".join(DE) + "\nH;" + SUM, "figures in line"),
    "dice and a list": (text(dice(DE)) + "\n" + text(LIST), "figures in line"),
    "down the side, with sums": (turned([*numbered(), ["Summe", *TOTAL]]), "totals in column H"),
    "down the side, titled": ("Klasse 8b\n\n" + turned(numbered(faces=EN)) + "Sum;7;7;7;7;7;7", ""),
    "down the side, prepared": (turned(numbered([*THROWS, [0] * 6])), "no throw in column H"),
    "down the side, two groups": (turned(numbered(THROWS[:3])) + "\n" + turned(numbered(THROWS[3:])), ""),
    "down the side, commas": (turned(numbered()).replace(";", ","), ""),
    "down the side, in a workbook": (workbook(A=turned(numbered())), ""),
    "pips down the side": (turned(numbered(faces=PIPS)), "read as pips"),
    "a row for each face of each throw": (
        text(
            [n, face, count] for n, throw in enumerate(THROWS) for face, count in zip(DE, throw, strict=True)
        ),
        "",
    ),
    "totals only": (GROUPS + "Summe;" + SUM, "totals in line 4"),
    "frequency table": (text(LIST), "column C"),
    "frequencies across": (
        ";" + ";".join(DE) + "\nabsolute Häufigkeit;" + SUM + "erwartet" + ";7" * 6,
        "line 3",
    ),
    "zipped on a Mac": (zipped({"8b/a.csv": A, "8b/b.csv": B, "__MACOSX/8b/._a.csv": "\0\5"}), ""),
    "zipped with a photo": (zipped({"a.xlsx": workbook(A=CLEAN), "foto.jpg": "x"}), "[foto.jpg]: left out"),
    "zipped with the pool": (zipped({"a.csv": A, "b.csv": B, "alle.csv": CLEAN}), "[alle.csv]: left out"),
    "answers before their questions": (quiz(pair="{count};{face}"), ""),
    "a quiz from right to left": (text(row.split(";")[::-1] for row in quiz().splitlines()), ""),
    "Numbers": (
        workbook(Exportzusammenfassung="Aus Numbers exportiert", Blatt="Tabelle 1\n" + CLEAN),
        "left out",
    ),
    "prefixed tags": (
        repacked(
            workbook(A=CLEAN),
            lambda xml: re.sub(rb"<(/?)(\w)", rb"<\1x:\2", xml).replace(b"xmlns", b"xmlns:x"),
        ),
        "",
    ),
    "no addresses": (repacked(workbook(A=CLEAN), lambda xml: re.sub(rb' r="\w+"', b"", xml)), ""),
    "stored formulas": (
        repacked(workbook(A=CLEAN), lambda xml: xml.replace(b"<v>2<", b"<f>1+1</f><v>2.0<")),
        "",
    ),
}

REFUSED = {
    "formula": (workbook(A=CLEAN + "7;=1;=6"), "Cell B8 holds a formula with no stored value"),
    "formula stored as zero": (
        repacked(workbook(A=CLEAN + "7;=1;=6"), stored_as_zero),
        "Cell B8 holds a formula",
    ),
    "formula down the side": (
        workbook(A=turned(numbered([*THROWS, [7, "=0", 0, 0, 0, 0]]))),
        "Cell H3 holds",
    ),
    "formula that counts": (workbook(A=CLEAN + "7" + ";=COUNTIF(J8:P8,1)" * 6), "Cell B8 holds"),
    "formula for a die": (workbook(A=text(dice(PIPS)) + "7" + ";=RANDBETWEEN(1,6)" * 7), "Cell B8 holds"),
    "a sheet of formulas": (workbook(A=A, B=table([["=1"] * 6] * 3)), r"\[B\]: Cell B2 holds"),
    "a sheet of miscounts": (workbook(A=A, B=table([[1] * 6] * 3)), r"\[B\]: Line 2-4 adds up to 6"),
    "a sheet without fools": (
        workbook(A=A, B=B.replace("Narr", "Nar")),
        r"\[B\]: Line 1 does not name fool",
    ),
    "partly pooled": (workbook(A=A, B=table(THROWS[4:] * 2), Z=table(THROWS[:4])), "repeats throws of"),
    "miscount after the totals": (A + "Summe;4;6;5;1;2;3\n4;2;1;1;2;0;2", "Line 6 adds up to 8"),
    "miscount in a quiz": (quiz([*THROWS, [1] * 6], shuffled=True), "Line 8 adds up to 6"),
    "a question is missing": (quiz() + "anonym;6,00;Wie oft Rot?;6", "Line 8 adds up to 6"),
    "a question is misspelt": (quiz(shuffled=True).replace("Narr", "Nar"), "Cell K2 has 'Wie oft Nar"),
    "miscount like the mean": (CLEAN + "7;1;1;1;1;1;1", "Line 8 adds up to 6"),
    "miscount beside": (
        beside(numbered(), numbered([(7, 0, 0, 0, 0, 0), (0, 7, 0, 0, 0, 0), [1] * 6])),
        "Line 4 adds up to 6",
    ),
    "miscount down the side": (turned(numbered([*THROWS, [1] * 6])), "Column H adds up to 6"),
    "misspelt down the side": (turned(numbered()).replace("Gelb", "Glb"), "Column A does not name yellow"),
    "misspelt further right": (
        beside(numbered(THROWS[:4]), [[], [], *numbered(THROWS[4:], [*DE[:5], "Nar"])]),
        "Line 3 does not name fool",
    ),
    "miscount above a list": (CLEAN + "7;3;3\n\n" + text(LIST), "Line 8 adds up to 6"),
    "header sorted away": (
        text([numbered()[1], numbered()[0], *numbered()[2:]]),
        "line 1 stand before the header",
    ),
    "a missing die": (text(dice(DE)) + "7;Rot;Rot;;Blau;Narr;Narr;Gelb", "Line 8 adds up to 6"),
    "a strange die": (text(dice(DE)).replace("Blau", "Lila", 1), "Cell G3 has 'Lila'"),
    "seven pips": (text(dice(PIPS)) + "7;1;2;3;4;5;6;7", "Cell H8 has '7'"),
    "a list of counts": (
        text([row[2], 1 + n * n % 5] for n, row in enumerate(die_rows()[1:])),
        "not certain",
    ),
    "g for both": (text(dice("rggbzn")), "could be yellow or green"),
    "running totals": (table(RUNNING[1:]), "running totals"),
    "running from the first": (table(RUNNING), "running totals"),
    "miscounted totals": (GROUPS + "Dachse;4;2;4;5;2;5", "Line 4 adds up to 22"),
    "spoilt totals": (GROUPS + "Dachse;4;2;4;5;2;?", "Cell G4 has"),
    "ods": (zipped({"mimetype": "spreadsheet", "content.xml": "<a/>"}), "Save it again as xlsx or CSV"),
}


@pytest.mark.parametrize("case", READ)
def test_the_six_throws_are_read_with_a_note_on_what_is_left_out(case):
    content, note = READ[case]
    data = parse_class_data(content, "a")
    assert list(data.counts.values()) == TOTAL, data.notes
    assert note in " ".join(data.notes) if note else data.notes == ()


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_wrong_or_ambiguous_is_named(case):
    content, message = REFUSED[case]
    with pytest.raises(InputError, match=message):
        parse_class_data(content, "a")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_saved_files(path, lang):
    with language(lang):
        if place := {"formulas-uncached": "A6", "hidden-rows": "--count 3-4"}.get(path.stem):
            with pytest.raises(InputError, match=place):
                parse_class_data(path.read_bytes())
        else:
            assert list(parse_class_data(path.read_bytes()).counts.values()) == TOTAL


def test_a_list_of_dice_has_single_throws_only_if_it_numbers_them():
    assert parse_class_data(text(die_rows())).per_throw("red") == [1, 2, 3, 0, 0, 0, 0, 0]
    assert not any(parse_class_data(text(row[2:] for row in die_rows())).per_throw("red"))


def test_hidden_rows_wait_for_a_decision():
    content = (FILES / "hidden-rows.xlsx").read_bytes()
    assert list(parse_class_data(content, count=["3-4"]).counts.values()) == TOTAL
    assert parse_class_data(content, skip=["3,4"]).throws == 4


def random_throws(luck, number):
    return [list(map(luck.choices(range(6), k=7).count, range(6))) for _ in range(number)]


LAYOUTS = {
    "rows": lambda groups: table([throw for group in groups for throw in group]),
    "columns": lambda groups: turned(numbered([throw for group in groups for throw in group])),
    "pips in columns": lambda groups: turned(numbered([throw for group in groups for throw in group], PIPS)),
    "pips in rows": lambda groups: table([throw for group in groups for throw in group], PIPS),
    "stacked": lambda groups: "\n".join(map(table, groups)),
    "stacked with totals": lambda groups: "".join(
        table(group) + text([["Summe", *map(sum, zip(*group, strict=True))]]) for group in groups
    ),
    "files": lambda groups: zipped({f"{n}.csv": table(group) for n, group in enumerate(groups)}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_unrelated_throws_are_all_counted(layout):
    luck = Random(1)
    for _class in range(at_depth(6, 60)):
        groups = [
            random_throws(luck, luck.choice([1, 2, 3, 6, 7, 10])) for _ in range(luck.choice([1, 1, 2, 8]))
        ]
        total = list(map(sum, zip(*(throw for group in groups for throw in group), strict=True)))
        assert list(parse_class_data(LAYOUTS[layout](groups)).counts.values()) == total, groups
