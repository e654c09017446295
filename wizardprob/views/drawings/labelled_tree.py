"""The tree of an exercise, as a schoolbook has it: outcomes at the nodes, and chances on the branches.

A chance stands above a branch that rises and below one that falls, and so may reach over the node before
it. That lets three stages of fields fit a phone. The chance of a whole path stands at its end.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from wizardprob.classroom.marking import Branch
from wizardprob.support.colours import INK, PAPER, SOFT_INK, TINT
from wizardprob.support.language import _
from wizardprob.views.drawings.illustration import Illustration, words
from wizardprob.views.drawings.names import name_at
from wizardprob.views.drawings.text_width import text_width
from wizardprob.views.drawings.tree_layout import PlacedBranch, placed
from wizardprob.views.kit.markup import h, join

Place = tuple[int, ...]  # as in `TreeExercise.entries`
Size = tuple[float, float]
ON_A_PHONE, ON_PAPER = 300, 480  # the widths that a tree keeps to, as far as it can
TAPPED, WRITTEN = 44, 16  # the heights of a field, and of a chance that only stands there
_LABEL, _LINE, _PADDING = 12, 13, 4  # the size of a node's text, the height of its lines, the room around it
_GAP, _WIDEST_STAGE, _NODE_GAP = 3, 170, 14


class Box(NamedTuple):
    """A rectangle, by its centre."""

    x: float
    y: float
    width: float
    height: float


class TreeSlot(NamedTuple):
    """Where a chance goes. `side` is -1 above its branch, 1 below it, and 0 on it or at a path's end."""

    box: Box
    side: int = 0


class Sizes(NamedTuple):
    """What must be left free for the chance of a branch and of a path, and at least for a node."""

    chance: Size = (0, 0)
    path: Size = (0, 0)
    node: Size = (26, 22)


class _Column(NamedTuple):
    """From the middles of the nodes before it to the middles of its own. Its slots end at `slots_end`."""

    start: float
    end: float
    slots_end: float
    node_width: float

    def share(self, x: float) -> float:
        return (x - self.start) / (self.end - self.start)


@dataclass(frozen=True)
class TreePlan:
    """Where everything stands. Each branch runs from its start to the middle of its node."""

    size: Size
    starts: Mapping[Place, tuple[float, float]]
    nodes: Mapping[Place, Box]
    labels: Mapping[Place, Sequence[str]]
    slots: Mapping[Place, TreeSlot]

    def _lines(self) -> Markup:
        """The branches, and a dotted line from each path's last node to its chance."""
        branches = [
            f"M{x:.4g} {y:.4g}L{self.nodes[place].x:.4g} {self.nodes[place].y:.4g}"
            for place, (x, y) in self.starts.items()
        ]
        leaders = [
            f"M{self.nodes[place[:-1]].x:.4g} {box.y:.4g}H{box.x - box.width / 2:.4g}"
            for place, (box, _side) in self.slots.items()
            if place[-1] < 0
        ]
        dotted = h("path", d="".join(leaders), stroke_dasharray="2 3") if leaders else None
        return h("g", h("path", d="".join(branches), stroke_width=1.5), dotted, fill="none", stroke=INK)

    def outcomes(self) -> Markup:
        """The nodes, and the heading over the paths' chances."""
        texts = [
            name_at(line, box.x, box.y + _LINE * (row - len(self.labels[place]) / 2) + 5.7)
            for place, box in self.nodes.items()
            for row, line in enumerate(self.labels[place])
        ]
        for box, _side in [slot for place, slot in self.slots.items() if place[-1] < 0][:1]:
            heading = _("whole path")
            x = min(box.x, self.size[0] - text_width(heading, _LABEL - 1) / 2)
            texts.append(words(heading, x, box.y - box.height / 2 - 5, font_size=_LABEL - 1))
        pills = [_rectangle(box, rx=11) for box in self.nodes.values()]
        return join(h("g", pills, fill=TINT), h("g", texts, font_size=_LABEL))

    def gap(self, place: Place) -> Markup:
        """An empty box to write a chance in."""
        return _rectangle(self.slots[place].box, rx=2, fill=PAPER, stroke=SOFT_INK)

    def chance(self, place: Place, text: str, **look: object) -> Markup:
        """A chance, in that corner of its slot which is nearest to the branch."""
        box, side = self.slots[place]
        if side:
            y = box.y - side * (box.height - WRITTEN) / 2
            return words(text, box.x + box.width / 2 - _GAP, y + 5, text_anchor="end", **look)
        ground = _rectangle(box._replace(height=WRITTEN), fill=PAPER) if place[-1] >= 0 else None
        return join(ground, words(text, box.x, box.y + 5, **look))

    def svg(self, shapes: object, sentence: str) -> Markup:
        """The lines, and the shapes over them."""
        return Illustration(join(self._lines(), shapes), self.size, sentence, ()).svg()

    def covered(self, svg: Markup, controls: Sequence[tuple[Box, object]]) -> Markup:
        """The picture with fields or buttons in its boxes. They grow and shrink with it."""
        width, height = self.size

        def over(box: Box, control: object) -> Markup:
            left, top = (box.x - box.width / 2) / width, (box.y - box.height / 2) / height
            area = f"left:{left:.2%};top:{top:.2%};width:{box.width / width:.2%}"
            return h("div", control, style=f"{area};height:{box.height / height:.2%}")

        return h("div.wp-branches", svg, [over(*each) for each in controls], style=f"--width:{width:g}")


