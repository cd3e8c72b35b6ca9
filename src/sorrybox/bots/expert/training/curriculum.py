"""The games that the network trains on: any players, options and dice, in mazes thrown together at random.

These mazes are wilder than those of `sorrybox maze new`, which stay unseen and so can test the result.
"""

import random
from dataclasses import replace
from typing import Any

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.dice import BLUE_DIE, RED_DIE
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.layout import RED_FACES
from sorrybox.games.ubuild.maze import Maze
from sorrybox.games.ubuild.maze_rules import problems
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import WIDTH, grid, slots_around


def draw_game(rng: random.Random) -> UBuild:
    players = rng.choices((2, 3, 4), (76, 10, 14))[0]
    options: dict[str, Any] = {"barricades": rng.random() < 0.25, "fast": rng.random() < 0.22}
    if players == 2 and rng.random() < 0.2:
        options["two_sets"] = True
    elif rng.random() < 0.3:
        options["colors"] = rng.sample(COLORS, players)
    if rng.random() < 0.55:
        options["maze"] = draw_maze(rng, options["barricades"])
    if rng.random() < 0.15:
        blue = [rng.randint(1, rng.choice((3, 6, 8, 12))) for _ in BLUE_DIE]
        red = [rng.choice(("wall", "ignore")), *rng.choices(RED_FACES, (3, 2, 1), k=len(RED_DIE) - 1)]
        options |= {
            "blue_die": rng.choice((blue, BLUE_DIE)),
            "red_die": red,
            "claw_chance": rng.random() ** 0.5,
        }
    return UBuild(players, **options)


def draw_maze(rng: random.Random, barricades: bool) -> Maze:
    while True:
        plan = _draw_plan(rng, rng.choice((4, 5, 5, 6, 6, 6, 6, 7, 7, 8, 8)))
        free = sorted(plan.slots().difference(*plan.walls))
        white = rng.sample(free, round(len(free) * rng.triangular(0.03, 0.5, 0.27)))
        if barricades and rng.random() < 0.3:
            white += white[: rng.randint(1, 3)]
        plan = replace(plan, white=tuple(sorted(white)))
        if not problems(plan):
            return Maze(plan)


def _draw_plan(rng: random.Random, size: int) -> Plan:
    """Homes, a SORRY! space and coloured walls, which may or may not be playable."""
    last, middle = size - 1, sorted({(size - 1) // 2, size // 2})
    homes = [0, last * WIDTH, last * WIDTH + last, last]
    if rng.random() < 0.2:
        homes = rng.sample(grid(size), len(COLORS))
    sorry = {rank * WIDTH + file for rank in middle for file in middle}
    if rng.random() < 0.3:
        sorry = {rng.choice(grid(size))}
        for _ in range(rng.randrange(7)):
            sorry.add(rng.choice(sorted(slots_around(rng.choice(sorted(sorry)), size).values())))
    plan = Plan(size, tuple(sorted(sorry)), (), tuple(homes), ())
    ring = sorted({slot for square in sorry for slot in slots_around(square, size)} & plan.slots())
    rng.shuffle(ring)
    walls = [
        {*ring[color::4], rng.choice(sorted(slots_around(home, size)))} for color, home in enumerate(homes)
    ]
    for _ in range(rng.choice((0, 0, 0, 2, size))):
        rng.choice(walls).add(rng.choice(sorted(plan.slots())))
    return replace(plan, walls=tuple(tuple(sorted(slots)) for slots in walls))
