"""The Jupyter Server extension: one set-up for `lab`, `play --folder`, Binder and JupyterHub.

`--ServerApp.jpserver_extensions=wizardprob.launch=True` switches it on for other servers than ours.
Whatever the server's own configuration sets is left as it is.
"""

import os
from pathlib import Path

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from wizardprob.hosts.jupyter.assets import EXTENSIONS, PREFIX, VoilaAssets
from wizardprob.hosts.jupyter.guards import guard_voila
from wizardprob.hosts.jupyter.notebooks import packaged_code
from wizardprob.hosts.jupyter.pages import before_kernel, page_config, with_formulas
from wizardprob.views.kit.scripts import static

JUPYTER_FILES = Path(__file__).parent / "share"
SETTINGS = {
    "VoilaConfiguration": {
        "template": "wizardprob",
        "extension_allowlist": EXTENSIONS,
        "prelaunch_hook": before_kernel,
        "page_config_hook": page_config,
    },
    "VoilaExporter": {"filters": {"with_formulas": with_formulas}},
    # A closed tab ends its own kernel. Culling is for those that could not, such as a phone gone to sleep.
    "MappingKernelManager": {"cull_idle_timeout": 600, "cull_interval": 30, "transport_encryption": "auto"},
    "LabApp": {
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}


def _link_jupyter_server_extension(server: ServerApp) -> None:
    paths = [str(JUPYTER_FILES), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    config = Config(SETTINGS)
    config.merge(server.config)
    server.update_config(config)
    for lab in server.extension_manager.extension_apps.get("jupyterlab", ()):
        lab.update_config(Config(LabApp=config.LabApp))


def _load_jupyter_server_extension(server: ServerApp) -> None:
    guard_voila(server.web_app)  # Extensions load in the order of their names, so its routes are there.
    assets = server.base_url + PREFIX
    server.web_app.add_handlers(".*", [(f"{assets}/(.+)", VoilaAssets)])  # type: ignore[no-untyped-call]
    server.web_app.settings.setdefault("page_config_data", {}).update(
        wizardprobCode=packaged_code(),
        wizardprobPolyfills=static("polyfills.js"),
        wizardprobPlotly=f"{assets}/plotly.min.js",
    )
