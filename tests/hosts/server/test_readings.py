"""What was read of an answer, in a class's room."""

from tests.hosts.server.rooms import Class, check


def test_a_pupil_sees_the_reading_and_confirms_one(app):
    pupil = Class(app, "lesson2").pupil("Ada")
    place = pupil.place_of("hint")
    pupil.act("_typed", place=place, fields={"answer0": "5/77"})
    assert "<mfrac><mn>5</mn><mn>77</mn></mfrac>" in pupil.pictures[place]["html"]
    check(pupil, 0, "5/77 widgets")
    assert "Do you mean 5/77?" in pupil.text and "Not yet" not in pupil.text
    pupil.act("confirm", "0 5/77", place, fields={"answer0": "5/77 widgets"})
    assert "Not yet" in pupil.text and 'name="answer0" value="5/77"' in pupil.pictures[place]["html"]
