"""How a host gets the site's files, of which a SCORM package is made. A site has them, others build them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from wizardprob.support.language import InputError, _

PARTS = "scorm.json"  # the file that says what a package takes
Read = Callable[[str], bytes]  # gives a file by its path below the site's root
OpenSite = Callable[[Sequence[Path]], Read]  # gives a site that has these lessons of one's own


def _no_site(_lessons: Sequence[Path]) -> Read:
    raise InputError(_("A package cannot be made here. Use the teacher's page of the site or of the app."))


open_site: OpenSite = _no_site  # The host puts its own way here.
