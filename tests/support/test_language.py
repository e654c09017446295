import ctypes
import json
import os
import plistlib
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from types import SimpleNamespace

import pytest
from babel.messages.pofile import read_po
from hypothesis import given
from hypothesis import strategies as st

from scripts.messages import PACKAGE, empty_entry, messages, plural_forms, translations
from wizardprob.support.catalogue import CatalogueError, Message, parse_catalogue
from wizardprob.support.language import (
    LANGUAGES,
    InputError,
    _,
    add_catalogues,
    catalogue_files,
    language,
    localised,
    ngettext,
    pgettext,
    read_catalogue,
    set_language,
)
from wizardprob.support.locales import system_language
from wizardprob.support.packaged import packaged


def test_every_text_has_a_german_translation_and_no_translation_is_unused():
    assert set(messages("de")) ^ set(dict(translations("de"))) == set()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_text_is_translated_one_way(lang):
    known = dict(translations(lang))
    assert [message for message, forms in translations(lang) if known[message] != forms] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_translations_keep_the_placeholders_and_have_every_plural_form(lang):
    def placeholders(text):
        return set(re.findall(r"\{\w*\}", text))

    for message, forms in translations(lang):
        assert len(forms) == (plural_forms(lang) if message.plural else 1), message
        assert set().union(*map(placeholders, forms)) == placeholders(message.plural or message.text), message


@pytest.mark.parametrize(
    ("stray", "word"), [("Trainer", "Coach"), ("Zettel", "Wertungsblatt"), ("[Dd]rinbleib", "dabeibleiben")]
)
def test_panels_and_lessons_use_one_german_word_for_one_thing(stray, word):
    german = [text for _message, forms in translations() for text in forms]
    german += [path.read_text("utf-8") for path in packaged()]
    lines = "\n".join(german).splitlines()
    assert list(filter(re.compile(stray).search, lines)) == [], f"Say {word}"


def test_german_says_tipp_neither_for_a_guess_nor_for_a_hint():
    """The verb may mean tapping or typing, so it is looked for only where the English is about guessing."""
    noun = re.compile(r"(?<!\w)Tipps?\b|\wtipps?\b")
    verb = re.compile(r"\b(ge)?tipp(e|en|st|t)\b", re.IGNORECASE)
    pages = [*PACKAGE.glob("content/**/de.*"), *PACKAGE.parent.glob("docs/de/**/*.md")]
    texts = [path.read_text("utf-8") for path in {*pages, *catalogue_files("de")}]
    assert list(filter(noun.search, "\n".join(texts).splitlines())) == [], "Say Vermutung or Hinweis"
    guessing = [
        forms[0]
        for message, forms in translations()
        if re.search("(?i)guess", message.text) and not re.search(r"(?i)\b(tap|type)", message.text)
    ]
    assert guessing and list(filter(verb.search, guessing)) == []


def test_catalogues_are_read_as_babel_reads_them():
    for path in catalogue_files("de"):
        with path.open("rb") as file:
            expected = {}
            for entry in read_po(file):
                if entry.pluralizable:
                    expected[Message(*entry.id, entry.context)] = entry.string
                elif entry.id:
                    expected[Message(entry.id, None, entry.context)] = (entry.string,)
        assert read_catalogue(path) == expected


def test_a_catalogue_as_an_editor_saves_it_is_read(tmp_path):
    saved = r"""#, fuzzy
msgid ""
msgstr "Language: de\n"
#: lesson.py:3
#, python-brace-format
msgid ""
"two \"long\" "
"lines\n"
msgstr "zwei\\n"

#, fuzzy
msgid "unsure"
msgstr "unsicher"

#, fuzzy
#~ msgid "gone"
#~ msgstr "weg"

msgctxt "verb"
msgid "score"
msgstr "werten"

msgid "open"
msgstr ""
"""
    path = tmp_path / "de.po"
    path.write_bytes(saved.replace("\n", "\r\n").encode("utf-8-sig"))
    expected = {Message('two "long" lines\n'): ("zwei\\n",), Message("score", context="verb"): ("werten",)}
    assert read_catalogue(path) == expected


@pytest.mark.parametrize(
    "rest", [b'msgstr "offen', b'msgid "b"', b'msgstr "gr\xfcn"', b'msgid_plural "b"', b"<<<<<<< ours"]
)
def test_a_broken_catalogue_is_named_with_its_line(tmp_path, rest):
    (tmp_path / "de.po").write_bytes(b'msgid "a"\n' + rest)
    with pytest.raises(InputError, match=r"Line 2 of .*de\.po"):
        add_catalogues(tmp_path)


PIECES = [
    "msgid",
    "msgstr",
    "msgctxt",
    "msgid_plural",
    "msgstr[0]",
    ' "a"',
    ' ""',
    '"',
    "\\",
    "#, fuzzy",
    "#",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=2).map("".join)).map("\n".join))
def test_any_text_is_a_catalogue_or_is_refused(text):
    try:
        assert all(message.text and all(forms) for message, forms in parse_catalogue(text).items())
    except CatalogueError as error:
        assert 1 <= error.line <= text.count("\n") + 1


