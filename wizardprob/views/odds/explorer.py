"""The odds page: every prediction at a glance, and one of them in depth."""

from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from wizardprob.cards import MAX_DECK_BYTES, Deck, find_card, load_deck, parse_deck, under_card
from wizardprob.exact.lineup import LineUp, line_up
from wizardprob.exact.odds import RiderOdds, SeerOdds, answer
from wizardprob.exact.question import Circumstances, Question, ask
from wizardprob.exact.strategies import POLICIES, Policy, parse_policy
from wizardprob.exact.table import OddsTable, round_worth
from wizardprob.faces import COLOURS, FACES, Face, parse_colour, parse_face
from wizardprob.rules import CELLS, FOOL_CELLS, MAX_PLAYERS, PLAIN, Prediction, parse_prediction
from wizardprob.support.figures import percent
from wizardprob.support.language import _
from wizardprob.support.records import read, write
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_name, dice_entry, entered, face_name
from wizardprob.views.kit.figures import figures, points
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import Event, Panel
from wizardprob.views.kit.scripts import static
from wizardprob.views.odds import pictures as views
from wizardprob.views.odds import together
from wizardprob.views.odds.choices import Cell, NamedPolicy, OddsChoices, policy_select, what_it_does
from wizardprob.views.odds.outlook import plain_assumptions

_MINUS_ENTRIES = range(13)
_DRAWN_FROM = (
    *("choices", "deck", "fools_used", "largest_minus", "first_throw"),
    *("by_points", "tab", "relation", "rival", "face", "others", "_own_tables"),
)
_line_up = lru_cache(maxsize=4)(line_up)


@dataclass(frozen=True)
class _Screen:
    """What a browser keeps of the page."""

    choices: Any
    deck: list[Deck] | None  # each card on its own; None for the usual deck
    round: tuple[list[int], int, tuple[Face, ...]]
    shown: tuple[bool, str, Face | None, str, NamedPolicy]
    others: list[Cell]


def _policy_title(policy: Policy) -> str:
    does = what_it_does(policy)
    return does[0].upper() + does[1:]


def _downloads(do: str) -> Markup:
    kinds = {"csv": _("Download as CSV"), "xlsx": _("Download for Excel")}
    return c.row([c.button(label, do, kind, kind="quiet") for kind, label in kinds.items()])


