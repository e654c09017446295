"""The explorer of tests: free n, p, α and side, with both errors shaded. In a lesson, and as a page."""

from collections.abc import Mapping
from sys import float_info
from typing import Any

from markupsafe import Markup

from wizardprob.classroom.data.significance import exactly
from wizardprob.classroom.hypothesis import HypothesisTest, Side, between, sigma, visible_chances
from wizardprob.classroom.lessons.pictures import Bars
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, _, one_of
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.figures import figure, figures
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event, Panel
from wizardprob.views.kit.scripts import static
from wizardprob.views.lesson.explorers import Explorer
from wizardprob.views.lesson.pictures import drawn
from wizardprob.views.lesson.significance_settings import labels, read_settings

_SIDES: dict[Side, str] = {"left": "p < p₀", "both": "p ≠ p₀", "right": "p > p₀"}
_ROWS_AROUND_A_LIMIT = 2


class SignificanceForm(Panel):
    """The fields and what follows from them. After a mistake the last figures stay."""

    first_texts: Mapping[str, str] = {"n": "70", "p": "1/6", "level": "5 %", "truth": "1/4", "count": ""}
    first_side: Side = "right"

    def start_over(self) -> None:
        """Set the test that a new visitor finds."""
        self.texts = dict(self.first_texts)
        self.settings = read_settings(self.texts, self.first_side)

    def explorer(self) -> Markup:
        """The fields, the figures, the charts and the table."""
        test, truth, count = self.settings
        fields = [c.field(label, name, self.texts[name], do="set") for name, label in labels().items()]
        return join(
            h("div.wp-test-fields", c.form("set", fields, submit=_("Calculate"))),
            c.choice(_("Alternative hypothesis"), "side", _SIDES, test.side),
            MESSAGES,
            _figures(test, truth),
            _remark(test, truth),
            _charts(test, truth),
            None if count is None else _observed(test, count),
            c.details(_("The chances around the limit"), _limit_table(test), key="limit"),
            c.fine_print(_assumptions(test)),
        )

    def take(self, fields: Mapping[str, str], side: str) -> None:
        """Adopt what is typed, if all of it can be read."""
        texts = {name: str(fields.get(name, text)) for name, text in self.texts.items()}
        self.settings, self.texts = read_settings(texts, one_of(_SIDES, side)), texts

    def do_set(self, event: Event) -> None:
        self.take(event.fields, self.settings.test.side)

    def do_side(self, event: Event) -> None:
        self.take(event.fields, event.value)


class Significance(SignificanceForm, Explorer):
    """The explorer in a lesson."""

    css = Explorer.css + static("significance.css")
    on_paper = N_(
        "With a calculator, find the rejection region and both errors for another n or another level."
    )

    def reset(self) -> None:
        super().reset()
        self.start_over()

    def content(self) -> object:
        return self.explorer()


class TwoSided(Significance):
    """The same, set to the test of lesson 8."""

    first_texts: Mapping[str, str] = {**Significance.first_texts, "n": "420", "truth": "1/5", "count": "84"}
    first_side = "both"


class SignificancePage(SignificanceForm):
    """The explorer by itself."""

    css = static("drawings.css") + static("significance.css")
    name = "significance"

    def __init__(self, lang: str | None = None) -> None:
        self.start_over()
        super().__init__(lang)

    def title(self) -> str:
        return _("Explore a test")

    def render(self) -> Markup:
        return c.stack(self.explorer())

    def snapshot(self) -> object:
        return {"texts": self.texts, "side": self.settings.test.side}

    def restore(self, data: Any) -> None:
        self.take(data["texts"], data["side"])


def _percent(chance: float, *, is_sure: bool = False) -> str:
    """A chance that only the floats have made 0 or 1 is not shown as impossible or certain."""
    if is_sure:
        return percent(round(chance))
    return percent(min(max(chance, float_info.epsilon), 1 - float_info.epsilon), 2)


def _between(first: int, last: int, test: HypothesisTest) -> str:
    return _percent(between(first, last, test.n, test.p), is_sure=(first, last) == (0, test.n))


