"""The explorer of confidence intervals: many samples of fair dice, and the intervals that miss."""

from fractions import Fraction
from functools import lru_cache
from random import Random, getrandbits

from markupsafe import Markup

from wizardprob.classroom.intervals import LEVELS, SIZES, blue_intervals
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import N_, _, one_of
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.panel import Event
from wizardprob.views.lesson.explorers import Explorer
from wizardprob.views.lesson.pictures import drawn


class ManyIntervals(Explorer):
    """Another level keeps the samples, so that the same intervals are seen to widen or shrink."""

    on_paper = N_(
        "Each group throws 150 dice, and draws its confidence interval for blue over a common axis. How many "
        "of the intervals miss 1/6?"
    )

    def reset(self) -> None:
        super().reset()
        self.level, self.size, self.seed = 95, 600, 0

    def kicker(self) -> str:
        return _("Explore: simulated samples")

    def content(self) -> object:
        levels = {level: percent(Fraction(level, 100), 0) for level in LEVELS}
        return (
            c.columns(
                c.choice(_("Confidence level"), "level", levels, self.level),
                c.choice(_("Dice in each sample"), "size", {n: decimal(n, 0) for n in SIZES}, self.size),
            ),
            c.row(c.button(_("Draw new samples"), "draw", kind="primary")),
            _drawn(self.seed, self.size, self.level, self.lang),
        )

    def do_level(self, event: Event) -> None:
        self.level = one_of(LEVELS, event.value)

    def do_size(self, event: Event) -> None:
        self.size = one_of(SIZES, event.value)
        self.do_draw(event)

    def do_draw(self, _event: Event) -> None:
        self.seed = getrandbits(32)


@lru_cache(maxsize=32)
def _drawn(seed: int, size: int, level: int, _lang: str) -> Markup:
    return drawn(blue_intervals(Random(seed), size, level))
