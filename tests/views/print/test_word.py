"""Printed pages as Word documents."""

import io
import struct
import zipfile
import zlib
from xml.etree import ElementTree

import pytest
from markupsafe import Markup

from tests.classroom.marking.samples import lesson_of_all_kinds, samples
from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.automatic import lesson_worksheet
from wizardprob.classroom.assignments.sources import LessonExercise, LongExercise, OwnExercise
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.written.exercise import WrittenExercise
from wizardprob.exact.mathml import mathml
from wizardprob.views.kit.markup import h
from wizardprob.views.print.papers import paper, scheme
from wizardprob.views.print.printing import document
from wizardprob.views.print.word.elements import read_html
from wizardprob.views.print.word.file import as_word
from wizardprob.views.print.word.formulas import formula
from wizardprob.views.prose import to_html

WITH_A_TREE = Assignment((Item(LongExercise("festival")), Item(LongExercise("solar_cells"))), "klausur")


def opened(page):
    """The text as XML, and all the files."""
    with zipfile.ZipFile(io.BytesIO(as_word(page)[1])) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    parts = {name: ElementTree.fromstring(xml) for name, xml in files.items() if not name.endswith(".png")}
    return parts["word/document.xml"], files


def words(element):
    return "".join(element.itertext())


def pixels(png):
    """The rows of a picture, with # for black."""
    width, height = struct.unpack(">II", png[16:24])
    data = zlib.decompress(png[png.index(b"IDAT") + 4 : -16])
    rows = [data[row * (width + 1) + 1 :][:width] for row in range(height)]
    return ["".join("." if pixel else "#" for pixel in row) for row in rows]


@pytest.mark.slow
def test_every_kind_of_exercise_reaches_a_word_document(tmp_path):
    folder = lesson_of_all_kinds(tmp_path)
    test = Assignment(
        tuple(Item(LessonExercise(folder, name)) for name in find_lesson(folder).makers), "test"
    )
    for page in (paper(test, "A"), scheme(test)):
        text = words(opened(page)[0]).replace("\xa0", " ")
        assert "<b>maybe" in text and "whole path" in text
        assert all(exercise.question in text for exercise in samples().values())


def test_a_sheet_has_its_qr_code_and_the_key_real_formulas():
    sheet = lesson_worksheet(find_lesson(3), 1)
    text, files = opened(paper(sheet, "A", "https://example.org/en/lesson3.html"))
    assert [block.tag.partition("}")[2] for block in text[0][:2]] == ["p", "tbl"], (
        "LibreOffice needs that order"
    )
    assert files["word/media/picture0.png"].startswith(b"\x89PNG")
    key, _files = opened(scheme(sheet, "A"))
    assert all(key.findall(f".//{{*}}oMath//{{*}}{kind}") for kind in ("f", "sSup", "m"))


def test_a_tree_has_a_picture_for_programs_that_know_no_shapes():
    has_numbers = []
    for page in (paper(WITH_A_TREE, "A"), scheme(WITH_A_TREE, "A")):
        text, files = opened(page)
        [either] = text.findall(".//{*}AlternateContent")
        assert "rejected" in words(either.find("{*}Choice"))
        [relation] = either.find("{*}Fallback//{*}blip").attrib.values()
        listed = ElementTree.fromstring(files["word/_rels/document.xml.rels"])
        png = files["word/" + listed.find(f"*[@Id='{relation}']").get("Target")]
        assert "".join(pixels(png)).count("#") > 1000
        has_numbers.append(any(sign.isdigit() for sign in words(either.find("{*}Choice"))))
    assert has_numbers == [False, True]


@pytest.mark.slow
def test_no_page_ends_within_a_table_but_one_may_after_each_part():
    text, _files = opened(scheme(WITH_A_TREE, "A"))
    for table in text.findall(".//{*}tbl"):
        for row in table.findall("{*}tr")[:-1]:
            assert all(each.find("{*}pPr/{*}keepNext") is not None for each in row.findall(".//{*}p"))
    blocks = text.find("{*}body")
    starts = [at for at, block in enumerate(blocks) if words(block)[:2] in ("b)", "c)", "d)")]
    assert len(starts) == 6 and all(blocks[at - 1].find("{*}pPr/{*}keepNext") is None for at in starts)


def test_a_short_formula_cannot_break_and_a_long_one_is_cut_into_lines():
    question = "Think.\nIs P(X = 3) large?"
    short, long = (WrittenExercise("en", question, working="*".join(["0.999"] * n)) for n in (3, 33))
    texts = [opened(scheme(Assignment((Item(OwnExercise(each)),)), "A"))[0] for each in (short, long)]
    assert "Is P(X\xa0=\xa03) large?" in words(texts[0])
    assert len(texts[0].findall(".//{*}oMath")) == len(texts[0].findall(".//{*}br")) == 1
    lines = [words(each) for each in texts[1].findall(".//{*}oMath")]
    assert "".join(lines).count("0.999") == 33 and max(map(len, lines)) < 90


def test_prose_has_no_empty_lines_and_an_image_in_it_is_no_qr_code():
    prose = to_html("One\nline with `code`.\n\n> Two.\n\n![a coin](coin.png)")
    text, files = opened(document("x", h("section.page.text", Markup(prose))))
    assert [words(each) for each in text.findall(".//{*}p")] == ["One line with code.", "Two.", " [a coin] "]
    assert not [name for name in files if name.endswith(".png")]


def outline(element):
    inner = " ".join(filter(None, map(outline, element)))
    name = element.tag.partition("}")[2]
    return f"{name}[{inner}]" if name in ("f", "sSup", "d", "rad", "m") else element.text or inner


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"1 - \left(\frac{5}{6}\right)^{3}", "1 − sSup[d[f[5 6]] 3]"),
        (r"\binom{7}{3} \cdot p^{3}", "d[m[7 3]] · sSup[p 3]"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "d[m[1 2 3 4]]"),
        (r"\sqrt{2 (1-p)^2}", "rad[2 sSup[d[1 − p] 2]]"),
    ],
)
def test_a_formula_keeps_its_structure(latex, expected):
    written = formula(list(read_html(mathml(latex)).find("math")))
    assert outline(ElementTree.fromstring(f'<all xmlns:m="math">{written}</all>')) == expected


def test_an_item_keeps_its_own_number():
    items = h("li", "a"), h("li", "b", value=12), h("li", "c", value=5), h("li", "d")
    text, files = opened(document("list", h("section.page", h("ol", items))))

    def values(root, name):
        return [int(*each.attrib.values()) for each in root.iterfind(f".//{{*}}{name}")]

    assert values(text, "numId") == [1, 2, 3, 3]
    assert values(ElementTree.fromstring(files["word/numbering.xml"]), "start") == [1, 12, 5]
