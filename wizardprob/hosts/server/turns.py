"""Panels run in threads, a few at a time, so that the thread which carries all messages is never busy."""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from wizardprob.hosts.server.limits import MOST_TABS
from wizardprob.hosts.server.workers import Workers
from wizardprob.support import slow_work

Result = TypeVar("Result")
AT_ONCE = 2
LONGEST_TURN = 0.04  # seconds. What takes longer goes on beside the others, and keeps nobody waiting.


class Turns:
    """Runs functions in the order of their coming. Those with the same `owner` never overlap."""

    def __init__(self) -> None:
        self.workers = Workers()
        self._threads = ThreadPoolExecutor(
            MOST_TABS, initializer=slow_work.runner.set, initargs=(self.workers.run,)
        )
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._owners: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._under_way = 0
        self.usual_wait = 0.0  # seconds that the last few dozen had to wait for their turn

    @property
    def is_quiet(self) -> bool:
        """Whether there is time to work ahead."""
        return not self._under_way and self.workers.are_idle

    async def run(self, owner: Hashable, function: Callable[[], Result]) -> Result:
        """The function's result."""
        self._under_way += 1
        try:
            async with self._owners.setdefault(owner, asyncio.Lock()):
                asked = time.monotonic()
                async with self._turns:
                    self.usual_wait += (time.monotonic() - asked - self.usual_wait) / 30
                    running = asyncio.wrap_future(self._threads.submit(function))
                    await asyncio.wait([running], timeout=LONGEST_TURN)
                return await running
        finally:
            self._under_way -= 1

    def stop(self) -> None:
        """Break off all slow work."""
        self.workers.stop()
        self._threads.shutdown(wait=False, cancel_futures=True)
