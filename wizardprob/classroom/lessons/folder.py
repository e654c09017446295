"""One lesson, read from its folder: `lesson.py`, a text for each language, and the translations."""

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from itertools import chain
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from wizardprob.classroom.lessons.experiments import Experiment
from wizardprob.classroom.lessons.idea_text import idea_blocks
from wizardprob.classroom.lessons.ideas import Idea
from wizardprob.classroom.lessons.parts import Derivation, Guess, Plan
from wizardprob.classroom.lessons.pictures import Picture
from wizardprob.classroom.lessons.tasks import (
    Numbered,
    derivation_of,
    exercise_of,
    step_id,
    step_of,
    variant_of,
)
from wizardprob.classroom.lessons.text import STRETCHES, Block, PanelCall, Prose, read_blocks
from wizardprob.classroom.marking import AnyExercise, Variant
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.support.language import InputError, _, add_catalogues, current_language, quoted

if TYPE_CHECKING:
    from wizardprob.exact.formulas import Working

CONTENT = Path(__file__).resolve().parents[2] / "content"
CODE = "lesson.py"
LESSONS = tuple(
    sorted(int(code.parent.name.removeprefix("lesson")) for code in CONTENT.glob(f"lesson[0-9]*/{CODE}"))
)
VERSIONS = ("A", "B")
_USUAL_COUNT = 4  # of exercises on the 45-minute path and on the worksheet


