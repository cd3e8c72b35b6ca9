"""What `simulate` plays, and its totals for people and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from sorrybox.cli.console import say
from sorrybox.support.intervals import wilson
from sorrybox.support.text import counted
from sorrybox.tournaments.batch import Batch
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import Tally, batches
from sorrybox.tournaments.workers import Workers


class OneMatch:
    def __init__(self, match: Match, games: int) -> None:
        self.matches, self.games, self.last_number = [match], games, games - 1
        self._match, self._tally = match, Tally(wins=[0] * len(match.entries))

    def batches(self, workers: Workers) -> Iterator[tuple[Match, Batch]]:
        return ((self._match, batch) for batch in batches(workers, self._match, range(self.games)))

    def add(self, match: Match, batch: Batch) -> None:
        self._tally.add(match, batch)

    def as_data(self) -> dict[str, Any]:
        match, tally = self._match, self._tally
        intervals = [wilson(wins, tally.games) for wins in tally.wins]
        return {**asdict(tally), "intervals": intervals, "seats": match.entries, "seed": match.seed}

    def show(self) -> None:
        match, tally = self._match, self._tally
        rotated = ", seats rotated" * match.rotate
        say(f"{match.game.title} {counted(tally.games, 'game')}, seed {match.seed}{rotated}", "bold")
        name_width, wins_width = max(map(len, match.entries)), len(f"{max(tally.wins):,}")
        for number, (entry, wins) in enumerate(zip(match.entries, tally.wins, strict=True)):
            low, high = wilson(wins, tally.games)
            seat = f"{number + 1}." if match.rotate else f"{match.game.colors[number]:6}"
            say(
                f"  {seat} {entry:{name_width}}  {wins:{wins_width},} won {wins / tally.games:7.1%}"
                f"   95% interval {low:.1%} to {high:.1%}"
            )
        cap = counted(match.max_turns, "turn")
        say(f"{tally.turns / tally.games:.1f} turns a game; {tally.capped:,} capped at {cap}.")
        say(f"{counted(tally.steps, 'step')} in {tally.seconds:.2f} s.")
