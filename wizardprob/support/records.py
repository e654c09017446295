"""The one way to save: a record is declared by its annotations, `write` makes JSON data of it, `read` checks.

>>> @dataclass
... class Pupil:
...     name: str
...     points: list[Annotated[int, Within(0, 15)]]
...     is_ill: bool = False
>>> write(Pupil("Ada", [12, 15]))
{'name': 'Ada', 'points': [12, 15], 'is_ill': False}
>>> read(Pupil, {"name": "Ada", "points": []})
Pupil(name='Ada', points=[], is_ill=False)
>>> read(Pupil, {"name": "Ada", "points": [12, "15"]})
Traceback (most recent call last):
wizardprob.support.language.InputError: What was saved is damaged: points.1 is missing or wrong.

A dataclass is written as an object, and a NamedTuple, tuple, list or set as a list. Also known are mappings,
unions, `Literal`, enums, `Fraction`, the plain values, and `Any` for data that is left as it is. Reading
converts nothing and skips nothing: only a field with a default may be missing, and none may be unknown.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from inspect import get_annotations
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from wizardprob.support.language import N_, InputError, _, quoted

T = TypeVar("T")
DAMAGED = N_("What was saved is damaged: {field} is missing or wrong.")
NEWER = N_("A newer wizardprob wrote this file. Update to open it.")
_FAULTS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
_LARGEST = 2**53  # A browser counts no further.


# What may stand in `Annotated`. Limits, checks and mending apply in their order, and only in reading.


@dataclass(frozen=True)
class Within:
    """The limits of a number, or of the length of a text or a collection. Both are included."""

    low: float
    high: float


@dataclass(frozen=True)
class Check:
    """A value is damaged unless this function says yes."""

    accepts: Callable[[Any], object]


@dataclass(frozen=True)
class Mend:
    """A value goes through this function, which may shorten or clean it, or raise."""

    mended: Callable[[Any], object]


@dataclass(frozen=True)
class StoredAs:
    """A value is stored as one of another kind, with a function for each direction."""

    kind: Any
    read: Callable[[Any], object]
    write: Callable[[Any], object]


@dataclass(frozen=True)
class Key:
    """The name under which a field is stored, if that is not its own."""

    name: str


UNSAVED = Key("")  # Such a field gets its default, or what is given to `read`.
Kept = Annotated[T, "kept"]  # marks an attribute of any class for `write_kept` and `read_kept`

_STORED_AS: dict[object, StoredAs] = {
    Fraction: StoredAs(str, lambda text: Fraction(*map(int, text.split("/"))), str)
}
_TAGS: dict[type, str] = {}


def store_as(cls: type[T], kind: Any, read: Callable[[Any], T], write: Callable[[T], object]) -> None:
    """Say how a class is stored in every record that has one. Import the module that says so before use."""
    _STORED_AS[cls] = StoredAs(kind, read, write)


def tag(kinds: Mapping[str, type]) -> None:
    """Name some dataclasses. In a union of them, each is stored with its name under 'type'."""
    _TAGS.update({kind: name for name, kind in kinds.items()})


def write(value: object, kind: Any = None) -> Any:
    """A record as JSON data. For any other value, give its annotation too."""
    annotation: Any = kind or type(value)
    return _form(annotation).write(value)


def read(kind: type[T], data: object, damaged: str = DAMAGED, /, **given: object) -> T:
    """The record in JSON data. Otherwise an `InputError` has the text `damaged`, which may name the {field}.

    `given` are the values of the record's unsaved fields.
    """
    annotation: Any = kind
    try:
        record: T = _read_record(kind, data, given) if given else _form(annotation).read(data)
    except _FAULTS as error:
        raise _refusal(error, damaged) from None
    return record


@dataclass(frozen=True)
class Format(Generic[T]):
    """A record that is stored with the number of its format, under `key`.

    `older` has, for each format that needs one, a function from its data to that of the next.
    """

    kind: type[T]
    version: int
    older: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)
    damaged: str = DAMAGED
    newer: str = NEWER  # It may name the {version}.
    key: str = "format"
    unnumbered: int | None = None  # the format of data that has no number, if there was one

    def write(self, record: T) -> dict[str, Any]:
        """The record as JSON data of the newest format."""
        return {self.key: self.version, **write(record, self.kind)}

    def read(self, data: Any, /, **given: object) -> T:
        """The record in data of this format or an older one."""
        try:
            number = _exactly(dict, data).get(self.key, self.unnumbered)
            found = _part(self.key, _form(Annotated[int, Within(1, _LARGEST)]).read, number)
            if found > self.version:
                raise InputError(_(self.newer, version=found))
            for version in range(found, self.version):
                data = self.older[version](data) if version in self.older else data
            rest = {key: value for key, value in data.items() if key != self.key}
        except _FAULTS as error:
            raise _refusal(error, self.damaged) from None
        return read(self.kind, rest, self.damaged, **given)


def write_kept(owner: object) -> dict[str, Any]:
    """The attributes that an object's class declares as `Kept`, as JSON data."""
    cls: Any = type(owner)
    return {key: each.form.write(getattr(owner, each.name)) for key, each in _kept_in(cls).items()}


