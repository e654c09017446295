"""A plotly figure that leaves a still picture in the notebook. Importing this loads plotly."""

from typing import Any

from plotly import graph_objects

from wizardprob.support.display import Picture


class Figure(graph_objects.Figure):  # type: ignore[misc]
    """A figure of plotly's, with all its methods."""

    _ipython_display_ = None  # so that a notebook asks for all the forms of the figure
    _still: tuple[Any, Picture] | None = None

    def _keep_still(self, picture: Picture) -> None:
        """The picture stands for the figure for as long as its traces are these."""
        self._still = self.to_dict()["data"], picture

    def _repr_mimebundle_(self, *arguments: Any, **options: Any) -> dict[str, Any]:
        forms: dict[str, Any] = super()._repr_mimebundle_(*arguments, **options)
        if self._still and self._still[0] == self.to_dict()["data"]:
            return {"text/html": self._still[1]._repr_html_(), "text/plain": repr(self._still[1]), **forms}
        return forms
