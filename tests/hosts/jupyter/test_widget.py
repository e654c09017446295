"""What a panel's widget sends to the browser."""

import json

from tests.hosts.jupyter.widgets import open_widgets
from tests.views.kit.test_panel import Counter
from wizardprob.hosts.jupyter.widget import PanelWidget


def sent(lang=None):
    return PanelWidget(Counter(lang)).get_state()


def test_users_of_a_hub_have_separate_storage_but_a_new_binder_launch_finds_the_old(monkeypatch):
    def key(user):
        monkeypatch.setenv("JUPYTERHUB_USER", user)
        return sent()["_scope"]

    assert key("ada") != key("ben")
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "anywhere")
    assert key("launch-1") == key("launch-2")


def test_a_closed_panel_leaves_no_widget():
    before = open_widgets()
    PanelWidget(Counter()).close()
    assert open_widgets() == before


def test_on_binder_the_warning_says_to_open_the_link_again_and_offers_no_reload(monkeypatch):
    assert sent()["_settings"]["texts"]["reload"]
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "anywhere")
    texts = sent("de")["_settings"]["texts"]
    assert all("den Link" in texts[trouble] for trouble in ("dead", "gone", "offline"))
    assert not texts["reload"]


def test_what_every_widget_carries_is_small_and_plotly_is_not_among_it():
    assert len(json.dumps(sent())) < 60_000
