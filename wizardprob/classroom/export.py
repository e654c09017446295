"""Distributions and other tables as CSV or xlsx files that Excel opens rightly."""

import csv
import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Context
from fractions import Fraction
from pathlib import Path
from typing import Protocol

from wizardprob.dice import Dice
from wizardprob.exact.lineup import LineUp
from wizardprob.exact.odds import RiderOdds, SeerOdds
from wizardprob.exact.wording import title
from wizardprob.faces import FACES, WORDS, Face, parse_face, plain
from wizardprob.support.files import write_atomically
from wizardprob.support.language import InputError, _, quoted, record

MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_GERMAN_SUBJECTS = {"anzahl": "count", "wuerfel": "dice"}
_DIGITS = 15  # Excel turns any further digit of a number into 0
_NO_DATE = 40  # no date or time is written with more characters
_LITERAL = 255  # the longest text in an Excel formula

Cell = str | int | float | Fraction


class Chances(Protocol):
    """A `Distribution`, or a dictionary from outcomes to fractions."""

    def items(self) -> Iterable[tuple[object, Fraction]]: ...


def export(distribution: Chances, path: str | os.PathLike[str], name: str | None = None) -> None:
    """Write a distribution to a .csv or .xlsx file, or replace it. `name` heads the column of outcomes."""
    write_atomically(path, export_bytes(distribution, Path(path).suffix, name))


def export_bytes(distribution: Chances, kind: str = "csv", name: str | None = None) -> bytes:
    """The content of that file, as 'csv' or 'xlsx'.

    >>> print(export_bytes({0: Fraction(5, 6), 1: Fraction(1, 6)}, name="reds").decode("utf-8-sig").split())
    ['reds,Probability,Numerator,Denominator', '0,0.833333333333333,5,6', '1,0.166666666666667,1,6']
    """
    return table_bytes(_table(distribution, name), kind)


def subjects() -> dict[str, str]:
    """The distributions that a prediction's odds have, and their names."""
    faces = {face.value: _("Dice that show {face}", face=face.label) for face in FACES}
    return {"count": _("Count of the predicted colour"), "dice": _("All six faces together"), **faces}


def odds_bytes(result: SeerOdds | RiderOdds, subject: str, kind: str, after: int | None = None) -> bytes:
    """One of the `subjects` as a file, with what it assumes in a last column."""
    subject = plain(subject)
    subject = _GERMAN_SUBJECTS.get(subject) or (parse_face(subject).value if subject in WORDS else subject)
    if subject not in subjects():
        raise InputError(
            _(
                "{given} cannot be exported. Use one of: {names}.",
                given=quoted(subject),
                names=", ".join(subjects()),
            )
        )
    if subject == "count" and after is not None:
        raise InputError(_("The count is taken when scoring. After a throw, export dice or one face."))
    chances: Chances
    if subject == "dice":
        chances = result.final if after is None else result.after(after)
    else:
        chances = result.count if subject == "count" else result.face(subject, after)
    moment = _("After throw {n}.", n=after) if after else _("When the Seer scores.")
    if subject == "count" and isinstance(result, RiderOdds):
        moment = _("Scoring at the first hit, or else with the Seer.")
    head, first, *rest = _table(chances, _("{subject} (exactly)", subject=subjects()[subject]))
    about = f"{title(result.prediction, result.question)}. {moment} {result.assumptions}"
    return table_bytes([[*head, _("Assumptions")], [*first, about], *([*row, ""] for row in rest)], kind)


def line_up_bytes(line_up: LineUp, kind: str) -> bytes:
    """Who hits together as a file: a column for each prediction, and what it assumes in a last one."""
    head, first, *rest = _table(line_up.hits, None)
    head[: len(line_up.predictions)] = map(str, line_up.predictions)
    return table_bytes(
        [[*head, _("Assumptions")], [*first, line_up.assumptions], *([*row, ""] for row in rest)], kind
    )


