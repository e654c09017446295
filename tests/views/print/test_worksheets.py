from html import escape

import pytest

from wizardprob.classroom.course import LESSONS, VERSIONS, find_lesson
from wizardprob.classroom.links import link, qr_image
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.print.worksheets import answer_key, tally_sheet, worksheet


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_each_page_of_the_key_solves_its_own_sheet_and_no_sheet_gives_an_answer_away(lesson, lang):
    with language(lang):
        _head, *keys = answer_key(lesson, 5)[1].replace("\xa0%", " %").split('class="page"')
        for version, key in zip(VERSIONS, keys, strict=True):
            sheet = worksheet(lesson, 5, version)[1].replace("\xa0%", " %")
            for exercise in find_lesson(lesson).worksheet(5, version):
                assert escape(exercise.question) in sheet
                assert escape(exercise.explanation) not in sheet
                assert escape(exercise.question) in key
                assert exercise.working_html in key


def test_a_seed_always_gives_the_same_sheet_and_other_seeds_other_exercises():
    assert worksheet(3, 5, "A") == worksheet(3, 5, "A")
    assert len({worksheet(3, seed, "A")[1].partition("</header>")[2] for seed in range(10)}) > 5


def test_sheets_tell_the_faces_for_ordinary_dice():
    for _name, page in (worksheet(1, 1, "A"), tally_sheet()):
        assert "1 = red" in page
        assert "6 = fool" in page


def test_a_sheet_can_carry_the_lessons_qr_code():
    url = link("OWNER/REPO", 2)
    assert qr_image(url) in worksheet(2, 1, "A", url)[1]
