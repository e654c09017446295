"""The tree diagram of repeated trials, and its drawing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from math import prod

from wizardprob.support.language import InputError, _

Path = tuple[bool, ...]  # success or not, stage by stage
MAX_STAGES = 6
_STEP, _ROW, _RADIUS, _EDGE, _RESULT = 84, 46, 13, 8, 84
_ACCENT = "var(--wp-accent,#5236a3)"


@dataclass(frozen=True)
class PathTree:
    """Independent trials that succeed with chance `p`. With `stop`, a path ends at its first success."""

    p: Fraction
    stages: int
    stop: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.stages <= MAX_STAGES or not 0 <= self.p <= 1:
            raise InputError(_("A tree needs 1 to {most} stages and a chance from 0 to 1.", most=MAX_STAGES))

    def paths(self, start: Path = ()) -> Iterator[Path]:
        """Every whole path that begins so, from top to bottom."""
        if len(start) == self.stages or (self.stop and any(start)):
            yield start
        else:
            yield from self.paths((*start, True))
            yield from self.paths((*start, False))

    def branches(self, path: Path) -> list[Fraction]:
        """The chances along a path."""
        return [self.p if success else 1 - self.p for success in path]

    def svg(self, event: Callable[[Path], bool], letter: str, label: str) -> str:
        """The tree with each path's chance, the event's in bold. A bar over the `letter` means 'not'."""
        ends = list(self.paths())
        nodes = dict.fromkeys(path[:length] for path in ends for length in range(1, len(path) + 1))
        width, height = _EDGE + _STEP * self.stages + _RADIUS + _RESULT, _ROW * len(ends)
        drawn = [self._branch(node, any(map(event, self.paths(node)))) for node in nodes]
        drawn += [self._node(node, escape(letter)) for node in nodes]
        drawn += [self._result(path, event(path), width) for path in ends]
        return (
            f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(label)}" font-size="14" '
            f'fill="currentColor" text-anchor="middle" style="width:100%;max-width:{width * 1.25:g}px">'
            f"{''.join(drawn)}</svg>"
        )

    def _place(self, node: Path) -> tuple[float, float]:
        """A path's end has a row of its own; any other node stands midway between its two children."""
        ends, x = list(self.paths()), _EDGE + _STEP * len(node)
        if node in ends:
            return x, _ROW * (ends.index(node) + 0.5)
        return x, sum(self._place((*node, success))[1] for success in (True, False)) / 2

    def _branch(self, node: Path, marked: bool) -> str:
        (x0, y0), (x1, y1) = self._place(node[:-1]), self._place(node)
        x0, x1 = x0 + _RADIUS * (len(node) > 1), x1 - _RADIUS
        stroke = f'stroke="{_ACCENT}" stroke-width="3"' if marked else 'stroke="currentColor" opacity=".55"'
        x, y = (x0 + x1) / 2 - 4 - abs(y1 - y0) / 8, (y0 + y1) / 2 + (-8 if node[-1] else 18)
        text = f'<text x="{x:g}" y="{y:g}">{self.branches(node)[-1]}</text>'
        return f'<path d="M{x0:g} {y0:g}L{x1:g} {y1:g}" {stroke}/>{text}'

    def _node(self, node: Path, letter: str) -> str:
        x, y = self._place(node)
        fill, ink = ("#d23b3b", "#fff") if node[-1] else ("#e9e4d8", "#23202b")
        bar = "" if node[-1] else f'<path d="M{x - 5:g} {y - 7:g}h10" stroke="{ink}" stroke-width="1.4"/>'
        circle = f'<circle cx="{x:g}" cy="{y:g}" r="{_RADIUS}" fill="{fill}" stroke="#0005"/>'
        return f'{circle}<text x="{x:g}" y="{y + 6:g}" fill="{ink}" font-weight="600">{letter}</text>{bar}'

    def _result(self, path: Path, marked: bool, width: int) -> str:
        style = f' font-weight="700" fill="{_ACCENT}"' if marked else ""
        place = f'x="{width - 2}" y="{self._place(path)[1] + 5:g}" text-anchor="end"'
        return f"<text {place}{style}>{prod(self.branches(path))}</text>"
