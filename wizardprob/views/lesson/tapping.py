"""The two tasks that are built by tapping: a tree that grows, and a collection of paths."""

from collections.abc import Collection

from markupsafe import Markup

from wizardprob.classroom.marking import Branch, TreeExercise
from wizardprob.classroom.marking.diagrams import DiagramNumber
from wizardprob.content.building import OTHER, RED, CollectPaths, GrowTree
from wizardprob.support.language import InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.lesson.diagrams import diagram


def _labels() -> dict[str, str]:
    return {RED: _("red"), OTHER: _("not red")}


def _in_words(path: str) -> str:
    return " → ".join(_labels().get(letter, "?") for letter in path)


def _branches(forks: Collection[str], path: str = "") -> list[Branch]:
    chances = {RED: "1/6", OTHER: "5/6"}
    return [
        Branch(label, chances[letter], _branches(forks, path + letter) if path + letter in forks else ())
        for letter, label in _labels().items()
    ]


def growing_tree(task: GrowTree, name: str, text: str) -> Markup:
    """The tree so far. The button at the end of each branch forks it there, or cuts it back."""
    forks = {path for path in text.split() if len(path) <= task.tries}
    tree = TreeExercise("", "", _branches(forks), paths=False)
    paths = ["".join((RED, OTHER)[turn] for turn in place) for place in tree.entries]

    def button(index: int, _entry: DiagramNumber) -> Markup:
        path = paths[index]
        label = _("Throw again after: {path}", path=_in_words(path))
        return c.button(
            "−" if path in forks else "+",
            "cut" if path in forks else "fork",
            f"{name} {path}",
            aria_label=label,
            aria_pressed=path in forks,
            disabled=len(path) > task.tries,
        )

    return diagram(tree, button)


def with_fork(text: str, path: str) -> str:
    """The tree after it has forked at the end of a path."""
    return " ".join(sorted({*text.split(), path}))


def without_fork(text: str, path: str) -> str:
    """The tree without all that grew from the end of a path."""
    return " ".join(fork for fork in text.split() if not fork.startswith(path))


def path_collector(task: CollectPaths, name: str, reds: Collection[int]) -> list[Markup]:
    """A die for each place, of which `reds` are red, and a button that adds this path."""
    dice = [
        h(
            "button.wp-path-die",
            place + 1,
            type="button",
            data_do="turn",
            data_value=place,
            aria_pressed=place in reds,
            aria_label=_("Die {number} is red", number=place + 1),
        )
        for place in range(task.dice)
    ]
    return [h("div.wp-path-dice", dice), c.row(c.button(_("Add this path"), "add_path", name, once=True))]


def with_path(task: CollectPaths, text: str, reds: Collection[int]) -> str:
    """The collection with one more path. One that does not fit, or is there already, is refused."""
    path = "".join(RED if place in reds else OTHER for place in range(task.dice))
    if path.count(RED) != task.reds:
        raise InputError(_("Tap the dice until exactly {k} are red.", k=task.reds))
    if path in text.split():
        raise InputError(_("You have that path already."))
    return f"{text} {path}".strip()


def collected(text: str) -> Markup:
    """The paths, numbered, each as a row of small dice."""

    def drawn(path: str) -> Markup:
        dice = [h("span", "R" if letter == RED else "", data_red=letter == RED) for letter in path]
        return h("li", h("span.wp-path", dice, role="img", aria_label=_in_words(path)))

    return h("ol.wp-paths", [drawn(path) for path in text.split()])
