"""The actions that change the open assignment."""

from dataclasses import replace
from typing import Literal, cast

from wizardprob.classroom.assignments.assignment import LONGEST_TITLE, PURPOSES, Assignment, Item
from wizardprob.classroom.assignments.automatic import filled_up
from wizardprob.classroom.assignments.catalogue import CatalogueSearch, found, topic_of
from wizardprob.classroom.assignments.numbers import for_purpose, renewed
from wizardprob.classroom.assignments.sources import LessonExercise, OwnExercise, Source, wording_of
from wizardprob.classroom.written.exercise import WrittenExercise
from wizardprob.classroom.written.rewording import Rewording
from wizardprob.state.assignments import Desk
from wizardprob.support.language import InputError, _, current_language
from wizardprob.support.records import Kept, read, write
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.markup import h
from wizardprob.views.kit.panel import Event, Panel
from wizardprob.views.teacher.assignments.catalogue import search_in, value_of
from wizardprob.views.teacher.assignments.start import purpose_in
from wizardprob.views.teacher.exercise_form import Draft, edited, first_fault
from wizardprob.views.teacher.scale_form import scale_in

Pane = Literal["preview", "catalogue", "swap", "hand-out"]


class AssignmentEditing(Panel):
    """A part of the teacher's panel. The tools work on the item at the place `chosen`."""

    desk: Desk
    chosen: Kept[int] = 0
    pane: Kept[Pane] = "preview"
    search: Kept[CatalogueSearch] = CatalogueSearch()
    opened_exercise: Kept[str] = ""  # of the catalogue, which shows its solution
    draft: Kept[Draft | None] = None  # what the form for an exercise holds
    drafted: Kept[Item | None] = None  # the item that the draft is to replace
    _discarded: tuple[Draft | None, Item | None] = None, None

    @property
    def assignment(self) -> Assignment:
        """The open one."""
        if self.desk.assignment is None:
            raise InputError(_("That is no longer on this device."))
        return self.desk.assignment

    def offered(self) -> list[Source]:
        """What the catalogue shows."""
        sources = [item.source for _entry, kept in self.desk.kept() for item in kept.items]
        return found(self.search, [source for source in sources if isinstance(source, OwnExercise)])

    def _change(self, changed: Assignment) -> None:
        self._tell_of(self.desk.change(changed))

    def _tell_of(self, left_behind: Assignment | None) -> None:
        if left_behind:
            text = _(
                "You have handed out {label}, so it stays in your list as it was. This is a copy.",
                label=left_behind.label,
            )
            self.say(text)

    def _put(self, item: Item, place: int | None = None) -> None:
        """In the place of another one, or else at the end."""
        assignment = self.desk.assignment or Assignment()
        items = list(assignment.items)
        place = len(items) if place is None else place
        items[place : place + 1] = [item]
        self._change(assignment.with_items(items))
        is_in_place = self.assignment.items[place] == item
        self.chosen = place if is_in_place else self.assignment.items.index(item)

    def _item(self) -> Item:
        if not 0 <= self.chosen < len(self.assignment.items):
            raise InputError(_("Tap an exercise first."))
        return self.assignment.items[self.chosen]

    def _renewed(self, item: Item) -> Item:
        assignment = self.desk.assignment or Assignment()
        others = [other.questions for other in assignment.items if other != item]
        seen = self.desk.seen(by_exam=assignment.is_exam).union(*others)
        return renewed(item, seen, for_exam=assignment.is_exam)

    # The list

    def do_choose_item(self, event: Event) -> None:
        """Show an exercise's tools."""
        self.chosen = int(event.value)
        self.pane = "preview" if self.pane == "swap" else self.pane

    def do_move_item(self, event: Event) -> None:
        """Move the chosen exercise up or down."""
        item, items = self._item(), list(self.assignment.items)
        to = min(max(self.chosen + int(event.value), 0), len(items) - 1)
        items[self.chosen], items[to] = items[to], item
        self._change(self.assignment.with_items(items))
        self.chosen = to

    def do_remove_item(self, _event: Event) -> None:
        """Take the chosen exercise out. No other is chosen then, so a second tap removes nothing."""
        self._item()
        items = [item for place, item in enumerate(self.assignment.items) if place != self.chosen]
        self._change(self.assignment.with_items(items))
        self.chosen = -1
        self.pane = "preview" if self.pane == "swap" else self.pane

    def do_new_numbers(self, _event: Event) -> None:
        """Draw the chosen exercise anew."""
        item = self._item()
        new = self._renewed(item)
        if new.questions == item.questions:
            self.say(_("This exercise has no other numbers to spare."))
        else:
            self._put(new, self.chosen)

    def do_fill_up(self, _event: Event) -> None:
        """Add exercises until the test's time is used."""
        before = self.assignment
        self._change(filled_up(before, self.desk.seen(by_exam=True)))
        if self.assignment.items == before.items:
            self.say(_("These lessons have no further exercise that fits. The catalogue has others."))
        else:
            self.chosen = len(before.items)
            self.say(
                _(
                    "From exercise {number} on, they are new. Check that the class can solve them.",
                    number=self.chosen + 1,
                )
            )

    def do_item_points(self, event: Event) -> None:
        """Take in the points of the chosen exercise's parts."""
        item = self._item()
        before = [part.points for part in item.version("A").parts]
        marks = [int(event.fields.get(f"item-points{n}", points)) for n, points in enumerate(before)]
        if marks != before:
            self._put(read(Item, write(item) | {"marks": marks}), self.chosen)

    def do_undo(self, _event: Event) -> None:
        """Take the last change back."""
        self._tell_of(self.desk.undo())

    # The catalogue

    def do_pane(self, event: Event) -> None:
        """Choose what stands beside the list."""
        self.pane = read(cast(type, Pane), event.value)

    def do_swap_item(self, _event: Event) -> None:
        """Offer the exercises that could stand in for the chosen one."""
        self.search, self.pane = CatalogueSearch(topic_of(self._item().source)), "swap"

    def do_search(self, event: Event) -> None:
        """Take in the catalogue's choices."""
        self.search = search_in(event.fields, self.search)

    def do_open_exercise(self, event: Event) -> None:
        """Show or hide a solution in the catalogue."""
        self.opened_exercise = "" if event.value == self.opened_exercise else event.value

    def do_pick_exercise(self, event: Event) -> None:
        """Add an exercise with new numbers, or put it in the chosen one's place."""
        source = next((each for each in self.offered() if value_of(each) == event.value), None)
        if source is None:
            raise InputError(_("That is no longer on this device."))
        if self.pane == "swap":
            self._item()
            self._put(self._renewed(Item(source)), self.chosen)
            self.pane = "preview"
        else:
            self._put(self._renewed(Item(source)))

    # Her own words

    def do_write_exercise(self, _event: Event) -> None:
        """Open the empty form."""
        self._open_form(WrittenExercise(current_language()), None)

    def do_reword_item(self, _event: Event) -> None:
        """Open the form with the chosen exercise."""
        item = self._item()
        if isinstance(source := item.source, OwnExercise):
            self._open_form(source.written, item)
        elif isinstance(source, LessonExercise):
            self._open_form(source.rewording or Rewording.of(source.numbered, item.variants[0]), item)

    def _open_form(self, draft: Draft | None, item: Item | None) -> None:
        self.draft, self.drafted = draft, item
        self.clear_fields()

    def do_exercise_form(self, event: Event) -> None:
        """Take in what the form holds."""
        if self.draft:
            self.draft = edited(self.draft, event.fields)

    def do_take_exercise(self, event: Event) -> None:
        """Put the form's exercise into the assignment, if it is sound."""
        self.do_exercise_form(event)
        if self.draft is None:
            return
        if fault := first_fault(self.draft.remarks()):
            raise InputError(fault)
        items = self.desk.assignment.items if self.desk.assignment else ()
        wordings = [wording_of(item.source) for item in items]
        if self.drafted in items:
            self._put(self._drafted_item(), items.index(self.drafted))
        elif self.draft in wordings:  # Another tab has taken it.
            self.chosen = wordings.index(self.draft)
        else:
            self._put(self._drafted_item())
        self._open_form(None, None)
        self.pane = "preview"

    def _drafted_item(self) -> Item:
        """It keeps its numbers, if the new words go with them."""
        draft, before = self.draft, self.drafted
        if isinstance(draft, WrittenExercise):
            item = replace(before, source=OwnExercise(draft)) if before else Item(OwnExercise(draft))
            return item if before and not item.is_alike else self._renewed(item)
        assert draft and before and isinstance(before.source, LessonExercise)
        item = replace(before, source=replace(before.source, rewording=draft))
        return item if set(item.variants) <= set(draft.variants) else self._renewed(item)

    def do_drop_exercise(self, event: Event) -> None:
        """Close the form. The tap may have been a slip, so a message leads back."""
        self.do_exercise_form(event)
        self._discarded = self.draft, self.drafted
        self._open_form(None, None)
        self.say(c.row(h("span", _("Discarded.")), c.button(_("Back to the form"), "reopen_form")))

    def do_reopen_form(self, _event: Event) -> None:
        """Bring back what was discarded."""
        self._open_form(*self._discarded)

    # The settings

    def do_its_title(self, event: Event) -> None:
        """Take in the title, if its field is there."""
        title = event.fields.get(self.title_field)
        if title is not None and self.desk.assignment:
            self._change(replace(self.assignment, title=" ".join(title.split())[:LONGEST_TITLE]))

    @property
    def title_field(self) -> str:
        """Each assignment has its own, so that a title that was not sent yet stays with it."""
        return f"title-{self.desk.slot.id}"

    def do_its_purpose(self, event: Event) -> None:
        """A test and a sheet never share their numbers, so the one becomes the other as a copy."""
        before, purpose = self.assignment, purpose_in(event.value)
        changed = for_purpose(before, purpose, self.desk.seen(by_exam=not before.is_exam))
        if changed.is_exam == before.is_exam:
            self._change(changed)
        else:
            self.desk.begin(changed)
            self.say(
                _(
                    "This is a copy with new numbers. {name} {label} stays in your list.",
                    name=_(PURPOSES[before.purpose]),
                    label=before.label,
                )
            )

    def do_its_minutes(self, event: Event) -> None:
        """Set the time."""
        self._set(minutes=int(event.value))

    def do_its_aids(self, event: Event) -> None:
        """Say which aids are allowed."""
        self._set(aids=event.value)

    def do_its_opening(self, event: Event) -> None:
        """Begin with the guess of the last lesson that it draws on, or without one."""
        self._set(opening=max(self.assignment.lessons, default=None) if event.value else None, sheet=None)

    def do_its_scale(self, event: Event) -> None:
        """Take in the grading scale."""
        self._change(replace(self.assignment, scale=scale_in(event.fields, self.assignment.grading)))

    def _set(self, **data: object) -> None:
        self._change(read(Assignment, write(self.assignment) | data))
