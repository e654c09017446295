"""Exact figures to explore once a lesson's answer is out: change a setting, and see chart and working."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from markupsafe import Markup

from wizardprob.classroom.events import RELATIONS, CountEvent, holds, two_way
from wizardprob.classroom.lessons.pictures import Bars, TwoEvents, joker_names, reds_axis, working_for
from wizardprob.classroom.lessons.trials import red_bet
from wizardprob.exact.chain import match_chance
from wizardprob.exact.odds import odds
from wizardprob.faces import FACES, Face
from wizardprob.rules import NUMBERS, PLAIN
from wizardprob.support.figures import decimal
from wizardprob.support.language import N_, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.figures import chance, figure, figures, points
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson.part import Part
from wizardprob.views.lesson.pictures import drawn

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working

_COUNTS = {n: n for n in range(PLAIN.dice + 1)}


def _relations() -> dict[str, str]:
    return {name: _(text) for name, text in RELATIONS.items()}


class Explorer(Part):
    """A panel whose figures are exact."""

    def is_restorable(self) -> bool:
        return not self.is_used

    def kicker(self) -> str:
        return _("Explore: exact figures")


class BetExplorer(Explorer):
    """One that has a number, and the wizards or not."""

    def reset(self) -> None:
        super().reset()
        self.number, self.wizards = 3, True

    def joker_choice(self) -> object:
        """The choice whether the wizards count."""
        return c.choice(_("Do the wizards count as red?"), "wizards", joker_names(), self.wizards)

    def do_number(self, event: Event) -> None:
        self.number = int(event.value)

    def do_wizards(self, event: Event) -> None:
        self.wizards = event.value == "True"


class Binomial(BetExplorer):
    """Exactly, at least and at most, in one throw."""

    on_paper = N_(
        "Make a table of the chances of 0 to 7 red dice, with and without the wizards. Add up what you need."
    )

    def reset(self) -> None:
        super().reset()
        self.relation = "exactly"

    def content(self) -> object:
        count = odds("red 1", joker=red_bet(1, self.wizards).joker, policy="stand").count
        marked = [n for n in count if holds(n, self.relation, self.number)]
        event = f"{CountEvent(Face.RED, self.relation, self.number)}, {joker_names()[self.wizards]}"
        caption = _("One throw of seven dice. The marked bars add up to the figure above.")
        return (
            self.joker_choice(),
            c.choice(_("Wording"), "relation", _relations(), self.relation),
            c.choice(_("How many?"), "number", _COUNTS, self.number),
            figures(chance(count.chance(marked.__contains__), event)),
            drawn(Bars(count, reds_axis(), caption, marked)),
            self.working(self._terms),
        )

    def _terms(self) -> "Working":
        from wizardprob.exact.formulas import binomial

        return binomial(PLAIN.dice, self.number, match_chance(red_bet(1, self.wizards)), self.relation)

    def do_relation(self, event: Event) -> None:
        self.relation = event.value


class Events(Explorer):
    """Any number of reds against any number of fools."""

    on_paper = N_(
        "Choose an event about red and one about fools. Throw 30 times, and tally them in a two-way table."
    )

    def reset(self) -> None:
        super().reset()
        self.a, self.b = CountEvent(Face.RED, "exactly", 2), CountEvent(Face.FOOL, "exactly", 1)
        self.given: Literal["a", "b"] | None = "b"

    def content(self) -> object:
        a, b, table = self.a, self.b, two_way(self.a, self.b)
        both = Fraction(table.count(True, True), table.count())
        if table.a == table.a_given_b:
            verdict = _("P(A | B) equals P(A): these events are independent.")
        else:
            verdict = _("P(A | B) differs from P(A): these events are dependent.")
        has_term = a.relation == b.relation == "exactly" and both
        return (
            c.columns(self._chooser("A", a), self._chooser("B", b)),
            c.choice(_("What is known?"), "given", {"": _("nothing"), "a": "A", "b": "B"}, self.given or ""),
            _three_views(a, b, self.given, self.lang),
            figures(
                chance(table.a, "P(A)"),
                chance(table.a_given_b, "P(A | B)"),
                chance(table.b_given_a, "P(B | A)"),
                chance(both, "P(A ∩ B)"),
            ),
            c.note(verdict),
            self.working(self._term) if has_term else None,
        )

    def _chooser(self, name: str, event: CountEvent) -> object:
        label = _("{event}: number of dice showing {face}", event=name, face=event.face.label)
        options = {
            f"{n} {relation}": str(CountEvent(event.face, relation, n))
            for relation in RELATIONS
            for n in _COUNTS
        }
        return c.select(label, name, options, f"{event.number} {event.relation}", do="events")

    def _term(self) -> "Working":
        from wizardprob.exact.formulas import multinomial

        counts, p = (self.a.number, self.b.number), Fraction(1, len(FACES))
        return multinomial([*counts, PLAIN.dice - sum(counts)], [p, p, 1 - 2 * p])

    def do_given(self, event: Event) -> None:
        self.given = "a" if event.value == "a" else "b" if event.value == "b" else None

    def do_events(self, event: Event) -> None:
        (a, how_a), (b, how_b) = (event.fields[name].split(" ", 1) for name in "AB")
        self.a, self.b = CountEvent(Face.RED, how_a, int(a)), CountEvent(Face.FOOL, how_b, int(b))


@lru_cache(maxsize=64)
def _three_views(a: CountEvent, b: CountEvent, given: Literal["a", "b"] | None, _lang: str) -> Markup:
    a_names, b_names = ((name, _("not {event}", event=name)) for name in "AB")
    caption = _("The numbers count the equally likely outcomes of seven dice.")
    return drawn(TwoEvents(a_names, b_names, two_way(a, b).cells, caption, given))


class Payoffs(BetExplorer):
    """The distribution of a prediction's points."""

    on_paper = N_(
        "Choose a prediction and play it ten times. Draw how often you scored each number of points."
    )

    def reset(self) -> None:
        super().reset()
        self.fools = True

    def content(self) -> object:
        bet = red_bet(self.number, self.wizards, self.fools)
        asked = odds(bet.prediction, joker=bet.joker, fools_used=bet.fools_used)
        scores = asked.final.map(bet.points)
        bars = {score: scores[score] for score in range(min(scores), max(scores) + 1)}
        fools = {True: _("all open"), False: _("all used up")}
        return (
            c.choice(_("Prediction"), "number", {n: red_bet(n).prediction for n in NUMBERS}, self.number),
            c.columns(self.joker_choice(), c.choice(_("Fool cells"), "fools", fools, self.fools)),
            figures(
                points(asked.points, _("expected value")),
                figure(decimal(scores.variance() ** 0.5), _("standard deviation")),
                chance(asked.hit, _("Chance of exactly {number}", number=self.number)),
            ),
            drawn(Bars(bars, _("points of the round"), asked.assumptions, [self.number])),
            self.working(lambda: working_for(asked, "points")),
        )

    def do_fools(self, event: Event) -> None:
        self.fools = event.value == "True"