def _table(distribution: Chances, name: str | None) -> list[list[Cell]]:
    if not callable(getattr(distribution, "items", None)):
        raise InputError(_("Only a distribution can be exported, such as odds('red 3').final."))
    items = [(outcome, Fraction(chance)) for outcome, chance in distribution.items()]
    names, outcomes = _outcome_columns([outcome for outcome, _chance in items], name or _("Outcome"))
    rows = (
        [*cells, chance, chance.numerator, chance.denominator]
        for cells, (_outcome, chance) in zip(outcomes, items, strict=True)
    )
    return [[*names, _("Probability"), _("Numerator"), _("Denominator")], *rows]


def table_bytes(rows: Sequence[Sequence[Cell]], kind: str) -> bytes:
    """A header and its rows as a file. Text stays text, and a whole number keeps every digit."""
    writers = {"csv": _csv, "xlsx": _xlsx}
    writer = writers.get(kind.lower().removeprefix("."))
    if not writer:
        raise InputError(_("The file type {given} is not known here. Use .csv or .xlsx.", given=quoted(kind)))
    return writer([[_storable(cell) for cell in row] for row in rows])


def _outcome_columns(outcomes: list[object], name: str) -> tuple[list[str], list[list[Cell]]]:
    """Dice get a column per face, and tuples of one length a column per place."""
    handfuls = [outcome for outcome in outcomes if isinstance(outcome, Dice)]
    if len(handfuls) == len(outcomes):
        return [face.label for face in FACES], [list(dice.counts) for dice in handfuls]
    tuples = [outcome for outcome in outcomes if type(outcome) is tuple]
    if len(tuples) == len(outcomes) and len(set(map(len, tuples))) == 1:
        names = [f"{name} ({place + 1})" for place in range(len(tuples[0]))]
        return names, [list(map(_cell, outcome)) for outcome in tuples]
    return [name], [[_cell(outcome)] for outcome in outcomes]


def _cell(outcome: object) -> Cell:
    if isinstance(outcome, bool):
        return _("yes") if outcome else _("no")
    if isinstance(outcome, Fraction) and outcome.denominator == 1:
        return outcome.numerator
    if isinstance(outcome, int | float):
        return outcome
    return outcome.label if isinstance(outcome, Face) else str(outcome)


def _storable(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", cell)
    if isinstance(cell, int | float) and not abs(cell) < 10**_DIGITS:
        return str(cell)
    return cell


def _pieces(text: str) -> Iterator[str]:
    for start in range(0, len(text), _LITERAL):
        yield '"' + text[start : start + _LITERAL].replace('"', '""') + '"'


def _csv_text(cell: Cell, point: str) -> str:
    if isinstance(cell, str):
        # CSV has no types: only a formula ="…" keeps Excel from seeing a date, a number or a formula.
        is_words = not cell or (cell[0].isalpha() and (not re.search(r"\d", cell) or len(cell) > _NO_DATE))
        is_truth = cell.strip().lower() in ("true", "false", "wahr", "falsch")
        return cell if is_words and not is_truth else "=" + "&".join(_pieces(cell))
    exact = Fraction(cell)
    context = Context(prec=_DIGITS)
    rounded = context.divide(exact.numerator, exact.denominator).normalize(context)
    return format(rounded, "f").replace(".", point)


def _csv(rows: list[list[Cell]]) -> bytes:
    separator, point = record().csv_separator, record().decimal_mark
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([_csv_text(cell, point) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _xlsx(rows: list[list[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "wizardprob", "A2"
    for column, values in enumerate(zip(*rows, strict=True), 1):
        shown = [float(value) if isinstance(value, Fraction) else value for value in values]
        width = max(len(str(value)) for value in shown)
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, 60)
        for line, value in enumerate(shown, 1):
            cell = sheet.cell(line, column, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            elif isinstance(value, int):
                cell.number_format = "0"
        sheet.cell(1, column).font = Font(bold=True)
    book.properties.created = book.properties.modified = datetime(*zipfile.ZipInfo().date_time)
    file = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(file, "w")).save()  # Unlike `book.save`, this notes no time.
    return _undated(file)


def _undated(archive: io.BytesIO) -> bytes:
    """A zip archive without the times of its parts, so that the same table gives the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(archive) as dated, zipfile.ZipFile(file, "w") as undated:
        for name in dated.namelist():
            undated.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED)
    return file.getvalue()
