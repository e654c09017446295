"""Drawing an item's numbers anew, by chance, so that no sheet, set or link gives a test's away."""

from collections.abc import Collection
from dataclasses import replace
from secrets import randbelow

from wizardprob.classroom.assignments.assignment import Assignment, Item, Purpose
from wizardprob.classroom.assignments.automatic import known_to_class, variants_unlike
from wizardprob.classroom.assignments.sources import Source, original
from wizardprob.classroom.marking.base import ALL_VARIANTS, VARIANTS

_PLENTY = 8  # wordings that its lesson does not show. An exercise with fewer keeps them for tests.


def renewed(item: Item, seen: Collection[str], *, for_exam: bool) -> Item:
    """With other numbers than it has and than are `seen`, as far as its exercise has any."""
    known, own = known_to_class(item.source), item.questions
    if for_exam:
        wishes = [{*seen, *known, *own}, {*seen, *known}, {*known}]
    else:
        barred = {*seen, *_kept_for_tests(item.source)}
        wishes = [barred | known | own, barred | own, barred, {*seen}]
    start = randbelow(VARIANTS)
    pairs = (variants_unlike(item.source, start, unwanted) for unwanted in wishes)
    return replace(item, variants=next(filter(None, pairs), item.variants))


def _kept_for_tests(source: Source) -> set[str]:
    if not (known := known_to_class(source)):
        return set()
    others = {original(source).problem(variant).text for variant in range(ALL_VARIANTS)} - known
    return others if len(others) < _PLENTY else set()


def all_renewed(assignment: Assignment, seen: Collection[str]) -> Assignment:
    """With new numbers throughout."""
    items = [renewed(item, seen, for_exam=assignment.is_exam) for item in assignment.items]
    return assignment.with_items(items)


def avoiding(test: Assignment, seen: Collection[str]) -> Assignment:
    """An item that asks something `seen` gets new numbers, or is left out if it has none."""
    items = [
        item if item.questions.isdisjoint(seen) else renewed(item, seen, for_exam=True) for item in test.items
    ]
    return test.with_items([item for item in items if item.questions.isdisjoint(seen)])


def for_purpose(assignment: Assignment, purpose: Purpose, seen: Collection[str]) -> Assignment:
    """For another use. What becomes a test, or stops being one, gets new numbers throughout."""
    changed = replace(assignment, purpose=purpose)
    if changed.is_exam == assignment.is_exam:
        return changed.with_items(list(changed.items))
    copy = replace(changed, opening=None, sheet=None, drawn=None, is_handed_out=False)
    return all_renewed(copy, {*seen, *assignment.questions})
