"""What the single round and the explorer ask first: role, predictions, joker colour, policy and card."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from markupsafe import Markup

from wizardprob.cards import Card, Deck, find_card, load_deck
from wizardprob.exact.odds import Odds
from wizardprob.exact.strategies import DEFAULT_POLICY, POLICIES, OwnPolicy, Policy, parse_policy, policy_name
from wizardprob.faces import COLOURS, Colour, Face, parse_colour
from wizardprob.rules import PLAIN, Prediction, Rules, parse_prediction
from wizardprob.support.language import _
from wizardprob.support.records import UNSAVED, StoredAs, read, write
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_button, cell_grid, cell_name, face_name
from wizardprob.views.kit.markup import h, join
from wizardprob.views.odds.outlook import in_cell

OWN = "own"  # what a list of policies sends for the user's function

Cell = Annotated[Prediction, StoredAs(str, parse_prediction, lambda cell: cell.key)]
# A function is never stored.
NamedPolicy = Annotated[Policy, StoredAs(str, parse_policy, lambda p: DEFAULT_POLICY if callable(p) else p)]


@dataclass(frozen=True)
class OddsChoices:
    """Every control sends the action `choose`, with a value such as 'cell:red 3'."""

    rider: bool = False
    cell: Cell = Prediction(Face.RED, 3)  # noqa: RUF009
    seer_cell: Cell = Prediction(Face.BLUE, 4)  # noqa: RUF009
    picking_seer: bool = False  # whether the next tap on the sheet is the Seer's prediction
    joker: Annotated[Colour, StoredAs(str, parse_colour, str)] | None = None  # None is the Seer's best
    policy: NamedPolicy = DEFAULT_POLICY
    card: Annotated[Card, StoredAs(Deck, lambda deck: deck[0], lambda card: (card,))] | None = None
    own: Annotated[OwnPolicy | None, UNSAVED] = None  # stays in the list while a named policy is chosen

    @property
    def rules(self) -> Rules:
        """The rules under the chosen card."""
        return self.card.rules if self.card else PLAIN

    def data(self) -> Any:
        """The choices as JSON data."""
        return write(self)

    def restored(self, data: object) -> "OddsChoices":
        """The choices that `data` has described, with the function that these have."""
        stored = read(OddsChoices, data, own=self.own)
        return replace(stored, policy=self.policy) if callable(self.policy) else stored

    def with_policy(self, policy: Policy) -> "OddsChoices":
        """The choices with a policy by its name, or with the user's function."""
        chosen = self.own if self.own and policy == OWN else parse_policy(policy)
        return replace(self, policy=chosen, own=chosen if callable(chosen) else self.own)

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
                return self.with_policy(value)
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


def what_it_does(policy: Policy) -> str:
    """The words that follow 'the Seer'."""
    if isinstance(policy, str):
        return _(POLICIES[policy])
    return _("follows your own policy") + f" ({policy_name(policy)})"


def policy_select(policy: Policy, do: str, prefix: str = "", own: OwnPolicy | None = None) -> Markup:
    """What the odds assume of the Seer. `own` is the user's function, if there is one."""
    offered: dict[str, Policy] = {name: name for name in POLICIES} | ({OWN: own} if own else {})
    options = {prefix + key: what_it_does(each) for key, each in offered.items()}
    chosen = prefix + (policy if isinstance(policy, str) else OWN)
    return c.select(_("The odds assume that the Seer …"), "policy", options, chosen, do=do)


def policy_and_card(choices: OddsChoices) -> Markup:
    """The two settings that most people leave alone."""
    cards = {"card:": _("No card")} | {f"card:{card.name}": str(card) for card in load_deck()}
    chosen = f"card:{choices.card.name if choices.card else ''}"
    card = c.select(_("Expert card"), "card", cards, chosen, do="choose")
    return join(policy_select(choices.policy, "choose", "policy:", choices.own), card)
