"""The load test's checks, with a class small enough for every run."""

from tests.benchmarks.whole_class import close_tabs, hold_class
from tests.browser.harness import Server


def test_four_pupils_play_whole_games_at_once_on_one_server(tmp_path):
    with Server("app", tmp_path) as server:
        pupils = hold_class(server, 4, pause=(0, 0))
        assert len(server.kernel_processes()) == 4
        close_tabs(server, pupils)
        assert server.kernels() == []
