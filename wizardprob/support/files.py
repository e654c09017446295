"""Reading small text files as people save them, and writing files so that a crash loses nothing."""

import errno
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from wizardprob.support.language import InputError, _

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    from charset_normalizer import from_bytes

    # Tables and codes look like noise beside prose, so no amount of that rules an encoding out.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not matches:
        raise InputError(_("This is no text file. Save it again as UTF-8."))
    # Windows-1252 makes some text of nearly any bytes, while no text in it is UTF-8 by chance.
    is_utf_8 = any(match.encoding == "utf_8" for match in matches)
    return str(next(match for match in matches if not (is_utf_8 and match.encoding == "cp1252")))


def text_of(content: bytes | str, limit: int) -> str:
    """The text of a file's content, with plain line ends; refused if larger than `limit` bytes."""
    if len(content) > limit:
        raise InputError(_("That file is too large: at most {limit} kB are read.", limit=limit // 1000))
    text = content if isinstance(content, str) else decode(bytes(content))
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_start(path: str | os.PathLike[str], limit: int) -> bytes:
    """A file's content, cut off just past the limit so that a huge file costs nothing."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(_("There is no file {name}. Check the name and the folder.", name=path)) from None
    except OSError as error:
        raise InputError(_("Cannot use {name}: {cause}.", name=path, cause=error.strerror)) from None


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file in one step: whatever fails, the old or the new content is there, whole."""
    with draft_of(Path(path), content) as draft, blaming(Path(path)):
        draft.replace(path)


@contextmanager
def draft_of(path: Path, content: bytes, private: bool = False) -> Iterator[Path]:
    """The content on disk beside its place, so that a full disk shows before anything is moved."""
    draft, mode = path.with_name(f".{uuid4().hex}.tmp"), 0o600 if private else 0o666
    try:
        with blaming(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        yield draft
    finally:
        if os.path.lexists(draft):
            draft.unlink()


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """An error names the file that the user asked for, and not its draft."""
    try:
        yield
    except OSError as error:
        cause = errno.ENOTDIR if error.errno == errno.EEXIST else error.errno  # A file has a folder's name.
        raise OSError(cause, error.strerror, str(path)) from error


def data_folder() -> Path:
    """Where a server keeps what people do: WIZARDPROB_DATA, or else the user's data folder."""
    from platformdirs import user_data_path

    return Path(os.environ.get("WIZARDPROB_DATA") or user_data_path("wizardprob", appauthor=False))
