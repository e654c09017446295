"""A handful of dice, in no order."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import comb
from operator import add, le, sub

from wizardprob.faces import FACES, WORDS, Colour, Face, parse_face, plain
from wizardprob.support.display import Drawn
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.symbols import drawn_dice

Counts = tuple[int, ...]
MAX_DICE = 12
FAIR: Counts = (1,) * len(FACES)  # how many sides of a die show each face
_INDEX: dict[str, int] = {face: index for index, face in enumerate(FACES)}

_BY_COUNTS: dict[Counts, "Dice"] = {}
_BY_CODE: dict[int, "Dice"] = {}


class Dice:
    """Dice as they lie: how many show each face.

    Write them as text, with a keyword for each face, or as six `counts` in the order red, yellow, green,
    blue, wizard, fool. `dice["red"]` is the number of one face, `len(dice)` that of all dice, and a loop
    goes over the dice one by one. `+` and `-` add and take away, and `<=` asks if all are among the others.
    Faces may be asked for in any language, as in `"Narr" in dice`, but a loop gives their English names.

    >>> dice = Dice("r r w f b g y")
    >>> dice.counts, dice["red"], dice.count("red", joker="red"), len(dice)
    ((2, 1, 1, 1, 1, 1), 2, 3, 7)
    >>> dice.only("red", "wizard") == Dice(red=2, wizard=1) == Dice((2, 0, 0, 0, 1, 0))
    True
    """

    # Equal dice are one and the same object, so the engine's dictionaries compare them by identity.
    __slots__ = ("_code", "_size", "counts")
    counts: Counts
    _code: int  # the counts, a byte each: adding codes adds dice
    _size: int

    def __new__(cls, counts: "Dice | str | Iterable[int] | Iterable[str]" = (), **named: int) -> "Dice":
        if isinstance(counts, Dice) and not named:
            return counts
        given = _tally(_typed(counts)) if isinstance(counts, str) else _listed(counts)
        extra = _tally((parse_face(name), number) for name, number in named.items())
        return from_counts(tuple(map(add, given, extra)))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(_("Dice cannot be changed. Make new ones, such as dice.only('red')."))

    def __reduce__(self) -> tuple[type["Dice"], tuple[Counts]]:
        return Dice, (self.counts,)

    def __getitem__(self, face: str) -> int:
        return self.counts[_INDEX[face if face in _INDEX else parse_face(face)]]

    def __contains__(self, face: object) -> bool:
        return isinstance(face, str) and self[face] > 0

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Face]:
        return (face for face, count in zip(FACES, self.counts, strict=True) for _die in range(count))

    def __add__(self, other: "Dice") -> "Dice":
        known = _BY_CODE.get(self._code + other._code)
        return from_counts(tuple(map(add, self.counts, other.counts))) if known is None else known

    def __sub__(self, other: "Dice") -> "Dice":
        known = _BY_CODE.get(self._code - other._code)
        return from_counts(tuple(map(sub, self.counts, other.counts))) if known is None else known

    def __le__(self, other: "Dice") -> bool:
        """Whether all these dice are among the others."""
        return all(map(le, self.counts, other.counts))

    def count(self, colour: str, joker: Colour | str | None = None) -> int:
        """A colour's dice, plus the wizards if it is the joker colour.

        >>> Dice("r r w f").count("red", joker="red")
        3
        """
        is_joker = joker is not None and parse_face(joker) is parse_face(colour)
        return self[colour] + (self[Face.WIZARD] if is_joker else 0)

    def only(self, *faces: str) -> "Dice":
        """Those dice that show one of the faces.

        >>> Dice("r r w f").only("red", "fool")
        Dice('red red fool')
        """
        wanted = [parse_face(face) for face in faces]
        return from_counts(
            tuple(n if face in wanted else 0 for face, n in zip(FACES, self.counts, strict=True))
        )

    def without(self, *faces: str) -> "Dice":
        """Those dice that show none of the faces.

        >>> Dice("r r w f").without("red")
        Dice('wizard fool')
        """
        return self - self.only(*faces)

    def _drawn_(self) -> Drawn:
        return drawn_dice(self, str(self))

    def _repr_html_(self) -> str:
        return self._drawn_().html

    def __repr__(self) -> str:
        return f"Dice({' '.join(self)!r})"

    def __str__(self) -> str:
        return ", ".join(f"{self[face]} × {face.label}" for face in FACES if self[face]) or _("no dice")


_put_code, _put_size, _put_counts = (vars(Dice)[slot].__set__ for slot in Dice.__slots__)


def from_counts(counts: Counts) -> Dice:
    """Dice from a tuple of six integers: the quick way, for the engine."""
    if counts in _BY_COUNTS:
        return _BY_COUNTS[counts]
    if min(counts) < 0:
        raise InputError(_("More dice of a face are taken away than there are."))
    if (size := sum(counts)) > MAX_DICE:
        raise InputError(_("Too many dice: at most {limit} are possible.", limit=MAX_DICE))
    dice, code = object.__new__(Dice), int.from_bytes(counts)
    _put_counts(dice, counts)
    _put_size(dice, size)
    _put_code(dice, code)
    return _BY_COUNTS.setdefault(counts, _BY_CODE.setdefault(code, dice))


def _tally(amounts: Iterable[tuple[Face, object]]) -> Counts:
    counts = [0] * len(FACES)
    for face, number in amounts:
        if not hasattr(number, "__index__") or number.__index__() < 0:
            raise InputError(_("{given} is not a number of dice.", given=quoted(number)))
        counts[_INDEX[face]] += number.__index__()
    return tuple(counts)


def _listed(given: object) -> Counts:
    """Six counts, a list of faces, or a count for each face by name."""
    if isinstance(given, dict):
        return _tally((parse_face(face), number) for face, number in given.items())
    if isinstance(given, Iterable):
        items = list(given)
        if all(isinstance(item, str) for item in items):
            return _tally((parse_face(item), 1) for item in items)
        if len(items) == len(FACES):
            return _tally(zip(FACES, items, strict=True))
    raise InputError(_("{given} are not dice. Give six counts, or text like 'r r w'.", given=quoted(given)))


def _typed(text: str) -> Iterator[tuple[Face, int]]:
    """Faces and their amounts from text such as 'r r w', 'rrw', '3 red 2 fool' or 'red 3, fool 2'."""
    for part in re.split(r"[,;+\n]", plain(text)):
        part = re.sub(r"(?<=[0-9])\s*[x×*]|(?<![a-z])[x×*]\s*(?=[0-9])|[:=]", " ", part).strip()
        tokens = re.findall(r"[0-9]+|[^\s0-9]+", part)
        pattern = "".join("n" if re.match("[0-9]", token) else "f" for token in tokens)
        before = re.fullmatch("(n?f)*", pattern) and not re.search(r"(?:^|\s)[a-z]+[0-9]+\s", part)
        after = re.fullmatch("(fn?)*", pattern) and not re.search(r"\s[0-9]+[a-z]", part)
        if "n" in pattern and bool(before) == bool(after):
            raise InputError(
                _(
                    "In {given} it is not clear which face a number belongs to. Write '3 red, 2 fool'.",
                    given=quoted(part),
                )
            )
        amount = 1
        for token in tokens if before else reversed(tokens):
            if re.match("[0-9]", token):
                amount = int(token)
                continue
            run_together = amount == 1 and token not in WORDS and set(token) <= set("rygbwfn")
            yield from ((parse_face(word), amount) for word in (token if run_together else [token]))
            amount = 1


NO_DICE = Dice()


@cache
def _all_alike(face: int, count: int) -> Dice:
    return from_counts(tuple(count if index == face else 0 for index in range(len(FACES))))


@cache
def subsets(dice: Dice, size: int) -> tuple[tuple[Dice, int], ...]:
    """Every choice of `size` of the dice, with the number of physical sets that look like it."""
    if size > len(dice):
        return ()
    if size in (0, len(dice)):
        return ((dice if size else NO_DICE, 1),)
    face, have = next((face, have) for face, have in enumerate(dice.counts) if have)
    rest = dice - _all_alike(face, have)
    return tuple(
        (_all_alike(face, take) + others, comb(have, take) * ways)
        for take in range(max(0, size - len(rest)), min(have, size) + 1)
        for others, ways in subsets(rest, size - take)
    )


@lru_cache(maxsize=512)
def outcomes(number: int, sides: Counts = FAIR) -> tuple[tuple[Dice, int], ...]:
    """Every result of throwing dice that have `sides` of each face, with its number of ordered throws."""
    return tuple([(from_counts(counts), ways) for counts, ways in _shares(number, sides)])


@lru_cache(maxsize=2048)
def _shares(number: int, sides: Counts) -> list[tuple[Counts, int]]:
    if not sides:
        return [] if number else [((), 1)]
    if not sides[0]:
        return [((0, *counts), ways) for counts, ways in _shares(number, sides[1:])]
    firsts = [((take,), comb(number, take) * sides[0] ** take) for take in range(number + 1)]
    return [(first + rest, m * n) for first, m in firsts for rest, n in _shares(number - first[0], sides[1:])]
