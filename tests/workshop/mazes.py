"""Mazes whose faults are known."""

from sorrybox import Maze

STANDARD = Maze.load("standard").to_data()
POCKET = Maze.load("pocket").to_data()


def with_white(data, *, add=(), remove=()):
    return data | {"white": sorted([*(slot for slot in data["white"] if slot not in remove), *add])}


# Red is shut into its corner.
RED_SHUT_IN = with_white(STANDARD, add=["a1-a2", "b1-b2", "b1-c1"])

# Every colour is two steps from the SORRY! space, but a barricade and a wall stand in blue's doors.
BLUE_BARRICADED = {
    "name": "Blocked",
    "size": 4,
    "sorry": ["b2", "b3", "c2", "c3"],
    "white": ["a3-a4", "a4-b4", "d2-d3"],
    "red": {"home": "a1", "walls": ["a1-b1", "a2-b2", "b1-b2"]},
    "blue": {"home": "a4", "walls": ["a3-a4", "a3-b3", "b3-b4"]},
    "yellow": {"home": "d4", "walls": ["c3-c4", "c3-d3", "c4-d4"]},
    "green": {"home": "d1", "walls": ["c1-c2", "c2-d2", "d1-d2"]},
}

# Green has a door of its own from its Home straight into the SORRY! space. No white wall could undo that.
GREEN_NEXT_DOOR = {
    "size": 5,
    "sorry": ["c3"],
    "red": {"home": "a1", "walls": ["a1-b1", "c3-c4"]},
    "blue": {"home": "a5", "walls": ["a4-a5", "c3-d3"]},
    "yellow": {"home": "e5", "walls": ["d5-e5", "b3-c3"]},
    "green": {"home": "c2", "walls": ["c2-c3"]},
}
