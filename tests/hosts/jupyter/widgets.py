import gc

from ipywidgets import Widget


def open_widgets():
    """How many widgets are connected to a browser, or would be."""
    gc.collect()
    return sum(issubclass(type(each), Widget) and each.comm is not None for each in gc.get_objects())
