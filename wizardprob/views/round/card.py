"""A round's expert card."""

from markupsafe import Markup

from wizardprob.cards import Card
from wizardprob.views.kit.markup import h


def card_note(card: Card | None) -> Markup | None:
    """The card's name and what it changes. Its own text, if it has one, is a tap away."""
    if card is None:
        return None
    words = h("strong", f"{card}: "), card.effect
    if not card.text:
        return h("p.wp-card", words)
    return h("details.wp-card", h("summary", words), h("p", card.text), data_key=f"card {card.name}")
