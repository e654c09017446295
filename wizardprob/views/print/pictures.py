"""A lesson's pictures for paper."""

from markupsafe import Markup

from wizardprob.classroom.lessons.pictures import Figures, Picture
from wizardprob.views.drawings import illustration_of
from wizardprob.views.kit.markup import h, join
from wizardprob.views.lesson.pictures import drawn


def printed(picture: Picture) -> Markup:
    """A picture as HTML, with nothing to tap."""
    if illustration := illustration_of(picture):
        return illustration.on_paper()
    if isinstance(picture, Figures):
        return join(h("p", f"{label}: ", h("b", text)) for label, text in picture.by_label.items())
    return drawn(picture)
