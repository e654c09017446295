"""A simulation to try: run a trial once or a thousand times, and watch the results pile up."""

from pathlib import Path
from random import Random

from markupsafe import Markup

from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.experiments import Experiment
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.trials import Trial
from wizardprob.support.figures import decimal
from wizardprob.support.language import InputError, _
from wizardprob.support.slow_work import run_slow
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import small_dice
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event
from wizardprob.views.lesson.part import Part, PartGroup
from wizardprob.views.lesson.pictures import drawn

BATCHES = (1, 10, 100, 1000)
MOST_TRIALS = 20_000
_SLOW_FROM = 100  # trials


def _trials(lesson: Path, name: str, setting: str, count: int) -> tuple[list[int], Trial]:
    """The results of some trials, and the last trial whole."""
    experiment, luck = find_lesson(lesson).experiments()[name], Random()
    trials = [experiment.play(setting, luck) for _n in range(count)]
    return [trial.result for trial in trials], trials[-1]


class Simulation(Part):
    """Keeps the results of each setting, so that they can be compared."""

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
        self.pictures = Markup()
        self.last: Trial | None = None

    def is_restorable(self) -> bool:
        return not self.is_used

    def kicker(self) -> str:
        return _("Try it: a simulation")

    def content(self) -> object:
        experiment = self.experiment
        settings = dict(enumerate(experiment.settings))
        runs = [c.button(f"{decimal(n, 0)} ×", "run", n, kind="primary") for n in BATCHES]
        clear = c.row(c.button(_("Clear the results"), "clear", kind="quiet"))
        return (
            h("p", experiment.description),
            c.choice(experiment.choice, "setting", settings, self.setting) if len(settings) > 1 else None,
            h("div.wp-row.wp-runs", runs, role="group", aria_label=_("How often?")),
            MESSAGES,
            self._last_dice(),
            [self.pictures, clear] if self.results else None,
        )

    def _last_dice(self) -> Markup | None:
        if not self.last or not self.last.throws:
            return None
        throws = [
            h("span", "→ " if n else None, small_dice(faces)) for n, faces in enumerate(self.last.throws)
        ]
        return h("div.wp-trial", h("span.wp-label", _("The last one:")), throws)

    def do_setting(self, event: Event) -> None:
        self.setting, self.last = int(event.value), None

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
        results, self.last = run_slow(_trials, *wanted) if count >= _SLOW_FROM else _trials(*wanted)
        self.results.setdefault(label, []).extend(results)
        self.pictures = join(map(drawn, experiment.show(self.results)))

    def do_clear(self, _event: Event) -> None:
        self.results, self.last = {}, None
