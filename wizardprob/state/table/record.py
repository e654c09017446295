"""What a device remembers of the games that one person has finished on it, alone or against bots."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Annotated, NamedTuple

from wizardprob.coach.costs import Quality
from wizardprob.coach.groundwork import Groundwork
from wizardprob.coach.roster import LEVELS
from wizardprob.game.game import Game
from wizardprob.game.saving import from_code, to_code
from wizardprob.game.setup import Setup
from wizardprob.state.shelf import Shelf
from wizardprob.state.store import Store
from wizardprob.state.table.characters import above
from wizardprob.support.language import InputError
from wizardprob.support.records import Check

if TYPE_CHECKING:
    from wizardprob.coach.review import Review

KIND = "result"
RATED_GAMES = 10  # The rating goes by so many of the latest.


replayed = lru_cache(maxsize=32)(from_code)  # for a finished game, which is asked for again and again


class Rival(NamedTuple):
    """A bot at the table, with its final score."""

    bot: str
    score: int


@dataclass(frozen=True)
class Ungraded:
    """A game as it ended, kept until its decisions are graded."""

    code: str
    helped: tuple[int, ...]  # the rounds in which advice was shown, or a move taken back


@dataclass(frozen=True)
class Result:
    """One finished game. It outlasts the game's own entry."""

    key: str
    time: float
    score: int
    rivals: tuple[Rival, ...]
    is_plain: bool  # whether it had the plain rules, so that its score can stand beside others
    took_back: bool  # whether throws were taken back after they had been seen
    quality: Annotated[Quality, Check(lambda quality: min(quality) >= 0)] | None = None
    ungraded: Ungraded | None = None

    def lead(self, bot: str | None = None) -> int:
        """The points ahead of the best rival, or of the best that was this bot."""
        return self.score - max(rival.score for rival in self.rivals if bot in (None, rival.bot))

    def has_scores_of(self, game: Game) -> bool:
        """Whether the game has ended as it did when this was noted."""
        scores = [rival.score for rival in self.rivals]
        scores.insert(only_person(game.setup) or 0, self.score)
        return scores == [sheet.score for sheet in game.sheets]


class Tally(NamedTuple):
    """How the games against one bot went, or the practice games."""

    games: int
    won: int
    lost: int
    best: int | None  # under the plain rules, with no throw taken back
    won_by_taking_back: int


def only_person(setup: Setup) -> int | None:
    """The seat of the one person in a game, if there is just one."""
    people = [seat for seat, player in enumerate(setup.players) if not player.bot]
    return people[0] if len(people) == 1 else None


def key_of(setup: Setup) -> str:
    """The same dice against the same bots are the same game, whatever its players are called."""
    return sha256(repr((setup.seed, [player.bot for player in setup.players])).encode()).hexdigest()[:16]


def _result(game: Game, helped: Collection[int], time: float) -> Result | None:
    """None for a game that does not count: one with several people, or begun from half-full sheets."""
    setup, me = game.setup, only_person(game.setup)
    if (
        me is None
        or not game.over
        or not all(sheet.is_complete and not sheet.entries for sheet in setup.sheets)
    ):
        return None
    seats = zip(setup.players, game.sheets, strict=True)
    rivals = tuple(Rival(player.bot, sheet.score) for player, sheet in seats if player.bot)
    is_plain = not (setup.deck or setup.first_card or setup.fools_count_as_x)
    is_rated = bool(rivals) and 2 * sum(each.number in helped for each in game.rounds) <= len(game.rounds)
    ungraded = Ungraded(to_code(game), tuple(sorted(helped))) if is_rated else None
    score, took_back = game.sheets[me].score, bool(game.throws_undone)
    return Result(key_of(setup), time, score, rivals, is_plain, took_back, ungraded=ungraded)


class PlayerRecord:
    """The results in a store. Nothing is summed up in it, so no second tab can miscount."""

    def __init__(self, store: Store) -> None:
        self._store, self._shelf = store, Shelf(store, KIND, Result)
        self._read_from: list[tuple[str, str]] = []
        self._results: list[Result] = []

    @property
    def results(self) -> list[Result]:
        """All of them, oldest first. They are read again only when their entries have changed."""
        entries = [(entry.id, entry.revision) for entry in self._store.entries(KIND)]
        if entries != self._read_from:
            self._read_from = entries
            self._results = sorted(self._shelf.all().values(), key=lambda result: result.time)
        return self._results

    def of(self, game: Game) -> Result | None:
        """What was noted of a game."""
        key = key_of(game.setup)
        return next((result for result in self.results if result.key == key), None)

    def note(self, game: Game, helped: Collection[int], time: float) -> None:
        """Count a finished game, once. Its first ending stands, but real dice may have been corrected."""
        earlier = self.of(game)
        result = _result(game, helped, earlier.time if earlier else time)
        if result and (not earlier or (game.setup.real_dice and not earlier.has_scores_of(game))):
            self._shelf.save(result)

    def next_to_grade(self) -> Result | None:
        """The latest result that waits for its rating."""
        return next((result for result in reversed(self.results) if result.ungraded), None)

    def grade(self, result: Result, groundwork: Groundwork) -> "Review | None":
        """Do a slice of a game's review. The last returns it, and rates the decisions made without help."""
        assert result.ungraded
        try:
            game = replayed(result.ungraded.code)
        except InputError:  # It is damaged. The scores still count.
            self._shelf.save(replace(result, ungraded=None))
            return None
        if groundwork.advance(game):
            return None
        review = groundwork.review(game)
        account = review.players[only_person(game.setup) or 0]
        own = tuple(made for made in account.decisions if made.round.number not in result.ungraded.helped)
        quality = replace(account, decisions=own).quality if own else None
        self._shelf.save(replace(result, quality=quality, ungraded=None))
        return review

    def against(self, bot: str) -> Tally:
        """At a larger table, a game is won against each bot that ends with fewer points."""
        met = [result for result in self.results if any(rival.bot == bot for rival in result.rivals)]
        won = [result for result in met if result.lead(bot) > 0]
        lost = sum(result.lead(bot) < 0 for result in met)
        return Tally(len(met), len(won), lost, _best(met), sum(result.took_back for result in won))

    def alone(self) -> Tally:
        """The practice games."""
        played = [result for result in self.results if not result.rivals]
        return Tally(len(played), 0, 0, _best(played), 0)

    def is_best_score(self, result: Result) -> bool:
        """Whether a score beats all earlier ones against as many rivals, if there are any."""
        earlier = self.results[: self.results.index(result)]
        best = _best(each for each in earlier if len(each.rivals) == len(result.rivals))
        return best is not None and _best([result]) is not None and result.score > best

    def rated(self) -> list[Quality]:
        """The quality of each game that the rating goes by."""
        return [result.quality for result in self.results if result.quality][-RATED_GAMES:]

    def rating(self) -> int | None:
        """The rating of all decisions in those games."""
        rated = self.rated()
        return Quality(*map(sum, zip(*rated, strict=True))).rating if rated else None

    def next_opponent(self) -> str:
        """The lowest level for a newcomer. Later it is the last one met, or after a win the one above it."""
        duels = [each for each in self.results if len(each.rivals) == 1 and each.rivals[0].bot in LEVELS]
        if not duels:
            return LEVELS[0]
        bot = duels[-1].rivals[0].bot
        return above(bot) if duels[-1].lead() > 0 else bot


def _best(results: Iterable[Result]) -> int | None:
    return max((each.score for each in results if each.is_plain and not each.took_back), default=None)