class LessonFolder:
    """A numbered lesson of the package, or somebody's own. All that it gives is in the current language.

    Its code must have `plan()`, and may have `guesses()`, `EXERCISES`, `DERIVATIONS`, `experiments()`,
    `IDEAS`, `PICTURES` and `WORKINGS`. Each thing is known by a name that never changes: an exercise, an idea
    or a derivation by that of its function. `MAIN`, `SECOND_PERIOD`, `WORKSHEET` and `ONLY_IN_IDEAS` each
    list some exercises.
    """

    is_test = False  # whether pupils get neither verdicts, hints nor solutions
    version = VERSIONS[0]
    draws_anew = True  # whether pupils can ask for an exercise with other numbers

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.name
        self.number = int(self.name.removeprefix("lesson")) if path.parent == CONTENT else None
        self._made: dict[tuple[str, str], Any] = {}

    @property
    def id(self) -> str:
        """What stored work and files of answers call the lesson."""
        return str(self.number or f"own/{self.name}")

    @property
    def definition(self) -> object:
        """JSON data that a file of answers has to bring along, if no folder holds the lesson."""
        return None

    def in_version(self, version: str) -> "LessonFolder":
        """What the pupils with version A or B have on their page. Only an assignment has two."""
        return self

    @property
    def file_name(self) -> str:
        """What the names of its printed pages begin with."""
        return _("lesson{lesson}", lesson=self.number) if self.number else self.name

    @property
    def title(self) -> str:
        """The lesson's name, after its number if it has one."""
        if self.number is None:
            return self.plan().title
        return _("Lesson {number}: {title}", number=self.number, title=self.plan().title)

    def plan(self) -> Plan:
        """What a teacher needs to know."""
        return cast(Plan, self._once("plan", self._code.plan))

    def guesses(self) -> Mapping[str, Guess]:
        """The questions that pupils guess at."""
        return cast(Mapping[str, Guess], self._once("guesses", getattr(self._code, "guesses", dict)))

    def experiments(self) -> Mapping[str, Experiment]:
        """The simulations."""
        made = self._once("experiments", getattr(self._code, "experiments", dict))
        return cast(Mapping[str, Experiment], made)

    def ideas(self) -> Mapping[str, Idea]:
        """What the lesson teaches, a period's worth each."""
        made = self._once("ideas", lambda: {name: make() for name, make in self.idea_makers.items()})
        return cast(Mapping[str, Idea], made)

    @cached_property
    def idea_makers(self) -> Mapping[str, Callable[[], Idea]]:
        """The function that makes each idea."""
        return self._functions("IDEAS")

    def pictures(self) -> Mapping[str, Callable[[], Picture]]:
        """The pictures. One that is named after a guess is shown with its answer."""
        return getattr(self._code, "PICTURES", {})

    def picture_after(self, name: str) -> Callable[[], Picture] | None:
        """The picture that is named after a derivation or an explorer, unless it is shown elsewhere."""
        if name not in self.pictures() or name in self.guesses():
            return None
        calls = [block for block in self.blocks() if isinstance(block, PanelCall) and block.kind == "picture"]
        return None if any(name in call.names for call in calls) else self.pictures()[name]

    def workings(self) -> "Mapping[str, Callable[[], Working]]":
        """The formulas behind an answer, by the name of its guess."""
        return getattr(self._code, "WORKINGS", {})

    def exercises(self, seed: int | None = None, version: str = "A") -> Mapping[str, AnyExercise]:
        """The exercises: without a seed those of the page. Versions A and B differ in each one."""
        shift = _shift(version)
        if seed is None and not shift:
            return cast(Mapping[str, AnyExercise], self._once("exercises", lambda: self._drawn(None, 0)))
        return self._drawn(seed, shift)

    def task(self, task: str) -> AnyExercise:
        """An exercise such as 'one_path' or 'one_path/7', or a step such as 'tree:grow'."""
        if derivation := derivation_of(task):
            return self.derivation(derivation).steps[step_of(task)]
        return self.numbered(exercise_of(task))(variant_of(task))

    def numbered(self, exercise: str) -> Numbered:
        """The function that gives an exercise by the number of its variant."""
        return lambda variant: _made(self.makers[exercise], variant % VARIANTS, current_language())

    def with_spares(self, exercise: str) -> Numbered:
        """As `numbered`, but the numbers from `VARIANTS` on give the spare variants."""
        return lambda variant: _made(self.makers[exercise], variant, current_language())

    def has_variants(self, exercise: str) -> bool:
        """Whether an exercise comes with other numbers too."""
        numbered = self.numbered(exercise)
        return any(numbered(variant) != numbered(0) for variant in range(1, VARIANTS))

    @cached_property
    def on_page(self) -> list[str]:
        """The exercises that every pupil finds on the page."""
        return list(self.makers)

    @cached_property
    def in_text(self) -> list[str]:
        """The exercises of the lesson's own text. The others stand only in the panel of their idea."""
        only_in_ideas = self._listed("ONLY_IN_IDEAS", [])
        return [name for name in self.on_page if name not in only_in_ideas]

    @cached_property
    def numbers(self) -> dict[str, str]:
        """The number under which each of them stands."""
        return {name: str(number) for number, name in enumerate(self.on_page, 1)}

    def numbers_of(self, exercises: Iterable[str]) -> str:
        """Such as '14, 3, 15'."""
        return ", ".join(self.numbers[name] for name in exercises)

    def numbers_by_part(self, idea: Idea) -> str:
        """Such as 'Practise: 14, 3, 15 · Homework: 16'."""
        return " · ".join(f"{title}: {self.numbers_of(names)}" for title, names in idea.parts.items())

    def context_of(self, exercise: str) -> str:
        """The text that an exercise shares with the other parts of a longer task, if it is one."""
        return ""

    @property
    def for_points(self) -> list[str]:
        """The exercises that count for a grade, unless the teacher chooses others."""
        return [name for name in self.in_text if self.stretch_of(name) == "main"]

    @cached_property
    def makers(self) -> Mapping[str, Callable[[Variant], AnyExercise]]:
        """The function that makes each exercise from a variant."""
        return self._functions("EXERCISES")

    @cached_property
    def derivation_makers(self) -> Mapping[str, Callable[[], Derivation]]:
        """The function that makes each of the lesson's own derivations."""
        return {name.replace("_", "-"): make for name, make in self._functions("DERIVATIONS").items()}

    def _functions(self, list_name: str) -> dict[str, Callable[..., Any]]:
        functions = getattr(self._code, list_name, ())
        functions = [functions] if callable(functions) else functions
        if not all(callable(make) and getattr(make, "__name__", "").isidentifier() for make in functions):
            raise InputError(
                _("{list} lists functions by their names, without brackets after them.", list=list_name)
            )
        names = [make.__name__ for make in functions]
        if twice := [quoted(name) for name in names if names.count(name) > 1]:
            raise InputError(
                _("Two functions in {list} are called {name}. Rename one.", list=list_name, name=twice[0])
            )
        return dict(zip(names, functions, strict=True))

    def maker_of_derivation(self, name: str) -> Callable[[], Derivation] | None:
        """The lesson's own, or else that of the package's derivation of this name, if there is one."""
        for lesson in chain([self], (lesson_at(CONTENT / f"lesson{number}") for number in LESSONS)):
            if name in lesson.derivation_makers:
                return lesson.derivation_makers[name]
        return None

    def derivation(self, name: str) -> Derivation:
        """A derivation by its name."""
        return _derived(self.maker_of_derivation(name), current_language())

    @property
    def derivations(self) -> list[str]:
        """The derivations of the page. A lesson of one's own may place some of the package's too."""
        placed = [] if self.number else filter(self.maker_of_derivation, self._placed("explore"))
        return list(dict.fromkeys([*placed, *self.derivation_makers]))

    def steps_of(self, derivation: str) -> list[str]:
        """The tasks of a derivation, in their order."""
        return [step_id(derivation, step) for step in self.derivation(derivation).steps]

    @property
    def on_worksheet(self) -> list[str]:
        """The exercises of the one-page worksheet."""
        return self._listed("WORKSHEET", self.in_text[:_USUAL_COUNT])

    def function(self, name: str) -> object:
        """What the lesson's code has under a name, if anything."""
        return getattr(self._code, name, None)

    def stretch_of(self, exercise: str) -> str:
        """Whether an exercise is 'main', so on the 45-minute path, for the 'second-period', or 'optional'."""
        if exercise in self._listed("SECOND_PERIOD", []):
            return "second-period"
        return "main" if exercise in self._listed("MAIN", self.in_text[:_USUAL_COUNT]) else "optional"

    @property
    def unplaced_exercises(self) -> list[str]:
        """Those of the text that it does not place by name. They stand at its line `::: exercises`."""
        placed = self._placed("exercises")
        return [name for name in self.in_text if name not in placed]

    def _placed(self, kind: str) -> list[str]:
        calls = (block for block in self._text() if isinstance(block, PanelCall) and block.kind == kind)
        return [name for call in calls for name in call.names]

    def _listed(self, list_name: str, default: list[str]) -> list[str]:
        if not hasattr(self._code, list_name):
            return default
        names = [getattr(make, "__name__", str(make)) for make in getattr(self._code, list_name)]
        for name in names:
            if name not in self.makers:
                raise InputError(_("{name} is in {list} but not in EXERCISES.", name=name, list=list_name))
        return names

    def blocks(self) -> list[Block]:
        """The whole page: the text, the ideas, the handing in, and what only JupyterLab shows."""
        text = [_signpost(block) for block in self._text()]
        end = len(text)
        while end and "lab" in getattr(text[end - 1], "tags", ()):
            end -= 1
        ideas = cast(list[Block], self._once("idea blocks", lambda: idea_blocks(self.ideas())))
        opening = Prose(f"# {self.title}"), PanelCall("start")
        return [*opening, *text[:end], *ideas, PanelCall("finish"), *text[end:]]

    def answer_prose(self, guess: str) -> str:
        """The Markdown that derives the answer to a guess, if there is any."""
        answers = (block for block in self._text() if isinstance(block, PanelCall) and block.kind == "answer")
        return next((answer.prose for answer in answers if answer.names[:1] == (guess,)), "")

    def _text(self) -> list[Block]:
        return cast(list[Block], self._once("text", lambda: read_blocks(self.path)))

    def _drawn(self, seed: int | None, shift: int) -> dict[str, AnyExercise]:
        draw = Random(f"{seed} {self.number or self.name}")
        starts = {name: 0 if seed is None else int(draw.random() * VARIANTS) for name in self.makers}
        return {name: make(Variant(starts[name] + shift)) for name, make in self.makers.items()}

    def _once(self, what: str, make: Callable[[], object]) -> object:
        key = what, current_language()
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    @cached_property
    def _code(self) -> ModuleType:
        code = import_module(f"wizardprob.content.{self.name}.lesson") if self.number else self._own_code()
        if not hasattr(code, "plan"):
            raise InputError(_("{path} needs a function plan().", path=self.path / CODE))
        return code

    def _own_code(self) -> ModuleType:
        """Run `lesson.py` as a package, so that it can import its neighbours with `from . import`."""
        name = "wizardprob_lesson_" + sha256(bytes(self.path)).hexdigest()[:12]
        spec = spec_from_file_location(name, self.path / CODE, submodule_search_locations=[str(self.path)])
        assert spec and spec.loader  # There is a loader for every .py file.
        add_catalogues(self.path)
        for neighbour in [each for each in sys.modules if each.startswith(f"{name}.")]:  # of an older edition
            del sys.modules[neighbour]
        code = sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(code)
        return code


