"""Mazes for tests: a roomy one for setting scenes, and random ones of every legal kind."""

import random

from sorrybox import Maze, MazeError, UBuild
from tests.games.oracle import COLORS, all_slots, all_squares, neighbours, slot


def standard(**changes):
    return UBuild().maze.to_data() | changes


def open_maze(*white):
    """The standard maze with only these white walls. Red leaves by a1-b1, and enters SORRY! from d5 or e4."""
    return Maze.from_data(standard(white=list(white)))


def random_maze(rng: random.Random):
    while True:
        try:
            return Maze.from_data(_draft(rng))
        except MazeError:
            continue


def _draft(rng):
    size = rng.randint(4, 8)
    sorry = {rng.choice(all_squares(size))}
    for _ in range(rng.randint(0, size + 2)):
        sorry.add(rng.choice(neighbours(rng.choice(sorted(sorry)), size)))
    slots = all_slots(size, sorry)
    ring = [each for each in slots if sorry & set(each.split("-"))]
    rng.shuffle(ring)
    painted = {each: COLORS[number % 4] for number, each in enumerate(ring)}
    homes = dict(zip(COLORS, rng.sample([s for s in all_squares(size) if s not in sorry], 4), strict=True))
    for color, home in homes.items():
        painted.setdefault(slot(home, rng.choice(neighbours(home, size))), color)
    for each in rng.sample(slots, rng.randint(0, 4)):
        painted.setdefault(each, rng.choice(COLORS))
    room = slots + [each for each in slots if each not in painted]
    colors = {c: {"home": homes[c], "walls": [s for s in painted if painted[s] == c]} for c in COLORS}
    return {
        "size": size,
        "sorry": sorted(sorry),
        "white": rng.sample(room, rng.randint(0, 2 * size)),
        **colors,
    }


def random_game(rng: random.Random):
    """Any mix of options, in a random maze."""
    two_sets = rng.random() < 0.3
    colors = rng.sample(COLORS, rng.randint(2, 4))
    red_die = [*rng.choices(["wall", "claw", "ignore"], k=rng.randint(0, 5)), rng.choice(["wall", "ignore"])]
    return UBuild(
        colors=[colors[0], COLORS[COLORS.index(colors[0]) - rng.choice([1, 3])]] if two_sets else colors,
        maze=random_maze(rng),
        barricades=rng.random() < 0.5,
        fast=rng.random() < 0.5,
        two_sets=two_sets,
        blue_die=rng.choices(range(1, 13), k=rng.randint(1, 12)),
        red_die=red_die,
        claw_chance=rng.choice([0, 0.3, 0.75, 1]),
    )
