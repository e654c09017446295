"""One printer for every kind of assignment, and one for its key or marking scheme."""

from dataclasses import replace

import pytest

from tests.classroom.assignments.test_formal import FAMILIAR
from tests.classroom.marking.samples import samples
from tests.depth import at_depth
from tests.views.print.pages import of_class, pages_of, plain, text_of
from wizardprob.classroom.assignments.assignment import PURPOSES, Assignment, Item
from wizardprob.classroom.assignments.automatic import class_test, lesson_worksheet
from wizardprob.classroom.assignments.sources import LessonExercise, LongExercise, OwnExercise
from wizardprob.classroom.course import LESSONS, VERSIONS, find_lesson
from wizardprob.classroom.links import link, qr_image
from wizardprob.classroom.written.exercise import WrittenExercise
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.kit.markup import h
from wizardprob.views.print.papers import paper, scheme
from wizardprob.views.print.printing import document
from wizardprob.views.print.solutions import solved
from wizardprob.views.print.word.elements import read_html
from wizardprob.views.print.worksheets import tally_sheet

SHORT, BY_HAND = Item(LessonExercise(2, "one_path")), Item(LongExercise("free_throws"))
WITH_AIDS = Item(LongExercise("solar_cells"))
MIXED = Assignment((BY_HAND, SHORT, WITH_AIDS), "klausur", minutes=60)


def assert_is_solved(assignment):
    keys = pages_of(scheme(assignment))[-2:]
    for version, key in zip(VERSIONS, keys, strict=True):
        sheet = text_of(paper(assignment, version))
        parts = [part for item in assignment.items for part in item.version(version).parts]
        for part, answer in zip(parts, of_class(key, "right"), strict=True):
            assert part.question in sheet and part.question in plain(key)
            assert not part.explanation or part.explanation not in sheet
            assert part.explanation in plain(answer)
            assert not part.is_one_number or part.answer_text in plain(answer)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", at_depth([3], LESSONS))
def test_each_page_of_a_key_solves_its_own_sheet_and_no_sheet_gives_an_answer_away(lesson, lang):
    with language(lang):
        assert_is_solved(lesson_worksheet(find_lesson(lesson), 5))


@pytest.mark.slow
def test_a_scheme_solves_both_papers_of_a_test_and_only_it_has_the_set():
    test = class_test([find_lesson(number) for number in (2, 3, 4)], seed=987654321)
    assert_is_solved(test)
    assert "987654321" in text_of(scheme(test)) and "987654321" not in "".join(paper(test, "A"))


@pytest.mark.parametrize("purpose", PURPOSES)
def test_every_paper_names_its_aids_and_has_a_longer_tasks_context_and_parts(purpose):
    assignment = Assignment((SHORT, WITH_AIDS), purpose, aids="formulas")
    text = text_of(paper(assignment, "B"))
    assert "Aids allowed: calculator and formula sheet." in text
    assert "No aids are allowed." in text_of(paper(replace(assignment, aids="none"), "B"))
    problem = WITH_AIDS.version("B")
    assert f"2. Solar cells{problem.context}a) " in text and f"d) {problem.parts[3].question}" in text
    assert ("(4 marks)" in text) == (purpose != "worksheet")
    assert_is_solved(assignment)


@pytest.mark.parametrize("purpose", PURPOSES)
def test_an_empty_assignment_prints(purpose):
    empty = Assignment(purpose=purpose, title="Nothing yet")
    assert "Nothing yet" in text_of(paper(empty, "A")) and "Nothing yet" in text_of(scheme(empty))


def test_a_klausur_has_a_page_without_aids_to_hand_in_first_and_never_says_du():
    with language("de"):
        first, second = map(plain, pages_of(paper(MIXED, "A")))
        assert not FAMILIAR.search(first + second + text_of(scheme(MIXED)))
    assert all(text in first for text in ("Name", "8 BE", "nicht erlaubt", "nach 20 Minuten", "1. Freiwürfe"))
    assert all(text in second for text in ("Name", "16 BE", "Taschenrechner", "2. Sie werfen", "Notenpunkte"))
    assert "Taschenrechner" not in first and "Das Spiel: Sie sagen" in second


def test_the_overview_has_the_marks_of_each_level_and_the_marks_for_each_grade():
    marks, *grades = pages_of(scheme(MIXED))[0].find("table")
    *_rows, total, _shares = ([plain(cell) for cell in row.elements] for row in marks.find("tr"))
    assert total == ["", "Total", "9", "10", "5", "24"]
    needed = {}
    for table in grades:
        needed |= zip(*(map(plain, row.elements) for row in table.find("tr")), strict=True)
    assert (needed["15"], needed["5"], needed["1"], needed["0"]) == ("23", "11", "5", "0")


@pytest.mark.parametrize("points", [1, 3])
@pytest.mark.parametrize("kind", samples())
def test_only_the_right_answer_stands_out_and_the_marks_add_up(kind, points):
    exercise = replace(samples()[kind], points=points)
    solution = read_html(solved(exercise, with_marks=True))
    [right], [shares] = of_class(solution, "right"), of_class(solution, "shares")
    assert any(plain(bold).startswith(("Right", "Model answer")) for bold in right.find("b"))
    assert list(solution.find("b")) == list(right.find("b"))
    assert sum(float(row.elements[-1].text) for row in shares.find("tr")) == points
    wrong = [plain(each) for each in of_class(solution, "wrong")]
    for answer, hint in exercise.typical_mistakes:
        assert wrong[0].startswith("Typical wrong answers") and f"{answer} – {hint}" in wrong[0]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("So P(X ≤ 49) ≈ 0.9286; P(X > 50) ≈ 5 %.", ["P(X ≤ 49) ≈ 0.9286;", "P(X > 50) ≈ 5 %."]),
        ("Test H₀: p ≤ 1/6 on {3; …; 9} – or not.", ["H₀: p ≤ 1/6", "{3; …; 9}"]),
        ("Then n ≥ ln 0.05 / ln 0.9 holds, and <b> is no tag", ["n ≥ ln 0.05 / ln 0.9"]),
    ],
)
def test_a_formula_in_a_sentence_is_one_piece(text, formulas):
    [page] = pages_of(document("", h("section", h("p", text, title=text))))
    assert list(map(plain, of_class(page, "whole"))) == formulas and plain(page) == text


def test_a_teachers_words_stay_text():
    words = "<script>a</script> & <math> x = 1 </math>"
    own = Item(OwnExercise(WrittenExercise("en", words, working="1/6", explanation=words)))
    for printed in (paper(Assignment((own,), title=words), "A"), scheme(Assignment((own,), title=words))):
        assert "<script>" not in printed[1] and text_of(printed).count(words) >= 2


def test_sheets_tell_the_faces_for_ordinary_dice_and_can_carry_a_qr_code():
    url = link("OWNER/REPO", 2)
    sheet = paper(lesson_worksheet(find_lesson(2), 1), "A", url)
    assert qr_image(url) in sheet[1]
    for text in map(text_of, (sheet, tally_sheet())):
        assert "1 = red" in text and "6 = fool" in text


def test_the_rules_of_the_game_are_left_off_a_sheet_with_only_everyday_exercises():
    everyday = Item(LessonExercise(2, "stays_dry"))
    assert "Seer" not in text_of(paper(Assignment((everyday,)), "A"))
    assert "Seer" in text_of(paper(Assignment((everyday, SHORT)), "A"))
