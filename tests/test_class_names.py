"""A class's name says which class is meant, in whichever module it is read."""

import re
from collections import defaultdict
from pathlib import Path

import wizardprob


def test_no_two_classes_that_can_be_imported_share_a_name():
    package, homes = Path(wizardprob.__file__).parent, defaultdict(list)
    for path in package.rglob("*.py"):
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text("utf-8"), re.MULTILINE):
            homes[name].append(path.relative_to(package).as_posix())
    assert homes["Game"] == ["game/game.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
