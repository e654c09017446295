"""The pages that can be opened, and the user's working copies of them."""

import json
import os
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from wizardprob.classroom.pages import page_named
from wizardprob.support.language import current_language
from wizardprob.support.packaged import PACKAGED, packaged
from wizardprob.support.writing import write_files

RECORD = ".copied.json"
# The variable in which `lab` names the folders of own lessons to its server, as JSON.
OWN_LESSONS = "WIZARDPROB_OWN_LESSONS"


def notebooks(own_lessons: Sequence[Path] = ()) -> dict[str, bytes]:
    """The package's notebooks and those of one's own lessons, by their paths."""
    found = {path.relative_to(PACKAGED).as_posix(): path.read_bytes() for path in packaged()}
    if own_lessons:
        from wizardprob.content.notebooks import own_notebooks

        found |= {name: text.encode() for name, text in own_notebooks(own_lessons)}
    return found


def packaged_code() -> list[str]:
    """The text of every code cell in the packaged notebooks, and in those of `lab`'s own lessons."""
    own_lessons = list(map(Path, json.loads(os.environ.get(OWN_LESSONS, "[]"))))
    cells = (cell for content in notebooks(own_lessons).values() for cell in json.loads(content)["cells"])
    return sorted({"".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"})


def page_path(page: str, own_lessons: Sequence[Path] = ()) -> str:
    """The path of a page such as 'play' in the current language."""
    pages = sorted(path.stem for path in (PACKAGED / current_language()).glob("*.ipynb"))
    pages += [lesson.name for lesson in own_lessons]
    return f"{current_language()}/{page_named(page, pages)}.ipynb"


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _recorded(folder: Path) -> dict[str, str]:
    """What was copied earlier. Without a readable record, every copy counts as changed."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def copy_notebooks(folder: Path, own_lessons: Sequence[Path] = ()) -> list[str]:
    """Bring the working copies up to date, but for changed ones. Returns those that miss a newer version."""
    record, outdated, files = _recorded(folder), [], {}
    for name, source in notebooks(own_lessons).items():
        target, new = folder / name, _digest(source)
        present = _digest(target.read_bytes()) if target.exists() else None
        if present in (None, new, record.get(name)):
            files[target], record[name] = source, new
        elif record.get(name) != new:
            outdated.append(name)
    files[folder / RECORD] = json.dumps(record, indent=1).encode()
    write_files(files, ours=files)
    return outdated
