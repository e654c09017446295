"""All longer tasks, with the lessons that each of them needs."""

from wizardprob.classroom.lessons.long_tasks import LongTask
from wizardprob.content.upper_school.by_hand import free_throws
from wizardprob.support.language import N_

TASKS = (LongTask(free_throws, N_("Free throws"), (2, 3), with_aids=False),)
