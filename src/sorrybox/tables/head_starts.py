"""Head starts, as positions to begin from.

In U-Build a head start is a number of steps already walked: by the large pawn to the SORRY! space, by each
small pawn Home, and by the large pawn back. In Shakin' it is a number of dice already in HOME.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from sorrybox.coach.ways import way_of
from sorrybox.games.base import Game, State
from sorrybox.games.shakin.rules import DICE_EACH, DICE_TO_WIN
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.squares import square_name
from sorrybox.support.checks import choice

_SHARED_SPACES = ("home", "sorry")


class Footstep(NamedTuple):
    color: str
    pawn: str
    space: str


def longest(game: Game) -> dict[str, int]:
    """By each seat's colour, the head start that leaves it just short of winning."""
    if isinstance(game, UBuild):
        return {color: len(_footsteps(game, seat)) - 1 for seat, color in enumerate(game.colors)}
    return dict.fromkeys(game.colors, DICE_TO_WIN - 1)


def start_with(game: Game, head_starts: Mapping[str, int]) -> State:
    """The first position. A head start goes by its seat's colour, and one that is too long is cut short."""
    most = longest(game)
    ahead = dict.fromkeys(game.colors, 0)
    for name, steps in head_starts.items():
        color = choice(name, "head_starts", game.colors)
        ahead[color] = min(steps, most[color])
    if isinstance(game, UBuild):
        return game.arrange(_walked(game, ahead))
    return game.arrange({"home": ahead, "start": {color: DICE_EACH - dice for color, dice in ahead.items()}})


def _walked(game: UBuild, ahead: Mapping[str, int]) -> dict[str, Any]:
    pawns: dict[str, dict[str, str]] = {}
    tagged, taken = set(), set[str]()
    # Where two pawns would share a square, the one with the longer head start stays a step behind.
    for seat in sorted(range(game.players), key=lambda seat: ahead[game.colors[seat]]):
        steps = list(_footsteps(game, seat)[: ahead[game.colors[seat]]])
        while steps and steps[-1].space in taken:
            steps.pop()
        for color, pawn, space in steps:
            pawns.setdefault(color, {})[pawn] = space
            if space == "sorry":
                tagged.add(color)
        taken |= {step.space for step in steps[-1:] if step.space not in _SHARED_SPACES}
    return {"pawns": pawns, "tagged": sorted(tagged)}


@lru_cache(32)
def _footsteps(game: UBuild, seat: int) -> tuple[Footstep, ...]:
    """Every step of a seat's shortest walk to a win, one colour after the other."""
    return tuple(step for color in game.sets[seat] for step in _walk(game, color))


def _walk(game: UBuild, color: str) -> Iterator[Footstep]:
    out = _spaces(game, color, "large", "sorry")
    back = _spaces(game, color, "small1", "home")
    for pawn, spaces in (("large", out), ("small1", back), ("small2", back), ("large", back)):
        yield from (Footstep(color, pawn, space) for space in spaces)


def _spaces(game: UBuild, color: str, pawn: str, goal: str) -> list[str]:
    """A pawn's way from where it starts. Where white walls shut it in, the way that it has without them."""
    plan = game.maze.plan
    squares = way_of(game.start(), color, pawn).squares
    if not squares:
        unwalled = UBuild(colors=game.colors_in_play, maze=Maze(replace(plan, white=())))
        squares = way_of(unwalled.start(), color, pawn).squares
    sorry = set(map(square_name, plan.sorry))
    return [*(square for square in squares[1:-1] if square not in sorry), goal]
