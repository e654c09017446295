"""What the app does with a notebook before Voilà starts its kernel."""

from nbformat import NotebookNode
from tornado.web import RequestHandler


def before_kernel(handler: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
    """Drop the cells that are meant for JupyterLab only."""
    handler.xsrf_token  # noqa: B018 - sets the cookie without which a closing tab cannot end its kernel
    notebook.cells = [cell for cell in notebook.cells if "lab" not in cell.metadata.get("tags", ())]
