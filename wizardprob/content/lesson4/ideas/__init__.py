"""Lesson 4: its ideas in the order of teaching, and the exercises that they add to the lesson's."""

from wizardprob.content.lesson4.ideas import causes, conditions, independence

IDEAS = (conditions.conditional_chance, independence.independent_events, causes.effect_to_cause)
# A new one goes at the end, since pupils and teachers know them by their numbers.
EXERCISES = (
    conditions.rest_of_the_rows,
    conditions.from_percentages,
    independence.both_independent,
    independence.independent_table,
    independence.are_they_independent,
    independence.two_alarm_clocks,
    causes.true_alarms,
    causes.two_machines,
    causes.was_it_raining,
)
