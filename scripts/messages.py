"""Find the texts that lack a translation, and the translations that nothing uses.

python scripts/messages.py [--lang CODE] [PATH...]   print the missing entries, ready for a catalogue
python scripts/messages.py [--lang CODE] --prune     take the unused entries out of all catalogues
"""

import argparse
import ast
import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from gettext import c2py
from pathlib import Path

from wizardprob.support.catalogue import Message, parse_catalogue
from wizardprob.support.language import LANGUAGES, catalogue_files, read_catalogue, record
from wizardprob.support.locales import ENGLISH, LOCALE_FOLDER

PACKAGE = LOCALE_FOLDER.parent
ARGUMENTS = {"_": ["text"], "N_": ["text"], "ngettext": ["text", "plural"], "pgettext": ["context", "text"]}


def _in_code(path: Path) -> Iterator[Message]:
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call) and (names := ARGUMENTS.get(getattr(node.func, "id", ""))):
            literals = [arg.value for arg in node.args[: len(names)] if isinstance(arg, ast.Constant)]
            if len(literals) == len(names):
                yield Message(**dict(zip(names, literals, strict=True)))


def _on_cards(lang: str) -> Iterator[Message]:
    """The expert cards' texts that the deck itself does not have in this language."""
    for card in tomllib.loads((PACKAGE / "expert.toml").read_text("utf-8"))["card"]:
        for texts in (card["title"], card["text"]):
            if lang not in texts:
                yield Message(texts[ENGLISH], context="card")


def messages(lang: str = "de", paths: Iterable[Path] = (PACKAGE,)) -> list[Message]:
    """Every literal text that the code asks to have translated."""
    files = [file for path in paths for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    found = [message for file in files for message in _in_code(file)]
    return list(dict.fromkeys([*found, *_on_cards(lang)]))


def translations(lang: str = "de") -> list[tuple[Message, tuple[str, ...]]]:
    """The entries of all catalogues of a language."""
    return [entry for path in catalogue_files(lang) for entry in read_catalogue(path).items()]


def plural_forms(lang: str) -> int:
    """How many forms the language has."""
    return 1 + max(map(c2py(record(lang).plural), range(200)))


def empty_entry(message: Message, forms: int) -> str:
    """An entry of a catalogue, for a translator to fill."""
    fields = {"msgctxt": message.context, "msgid": message.text, "msgid_plural": message.plural}
    blanks = [f"msgstr[{form}]" for form in range(forms)] if message.plural else ["msgstr"]
    fields |= dict.fromkeys(blanks, "")
    return "".join(
        f"{keyword} {json.dumps(text, ensure_ascii=False)}\n"
        for keyword, text in fields.items()
        if text is not None
    )


def prune(lang: str) -> None:
    """Take the unused entries out of a language's catalogues, and leave the rest as it stands."""
    used = set(messages(lang))
    for path in catalogue_files(lang):
        entries = re.split(r"\n{2,}", path.read_text("utf-8").strip())
        kept = [entry for entry in entries if used.issuperset(parse_catalogue(entry))]
        if kept != entries:
            path.write_text("\n\n".join(kept) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[PACKAGE])
    parser.add_argument("--lang", default="de", choices=LANGUAGES)
    parser.add_argument("--prune", action="store_true")
    given = parser.parse_args()
    if given.prune:
        prune(given.lang)
        return
    known = dict(translations(given.lang))
    for message in messages(given.lang, given.paths):
        if message not in known:
            print(empty_entry(message, plural_forms(given.lang)))


if __name__ == "__main__":
    main()
