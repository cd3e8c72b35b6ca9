"""Drawing up mazes at random: symmetric, playable, and with long routes that are equal for all colours."""

import random
from dataclasses import replace

import numpy as np

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.layout import BOARD, POSITION
from sorrybox.games.ubuild.maze_rules import problems
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import (
    WIDTH,
    grid,
    slot_between,
    slot_bits,
    slots_around,
    slots_in,
    square_bits,
    squares_in,
)
from sorrybox.support.kernels import Struct, blank
from sorrybox.support.streams import new_stream
from sorrybox.workshop.annealing import BRIEF, anneal, paint_slots, scatter
from sorrybox.workshop.shortest_routes import shortest_walks
from sorrybox.workshop.symmetry import QUARTER_TURN, Symmetry

# The shortest and longest route by size. With shorter ones, whoever goes first wins too often.
ROUTES = {4: (6, 9), 5: (8, 12), 6: (10, 15), 7: (12, 17), 8: (13, 19)}


def design(symmetry: Symmetry, rng: random.Random, quirks: int = 0) -> Plan | None:
    """A new maze, with up to `quirks` slots that break its symmetry; or None if this attempt led nowhere."""
    size = symmetry.size
    site = Plan(size, _sorry_space(symmetry, rng), (), (), ())
    ring = {slot for square in site.sorry for slot in slots_around(square, size)} & site.slots()
    if len(ring) < len(COLORS) or any(len(set(symmetry.slots(slot))) < symmetry.copies for slot in ring):
        return None
    if symmetry.name == QUARTER_TURN and len(site.sorry) == 1:
        return None  # walls that wheel about a single square tend to draw a swastika
    boards, positions = np.array([site.board()] * 2, BOARD), np.array([site.position()] * 2, POSITION)
    for slot in rng.sample(sorted(ring), len(ring)):
        color = rng.randrange(len(COLORS) // symmetry.copies)
        paint_slots(boards[0], positions[0], np.array(symmetry.slots(slot), np.int64), color)
    slots = np.array([symmetry.slots(slot) for slot in sorted(site.slots())], np.int64)
    squares = np.array(
        [symmetry.squares(square) for square in grid(size) if square not in site.sorry], np.int64
    )
    brief, stream = _brief(symmetry, ring, rng), new_stream(rng.getrandbits(64))
    anneal(boards, positions, brief, slots, squares, stream)
    scatter(boards, positions, brief, slots, quirks, stream)
    plan = replace(
        site,
        white=tuple(slots_in(positions[0]["white"])),
        homes=tuple(square for home in boards[0]["home"] for square in squares_in(home)),
        walls=tuple(tuple(slots_in(own)) for own in boards[0]["own"]),
    )
    if not plan.white or problems(plan):
        return None
    steps = {len(walk or []) - 1 for walk in shortest_walks(plan).values()}
    return plan if len(steps) == 1 and min(steps) >= ROUTES[size][0] else None


def _sorry_space(symmetry: Symmetry, rng: random.Random) -> tuple[int, ...]:
    """A square or a few that the symmetry leaves in place, and half the time some beside them."""
    size = symmetry.size
    cores = [
        {one, other}
        for one, other, *more in map(symmetry.squares, grid(size))
        if not more and (one == other or slot_between(one, other) is not None)
    ]
    middle = set(Symmetry(QUARTER_TURN, size).squares(size // 2 * (WIDTH + 1)))
    sorry = rng.choice(cores or [middle])
    while rng.random() < 0.5:
        beside = {near for square in sorry for near in slots_around(square, size).values()} - sorry
        wider = sorry.union(symmetry.squares(rng.choice(sorted(beside))))
        if len(wider) >= size:
            break
        sorry = wider
    return tuple(sorted(sorry))


def _brief(symmetry: Symmetry, ring: set[int], rng: random.Random) -> Struct:
    size, brief = symmetry.size, blank(BRIEF)
    shortest, longest = ROUTES[size]
    brief["route"], brief["detour"] = rng.randint(shortest + 1, longest), rng.randint(0, size - 3)
    brief["jump"] = rng.randint(3, max(3, size - 2))
    brief["white"] = rng.randint(size, size * size * 2 // 5)
    brief["colored"] = len(ring) + len(COLORS) * rng.randint(1, size // 2)
    brief["joined"] = rng.choice((0.05, 0.15, 0.25))
    brief["copies"], brief["grid"], brief["ring"] = symmetry.copies, square_bits(grid(size)), slot_bits(ring)
    return brief
