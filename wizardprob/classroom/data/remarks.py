"""Why a row or a table is not ticked: for a reason that is evident, or because it is in doubt."""

from typing import NamedTuple

from wizardprob.rules import PLAIN
from wizardprob.support.language import N_, _


class Remark(NamedTuple):
    """A message, still to be translated. A doubt needs a person's decision."""

    message: str
    is_doubt: bool = False
    details: tuple[tuple[str, object], ...] = ()

    def about(self, place: str) -> str:
        """The remark on some rows, as a sentence."""
        text = _(self.message, place=place, dice=PLAIN.dice, **dict(self.details))
        return text[:1].upper() + text[1:] if self.message.startswith("{place}") else text


Remarks = dict[int, Remark]  # by line


def doubt(message: str, **details: object) -> Remark:
    """A remark that needs a person's decision."""
    return Remark(message, True, tuple(details.items()))


EMPTY = Remark(N_("There is no throw in {place}."))
SUM = Remark(N_("The totals in {place} are left out."))
SUMMARY = Remark(N_("The figures in {place} are left out, as they are no counts of thrown dice."))
MAYBE_SUMMARY = doubt(N_("The figures in {place} may be guessed or calculated, or from another experiment."))
