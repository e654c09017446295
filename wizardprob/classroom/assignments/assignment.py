"""The record of an assignment and its items."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from random import Random
from typing import Annotated, Literal

from wizardprob.classroom.assignments.grades import SCALES, Scale, usual_scale
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.sources import LessonExercise, LessonKey, Source, original, wording_of
from wizardprob.classroom.course import VERSIONS, find_lesson
from wizardprob.classroom.marking.base import ALL_VARIANTS, LEVELS, VARIANTS
from wizardprob.support.language import N_, InputError, _, ngettext
from wizardprob.support.records import Check, Within

Purpose = Literal["worksheet", "homework", "test", "klausur"]
Aids = Literal["none", "calculator", "formulas"]
# The 45-minute paths; the second periods too; even what the text has as optional; the exercises of all ideas
Reach = Literal["main", "taught", "all", "ideas"]
PURPOSES: dict[Purpose, str] = {
    "worksheet": N_("Worksheet"),
    "homework": N_("Homework"),
    "test": N_("Class test"),
    "klausur": N_("Upper-school exam"),
}
AIDS: dict[Aids, str] = {
    "none": N_("no aids"),
    "calculator": N_("calculator"),
    "formulas": N_("calculator and formula sheet"),
}
MINUTES_PER_POINT, KLAUSUR_MINUTES_PER_POINT = Fraction(3, 2), Fraction(2)
MOST_ITEMS, MOST_POINTS, MOST_MINUTES, LONGEST_TITLE = 40, 50, 600, 100
_LONGEST_STEM = 50  # A file's name has 255 bytes, and a letter up to four.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # of a label: they spell no word

_VariantNumber = Annotated[int, Within(0, ALL_VARIANTS - 1)]


@dataclass(frozen=True)
class Item:
    """A source with its variants in versions A and B. `marks` replace the points of its parts, one each."""

    source: Source
    variants: tuple[_VariantNumber, _VariantNumber] = (1, 2)
    marks: tuple[Annotated[int, Within(1, MOST_POINTS)], ...] = ()

    def __post_init__(self) -> None:
        if self.marks and len(self.marks) != len(self.source.problem(0).parts):
            raise InputError(_("Each part of an exercise needs its points."))

    def problem(self, variant: int) -> Problem:
        """What it asks in any variant, but in no spare one besides its own. The parts have its points."""
        problem = self.source.problem(variant if variant in self.variants else variant % VARIANTS)
        if not self.marks:
            return problem
        parts = zip(problem.parts, self.marks, strict=True)
        return replace(problem, parts=tuple(replace(part, points=points) for part, points in parts))

    def version(self, letter: str) -> Problem:
        """What it asks in version A or B."""
        return self.problem(self.variants[VERSIONS.index(letter)])

    @property
    def points(self) -> int:
        """What it counts, in both versions."""
        return self.version("A").points

    @property
    def level(self) -> int:
        """That of its hardest part."""
        return self.version("A").level

    @property
    def questions(self) -> set[str]:
        """What its versions ask, before any rewording."""
        return {original(self.source).problem(variant).text for variant in self.variants}

    @property
    def is_alike(self) -> bool:
        """Whether both versions ask the same."""
        return self.version("A") == self.version("B")

    @property
    def trimmed(self) -> "Item":
        """With no more than its two versions need. A rewording has the numbers of every variant."""
        if not (isinstance(self.source, LessonExercise) and (rewording := self.source.rewording)):
            return self
        first, second = map(rewording.variant_for, self.variants)
        source = replace(self.source, rewording=rewording.only({first, second}))
        return replace(self, source=source, variants=(first, second))


@dataclass(frozen=True)
class LessonSheet:
    """A set of a lesson's own worksheet. The standard set has no `seed`."""

    lesson: LessonKey
    seed: int | None = None


@dataclass(frozen=True)
class DrawnTest:
    """The set and the choices that make a test again. They are the teacher's, and no pupil may see them."""

    seed: int
    lessons: Annotated[tuple[LessonKey, ...], Within(1, MOST_ITEMS)]
    levels: Annotated[tuple[Annotated[int, Check(LEVELS.__contains__)], ...], Within(1, len(LEVELS))]
    minutes: int
    reach: Reach


