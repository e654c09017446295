"""Lesson 9: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson9.ideas import errors, left_side, right_side

IDEAS = (right_side.right_sided_test, errors.two_errors, left_side.left_sided_test)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (
    right_side.upper_tail,
    right_side.new_advert,
    errors.name_the_error,
    left_side.left_from_table,
    left_side.fewer_complaints,
    left_side.delivery_promise,
)
