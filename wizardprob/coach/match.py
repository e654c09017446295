"""Seeded games between bots, with rotating seats."""

import os
import signal
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import NormalDist, fmean
from typing import NamedTuple
from zlib import crc32

from wizardprob.cards import Deck
from wizardprob.coach.bots import Bot, play_out
from wizardprob.coach.practice.solver import Progress
from wizardprob.coach.roster import check_cards, parse_bot
from wizardprob.game.game import Game
from wizardprob.game.saving import to_json
from wizardprob.game.setup import Player, Setup
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.writing import write_files

CONFIDENCE = 0.95
MAX_GAMES = 100_000
_GAMES_AT_ONCE = 4  # that a process is given
_MOST_WORKERS = 61  # Windows allows no more


class MatchResult(NamedTuple):
    """How one bot did in a match."""

    name: str
    win_rate: float  # shared wins are split
    interval: tuple[float, float]  # Wilson's, at the level CONFIDENCE
    mean_score: float


class Outcome(NamedTuple):
    """One game, by bot."""

    wins: list[float]
    scores: list[int]
    saved: str


def wilson(rate: float, trials: int) -> tuple[float, float]:
    """Wilson's interval for a rate. Split wins vary less than whole ones, so it errs on the wide side."""
    spread = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / trials
    half = sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    low, high = ((rate + spread / 2 + side) / (1 + spread) for side in (-half, half))
    return 0.0 if rate == 0 else low, 1.0 if rate == 1 else high


@dataclass(frozen=True)
class Match:
    """Who plays, by which rules and with which dice. Each game depends only on this and its number."""

    bots: tuple[str | Bot, ...]
    seed: int | str
    fools_count_as_x: bool = False
    deck: Deck | None = None

    def start(self, number: int) -> tuple[Game, list[int]]:
        """A game before its first move, and the bot in each seat, by its place in `bots`."""
        names = [parse_bot(bot) if isinstance(bot, str) else None for bot in self.bots]
        players = [
            Player(name if name and names.count(name) == 1 else f"{name or 'bot'} {index + 1}", name)
            for index, name in enumerate(names)
        ]
        dice = Setup(players, self.seed).luck("game", number) % 10**18
        seated = [(seat + number) % len(players) for seat in range(len(players))]
        in_order = [players[index] for index in seated]
        return Game(Setup(in_order, dice, fools_count_as_x=self.fools_count_as_x, deck=self.deck)), seated

    def play(self, number: int) -> tuple[Game, list[int]]:
        """A game played out, and the seat of each bot."""
        game, seated = self.start(number)
        played = play_out(game, [self.bots[index] for index in seated])
        return played, [seated.index(bot) for bot in range(len(seated))]

    def outcome(self, number: int, saved: bool) -> Outcome:
        """What a match keeps of a game."""
        game, seats = self.play(number)
        wins = [(seat in game.winners) / len(game.winners) for seat in seats]
        return Outcome(wins, [game.sheets[seat].score for seat in seats], to_json(game) if saved else "")


def games_of(
    bots: Sequence[str | Bot],
    games: int,
    seed: int | str,
    fools_count_as_x: bool = False,
    deck: Deck | None = None,
) -> Iterator[tuple[Game, list[int]]]:
    """Each game of a match, with the seat of each bot. Every game has its own dice."""
    check_cards(deck or ())
    return map(Match(tuple(bots), seed, fools_count_as_x, deck).play, range(games))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _outcomes(match: Match, games: int, saved: bool, cores: int) -> Generator[Outcome, None, None]:
    """The games in their order, however many processes play them."""
    outcome = partial(match.outcome, saved=saved)
    yield outcome(0)  # The tables that this builds are there for each process that is forked afterwards.
    workers = min(cores, games // _GAMES_AT_ONCE, _MOST_WORKERS)
    if workers < 2:
        yield from map(outcome, range(1, games))
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(outcome, range(1, games), chunksize=_GAMES_AT_ONCE)
    finally:
        pool.shutdown(cancel_futures=True)


def play_match(
    bots: Sequence[str | Bot],
    games: int,
    seed: int | str = 1,
    *,
    fools_count_as_x: bool = False,
    deck: Deck | None = None,
    save: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    cores: int | None = 1,
) -> list[MatchResult]:
    """Let one to five bots play, and say how each did. `save` names a folder for the games.

    `cores` is the number of processes, None for one on each core; the result is the same. With more than one,
    a script must guard its start with `if __name__ == "__main__":`.
    """
    if type(games) is not int or not 1 <= games <= MAX_GAMES:
        raise InputError(
            _("A match has 1 to {most} games, not {given}.", most=MAX_GAMES, given=quoted(games))
        )
    bots = bots.replace(",", " ").split() if isinstance(bots, str) else bots
    wins: list[list[float]] = []
    scores: list[list[int]] = []
    check_cards(deck or ())
    match = Match(tuple(bots), seed, fools_count_as_x, deck)
    with closing(_outcomes(match, games, save is not None, cores or _usable_cores())) as outcomes:
        for number, outcome in enumerate(outcomes, 1):
            wins.append(outcome.wins)
            scores.append(outcome.scores)
            if save is not None:
                content = outcome.saved.encode()  # The checksum keeps two matches in one folder apart.
                write_files({Path(save, f"game-{number:05}-{crc32(content):08x}.json"): content})
            if progress:
                progress(number / games)
    names = (parse_bot(bot) if isinstance(bot, str) else bot.__name__ for bot in bots)
    rates, means = (map(fmean, zip(*table, strict=True)) for table in (wins, scores))
    return [
        MatchResult(name, rate, wilson(rate, games), mean)
        for name, rate, mean in zip(names, rates, means, strict=True)
    ]