class OddsPage(Panel):
    """The sheet as a heat map, beside the chosen cell's dice, policies, cards and working."""

    css = static("odds.css")
    name = "odds"

    def __init__(self, lang: str | None = None) -> None:
        self.choices = OddsChoices()
        self.deck = load_deck()
        self.fools_used: frozenset[int] = frozenset()
        self.largest_minus = 0
        self.first_throw: tuple[Face, ...] = ()
        self.by_points = False
        self.tab, self.relation, self.rival = "throws", "exactly", "keep-matches"
        self.face: Face | None = None  # None shows the count that decides
        self.others = [Prediction(Face.BLUE, 1)]  # the further players of "Who hits together"
        self._own_tables: deque[OddsTable] = deque(maxlen=4)
        super().__init__(lang)

    def take_policy(self, policy: Policy) -> None:
        """Choose a policy by its name, or the user's function. A faulty function is refused at once."""
        choices = self.choices.with_policy(policy)
        if callable(choices.policy) and self._has_first_throw:
            self._table(self._question({"policy": choices.policy}))
        self.choices = choices

    def _given(self) -> Circumstances:
        choices = self.choices
        return {
            "joker": choices.joker,
            "policy": choices.policy,
            "card": choices.card,
            "fools_used": self.fools_used,
            "largest_minus": choices.rules.regained(self.largest_minus),
            "dice": self.first_throw if choices.rules.late_prediction else None,
        }

    def _question(self, changes: Circumstances | None = None) -> Question:
        return ask(self.choices.seer_cell if self.choices.rider else None, self._given() | (changes or {}))

    def _table(self, question: Question) -> OddsTable:
        """The engine keeps nothing of a user's function, so the page does, or each tap would run it anew."""
        if isinstance(question.policy, str):
            return OddsTable(CELLS, question)
        for table in self._own_tables:
            if table.question == question:
                return table
        self._own_tables.append(OddsTable(CELLS, question))
        return self._own_tables[-1]

    def _odds(self, changes: Circumstances | None = None) -> SeerOdds | RiderOdds:
        question = self._question(changes)
        if isinstance(question.policy, str):
            return answer(self.choices.cell, question)
        return next(row for row in self._table(question) if row.prediction == self.choices.cell)

    @property
    def _has_first_throw(self) -> bool:
        """Whether it was tapped in, if a card asks for that."""
        rules = self.choices.rules
        return not rules.late_prediction or len(self.first_throw) == rules.dice

    @property
    def odds(self) -> SeerOdds | RiderOdds | None:
        """The odds of the chosen cell; None while a card waits for the first throw."""
        return self._odds() if self._has_first_throw else None

    def title(self) -> str:
        return _("Explore")

    def __getstate__(self) -> dict[str, object]:
        """What another process needs in order to draw the page."""
        return {name: getattr(self, name) for name in _DRAWN_FROM}

    def render(self) -> Markup:
        return under_card(self.choices.card, self._content)

    def _content(self) -> Markup:
        odds = self.odds
        tabs = {
            "throws": _("Throws"),
            "policies": _("Policies"),
            "cards": _("Cards"),
            "together": _("Together"),
            "working": _("Working"),
        }
        detail = {
            "throws": self._throws,
            "policies": self._policies,
            "together": self._together,
            "working": self._working,
        }.get(self.tab)
        waiting = c.note(_("With this card, tap in the first throw under Cards to see the odds."))
        return c.columns(
            c.stack(self._situation(), self._sheet(odds) if odds else waiting, self._settings()),
            c.stack(
                h("div.wp-depth", c.tabs(_("In depth"), "tab", tabs, self.tab)),
                self._cards(odds) if not detail else detail(odds) if odds else waiting,
            ),
        )

    def _situation(self) -> Markup:
        choices = self.choices
        roles = {"role:seer": _("I am the Seer"), "role:rider": _("Other player")}
        seers = {cell.key: str(cell) for cell in CELLS}
        jokers = {"": _("the Seer's best"), **{colour.value: colour.label for colour in COLOURS}}
        return join(
            c.choice(_("Role"), "choose", roles, "role:rider" if choices.rider else "role:seer", bare=True),
            c.row(
                choices.rider
                and c.select(_("The Seer's prediction"), "seer", seers, choices.seer_cell.key, do="seer"),
                choices.rules.has_joker_colour
                and c.select(_("Wizards count as"), "joker", jokers, choices.joker or "", do="joker"),
            ),
        )

    def _sheet(self, odds: SeerOdds | RiderOdds) -> Markup:
        shades = {"hit": _("Chance of an exact hit"), "points": _("Expected points")}
        return join(
            c.choice(_("Shade by"), "shade", shades, "points" if self.by_points else "hit", bare=True),
            views.heat_map(self._table(odds.question), self.by_points, odds.prediction),
            h("h3", cell_name(odds.prediction)),
            views.two_figures(odds, "chosen"),
            isinstance(odds, RiderOdds) and len(odds.jokers) > 1 and self._cases(odds),
            c.fine_print(plain_assumptions(odds)),
        )

    def _cases(self, odds: RiderOdds) -> Markup:
        cases = [
            join(h("p", _("Wizards count as {colour}.", colour=joker.label)), views.two_figures(case, joker))
            for joker, case in odds.cases.items()
            if joker
        ]
        return c.details(_("Each joker colour on its own"), cases, key="cases")

    def _settings(self) -> Markup:
        used = [c.checkbox(n, f"fool{n}", n in self.fools_used, do="fools") for n in FOOL_CELLS]
        label = _("Fool cells that you have used")
        return join(
            policy_select(self.choices.policy, "choose", "policy:", self.choices.own),
            h("div.wp-field", h("span.wp-label", label), c.row(used), role="group", aria_label=label),
        )

    def _throws(self, odds: SeerOdds | RiderOdds) -> Markup:
        faces = {"": views.count_name(odds), **{face.value: face_name(face) for face in FACES}}
        return join(
            h("div.wp-faces", c.choice(_("Face"), "face", faces, self.face or "", bare=True)),
            views.throw_by_throw(odds, self.face, self.relation),
            _downloads("export"),
        )

    def _players(self) -> tuple[list[Prediction], list[Prediction]]:
        """The Seer's and the player's predictions, and those of the others that differ from them."""
        choices = self.choices
        fixed = [choices.seer_cell, choices.cell] if choices.rider else [choices.cell]
        return fixed, [cell for cell in self.others if cell not in fixed][: MAX_PLAYERS - len(fixed)]

    def _line_up(self) -> LineUp:
        choices, (fixed, others) = self.choices, self._players()
        cells = [*fixed, *others]
        return (line_up if callable(choices.policy) else _line_up)(
            tuple(cells),
            joker=choices.joker,
            policy=choices.policy,
            card=choices.card,
            dice=self.first_throw if choices.rules.late_prediction else None,
            fools_used=tuple(self.fools_used if cell == choices.cell else () for cell in cells),
            largest_minus=tuple(
                choices.rules.regained(self.largest_minus) if cell == choices.cell else 0 for cell in cells
            ),
        )

    def _together(self, _odds: SeerOdds | RiderOdds) -> Markup:
        fixed, others = self._players()
        return join(
            h("h3", _("Who hits together")),
            h("p", _("All players share the dice, so their hits depend on each other.")),
            together.others_chooser(fixed, others),
            [together.joint_hits(self._line_up()), _downloads("export_hits")]
            if others or fixed[1:]
            else None,
        )

    def _policies(self, odds: SeerOdds | RiderOdds) -> Markup:
        mine = self.choices.policy
        others = {name: _(does) for name, does in POLICIES.items() if name != mine}
        rival = self.rival if self.rival in others else next(iter(others))
        return join(
            c.select(_("Compare with a Seer who …"), "rival", others, rival, do="rival"),
            views.side_by_side(
                (_policy_title(mine), odds), (_policy_title(rival), self._odds({"policy": rival}))
            ),
        )

    def _cards(self, odds: SeerOdds | RiderOdds | None) -> Markup:
        card, rules = self.choices.card, self.choices.rules
        names = {"": _("No card")} | {card.name: str(card) for card in self.deck}
        chooser = c.row(
            c.select(_("Expert card"), "card", names, card.name if card else "", do="card"),
            c.upload(_("Upload a deck (TOML)"), "deck", limit=MAX_DECK_BYTES),
        )
        if not card:
            return join(chooser, h("p", _("Choose a card to see what it changes against the plain round.")))
        minus = {n: str(-n) for n in _MINUS_ENTRIES}
        plain = self._odds({"card": None, "dice": None})
        return join(
            chooser,
            c.note(h("b", card.effect), " ", card.text),
            rules.strike_out
            and c.select(_("Your largest minus entry"), "minus", minus, self.largest_minus, do="minus"),
            rules.late_prediction and dice_entry(self.first_throw, rules.dice, "enter"),
            odds and views.side_by_side((_("Plain round"), plain), (_("With the card"), odds)),
            h("h3", _("What the round is worth to a Seer with an empty sheet")),
            figures(
                points(round_worth(PLAIN), _("Plain round")),
                points(round_worth(rules, self.largest_minus), _("With the card")),
            ),
            c.fine_print(_("Expected points with the best prediction, joker colour and keeps.")),
        )

    def _working(self, odds: SeerOdds | RiderOdds) -> Markup:
        from wizardprob.exact.working import working

        steps = [h("h3", _("Chance of an exact hit")), Markup(working(odds, "hit").html)]
        steps += [h("h3", _("Expected points")), Markup(working(odds, "points").html)]
        if isinstance(odds, RiderOdds) and odds.hit_range:
            low, high = map(percent, odds.hit_range)
            words = _(
                "The Seer often has several equally good rethrows. Depending on that choice, "
                "your chance is between {low} and {high}.",
                low=low,
                high=high,
            )
            steps.append(c.fine_print(words))
        return join(steps)

    def snapshot(self) -> object:
        screen = _Screen(
            choices=self.choices.data(),
            deck=None if self.deck == load_deck() else [(card,) for card in self.deck],
            round=(sorted(self.fools_used), self.largest_minus, self.first_throw),
            shown=(self.by_points, self.tab, self.face, self.relation, self.rival),
            others=self.others,
        )
        return write(screen)

    def restore(self, data: Any) -> None:
        screen = read(_Screen, data)
        self.choices = self.choices.restored(screen.choices)
        self.deck = tuple(cards[0] for cards in screen.deck) if screen.deck else load_deck()
        fools_used, self.largest_minus, self.first_throw = screen.round
        self.by_points, self.tab, self.face, self.relation, rival = screen.shown
        self.fools_used, self.rival = frozenset(fools_used), str(rival)
        self.others = list(dict.fromkeys(screen.others))

    def do_choose(self, event: Event) -> None:
        before = self.choices
        self.choices = replace(before.changed(event.value), picking_seer=False, joker=before.joker)

    def do_prediction(self, event: Event) -> None:
        self.do_choose(Event(parse_prediction(event.value).key))

    def do_other(self, event: Event) -> None:
        place, _colon, text = event.value.partition(":")
        others = self._players()[1]
        others[int(place) : int(place) + 1] = [parse_prediction(text)] if text else []
        self.others = list(dict.fromkeys(others))

    def do_seer(self, event: Event) -> None:
        if not event.value:
            self.choices = replace(self.choices, rider=False)
            return
        picking = replace(self.choices, rider=True, picking_seer=True)
        self.choices = replace(picking.changed(parse_prediction(event.value).key), joker=picking.joker)

    def do_joker(self, event: Event) -> None:
        self.choices = replace(self.choices, joker=parse_colour(event.value) if event.value else None)

    def do_fools(self, event: Event) -> None:
        self.fools_used = frozenset(n for n in FOOL_CELLS if event.fields.get(f"fool{n}"))

    def do_shade(self, event: Event) -> None:
        self.by_points = event.value == "points"

    def do_tab(self, event: Event) -> None:
        self.tab = event.value

    def do_face(self, event: Event) -> None:
        self.face = parse_face(event.value) if event.value else None

    def do_relation(self, event: Event) -> None:
        self.relation = event.value

    def do_rival(self, event: Event) -> None:
        self.rival = str(parse_policy(event.value))

    def do_card(self, event: Event) -> None:
        self.choices = replace(self.choices, card=find_card(event.value, self.deck) if event.value else None)
        self.first_throw = ()

    def do_deck(self, event: Event) -> None:
        own = parse_deck(event.files[0].content)
        self.deck = own + tuple(card for card in load_deck() if all(card.name != mine.name for mine in own))
        self.do_card(Event(own[0].name))

    def do_minus(self, event: Event) -> None:
        self.largest_minus = int(event.value)

    def do_enter(self, event: Event) -> None:
        self.first_throw = entered(self.first_throw, event.value, self.choices.rules.dice)

    def _file(self, kind: str, of_hits: bool) -> bytes:
        from wizardprob.classroom.export import line_up_bytes, odds_bytes

        if of_hits:
            return line_up_bytes(self._line_up(), kind)
        return odds_bytes(self._odds(), self.face or "count", kind)

    def _export(self, subject: str, kind: str, of_hits: bool) -> None:
        from wizardprob.classroom.export import MEDIA_TYPES

        content = under_card(self.choices.card, self._file, kind, of_hits)
        self.download(f"wizardprob-{subject.lower()}.{kind}", content, MEDIA_TYPES[kind])

    def do_export(self, event: Event) -> None:
        subject = self.face.label if self.face else str(self.choices.cell).replace(" ", "-")
        self._export(subject, event.value, of_hits=False)

    def do_export_hits(self, event: Event) -> None:
        self._export(_("Together"), event.value, of_hits=True)