def test_a_folder_brings_its_own_catalogue_with_plurals_and_contexts(tmp_path):
    (tmp_path / "de.po").write_text(
        'msgid "{n} urn"\nmsgid_plural "{n} urns"\nmsgstr[0] "eine Urne"\nmsgstr[1] "{n} Urnen"\n'
        'msgctxt "lottery"\nmsgid "Draw"\nmsgstr "Ziehung"\n'
        'msgid "Ball {n}"\nmsgstr "Kugel {nr}"\n'
        'msgid "1 in {n}"\nmsgstr "not the package\'s {n}"\n'
    )
    add_catalogues(tmp_path)
    with language("de"):
        urns = [ngettext("{n} urn", "{n} urns", n) for n in (0, 1, Fraction(3, 2))]
        assert urns == ["0 Urnen", "eine Urne", "3/2 Urnen"]
        assert (pgettext("lottery", "Draw"), pgettext("chess", "Draw")) == ("Ziehung", "Draw")
        assert (_("Ball {n}", n=2), _("1 in {n}", n=6)) == ("Ball 2", "1 von 6")


def test_a_missing_file_of_a_language_is_the_english_one(tmp_path):
    with language("de"):
        assert localised(tmp_path, "{}.md").name == "en.md"
        (tmp_path / "de.md").touch()
        assert localised(tmp_path, "{}.md").name == "de.md"


@pytest.mark.slow
def test_a_third_language_is_files_alone(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "wizardprob")
    polish = copy / "locale" / "pl"
    polish.mkdir()
    settings = {
        "name": "Polski",
        "plural": "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2",
        "quotes": "„{}”",
        "decimal_mark": ",",
        "group_mark": " ",
        "face_words": {"red": "czerwony", "blue": "n niebieski"},
    }
    (polish / "language.json").write_text(json.dumps(settings))
    dice = empty_entry(Message("{n} die", "{n} dice"), 3).replace('""', '"{n} %s"')
    (polish / "all.po").write_text(
        dice % ("kostka", "kostki", "kostek")
        + 'msgctxt "card"\nmsgid "Double round"\nmsgstr "Podwójna runda"',
        "utf-8",
    )
    (copy / "content" / "lesson1" / "pl.po").write_text('msgid "red"\nmsgstr "czerwony"')
    code = """
import sys
import wizardprob as wp
from wizardprob.faces import parse_face
from wizardprob.support.figures import decimal
from wizardprob.support.language import LANGUAGE_NAMES, ngettext, quoted
print(*LANGUAGE_NAMES.values(), decimal(1234.5), quoted("x"), parse_face("n").value, parse_face("rot").label)
print(*(ngettext("{n} die", "{n} dice", n) for n in (1, 3, 5, 22)))
print(*(card.title for card in wp.load_deck()[:2]), sep=", ")
print(wp.odds("czerwony 3").hit == wp.odds("red 3").hit, "babel" in sys.modules)
from wizardprob.classroom.pages import page_names
from wizardprob.views.pages import build_page
print(build_page("lesson2", "pl").title, all(build_page(name, "pl").blocks for name in page_names()))
from wizardprob.cli import main
main(["odds", "--help"])
"""
    settings = {"PYTHONPATH": str(tmp_path), "WIZARDPROB_LANG": "pl_PL.UTF-8", "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=os.environ | settings, capture_output=True
    )
    assert done.stdout.decode().splitlines()[:5] == [
        "Deutsch English Polski 1 234,50 „x” blue czerwony",
        "1 kostka 3 kostki 5 kostek 22 kostki",
        "Podwójna runda, Fools stick",
        "True False",
        "Lesson 2: Trees and path rules True",
    ], done.stderr.decode()
    assert b"de|en|pl" in done.stdout


@pytest.fixture
def no_variables(monkeypatch):
    for name in ("WIZARDPROB_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("setting", "code"),
    [("de_AT.UTF-8", "de"), ("DE", "de"), ("Deutsch", "de"), ("C", "en"), ("fr_FR", "en")],
)
def test_a_variable_names_the_language(no_variables, monkeypatch, setting, code):
    monkeypatch.setenv("LANG", setting)
    assert system_language() == code


@pytest.mark.parametrize(("number", "code"), [(0x0407, "de"), (0x0807, "de"), (0x0809, "en"), (0, "en")])
def test_windows_gives_its_display_language(no_variables, monkeypatch, number, code):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == code
    monkeypatch.setenv("WIZARDPROB_LANG", "en")
    assert system_language() == "en"


def test_macos_gives_the_first_known_of_its_preferred_languages(no_variables, monkeypatch, tmp_path):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language() == "en"
    (tmp_path / "Library/Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["tr-DE", "de-DE", "en"]}, fmt=plistlib.FMT_BINARY)
    (tmp_path / "Library/Preferences/.GlobalPreferences.plist").write_bytes(settings)
    assert system_language() == "de"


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
