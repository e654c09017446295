import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardprob.support.codes import IN_FILES, IN_LINKS, IN_MESSAGES, pack, unpack

SIGNS = st.sampled_from([IN_FILES, IN_LINKS, IN_MESSAGES])


@given(st.text(), SIGNS, st.sampled_from(["", ".", "'.", ">", "==", "\r\n"]))
def test_a_code_gives_back_its_text_from_a_quoted_message(text, signs, end):
    code = pack(text, signs)
    assert unpack(f"> „{code[:7]}\r\n> {code[7:]}{end}", signs, limit=10_000) == text


@given(st.text(), SIGNS, st.data())
def test_a_code_that_is_cut_is_refused(text, signs, data):
    code = pack(text, signs)
    with pytest.raises(ValueError):
        unpack(code[: data.draw(st.integers(0, len(code) - 1))], signs, limit=10_000)


def test_a_mistyped_code_is_refused():
    with pytest.raises(ValueError, match="changed"):
        unpack(pack("Zoë", IN_LINKS).replace("L", "M"), IN_LINKS, limit=100)


def test_no_more_than_the_limit_is_unpacked():
    code = pack("x" * 1000, IN_FILES)
    assert len(unpack(code, IN_FILES, limit=1000)) == 1000
    with pytest.raises(ValueError, match="too much"):
        unpack(code, IN_FILES, limit=999)
