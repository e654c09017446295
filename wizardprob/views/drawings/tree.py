"""A tree with the chances on its branches, and counters that run down it and gather at the paths' ends."""

from fractions import Fraction
from math import ceil, hypot, prod

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Tree
from wizardprob.classroom.marking import TreeExercise
from wizardprob.classroom.marking.answers import worked_out
from wizardprob.support.colours import ACCENT, BAD, INK, MUTED, PAPER, SOFT_INK
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import _, ngettext
from wizardprob.views.drawings.illustration import PHONE_WIDTH, Illustration
from wizardprob.views.drawings.motion import Point, appearing
from wizardprob.views.drawings.names import name_at, spoken, width_of
from wizardprob.views.drawings.tree_layout import PlacedBranch, placed
from wizardprob.views.kit.markup import h, join

_RADIUS, _ROW, _GAP, _PILE_WIDTH = 13, 46, 12, 110
_SHORTEST_BRANCH, _LONGEST_BRANCH = 38, 80
_SETTING_OFF = 6  # the seconds within which all counters leave the root
_PACE = 110  # their pixels a second


def draw_tree(picture: Tree) -> Illustration:
    """The tree, with a row of the table for each path."""
    return _TreeDrawing(picture).illustration()


def _chance(node: PlacedBranch) -> Fraction:
    return Fraction(prod(worked_out(branch.chance).value for branch in node.path))


