"""How much help each seat gets, what the odds assume, and the guesses made before seeing them."""

from dataclasses import dataclass, field
from fractions import Fraction

from wizardprob.cards import under_card
from wizardprob.coach.calibration import ChanceGuess
from wizardprob.dice import Dice
from wizardprob.exact.odds import RiderOdds, SeerOdds
from wizardprob.exact.options import Keep
from wizardprob.exact.strategies import DEFAULT_POLICY, Policy
from wizardprob.faces import Colour
from wizardprob.game.round import Phase, Round
from wizardprob.rules import Prediction
from wizardprob.state.table.moment import Moment
from wizardprob.support.language import N_, InputError, _, one_of

LEVELS = {
    "coach": N_("Odds and best move"),
    "shown": N_("Odds shown"),
    "guess": N_("Guess first"),
    "hidden": N_("Odds hidden"),
}
DEFAULT_LEVEL = "shown"
Spot = str  # one player's decision in one situation


def parse_level(given: str) -> str:
    """A level of help, if it is one."""
    return one_of(LEVELS, given)


def spot(now: Round, seat: int) -> Spot:
    """The decision that a guess belongs to."""
    throw = now.throw if now.phase in (Phase.RIDE, Phase.SEER) else 0
    return f"{now.number} {throw} {seat} {now.dice.counts}"


def subject(moment: Moment) -> str:
    """What is selected, as far as the chance to be guessed depends on it."""
    selection, joker = moment.selection, moment.round.joker or ""  # A correction can change that colour.
    if moment.round.phase is Phase.SEER:
        return f"{moment.staying.counts} {Dice(list(selection.turned.values())).counts} {joker}"
    return selection.cell.key if selection.cell else str(joker)


@dataclass
class Help:
    """The help at one table."""

    levels: dict[int, str] = field(default_factory=dict)  # by seat
    policy: Policy = DEFAULT_POLICY  # the Seer's, as the odds assume it
    assumed_joker: Colour | None = None  # for a rider who predicts; None is the Seer's best
    guesses: dict[Spot, ChanceGuess] = field(default_factory=dict)
    subjects: dict[Spot, str] = field(default_factory=dict)  # what each guess was about
    _own_odds: dict[object, SeerOdds | RiderOdds] = field(default_factory=dict, init=False, compare=False)

    def level(self, seat: int) -> str:
        """A seat's level of help."""
        return self.levels.get(seat, DEFAULT_LEVEL)

    def sees(self, now: Round, seat: int) -> bool:
        """Whether a player may see their odds. After the last throw there is nothing to guess."""
        if self.level(seat) == "guess":
            return now.phase is Phase.SCORE or spot(now, seat) in self.guesses
        return self.level(seat) != "hidden"

    def odds(
        self, now: Round, seat: int, cell: Prediction | None = None, joker: Colour | None = None
    ) -> SeerOdds | RiderOdds:
        """A player's odds under these assumptions; by default for their prediction in that round."""
        joker = joker or now.joker or (self.assumed_joker if seat != now.seer else None)
        if isinstance(self.policy, str):
            return now.odds(seat, cell, policy=self.policy, joker=joker)
        asked = (
            now,
            seat,
            cell,
            joker,
            id(self.policy),
        )  # No shared cache holds the work of a user's function.
        if asked not in self._own_odds:
            self._own_odds[asked] = now.odds(seat, cell, policy=self.policy, joker=joker)
        return self._own_odds[asked]

    def selected_move(self, moment: Moment) -> Keep:
        """What the Seer's selected move is worth. If the rules forbid it, the error says why."""
        odds = self.odds(moment.round, moment.round.seer)
        assert isinstance(odds, SeerOdds)
        return odds.keeping(moment.staying, Dice(list(moment.selection.turned.values())))

    def guess(self, moment: Moment, seat: int, guessed: Fraction) -> None:
        """Note a player's guess at their chance of a hit. Only the first for each decision counts."""
        now = moment.round
        if spot(now, seat) not in self.guesses:
            exact = under_card(now.card, self._chance, moment, seat)
            self.guesses[spot(now, seat)] = ChanceGuess(seat, guessed, exact)
            self.subjects[spot(now, seat)] = subject(moment)

    def _chance(self, moment: Moment, seat: int) -> Fraction:
        now, cell = moment.round, moment.selection.cell
        if seat not in now.waiting or not (cell or now.phase in (Phase.RIDE, Phase.SEER)):
            raise InputError(_("There is nothing to guess now."))
        if now.phase is Phase.SEER:
            return self.selected_move(moment).hit
        odds = self.odds(now, seat, cell)
        return odds.stay.hit if isinstance(odds, RiderOdds) and now.phase is Phase.RIDE else odds.hit
