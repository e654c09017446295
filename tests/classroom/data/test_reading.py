import struct
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.data.making import repacked, workbook, zipped
from tests.depth import at_depth
from tests.fuzzing import damaged
from wizardprob.classroom.classdata import parse_class_data, read_class_data
from wizardprob.classroom.data.sheets import MAX_BYTES, MAX_ROWS, MAX_WORKBOOK_CELLS
from wizardprob.support.language import InputError, language

HEAD = "Gruppe;rot;gelb;grün;blau;Wizard;Narr\n"
BODY = "Füchse;2;1;0;1;2;1\nFüchse;0;3;1;1;1;1\nEulen;4;0;0;0;0;3\n"
CLEAN = HEAD + BODY
COUNTS = [6, 4, 1, 2, 3, 5]


def counts(content):
    return list(parse_class_data(content, "a.csv").counts.values())


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"],
)
@pytest.mark.parametrize("separator", [";", ",", "\t", "|", "; ", "   "])
def test_encodings_and_separators(encoding, separator):
    assert counts(CLEAN.replace(";", separator).encode(encoding)) == COUNTS


FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + CLEAN,
    "unusual sep line": "sep=:\n" + CLEAN.replace(";", ":"),
    "title": "Würfelversuch der 8b, Raum 12\n;;;\n\n" + CLEAN,
    "title that lists faces": "Wir zählen rot, gelb, grün, blau, Wizard, Narr\n" + CLEAN,
    "pips above the names": ";1;2;3;4;5;6\n" + CLEAN,
    "pips below the names": HEAD + "Augen;1;2;3;4;5;6\n" + BODY,
    "empty rows": CLEAN.replace("\n", "\n\n;;;;;;\n  \n"),
    "blank for zero": CLEAN.replace(";0", ";"),
    "dash for zero": CLEAN.replace(";0", ";–"),
    "decimal comma": CLEAN.replace(";2", ";2,0"),
    "quoted decimal comma": CLEAN.replace(";", ",").replace(",2", ',"2,0"'),
    "decimal point": CLEAN.replace(";1", ";1.00"),
    "quoted": "".join('"' + line.replace(";", '";"') + '"\n' for line in CLEAN.splitlines()),
    "each row quoted whole": "".join('"' + line.replace(";", ",") + '"\n' for line in CLEAN.splitlines()),
    "line break in a name": CLEAN.replace("Eulen", '"Eulen\nund Käuze"'),
    "reversed": "".join(";".join(line.split(";")[::-1]) + "\n" for line in CLEAN.splitlines()),
    "english": "Team;RED ;Yellow;green;blue;wizards;fools\n" + BODY,
    "phrases": "Wizard-Gruppe;Anzahl rot;n_gelb;Grün (3);blaue Würfel;Zauberer;Narren\n" + BODY,
    "shares beside the counts": HEAD.replace("Gruppe", "rot %") + BODY,
    "letters": "x;r;y;g;b;w;f\n" + BODY,
    "german letters": "x;r;g;gr;b;z;n\n" + BODY,
    "a column n": "n;rot;gelb;gruen;blau;joker;narr\n" + BODY,
    "decomposed umlaut": CLEAN.replace("ü", "u\u0308"),
    "sum column": "".join(f"{line};7\n" for line in CLEAN.splitlines()).replace("Narr;7", "Narr;Summe"),
    "markdown": "```\n" + (HEAD + "---;---;---;---;---;---;---\n" + BODY).replace(";", " | ") + "```",
    "two files joined": HEAD + BODY[:38] + "Narr;Wizard;blau;grün;gelb;rot\n3;0;0;0;0;4",
    "group called like a total": CLEAN.replace("Eulen", "Gesamtschule"),
    "workbook": workbook(Tabelle1=CLEAN),
    "untidy workbook": workbook(Info="Lies mich", Daten="Klasse 8b\n\n" + CLEAN.replace(";0", ";")),
    "workbook of groups": workbook(A=HEAD + BODY[:38], B=HEAD + BODY[38:]),
    "hidden worksheet": workbook(A=CLEAN, Old=CLEAN, hidden=["Old"]),
    "wrong declared size": repacked(workbook(A=CLEAN), lambda xml: xml.replace(b"A1:G4", b"A1:B2")),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form):
    assert counts(FORMS[form]) == COUNTS


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (CLEAN + "Summe;6;4;1;2;3;5", "totals in line 5"),
        (CLEAN + ";6;4;1;2;3;5", "totals in line 5"),
        (HEAD + BODY[:38] + "F;2;4;1;2;3;2\n" + BODY[38:] + "Summe:;4;0;0;0;0;3", "totals in line 4, 6"),
        (CLEAN + "Total;6;4;1;2;3;6", "figures in line 5"),
        (CLEAN + "Mittelwert;2;1,33;0,33;0,67;1;1,67", "figures in line 5"),
        (CLEAN + "Eulen;;;;;;", "no throw in line 5"),
        (HEAD.replace("rot;gelb;grün;blau;Wizard;Narr", "1;2;3;4;5;6") + BODY, "read as pips: 1 = red"),
        (workbook(A=CLEAN + "Summe;=SUM(B2:B4);=SUM(C2:C4)"), "figures in line 5"),
    ],
    ids=count(),
)
def test_what_is_left_out_gets_a_note(content, note):
    data = parse_class_data(content, "a.csv")
    assert list(data.counts.values()) == COUNTS
    assert note in " ".join(data.notes)


