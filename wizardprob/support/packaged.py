"""Where the notebooks are that come with the package."""

from pathlib import Path

from wizardprob.support.language import LANGUAGES

# A wheel holds the notebooks inside the package; a checkout holds them beside it.
_INSIDE = Path(__file__).parents[1] / "notebooks"
PACKAGED = _INSIDE if _INSIDE.is_dir() else Path(__file__).parents[2] / "notebooks"


def packaged() -> list[Path]:
    """All notebooks of the package, in both languages."""
    found = (path for lang in LANGUAGES for path in (PACKAGED / lang).rglob("*.ipynb"))
    return sorted(path for path in found if ".ipynb_checkpoints" not in path.parts)
