"""The panel for a class's throws: it collects them, keeps them, and shows them beside the exact chances."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from wizardprob.classroom.data.proposal import Proposal, read_tables
from wizardprob.classroom.data.sources import amount
from wizardprob.classroom.data.table import ROLES
from wizardprob.classroom.export import MEDIA_TYPES, Cell, table_bytes
from wizardprob.faces import FACES, Face, parse_face
from wizardprob.state.class_throws import (
    LONGEST_NAME,
    MAX_FILES,
    ClassThrows,
    read_class,
    too_many_files,
    write_class,
)
from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError, _, ngettext
from wizardprob.support.records import Kept, read_kept, write_kept
from wizardprob.support.slow_work import Progress, run_slow
from wizardprob.views.kit import controls as c
from wizardprob.views.kit import saved
from wizardprob.views.kit.markup import h, join
from wizardprob.views.kit.panel import MESSAGES, Event, File, Panel
from wizardprob.views.kit.scripts import static
from wizardprob.views.teacher import classdata_entry as entering
from wizardprob.views.teacher.classdata_results import figures, overview
from wizardprob.views.teacher.classdata_review import review

KIND = "class-data"
_MOST_REFUSALS = 5
_PROGRESS_STEPS = 50


class ClassDataPanel(Panel):
    """One class at a time, and a list of the others that the device holds."""

    css = static("school.css")
    switchable = False
    name = "class-data"
    kinds: tuple[str, ...] = (KIND,)
    follows_drafts = True
    scope: Kept[str]
    entry: Kept[str]
    face: Kept[Face]

    def __init__(self, lang: str | None = None, *, tests: bool = True, store: Store | None = None) -> None:
        self.store = store or Store()
        self.tests = tests
        self.entry = "grid"
        self.face = Face.RED
        self._opened_classes: dict[tuple[str, str], ClassThrows | None] = {}
        self._take_up(None)
        super().__init__(lang, store=self.store)

    def title(self) -> str:
        return _("The class's throws")

    def render(self) -> Markup:
        throws = self.throws
        items, data = throws.counted, throws.pooled()
        tabs = {
            "grid": _("Called totals"),
            "tables": _("Files") + (f" ({len(throws.files)})" if throws.files else ""),
        }
        entry = c.stack(
            c.field(_("Name of the class"), "class", throws.name, do="total", maxlength=LONGEST_NAME),
            c.tabs(_("How the data come in"), "entry", tabs, self.entry),
            entering.grid_form(throws.grid) if self.entry == "grid" else entering.upload_form(),
            MESSAGES,
            [c.note(problem, kind="warn") for problem in throws.problems()],
            entering.source_list(items, throws.removed, data.notes),
        )
        results = c.stack(entering.repeats(throws), overview(data, self.tests))
        others = self._other_classes()
        return join(
            others if throws.is_empty else None,
            review(throws.proposals(), throws.files, self.pages),
            h("div", c.columns(entry, results), data_key="class"),
            figures(data, self.tests, self.face),
            None if throws.is_empty else [self._class_buttons(bool(items)), others],
            saved.clear_device(),
        )

    def snapshot(self) -> dict[str, Any]:
        shown = self.store.get(KIND, self.slot.id)
        return write_kept(self) | {"class": shown and shown.id}

    def restore(self, data: Any) -> None:
        self._take_up(self.store.get(KIND, data["class"]))
        read_kept(self, data)

    def draft_scope(self) -> str:
        return self.scope

    # The classes

    def do_open_class(self, event: Event) -> None:
        """Go on with a class that the device holds."""
        entry = saved.entry_named(self.store, event.value)
        self._take_up(entry)
        self.entry = "tables" if self.throws.uploaded and not any(map(any, self.throws.grid)) else "grid"

    def do_new_class(self, event: Event) -> None:
        """Begin another class. This one stays on the device."""
        self._take_up(None)

    def do_delete_entry(self, event: Event) -> None:
        super().do_delete_entry(event)
        if saved.entry_named(self.store, event.value).id == self.slot.id:
            self._take_up(None)

    def do_undelete_entry(self, event: Event) -> None:
        super().do_undelete_entry(event)
        if self.throws.is_empty and event.value.startswith(f"{KIND}|"):
            self.do_open_class(event)

    def _take_up(self, entry: Entry | None) -> None:
        self.throws = read_class(entry.data) if entry else ClassThrows()
        self.slot = self.store.slot(KIND, entry)
        self.scope = secrets.token_hex(4)
        self.pages: dict[str, int] = {}  # of the tables that are being checked
        self._pasted = ""

    def _save(self) -> None:
        if not self.throws.is_empty or self.store.get(KIND, self.slot.id):
            self.slot.save(self.throws.name, write_class(self.throws))

    # Entering throws

    def do_entry(self, event: Event) -> None:
        """Show the grid or the uploads."""
        self.do_total(event)
        self.entry = event.value

    def do_total(self, event: Event) -> None:
        """Take in the class's name and what was typed into the grid."""
        before = self.throws.name, list(self.throws.grid)
        self.throws.rename(event.fields.get("class", self.throws.name))
        for index, cells in enumerate(self.throws.grid):
            typed = [
                event.fields.get(f"{face}{index}", cell) for face, cell in zip(FACES, cells, strict=True)
            ]
            self.throws.enter(index, typed)
        if (self.throws.name, self.throws.grid) != before:
            self._save()

    def typed(self, fields: Mapping[str, str]) -> None:
        """What is back in the grid is counted, as if its field had been left."""
        self.do_total(Event("", fields))

    def do_more(self, event: Event) -> None:
        """Add a row to the grid."""
        self.throws.add_group()
        self._save()

    def do_upload(self, event: Event) -> None:
        """Show every file that can be read, and say what is wrong with the others."""
        refusals: list[str] = []
        for index, file in enumerate(event.files):
            if len({*self.throws.files, *self.throws.waiting}) >= MAX_FILES:
                self.say(too_many_files(len(event.files) - index), "bad")
                break
            try:
                progress = self._progress(event.files, index)
                self.throws.add_file(run_slow(read_tables, file.content, file.name, progress=progress))
            except InputError as error:
                refusals.append(str(error))
        self._save()
        refusals = list(dict.fromkeys(refusals))
        for refusal in refusals[:_MOST_REFUSALS]:
            self.say(refusal, "bad")
        if more := len(refusals[_MOST_REFUSALS:]):
            self.say(ngettext("{n} more file was not added.", "{n} more files were not added.", more), "bad")

    def _progress(self, files: Sequence[File], index: int) -> Progress:
        """Shows how far the upload is, as one of its files is read."""
        text = _("Reading file {number} of {files} …", number=index + 1, files=len(files))
        shown = index * _PROGRESS_STEPS // len(files) - 1

        def show(done: float) -> None:
            nonlocal shown
            share = (index + done) / len(files)
            if int(share * _PROGRESS_STEPS) > shown:
                shown = int(share * _PROGRESS_STEPS)
                self.progress(text, share)

        show(0)
        return show

    def do_paste(self, event: Event) -> None:
        """Show a pasted table. If anything in it is in doubt, the text stays to be mended."""
        self.do_total(event)
        self._pasted = event.fields.get("pasted", "")
        file = self.throws.add_file(read_tables(self._pasted, ""))
        self._save()
        if not any(proposal.has_doubts for proposal in self.throws.proposals()[file]):
            self.clear_fields()

    # Checking what was read. A value begins with the number of the upload and the index of its table.

    def _proposal(self, file: int, index: int) -> Proposal:
        if not 0 <= index < len(self.throws.waiting.get(file, ())):
            raise InputError(_("That table is no longer open."))
        return self.throws.proposals()[file][index]

    def do_tick_row(self, event: Event) -> None:
        """Set or clear the tick of a row, or of a whole table."""
        file, index, line, tick = map(int, event.value.split())
        self.throws.change(file, index, self._proposal(file, index).table.with_ticks([line], bool(tick)))
        self._save()

    def do_settle_doubt(self, event: Event) -> None:
        """Likewise for all rows that share a doubt with this one."""
        file, index, line, tick = map(int, event.value.split())
        proposal = self._proposal(file, index)
        lines = next((lines for lines in proposal.open_remarks.values() if line in lines), [line])
        self.throws.change(file, index, proposal.table.with_ticks(lines, bool(tick)))
        self._save()

    def do_column_role(self, event: Event) -> None:
        """Give a column another role."""
        file, index, column, role = map(int, event.value.split())
        self.throws.change(file, index, self._proposal(file, index).table.with_role(column, ROLES[role]))
        self._save()

    def do_table_page(self, event: Event) -> None:
        """Show other rows, columns or tables."""
        name, _space, page = event.value.rpartition(" ")
        self.pages[name] = int(page)

    def do_accept_tables(self, event: Event) -> None:
        """Count what is ticked in the uploads that were shown."""
        self.do_total(event)
        self.throws.accept(list(map(int, event.value.split())))
        self._save()
        if self._pasted and event.fields.get("pasted") == self._pasted:
            self.clear_fields()

    def do_discard_tables(self, event: Event) -> None:
        """Count no more of them."""
        self.throws.discard()
        self._save()

    # Changing what is counted

    def do_count_group(self, event: Event) -> None:
        """Count a group although it seems to be in a file."""
        self.throws.release(event.value)
        self._save()

    def do_remove(self, event: Event) -> None:
        """Stop counting a group or a table."""
        self.throws.remove(event.value)
        self._save()

    def do_put_back(self, event: Event) -> None:
        """Count it again."""
        self.throws.put_back(event.value)
        self._save()

    # Showing and handing out

    def do_face(self, event: Event) -> None:
        """Choose the face whose number per throw is shown."""
        self.face = parse_face(event.value)

    def do_template(self, event: Event) -> None:
        """Hand out an empty table for a group to fill in."""
        head = [_("Group"), *(face.label for face in FACES)]
        self.download(_("throws.xlsx"), table_bytes([head], "xlsx"), MEDIA_TYPES["xlsx"])

    def do_totals(self, event: Event) -> None:
        """Hand out each source's totals, as a table that can be uploaded again."""
        rows: list[list[Cell]] = [[item.source.name, *item.source.counts] for item in self.throws.counted]
        head = [_("Source"), *(face.label for face in FACES)]
        self.download(_("totals.xlsx"), table_bytes([head, *rows], "xlsx"), MEDIA_TYPES["xlsx"])

    def _class_buttons(self, has_sources: bool) -> Markup:
        entry = self.store.get(KIND, self.slot.id)
        return c.row(
            c.button(_("Download the totals"), "totals", disabled=not has_sources),
            c.button(_("Begin another class"), "new_class", once=True),
            saved.delete_button(_("Delete this class"), entry),
        )

    def _other_classes(self) -> Markup | None:
        entries = [entry for entry in self.store.entries(KIND) if entry.id != self.slot.id]
        listed = saved.saved_list(
            self.store, entries + self.store.deleted(KIND), "open_class", self._label, self._size
        )
        return listed and h("div.wp-stack", h("h3", _("Classes on this device")), listed, data_key="classes")

    def _peek(self, entry: Entry) -> ClassThrows | None:
        """A stored class, read once for the list. None if it is damaged."""
        key = entry.id, entry.revision
        if key not in self._opened_classes:
            try:
                self._opened_classes[key] = read_class(entry.data)
            except InputError:
                self._opened_classes[key] = None
        return self._opened_classes[key]

    def _label(self, entry: Entry) -> str:
        """The class's name or, without one, what it began with."""
        throws = self._peek(entry)
        if throws is None:
            return entry.name or _("Damaged class data")
        if not throws.name and throws.waiting and not throws.items:
            return f"{_('Class without a name')} ({next(iter(throws.waiting.values()))[0].file})"
        if throws.name or not throws.items:
            return throws.name or _("Class without a name")
        first = throws.items[0]
        beginning = f"{first.source.name}: {', '.join(first.cells)}" if first.cells else first.source.name
        return f"{_('Class without a name')} ({beginning})"

    def _size(self, entry: Entry) -> str:
        throws = self._peek(entry)
        return amount(throws.pooled().dice) if throws else ""