def test_the_total_and_the_mean_of_one_throw_are_no_further_throws():
    assert (
        parse_class_data(HEAD + "".join(f"{n};2;1;0;1;2;1\n" for n in ("A", "Summe", "Mittelwert"))).throws
        == 1
    )


def test_a_repeated_throw_is_no_totals_row():
    data = parse_class_data(HEAD + "A;2;1;0;1;2;1\n" * 2)
    assert (data.throws, data.notes) == (2, ())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Titel\n\n" + CLEAN + "X;1;1;1;1;1;1", "a.csv: Line 7 adds up to 6"),
        (CLEAN + "A;9;12;14;11;13;11", "adds up to 70.*--count 5"),
        (CLEAN + "X;9\n" * 9, "Line 5-13 adds up to 9"),
        (CLEAN.replace("Füchse", '"a\nb"') + "X;8", "Line 7 adds up to 8"),
        (CLEAN + "X;2,5;4,5", "Cell B5 has '2,5'"),
        (CLEAN + "X;8;-1", "Cell C5 has '-1'"),
        (CLEAN + "X;7;nan", "C5 has 'nan'"),
        (CLEAN + "X;1e99", "Cell B5 has '1e99'"),
        (CLEAN + "X;7" + " " * 200 + "1", "Cell B5"),
        (CLEAN + "X,2,1,0,1,2,1", "Line 5 is not split"),
        (CLEAN + "X,2,,,,,5", "Line 5 is not split"),
        (CLEAN.replace(";", ",") + "X,2,0,5,0,0,0,0", "Line 5 is not split"),
        (CLEAN.replace(";", " ") + "Team 1 2 1 0 1 2 0", "Line 5 is not split"),
        (CLEAN + '";7;;;;;\n";7;;;;;\n', "Line 5 opens a quotation mark"),
        (CLEAN.replace(";Narr", ""), "does not name fool"),
        ("red;" + HEAD[7:] + "2;2;1;0;1;2;1", "names red more than once.*--skip A / --skip B"),
        ("r;g;g;b;w;n\n7", "does not name yellow"),
        (BODY, "not certain what these columns hold"),
        (b"", "No row names the six faces"),
        (HEAD, "no throws below the header"),
        (b"\xd0\xcf\x11\xe0 old Excel", "Save it again as xlsx or CSV"),
        (workbook(A=CLEAN)[:-200], "damaged"),
        (repacked(workbook(A=CLEAN), lambda xml: xml[:-60]), "damaged"),
        (workbook(A=CLEAN, B="\n" + HEAD + "X;1"), r"a.csv \[B\]: Line 3 adds up to 1"),
    ],
    ids=count(),
)
def test_a_mistake_is_named(content, message):
    with pytest.raises(InputError, match=message):
        counts(content)


def test_the_message_is_german_too():
    with language("de"), pytest.raises(InputError, match="Zeile 5 ergibt zusammen 6"):
        counts(CLEAN + "X;6")


def test_a_copy_of_a_file_is_counted_only_on_request(tmp_path):
    paths = tmp_path / "a.csv", tmp_path / "b.XLSX"
    paths[0].write_text(CLEAN, "cp1252")
    paths[1].write_bytes(workbook(A=CLEAN))
    with pytest.raises(InputError, match=r"b.XLSX has the same throws as .*a.csv.*--skip '.*b.XLSX!'"):
        read_class_data(*paths)
    assert read_class_data(*paths, skip=[paths[1]]).throws == 3
    data = read_class_data(*paths, count=[f"{paths[1]}!"])
    assert (data.throws, data.dice, data.counts["red"]) == (6, 42, 12)
    assert data.per_throw("red") == [2, 0, 2, 0, 2, 0, 0, 0]
    assert data.notes == (f"{paths[1]} has the same throws as {paths[0]}. All of them are counted.",)


