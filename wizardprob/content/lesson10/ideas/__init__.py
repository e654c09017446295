"""Lesson 10: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson10.ideas import bell, sample_sizes, sigma_rules

IDEAS = (sigma_rules.usual_range, bell.areas_under_the_bell, sample_sizes.how_many_trials)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (
    sigma_rules.sigma_of_count,
    bell.rest_of_the_bell,
    bell.body_height,
    bell.usable_boards,
    bell.enough_guests,
    sample_sizes.margin_of_poll,
    sample_sizes.unknown_share,
)
