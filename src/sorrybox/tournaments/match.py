"""A match: which bots play which game, from which seed. Any range of its games can be played by itself."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import bot_on_stream
from sorrybox.bots.levels import LEVELS
from sorrybox.games.base import Action, Game, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.records.record import Record
from sorrybox.records.steps import next_turn, take_step
from sorrybox.support.streams import STREAM, key_of
from sorrybox.support.text import quoted
from sorrybox.tournaments.own_bots import OwnBot, describe, stage
from sorrybox.tournaments.playouts import MAX_TURNS, RESULT, STREAMS, branch_streams, play_shakin, play_ubuild

PLAYOUTS = {"shakin": play_shakin, "ubuild": play_ubuild}


@dataclass(frozen=True)
class Failure:
    """A bot raised an exception or played an illegal action. `record` ends at the state that it was given."""

    number: int
    seat: int
    message: str
    record: str


class BotError(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure

    def __str__(self) -> str:
        return self.failure.message


@dataclass(frozen=True)
class Match:
    """`entries` name the bots. With `rotate`, each game moves every entry on by one seat."""

    game: Game
    entries: tuple[str, ...]
    seed: int
    rotate: bool = False
    max_turns: int = MAX_TURNS

    @property
    def is_compiled(self) -> bool:
        """Its games run wholly inside a kernel, without the GIL."""
        return set(self.entries) <= set(LEVELS)

    @property
    def own_bots(self) -> list[OwnBot]:
        return [entry for entry in self.entries if isinstance(entry, OwnBot)]

    def seating(self, number: int) -> list[int]:
        """The entry in each seat of game `number`."""
        shift, players = number if self.rotate else 0, len(self.entries)
        return [(seat - shift) % players for seat in range(players)]

    def names(self, number: int) -> list[str]:
        """The bot in each seat of game `number`."""
        return [self.entries[entry] for entry in self.seating(number)]

    def play(self, first: int, games: int) -> NDArray[Any]:
        """The RESULT of each of `games` games from number `first` on. The match must be compiled."""
        results = np.zeros(games, RESULT)
        rows = [list(map(LEVELS.index, self.names(number))) for number in range(len(self.entries))]
        playouts = PLAYOUTS[self.game.name]
        start, levels = self.game.start().position, np.array(rows, np.int64)
        playouts(self.game.board, start, levels, key_of(self.seed), first, self.max_turns, results)
        return results

    def play_in_python(self, number: int) -> tuple[State, int, list[Action]]:
        """Game `number`, for any bots: its last state, its turns and its actions. May raise BotError."""
        streams = np.zeros(STREAMS, STREAM)
        branch_streams(streams, key_of(self.seed), number, self.game.players)
        seeds = (streams["state"][1:] >> np.uint64(32)).tolist()
        names = self.names(number)
        bots = {
            seat: bot_on_stream(name, streams[1 + seat])
            for seat, name in enumerate(names)
            if not isinstance(name, OwnBot)
        }
        state, last, actions = self.game.start(), None, list[Action]()

        def blame(seat: int, deed: str) -> BotError:
            seeded = f", bot's seed {seeds[seat]}" * isinstance(names[seat], OwnBot)
            message = f"game {number}, turn {next_turn(last)}, seat {seat}{seeded}: {names[seat]} {deed}"
            return BotError(Failure(number, seat, message, self.record(number, actions)))

        with stage(int(streams["state"][1]) % 2**32) if self.own_bots else nullcontext():
            while (seat := state.player) is not None and next_turn(last) <= self.max_turns:
                if state.is_chance:
                    choice: str = state.draw_outcome(streams[0])
                else:
                    try:
                        if seat not in bots:
                            bots[seat] = OwnBot(names[seat]).make(seeds[seat])
                        choice = bots[seat].choose(state)
                    except (Exception, SystemExit) as cause:
                        raise blame(seat, describe(cause)) from cause
                try:
                    last = take_step(state, choice, last)
                except IllegalActionError as cause:
                    raise blame(seat, f"played {quoted(choice)}, which is illegal: {cause}") from cause
                actions.append(last.action)
                state = last.after
        return state, last.turn if last else 0, actions

    def record(self, number: int, actions: Sequence[str]) -> str:
        return Record(self.game, actions, [str(name) for name in self.names(number)]).dumps()
