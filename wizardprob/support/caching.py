"""Caches that share one budget of memory, for work whose size depends on a round's rules.

When the budget is used up, whole caches are emptied: first those that are quickly filled again, and if that
frees too little, the costly ones too. Values refer to each other, so dropping single ones would free little.
"""

import gc
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Generic, ParamSpec, TypeVar

BUDGET = 128_000_000  # bytes
ENTRY = 100  # the bytes of an entry in a cache, without its value
_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_quick: list[Callable[[], None]] = []  # the functions that empty the caches
_costly: list[Callable[[], None]] = []
_used = 0


def charge(size: int) -> None:
    """Count about so many bytes against the budget: for a cached value that grows as it is used."""
    global _used
    _used += size


def _make_room() -> None:
    for clear_one in _quick:
        clear_one()
    if _used > BUDGET * 3 // 4:
        clear()
    else:
        gc.collect()


def clear() -> None:
    """Empty all caches of the budget."""
    global _used
    for clear_one in (*_quick, *_costly):
        clear_one()
    _used = 0
    gc.collect()  # An object that caches its own methods is a cycle.


class _Charged(Generic[_Value]):
    """A cached value, which counts against the budget for as long as a cache holds it."""

    def __init__(self, value: _Value, size: int) -> None:
        self.value, self.size = value, size
        charge(size)

    def __del__(self) -> None:
        charge(-self.size)


def sized(
    size_of: Callable[[Any], int], maxsize: int, *, is_costly: bool = False
) -> Callable[[Callable[_Arguments, _Value]], Callable[_Arguments, _Value]]:
    """Like `lru_cache`, but within the budget. `size_of` tells about how many bytes a new value holds.

    Whatever holds such a value for longer than one calculation keeps its memory from being freed.
    """

    def decorate(function: Callable[_Arguments, _Value]) -> Callable[_Arguments, _Value]:
        @lru_cache(maxsize)
        def remembered(*args: _Arguments.args, **keywords: _Arguments.kwargs) -> _Charged[_Value]:
            value = function(*args, **keywords)
            return _Charged(value, size_of(value))

        @wraps(function, updated=())
        def within_budget(*args: _Arguments.args, **keywords: _Arguments.kwargs) -> _Value:
            if _used > BUDGET:
                _make_room()
            return remembered(*args, **keywords).value  # type: ignore[arg-type]

        (_costly if is_costly else _quick).append(remembered.cache_clear)
        return within_budget

    return decorate


def small(_value: object) -> int:
    """The size of a value that holds little of its own, or that charges for itself as it grows."""
    return 2000
