"""A simulation to try: run a trial once or a thousand times, and watch the results pile up."""

from functools import lru_cache
from pathlib import Path
from random import Random

from markupsafe import Markup

from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.experiments import Chances, Experiment
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.trials import Trial
from wizardprob.support.figures import decimal
from wizardprob.support.language import InputError, _, one_of
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.kit.scripts import static
from wizardprob.views.lesson.falling import WITH_DICE, results_piece
from wizardprob.views.lesson.part import Part, PartGroup

BATCHES = (1, 10, 100, 1000)
MOST_TRIALS = 20_000
_SLOW_FROM = 100  # trials


def _trials(lesson: Path, name: str, setting: str, count: int) -> list[Trial]:
    """Some trials. Only the first few and the last keep their dice."""
    experiment, luck = find_lesson(lesson).experiments()[name], Random()
    trials = [experiment.play(setting, luck) for _n in range(count)]
    return [
        trial if n < WITH_DICE or n == count - 1 else Trial(trial.result) for n, trial in enumerate(trials)
    ]


@lru_cache(maxsize=64)
def _exact_chances(owner: LessonFolder, name: str, setting: int) -> Chances | None:
    law = owner.experiments()[name].law
    return law.chances(setting) if law else None


class Simulation(Part):
    """Keeps the results of each setting, so that they can be compared."""

    css = Part.css + static("piles.css")
    needs_answer = False

    def __init__(self, group: PartGroup, owner: LessonFolder, name: str, after: str | None = None) -> None:
        self.owner, self.experiment_name = owner, name
        super().__init__(group, after)

    @property
    def experiment(self) -> Experiment:
        """What is simulated, in the panel's language."""
        return self.owner.experiments()[self.experiment_name]

    def reset(self) -> None:
        super().reset()
        self.setting = 0
        self.results: dict[str, list[int]] = {}
        self.newest: list[Trial] = []
        self.taps = 0
        self._drawn: tuple[object, Markup] = None, Markup()

    def is_restorable(self) -> bool:
        return not self.is_used

    def kicker(self) -> str:
        return _("Try it: a simulation")

    def content(self) -> object:
        experiment = self.experiment
        settings = dict(enumerate(experiment.settings))
        runs = [c.button(f"{decimal(n, 0)} ×", "run", n, kind="primary") for n in BATCHES]
        clear = c.row(c.button(_("Clear the results"), "clear", kind="quiet"))
        later = _(
            "Come back when you have seen the exact answer. Then its outline stands behind the results."
        )
        return (
            h("p", experiment.description),
            c.choice(experiment.choice, "setting", settings, self.setting) if len(settings) > 1 else None,
            h("div.wp-row.wp-runs", runs, role="group", aria_label=_("How often?")),
            MESSAGES,
            self._pictures(experiment),
            c.fine_print(later)
            if self.results and experiment.law and not self._may_show_law(experiment)
            else None,
            clear if self.results else None,
        )

    def _may_show_law(self, experiment: Experiment) -> bool:
        waits_for = {self.after, *(experiment.law.gives_away if experiment.law else ())} - {None}
        return self.group.solutions or waits_for <= self.work.opened

    def _pictures(self, experiment: Experiment) -> Markup:
        """They are drawn once for each tap, and not whenever another panel changes."""
        shows_law = self._may_show_law(experiment)
        if self._drawn[0] != (self.taps, shows_law):
            label = experiment.settings[self.setting]
            law = _exact_chances(self.owner, self.experiment_name, self.setting) if shows_law else None
            pile = experiment.pile(self.results.get(label, ()), law)
            if pile:
                others = experiment.beside_pile(self.results, label, law)
            else:
                others = list(experiment.show(self.results)) if self.results else []
            self._drawn = (self.taps, shows_law), results_piece(pile, others, self.newest, self.taps, label)
        return self._drawn[1]

    def _note_tap(self, newest: list[Trial]) -> None:
        self.newest, self.taps = newest, self.taps + 1

    def do_setting(self, event: Event) -> None:
        self.setting = one_of(range(len(self.experiment.settings)), event.value)
        self._note_tap([])

    def do_run(self, event: Event) -> None:
        experiment = self.experiment
        label = experiment.settings[self.setting]
        room = MOST_TRIALS - len(self.results.get(label, ()))
        if not room:
            raise InputError(
                _(
                    "{limit} trials are enough. Clear the results to begin again.",
                    limit=decimal(MOST_TRIALS, 0),
                )
            )
        count = min(int(event.value), room)
        wanted = self.owner.path, self.experiment_name, label, count
        trials = run_slow(_trials, *wanted) if count >= _SLOW_FROM else _trials(*wanted)
        if trials:
            self.results.setdefault(label, []).extend(trial.result for trial in trials)
        self._note_tap(trials)

    def do_clear(self, _event: Event) -> None:
        self.results = {}
        self._note_tap([])
