"""Balancing: the fewest white-wall moves that even out a maze.

Route lengths suggest which moves are worth trying, and games decide among them: each heat gives the better
moves more games. The best is made, and if that is not enough, another is sought. The gain is then measured
on games that had no part in the choice.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from sorrybox.games.log import paragraph
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.maze_rules import closed_routes
from sorrybox.games.ubuild.rules import wall_targets
from sorrybox.games.ubuild.squares import EAST, NORTH, slot_name, slots_in
from sorrybox.games.views import MazeData
from sorrybox.support.jobs import Job
from sorrybox.support.messages import Message, message
from sorrybox.workshop.advice import what_to_change
from sorrybox.workshop.answers import BalanceReport
from sorrybox.workshop.meter import GAMES, Meter
from sorrybox.workshop.meter_report import report
from sorrybox.workshop.wall_effects import FEATURES, routes_after

Move: TypeAlias = tuple[int, int]

MOST_MOVES = 4
# A maze is even enough once the spread between its best and worst player is down to this.
_EVEN = 0.04
_HEATS = ((24, 200), (10, 600), (4, 1600), (2, 3200))  # moves, and the games that each has by the heat's end
_MOST_TURNS = 2_400_000
# What a pip on each kind of route does to the logarithm of a player's share, fitted to leftover mazes.
_WEIGHTS = np.array([-0.002, -0.012, -0.02])


@dataclass(frozen=True)
class Balanced:
    """`before` and `after` are fresh games. With no `moves`, nothing better was found and both are one."""

    moves: list[Move]
    before: Meter
    after: Meter

    @property
    def maze(self) -> Maze:
        return self.after.game.maze

    @property
    def summary(self) -> Message:
        return paragraph(self.outcome, *self.advice)

    @property
    def advice(self) -> list[Message]:
        """Unless the maze is now fair: that it isn't, and what else to change."""
        rating = report(self.after)["rating"]
        if rating == "endless":
            return [message("balance.still_endless")]
        if rating in ("unfair", "uneven"):
            return [message(f"balance.still_{rating}"), what_to_change(self.after)]
        return []

    @property
    def outcome(self) -> Message:
        before, after = (round(100 * meter.spread) for meter in (self.before, self.after))
        if self.moves:
            return message("balance.narrowed", count=len(self.moves), before=before, after=after)
        if report(self.before)["rating"] == "fair":
            return message("balance.fair_already")
        if not self.maze.plan.white:
            return message("balance.no_walls")
        return message("balance.nothing_found", gap=before)

    def to_data(self) -> BalanceReport:
        return {
            "summary": self.summary,
            "moves": [{"from": slot_name(source), "to": slot_name(target)} for source, target in self.moves],
            "maze": cast(MazeData, self.maze.to_data()),
            "before": report(self.before),
            "after": report(self.after),
        }


class _Trials:
    """Hands out meters, each with a seed of its own, and keeps count of the work."""

    def __init__(self, seed: int) -> None:
        # Other words here would give every seed other moves.
        self.rng, self.turns = random.Random(f"mend {seed}"), 0

    def meter(self, game: UBuild) -> Meter:
        return Meter(game, self.rng.getrandbits(48))

    def play(self, meter: Meter, games: int) -> Iterator[float]:
        for turns in meter.play(games):
            self.turns += turns
            # Most searches end after one or two moves, so progress is quick at first.
            yield 1 - 0.5 ** (6 * self.turns / _MOST_TURNS)
            if meter.turns > _MOST_TURNS * games / (10 * GAMES):
                break


def balance(game: UBuild, seed: int) -> Job[Balanced]:
    trials = _Trials(seed)
    first = best = trials.meter(game)
    yield from trials.play(first, GAMES)
    if report(first)["rating"] == "fair":
        return Balanced([], first, first)
    for _ in range(MOST_MOVES):
        if best.spread <= _EVEN or trials.turns > _MOST_TURNS:
            break
        winner = yield from _race(best, trials)
        if winner is not None and _unevenness(winner) < _unevenness(best):
            best = winner
    moves = _moves_between(game.maze, best.game.maze)
    if not moves:
        return Balanced([], first, first)
    before, after = trials.meter(game), trials.meter(best.game)
    yield from trials.play(before, GAMES)
    yield from trials.play(after, GAMES)
    standard_error = 2 / np.sqrt(game.players * max(1, min(before.finished, after.finished)))
    confirmed = before.spread - after.spread > 2 * standard_error
    return Balanced(moves, before, after) if confirmed else Balanced([], before, before)


def _unevenness(meter: Meter) -> float:
    """Steadier than the spread, which looks at only two players."""
    return float(np.linalg.norm(meter.rates - 1 / meter.game.players)) + meter.capped / meter.games


def _race(current: Meter, trials: _Trials) -> Job[Meter | None]:
    """The maze one move on that plays most evenly."""
    rivals = [trials.meter(game) for game in _promising(current, trials.rng)]
    for entrants, games in _HEATS:
        del rivals[entrants:]
        for rival in rivals:
            yield from trials.play(rival, games)
        rivals.sort(key=_unevenness)
    return rivals[0] if rivals else None


def _promising(current: Meter, rng: random.Random) -> list[UBuild]:
    """The game after each of the moves that route lengths speak best of, no two with the same effect."""
    game, position = current.game, current.game.start().position
    targets = slots_in(wall_targets(game.board, position, way) for way in (EAST, NORTH))
    moves = [
        (source, target) for source in set(game.maze.plan.white) for target in targets if source != target
    ]
    if not moves:
        return []
    moves = rng.sample(sorted(moves), len(moves))
    routes = np.empty((len(moves) + 1, game.players, FEATURES), np.int64)
    # Putting a wall back where it stood shows the maze as it is.
    routes_after(game.board, position, np.array([*moves, (moves[0][0], moves[0][0])], np.int64), routes)
    change = (routes[:-1] - routes[-1]) @ _WEIGHTS
    odds = np.log(current.rates + 0.01)
    # The weights are rough, so take the best moves if they are right, too weak and too strong, in turn.
    rankings = [np.argsort((odds + scale * change).std(axis=1), kind="stable") for scale in (1, 3, 0.4)]
    order = np.stack(rankings, axis=1).ravel().tolist()
    return _distinct(game, ((moves[index], routes[index]) for index in order))


def _distinct(game: UBuild, ranked: Iterable[tuple[Move, NDArray[np.int64]]]) -> list[UBuild]:
    """The first few moves that differ in their wall or their effect, and that shut no further colour in."""
    found: list[UBuild] = []
    seen, shut_in = set(), set(closed_routes(game.maze.plan))
    for (source, target), routes in ranked:
        if (effect := (source, routes.tobytes())) in seen:
            continue
        seen.add(effect)
        white = [*game.maze.plan.white, target]
        white.remove(source)
        maze = game.maze.with_white(white, game.maze.name)
        if set(closed_routes(maze.plan)) <= shut_in:
            found.append(game.in_maze(maze))
        if len(found) == _HEATS[0][0]:
            break
    return found


def _moves_between(one: Maze, other: Maze) -> list[Move]:
    """A wall that was moved twice, or into the slot that another left, counts once."""
    before, after = Counter(one.plan.white), Counter(other.plan.white)
    return list(zip((before - after).elements(), (after - before).elements(), strict=True))
