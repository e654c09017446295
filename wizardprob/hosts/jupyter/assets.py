"""The scripts of Voilà's page, and plotly.js."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from voila.paths import collect_static_paths
from voila.utils import get_voila_labextensions_path

from wizardprob.hosts.lasting_files import LastingFiles
from wizardprob.views.kit.charts import plotly_file

EXTENSIONS = ["@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8", "anywidget"]
# The versions are part of each address, so that an upgrade is never hidden by a browser's cache.
PREFIX = "wizardprob/" + "-".join(map(version, ("voila", "jupyterlab_widgets", "anywidget", "plotly")))


@cache
def _files() -> dict[str, Path | None]:
    """Every file that is served, by its address below the prefix."""
    folders = [("app", Path(root)) for root in collect_static_paths(["voila", "nbconvert"], "lab")] + [
        (f"extensions/{name}/static", Path(root, name, "static"))
        for root in get_voila_labextensions_path()
        for name in EXTENSIONS
    ]
    found = {f"{name}/{path.name}": path for name, folder in reversed(folders) for path in folder.glob("*.*")}
    return {**found, "plotly.min.js": plotly_file()}


class VoilaAssets(LastingFiles):
    """Serves those files."""

    def source_of(self, name: str) -> Path | None:
        return _files().get(name)
