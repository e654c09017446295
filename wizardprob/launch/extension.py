"""The Jupyter Server extension: one set-up for `lab`, `play`, Binder and JupyterHub.

`jupyter server extension enable --sys-prefix wizardprob.launch` switches it on for other servers than ours.
Whatever the server's own configuration sets is left as it is.
"""

import os
from pathlib import Path

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from wizardprob.launch.notebooks import packaged_code
from wizardprob.launch.pages import before_kernel

JUPYTER_FILES = Path(__file__).parent / "jupyter"
SETTINGS = {
    "VoilaConfiguration": {
        "template": "wizardprob",
        "prelaunch_hook": before_kernel,
        "extension_allowlist": [
            "@jupyter-widgets/jupyterlab-manager",
            "@voila-dashboards/widgets-manager8",
            "anywidget",
        ],
    },
    # A closed tab ends its own kernel. This is for those that could not say so, such as a phone gone to sleep.
    "MappingKernelManager": {"cull_idle_timeout": 600, "cull_interval": 30},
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
    settings = server.web_app.settings
    # Without these two, Voilà takes MathJax from a CDN in place of its own copy.
    settings.update(mathjax_url=None, mathjax_config=None)
    settings.setdefault("page_config_data", {})["wizardprobCode"] = packaged_code()
