"""Expert cards. A card is data: a name and some changes to the rules of one round."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from wizardprob.faces import FACES, parse_face, plain
from wizardprob.rules import LIMITS, PLAIN, Rules
from wizardprob.support.files import read_start, text_of
from wizardprob.support.language import LANGUAGES, InputError, _, current_language, language, pgettext, quoted
from wizardprob.support.locales import ENGLISH
from wizardprob.support.records import StoredAs, store_as
from wizardprob.support.slow_work import Result, run_slow

MAX_DECK_BYTES = 100_000
MAX_CARDS = 100
_MAX_TEXT = 400
_CHANGES = tuple(field.name for field in fields(Rules))
_FIELDS = ("name", "title", "text", "house", *_CHANGES)
# No deck needs a key of twenty parts, which takes tomllib quadratic time, or a number too long to print.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_ABSURD = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{20}}|\b0[xob]\w{{{_MAX_TEXT}}}")
Translations = tuple[str, ...]  # one text for each of LANGUAGES


@dataclass(frozen=True)
class Card:
    """One card of a deck."""

    name: str
    rules: Rules
    house: bool  # invented, not from the box
    titles: Translations
    texts: Translations

    @property
    def title(self) -> str:
        """The card's title in the current language."""
        return self.titles[LANGUAGES.index(current_language())]

    @property
    def text(self) -> str:
        """The card's own words, such as the question it raises."""
        return self.texts[LANGUAGES.index(current_language())]

    @property
    def effect(self) -> str:
        """What the card changes, told from its rules."""
        return " ".join(_effects(self.rules)) or _("This round follows the plain rules.")

    def __str__(self) -> str:
        return _("{title} (house card)", title=self.title) if self.house else self.title

    def __repr__(self) -> str:
        return f"{self}: {self.effect}"


def _effects(rules: Rules) -> Iterator[str]:
    if rules.dice != PLAIN.dice:
        yield _("Dice in this round: {n}.", n=rules.dice)
    if rules.throws != PLAIN.throws:
        yield _("Throws in this round: at most {n}.", n=rules.throws)
    if rules.stakes != PLAIN.stakes:
        yield _(
            "A hit earns {n} X and {n} times the points; a miss costs {n} times the difference.",
            n=rules.stakes,
        )
    if rules.sticky:
        faces = ", ".join(face.label for face in FACES if face in rules.sticky)
        yield _("A die that shows this stays as it lies: {faces}.", faces=faces)
    if rules.max_rethrow:
        yield _("Dice in one rethrow: at most {n}.", n=rules.max_rethrow)
    if rules.kept_stay:
        yield _("A die that was kept once stays kept.")
    if rules.turn:
        yield _(
            "Once, in place of a rethrow, the Seer may turn up to {n} of the dice to any faces.", n=rules.turn
        )
    if rules.wizards == "none":
        yield _("Wizards count for no colour.")
    if rules.wizards == "all":
        yield _("Wizards count for every colour.")
    if not rules.fool_scoring:
        yield _("There is no fool scoring.")
    if rules.late_prediction:
        yield _("Predictions and the joker colour come after the first throw.")
    if rules.strike_out:
        yield _("A hit also strikes out your largest minus entry.")


def _translations(field: str, value: object) -> Translations:
    given: dict[str, Any] = value if isinstance(value, dict) else dict.fromkeys(LANGUAGES, value)
    fits = all(isinstance(text, str) and len(text) <= _MAX_TEXT for text in given.values())
    # A deck or a saved game may come from an installation with more languages.
    are_codes = all(re.fullmatch("[a-z]{2}", code) or code in LANGUAGES for code in given)
    if not fits or not are_codes or given.keys().isdisjoint(LANGUAGES):
        raise InputError(
            _(
                "{field} must be a text of at most {limit} characters, or one each for de and en.",
                field=field,
                limit=_MAX_TEXT,
            )
        )
    fallback = given.get(ENGLISH, next(iter(given.values())))
    texts = (given.get(lang, fallback) for lang in LANGUAGES)
    return tuple("".join(char if char.isprintable() else " " for char in text) for text in texts)


def _value(field: str, value: Any) -> object:
    """A field's value in the form that `Rules` takes; it checks the numbers itself."""
    if field == "sticky":
        try:
            return frozenset(map(parse_face, value if isinstance(value, list) else [value]))
        except InputError as error:
            raise InputError(f"{field}: {error}") from None
    if field in LIMITS and isinstance(value, str) and re.fullmatch("[0-9]", value):
        return int(value)
    if field == "wizards" and value not in ("joker", "none", "all"):
        raise InputError(_("wizards must be 'joker', 'none' or 'all', not {given}.", given=quoted(value)))
    if (field == "house" or isinstance(getattr(PLAIN, field), bool)) and not isinstance(value, bool):
        raise InputError(_("{field} must be true or false, not {given}.", field=field, given=quoted(value)))
    return value


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", plain(name))


def _card(entry: Mapping[str, object]) -> Card:
    given = {_key(field).replace("-", "_"): value for field, value in entry.items()}
    for field in given:
        if field not in _FIELDS:
            raise InputError(
                _("{given} is not a field. Use {names}.", given=quoted(field), names=", ".join(_FIELDS))
            )
    if len(given) < len(entry):
        raise InputError(_("A field stands twice, in two spellings."))
    name = given.get("name")
    if not isinstance(name, str) or not name.strip() or len(name) > _MAX_TEXT or not name.isprintable():
        raise InputError(_("name must be a short text, such as 'my-card'."))
    changes: dict[str, Any] = {field: _value(field, given[field]) for field in _CHANGES if field in given}
    house = bool(_value("house", given.get("house", False)))
    titles = _translations("title", given.get("title", name))
    return Card(name.strip(), Rules(**changes), house, titles, _translations("text", given.get("text", "")))