def _region_text(test: HypothesisTest) -> str:
    parts = [part if len(part) <= 3 else (part[0], "…", part[-1]) for part in test.region]
    return " ∪ ".join("{" + "; ".join(map(str, part)) + "}" for part in parts) or "{ }"


def _is_alternative(test: HypothesisTest, truth: float) -> bool:
    return {"left": truth < test.p, "right": truth > test.p, "both": truth != test.p}[test.side]


def _figures(test: HypothesisTest, truth: float | None) -> Markup:
    first_kind = _percent(test.chance_to_reject(test.p), is_sure=not test.region)
    shown = [
        figure(first_kind, _("type I error, if p₀ is true")),
    ]
    if truth is not None:
        is_error = _is_alternative(test, truth)
        label = _("type II error, if p₁ is true") if is_error else _("not rejected, if p₁ is true")
        shown.append(figure(_percent(test.chance_to_keep(truth), is_sure=not test.region), label))
    return join(figures(figure(_region_text(test), _("rejection region"))), figures(shown))


def _remark(test: HypothesisTest, truth: float | None) -> Markup | None:
    if not test.region:
        return c.note(_("No count is rare enough, so this test can never reject. It needs more trials."))
    if truth is not None and not _is_alternative(test, truth):
        return c.note(_("With this p₁ the null hypothesis is true, so there is no type II error."))
    return None


def _charts(test: HypothesisTest, truth: float | None) -> list[Markup]:
    """One chart for p₀, and below it one for p₁ on the same axis. Dashed lines bound the region."""
    null = visible_chances(test.n, test.p)
    other = {} if truth is None else visible_chances(test.n, truth)
    ends = [*null, *other, *(k for k in (test.low, test.high) if 0 <= k <= test.n)]
    limits = [part.stop - 0.5 if part.start == 0 else part.start - 0.5 for part in test.region]

    def chart(chances: Mapping[int, float], caption: str, *, marks_rejected: bool) -> Markup:
        marked = {k for k in chances if test.rejects(k) == marks_rejected}
        return drawn(Bars(chances, _("successes k"), caption, marked, limits, span=(min(ends), max(ends))))

    caption = _("If p₀ is true: the coloured bars, in the rejection region, are the type I error.")
    charts = [chart(null, caption, marks_rejected=True)]
    if truth is not None:
        if _is_alternative(test, truth):
            caption = _(
                "If p₁ is true: the coloured bars, outside the rejection region, are the type II error."
            )
        else:
            caption = _("If p₁ is true: at the coloured bars, the test rightly does not reject.")
        charts.append(chart(other, caption, marks_rejected=False))
    return charts


def _observed(test: HypothesisTest, count: int) -> Markup:
    if test.rejects(count):
        verdict = _("{count} lies in the rejection region: the null hypothesis is rejected.", count=count)
    else:
        verdict = _(
            "{count} lies outside the rejection region: the null hypothesis is not rejected. That does not "
            "prove it.",
            count=count,
        )
    return join(c.note(verdict), _table(test, [count]))


def _limit_table(test: HypothesisTest) -> Markup:
    limits = {"left": [test.low], "right": [test.high], "both": [test.low, test.high]}[test.side]
    near = {
        limit + step for limit in limits for step in range(-_ROWS_AROUND_A_LIMIT, _ROWS_AROUND_A_LIMIT + 1)
    }
    return _table(test, sorted(k for k in near if 0 <= k <= test.n))


def _table(test: HypothesisTest, counts: list[int]) -> Markup:
    rows: list[list[object]] = [
        [k, _percent(exactly(k, test.n, test.p)), _between(0, k, test), _between(k, test.n, test)]
        for k in counts
    ]
    return c.data_table(_("Chances if p₀ is true"), ["k", "P(X = k)", "P(X ≤ k)", "P(X ≥ k)"], rows)


def _assumptions(test: HypothesisTest) -> str:
    return _(
        "X is binomial with n = {n}. The tables take p₀ = {p}, so μ = {mean} and σ = {sigma}. A two-sided "
        "test gives each side half of α.",
        n=decimal(test.n, 0),
        p=percent(test.p, 2),
        mean=decimal(test.n * test.p),
        sigma=decimal(sigma(test.n, test.p)),
    )