@pytest.mark.slow
def test_one_row_past_the_limit_is_refused():
    with pytest.raises(InputError, match="200,000 rows"):
        counts("r;y;g;b;w;f\n" + "7\n" * (MAX_ROWS + 1))


def with_cells(cells):
    return repacked(workbook(A=CLEAN), lambda xml: xml.replace(b"</sheetData>", cells + b"</sheetData>"))


def test_a_formatted_cell_far_away_costs_nothing():
    assert counts(with_cells(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>')) == COUNTS


def test_a_formula_that_gave_empty_text_is_a_blank():
    row = b'<row r="5"><c r="B5"><v>7</v></c><c r="C5" t="str"><f>IF(1,"")</f><v></v></c></row>'
    assert counts(with_cells(row)) == [13, *COUNTS[1:]]


def test_escaped_characters_are_read():
    head = HEAD.replace("grün", "gr_x00FC_n").replace("rot", "rot_x000D_").replace("Narr", "_xD83C__xDCCF_")
    assert counts(workbook(A=head + BODY)) == COUNTS


def padded(xml):
    return xml.replace(b"<sheetData>", b"<sheetData>" + b" " * 50_000_000)


def understated(content):
    """The archive, with its last part declared to be tiny."""
    at = content.rindex(b"PK\x01\x02") + 24
    return content[:at] + struct.pack("<I", 100) + content[at + 4 :]


OVERSIZED = {
    "bytes": (lambda: b"x" * (MAX_BYTES + 1), "20 MB"),
    "rows": (lambda: "1\n" * 2 * MAX_ROWS, "200,000 rows"),
    "empty lines": (lambda: CLEAN + "\n" * 2_000_000, "200,000 rows"),
    "worksheets": (lambda: workbook(**{f"G{n}": HEAD for n in range(101)}), "100 worksheets"),
    "tables": (lambda: (HEAD + CLEAN) * 101, "200 tables"),
    "rows of text": (lambda: CLEAN + "x\n" * 2 * MAX_ROWS, "200,000 rows"),
    "one line": (lambda: CLEAN + ";" * 1_000_000, "Line 5 is far too long"),
    "packed": (lambda: repacked(workbook(A=CLEAN), padded), "too large once unpacked"),
    "understated": (lambda: understated(repacked(workbook(A=CLEAN), padded)), "damaged"),
    "entities": (
        lambda: repacked(workbook(A=CLEAN), lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
        "too large once unpacked",
    ),
    "worksheet cells": (lambda: with_cells(b"</c>" * MAX_WORKBOOK_CELLS), "200,000 cells"),
    "empty cells": (lambda: with_cells(b"<c/>" * 8 * MAX_WORKBOOK_CELLS), "too large once unpacked"),
    "merged cells": (lambda: with_cells(b'<mergeCell ref="A9:XFD999999"/>'), "too large once unpacked"),
    "cells of a text": (lambda: CLEAN + ("A;7" + ";" * 40_000 + "\n") * 80, "3,000,000 cells"),
    "files in an archive": (lambda: zipped({f"{n}.csv": CLEAN for n in range(101)}), "100 worksheets"),
    "packed text": (lambda: zipped({"a.csv": " " * (MAX_BYTES + 1)}), "20 MB"),
}


@pytest.mark.parametrize("kind", list(OVERSIZED)[:: at_depth(3, 1)])
def test_input_past_a_limit_is_refused(kind):
    content, message = OVERSIZED[kind]
    with pytest.raises(InputError, match=message):
        counts(content())


def test_a_damaged_worksheet_is_refused_or_gives_whole_throws():
    luck, book = Random(1), workbook(A=CLEAN)
    totals = []
    for _try in range(at_depth(40, 150)):
        with suppress(InputError):
            totals.append(parse_class_data(repacked(book, lambda xml: damaged(xml, luck))).dice)
    assert {dice % 7 for dice in totals} == {0}


@settings(max_examples=at_depth(60, 300))
@given(st.integers(0, len(CLEAN)), st.integers(0, 4), st.text(';,\t\n" 0127-.e#ü\0', max_size=6))
def test_a_damaged_text_is_refused_or_gives_whole_throws(at, cut, junk):
    try:
        data = parse_class_data((CLEAN[:at] + junk + CLEAN[at + cut :]).encode())
    except InputError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert data.dice == 7 * sum(data.per_throw("red")) or not any(data.per_throw("red"))


def test_the_listing_does_not_let_a_lines_number_pass_for_pips():
    data = parse_class_data("Face;Count\nred;8\nyellow;12\ngreen;9\nblue;14\nwizard;10\nfool;7\n")
    assert "column B, with line 2 = red, line 3 = yellow" in " ".join(data.counted)