def read_kept(owner: object, data: Any) -> None:
    """Set those attributes: all, or none. Data of an older class may lack some of them, and have others."""
    cls: Any = type(owner)
    try:
        kept = {key: each for key, each in _kept_in(cls).items() if key in data}
        values = {each.name: _part(key, each.form.read, data[key]) for key, each in kept.items()}
    except _FAULTS as error:
        raise _refusal(error, DAMAGED) from None
    for name, value in values.items():
        setattr(owner, name, value)


class _DamageError(ValueError):
    """A fault, and the way to the field in which it lies."""

    def __init__(self, path: list[object], cause: Exception) -> None:
        self.path, self.cause = path, cause


def _part(name: object, reader: Callable[..., T], *data: object) -> T:
    try:
        return reader(*data)
    except _DamageError as damage:
        damage.path.insert(0, name)
        raise
    except _FAULTS as error:
        raise _DamageError([name], error) from None


def _refusal(error: Exception, damaged: str) -> InputError:
    """A parser or a constructor that has a reason for users keeps it."""
    if isinstance(error, InputError):
        return error
    path, cause = (error.path, error.cause) if isinstance(error, _DamageError) else (["…"], error)
    names = (name if str(name).isidentifier() or isinstance(name, int) else quoted(name) for name in path)
    text = _(damaged, field=".".join(map(str, names))[:100])
    return InputError(f"{text} {cause}" if isinstance(cause, InputError) else text)


class _Form(NamedTuple):
    """How the values of one annotation are read and written."""

    read: Callable[[Any], Any]
    write: Callable[[Any], Any] = lambda value: value


@cache
def _form(kind: Any) -> _Form:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _STORED_AS:
        return _converted(_STORED_AS[kind])
    if kind in (Any, object):
        return _Form(lambda data: data)
    if kind in (NoneType, bool, int, float, str):
        return _Form(lambda data: _plain(kind, data))
    if origin is Annotated:
        return _annotated(parts[0], parts[1:])
    if origin is Literal:
        return _Form(lambda data: _exactly(type(parts[parts.index(data)]), data))
    if origin in (Union, UnionType):
        return _union(parts)
    if origin in (dict, Mapping):
        return _mapping(*parts)
    if origin is tuple and ... not in parts:
        return _row(list(enumerate(parts)), len(parts), tuple)
    if origin in (tuple, list, set, frozenset, Sequence):
        return _collection(tuple if origin is Sequence else origin, _form(parts[0]))
    if is_dataclass(kind):
        return _Form(lambda data: _read_record(kind, data, {}), lambda value: _write_record(kind, value))
    if hasattr(kind, "_fields"):
        needed = len(kind._fields) - len(kind._field_defaults)
        return _row(list(get_type_hints(kind, include_extras=True).items()), needed, lambda row: kind(*row))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return _Form(kind, lambda member: kind(member).value)
    raise NotImplementedError(f"{kind} needs StoredAs or store_as to be part of a record.")


def _exactly(kind: type[T], data: object) -> T:
    if type(data) is not kind:
        raise TypeError(kind)
    return data


def _plain(kind: type, data: Any) -> object:
    if kind is str:
        return _exactly(str, data).encode(errors="replace").decode()  # Half an emoji could not be sent on.
    if kind in (int, float) and not abs(data) <= _LARGEST:
        raise ValueError(kind)
    return data if kind is float and type(data) is int else _exactly(kind, data)


def _converted(way: StoredAs) -> _Form:
    stored = _form(way.kind)
    return _Form(lambda data: way.read(stored.read(data)), lambda value: stored.write(way.write(value)))


def _annotated(kind: Any, marks: Sequence[object]) -> _Form:
    forms = [_converted(mark) for mark in marks if isinstance(mark, StoredAs)]
    form = forms[-1] if forms else _form(kind)

    def checked(data: object) -> object:
        value = form.read(data)
        for mark in marks:
            match mark:
                case Within(low, high) if not low <= _size(value) <= high:
                    raise ValueError(mark)
                case Check(accepts) if not accepts(value):
                    raise ValueError(mark)
                case Mend(mended):
                    value = mended(value)
        return value

    return _Form(checked, form.write)


def _size(value: Any) -> Any:
    return value if isinstance(value, int | float | Fraction) else len(value)


