import atexit
import gc
import os
import shutil
import sys
import tempfile
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import wizardprob.support.language
from tests.depth import IS_FULL, at_depth
from wizardprob.cli import main
from wizardprob.support import site_source

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
    max_examples=at_depth(25, 100),
)
settings.load_profile("seeded")
os.environ["WIZARDPROB_LANG"] = "en"

# jsonschema would spend seconds on loading this check of web addresses, which no test uses.
sys.modules["rfc3987_syntax"] = None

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

Run = namedtuple("Run", "status out err")


def is_slow(item):
    """A test in a browser is slow unless it is marked as quick."""
    if item.path.parent.name in ("browser", "engines"):
        return not item.get_closest_marker("quick")
    return bool(item.get_closest_marker("slow"))


def pytest_collection_modifyitems(config, items):
    """The slow tests run at full depth, and when their file or folder is named."""
    if not IS_FULL and config.args_source is not pytest.Config.ArgsSource.ARGS:
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector need not walk it again and again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def english():
    wizardprob.support.language.set_language("en")


@pytest.fixture
def beside_the_docs(tmp_path, monkeypatch):
    """Work in a scratch folder, where the manual's examples find their files and may write others."""
    shutil.copytree(Path(__file__).parents[1] / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process: `cli("odds", "red", "3")` has status, out and err."""
    monkeypatch.setattr(site_source, "open_site", site_source.open_site)  # undoes what `play` sets
    return lambda *args: Run(main([str(arg) for arg in args]), *capsys.readouterr())
