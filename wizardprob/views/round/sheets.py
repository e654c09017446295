"""A score sheet like the paper one, and the keys that write a result into it."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from markupsafe import Markup

from wizardprob.faces import Face
from wizardprob.game.sheet import CROSSES_TO_END, Sheet, SheetEntry, possible_entries
from wizardprob.rules import FOOL_CELLS, PLAIN, Prediction, Rules
from wizardprob.support.figures import decimal
from wizardprob.support.language import _, current_language, language
from wizardprob.views.kit import controls as c
from wizardprob.views.kit.dice import cell_button, cell_grid, cell_name, face_name, grid_row, symbol
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.viewer import Viewer


def mark(entry: SheetEntry) -> Markup:
    """An entry as it stands in its cell."""
    if entry.fool:
        return join(symbol(Face.FOOL), h("span.wp-hidden", entry.mark))
    return h("s", entry.mark) if entry.struck else join(entry.mark)


def outcome(entry: SheetEntry) -> Markup:
    """An entry as the result of a round: in a word, with its points."""
    if entry.fool:
        return h("span.wp-result", _("Fool"), " ", h("b", 0))
    kind, word = ("wp-hit", _("Hit")) if entry.crosses else ("wp-miss", _("Missed"))
    return h(f"span.wp-result.{kind}", word, " ", h("b", decimal(entry.points, 0, signed=True)))


def entry_text(entry: SheetEntry) -> str:
    """An entry as `parse_entry` reads it in any language."""
    with language("en"):
        return f"{entry.cell} {entry.mark}"


def result_keys(entries: Iterable[SheetEntry], do: str, sent: Callable[[str], str] = str) -> Markup:
    """A key for each result that a cell can have. It sends `entry_text`, passed through `sent`."""

    def key(entry: SheetEntry) -> Markup:
        label: object = decimal(entry.points, 0)
        if entry.fool:
            label = face_name(Face.FOOL, entry.fool)
        elif entry.crosses:
            label = f"{entry.mark} {decimal(entry.points, 0, signed=True)}"
        spoken = entry.mark if entry.fool else None
        return c.button(label, do, sent(entry_text(entry)), once=True, aria_label=spoken, data_focus=True)

    listed = list(entries)
    plain = h("div.wp-result-keys", [key(entry) for entry in listed if not entry.fool])
    fools = [key(entry) for entry in listed if entry.fool]
    label = _("Or a fool scoring")
    return join(plain, h("div.wp-result-keys", fools, role="group", aria_label=label) if fools else None)


def cell_editor(sheet: Sheet, cell: Prediction, rules: Rules) -> Markup:
    """The keys for a cell of a paper sheet that is copied. A round was plain, or had these rules."""
    bets = [sheet.without(cell).bet(cell, None, each) for each in (PLAIN, rules)]
    entries = dict.fromkeys(entry for bet in bets for entry in possible_entries(bet))
    keys = result_keys(sorted(entries, key=lambda entry: -entry.points), "write")
    erase = cell in sheet.cells and c.row(c.button(_("Erase this entry"), "erase", once=True))
    question = h("p", h("b", _("What stands in this cell?")), " ", cell_name(cell))
    return h("div.wp-box.wp-stack", question, keys, erase, data_reveal=True, data_key=cell.key)


def round_sheets(viewer: Viewer, seats: Iterable[int]) -> Markup:
    """These players' sheets, each with the cell of this round marked."""
    now, lang = viewer.round, current_language()
    each = [_drawn(lang, viewer.name(seat), now.sheets[seat], now.predictions.get(seat)) for seat in seats]
    return h("div.wp-sheets", each)


@lru_cache(maxsize=16)
def _drawn(lang: str, name: str, sheet: Sheet, current: Prediction | None) -> Markup:
    """Most taps change no sheet."""
    with language(lang):
        return sheet_piece(name, sheet, current)


def _fool_cell(sheet: Sheet, number: int) -> Markup:
    """A used one is hatched. It has an X only where that counts toward the nine."""
    if number not in sheet.fools_used:
        return h("span.wp-cell")
    return h("span.wp-cell.wp-used", "X" if sheet.fools_count_as_x else h("span.wp-hidden", _("used")))


def sheet_piece(name: str, sheet: Sheet, current: Prediction | None = None, do: str | None = None) -> Markup:
    """One player's sheet, with the `current` cell marked. With `do`, a tap on a cell sends its key."""

    def cell(cell: Prediction) -> Markup:
        entry = sheet.cells.get(cell)
        if do:
            return cell_button(cell, do, mark(entry) if entry else "", aria_pressed=cell == current)
        content = mark(entry) if entry else "?" if cell == current else None
        return h("span.wp-cell.wp-current" if cell == current else "span.wp-cell", content)

    fools = grid_row(Face.FOOL, [_fool_cell(sheet, number) for number in FOOL_CELLS])
    total = h("span.wp-count", _("Score: {score}", score=sheet.score))
    crosses = _("{n} of {all} X", n=sheet.crosses, all=CROSSES_TO_END)
    bonus = " · " + _("with a bonus of {bonus}", bonus=sheet.bonus) if sheet.bonus else None
    return h(
        "div.wp-sheet",
        h("h3.wp-who", h("span.wp-name", name), total),
        cell_grid(name, cell, fools),
        c.fine_print(crosses, bonus),
    )
