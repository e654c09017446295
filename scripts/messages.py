"""Find the texts that lack a German translation, and the translations that nothing uses.

python scripts/messages.py [PATH...]     print the missing entries, ready for a catalogue
python scripts/messages.py --prune NAME  rewrite one catalogue without its unused entries
"""

import ast
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from wizardprob.language import CATALOGUES, catalogue

PACKAGE = CATALOGUES.parents[1]
HEADER = 'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n'


def texts(paths: Iterable[Path] = (PACKAGE,)) -> list[str]:
    """Every literal text that the code passes to `_` or `N_`."""
    files = (file for path in paths for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path]))
    calls = (
        node.args[0]
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("_", "N_") and node.args
    )
    return list(dict.fromkeys(str(arg.value) for arg in calls if isinstance(arg, ast.Constant)))


def translations() -> list[tuple[str, str]]:
    """The entries of all catalogues."""
    return [pair for path in sorted(CATALOGUES.glob("*.po")) for pair in catalogue(path.stem).items()]


def entry(english: str, german: str = "") -> str:
    """One entry of a catalogue."""
    msgid, msgstr = (json.dumps(text, ensure_ascii=False) for text in (english, german))
    return f"\nmsgid {msgid}\nmsgstr {msgstr}\n"


if __name__ == "__main__":
    if sys.argv[1:2] == ["--prune"]:
        used = set(texts())
        kept = [entry(*pair) for pair in catalogue(sys.argv[2]).items() if pair[0] in used]
        (CATALOGUES / f"{sys.argv[2]}.po").write_text(HEADER + "".join(kept), "utf-8")
    else:
        known = dict(translations())
        print(
            "".join(entry(text) for text in texts(map(Path, sys.argv[1:] or [PACKAGE])) if text not in known)
        )
