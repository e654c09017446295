"""What a site needs from elsewhere. Each file is pinned, checked, and downloaded only once."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from wizardprob.support.files import write_atomically
from wizardprob.support.language import InputError, _

PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"


@dataclass(frozen=True)
class Download:
    """A package of npm, or a wheel for the browser's Python."""

    name: str
    version: str
    sha256: str
    is_wheel: bool = False


PYODIDE = Download("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
# Bars and lines only, at a quarter of the whole library's size.
PLOTLY = Download(
    "plotly.js-basic-dist-min", "4.1.1", "ea907f854b6cec4f6a2fa71540ec019a21ed2c61e6a109ddd5c072103a96eed0"
)
XZ = Download("xz-decompress", "0.2.3", "b590b7ea774bd82e812d74c572d6c9fcd4abef4da752c974e8d335439f63e69c")
NUMPY = Download(
    "numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc", is_wheel=True
)


def cache_folder() -> Path:
    """Where downloads and compiled libraries stay between builds."""
    return user_cache_path("wizardprob") / "site"


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise InputError(
        _(
            "Building the site needs {name}, which was not found. Install Node.js 18 or newer with npm.",
            name=name,
        )
    )


def run(
    command: Sequence[object], what: str, folder: Path, environment: Mapping[str, str] | None = None
) -> str:
    """A program's output. If it fails, its last lines are the message."""
    done = subprocess.run(
        [str(part) for part in command],
        cwd=folder,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        cause = "\n".join((done.stderr or done.stdout).strip().splitlines()[-12:])
        raise InputError(_("Preparing {name} for the site failed:", name=what) + "\n" + cause)
    return done.stdout


def fetch(download: Download) -> Path:
    """The downloaded file, from the cache if it is there and whole."""
    folder = cache_folder() / f"{download.name}-{download.version}"
    for cached in folder.glob("*.whl" if download.is_wheel else "*.tgz"):
        if _is_whole(cached, download):
            return cached
    with tempfile.TemporaryDirectory() as scratch:
        run(_command(download), download.name, Path(scratch))
        (fresh,) = Path(scratch).iterdir()
        if not _is_whole(fresh, download):
            raise InputError(
                _("The download of {name} is not the expected file, so it was not used.", name=download.name)
            )
        write_atomically(folder / fresh.name, fresh.read_bytes())
    return folder / fresh.name


def npm_files(download: Download) -> dict[str, bytes]:
    """The files of an npm package, by name."""
    with tarfile.open(fetch(download)) as archive:
        members = {member.name.removeprefix("package/"): archive.extractfile(member) for member in archive}
        return {name: file.read() for name, file in members.items() if file}


def _is_whole(path: Path, download: Download) -> bool:
    return hashlib.sha256(path.read_bytes()).hexdigest() == download.sha256


def _command(download: Download) -> list[str]:
    if not download.is_wheel:
        return [program("npm"), "pack", "--ignore-scripts", f"{download.name}@{download.version}"]
    if not find_spec("pip"):
        raise InputError(_("Building the site needs pip in this Python. Run: python -m ensurepip"))
    return [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"),
        f"--platform={PLATFORM}",
        f"--python-version={PYTHON_VERSION}",
        f"{download.name}=={download.version}",
    ]
