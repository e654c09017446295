import atexit
import os
import re
import shutil
import tempfile
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import wizardprob.support.language
from wizardprob.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
os.environ["WIZARDPROB_LANG"] = "en"

# One scratch folder, shared with workers, servers and kernels, keeps the user's folders untouched.
if "WIZARDPROB_TEST_HOME" not in os.environ:
    os.environ["WIZARDPROB_TEST_HOME"] = tempfile.mkdtemp(prefix="wizardprob-tests-")
    atexit.register(shutil.rmtree, os.environ["WIZARDPROB_TEST_HOME"], ignore_errors=True)
for name in (
    "WIZARDPROB_DATA",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "IPYTHONDIR",
):
    os.environ[name] = str(Path(os.environ["WIZARDPROB_TEST_HOME"], name.lower()))

FIRST_IN_JUPYTER = "test_a_round_shows_the_exact_odds_at_every_step"
Run = namedtuple("Run", "status out err")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Jupyter in a browser is slow, so only one round in each of its servers is part of the usual run."""
    for item in items:
        in_jupyter = {"lab", "folder", "extension", "server", "voila"} & set(item.fixturenames)
        by_parameter = {"lab", "folder", "extension"} & set(re.findall(r"\w+", item.name.partition("[")[2]))
        is_slow = item.path.parent.name == "browser" and (in_jupyter or by_parameter)
        if (is_slow and item.originalname != FIRST_IN_JUPYTER) or item.path.parent.name == "engines":
            item.add_marker("hosts")


@pytest.fixture(autouse=True)
def english():
    wizardprob.support.language.set_language("en")


@pytest.fixture
def beside_the_docs(tmp_path, monkeypatch):
    """Work in a scratch folder, where the manual's examples find their files and may write others."""
    shutil.copytree(Path(__file__).parents[1] / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: `cli("odds", "red", "3")` has status, out and err."""
    return lambda *args: Run(main([str(arg) for arg in args]), *capsys.readouterr())
