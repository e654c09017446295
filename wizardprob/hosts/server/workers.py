"""The pool for slow work. Moves and long jobs have their own processes, so a review delays no game."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from queue import LifoQueue
from typing import Any

from wizardprob.support.language import InputError, _, current_language
from wizardprob.support.slow_work import Job


class Worker:
    """One process, started when it is first needed, and again if it has died."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, job: Job) -> Any:
        """The job's result. What it raises is raised here."""
        request = pickle.dumps((job._replace(progress=None), bool(job.progress), current_language()))
        try:
            kind, value = self._exchange(request, job)
        except BaseException as error:  # What is left in the pipes would pass for the next job's answer.
            self.stop()
            if isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                raise InputError(_("The calculation broke off. Try again.")) from None
            raise
        if kind == "error":
            raise value
        return value

    def _exchange(self, request: bytes, job: Job) -> tuple[str, Any]:
        if self._process is None or self._process.poll() is not None:
            command = [sys.executable, "-P", "-m", f"{__package__}.worker", str(self._niceness)]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        requests.write(request)
        requests.flush()
        while True:
            kind, value = pickle.load(answers)
            if kind != "progress" or not job.progress:
                return kind, value
            job.progress(value)

    def stop(self) -> None:
        """End the process, whatever it is doing."""
        process, self._process = self._process, None
        if process:
            with suppress(OSError):
                process.kill()
                process.wait()


class Workers:
    """The worker that was used last comes first: its caches are warm, and a quiet server needs no second."""

    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        for_moves = [Worker(niceness=5) for _each in range(min(max(cores - 1, 2), 4))]
        for_long_jobs = [Worker(niceness=15) for _each in range(1 if cores < 4 else 2)]
        self._all = [*for_moves, *for_long_jobs]
        self._is_stopped = False
        self._idle: dict[bool, LifoQueue[Worker]] = {False: LifoQueue(), True: LifoQueue()}
        for worker in self._all:
            self._idle[worker in for_long_jobs].put(worker)

    @property
    def are_idle(self) -> bool:
        """Whether no job is under way."""
        return self._idle[False].qsize() + self._idle[True].qsize() == len(self._all)

    def run(self, job: Job) -> Any:
        """Wait for a worker, and for its result."""
        idle = self._idle[job.progress is not None]
        worker = idle.get()
        try:
            if self._is_stopped:
                raise InputError(_("The calculation broke off. Try again."))
            return worker.run(job)
        finally:
            idle.put(worker)

    def stop(self) -> None:
        """End all processes."""
        self._is_stopped = True
        for worker in self._all:
            worker.stop()
