import json
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Annotated, Literal, NamedTuple

import pytest

from tests.depth import at_depth
from tests.fuzzing import replace_a_value
from wizardprob.faces import Face
from wizardprob.support.language import InputError, language
from wizardprob.support.records import (
    UNSAVED,
    Check,
    Format,
    Kept,
    Key,
    Mend,
    StoredAs,
    Within,
    read,
    read_kept,
    tag,
    write,
    write_kept,
)


class Guess(NamedTuple):
    chance: Annotated[Fraction, Within(0, 1)]
    is_sure: bool = False


@dataclass
class Wait:
    seconds: float


@dataclass
class Say:
    text: Annotated[str, Mend(str.strip), Within(1, 5)]


tag({"wait": Wait, "say": Say})


@dataclass
class Diary:
    mood: Annotated[Literal["good", "bad", 1], Key("how")]
    turned: dict[int, Face | None]
    guesses: dict[str, Guess]
    seen: frozenset[Annotated[int, Check(lambda number: number % 2)]]
    steps: tuple[Wait | Say, ...]
    words: Annotated[list[str], StoredAs(str, str.split, " ".join)]
    either: list[int] | str | None = None
    owner: Annotated[str, UNSAVED] = field(default="", compare=False)


DIARY = Diary(
    "good",
    {5: Face.RED, 2: None},
    {"a": Guess(Fraction(1, 6))},
    frozenset({9, 1}),
    (Wait(2), Say("hi")),
    ["x", "y"],
    [1],
    "Ada",
)
DATA = {
    "how": "good",
    "turned": [[5, "red"], [2, None]],
    "guesses": {"a": ["1/6", False]},
    "seen": [1, 9],
    "steps": [{"type": "wait", "seconds": 2}, {"type": "say", "text": "hi"}],
    "words": "x y",
    "either": [1],
}


def test_a_record_is_written_and_read_by_its_annotations():
    assert write(DIARY) == DATA
    diary = read(Diary, json.loads(json.dumps(DATA)), owner="Ben")
    assert (diary, diary.owner) == (DIARY, "Ben")
    assert diary.turned[5] is Face.RED and isinstance(diary.guesses["a"], Guess)


def test_only_what_has_a_default_may_be_missing():
    short = {key: value for key, value in DATA.items() if key != "either"} | {"guesses": {"a": ["1/6"]}}
    assert (read(Diary, short).either, read(Diary, short).guesses) == (None, DIARY.guesses)
    with pytest.raises(InputError, match=": how is missing or wrong"):
        read(Diary, {})


@pytest.mark.parametrize(
    ("damage", "path"),
    [
        ({"how": True}, "how"),
        ({"turned": [["5", "red"]]}, "turned.0.0"),
        ({"turned": [[10**30, "red"]]}, "turned.0.0"),
        ({"turned": [[5, "pink"]]}, "turned.0.1"),
        ({"guesses": {"a": ["7/6"]}}, "guesses.a.chance"),
        ({"guesses": {"a": ["1/0"]}}, "guesses.a.chance"),
        ({"guesses": {"a": ["1/6", "no"]}}, "guesses.a.is_sure"),
        ({"guesses": {"a": ["1/6", True, 3]}}, "guesses.a"),
        ({"seen": [1, 2]}, "seen.1"),
        ({"seen": [True]}, "seen.0"),
        ({"seen": [1.0]}, "seen.0"),
        ({"seen": "13"}, "seen"),
        ({"steps": [{"type": "jump"}]}, "steps.0.type"),
        ({"steps": [{"type": "wait", "seconds": float("nan")}]}, "steps.0.seconds"),
        ({"steps": [{"type": "say", "text": "   "}]}, "steps.0.text"),
        ({"either": 3}, "either"),
        ({"eihter": "a"}, "eihter"),
        ({"owner": "Eve"}, "owner"),
    ],
)
def test_the_damaged_field_is_named(damage, path):
    with pytest.raises(InputError, match=f": {path} is missing or wrong"):
        read(Diary, DATA | damage)


def test_the_message_is_short_printable_and_in_the_users_language():
    with language("de"), pytest.raises(InputError, match="ist beschädigt") as refusal:
        read(Diary, DATA | {"\x1b[2J\ud800" * 1000: 1})
    assert str(refusal.value).isprintable() and len(str(refusal.value)) < 200


def test_half_an_emoji_does_not_cost_the_text():
    assert read(str, "Ada \ud83c") == "Ada ?"


def test_a_damaged_record_is_refused_or_can_be_saved_again():
    luck, refused = Random(1), 0
    for _try in range(tries := at_depth(1000, 50_000)):
        data = json.loads(json.dumps(DATA))
        replace_a_value(data, luck)
        try:
            diary = read(Diary, data)
        except InputError:
            refused += 1
        else:
            assert read(Diary, json.loads(json.dumps(write(diary), ensure_ascii=False).encode())) == diary
    assert tries / 2 < refused < tries


WAIT = Format(
    Wait, 4, {1: lambda old: {"minutes": old["hours"] * 60}, 3: lambda old: {"seconds": old["minutes"] * 60}}
)


def test_an_older_format_goes_through_each_later_step():
    assert WAIT.read({"format": 1, "hours": 1}) == WAIT.read({"format": 2, "minutes": 60}) == Wait(3600)
    assert WAIT.write(Wait(1)) == {"format": 4, "seconds": 1}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"format": 5}, "newer"),
        ({"seconds": 1}, "format is missing"),
        ({"format": 1}, "damaged"),
        ([], "damaged"),
    ],
)
def test_a_format_that_cannot_be_read(data, words):
    with pytest.raises(InputError, match=words):
        WAIT.read(data)


class Page:
    tab: Kept[str] = "first"
    scroll: int = 0


class Explorer(Page):
    face: Kept[Annotated[Face, Key("shown")]] = Face.RED


def test_kept_attributes_come_back_all_or_none():
    page = Explorer()
    assert write_kept(page) == {"tab": "first", "shown": "red"}
    with pytest.raises(InputError, match="shown"):
        read_kept(page, {"tab": "second", "shown": "pink"})
    read_kept(page, {"shown": "blue", "scroll": 3})
    assert (page.tab, page.face, page.scroll) == ("first", Face.BLUE, 0)
