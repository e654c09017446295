"""Lesson 7: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

IDEAS = ()
EXERCISES = ()  # A new one goes at the end, since pupils and teachers know them by their numbers.
