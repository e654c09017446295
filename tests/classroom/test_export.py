import csv
import io
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from wizardprob.classroom.export import export, export_bytes
from wizardprob.dice import Dice
from wizardprob.support.language import InputError, language

TINY = Fraction(1, 6**21)
TEXTS = ["=1+1", "1/3", "@x", "-2", "Mai 3", "WAHR", 'a"b;1', "007"]


def cells(content):
    return list(load_workbook(io.BytesIO(content)).active.iter_rows())


def test_german_csv_has_a_bom_semicolons_and_decimal_commas():
    with language("de"):
        content = export_bytes({Dice("3 green 4 fool"): Fraction(1, 4), Dice(red=7): Fraction(3, 4)})
    assert content.decode().split("\r\n") == [
        "\ufeffRot;Gelb;Grün;Blau;Wizard;Narr;Wahrscheinlichkeit;Zähler;Nenner",
        "0;0;3;0;0;4;0,25;1;4",
        "7;0;0;0;0;0;0,75;3;4",
        "",
    ]


def test_numbers_past_fifteen_digits_become_text_and_keep_every_digit():
    chances = {-1: TINY, 2: 1 - TINY}
    rows = list(csv.reader(io.StringIO(export_bytes(chances).decode("utf-8-sig"))))
    assert rows[1] == ["-1", f"{1 / 6**21:.31f}", "1", f'="{6**21}"']
    sheet = cells(export_bytes(chances, "xlsx"))
    assert {row[0].value: Fraction(int(row[2].value), int(row[3].value)) for row in sheet[1:]} == chances
    assert [cell.data_type for cell in sheet[1]] == ["n", "n", "n", "s"]


def test_text_stays_text():
    chances = dict.fromkeys(TEXTS, Fraction(1, len(TEXTS)))
    assert [(row[0].value, row[0].data_type) for row in cells(export_bytes(chances, "xlsx"))[1:]] == [
        (text, "s") for text in TEXTS
    ]
    rows = list(csv.reader(io.StringIO(export_bytes(chances).decode("utf-8-sig"))))
    assert [row[0] for row in rows[1:]] == ['="{}"'.format(text.replace('"', '""')) for text in TEXTS]


def test_tuples_get_a_column_each_and_fractions_do_not_turn_into_dates():
    sheet = cells(export_bytes({(Fraction(1, 3), True, Fraction(2)): Fraction(1)}, "xlsx", "x"))
    assert [[cell.value for cell in row[:3]] for row in sheet] == [
        ["x (1)", "x (2)", "x (3)"],
        ["1/3", "yes", 2],
    ]


def test_the_suffix_chooses_the_format(tmp_path):
    export({0: Fraction(1)}, tmp_path / "a.XLSX")
    assert cells((tmp_path / "a.XLSX").read_bytes())[0][0].value == "Outcome"
    with pytest.raises(InputError, match=r"\.csv or \.xlsx"):
        export({0: Fraction(1)}, tmp_path / "a.txt")
    assert not (tmp_path / "a.txt").exists()


def test_a_single_chance_is_no_distribution():
    with pytest.raises(InputError, match="Only a distribution"):
        export_bytes(Fraction(1, 6))
