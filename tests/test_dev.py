"""A failed installation names its cause. The outputs are shortened from pip's."""

import subprocess
import sys
from pathlib import Path

import pytest

import dev
from scripts.pins import pin

RETRY = (
    "WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError(...)': /simple/x/\n"
)
NOT_FOUND = "ERROR: Could not find a version that satisfies the requirement x (from versions: {})\n"
NOT_FOUND += "ERROR: No matching distribution found for x\n"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (RETRY + NOT_FOUND.format("none"), "cannot be reached"),
        ("ReadTimeoutError: HTTPSConnectionPool(host='x', port=443): Read timed out.\n", "cannot be reached"),
        (RETRY + NOT_FOUND.format("1.0"), "no versions that go with"),
        (RETRY + "ERROR: ResolutionImpossible: for help visit", "no versions that go with"),
        (
            "ERROR: Package 'x' requires a different Python: 3.11.2 not in '>=3.11.5'",
            "does not run on Python 3.",
        ),
        (
            RETRY + "ERROR: Could not install packages due to an OSError: [Errno 28] No space left",
            "disk is full",
        ),
        (RETRY + "[SSL: CERTIFICATE_VERIFY_FAILED]\n" + NOT_FOUND.format("none"), "certificate"),
        ("ERROR: Failed building wheel for x", "no ready-made build"),
        ("/p/.venv/bin/python: No module named ensurepip", "python3-venv"),
        ("[Errno 30] Read-only file system: '/p/.venv'", "cannot be written"),
        ("Something new", "The lines above"),
    ],
)
def test_the_cause_is_named(output, cause):
    assert cause in dev.cause_of(output)


@pytest.mark.slow
def test_a_failed_installation_shows_pips_words_and_leaves_no_stamp(tmp_path, monkeypatch):
    root = Path(dev.__file__).parent
    (tmp_path / "binder").mkdir()
    for name in ("dev.py", "pyproject.toml", "binder/constraints.txt", "binder/runtime.txt"):
        (tmp_path / name).write_bytes((root / name).read_bytes())
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    done = subprocess.run([sys.executable, tmp_path / "dev.py", "odds"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "hatchling" in done.stderr
    assert "The installation failed. The package index has no versions" in done.stderr
    assert list(tmp_path.glob(".venv/installed-*")) == []


@pytest.mark.parametrize(
    ("pythons", "condition"),
    [
        (None, ""),
        (">=3.11,<4", ""),
        (">=3.11.5", ' ; python_full_version >= "3.11.5"'),
        (">=3.9,!=3.9.1,!=3.11.1", ' ; python_full_version != "3.11.1"'),
    ],
)
def test_a_pin_leaves_out_the_pythons_that_it_cannot_serve(pythons, condition, monkeypatch):
    monkeypatch.setattr("scripts.pins.metadata", lambda name: {"Requires-Python": pythons})
    monkeypatch.setattr("scripts.pins.version", lambda name: "1.0")
    assert pin("x") == f"x==1.0{condition}\n"
