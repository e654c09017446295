"""Traits that show a panel's state to a notebook, to be read, set, linked and observed."""

from collections.abc import Callable
from typing import Any

import traitlets

from wizardprob.cards import Card
from wizardprob.hosts.jupyter.widget import PanelWidget
from wizardprob.support.language import InputError
from wizardprob.views.kit.messages import Event, Reply


class RefusedValue(InputError, traitlets.TraitError):
    """Both our error and that of traitlets, since a caller may expect either."""


class PanelTrait(traitlets.TraitType[Any, Any]):
    """The panel holds the value. `read` gets it, and `write`, if there is one, changes the panel."""

    def __init__(
        self, help: str, read: Callable[[Any], object], write: Callable[[Any, Any], None] | None = None
    ) -> None:
        super().__init__(None, allow_none=True, read_only=write is None, help=help)
        self.read, self.write = read, write

    def __set__(self, widget: Any, value: Any) -> None:
        if not (write := self.write):
            raise traitlets.TraitError(f'The "{self.name}" trait is read-only.')
        try:
            is_new = not _is_same(value, self.read(widget.panel))
            # Also a value that stays is the program's choice, which a stored screen must not replace.
            widget.panel.change(lambda: write(widget.panel, value) if is_new else None)
        except InputError as error:
            raise RefusedValue(str(error)) from None


def action(name: str, prefix: str = "") -> Callable[[Any, Any], None]:
    """A `write` that does what a tap with the value would do. None is sent as no text."""

    def write(panel: Any, value: Any) -> None:
        getattr(panel, f"do_{name}")(Event(prefix + _as_text(value)))

    return write


def _as_text(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    if isinstance(value, Card):
        return value.name
    return "" if value is None else str(value)


def _is_same(new: Any, old: Any) -> bool:
    """Odds are made anew for each picture, so they are compared by what they answer."""
    if hasattr(new, "question") and hasattr(old, "question"):
        return bool((new.prediction, new.question) == (old.prediction, old.question))
    return bool(new == old)


class WidgetWithTraits(PanelWidget):
    """A panel whose traits follow it. Observers are called once all of them are up to date."""

    lang = PanelTrait("The language's code.", lambda panel: panel.lang, action("language"))

    def __init__(self, panel: Any, **values: object) -> None:
        super().__init__(panel)
        self._follow_panel()
        for name, value in values.items():
            if value is not None:
                setattr(self, name, value)

    def _pass_on(self, reply: Reply) -> None:
        super()._pass_on(reply)
        self._follow_panel()

    def _follow_panel(self) -> None:
        with self.hold_trait_notifications():
            for name, trait in self.traits().items():
                if isinstance(trait, PanelTrait):
                    value = trait.read(self.panel)
                    if not _is_same(value, getattr(self, name)):
                        self.set_trait(name, value)
