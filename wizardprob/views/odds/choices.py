"""What the single round and the explorer ask first: role, predictions, joker colour, policy and card."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from wizardprob.cards import Card, deck_from_data, deck_to_data, find_card, load_deck
from wizardprob.exact.odds import Odds
from wizardprob.exact.policies import DEFAULT_POLICY, POLICIES, parse_policy
from wizardprob.faces import COLOURS, Colour, Face, parse_colour
from wizardprob.rules import PLAIN, Prediction, Rules, parse_prediction
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_button, cell_grid, cell_name, face_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds.outlook import in_cell


@dataclass(frozen=True)
class OddsChoices:
    """Every control sends the action `choose`, with a value such as 'cell:red 3'."""

    rider: bool = False
    cell: Prediction = Prediction(Face.RED, 3)  # noqa: RUF009
    seer_cell: Prediction = Prediction(Face.BLUE, 4)  # noqa: RUF009
    picking_seer: bool = False  # whether the next tap on the sheet is the Seer's prediction
    joker: Colour | None = None  # None is the Seer's best
    policy: str = DEFAULT_POLICY
    card: Card | None = None

    @property
    def rules(self) -> Rules:
        """The rules under the chosen card."""
        return self.card.rules if self.card else PLAIN

    def data(self) -> dict[str, Any]:
        """The choices as JSON data."""
        card = self.card and deck_to_data((self.card,))
        return vars(self) | {"cell": self.cell.key, "seer_cell": self.seer_cell.key, "card": card}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "OddsChoices":
        """The choices that `data` has described."""
        return cls(
            rider=bool(data["rider"]),
            cell=parse_prediction(data["cell"]),
            seer_cell=parse_prediction(data["seer_cell"]),
            picking_seer=bool(data["picking_seer"]),
            joker=parse_colour(data["joker"]) if data["joker"] else None,
            policy=str(parse_policy(data["policy"])),
            card=deck_from_data(data["card"])[0] if data["card"] else None,
        )

    def changed(self, choice: str) -> "OddsChoices":
        """The choices after a tap."""
        what, _colon, value = choice.rpartition(":")
        match what:
            case "role":
                return replace(self, rider=value == "rider", picking_seer=value == "rider", joker=None)
            case "picking":
                return replace(self, picking_seer=value == "seer")
            case "joker":
                return replace(self, joker=parse_colour(value))
            case "policy":
                return replace(self, policy=str(parse_policy(value)))
            case "card":
                return replace(self, card=find_card(value) if value else None)
        return self._predicting(parse_prediction(value))

    def _predicting(self, cell: Prediction) -> "OddsChoices":
        """Two players cannot share a cell, so a tap on the other's cell swaps the two."""
        if self.picking_seer:
            mine = self.seer_cell if cell == self.cell else self.cell
            return replace(self, seer_cell=cell, cell=mine, picking_seer=False, joker=None)
        seers = self.cell if cell == self.seer_cell else self.seer_cell
        return replace(self, cell=cell, seer_cell=seers, joker=self.joker if self.rider else None)


def predictions(choices: OddsChoices, odds: Iterable[Odds] = ()) -> Markup:
    """The role and the sheet to tap on, with the odds of its cells if they are given."""
    roles = {"role:seer": _("I am the Seer"), "role:rider": _("Other player")}
    whose = {
        "picking:seer": join(_("Seer:"), " ", cell_name(choices.seer_cell)),
        "picking:mine": join(_("Me:"), " ", cell_name(choices.cell)),
    }
    label = _("Tap the Seer's prediction") if choices.picking_seer else _("Tap your prediction")

    figures = {row.prediction: [in_cell(row)] for row in odds}
    legend = _("Each cell: the chance of exactly that number, and expected points.")

    def cell(cell: Prediction) -> Markup:
        if choices.rider and cell == choices.seer_cell:
            return cell_button(
                cell, "choose", h("small", _("Seer")), data_seer=True, disabled=not choices.picking_seer
            )
        return cell_button(cell, "choose", *figures.get(cell, ()), aria_pressed=cell == choices.cell)

    return join(
        c.choice(_("Role"), "choose", roles, "role:rider" if choices.rider else "role:seer", bare=True),
        choices.rider
        and c.tabs(label, "choose", whose, "picking:seer" if choices.picking_seer else "picking:mine"),
        h(
            "div.wp-field.wp-odds" if figures else "div.wp-field.wp-picker",
            h("span.wp-label", label),
            cell_grid(label, cell),
        ),
        c.fine_print(legend) if figures else None,
    )


def joker_choice(choices: OddsChoices, joker: Colour | None) -> Markup | None:
    """The joker colour, with the one in force marked."""
    if not choices.rules.has_joker_colour:
        return None
    options = {f"joker:{colour}": face_name(colour) for colour in COLOURS}
    return h("div.wp-jokers", c.choice(_("Wizards count as"), "choose", options, f"joker:{joker}"))


def policy_select(policy: str, do: str, prefix: str = "") -> Markup:
    """What the odds assume of the Seer."""
    options = {prefix + name: _(does) for name, does in POLICIES.items()}
    return c.select(_("The odds assume that the Seer …"), "policy", options, prefix + policy, do=do)


def policy_and_card(choices: OddsChoices) -> Markup:
    """The two settings that most people leave alone."""
    cards = {"card:": _("No card")} | {f"card:{card.name}": str(card) for card in load_deck()}
    chosen = f"card:{choices.card.name if choices.card else ''}"
    card = c.select(_("Expert card"), "card", cards, chosen, do="choose")
    return join(policy_select(choices.policy, "choose", "policy:"), card)
