import os
from collections import namedtuple

import pytest
from hypothesis import HealthCheck, settings

import wizardprob.language
from wizardprob.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
os.environ["WIZARDPROB_LANG"] = "en"

Run = namedtuple("Run", "status out err")


@pytest.fixture(autouse=True)
def english():
    wizardprob.language.set_language("en")


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: `cli("odds", "red", "3")` has status, out and err."""
    return lambda *args: Run(main([str(arg) for arg in args]), *capsys.readouterr())
