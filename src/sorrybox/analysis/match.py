"""A match: which bots play which game, from which seed. Any range of its games can be played by itself."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.analysis.playouts import RESULT, STREAMS, branch_streams, play_shakin, play_ubuild
from sorrybox.bots import bot_on_stream
from sorrybox.bots.levels import LEVELS
from sorrybox.games.base import Action, Game, Phase, State
from sorrybox.games.colors import NOBODY
from sorrybox.games.streams import STREAM, key_of
from sorrybox.games.ubuild.game import UBuild

MAX_TURNS = 2000


@dataclass(frozen=True)
class Match:
    """`entries` name the bots. With `rotate`, each game moves every entry on by one seat."""

    game: Game
    entries: tuple[str, ...]
    seed: int
    rotate: bool = False
    max_turns: int = MAX_TURNS

    def seating(self, number: int) -> list[int]:
        """The entry in each seat of game `number`."""
        shift, players = number if self.rotate else 0, len(self.entries)
        return [(seat - shift) % players for seat in range(players)]

    def play(self, first: int, games: int) -> NDArray[Any]:
        """The RESULT of each of `games` games from number `first` on."""
        results = np.zeros(games, RESULT)
        if set(self.entries) <= set(LEVELS):
            rows = [self.seating(number) for number in range(len(self.entries))]
            levels = np.array(
                [[LEVELS.index(self.entries[entry]) for entry in row] for row in rows], np.int64
            )
            playouts = play_ubuild if isinstance(self.game, UBuild) else play_shakin
            start = self.game.start().position
            playouts(self.game.board, start, levels, key_of(self.seed), first, self.max_turns, results)
            return results
        for game in range(games):
            end, turns, actions = self.play_in_python(first + game)
            results[game] = (NOBODY if end.winner is None else end.winner, turns, len(actions))
        return results

    def play_in_python(self, number: int) -> tuple[State, int, list[Action]]:
        """Game `number`, for any bots: its last state, its turns and its actions."""
        streams = np.zeros(STREAMS, STREAM)
        branch_streams(streams, key_of(self.seed), number, self.game.players)
        bots = [
            bot_on_stream(self.entries[entry], streams[1 + seat])
            for seat, entry in enumerate(self.seating(number))
        ]
        state, turns, actions = self.game.start(), 0, []
        while (seat := state.player) is not None and (turns < self.max_turns or state.phase != Phase.ROLL):
            turns += state.phase == Phase.ROLL
            action = (
                state.draw_outcome(streams[0]) if state.is_chance else state.read(bots[seat].choose(state))
            )
            state = state.apply(action)
            actions.append(action)
        return state, turns, actions
