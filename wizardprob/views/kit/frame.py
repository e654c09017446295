"""What stands round a panel's content."""

from markupsafe import Markup

from wizardprob.support.language import LANGUAGE_NAMES, _, current_language
from wizardprob.views.kit.markup import h


def panel_header(title: str, switchable: bool) -> Markup | None:
    """The heading and the language switch, if there is either."""
    parts = [h("h2", title) if title else None, _language_switch() if switchable else None]
    return h("div.wp-header", parts) if any(parts) else None


def _language_switch() -> Markup:
    buttons = [
        h(
            "button",
            code.upper(),
            type="button",
            lang=code,
            data_do="language",
            data_value=code,
            aria_label=f"{code.upper()}: {name}",
            aria_pressed=code == current_language(),
        )
        for code, name in LANGUAGE_NAMES.items()
    ]
    return h("div.wp-languages", buttons, role="group", aria_label=_("Language"))
