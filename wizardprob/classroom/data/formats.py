"""The sheets in a file: text, a workbook, or a zip archive of those."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import replace

from wizardprob.classroom.data.sheets import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_SHEETS,
    MB,
    Spreadsheet,
    other_format,
    too_many_cells,
    too_many_sheets,
)
from wizardprob.classroom.data.text import text_sheet
from wizardprob.classroom.data.workbook import too_large_workbook, worksheets
from wizardprob.support.files import decode
from wizardprob.support.language import InputError, _

ZIP = b"PK\x03\x04"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, ValueError)
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"7z\xbc\xaf")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_MAX_UNPACKED = 40 * MB


def sheets_in(content: bytes | str) -> list[Spreadsheet]:
    """A file's sheets, each with the name of its worksheet or of its file within an archive."""
    if len(content) > MAX_BYTES:
        raise _too_large()
    if isinstance(content, str):
        return [text_sheet(content)]
    try:
        return _sheets(content, Counter(), may_be_archive=True)
    except InputError:
        raise
    except DAMAGE:
        raise other_format() from None


def is_users_file(path: str) -> bool:
    """Whether this is no folder, and none of the helper files of macOS, Windows or an office program."""
    return not re.search(r"/$|(^|/)(\.|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)", path)


def _too_large() -> InputError:
    return InputError(_("This is more than {limit} MB. Split it into parts.", limit=MAX_BYTES // MB))


def _sheets(content: bytes, used: Counter[str], may_be_archive: bool = False) -> list[Spreadsheet]:
    """`used` is what has been spent of the limits, which hold for all of an archive together."""
    if content.startswith(_OTHER_FORMATS):
        raise other_format()
    if not content.startswith(ZIP):
        return [text_sheet(decode(content))]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "[Content_Types].xml" in archive.namelist():
            used["unpacked"] += sum(part.file_size for part in archive.infolist())
            if used["unpacked"] > _MAX_UNPACKED:
                raise too_large_workbook()
            return worksheets(content, (_unpacked(archive, part) for part in archive.infolist()), used)
        if not may_be_archive:
            raise other_format()
        return _files(archive, used)


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """A part, read no further than the size that it declares. If it is longer, its checksum fails."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise other_format()
    with archive.open(part) as file:
        return file.read(part.file_size + 1)


def _files(archive: zipfile.ZipFile, used: Counter[str]) -> list[Spreadsheet]:
    parts = [part for part in archive.infolist() if is_users_file(part.filename)]
    tables = [part for part in parts if part.filename.lower().endswith(_TABLE_SUFFIXES)]
    if not tables:
        raise other_format()
    if len(parts) > MAX_SHEETS:
        raise too_many_sheets()
    if sum(part.file_size for part in tables) > MAX_BYTES:
        raise _too_large()
    sheets: list[Spreadsheet] = []
    for part in parts:
        name = posixpath.basename(part.filename)
        try:
            found = _sheets(_unpacked(archive, part), used) if part in tables else [Spreadsheet([])]
        except InputError as error:
            raise InputError(f"{' '.join(name.split())}: {error}") from None
        sheets += [replace(sheet, name=f"{name} {sheet.name}" if found[1:] else name) for sheet in found]
        if sum(len(cells) for sheet in sheets for _line, cells in sheet.rows) > MAX_CELLS:
            raise too_many_cells()
        if len(sheets) > MAX_SHEETS:
            raise too_many_sheets()
    return sheets