class _TreeDrawing:
    def __init__(self, picture: Tree) -> None:
        filled_in = TreeExercise("", "", picture.branches)
        self.picture, self.texts = picture, {place: entry.text for place, entry in filled_in.entries.items()}
        self.nodes = placed(filled_in.branches)
        self.ends = [node for node in self.nodes if node.is_end]
        self.event = [end for end in self.ends if picture.event(tuple(each.label for each in end.path))]
        if any((picture.counters * _chance(end)).denominator > 1 for end in self.ends):
            raise ValueError(f"{picture.counters} counters cannot be shared out among these paths.")

        stages = range(max(node.stage for node in self.nodes) + 1)
        labels = [[node.branch.label for node in self.nodes if node.stage == stage] for stage in stages]
        self.node_widths = [max(2 * _RADIUS, width_of(*each) + 10) for each in labels]
        self.root_width = width_of(str(picture.counters)) + 12 if picture.counters else 6
        results = _PILE_WIDTH if picture.counters else width_of(*map(self.result, self.ends))
        room = PHONE_WIDTH - self.root_width - sum(self.node_widths) - _GAP - results - 4
        self.branch_length = min(max(room / len(stages), _SHORTEST_BRANCH), _LONGEST_BRANCH)
        self.results_left = self.left(len(stages)) - self.branch_length + _GAP
        self.width = ceil(self.results_left + results + 2)

        largest = max(map(self.count, self.ends))
        self.pitch = 11 if largest <= 30 else 7.3 if largest <= 60 else 5.5
        self.abreast = int(_PILE_WIDTH / self.pitch)
        self.row = max(_ROW, self.pitch * ceil(largest / self.abreast) + 24)

    def left(self, stage: int) -> float:
        """Where the nodes of a stage begin."""
        return 2 + self.root_width + sum(self.node_widths[:stage]) + self.branch_length * (stage + 1)

    def count(self, node: PlacedBranch) -> int:
        return int(self.picture.counters * _chance(node))

    def result(self, end: PlacedBranch) -> str:
        return self.texts[*end.place, -1]

    def is_bold(self, node: PlacedBranch) -> bool:
        return any(end.place[: len(node.place)] == node.place for end in self.event)

    def line(self, node: PlacedBranch) -> tuple[Point, Point]:
        left = self.left(node.stage)
        return (left - self.branch_length, self.row * node.fork_middle), (left, self.row * node.middle)

    def illustration(self) -> Illustration:
        has_counters = bool(self.picture.counters)
        shapes = join(
            map(self.branch, self.nodes),
            map(self.leader, self.ends),
            map(self.pile if has_counters else self.path_chance, self.ends),
            self.root(),
            map(self.node, self.nodes),
        )
        size = self.width, ceil(self.row * len(self.ends))
        return Illustration(
            shapes, size, self.sentence(), self.rows(), self.picture.caption, moves=has_counters
        )

    def branch(self, node: PlacedBranch) -> Markup:
        """Its chance stands above it or, if it leads downwards, below it."""
        (x0, y0), (x1, y1) = self.line(node)
        stroke, thickness = (ACCENT, 3.5) if self.is_bold(node) else (SOFT_INK, 1.2)
        line = h("path", d=f"M{x0:.0f} {y0:.0f}L{x1:.0f} {y1:.0f}", stroke=stroke, stroke_width=thickness)
        text, length = self.texts[node.place], hypot(x1 - x0, y1 - y0)
        steepness, flatness = abs(y1 - y0) / length, (x1 - x0) / length
        away = steepness * width_of(text) / 2 + flatness * 6 + 4
        x = x0 + 0.6 * (x1 - x0) - away * steepness
        y = y0 + 0.6 * (y1 - y0) + away * flatness * (1 if y1 > y0 else -1)
        return join(line, name_at(text, x, y))

    def leader(self, end: PlacedBranch) -> Markup | None:
        """Dots lead from a path that ends early to its result."""
        start, stop = self.left(end.stage) + self.node_widths[end.stage] + 4, self.results_left - 6
        if stop - start < _GAP:
            return None
        line = f"M{start:.0f} {self.row * end.middle:.0f}H{stop:.0f}"
        return h("path", d=line, stroke=MUTED, stroke_dasharray="2 4")

    def root(self) -> Markup:
        x, y = 2 + self.root_width / 2, self.row * len(self.ends) / 2
        if not self.picture.counters:
            return h("circle", cx=x + 2, cy=f"{y:.0f}", r=4)
        box = _box(x, y, self.root_width, fill=PAPER, stroke=INK)
        return join(box, name_at(str(self.picture.counters), x, y, font_weight=700))

    def node(self, node: PlacedBranch) -> Markup:
        width, label = self.node_widths[node.stage], node.branch.label
        x, y = self.left(node.stage) + width / 2, self.row * node.middle
        fill, ink = (BAD, PAPER) if label == self.picture.red else (PAPER, INK)
        stroke, thickness = (ACCENT, 2.5) if self.is_bold(node) else (SOFT_INK, 1)
        passed = None
        if self.picture.counters and not node.is_end:
            number = name_at(str(self.count(node)), x - 3, y + _RADIUS + 9, font_size=12, fill=SOFT_INK)
            passed = appearing(number, _SETTING_OFF + 1)
        box = _box(x, y, width, fill=fill, stroke=stroke, stroke_width=thickness)
        return join(box, name_at(label, x, y + 1, fill=ink), passed)

    def style(self, end: PlacedBranch) -> dict[str, object]:
        return {"fill": ACCENT, "font_weight": 700} if end in self.event else {}

    def path_chance(self, end: PlacedBranch) -> Markup:
        y = self.row * end.middle
        return name_at(self.result(end), self.width - 2, y, text_anchor="end", **self.style(end))

    def pile(self, end: PlacedBranch) -> Markup:
        """The counters that arrive, and above them their number and the path's chance."""
        count, left, y = self.count(end), self.results_left, self.row * end.middle
        top = y - (self.pitch * ceil(count / self.abreast) - 16) / 2
        counters = [
            h(
                "circle",
                cx=f"{left + self.pitch * (index % self.abreast + 0.5):.4g}",
                cy=f"{top + self.pitch * (index // self.abreast + 0.5):.4g}",
                r=f"{0.42 * self.pitch:.2g}",
            )
            for index in range(count)
        ]
        passed = [node for node in self.nodes if end.place[: len(node.place)] == node.place]
        via = [*(point for node in passed for point in self.line(node)), (left, y)]
        lasts = round(self.width / _PACE, 1)
        colour = ACCENT if end in self.event or not self.event else MUTED
        number = name_at(decimal(count, 0), left, top - 10.5, text_anchor="start", **self.style(end))
        chance = name_at(self.result(end), self.width - 2, top - 10.5, text_anchor="end", **self.style(end))
        return join(
            appearing(counters, 0, spread=_SETTING_OFF, via=via, lasts=lasts, fill=colour),
            appearing([number, chance], _SETTING_OFF + lasts),
        )

    def sentence(self) -> str:
        chance, counters = sum(map(_chance, self.event), Fraction(0)), self.picture.counters
        if not self.event:
            likeliest = max(self.ends, key=_chance)
            return _(
                "The tree has {n} paths. None is likelier than {path}, with {chance}.",
                n=len(self.ends),
                path=_in_words(likeliest),
                chance=percent(_chance(likeliest)),
            )
        if counters:
            return ngettext(
                "The bold path gets {count} of the {all} counters. That is {chance}.",
                "The {n} bold paths get {count} of the {all} counters. That is {chance}.",
                len(self.event),
                all=counters,
                count=int(counters * chance),
                chance=percent(chance),
            )
        return ngettext(
            "The bold path has the chance {chance}.",
            "Together the {n} bold paths have the chance {chance}.",
            len(self.event),
            chance=percent(chance),
        )

    def rows(self) -> list[list[str]]:
        head = [_("Path"), _("Its branches"), _("Its chance")]
        rows = [[*head, _("Counters")] if self.picture.counters else head]
        for end in self.ends:
            name = _("{path} (bold)", path=_in_words(end)) if end in self.event else _in_words(end)
            along = " · ".join(self.texts[end.place[: stage + 1]] for stage in range(len(end.place)))
            rows.append([name, along, self.result(end), str(self.count(end))][: len(rows[0])])
        return rows


def _in_words(node: PlacedBranch) -> str:
    return " → ".join(spoken(branch.label) for branch in node.path)


def _box(x: float, y: float, width: float, **style: object) -> Markup:
    """A circle, or a box for a longer name."""
    if width <= 2 * _RADIUS:
        return h("circle", cx=f"{x:.0f}", cy=f"{y:.0f}", r=_RADIUS, **style)
    corner = {"x": f"{x - width / 2:.0f}", "y": f"{y - _RADIUS:.0f}"}
    return h("rect", **corner, width=f"{width:.0f}", height=2 * _RADIUS, rx=6, **style)
