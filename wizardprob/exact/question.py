"""The situation that odds are asked about, checked and read from what a user types."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict, cast

from wizardprob.cards import Card, find_card
from wizardprob.dice import FAIR, NO_DICE, Counts, Dice
from wizardprob.exact.die import DieLike, check_faces, digits_needed, game_die
from wizardprob.exact.strategies import DEFAULT_POLICY, Policy, Strategy, parse_policy, strategy_source
from wizardprob.faces import Colour, parse_colour
from wizardprob.rules import PLAIN, Bet, Position, Prediction, Rules, parse_fool_cells, parse_prediction
from wizardprob.support.language import InputError, _, quoted

DiceLike = Dice | str | Iterable[int] | Iterable[str]
FoolCells = str | int | Iterable[int]
PredictionLike = str | tuple[str, int]


class Circumstances(TypedDict, total=False):
    """The keywords of `odds` and `table`, besides `seer`."""

    joker: str | None
    policy: Policy
    dice: DiceLike | None
    throws_left: int | None
    fools_used: FoolCells
    seer_fools_used: FoolCells
    card: str | Card | Rules | None
    largest_minus: int | None
    seer_largest_minus: int
    turn_used: bool | None
    locked: DiceLike | None
    die: DieLike | None


@dataclass(frozen=True)
class Question:
    """All that odds depend on, but for the asker's prediction."""

    seer: Prediction | None  # None when the Seer asks
    joker: Colour | None  # None leaves the choice to the policy
    policy: Policy
    start: Position
    fools_used: frozenset[int]
    seer_fools_used: frozenset[int]
    largest_minus: int
    seer_largest_minus: int
    rules: Rules
    card: Card | None
    die: Counts = FAIR  # the weight of each face
    _own: dict[object, Callable[[], Strategy]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def throw_numbers(self) -> range:
        """The numbers of the throws that are looked at: that of the dice shown, if any, and those to come."""
        left = self.start.throws_left
        first = self.rules.throws - left if self.start.dice else 1
        return range(first, first + left + 1)

    by_counts: bool = False  # whether the dice of `start` stand for all that have the same counts

    def bet(self, prediction: Prediction, joker: Colour | None) -> Bet:
        """The asker's bet."""
        return Bet(prediction, joker, self.fools_used, self.largest_minus, self.rules)

    def seer_bet(self, prediction: Prediction, joker: Colour | None) -> Bet:
        """The Seer's bet, when the asker predicts this."""
        if self.seer is None:
            return self.bet(prediction, joker)
        return Bet(self.seer, joker, self.seer_fools_used, self.seer_largest_minus, self.rules)

    def strategy_source(self, seer_bet: Bet) -> Callable[[], Strategy]:
        """The Seer's policy at work. A user's function sees no bet, so all bets here share its answers."""
        source = strategy_source(self.policy, seer_bet, self.die)
        if isinstance(self.policy, str):
            return source
        return self._own.setdefault((id(self.policy), seer_bet.rules, self.die), source)

    def as_seer(self, start: Position) -> "Question":
        """The Seer's own question, from another position."""
        if self.seer is None:
            return replace(self, start=start)
        fools, minus = self.seer_fools_used, self.seer_largest_minus
        return replace(self, seer=None, start=start, fools_used=fools, largest_minus=minus)


def ask(seer: PredictionLike | None, given: Circumstances, start: Position | None = None) -> Question:
    """The checked question, from `start` if a game supplies it. What a card needs is never assumed."""
    for name in given.keys() - Circumstances.__annotations__.keys():
        names = ", ".join(["seer", *Circumstances.__annotations__])
        raise TypeError(_("{given} is not a keyword here. Use {names}.", given=quoted(name), names=names))
    given = cast(Circumstances, {name: _in_python(value) for name, value in given.items()})
    named = given.get("card")
    card = None if named is None or isinstance(named, Rules) else find_card(named)
    rules = card.rules if card else named if isinstance(named, Rules) else PLAIN
    joker, minus = given.get("joker"), given.get("largest_minus")
    if rules.strike_out and minus is None:
        raise InputError(
            _("This card needs your sheet's largest minus entry. Give --largest-minus, 0 for none.")
        )
    if seer is None and given.get("seer_fools_used"):
        raise InputError(_("--seer-fools-used needs --seer. As the Seer, give your own with --fools-used."))
    colour = None if joker is None else parse_colour(joker)
    question = Question(
        seer=None if seer is None else parse_prediction(seer),
        joker=colour if rules.has_joker_colour else None,
        policy=parse_policy(given.get("policy", DEFAULT_POLICY)),
        start=start or _position(rules, given),
        fools_used=parse_fool_cells(given.get("fools_used") or ()),
        seer_fools_used=parse_fool_cells(given.get("seer_fools_used") or ()),
        largest_minus=_minus(minus or 0),
        seer_largest_minus=_minus(given.get("seer_largest_minus", 0)),
        rules=rules,
        card=card,
        die=game_die(given.get("die")),
    )
    if question.die != FAIR:
        check_faces(question.start.dice, question.die)
        digits_needed(sum(question.die), rules.dice * rules.throws)
    return question


def _in_python(value: Any) -> Any:
    """numpy's numbers and arrays as Python's own."""
    return value.tolist() if hasattr(value, "tolist") and not hasattr(value, "keys") else value


def _minus(given: object) -> int:
    if not isinstance(given, int):
        raise InputError(_("A minus entry is a whole number, not {given}.", given=quoted(given)))
    return abs(given)


def _position(rules: Rules, given: Circumstances) -> Position:
    most = rules.start.throws_left
    left = most if (asked := given.get("throws_left")) is None else asked
    if not isinstance(left, int) or not 0 <= left <= most:
        raise InputError(
            _("{given} throws cannot be left. Use a number from 0 to {most}.", given=quoted(left), most=most)
        )
    if (shown := given.get("dice")) is None:
        if rules.late_prediction:
            raise InputError(
                _("With this card you predict after the first throw. Give that throw with --dice.")
            )
        return Position(NO_DICE, left)
    dice = rules.full_throw(Dice(shown))
    turn_used, kept = given.get("turn_used"), given.get("locked")
    locked = Dice(kept or ())
    if left == most and (turn_used or locked):
        raise InputError(_("After the first throw no die was kept or turned yet. Give --throws-left too."))
    if not 0 < left < most:
        return Position(dice, left)
    if rules.turn and turn_used is None:
        raise InputError(
            _("With this card it matters whether dice were turned. Give --turn-used or --turn-open.")
        )
    if rules.kept_stay and kept is None:
        raise InputError(_("With this card it matters which dice were kept. Give them with --locked, or ''."))
    if not locked <= dice:
        raise InputError(_("These dice are not on the table: {dice}.", dice=locked))
    return Position(dice, left, locked if rules.kept_stay else NO_DICE, bool(rules.turn and turn_used))
