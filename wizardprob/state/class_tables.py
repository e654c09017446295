"""How the browser keeps a table that is still being checked."""

import json
import zlib
from base64 import b64decode, b64encode
from functools import lru_cache
from typing import Any

from wizardprob.classroom.data.sheets import MAX_BYTES, Row
from wizardprob.classroom.data.table import ROLES, DataTable

_ROLES = {str(role): role for role in ROLES}


def table_data(table: DataTable) -> dict[str, Any]:
    """The table as JSON data, with a person's decisions. The proposal follows from those."""
    return {
        "file": table.file,
        "part": table.part,
        "columns": table.columns,
        "header": table.header,
        "heads": table.heads,
        "rows": _packed(table.rows),
        "roles": table.roles,
        "titles": table.titles,
        "turned": table.turned,
        "is_sure": table.is_sure,
        "hidden": sorted(table.hidden),
        "ragged": sorted(table.ragged),
        "decided": sorted(table.decided.items()),
    }


@lru_cache(maxsize=4)
def _packed(rows: tuple[Row, ...]) -> str:
    return b64encode(zlib.compress(json.dumps(rows, separators=(",", ":")).encode())).decode()


def table_from(data: Any) -> DataTable:
    """The table that `table_data` gave. Damaged data raises one of Python's usual errors."""
    try:
        rows = json.loads(zlib.decompressobj().decompress(b64decode(data["rows"]), 6 * MAX_BYTES))
    except zlib.error:
        raise ValueError from None
    table = DataTable(
        str(data["file"]),
        str(data["part"]),
        tuple(map(_place, data["columns"])),
        _place(data["header"]),
        tuple(map(str, data["heads"])),
        tuple((_place(line), tuple(map(str, cells))) for line, cells in rows),
        tuple(_ROLES[role] for role in data["roles"]),
        tuple(map(str, data["titles"])),
        bool(data["turned"]),
        bool(data["is_sure"]),
        frozenset(map(_place, data["hidden"])),
        frozenset(map(_place, data["ragged"])),
        {_place(line): bool(tick) for line, tick in data["decided"]},
    )
    widths = {len(table.columns), len(table.heads), *(len(cells) for _line, cells in table.rows)}
    if widths != {len(table.roles)} or not table.titles:
        raise ValueError
    return table


def _place(number: Any) -> int:
    if not 0 <= int(number) <= MAX_BYTES:
        raise ValueError
    return int(number)
