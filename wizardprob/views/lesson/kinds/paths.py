"""The two kinds of answer that are tapped: a tree that grows, and a collection of paths."""

from collections.abc import Collection

from markupsafe import Markup

from wizardprob.classroom.lessons.path_tasks import OTHER, RED, CollectPaths, GrowTree, in_words, labels
from wizardprob.classroom.marking import Branch
from wizardprob.support.language import InputError, _
from wizardprob.views.drawings.labelled_tree import TAPPED, Place, Sizes, planned
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.kinds.base import KindView, Tapped
from wizardprob.views.lesson.kinds.diagrams import scrolling_diagram
from wizardprob.views.lesson.kinds.trees import TreeView


class GrowingTreeView(KindView[GrowTree]):
    """The tree so far. Each node is a button that forks it there, or cuts it back."""

    def form(self, label: str, value: object, text: str = "", checked: str = "") -> Markup:
        tries = self.exercise.tries
        forks = {path for path in text.split() if len(path) <= tries}
        plan = planned(_branches(forks), Sizes(node=(TAPPED, TAPPED + 6)))

        def button(place: Place) -> Markup:
            path = "".join((RED, OTHER)[turn] for turn in place)
            sign, action = ("−", "cut") if path in forks else ("+", "fork")
            return c.button(
                [h("small", labels()[path[-1]]), sign],
                "tap",
                f"{value} {action} {path}",
                aria_label=_("Throw again after: {path}", path=in_words(path)),
                aria_pressed=path in forks,
                disabled=len(path) > tries,
            )

        done = c.button(_("The tree is complete"), "check", value, kind="primary")
        buttons = [(box, button(place)) for place, box in plan.nodes.items()]
        tree = plan.covered(plan.svg(None, _(TreeView.title)), buttons)
        return join(scrolling_diagram(TreeView.title, tree), c.row(done))

    def after_tap(self, text: str, tap: str) -> Tapped:
        action, path = tap.split()
        if action == "fork":
            return Tapped(" ".join(sorted({*text.split(), path})))
        return Tapped(" ".join(fork for fork in text.split() if not fork.startswith(path)))

    def solution(self) -> Markup:
        """It lacks the tree, since the next step is to label that."""
        return join(self.explanation())


class PathsView(KindView[CollectPaths]):
    """A row of dice on which a path is laid, and the paths that have been added."""

    def form(self, label: str, value: object, text: str = "", checked: str = "") -> Markup:
        dice = [
            h(
                "button.wp-path-die",
                place + 1,
                type="button",
                data_do="tap",
                data_value=f"{value} {place}",
                aria_pressed=letter == RED,
                aria_label=_("Die {number} is red", number=place + 1),
            )
            for place, letter in enumerate(self._path)
        ]
        add = c.button(_("Add this path"), "tap", f"{value} add", once=True)
        done = c.button(_("I have them all"), "check", value, kind="primary", disabled=not text)
        return join(h("div.wp-path-dice", dice), c.row(add), _collected(text), c.row(done))

    def after_tap(self, text: str, tap: str) -> Tapped:
        if tap != "add":
            letters, place = list(self._path), int(tap)
            letters[place] = OTHER if letters[place] == RED else RED
            return Tapped(text, "".join(letters) if RED in letters else "")
        if self._path.count(RED) != self.exercise.reds:
            raise InputError(_("Tap the dice until exactly {k} are red.", k=self.exercise.reds))
        if self._path in text.split():
            raise InputError(_("You have that path already."))
        return Tapped(f"{text} {self._path}".strip())

    def solution(self) -> Markup:
        return join(_collected(self.exercise.answer_text), self.explanation())

    @property
    def _path(self) -> str:
        return self.in_hand or OTHER * self.exercise.dice


def _branches(forks: Collection[str], path: str = "") -> list[Branch]:
    chances = {RED: "1/6", OTHER: "5/6"}
    return [
        Branch(label, chances[letter], _branches(forks, path + letter) if path + letter in forks else ())
        for letter, label in labels().items()
    ]


def _collected(text: str) -> Markup:
    """The paths, numbered, each as a row of small dice."""

    def drawn(path: str) -> Markup:
        dice = [h("span", "R" if letter == RED else "·", data_red=letter == RED) for letter in path]
        return h("li", h("span.wp-path", dice, role="img", aria_label=in_words(path)))

    return h("ol.wp-paths", [drawn(path) for path in text.split()])
