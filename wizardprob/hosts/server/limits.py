"""How much the server takes, and what slows a flood down. docs/contributors/servers.md lists it too."""

import sys
import time
from collections.abc import Callable

MOST_ROOMS = 3000
# On Windows, Tornado waits with select(), to which CPython gives 512 sockets at most. It needs a few itself.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else 6000
MOST_TABS = 400 if sys.platform == "win32" else 1000  # on the whole server
MOST_TABS_EACH = 6  # of one member or host of a room
MOST_PAGES = 3  # of one tab: the one that is shown, and those that wait for a last answer
LARGEST_MESSAGE = 8_000_000  # bytes. A tab's first message holds all the games that its browser has kept.
LARGEST_ROOM_MESSAGE = 1_500_000
LARGEST_FORM = 10_000
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 600, 50  # for each tab
WRONG_CODES_AT_ONCE, WRONG_CODES_A_SECOND = 30, 1  # for each address
LONGEST_DELAY = 5  # seconds, for a wrong code
MOST_ADDRESSES = 10_000
MINUTES_PARKED = 10  # for which the panels of a tab that lost its connection are kept


class Allowance:
    """So many things at once, and then so many a second."""

    def __init__(self, at_once: int, a_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._at_once, self._a_second, self._clock = at_once, a_second, clock
        self._left, self._time = float(at_once), clock()

    def take(self, count: int = 1, longest_wait: float = 0) -> float | None:
        """The seconds to wait for so many. If that is longer than `longest_wait`, None, and none is taken."""
        now = self._clock()
        self._left = min(self._left + (now - self._time) * self._a_second, self._at_once)
        self._time = now
        wait = max(count - self._left, 0) / self._a_second
        if wait > longest_wait:
            return None
        self._left -= count
        return wait


class WrongCodes:
    """Slows down each address that tries codes. A right code never waits: a class shares one address."""

    def __init__(self) -> None:
        self._allowances: dict[str, Allowance] = {}

    def delay(self, address: str) -> float | None:
        """The seconds until a wrong code is answered; None if too many are waiting."""
        allowance = self._allowances.pop(address, None) or Allowance(
            WRONG_CODES_AT_ONCE, WRONG_CODES_A_SECOND
        )
        self._allowances[address] = allowance
        if len(self._allowances) > MOST_ADDRESSES:
            del self._allowances[next(iter(self._allowances))]
        return allowance.take(longest_wait=LONGEST_DELAY)
