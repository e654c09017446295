"""What the solution of a puzzle takes the other players to do."""

from markupsafe import Markup

from wizardprob.coach.advice import Choice
from wizardprob.coach.puzzles import expected_replies
from wizardprob.game.events import Score, Stay
from wizardprob.game.round import Phase
from wizardprob.support.language import _
from wizardprob.views.kit.markup import h, join
from wizardprob.views.round.advice import choice_name
from wizardprob.views.round.viewer import Viewer


def _gives_up_a_hit(reply: Choice) -> bool:
    now, seat = reply.advice.round, reply.advice.seat
    has_hit = now.phase not in (Phase.PREDICT, Phase.JOKER) and now.bet(seat).hits(now.dice)
    return has_hit and reply.action != Score(seat)


def _told(reply: Choice, viewer: Viewer) -> Markup:
    surprise = _gives_up_a_hit(reply) and h("b", _("gives up a hit"), " – ")
    return h("li", h("bdi", viewer.name(reply.advice.seat)), ": ", surprise, choice_name(reply))


def assumptions(solution: Choice, viewer: Viewer, knows_table: bool) -> Markup | None:
    """How the others are taken to play, and their moves up to the next throw.

    A player who may stay in is told what staying would meet, whichever is best.
    """
    advice = solution.advice
    if advice.is_practice:
        return None
    premise = _("This assumes that everybody plays for the best chance to win.")
    if not (knows_table and advice.knows_sheets):
        premise = _("This assumes that everybody plays to win, and that the others' sheets look like yours.")
    may_stay = advice.round.phase is Phase.RIDE
    replies = expected_replies(advice, Stay(advice.seat) if may_stay else solution.event)
    known = [reply for reply in replies if reply.advice.seat in range(len(viewer.round.sheets))]
    then = _("If you stay in, the coach expects:") if may_stay else _("The coach then expects:")
    moves = join(h("p", premise, " ", then), h("ul", [_told(reply, viewer) for reply in known]))
    return h("div.wp-small.wp-assumed", moves if known else h("p", premise))
