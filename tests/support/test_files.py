import subprocess
import sys

import pytest

from wizardprob.support.files import text_of
from wizardprob.support.language import InputError

TEXTS = [
    "Grün;22\n",
    "Würfel\n1\n",
    "1\n2\n",
    "Name: Jörg\n",
    '[[card]]\nname = "Weiß"\n',
    '{"names":["Zoë","Bo"],"events":[[1,2],[3,4]]}',
    "Name;r;y;g;b;w;f\nÄÖÜ;2;1;1;1;1;1\n",
    "A;1;1;1;1;1;2\n" * 300 + "Füchse\n" + "A;1;1;1;1;1;2\n" * 77,
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_short_texts_and_long_ones_with_one_umlaut_are_read(encoding):
    assert [text_of(text.replace("\n", "\r\n").encode(encoding), 99_999) for text in TEXTS] == TEXTS


@pytest.mark.parametrize("name", ["Иван", "李明", "محمد", "Łukasz", "Nguyễn", "Ada 🎲"])
def test_a_name_in_any_script_stays_whole_in_utf_8(name):
    for text in (f"Name;r;y;g;b;w;f\n{name};2;1;1;1;1;1\n", f'{{"format":2,"names":["{name}"]}}'):
        assert text_of(text.encode(), 1000) == text


def test_utf_8_is_never_taken_for_windows_1252():
    deck = (
        '[[card]]\nname = "glue"\ntitle = { de = "Kleber", en = "Glue" }\n'
        'text = "棘玻份拣棘玻份拣棘玻份拣棘玻份拣棘玻份"\n'
        'house = true\ndice = 6\nsticky = ["fool", "wizard"]\n\n'
        '[[card]]\nname = "Zoë\'s turn"\nturn = 2\nwizards = "all"\nstrike_out = true\n'
    )
    assert text_of(deck.encode(), 1000) == deck


def test_what_is_no_text_is_refused():
    with pytest.raises(InputError, match="no text file"):
        text_of(b"\x81\x8d\xff", 1000)


def test_the_library_is_loaded_only_for_bytes():
    code = (
        "import sys, wizardprob; from wizardprob.support.files import text_of; text_of('a', 9);"
        "print('charset_normalizer' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False"]
