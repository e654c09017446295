"""All longer tasks, with the lesson that each of them examines."""

from wizardprob.classroom.lessons.long_tasks import LongTask
from wizardprob.content.upper_school import (
    binomial,
    conditional,
    expectation,
    intervals,
    normal,
    one_sided,
    transitions,
)
from wizardprob.support.language import N_

TASKS = (
    LongTask(binomial.free_throws, N_("Free throws"), (3,), with_aids=False),
    LongTask(conditional.festival, N_("At a festival"), (4,), with_aids=False),
    LongTask(transitions.two_tariffs, N_("Two tariffs"), (5,), with_aids=False),
    LongTask(expectation.golden_balls, N_("Golden balls"), (6,), with_aids=False),
    LongTask(intervals.passengers, N_("Asking passengers"), (8,), with_aids=False),
    LongTask(one_sided.bruised_apples, N_("Bruised apples"), (9,), with_aids=False),
    LongTask(normal.returned_orders, N_("Orders sent back"), (10,), with_aids=False),
    LongTask(binomial.late_parcels, N_("Late parcels"), (3,), with_aids=True),
    LongTask(conditional.solar_cells, N_("Solar cells"), (4,), with_aids=True),
    LongTask(transitions.hired_cars, N_("Hired cars"), (5,), with_aids=True),
    LongTask(expectation.school_fair, N_("At the school fair"), (6,), with_aids=True),
    LongTask(intervals.town_vote, N_("A vote in town"), (8,), with_aids=True),
    LongTask(one_sided.new_recipe, N_("A new loaf"), (9,), with_aids=True),
    LongTask(normal.olive_oil, N_("Olive oil"), (10,), with_aids=True),
)
