"""Lesson 7: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson7.ideas import backwards, last_move

IDEAS = (last_move.best_last_move, backwards.working_backwards)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (last_move.one_of_two_wheels, backwards.keep_or_toss, backwards.selling_a_bike)
