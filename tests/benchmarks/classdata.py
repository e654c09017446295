"""CPU time to read class data at the limits, to refuse what is past them, and to answer a tap."""

import random
import time

from tests.classroom.data.making import repacked, workbook
from wizardprob.classroom.classdata import parse_class_data
from wizardprob.classroom.data.sheets import MAX_CELLS, MAX_ROWS, MAX_WORKBOOK_CELLS, column_letters
from wizardprob.support.display import columns
from wizardprob.support.language import InputError
from wizardprob.views.kit.panel import File
from wizardprob.views.teacher.classdata import ClassDataPanel

HEAD = "red;yellow;green;blue;wizard;fool"


def rows(throws, width):
    luck = random.Random(1)
    for throw in range(throws):
        faces = luck.choices(range(6), k=7)
        yield [*map(faces.count, range(6)), *[throw % 10] * (width - 6)]


def as_csv(throws, width):
    return "\n".join([HEAD, *(";".join(map(str, row)) for row in rows(throws, width))]).encode()


def as_xlsx(throws, width, formula=""):
    """As Excel writes it, with an address on each cell."""
    letters = [column_letters(column + 1) for column in range(width)]
    lines = []
    for line, row in enumerate(rows(throws, width), 2):
        cells = (
            f'<c r="{name}{line}">{formula}<v>{value}</v></c>'
            for name, value in zip(letters, row, strict=True)
        )
        lines.append(f'<row r="{line}">{"".join(cells)}</row>')
    head, tail = "".join(lines).encode(), b"</sheetData>"
    calculated = repacked(
        workbook(A=HEAD), lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""), "xl/workbook.xml"
    )
    return repacked(calculated, lambda xml: xml.replace(tail, head + tail))


def seconds(content):
    start = time.process_time()
    try:
        parse_class_data(content)
    except InputError:
        return f"refused in {time.process_time() - start:.2f} s"
    return f"{time.process_time() - start:.2f} s"


def tap(content):
    panel = ClassDataPanel()
    panel.act("upload", files=[File("a.csv", content)])
    if not panel.throws.waiting:
        return "refused"
    start = time.process_time()
    panel.act("tick_row", "1 0 2 0")
    return f"{time.process_time() - start:.2f} s"


def measured(throws, width):
    text = as_csv(throws, width)
    books = [seconds(as_xlsx(throws, width, formula)) for formula in ("", "<f>1</f>")]
    return [f"{throws:,} × {width}", seconds(text), *books, tap(text)]


if __name__ == "__main__":
    measured(3, 7)  # This loads the libraries.
    sizes = [(300, 7), (10_000, 7), (MAX_WORKBOOK_CELLS // 7 - 1, 7), (MAX_WORKBOOK_CELLS // 100 - 1, 100)]
    sizes += [
        (MAX_WORKBOOK_CELLS // 6, 7),
        (MAX_ROWS, 7),
        (MAX_ROWS + MAX_ROWS // 10, 7),
        (MAX_CELLS // 90, 100),
    ]
    head = ["rows × columns", "CSV", "xlsx", "xlsx of formulas", "a tap in the panel"]
    print(columns([head, *(measured(*size) for size in sizes)]))
