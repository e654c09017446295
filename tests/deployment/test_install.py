"""Installed from a wheel and from a git URL, with only what it declares, it runs `odds` and `lab`."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server
from tests.deployment.environment import Environment
from wizardprob.support.packaged import packaged


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("install"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs(environment, clone, source, page, tmp_path):
    environment.run("pip", "uninstall", "--yes", "wizardprob")
    if source == "wheel":
        environment.run("pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
        environment.install(*tmp_path.glob("*.whl"))
    else:
        environment.install(f"git+{clone.as_uri()}")

    odds = environment.run(
        "wizardprob", "odds", "red", "3", "--joker", "red", "--policy", "best-hit", "--json"
    )
    assert json.loads(odds)["hit"] == "8399543696/10460353203"
    assert "Rot" in environment.run("wizardprob", "odds", "rot", "3", "--lang", "de")

    with Server("lab", tmp_path / "lab", python=environment.python, env=environment.variables) as lab:
        assert len(list(lab.folder.rglob("*.ipynb"))) == len(packaged())
        lab.open(page, "de/start").locator("[data-do=throw]").click()
        expect(page.locator(".js-plotly-plot")).to_be_visible()
        expect(page.locator("[data-do=die]")).to_have_count(7)
