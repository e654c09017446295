"""Leaves a still picture in the notebook for each widget on show that is or holds a panel.

The picture is an output of its own, just before the widget's. As a part of the widget's, JupyterLab would
pass it over in a trusted notebook, and each update would make a new view. While the panel runs, its script
hides the picture.
"""

import os
from collections.abc import Iterator
from typing import Any

import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython
from ipywidgets.widgets.widget import _instances
from markupsafe import Markup

from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.still import as_text, side_by_side, still

VIEW = "application/vnd.jupyter.widget-view+json"
_FOLLOWED = ["_drawn", "children", "selected_index", "titles", "outputs", "value"]
_FRAME = (
    "max-width:66em;padding:0.5em 1em;border:1px solid rgba(140,130,160,0.5);border-radius:12px;overflow:auto"
)
# In a reopened notebook the next output would say "Loading widget..." or "model not found".
_WITHOUT_DEAD_WIDGET = Markup(
    ".jp-OutputArea-child:has(wizardprob-still) + * > .lm-Panel.jp-OutputArea-output:not(:has(*))"
    "{display:none}"
)

_stills: dict[ipywidgets.Widget, "Still"] = {}
_captured: dict[ipywidgets.Output, list[ipywidgets.Widget]] = {}  # until the browser has reported them


class Pictured(traitlets.HasTraits):
    """A widget that can give a still picture of itself. It sets `_drawn` whenever that may have changed."""

    _drawn = traitlets.Unicode()

    def still_picture(self) -> Markup:
        """What a saved notebook keeps of it."""
        raise NotImplementedError


def picture_of(widget: ipywidgets.Widget) -> Markup:
    """The picture of what a widget has in sight. Shut tabs and folds stay shut."""
    if widget.comm is None or _is_hidden(widget):
        return Markup()
    match widget:
        case Pictured():
            return h("div", widget.still_picture(), style=_FRAME)
        case ipywidgets.Tab() | ipywidgets.Accordion() | ipywidgets.Stack():
            return _selection(widget)
        case ipywidgets.VBox() | ipywidgets.Output():
            return join(map(picture_of, _children(widget)))
        case ipywidgets.Box():
            return side_by_side([picture_of(child) for child in widget.children])
        case ipywidgets.HTML():
            return h("div", still(widget.value))
        case ipywidgets.Label():
            return h("p", widget.value)
    return _control(widget)


def bundle_of(widget: ipywidgets.Widget) -> dict[str, str]:
    """A widget's picture by its media types."""
    picture = picture_of(widget)
    return {"text/html": str(picture), "text/plain": as_text(picture)}


def _is_hidden(widget: ipywidgets.Widget) -> bool:
    layout = getattr(widget, "layout", None)
    return isinstance(layout, ipywidgets.Layout) and (
        layout.display == "none" or layout.visibility == "hidden"
    )


def _selection(box: Any) -> Markup:
    index = box.selected_index
    titles = [h("b", title) if n == index else title for n, title in enumerate(box.titles) if title]
    heading = titles and not isinstance(box, ipywidgets.Stack) and h("p", Markup(" · ").join(titles))
    return join(heading, [picture_of(child) for n, child in enumerate(box.children) if n == index])


def _control(widget: Any) -> Markup:
    """A slider's number or a list's choice. Typed text is left out, since it may be a password."""
    value = getattr(widget, "value", None)
    shown = getattr(widget, "label", value if isinstance(value, int | float) else None)
    if not isinstance(widget, ipywidgets.ValueWidget) or not isinstance(shown, str | int | float):
        return Markup()
    return h("p", getattr(widget, "description", ""), " ", h("b", str(shown)))


def _children(widget: ipywidgets.Widget) -> list[ipywidgets.Widget]:
    if isinstance(widget, ipywidgets.Box):
        return list(widget.children)
    if not isinstance(widget, ipywidgets.Output):
        return []
    ids = [output.get("data", {}).get(VIEW, {}).get("model_id") for output in widget.outputs]
    return _captured.get(widget) or [_instances[each] for each in ids if each in _instances]


def _family(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    yield widget
    for child in _children(widget):
        yield from _family(child)


class Still:
    """The picture of one widget, in every cell that shows it."""

    def __init__(self, widget: ipywidgets.Widget) -> None:
        self.widget, self.id = widget, f"wizardprob-{widget.model_id}"
        self.published: dict[str, str] | None = None

    @property
    def panels(self) -> list[Any]:
        """The open panels that the widget is or holds."""
        return [each for each in _family(self.widget) if each.comm is not None and isinstance(each, Pictured)]

    def publish(self) -> None:
        """Add the picture to the running cell's outputs."""
        self.published = self._bundle()
        self._send(is_update=False)

    def follow(self, _change: object = None) -> None:
        """Bring the picture up to date wherever it stands."""
        if self.published is not None and (bundle := self._bundle()) != self.published:
            self.published = bundle
            self._send(is_update=True)

    def _send(self, is_update: bool) -> None:
        shell: Any = get_ipython()
        shell.display_pub.publish(self.published, {}, transient={"display_id": self.id}, update=is_update)

    def _bundle(self) -> dict[str, str]:
        for member in _family(self.widget):
            member.observe(self.follow, _FOLLOWED)
        is_within_another = any(self.widget in _children(each) for each in _outputs_on_show())
        if is_within_another or not self.panels:
            return {"text/html": "", "text/plain": ""}
        bundle = bundle_of(self.widget)
        names = " ".join(panel.model_id for panel in self.panels)
        picture = h("wizardprob-still", Markup(bundle["text/html"]), data_of=names)
        return bundle | {"text/html": str(join(picture, h("style", _WITHOUT_DEAD_WIDGET)))}


def _outputs_on_show() -> Iterator[ipywidgets.Output]:
    return (each for shown in list(_stills) for each in _family(shown) if isinstance(each, ipywidgets.Output))


def _show(widget: Any) -> Any:
    """IPython calls this for the output of a panel or a container."""
    if widget.comm is None:
        return None
    usual = widget._repr_mimebundle_()
    capturing = [each for each in _instances.values() if isinstance(each, ipywidgets.Output) and each.msg_id]
    if capturing:
        _capture(capturing[-1], widget)
        return usual
    picture = _stills.setdefault(widget, Still(widget))
    if not picture.panels:
        return usual
    picture.publish()
    data, metadata = usual if isinstance(usual, tuple) else (usual, {})
    return {VIEW: data[VIEW], "text/plain": ""}, metadata


def _capture(output: ipywidgets.Output, widget: ipywidgets.Widget) -> None:
    _captured.setdefault(output, []).append(widget)
    output.observe(_forget_captured, "outputs")


def _forget_captured(change: Any) -> None:
    _captured.pop(change.owner, None)


def _after_cell(_result: object) -> None:
    """A container may have got its first panel only after it was shown."""
    for widget, picture in list(_stills.items()):
        if picture.published is None and picture.panels:
            picture.publish()
        picture.follow()
        if widget.comm is None:
            del _stills[widget]


def leave_stills() -> None:
    """Switch the pictures on for this kernel. Voilà saves no notebook, and so needs none."""
    shell: Any = get_ipython()
    if hasattr(shell, "kernel") and "VOILA_REQUEST_URL" not in os.environ:
        for kind in (Pictured, ipywidgets.Box, ipywidgets.Output):
            shell.display_formatter.mimebundle_formatter.for_type(kind, _show)
        shell.events.register("post_run_cell", _after_cell)
