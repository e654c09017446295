"""Lesson 5: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson5.ideas import long_run, states, steps

IDEAS = (states.states_and_transitions, steps.step_by_step, long_run.in_the_long_run)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (
    states.missing_arrow,
    states.three_lunches,
    states.two_stickers,
    steps.those_who_stay,
    steps.two_years_on,
    long_run.net_flow,
    long_run.found_by_then,
    long_run.which_is_steady,
    long_run.steady_scooters,
    long_run.wanted_share,
)
