"""The load test's checks, with a small school."""

import pytest

from tests.benchmarks.whole_class import School


@pytest.mark.slow
def test_four_rooms_and_their_players_work_at_once_without_an_error_or_a_lost_throw(app):
    school = School(app, seconds=8, pause=(0.1, 0.2), arrival=0)
    school.run(rooms=4, pupils=3)
    assert len(school.joining) == 12
