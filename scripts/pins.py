"""Pin Binder to the versions in this environment: run it where the tests have just passed.

python scripts/pins.py
"""

import tomllib
from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
HEADER = "# The versions that the browser tests ran on. Written by scripts/pins.py.\n"


def needed(requirements: list[str]) -> set[str]:
    """The names of these packages, and of all that they need."""
    seen: set[tuple[str, str]] = set()
    waiting = [(text, "") for text in requirements]
    while waiting:
        text, asked_with = waiting.pop()
        requirement = Requirement(text)
        if requirement.marker and not requirement.marker.evaluate({"extra": asked_with}):
            continue
        name = canonicalize_name(requirement.name)
        for extra in {"", *requirement.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(text, extra) for text in requires(name) or ()]
    return {name for name, _extra in seen}


if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = [f"{name}=={version(name)}\n" for name in sorted(needed(project["dependencies"]))]
    (ROOT / "binder" / "constraints.txt").write_text(HEADER + "".join(lines), "utf-8", newline="\n")
