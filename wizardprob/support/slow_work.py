"""Calculations that take long. A host that serves many people at once runs them in another process."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")
Progress = Callable[[float], None]


class Job(NamedTuple):
    """A call that pickle can carry. With `progress` it may take many seconds, and reports the share done."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]
    progress: Progress | None = None


def run_here(job: Job) -> Any:
    """The result of a job, worked out in this process."""
    return job.function(*job.arguments, *([job.progress] if job.progress else []))


runner: ContextVar[Callable[[Job], Any]] = ContextVar("runner", default=run_here)


def run_slow(function: Callable[..., Result], *arguments: object, progress: Progress | None = None) -> Result:
    """`function(*arguments)`, run wherever the host does slow work. `progress` is a last argument.

    >>> run_slow(pow, 6, 7)
    279936
    """
    result: Result = runner.get()(Job(function, arguments, progress))
    return result
