"""What the network sees of each colour. No feature names a square, so all carry over between mazes."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.legs import LEG, Leg, survey
from sorrybox.games.compiled import Struct, kernel, struct
from sorrybox.games.streams import mix
from sorrybox.games.ubuild.bits import count
from sorrybox.games.ubuild.layout import HOME, LARGE, SMALL1, SMALL2, SORRY, Board, Position, Red
from sorrybox.games.ubuild.movement import occupied, squares_of, waits_at_home
from sorrybox.games.ubuild.rules import is_frozen

# The features of a leg. There are four: the large pawn's, the nearer and the farther small pawn's, and the
# one from the SORRY! space to Home, which is what the Claw can cost.
LENGTH, LIFTED, DIRECT, DONE, BLOCKED, BARRIERS, NARROWS, CUTTABLE, DETOUR, HOP_AHEAD, HOPS, DANGER = range(
    12
)
PER_LEG = DANGER + 1
FEATURES = 70
(
    TAGGED, FROZEN, WAITING, ON_SORRY, TOGETHER, TO_GO, FINISH_WALKING, FINISH_LIFTING, FINISH_DIRECT,
    ROLLS_NEXT, TURNS_TO_WAIT, THREE_PLAYERS, FOUR_PLAYERS, TWO_SETS, BARRICADES, FAST,
    CLAW_RISK, WALL_CHANCE, IGNORE_CHANCE, PACE, TWO_AT_RISK, THREE_AT_RISK,
) = range(4 * PER_LEG, FEATURES)  # fmt: skip
DICE = slice(CLAW_RISK, PACE + 1)

SCALE_ROLLS = 3  # a length of 1 is this many average rolls

_LEAVING = SORRY + 1  # in place of a space: Home, before the colour's first turn
_BARRIER_PIPS = 6
_FROZEN_PIPS = 3

PORTRAIT = struct(
    features=(np.float32, FEATURES),
    to_go=np.int64,  # roughly how many pips the colour still needs
    key=np.int64,  # a hash of all that the features depend on
    changed=np.bool_,  # since the network last read them
)
Portrait: TypeAlias = Struct


@kernel
def blend(key: int, word: int) -> int:
    """One more word in a hash, which is never 0: that marks an empty entry."""
    return int(np.int64(mix(mix(np.uint64(key)) ^ np.uint64(word))) | 1)


@kernel
def walls_key(position: Position) -> int:
    key = 1
    for way in range(2):
        key = blend(blend(key, position.white[way]), position.doubled[way])
    return key


@kernel
def color_key(position: Position, color: int) -> int:
    """A colour's pawns and progress as one number, the same whichever small pawn is which."""
    one, other = position.pawns[color, SMALL1], position.pawns[color, SMALL2]
    smalls = one << 8 | other if one < other else other << 8 | one
    flags = 2 * np.int64(position.tagged[color]) + np.int64(position.started[color])
    return int(smalls << 16 | position.pawns[color, LARGE] << 8 | flags)


def new_atlas() -> NDArray[np.void]:
    """Room for the legs last measured: by colour, by whether they lead Home, and by where they start."""
    atlas = np.empty((4, 2, _LEAVING + 1), LEG)
    atlas["walls_key"] = 0
    return atlas


@kernel
def pips_for(leg: Leg) -> int:
    return int(leg.length + _BARRIER_PIPS * leg.barriers)


@kernel
def chance_of_rolling(board: Board, large: int, near: int, far: int) -> float:
    """The chance that one roll covers all three distances."""
    pips = large + (far if far > near else near) if board.fast else large + near + far
    faces = 0
    for face in range(board.blue_faces):
        faces += board.blue_die[face] >= pips
    return float(faces / board.blue_faces)


