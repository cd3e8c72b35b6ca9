"""Shakin' as numbers. Seats count leftwards from the observer; id 0 rolls, and id `k` robs seat `k`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots import shakin as bots
from sorrybox.envs._layout import NO_WALL, THROW, Lens, Run, Section
from sorrybox.games.base import Game
from sorrybox.games.phases import Phase
from sorrybox.games.shakin import rules
from sorrybox.games.shakin.notation import spell
from sorrybox.games.shakin.rules import DICE_EACH, TAKE, Board, Position
from sorrybox.support.kernels import kernel, struct
from sorrybox.support.streams import Stream

# A whole game can pass without a SORRY!, so rolling is the agent's step: every episode then has one.
LENS = struct(agent_rolls=np.bool_, seat=np.int64, actions=np.int64, codes=(np.int64, 4))


def sections(game: Game, pad_to: None) -> dict[str, Section]:
    dice = Section((game.players,), DICE_EACH * game.players)
    return {"start": dice, "home": dice, "player": Section((game.players,)), "phase": Section((3,))}


def lenses(game: Game, pad_to: None) -> NDArray[Any]:
    made, players = np.zeros(game.players, LENS), game.players
    for seat, lens in enumerate(made):
        lens.agent_rolls, lens.seat, lens.actions = True, seat, players
        victims = [TAKE | game.board.color_of[(seat + left) % players] for left in range(1, players)]
        lens.codes[:players] = [THROW, *victims]
    return made


def name(code: int) -> str:
    return "roll" if code == THROW else spell(code)


def steps(code: int) -> list[int]:
    return [code]


def slot_lifted(code: int) -> int:
    return NO_WALL


@kernel
def observe(board: Board, lens: Lens, position: Position, lifted: int, out: NDArray[np.int8]) -> None:
    players = board.players
    for left in range(players):
        seat = (lens.seat + left) % players
        out[left] = position.start[seat]
        out[players + left] = position.home[seat]
        out[2 * players + left] = seat == position.player
    out[3 * players] = position.phase == Phase.ROLL
    out[3 * players + 1] = position.phase == Phase.TAKE
    out[3 * players + 2] = position.phase == Phase.OVER


@kernel
def mask(
    board: Board,
    lens: Lens,
    position: Position,
    lifted: int,
    scratch: NDArray[np.int64],
    out: NDArray[np.int8],
) -> None:
    out[0] = position.phase == Phase.ROLL
    for left in range(1, board.players):
        out[left] = rules.refusal(board, position, lens.codes[left]) == rules.Refusal.NONE


@kernel
def draw(board: Board, position: Position, dice: Stream) -> int:
    return rules.draw_roll(position, dice)


@kernel
def act(board: Board, position: Position, run: Run, code: int) -> None:
    rules.play(board, position, code)


@kernel
def advise(
    board: Board,
    lens: Lens,
    position: Position,
    run: Run,
    level: int,
    stream: Stream,
) -> int:
    if position.phase == Phase.ROLL:
        return 0
    victim = board.seat_of[bots.choose(level, board, position, stream) ^ TAKE]
    return int((victim - lens.seat) % board.players)