@dataclass(frozen=True)
class Assignment:
    """An ordered choice of exercises with their points.

    Without a `title`, `minutes` or a `scale`, it has the usual ones: see `heading`, `time` and `grading`.
    `sheet` and `drawn` say how it was made automatically; `with_items` keeps them true.
    """

    items: Annotated[tuple[Item, ...], Within(0, MOST_ITEMS)] = ()
    purpose: Purpose = "worksheet"
    title: Annotated[str, Within(0, LONGEST_TITLE)] = ""
    aids: Aids = "calculator"
    minutes: Annotated[int, Within(0, MOST_MINUTES)] = 0
    scale: Scale | None = None
    opening: LessonKey | None = None  # the lesson with whose guess and task with dice a sheet begins
    sheet: LessonSheet | None = None
    drawn: DrawnTest | None = None
    is_handed_out: bool = False

    def with_items(self, items: list[Item]) -> "Assignment":
        """With other items, which no set makes any more. In a Klausur, those without aids come first."""
        if len(items) > MOST_ITEMS:
            raise InputError(_("An assignment has at most {n} exercises.", n=MOST_ITEMS))
        if self.purpose == "klausur":
            items = sorted(items, key=lambda item: item.version("A").with_aids)
        if tuple(items) == self.items:
            return self
        return replace(self, items=tuple(items), sheet=None, drawn=None)

    @property
    def is_exam(self) -> bool:
        """Whether pupils must not see it beforehand."""
        return self.purpose in ("test", "klausur")

    @property
    def heading(self) -> str:
        """What stands at its top."""
        if self.title:
            return self.title
        return find_lesson(self.opening).title if self.opening else _(PURPOSES[self.purpose])

    @property
    def points(self) -> int:
        """The most that a pupil can get."""
        return sum(item.points for item in self.items)

    @property
    def time(self) -> int:
        """The minutes that the teacher gives, or else those that the points call for."""
        return self.minutes or self.needed_time

    @property
    def needed_time(self) -> int:
        """The minutes that the points call for."""
        pace = KLAUSUR_MINUTES_PER_POINT if self.purpose == "klausur" else MINUTES_PER_POINT
        return ceil(self.points * pace / 5) * 5

    @property
    def extent(self) -> str:
        """Its time and marks."""
        return _("{n} min", n=self.time) + " · " + ngettext("{n} mark", "{n} marks", self.points)

    @property
    def grading(self) -> Scale:
        """The teacher's scale, or else the usual one."""
        return self.scale or (SCALES["15-0"] if self.purpose == "klausur" else usual_scale())

    @property
    def lessons(self) -> list[int]:
        """The package's lessons that it draws on."""
        return sorted({lesson for item in self.items for lesson in item.version("A").lessons})

    @property
    def questions(self) -> set[str]:
        """All that its items ask."""
        return {question for item in self.items for question in item.questions}

    @property
    def label(self) -> str:
        """Four letters that tell which scheme belongs to a paper. They come from its items alone."""
        items = [item.trimmed for item in self.items]
        asked = [(item.source.id, wording_of(item.source), item.variants, item.marks) for item in items]
        luck = Random(repr(asked))
        return "".join(_LETTERS[int(luck.random() * len(_LETTERS))] for _place in range(4))

    @property
    def file_name(self) -> str:
        """What the names of its files begin with. It never has a test's set."""
        if self.sheet and not self.title:
            lesson, seed = find_lesson(self.sheet.lesson).file_name, self.sheet.seed
            if seed is None:
                return _("{lesson}-standard", lesson=lesson)
            return _("{lesson}-set{seed}", lesson=lesson, seed=seed)
        if self.drawn and self.purpose == "test" and not self.title:
            lessons = "-".join(str(each.number or each.name) for each in map(find_lesson, self.drawn.lessons))
            return _("test-{lessons}-{label}", lessons=lessons, label=self.label)
        words = re.findall(r"[^\W_]+", self.title or _(PURPOSES[self.purpose]).lower())
        return f"{'-'.join(words)[:_LONGEST_STEM]}-{self.label}".lstrip("-")

    def version_text(self, version: str) -> str:
        """What tells a paper from the others. A test's set stays off it, since pupils get to see it."""
        if self.is_exam:
            return _("Version {version} of test {label}", version=version, label=self.label)
        if not self.sheet:
            return _("Version {version} ({label})", version=version, label=self.label)
        if self.sheet.seed is None:
            return _("Version {version} (standard set)", version=version)
        return _("Version {version} (set {seed})", version=version, seed=self.sheet.seed)

    @property
    def how_to_repeat(self) -> str:
        """For the marking scheme alone: the set and the choices that make this test again, if any do."""
        if not self.drawn:
            return ""
        reaches = {
            "main": _("Only exercises of the 45-minute paths"),
            "all": _("With the optional exercises"),
            "ideas": _("From all ideas of the lessons"),
        }
        choices = [
            _("Level {level}", level=", ".join(LEVELS[level] for level in self.drawn.levels)),
            _("{n} min", n=self.drawn.minutes),
            reaches.get(self.drawn.reach, ""),
        ]
        return _(
            "Set {seed}. Keep it from the class: it makes this test again from the same lessons ({choices}).",
            seed=self.drawn.seed,
            choices=" · ".join(filter(None, choices)),
        )
