"""Clean environments outside the checkout, installed from the last commit. These tests need the network."""

import subprocess

import pytest

from tests.browser.conftest import browser, chromium_path, new_page, page  # noqa: F401
from tests.deployment.environment import ROOT


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("git") / "wizardprob-course"
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    return folder
