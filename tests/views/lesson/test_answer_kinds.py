"""Every kind of exercise in a lesson's panel, and on paper."""

import pytest

from tests.classroom.marking.samples import lesson_of_all_kinds, samples
from tests.views.lessons import LessonPage
from wizardprob.classroom.marking.fields import as_fields
from wizardprob.support.language import LANGUAGES, language
from wizardprob.views.lesson.kinds import view_of

PLACES = {kind: place for place, kind in enumerate(samples())}


@pytest.fixture
def folder(tmp_path):
    return lesson_of_all_kinds(tmp_path)


def send(page, kind, *texts, do="check"):
    name = f"answer{PLACES[kind]}"
    fields = {f"{name}.{n}": text for n, text in enumerate(texts)} if len(texts) > 1 else {name: texts[0]}
    return page.send(page["Exercises"], do, PLACES[kind], **fields)


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_kind_is_solved_and_stays_solved_after_a_reload(folder, lang):
    page = LessonPage(folder, lang)
    with language(lang):
        for kind, exercise in samples().items():
            send(page, kind, *as_fields(exercise.answer_text, 1))
        again = LessonPage(folder, lang, page.device)
        assert again.work.solved == len(PLACES)
    assert "<b>maybe" not in again.html and "<tree>" not in LessonPage(folder, lang).html


def test_a_tick_stays_on_each_field_until_that_field_is_edited(folder):
    page = LessonPage(folder)
    assert "1 field is not right" in send(page, "table", "48", "41", "12", "", "").text
    assert (page.html.count('data-right="true"'), page.html.count('data-right="false"')) == (2, 1)
    assert "1 field" not in send(page, "table", "48", "4|2", "12", "", "", do="_typed").text
    assert (page.html.count('data-right="true"'), page.html.count('data-right="false"')) == (2, 0)


def test_untouched_fields_are_no_work(folder):
    page = LessonPage(folder)
    send(page, "tree", *[""] * 7, do="_typed")
    assert not page.work


def test_a_text_is_handed_in_with_the_model_answer_and_is_not_called_wrong(folder):
    page = LessonPage(folder)
    assert "A die has no memory" not in send(page, "text", "Because it\nforgets everything.").text
    handed_in = page.download()
    handed_in = handed_in.decode("utf-8-sig") if isinstance(handed_in, bytes) else handed_in
    assert "forgets everything. (for the teacher to mark)\n  Model answer: A die has no memory." in handed_in


@pytest.mark.parametrize(("kind", "secret"), [("tree", "25/36"), ("table", ">54<"), ("text", "no memory")])
def test_paper_shows_the_answer_on_the_key_only(kind, secret):
    assert secret in view_of(samples()[kind]).solution() and secret not in view_of(samples()[kind]).on_paper()
