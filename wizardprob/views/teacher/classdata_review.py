"""An upload as it was read: each row ticked or not, each column with its role, and the totals that result."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from markupsafe import Markup

from wizardprob.classroom.data.proposal import Proposal
from wizardprob.classroom.data.sheets import Row
from wizardprob.classroom.data.sources import Source, amount, total_of
from wizardprob.classroom.data.table import ROLES, WHOLE, DataTable, Use, one_line
from wizardprob.faces import FACES, Face
from wizardprob.support.figures import decimal
from wizardprob.support.language import _
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import symbol
from wizardprob.views.kit.markup import h, join

_TABLES_ON_A_PAGE = 12
_ROWS_ON_A_PAGE = 40
_ROWS_AMONG_OTHERS = 12  # on a page, where there are several tables
_COLUMNS_ON_A_PAGE = 24
_MOST_REMARKS = 5
_LONGEST_CELL = 200
_SHORT_CELL = 12  # characters that surely fit

Pages = Mapping[str, int]


def review(
    uploads: Mapping[int, Sequence[Proposal]], accepted: Collection[int], pages: Pages
) -> Markup | None:
    """The tables that wait, and the button that counts them. `accepted` uploads only have doubts left."""
    everything = [(file, index, each) for file in uploads for index, each in enumerate(uploads[file])]
    if not everything:
        return None
    shown, pager = _page(pages, "tables", len(everything), _TABLES_ON_A_PAGE, _("Tables"))
    size = _ROWS_AMONG_OTHERS if everything[1:] else _ROWS_ON_A_PAGE
    tables = [
        _TableView(each, f"{file} {index}", pages, size).render(file in accepted)
        for file, index, each in everything[shown]
    ]
    new = [file for file in uploads if file not in accepted]
    title = _("Is this read correctly?") if new else _("The ticked rows are counted. What about the rest?")
    hint = _("Only ticked rows are counted. Tap a tick or a column's role to change it.")
    return h(
        "section.wp-review",
        h("h3", title, data_top=True),
        c.fine_print(hint),
        tables,
        pager,
        _decision(uploads, new),
        data_key=f"review {max(uploads)}",
    )


def _decision(uploads: Mapping[int, Sequence[Proposal]], new: Sequence[int]) -> Markup:
    if not new:
        return h("div.wp-decision", c.button(_("Leave the rest out"), "discard_tables", once=True))
    sources = [source for file in new for proposal in uploads[file] for source in proposal.sources]
    dice = sum(sum(source.counts) for source in sources)
    has_doubts = any(proposal.has_doubts for proposals in uploads.values() for proposal in proposals)
    label = _("Count {amount}", amount=amount(dice)) if dice else _("Nothing is ticked")
    accept = c.button(
        label, "accept_tables", " ".join(map(str, new)), kind="primary", once=True, disabled=not dice
    )
    return h(
        "div.wp-decision",
        _totals(sources),
        c.row(accept, c.button(_("Discard"), "discard_tables", kind="quiet", once=True)),
        c.fine_print(_("What is in doubt stays out until you decide it.")) if has_doubts else None,
    )


def _totals(sources: Sequence[Source]) -> Markup:
    counts = total_of(source.counts for source in sources)
    faces = [
        h("li", symbol(face), h("small", face.label), h("b", decimal(count, 0)))
        for face, count in zip(FACES, counts, strict=True)
    ]
    return h("ul.wp-read-totals", faces, aria_label=_("Totals of the ticked rows"))


def _page(pages: Pages, name: str, length: int, size: int, label: str) -> tuple[slice, Markup | None]:
    """Which of so many things are shown, and the buttons that lead to the others."""
    last = max(0, length - 1) // size
    page = min(max(pages.get(name, 0), 0), last)
    shown = slice(page * size, min(length, (page + 1) * size))
    if not last:
        return shown, None
    steps = {
        "«": (0, _("To the start")),
        "‹": (page - 1, _("Previous page")),
        "›": (page + 1, _("Next page")),
        "»": (last, _("To the end")),
    }
    buttons = [
        c.button(
            sign,
            "table_page",
            f"{name} {to}",
            disabled=to == page or not 0 <= to <= last,
            aria_label=f"{label}: {spoken}",
            data_key=sign,
        )
        for sign, (to, spoken) in steps.items()
    ]
    numbers = {
        "first": decimal(shown.start + 1, 0),
        "last": decimal(shown.stop, 0),
        "all": decimal(length, 0),
    }
    where = _("{things}: {first}–{last} of {all}", things=label, **numbers)
    return shown, h("div.wp-pager", buttons, h("span.wp-small", where), data_key=name)


@dataclass
class _TableView:
    """One table. `key` begins the values of its controls."""

    proposal: Proposal
    key: str
    pages: Pages
    size: int

    @property
    def table(self) -> DataTable:
        return self.proposal.table

    def render(self, is_accepted: bool) -> Markup:
        proposal = self.proposal
        dice = sum(sum(source.counts) for source in proposal.sources)
        size = _("{amount}, counted already", amount=amount(dice)) if is_accepted and dice else amount(dice)
        tick = self._tick(WHOLE, proposal.is_ticked, self.table.name)
        notes = [h("li", note[:1].upper() + note[1:]) for note in islice(proposal.notes(), _MOST_REMARKS)]
        return h(
            "div.wp-read-table",
            h("div.wp-read-title", tick, h("span", h("b", self.table.name), " ", h("small", size))),
            [self._doubt(text, lines) for text, lines in islice(proposal.texts(doubts=True), _MOST_REMARKS)],
            self._cells() if self.table.rows else None,
            h("ul.wp-remarks.wp-small", notes) if notes else None,
            data_key=self.key,
        )

    def _doubt(self, text: str, lines: list[int]) -> Markup:
        line, everything = lines[0], [line for line, _cells in self.table.rows]
        buttons = [
            self.proposal.can_tick(line)
            and c.button(_("Count that"), "settle_doubt", f"{self.key} {line} 1", once=True),
            c.button(_("Leave it out"), "settle_doubt", f"{self.key} {line} 0", once=True),
        ]
        page = everything.index(line) // self.size if line != WHOLE else None
        if page is not None and page != self.pages.get(f"{self.key} rows", 0):
            buttons.append(c.button(_("Show it"), "table_page", f"{self.key} rows {page}", kind="quiet"))
        return c.note(c.stack(h("p", text), c.row(filter(None, buttons))), kind="warn")

    def _cells(self) -> Markup:
        """The cells as they stand in the file. So in a turned table the ticks are above, the roles beside."""
        table = self.table
        words = (_("Columns"), _("Rows")) if table.turned else (_("Rows"), _("Columns"))
        rows, row_pager = _page(self.pages, f"{self.key} rows", len(table.rows), self.size, words[0])
        shown, column_pager = _page(
            self.pages, f"{self.key} columns", len(table.roles), _COLUMNS_ON_A_PAGE, words[1]
        )
        columns = range(len(table.roles))[shown]
        grid = [[h("td"), *map(self._role, columns)]]
        if table.header:
            heads = (h("td.wp-head", _text(table.heads[index])) for index in columns)
            grid.append([h("th", h("small", table.line_name(table.header))), *heads])
        grid += [self._row(row, columns) for row in table.rows[rows]]
        body = [h("tr", cells) for cells in (zip(*grid, strict=True) if table.turned else grid)]
        scroller = c.scrolling(table.name, h("table.wp-read" + ".wp-turned" * table.turned, h("tbody", body)))
        return join(scroller, row_pager, column_pager)

    def _row(self, row: Row, columns: range) -> list[Markup]:
        line, cells = row
        table, remark = self.table, self.proposal.remarks.get(line)
        is_ticked = line not in table.unticked and self.proposal.is_ticked
        state = "in" if is_ticked else "out"
        if remark and remark.is_doubt and line in table.unticked and table.decided.get(line, True):
            state = "doubt"
        name = h("small", table.line_name(line))
        tick = h("th", self._tick(line, is_ticked, table.place(line), name), data_state=state)
        return [
            tick,
            *(
                h("td", _text(cells[index]), data_state=state, data_unused=index not in table.counted)
                for index in columns
            ),
        ]

    def _tick(self, line: int, is_ticked: bool, spoken: str, *shown: Markup) -> Markup:
        can_tick = self.proposal.can_tick(line) and (line == WHOLE or self.proposal.is_ticked)
        return h(
            "button.wp-tick",
            h("span", "✓" if is_ticked else "", aria_hidden=True),
            shown,
            type="button",
            role="checkbox",
            aria_checked=is_ticked,
            aria_label=spoken,
            data_do="tick_row",
            data_value=f"{self.key} {line} {int(not is_ticked)}",
            data_key=line,
            disabled=not (is_ticked or can_tick),
        )

    def _role(self, index: int) -> Markup:
        """The list lies unseen on the role's picture and name, so that a column can be narrow."""
        role, name = self.table.roles[index], self.table.column_name(index)
        options = [
            h("option", each.label, value=f"{self.key} {index} {number}", selected=each is role)
            for number, each in enumerate(ROLES)
        ]
        spoken = (
            _("Role of row {name}", name=name) if self.table.turned else _("Role of column {name}", name=name)
        )
        select = h("select", options, data_change="column_role", aria_label=spoken, data_key=index)
        picture = symbol(role) if isinstance(role, Face) else None
        shown = h("span", h("small", name, " ▾"), picture, h("span", role.label), aria_hidden=True)
        return h("th", h("div.wp-role", shown, select), data_unused=role in (Use.NAME, Use.NOTHING))


def _text(cell: str) -> Markup:
    text = one_line(cell[:_LONGEST_CELL], _LONGEST_CELL)
    return h("span", text, title=text if len(text) > _SHORT_CELL else None)