def _tagged(kinds: Sequence[type]) -> _Form:
    named = {_TAGS[kind]: kind for kind in kinds}

    def read_one(data: Any) -> object:
        rest = dict(_exactly(dict, data))
        return _form(_part("type", lambda: named[rest.pop("type")])).read(rest)

    return _Form(read_one, lambda value: {"type": _TAGS[type(value)], **write(value)})


def _union(kinds: Sequence[Any]) -> _Form:
    """The first kind that can read the data has it. The first of a value's class writes it."""
    members = [kind for kind in kinds if kind is not NoneType]
    *others, last = [_tagged(members)] if _TAGS.keys() >= set(members) else map(_form, members)

    def read_one(data: object) -> object:
        if data is None and NoneType in kinds:
            return None
        for form in others:
            try:
                return form.read(data)
            except _FAULTS:
                continue
        return last.read(data)

    def write_one(value: object) -> object:
        for kind, form in zip(members, others, strict=False):
            if isinstance(value, _class_of(kind)):
                return form.write(value)
        return None if value is None else last.write(value)

    return _Form(read_one, write_one)


def _class_of(kind: Any) -> Any:
    if get_origin(kind) is Annotated:
        return _class_of(get_args(kind)[0])
    return type(get_args(kind)[0]) if get_origin(kind) is Literal else get_origin(kind) or kind


def _mapping(key_kind: Any, value_kind: Any) -> _Form:
    """One with numbers as keys is a list of pairs, since a browser would sort an object by them."""
    keys, values = _form(key_kind), _form(value_kind)
    if int in (key_kind, *get_args(key_kind)[:1]):
        pairs = _form(list[tuple[key_kind, value_kind]])
        return _Form(lambda data: dict(pairs.read(data)), lambda mapping: pairs.write(mapping.items()))

    def read_item(key: str, data: object) -> tuple[object, object]:
        return keys.read(key), values.read(data)

    return _Form(
        lambda data: dict(_part(key, read_item, key, each) for key, each in _exactly(dict, data).items()),
        lambda mapping: {keys.write(key): values.write(value) for key, value in mapping.items()},
    )


def _collection(make: Callable[[Iterable[Any]], object], item: _Form) -> _Form:
    in_order = sorted if make in (set, frozenset) else list
    return _Form(
        lambda data: make(_part(place, item.read, each) for place, each in enumerate(_exactly(list, data))),
        lambda values: in_order(map(item.write, values)),
    )


def _row(kinds: Sequence[tuple[object, Any]], needed: int, make: Callable[[list[Any]], object]) -> _Form:
    forms = [(name, _form(kind)) for name, kind in kinds]

    def read_row(data: object) -> object:
        row = _exactly(list, data)
        if not needed <= len(row) <= len(forms):
            raise ValueError(len(row))
        return make([_part(name, form.read, each) for (name, form), each in zip(forms, row, strict=False)])

    def write_row(row: Iterable[object]) -> list[object]:
        return [form.write(value) for (_name, form), value in zip(forms, row, strict=True)]

    return _Form(read_row, write_row)


class _Field(NamedTuple):
    name: str
    form: _Form
    is_needed: bool


@cache
def _fields_of(kind: Any) -> dict[str, _Field]:
    """A dataclass's saved fields, by their keys."""
    hints, found = get_type_hints(kind, include_extras=True), {}
    for each in fields(kind):
        key = _key_of(each.name, hints[each.name])
        if key and each.init:
            is_needed = each.default is MISSING and each.default_factory is MISSING
            found[key] = _Field(each.name, _form(hints[each.name]), is_needed)
    return found


@cache
def _kept_in(cls: Any) -> dict[str, _Field]:
    hints = {name: hint for base in reversed(cls.__mro__) for name, hint in get_annotations(base).items()}
    kept = {name: hint for name, hint in hints.items() if "kept" in _marks(hint)}
    return {_key_of(name, hint): _Field(name, _form(hint), False) for name, hint in kept.items()}


def _marks(kind: Any) -> Sequence[object]:
    return getattr(kind, "__metadata__", ())


def _key_of(name: str, kind: Any) -> str:
    return next((mark.name for mark in _marks(kind) if isinstance(mark, Key)), name)


def _read_record(kind: Any, data: Any, given: Mapping[str, object]) -> Any:
    known, values = _fields_of(kind), dict(given)
    for key, each in _exactly(dict, data).items():
        if key not in known:
            raise _DamageError([key], KeyError())
        values[known[key].name] = _part(key, known[key].form.read, each)
    for key, wanted in known.items():
        if wanted.is_needed and key not in data:
            raise _DamageError([key], KeyError())
    return kind(**values)


def _write_record(kind: Any, record: object) -> dict[str, object]:
    return {key: each.form.write(getattr(record, each.name)) for key, each in _fields_of(kind).items()}
