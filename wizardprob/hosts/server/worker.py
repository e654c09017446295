"""A process that does slow work. Jobs come pickled on stdin; it ends when that closes, so with its server."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import IO

from wizardprob.classroom.lessons.editions import IN_USE
from wizardprob.support.language import language
from wizardprob.support.slow_work import Job, run_here

_PROGRESS_STEP = 0.02


def _send(answers: IO[bytes], kind: str, value: object) -> None:
    answers.write(pickle.dumps((kind, value)))
    answers.flush()


def _answer(job: Job, has_progress: bool, answers: IO[bytes]) -> None:
    told = 0.0

    def tell(done: float) -> None:
        nonlocal told
        if done >= told + _PROGRESS_STEP:
            told = done
            _send(answers, "progress", done)

    try:
        _send(answers, "result", run_here(job._replace(progress=tell if has_progress else None)))
    except Exception as error:
        _send(answers, "error", error)


def _follow_own_lessons() -> None:
    """Hand-ins must not be marked by an edition that the server has replaced."""
    for folder in list(IN_USE):
        from wizardprob.authoring.editing import follow_edits

        follow_edits(folder)


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, OSError):
        while True:
            job, has_progress, lang = pickle.load(sys.stdin.buffer)
            with language(lang):
                _follow_own_lessons()
                _answer(job, has_progress, answers)
    os._exit(0)  # Flushing to a server that is gone would only print an error.


if __name__ == "__main__":
    main(int(sys.argv[1]))
