"""Run wizardprob from a checkout. All it needs is Python 3.11 or newer: it sets up .venv by itself.

python dev.py lab          open the notebooks in JupyterLab
python dev.py play         open the app
python dev.py test         run the tests; further arguments go to pytest
python dev.py lint         check style, types and the direction of imports
python dev.py odds red 3   any other command of wizardprob
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
PINS = Path("binder", "constraints.txt")
LINTERS = (
    [PYTHON, "-m", "ruff", "check"],
    [PYTHON, "-m", "ruff", "format", "--check"],
    [PYTHON, "-m", "mypy"],
    [PROGRAMS / "lint-imports"],
)


def run(*command, cwd=ROOT):
    """Run a program to its end, and return its exit status. Ctrl+C is the program's to handle."""
    process = subprocess.Popen([str(part) for part in command], cwd=cwd)
    handlers = {
        signal.SIGINT: signal.signal(signal.SIGINT, signal.SIG_IGN),
        signal.SIGTERM: signal.signal(signal.SIGTERM, lambda *_: process.terminate()),
    }
    status = process.wait()
    for number, handler in handlers.items():
        signal.signal(number, handler)
    return status


def create_environment():
    try:
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot create {VENV}: {error}\nOn Debian and Ubuntu, install python3-venv first.")


def set_up(extras):
    """Install into .venv, unless that was done for the same place and the same requirements."""
    wanted = [str(ROOT).encode(), (ROOT / "pyproject.toml").read_bytes(), (ROOT / PINS).read_bytes()]
    digest = hashlib.sha256(b"".join(wanted)).hexdigest()[:16]
    if PYTHON.exists() and any((VENV / f"installed-{digest}{done}").exists() for done in (extras, "[dev]")):
        return
    print("Setting up .venv. This happens once, and takes a minute or two.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and any(VENV.glob("installed-*"))):
        create_environment()
    # The pinned versions are those of Binder's Python. Another Python may have no builds of them.
    runtime = (ROOT / "binder" / "runtime.txt").read_text().strip()
    pins = ["--constraint", PINS] if runtime == "python-{}.{}".format(*sys.version_info) else []
    if run(
        PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *pins, "-e", f".{extras}"
    ):
        sys.exit("The installation failed. Check the connection to the internet, and try again.")
    for stamp in VENV.glob("installed-*"):
        stamp.unlink()
    (VENV / f"installed-{digest}{extras}").touch()


def main(command="--help", *arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        return "wizardprob needs Python 3.11 or newer; this is {}.{}.".format(*sys.version_info)
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    set_up("[dev]" if command in ("test", "lint") else "")
    if command == "test":
        workers = min(os.cpu_count() or 1, 4)
        return run(PYTHON, "-m", "pytest", f"--numprocesses={workers}", "--dist=loadfile", *arguments)
    if command == "lint":
        return int(any([run(*linter) for linter in LINTERS]))  # noqa: C419 - all of them, not up to the first
    return run(PYTHON, "-m", "wizardprob", command, *arguments, cwd=None)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
