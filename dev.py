"""Run wizardprob from a checkout. All it needs is Python 3.11 or newer: it sets up .venv by itself.

python dev.py lab          open the notebooks in JupyterLab
python dev.py play         open the app
python dev.py test         run the tests; further arguments go to pytest
python dev.py lint         check style, types and the direction of imports (needs npm)
python dev.py docs         build the manual into build/manual, or into the folder named
python dev.py odds red 3   any other command of wizardprob
"""

import hashlib
import os
import platform
import re
import shutil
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
EXTRAS = {"test": "[dev]", "lint": "[dev]", "docs": "[docs]"}
SCRIPT_LINTERS = (["biome", "ci"], ["tsc"])
# What pip or the system says when an installation fails, and what that means. The first that fits counts.
CAUSES = {
    r"No space left|Disk quota exceeded|not enough space|Errno 28\b": "The disk is full. Make room for 1 GB.",
    r"Long Path|WinError 206": "The paths are too long for Windows. Move the project to, say, C:\\wp.",
    r"Permission denied|Read-only file system|Errno 13\b|WinError (5|32)\b": (
        "A file cannot be written. Stop any running wizardprob, or move the project to a folder of yours."
    ),
    r"No module named '?ensurepip": "This Python lacks a part. On Debian and Ubuntu, install python3-venv.",
    r"CERTIFICATE_VERIFY_FAILED": (
        "The package index's certificate was not accepted. Behind a school's proxy, ask for its certificate, "
        "and name that file in PIP_CERT."
    ),
    # A connection that was tried again with success is not the cause.
    r"(?s)Retrying.*(versions: none|distributions available)|ConnectionPool\(host[^\n]*\s*$": (
        "The package index cannot be reached. Check the connection to the internet, and any proxy."
    ),
    r"Failed (building wheel|to build)|metadata-generation-failed": (
        "A package has no ready-made build for {python}, and building it failed. Try an older Python."
    ),
    r"(?i)requires? a different Python": "A package does not run on {python}. Try another Python.",
    r"ResolutionImpossible|No matching distribution": (
        "The package index has no versions that go with each other and with {python}."
    ),
}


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


def cause_of(output):
    """Why an installation failed, from what it printed."""
    python = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    for pattern, cause in CAUSES.items():
        if re.search(pattern, output):
            return cause.format(python=python)
    return "The lines above say why."


def give_up(output):
    last_lines = "\n".join(output.strip().splitlines()[-25:])
    sys.exit(f"{last_lines}\n\nThe installation failed. {cause_of(output)}")


def install_step(*command):
    """Run a program that says nothing, unless it fails."""
    done = subprocess.run(list(map(str, command)), cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        give_up(done.stdout.decode(errors="replace"))


def is_of_this_python():
    settings = (VENV / "pyvenv.cfg").read_text("utf-8").splitlines()
    return f"version = {platform.python_version()}" in settings


def set_up(extras):
    """Install into .venv, unless that was done for the same place and the same requirements."""
    wanted = [str(ROOT).encode(), (ROOT / "pyproject.toml").read_bytes(), (ROOT / PINS).read_bytes()]
    digest = hashlib.sha256(b"".join(wanted)).hexdigest()[:16]
    enough = (extras, "[dev]") if extras else ("", *EXTRAS.values())
    if PYTHON.exists() and any((VENV / f"installed-{digest}{done}").exists() for done in enough):
        return
    print("Setting up .venv. This happens once, and takes a minute or two.", file=sys.stderr, flush=True)
    if not (PYTHON.exists() and any(VENV.glob("installed-*")) and is_of_this_python()):
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
        install_step(PYTHON, "-I", "-m", "ensurepip", "--default-pip")
    # The pinned versions are those of Binder's Python. Another Python may have no builds of them.
    runtime = (ROOT / "binder" / "runtime.txt").read_text().strip()
    pins = ["--constraint", PINS] if runtime == "python-{}.{}".format(*sys.version_info) else []
    quietly = ["--disable-pip-version-check", "--no-input", "--progress-bar=off"]
    install_step(PYTHON, "-m", "pip", "install", *quietly, "--prefer-binary", *pins, "-e", f".{extras}")
    for stamp in VENV.glob("installed-*"):
        stamp.unlink()
    (VENV / f"installed-{digest}{extras}").touch()


def lint():
    """Run every linter, also after one has failed."""
    statuses = [run(*linter) for linter in LINTERS]
    if not (npm := shutil.which("npm")):
        return "The checks of the scripts need npm, which was not found."
    install_step(npm, "install", "--no-package-lock", "--no-audit", "--no-fund")
    statuses += [run(npm, "exec", "--no", "--", *linter) for linter in SCRIPT_LINTERS]
    return int(any(statuses))


def build_manual(folder=ROOT / "build" / "manual"):
    """Any warning fails the build, so a broken link does too."""
    options = ["--fail-on-warning", "--fresh-env", "--quiet", "--doctree-dir", ROOT / "build" / "doctrees"]
    status = run(PYTHON, "-m", "sphinx", *options, ROOT / "docs", folder, cwd=None)
    if not status:
        print("Open", Path(folder, "index.html").resolve())
    return status


def main(command="--help", *arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        return "wizardprob needs Python 3.11 or newer; this is {}.{}.".format(*sys.version_info)
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    try:
        set_up(EXTRAS.get(command, ""))
    except OSError as error:
        give_up(str(error))
    except KeyboardInterrupt:
        return 130
    if command == "test":
        # The tests start many Pythons, each of which would compile the package again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        workers = min(os.cpu_count() or 1, 4)
        return run(PYTHON, "-m", "pytest", f"--numprocesses={workers}", "--dist=loadfile", *arguments)
    if command == "lint":
        return lint()
    if command == "docs":
        return build_manual(*arguments)
    return run(PYTHON, "-m", "wizardprob", command, *arguments, cwd=None)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
