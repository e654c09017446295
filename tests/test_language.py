import re
import subprocess
import sys

import pytest

from scripts.messages import texts, translations
from wizardprob.language import InputError, _, language, set_language
from wizardprob.packaged import packaged


def test_every_text_has_a_german_translation_and_no_translation_is_unused():
    english = {text for text, _german in translations() if text}
    assert set(texts()) ^ english == set()


def test_a_text_is_translated_one_way():
    known = dict(translations())
    assert [text for text, german in translations() if text and known[text] != german] == []


def test_translations_keep_the_placeholders():
    def placeholders(text):
        return set(re.findall(r"\{\w*\}", text))

    assert [text for text, german in translations() if placeholders(text) != placeholders(german)] == []


@pytest.mark.parametrize(
    ("stray", "word"), [("Trainer", "Coach"), ("Zettel", "Wertungsblatt"), ("[Dd]rinbleib", "dabeibleiben")]
)
def test_panels_and_lessons_use_one_german_word_for_one_thing(stray, word):
    german = [text for _english, text in translations()] + [path.read_text("utf-8") for path in packaged()]
    assert [found for text in german for found in re.findall(f".*{stray}.*", text)] == [], f"Say {word}"


def test_a_language_holds_inside_its_block_only():
    with language("de"):
        assert _("1 in {n}", n=6) == "1 von 6"
    assert _("1 in {n}", n=6) == "1 in 6"


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="de or en"):
        set_language("fr")


def test_a_notebook_shows_the_message_without_a_traceback():
    code = "import wizardprob as wp; wp.odds('red 9')"
    shown = subprocess.run(
        [sys.executable, "-m", "IPython", "-c", code], capture_output=True, text=True
    ).stdout
    assert "InputError: 'red 9' cannot be predicted" in shown
    assert "Traceback" not in shown
