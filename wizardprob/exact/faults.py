"""What a user is told when a goal, policy or other function of theirs goes wrong."""

from wizardprob.support.language import _


def failure(where: str, error: Exception) -> str:
    """The message for a function that has raised. `where` says what it was given."""
    return _("{where} and failed: {error}", where=where, error=repr(error))


def policy_was_given(dice: object, throws_left: int) -> str:
    """The beginning of each message about a policy."""
    return _("The policy was given {dice} (throws left: {left})", dice=dice, left=throws_left)


def kept_too_much(where: str, keep: object) -> str:
    """The message for a policy that keeps dice which do not lie there."""
    return _("{where} and kept dice that are not there: {keep}.", where=where, keep=keep)
