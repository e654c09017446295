import pytest

from wizardprob.game.sheet import Sheet
from wizardprob.views.round.sheets import sheet_piece


@pytest.mark.parametrize("do", [None, "edit"])
@pytest.mark.parametrize(("fools_count_as_x", "crosses"), [(False, 1), (True, 3)])
def test_a_sheet_shows_as_many_x_as_it_counts(fools_count_as_x, crosses, do):
    shown = sheet_piece("A", Sheet.parse("red 5 x, blue 4 fool 1, green 2 fool 3", fools_count_as_x), do=do)
    assert shown.count(">X<") == crosses and f"{crosses} of 9 X" in shown
    assert shown.count("wp-used") == 2
