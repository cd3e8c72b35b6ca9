"""A league: each pair of bots plays, in every seating on the same dice, and all are rated."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sorrybox.bots import NAMES
from sorrybox.games.base import Game, State
from sorrybox.games.positions.starts import start_in
from sorrybox.support.checks import choice, whole_number
from sorrybox.support.cores import MOST_WORKERS
from sorrybox.support.seeds import seed_or_any
from sorrybox.support.text import quoted
from sorrybox.tournaments.batch import Batch
from sorrybox.tournaments.elo import rate
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.own_bots import GivenBot
from sorrybox.tournaments.pairing import Pairing
from sorrybox.tournaments.playouts import MAX_TURNS
from sorrybox.tournaments.seeding import generators_kept
from sorrybox.tournaments.sequential import SequentialTest
from sorrybox.tournaments.simulation import batches, ready_workers
from sorrybox.tournaments.workers import Workers

MOST_GAMES = 10**12
# Workers stand idle at the end of each pair's turn, so the rounds are few.
_ROUND_GROWTH = 8


class Rating(NamedTuple):
    """`entry` is the bot's place in the list given. `low` and `high` bound a 95% interval."""

    bot: str
    elo: float
    low: float
    high: float
    entry: int


class Result(NamedTuple):
    """One pairing. `late` counts the games that each bot lost on time, which its rival's `wins` include."""

    bots: tuple[str, ...]
    wins: tuple[int, ...]
    games: int
    capped: int
    late: tuple[int, ...]
    entries: tuple[int, int]


class Standings(NamedTuple):
    """`ratings` put the best first. `better` is the entry that a sequential test showed better.

    Unpaired dice would have needed `pairing_gain` times as many games for intervals as narrow.
    """

    ratings: list[Rating]
    results: list[Result]
    better: int | None
    pairing_gain: float
    seed: int


class League:
    """`match` has every bot as an entry. The totals are sound after any batch, so it can be stopped."""

    def __init__(self, match: Match, games: int, sequential: bool) -> None:
        bots = len(match.entries)
        if bots < 2:
            raise ValueError("a league needs at least two bots")
        if sequential and bots != 2:
            raise ValueError(f"a sequential test is between two bots, not {bots}")
        if match.move_time is not None and not 0 < match.move_time <= 10**6:
            raise ValueError(f"the time for a move must be some seconds, not {quoted(match.move_time)}")
        self.match, self.pairings = match, list[Pairing]()
        self._test = SequentialTest() if sequential else None
        # In this order, a bot that is added at the end changes none of the others' games.
        for index, pair in enumerate((first, second) for second in range(bots) for first in range(second)):
            paired = replace(match, pair=pair)
            first = index * (games + -games % len(paired.seatings))
            self.pairings.append(Pairing(paired, pair, range(first, first + games)))

    @property
    def matches(self) -> list[Match]:
        return [pairing.match for pairing in self.pairings]

    def batches(self, workers: Workers) -> Iterator[tuple[Match, Batch]]:
        """Each must be added before the next is asked for. Raises BotError if a bot fails."""
        for pairing, numbers in self._rounds():
            for batch in batches(workers, pairing.match, numbers):
                yield pairing.match, self._until_settled(pairing, batch)
                if self._test and self._test.better is not None:
                    return

    def add(self, match: Match, batch: Batch) -> None:
        next(pairing for pairing in self.pairings if pairing.match is match).add(batch)

    def standings(self, names: Sequence[str] = ()) -> Standings:
        """A built-in bot plays under its own name, so a caller who calls it otherwise gives `names`."""
        names, pairings = names or list(map(str, self.match.entries)), self.pairings
        ratings = [Rating(names[entry], *elo, entry) for entry, elo in enumerate(rate(len(names), pairings))]
        results = [
            Result(
                tuple(names[entry] for entry in each.pair),
                tuple(each.wins),
                each.games,
                each.capped,
                tuple(each.late),
                each.pair,
            )
            for each in pairings
        ]
        gain = sum(each.unpaired_variance() for each in pairings) / sum(each.variance() for each in pairings)
        better = self._test.better if self._test else None
        return Standings(sorted(ratings, key=lambda each: -each.elo), results, better, gain, self.match.seed)

    def _rounds(self) -> Iterator[tuple[Pairing, range]]:
        """Pairs take turns, so that a stopped league has rated every bot, and a failure shows early."""
        games = len(self.pairings[0].numbers)
        played, end = 0, self.pairings[0].deal_size if len(self.pairings) > 1 else games
        while played < games:
            for pairing in self.pairings:
                yield pairing, pairing.numbers[played:end]
            played, end = end, end * _ROUND_GROWTH

    def _until_settled(self, pairing: Pairing, batch: Batch) -> Batch:
        """Cut at the deal that settles the test, so that the size of a batch changes nothing."""
        size = pairing.deal_size
        if self._test and (deals := self._test.weigh(pairing.deals_ending_in(batch) / size)):
            return batch.head(deals * size - pairing.games % size)
        return batch


def league(
    game: Game,
    bots: Sequence[str] | Mapping[str, object],
    games: int = 1000,
    seed: int | None = None,
    *,
    start: State | None = None,
    max_turns: int = MAX_TURNS,
    move_time: float | None = None,
    sequential: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
) -> Standings:
    """Rate bots by `games` games for each pair of them.

    `bots` are built-in bots' names, or a mapping from names of your choosing to bots. Each of those is a
    built-in bot's name, a class, a factory, an object with `choose`, or a function of a state.
    """
    if not isinstance(game, Game):
        raise TypeError(f"league takes a game, such as `sorrybox.UBuild()`, not {quoted(game)}")
    if isinstance(bots, str):
        raise TypeError("bots is a list, such as ['easy', 'normal'], or a mapping from names to bots")
    given = bots.items() if isinstance(bots, Mapping) else ((bot, bot) for bot in bots)
    match = Match(
        game,
        entries=tuple(_entry(name, bot) for name, bot in given),
        seed=seed_or_any(seed),
        max_turns=whole_number(max_turns, "max_turns", 1, 10**9),
        start=start_in(game, start),
        move_time=move_time,
    )
    played = League(match, whole_number(games, "games", 1, MOST_GAMES), sequential)
    if whole_number(workers, "workers", 1, MOST_WORKERS) > 1 and scheduler is None:
        _require_picklable(match.entries)
    with generators_kept(), ready_workers(played.matches, workers, scheduler) as ready:
        for paired, batch in played.batches(ready):
            played.add(paired, batch)
    return played.standings(list(bots) if isinstance(bots, Mapping) else ())


def _entry(name: object, bot: object) -> str:
    if isinstance(bot, str):
        return choice(bot, "bots", NAMES)
    if not isinstance(name, str):
        raise TypeError("give your own bots names, as in {'mine': Mine, 'normal': 'normal'}")
    entry = GivenBot.of(name, bot)
    entry.load()
    return entry


def _require_picklable(entries: Sequence[str]) -> None:
    for entry in entries:
        try:
            pickle.dumps(entry)
        except (pickle.PicklingError, AttributeError, TypeError) as cause:
            raise ValueError(
                f"{entry} can't be sent to other workers, so define it at the top of a module: {cause}"
            ) from cause
