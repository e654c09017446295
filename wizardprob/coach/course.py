"""The course of a game: each seat's chance to win after every throw and every decision that changed it."""

from collections.abc import Sequence
from typing import NamedTuple

from wizardprob.support.figures import percent
from wizardprob.support.language import _

# For each cause: the smallest swing that can be a turning point, and how many are marked at most.
_TURNING = {"luck": (0.08, 3), "skill": (0.03, 2)}


class GraphPoint(NamedTuple):
    """A point on the graph of a game."""

    event: int  # the place in `game.events` of what led here; -1 for the start
    round: int
    chances: tuple[float, ...]  # by seat
    cause: str  # 'start', 'luck' or 'skill'
    seat: int  # who decided, or whom the dice helped or hurt most
    swing: float  # what it did to that seat's chance
    text: str  # the same in words
    own_text: str = ""  # and as it is said to that seat


def start(number: int, chances: Sequence[float]) -> GraphPoint:
    """The moment before the first round."""
    return GraphPoint(-1, number, tuple(chances), "start", 0, 0, _("Before the first prediction"))


def by_luck(
    event: int, number: int, place: str, names: Sequence[str], before: Sequence[float], after: Sequence[float]
) -> GraphPoint:
    """The moment after dice have fallen. Of two equal swings it tells of the gain."""
    swings = [new - old for old, new in zip(before, after, strict=True)]
    seat = max(range(len(swings)), key=lambda seat: (round(abs(swings[seat]), 9), swings[seat]))
    told = {
        "place": place,
        "before": percent(before[seat], 0),
        "after": percent(after[seat], 0),
    }
    if swings[seat] >= 0:
        text = _("{place}: luck lifts {name} from {before} to {after}.", name=names[seat], **told)
        own_text = _("{place}: luck lifts you from {before} to {after}.", **told)
    else:
        text = _("{place}: bad luck drops {name} from {before} to {after}.", name=names[seat], **told)
        own_text = _("{place}: bad luck drops you from {before} to {after}.", **told)
    return GraphPoint(event, number, tuple(after), "luck", seat, swings[seat], text, own_text)


def turning_points(graph: Sequence[GraphPoint]) -> list[GraphPoint]:
    """The largest swings by luck and by skill, in the order of the game."""
    found = []
    for cause, (least, most) in _TURNING.items():
        large = (moment for moment in graph if moment.cause == cause and abs(moment.swing) >= least)
        found += sorted(large, key=lambda moment: -abs(moment.swing))[:most]
    return sorted(found, key=lambda moment: moment.event)
