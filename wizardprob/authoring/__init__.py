"""All that a lesson of one's own needs. `wizardprob lesson new NAME` writes an example."""

from wizardprob.classroom.lessons.experiments import Experiment
from wizardprob.classroom.lessons.ideas import Idea, WorkedExample, WorkedLine
from wizardprob.classroom.lessons.parts import Derivation, Guess, Misconception, Plan, Step
from wizardprob.classroom.lessons.pictures import Bars, Table
from wizardprob.classroom.marking import (
    Branch,
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    IntervalExercise,
    Mistake,
    RegionExercise,
    TableExercise,
    TermExercise,
    TextExercise,
    TreeExercise,
    Variant,
    stages,
)
from wizardprob.support.language import _

__all__ = [
    "Bars",
    "Branch",
    "ChoiceExercise",
    "Derivation",
    "ErrorExercise",
    "Exercise",
    "Experiment",
    "Guess",
    "Idea",
    "IntervalExercise",
    "Misconception",
    "Mistake",
    "Plan",
    "RegionExercise",
    "Step",
    "Table",
    "TableExercise",
    "TermExercise",
    "TextExercise",
    "TreeExercise",
    "Variant",
    "WorkedExample",
    "WorkedLine",
    "_",
    "stages",
]
