"""One exercise of each kind."""

from pathlib import Path

from wizardprob.classroom import marking as m

TWO_TRIES = m.stages({"red": "1/6", "not red": "5/6"}, 2, stop_at=["red"])
STEPS = ("One try gives red with 1/6.", "Three tries give it with 3 · 1/6.", "So the chance is 50 %.")


def samples():
    return {
        "number": m.Exercise(
            "Two sixes?", "Multiply.", "1/6*1/6", hints=("Draw a <tree>.", "Follow one path.")
        ),
        "term": m.TermExercise(
            "At least once in three tries?",
            "Take the opposite.",
            "1-(1-p)^3",
            [("3p", "Do not add.")],
            level=2,
        ),
        "region": m.RegionExercise(
            "For how many fools do we reject?", "", "X >= 83", [("X >= 70", "The mean.")], 420
        ),
        "interval": m.IntervalExercise(
            "Give the interval.",
            "Go 1.96 standard deviations each way.",
            "0.22 - 1.96*sqrt(0.22*0.78/400)",
            "0.22 + 1.96*sqrt(0.22*0.78/400)",
            [("[0.1993; 0.2407]", "Only one standard deviation.")],
        ),
        "tree": m.TreeExercise("Fill in the tree for two tries.", "Multiply along each path.", TWO_TRIES),
        "table": m.TableExercise(
            "Complete the table.",
            "Start where one number is missing.",
            ("wizard", "no wizard"),
            ("red", "no red"),
            ((98, 48), (42, 12)),
            given=[(0, 0), (0, 2), (2, 0), (2, 2)],
        ),
        "choice": m.ChoiceExercise(
            "Is red due?", "No memory.", ("yes", "no", "<b>maybe"), "no", [("yes", "Why?")]
        ),
        "error": m.ErrorExercise(
            "Find the error.", "Tries overlap.", STEPS, 2, "1-(5/6)^3", [("1/2", "Again.")]
        ),
        "text": m.TextExercise(
            "Why is red never due?", "", "A die has no memory.", ["Throws are independent."], level=3
        ),
    }


def lesson_of_all_kinds(parent):
    """Write the folder of a lesson that has these exercises."""
    folder = parent / "kinds"
    folder.mkdir()
    code = [Path(__file__).read_text("utf-8"), "from wizardprob.classroom import course"]
    code += ["def plan(): return course.plan(1)", "def guesses(): return course.guesses(1)"]
    code += [f"def {kind}(v): return samples()[{kind!r}]" for kind in samples()]
    (folder / "lesson.py").write_text("\n".join([*code, f"EXERCISES = {', '.join(samples())}"]), "utf-8")
    (folder / "en.md").write_text("::: exercises\n")
    return folder