@kernel
def describe(
    board: Board, position: Position, color: int, walls: int, atlas: NDArray[np.void], portrait: Portrait
) -> None:
    """Bring a colour's portrait up to date. `walls` is the position's `walls_key`."""
    pawns, tagged, waiting = position.pawns, position.tagged[color] != 0, waits_at_home(position, color)
    legs = atlas[color]
    first = _LEAVING if waiting else pawns[color, LARGE]
    for which in range(4):
        space = SORRY if which == 3 else pawns[color, which]
        homeward = tagged or which != LARGE
        leg = legs[int(homeward), first if which == LARGE else space]
        if leg.walls_key != walls:
            start, goal = squares_of(board, color, space), board.home[color] if homeward else board.sorry
            survey(board, position, color, start, goal, waiting and which == LARGE, leg)
            leg.walls_key = walls
    large, back = legs[int(tagged), first], legs[1, SORRY]
    near, far = legs[1, pawns[color, SMALL1]], legs[1, pawns[color, SMALL2]]
    # The small pawns are alike, so their order must not depend on their names.
    if pips_for(near) << 8 | pawns[color, SMALL1] > pips_for(far) << 8 | pawns[color, SMALL2]:
        near, far = far, near

    # Most moves change nothing for the other colours.
    taken = occupied(position) & (large.route | near.route | far.route | back.route)
    key = blend(blend(walls + position.player, color_key(position, color)), taken)
    if portrait.key == key:
        return
    portrait.key, portrait.changed = key, True

    seen, scale = portrait.features, 1 / (SCALE_ROLLS * board.mean_roll)
    for which in range(4):
        leg = large if which == 0 else near if which == 1 else far if which == 2 else back
        at = which * PER_LEG
        seen[at + LENGTH] = leg.length * scale
        seen[at + LIFTED] = leg.lifted * scale
        seen[at + DIRECT] = leg.direct * scale * 2
        seen[at + DONE] = leg.direct == 0
        seen[at + BLOCKED] = leg.barriers > 0
        seen[at + BARRIERS] = (leg.barriers - (leg.barriers > 0)) / 2
        seen[at + NARROWS] = leg.narrows / 6
        seen[at + CUTTABLE] = leg.cuts / (leg.cuts + 0.5)
        seen[at + DETOUR] = leg.detour * scale
        seen[at + HOP_AHEAD] = leg.ahead & taken != 0
        seen[at + HOPS] = count(leg.route & taken) / 2
        seen[at + DANGER] = leg.danger * scale

    # Could one wall hold up several pawns?
    two = three = 0
    for way in range(2):
        smalls, third = near.weak[way] & far.weak[way], large.weak[way]
        two |= smalls | third & (near.weak[way] | far.weak[way])
        three |= smalls & third
    seen[TWO_AT_RISK], seen[THREE_AT_RISK] = two != 0, three != 0

    frozen = tagged and is_frozen(position, color) and far.direct > 0
    to_go = pips_for(large) + pips_for(near) + pips_for(far) + _FROZEN_PIPS * frozen
    if not tagged:
        to_go += pips_for(back)
    free = tagged and not frozen
    barriers = large.barriers + near.barriers + far.barriers
    walking = chance_of_rolling(board, large.length, near.length, far.length)
    seen[FINISH_WALKING] = walking * (free and barriers == 0)
    seen[FINISH_LIFTING] = free * chance_of_rolling(board, large.lifted, near.lifted, far.lifted)
    seen[FINISH_DIRECT] = free * chance_of_rolling(board, large.direct, near.direct, far.direct)
    seen[TAGGED], seen[FROZEN], seen[WAITING] = tagged, frozen, waiting
    seen[ON_SORRY] = pawns[color, LARGE] == SORRY
    seen[TOGETHER] = pawns[color, SMALL1] == pawns[color, SMALL2] != HOME
    seen[TO_GO] = to_go * scale / 3

    turns = board.seat_of[color] - position.player
    seen[ROLLS_NEXT] = turns == 0
    seen[TURNS_TO_WAIT] = (turns + board.players * (turns < 0)) / 2
    seen[THREE_PLAYERS], seen[FOUR_PLAYERS] = board.players == 3, board.players == 4
    seen[TWO_SETS], seen[BARRICADES], seen[FAST] = board.sets == 2, board.barricades, board.fast
    # Each is 0 for the dice in the box.
    seen[CLAW_RISK] = 4 * board.red_chance[Red.CLAW.value] * board.claw_chance - 1
    seen[WALL_CHANCE] = 2 * board.red_chance[Red.WALL.value] - 1
    seen[IGNORE_CHANCE] = 3 * board.red_chance[Red.IGNORE.value] - 0.5
    seen[PACE] = 2 * (board.mean_roll - 3.5) / (board.mean_roll + 3.5)
    portrait.to_go = to_go