def planned(branches: Sequence[Branch], sizes: Sizes, width: float = ON_A_PHONE) -> TreePlan:
    """The plan of a tree. Its labels get two lines if it would else be too wide."""
    tree = placed(branches)
    plan = _plan(tree, {each.place: [each.branch.label] for each in tree}, sizes, width)
    if plan.size[0] <= width:
        return plan
    return _plan(tree, {each.place: _in_two(each.branch.label) for each in tree}, sizes, width)


def _plan(
    tree: Sequence[PlacedBranch], labels: Mapping[Place, Sequence[str]], sizes: Sizes, width: float
) -> TreePlan:
    by_stage = [[each for each in tree if each.stage == n] for n in sorted({each.stage for each in tree})]
    end_width = sizes.path[0] and sizes.path[0] + 2 * _GAP
    stages = _stages(by_stage, labels, sizes, width - end_width - 1)
    node_height = max(sizes.node[1], _LINE * max(map(len, labels.values())) + _PADDING)
    row = max(
        _row_height(stage, own, sizes, node_height) for stage, own in zip(stages, by_stage, strict=True)
    )
    top = max(0, WRITTEN - (row - sizes.path[1]) / 2) if end_width else 0
    right = stages[-1].end + stages[-1].node_width / 2 + end_width
    starts, nodes, slots = {}, {}, {}
    for each in tree:
        stage = stages[each.stage]
        start, end = top + row * each.fork_middle, top + row * each.middle
        starts[each.place] = stage.start, start
        nodes[each.place] = Box(stage.end, end, stage.node_width, node_height)
        slots[each.place] = _slot(stage, start, end, _side(each, tree), sizes.chance)
        if each.is_end and end_width:
            slots[*each.place, -1] = TreeSlot(Box(right - sizes.path[0] / 2, end, *sizes.path))
    height = top + row * sum(each.is_end for each in tree)
    return TreePlan((round(right + 1), round(height)), starts, nodes, labels, slots)


def _stages(
    by_stage: Sequence[Sequence[PlacedBranch]],
    labels: Mapping[Place, Sequence[str]],
    sizes: Sizes,
    width: float,
) -> list[_Column]:
    """Each stage is as narrow as it can be, and then all share what is left of the width."""
    slot_width = sizes.chance[0]
    lines = ([line for each in own for line in labels[each.place]] for own in by_stage)
    texts = (max(text_width(line, _LABEL) for line in own) for own in lines)
    halves = [0.0, *(max(sizes.node[0], text + 2 * _PADDING) / 2 for text in texts)]
    lengths = []
    for own, (before, half) in zip(by_stage, pairwise(halves), strict=True):
        length = max(before + half + _NODE_GAP, slot_width + half + _GAP - (_GAP if before else 0))
        if slot_width and _inner(own):  # Their slots lie on them, and must fit between the neighbours.
            taken = slot_width + half + 2 * _GAP
            length = max(before + taken + _GAP, taken / (1 - 1 / 3 / _closest(own)))
        lengths.append(length)
    spare = max(0, width - 1 - sum(lengths) - halves[-1]) / len(lengths)
    stages, start = [], 1.0
    for own, least, half in zip(by_stage, lengths, halves[1:], strict=True):
        end = start + max(least, min(least + spare, _WIDEST_STAGE))
        if _inner(own):
            slots_end = end - half - 2 * _GAP
        else:
            slots_end = min(end - half - _GAP, start + max(slot_width, 0.6 * (end - start)))
        stages.append(_Column(start, end, slots_end, 2 * half))
        start = end
    return stages


def _row_height(stage: _Column, own: Sequence[PlacedBranch], sizes: Sizes, node_height: float) -> float:
    """So that no slot of a stage meets a node, or leaves the rows of its branch."""
    slot_width, slot_height = sizes.chance
    needs = [node_height + 2 * _GAP, sizes.path[1] + _GAP]
    if slot_height:
        corner, middle = stage.share(stage.slots_end), stage.share(stage.slots_end - slot_width / 2)
        needs += [2 * (slot_height + 3 * _GAP) / (2 - corner), node_height / corner]
        inner = _inner(own)
        if any(one.place[:-1] == other.place[:-1] for one, other in pairwise(inner)):
            needs.append((slot_height + _GAP) / middle / _closest(own))
    return max(needs)


def _slot(stage: _Column, start: float, end: float, side: int, size: Size) -> TreeSlot:
    """Beside its branch, a slot touches it with one corner."""
    width, height = size
    x = stage.slots_end - width / 2
    y = start + (end - start) * stage.share(stage.slots_end if side else x)
    return TreeSlot(Box(x, y + side * (height / 2 + 1), width, height), side)


def _side(branch: PlacedBranch, tree: Sequence[PlacedBranch]) -> int:
    *fork, index = branch.place
    is_last = not any(each.place == (*fork, index + 1) for each in tree)
    return int(is_last) - int(index == 0)


def _inner(stage: Sequence[PlacedBranch]) -> list[PlacedBranch]:
    """The branches that have a neighbour on each side, or on neither."""
    return [each for each in stage if not _side(each, stage)]


def _closest(stage: Sequence[PlacedBranch]) -> float:
    """The least distance between two nodes of a stage, in rows."""
    return min((lower.middle - upper.middle for upper, lower in pairwise(stage)), default=1)


def _in_two(label: str) -> list[str]:
    """A label, broken at the space that makes it narrowest."""
    breaks = ([label[:at], label[at + 1 :]] for at, letter in enumerate(label) if letter == " ")
    return min(breaks, key=lambda lines: max(map(len, lines)), default=[label])


def _rectangle(box: Box, **look: object) -> Markup:
    left, top = box.x - box.width / 2, box.y - box.height / 2
    size = {"width": f"{box.width:.4g}", "height": f"{box.height:.4g}"}
    return h("rect", x=f"{left:.4g}", y=f"{top:.4g}", **size, **look)
