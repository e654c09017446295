"""The scripts of Voilà's page, and plotly.js."""

from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from voila.paths import collect_static_paths
from voila.utils import get_voila_labextensions_path

from wizardprob.hosts.lasting_files import LastingFiles

EXTENSIONS = ["@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8", "anywidget"]
# The versions are part of each address, so that an upgrade is never hidden by a browser's cache.
PREFIX = "wizardprob/" + "-".join(map(version, ("voila", "jupyterlab_widgets", "anywidget", "plotly")))


@cache
def _files() -> dict[str, Path]:
    """Every file that is served, by its address below the prefix."""
    plotly = find_spec("plotly")
    assert plotly and plotly.origin
    folders = [("app", Path(root)) for root in collect_static_paths(["voila", "nbconvert"], "lab")] + [
        (f"extensions/{name}/static", Path(root, name, "static"))
        for root in get_voila_labextensions_path()
        for name in EXTENSIONS
    ]
    found = {f"{name}/{path.name}": path for name, folder in reversed(folders) for path in folder.glob("*.*")}
    return {**found, "plotly.min.js": Path(plotly.origin).parent / "package_data" / "plotly.min.js"}


class VoilaAssets(LastingFiles):
    """Serves those files."""

    def source_of(self, name: str) -> Path | None:
        return _files().get(name)