lesson_at = cache(LessonFolder)


def _shift(version: str) -> int:
    if version.upper() not in VERSIONS:
        raise InputError(_("{given} is not a version. Use A or B.", given=quoted(version)))
    return VERSIONS.index(version.upper())


@lru_cache(maxsize=2048)
def _made(make: Callable[[Variant], AnyExercise], variant: int, _language: str) -> AnyExercise:
    return make(Variant(variant % VARIANTS, is_spare=variant >= VARIANTS))


@cache
def _derived(make: Callable[[], Derivation], _language: str) -> Derivation:
    return make()


def stretch_name(stretch: str) -> str:
    """What pupils and teachers call a stretch of a lesson."""
    names = {"main": _("45-minute path"), "optional": _("Optional"), "second-period": _("Second period")}
    return names[stretch]


def _signpost(block: Block) -> Block:
    """A line such as `::: optional` as prose. Any other block stays as it is."""
    if not isinstance(block, PanelCall) or block.kind not in STRETCHES:
        return block
    explanations = {
        "main": _("It goes on here."),
        "optional": _("If time is short, skip to the next sign."),
        "second-period": _("The first period ends here."),
    }
    return Prose(f"> **{stretch_name(block.kind)}.** {explanations[block.kind]}", ("signpost", block.kind))
