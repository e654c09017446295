"""The explorer of the sigma rules: a binomial distribution under its bell curve."""

from fractions import Fraction
from statistics import NormalDist

from wizardprob.classroom.hypothesis import between, sigma, visible_chances, within_sigmas
from wizardprob.classroom.lessons.pictures import Bars
from wizardprob.classroom.marking.answers import parse_answer
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, InputError, _, not_possible
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.figures import figure, figures
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson.explorers import Explorer
from wizardprob.views.lesson.pictures import drawn

_OPTIONS = {
    "n": ("7", "42", "180", "720", "5000"),
    "p": ("1/36", "1/6", "1/3", "1/2"),
    "sigmas": ("1", "2", "3"),
}
_SMALLEST_SIGMA = 3  # above which schools trust the bell curve
_CURVE_POINTS = 64
_FARTHEST_Z = 8  # Beyond it, a float cannot tell Φ from 1.


class Bell(Explorer):
    """How much lies within one, two and three standard deviations, by the bars and by the curve."""

    on_paper = N_("With a calculator, test the sigma rules for n = 7 and for n = 720, with p = 1/6.")

    def reset(self) -> None:
        super().reset()
        self.chosen = {"n": "180", "p": "1/6", "sigmas": "1"}
        self.z_text, self.z = "1", 1.0

    def content(self) -> object:
        n, p, sigmas = int(self.chosen["n"]), float(Fraction(self.chosen["p"])), int(self.chosen["sigmas"])
        curve, near = NormalDist(n * p, sigma(n, p)), within_sigmas(n, p, sigmas)
        labels = {"n": _("Trials n"), "p": _("Chance p"), "sigmas": _("Standard deviations each way")}
        exact = 1 if len(near) > n else between(near[0], near[-1], n, p)
        caption = _(
            "The bars are the binomial distribution, and the line is the bell curve with the same μ and σ."
        )
        warning = _("σ is not above 3 here, so do not rely on the bell curve.")
        return (
            c.columns([self._choice(name, label) for name, label in labels.items()]),
            figures(
                figure(decimal(curve.stdev), f"σ (μ = {decimal(curve.mean, 1)})"),
                figure(percent(exact), f"P({near[0]} ≤ X ≤ {near[-1]})"),
                figure(percent(2 * NormalDist().cdf(sigmas) - 1), _("by the sigma rule")),
            ),
            drawn(Bars(visible_chances(n, p), _("successes k"), caption, near, curve=_points_on(curve))),
            c.note(warning, kind="warn") if curve.stdev <= _SMALLEST_SIGMA else None,
            c.details(_("A calculator for Φ"), self._calculator(), key="phi"),
        )

    def _calculator(self) -> object:
        area = NormalDist().cdf(self.z)
        return (
            c.form("phi", c.field("z", "z", self.z_text), submit=_("Calculate")),
            figures(figure(percent(area, 2), f"Φ({decimal(self.z, 3)})")),
        )

    def do_phi(self, event: Event) -> None:
        text = event.fields.get("z", "")
        z = parse_answer(text).value
        if abs(z) > _FARTHEST_Z:
            raise InputError(_("Use a z from −{most} to {most}.", most=_FARTHEST_Z))
        self.z_text, self.z = text, float(z)

    def _choice(self, name: str, label: str) -> object:
        options = {f"{name} {option}": option for option in _OPTIONS[name]}
        return c.choice(label, "choose", options, f"{name} {self.chosen[name]}")

    def do_choose(self, event: Event) -> None:
        name, _space, option = event.value.partition(" ")
        if option not in _OPTIONS.get(name, ()):
            raise not_possible(event.value)
        self.chosen[name] = option


def _points_on(curve: NormalDist) -> dict[float, float]:
    places = [curve.mean + curve.stdev * (8 * step / _CURVE_POINTS - 4) for step in range(_CURVE_POINTS + 1)]
    return {place: curve.pdf(place) for place in places}