def deck_from_data(entries: object) -> tuple[Card, ...]:
    """A deck from the tables of a TOML file or a saved game. A mistake is named by card and field."""
    if not isinstance(entries, list) or not entries or not all(isinstance(entry, dict) for entry in entries):
        raise InputError(_("A deck needs at least one card, each starting with a line [[card]]."))
    if len(entries) > MAX_CARDS:
        raise InputError(_("A deck may have at most {limit} cards.", limit=MAX_CARDS))
    cards: dict[str, Card] = {}
    for number, entry in enumerate(entries, 1):
        try:
            card = _card(entry)
            if cards.setdefault(_key(card.name), card) is not card:
                raise InputError(_("name is that of an earlier card. Give each card its own."))
        except InputError as error:
            which = f"{number} ({quoted(entry['name'])})" if "name" in entry else number
            raise InputError(_("Card {which}: {problem}", which=which, problem=error)) from None
    return tuple(cards.values())


def _table_of(card: Card) -> dict[str, object]:
    """The card as it would stand in a TOML file."""
    changes = {
        name: value for name in _CHANGES if (value := getattr(card.rules, name)) != getattr(PLAIN, name)
    }
    if card.rules.sticky:
        changes["sticky"] = [face.value for face in FACES if face in card.rules.sticky]
    title, text = (dict(zip(LANGUAGES, texts, strict=True)) for texts in (card.titles, card.texts))
    return {"name": card.name, "title": title, "text": text, "house": card.house, **changes}


def _stored_card(data: object) -> Card:
    """The screens of format 2 have a card as a deck of one."""
    return deck_from_data(data if isinstance(data, list) else [data])[0]


Deck = Annotated[tuple[Card, ...], StoredAs(Any, deck_from_data, lambda deck: list(map(_table_of, deck)))]
store_as(Card, Any, _stored_card, _table_of)


def parse_deck(content: bytes | str) -> Deck:
    """A deck from the content of a TOML file."""
    return run_slow(_deck_in, text_of(content, MAX_DECK_BYTES))


def _deck_in(text: str) -> Deck:
    data = _toml(re.sub(r"(?m)^```.*", "", text.replace("\xa0", " ")))
    for key in data.keys() - {"card"}:
        raise InputError(
            _("{given} stands outside any card. Start each card with a line [[card]].", given=quoted(key))
        )
    return deck_from_data(data.get("card"))


def _toml(text: str) -> dict[str, Any]:
    import tomllib

    if absurd := _ABSURD.search(text):
        raise InputError(_not_toml(text, line=1 + text.count("\n", 0, absurd.start())))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if (straight := re.sub("[„“”]", '"', text)) != text:  # Word processors curl quotation marks.
            return _toml(straight)
        place = re.search(r"line (\d+)", str(error))
        raise InputError(_not_toml(text, line=int(place[1]) if place else len(text))) from None


def _not_toml(text: str, line: int) -> str:
    lines = text.rstrip().split("\n")
    line = min(line, len(lines))
    card = sum(earlier.lstrip().startswith("[[") for earlier in lines[:line])
    problem = _(
        'line {line} cannot be read: {given}. Write each field once, as in name = "my-card" or dice = 8.',
        line=line,
        given=quoted(lines[line - 1].strip()),
    )
    return _("Card {which}: {problem}", which=max(card, 1), problem=problem)


@cache
def _expert_deck() -> Deck:
    entries = _toml(Path(__file__).with_name("expert.toml").read_text("utf-8"))["card"]
    for texts in (entry[field] for entry in entries for field in ("title", "text")):
        for lang in set(LANGUAGES) - texts.keys():
            with language(lang):
                texts[lang] = pgettext("card", texts[ENGLISH])
    return deck_from_data(entries)


def load_deck(path: str | os.PathLike[str] = "expert") -> Deck:
    """The deck in a TOML file or, by default, the eleven expert cards."""
    return _expert_deck() if path == "expert" else parse_deck(read_start(path, MAX_DECK_BYTES))


def find_card(name: str | Card, deck: Sequence[Card] | None = None) -> Card:
    """The card with that name, or that title in any language; by default among the expert cards."""
    if isinstance(name, Card):
        return name
    cards = deck or _expert_deck()
    named = [card for card in cards if _key(name) == _key(card.name)]
    for card in named or [card for card in cards if _key(name) in map(_key, card.titles)]:
        return card
    names = ", ".join(card.name for card in cards)
    raise InputError(_("{given} is not a card. Use {names}.", given=quoted(name), names=names))


def is_homemade(card: Card | None) -> bool:
    """Whether a card has rules that none of ours has. Its odds may then take seconds."""
    return card is not None and all(card.rules != ours.rules for ours in _expert_deck())


def under_card(card: Card | None, function: Callable[..., Result], *arguments: object) -> Result:
    """`function(*arguments)`, which needs the odds under a card: slow work if that is homemade."""
    return run_slow(function, *arguments) if is_homemade(card) else function(*arguments)
