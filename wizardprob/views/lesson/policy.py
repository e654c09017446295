"""Build a reroll policy for red 3 with the wizards, by form or in code, and compare it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import BarsCompared, reds_axis
from wizardprob.classroom.lessons.transitions import matrix_table
from wizardprob.classroom.lessons.trials import KEEP_MATCHES
from wizardprob.exact.chain import Chain, RethrownCounts
from wizardprob.exact.odds import SeerOdds, odds
from wizardprob.exact.strategies import OwnPolicy, Policy
from wizardprob.state.lesson.commands import SetPolicy
from wizardprob.support.language import N_, InputError, _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.figures import chance, figures
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson.part import Part, PartGroup
from wizardprob.views.lesson.pictures import drawn

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working

BET = KEEP_MATCHES.bet
_PRESETS = {"keep-matches": KEEP_MATCHES, "all-or-nothing": Chain.all_or_nothing(BET)}


def _odds(policy: Policy) -> SeerOdds:
    return odds(BET.prediction, joker=BET.joker, policy=policy)


def comparison(counts: Mapping[int, Fraction]) -> Markup:
    """A policy's final counts beside those of keeping the matches."""
    mine, plain, number = _("your policy"), _("keep the matches"), BET.prediction.number
    hit, yardstick = counts[number], _odds("keep-matches")
    if hit == _odds("best-hit").hit:
        verdict = c.note(_("You have found a best policy. No other hits more often."), kind="good")
    elif hit > yardstick.hit:
        verdict = c.note(_("That beats keeping the matches. A still better policy exists."), kind="good")
    else:
        verdict = c.note(_("Keeping the matches can be beaten. Change one thing at a time."))
    label = _("Chance of exactly {number}", number=number)
    caption = _("The chance of exactly so many matches at the end of the round.")
    return c.stack(
        figures(
            chance(hit, f"{label}: {mine}", key="mine"),
            chance(yardstick.hit, f"{label}: {plain}", key="plain"),
        ),
        verdict,
        drawn(BarsCompared({mine: counts, plain: yardstick.count}, reds_axis(), caption)),
    )


class PolicyForm(Part):
    """One line for each number of matches."""

    on_paper = N_(
        "For each number of matches, write down which dice you would rethrow. Then play ten rounds that way."
    )

    def kicker(self) -> str:
        return _("Your policy")

    def content(self) -> object:
        chain = self.work.policy
        names = {"keep-matches": _("keep the matches"), "all-or-nothing": _("all or nothing")}
        chosen = next((name for name, preset in _PRESETS.items() if preset == chain), None)
        form = c.stack(c.choice(_("Start from"), "preset", names, chosen), self._table(chain))
        return (
            c.columns(form, comparison(dict(enumerate(chain.throw_by_throw()[-1])))),
            c.details(_("Your transition matrix"), drawn(matrix_table(chain)), key="matrix"),
            self.working(self._formulas),
        )

    def _table(self, chain: Chain) -> Markup:
        heads = _("matches on the table"), _("matches to rethrow"), _("others to rethrow")

        def cell(have: int, column: int, most: int) -> Markup:
            label, options = f"{heads[0]}: {have}, {heads[column + 1]}", {n: n for n in range(most + 1)}
            chooser = c.select(
                label, f"{have}-{column}", options, chain.moves[have][column], do="edit", bare=True
            )
            return h("td", chooser if most else "–")

        rows = [
            h("tr", h("th", have, scope="row"), cell(have, 0, have), cell(have, 1, BET.rules.dice - have))
            for have in range(len(chain.moves))
        ]
        return h("table.wp-table.wp-policy", c.table_head(heads), h("tbody", rows))

    def _formulas(self) -> "Working":
        from wizardprob.exact.formulas import chain_working

        return chain_working(self.work.policy)

    def do_preset(self, event: Event) -> None:
        self.give(SetPolicy(self.pupil(event.fields), _PRESETS[event.value]))

    def do_edit(self, event: Event) -> None:
        moves = tuple(
            RethrownCounts(
                *(int(event.fields.get(f"{have}-{column}", old)) for column, old in enumerate(move))
            )
            for have, move in enumerate(self.work.policy.moves)
        )
        self.give(SetPolicy(self.pupil(event.fields), Chain(BET, moves)))


class PolicyInCode(Part):
    """The same comparison for a pupil's function. A mistake in it shows inside the panel."""

    def __init__(self, group: PartGroup, policy: OwnPolicy, after: str | None) -> None:
        self.asked = _odds(policy)
        super().__init__(group, after)

    def kicker(self) -> str:
        return _("Your policy")

    def content(self) -> object:
        try:
            return comparison(self.asked.count)
        except InputError as error:
            return c.note(str(error), kind="bad")
