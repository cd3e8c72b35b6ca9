"""A match: which bots play which game, from which seed. Any range of its games can be played by itself."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import bot_on_stream
from sorrybox.bots.levels import LEVELS
from sorrybox.games.base import Action, Game, State
from sorrybox.games.colors import NOBODY
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.records.record import Record
from sorrybox.records.steps import next_turn, take_step
from sorrybox.support.streams import STREAM, key_of
from sorrybox.tournaments import seatings
from sorrybox.tournaments.move_clock import OutOfTime, time_limit
from sorrybox.tournaments.own_bots import OwnBot, describe, describe_illegal
from sorrybox.tournaments.playouts import MAX_TURNS, RESULT, STREAMS, branch_streams, deal_turn
from sorrybox.tournaments.rollouts import PLAYOUTS
from sorrybox.tournaments.seeding import stage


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


class ForfeitError(Exception):
    """The bot in `seat` ran out of time, and so `winner`, a seat of its rival's, has won."""

    def __init__(self, seat: int, winner: int, turns: int, actions: list[Action]) -> None:
        self.seat, self.winner, self.turns, self.actions = seat, winner, turns, actions


@dataclass(frozen=True)
class Match:
    """`entries` name the bots. With `rotate`, the games take them through every order.

    With `pair`, only those two entries play: in every seating, and each seating on the same dice.
    `move_time` is in seconds, and binds own bots. `study` is given each game's number, opening and actions
    where it was played, and what it returns comes back in the batch. With `recorded`, so does its record.
    """

    game: Game
    entries: tuple[str, ...]
    seed: int
    rotate: bool = False
    max_turns: int = MAX_TURNS
    start: State | None = None
    pair: tuple[int, int] | None = None
    move_time: float | None = None
    study: Callable[[int, State, Sequence[Action]], Any] | None = None
    recorded: bool = False

    @cached_property
    def seatings(self) -> list[tuple[int, ...]]:
        """The entry in each seat. The games go round this list."""
        if self.pair:
            return seatings.two_sides(self.pair, self.game.players)
        orders = seatings.every_order(self.game.players)
        return orders if self.rotate else orders[:1]

    @property
    def opening(self) -> State:
        return self.start or self.game.start()

    @property
    def is_compiled(self) -> bool:
        """Its games run wholly inside a kernel, without the GIL."""
        return set(self.names(0)) <= set(LEVELS) and not (self.own_bots or self.study or self.recorded)

    @property
    def own_bots(self) -> list[OwnBot]:
        return [entry for entry in self.names(0) if isinstance(entry, OwnBot)]

    def seating(self, number: int) -> list[int]:
        """The entry in each seat of game `number`."""
        return list(self.seatings[number % len(self.seatings)])

    def winning_entries(self, first: int, results: NDArray[Any]) -> NDArray[np.int64]:
        """The entry that won each game from number `first` on, or NOBODY."""
        entries, size = np.empty(len(results), np.int64), len(self.seatings)
        for offset in range(min(size, len(results))):
            # NOBODY, being -1, picks the last.
            by_seat = np.array([*self.seating(first + offset), NOBODY])
            entries[offset::size] = by_seat[results["winner"][offset::size]]
        return entries

    def names(self, number: int) -> list[str]:
        """The bot in each seat of game `number`."""
        return [self.entries[entry] for entry in self.seating(number)]

    def play(self, first: int, games: int) -> NDArray[Any]:
        """The RESULT of each of `games` games from number `first` on. The match must be compiled."""
        results = np.zeros(games, RESULT)
        rows = [list(map(LEVELS.index, self.names(number))) for number in range(len(self.seatings))]
        playouts = PLAYOUTS[self.game.name]
        start, levels, key = self.opening.position, np.array(rows, np.int64), key_of(self.seed)
        playouts(self.game.board, start, levels, key, first, self.max_turns, bool(self.pair), results)
        return results

    def play_in_python(self, number: int) -> tuple[State, int, list[Action]]:
        """Game `number`, for any bots: its last state, turns and actions. Raises BotError or ForfeitError."""
        streams, key = np.zeros(STREAMS, STREAM), key_of(self.seed)
        branch_streams(streams, key, number, self.game.players)
        seeds = (streams["state"][1:] >> np.uint64(32)).tolist()
        names = self.names(number)
        bots = {
            seat: bot_on_stream(name, streams[1 + seat])
            for seat, name in enumerate(names)
            if not isinstance(name, OwnBot)
        }
        state, last, actions = self.opening, None, list[Action]()
        rolls = 0

        def blame(seat: int, deed: str) -> BotError:
            seeded = f", bot's seed {seeds[seat]}" * isinstance(names[seat], OwnBot)
            message = f"game {number}, turn {next_turn(last)}, seat {seat}{seeded}: {names[seat]} {deed}"
            return BotError(Failure(number, seat, message, self.record(number, actions)))

        with stage(int(streams["state"][1]) % 2**32) if self.own_bots else nullcontext():
            while (seat := state.player) is not None and (
                rolls < self.max_turns or state.phase != Phase.ROLL
            ):
                if state.is_chance:
                    if self.pair and state.phase == Phase.ROLL:
                        deal_turn(streams[0], key, number // len(self.seatings), rolls)
                    rolls += state.phase == Phase.ROLL
                    choice: str = state.draw_outcome(streams[0])
                else:
                    name = names[seat]
                    try:
                        if isinstance(name, OwnBot) and seat not in bots:
                            bots[seat] = name.make(seeds[seat])
                        with time_limit(self.move_time if isinstance(name, OwnBot) else None):
                            choice = bots[seat].choose(state)
                    except OutOfTime:
                        raise ForfeitError(seat, self._rival_of(seat, number), rolls, actions) from None
                    except (Exception, SystemExit) as cause:
                        raise blame(seat, describe(cause)) from cause
                try:
                    last = take_step(state, choice, last)
                except IllegalActionError as cause:
                    raise blame(seat, describe_illegal(choice, cause)) from cause
                actions.append(last.action)
                state = last.after
        return state, rolls, actions

    def record(self, number: int, actions: Sequence[str]) -> str:
        return Record(self.game, actions, list(map(str, self.names(number))), start=self.start).dumps()

    def _rival_of(self, seat: int, number: int) -> int:
        seating = self.seating(number)
        return next(other for other, entry in enumerate(seating) if entry != seating[seat])
