"""What makes a maze playable. Each problem says where it is, so that an editor can point at it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.movement import region
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import grid, sides, slot_name, slots_around, square_name
from sorrybox.support.text import listed


@dataclass(frozen=True)
class Problem:
    message: str
    squares: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()


def problems(plan: Plan) -> list[Problem]:
    """Everything that stops a maze from being played. Routes are judged only once the rest is sound."""
    return (
        list(_off_the_grid(plan))
        or [*_spaces(plan), *_stacks(plan), *_colored_walls(plan)]
        or list(_routes(plan))
    )


def closed_routes(plan: Plan) -> list[str]:
    """The colours that can't walk from Home to the SORRY! space as the walls stand."""
    board, position = plan.board(), plan.position()
    return [
        name
        for color, name in enumerate(COLORS)
        if not region(board, position, color, board.home[color]) & board.sorry
    ]


def _problem(message: str, squares: Iterable[int] = (), slots: Iterable[int] = ()) -> Problem:
    return Problem(message, tuple(map(square_name, squares)), tuple(map(slot_name, slots)))


def _wall_lists(plan: Plan) -> list[tuple[str, tuple[int, ...]]]:
    return [("white", plan.white), *zip((f"{color}.walls" for color in COLORS), plan.walls, strict=True)]


def _off_the_grid(plan: Plan) -> Iterator[Problem]:
    squares, outside = set(grid(plan.size)), f"is outside the {plan.size}x{plan.size} grid"
    homes = [(f"{color}.home", home) for color, home in zip(COLORS, plan.homes, strict=True)]
    for place, square in [*(("sorry", square) for square in plan.sorry), *homes]:
        if square not in squares:
            yield _problem(f"{place}: {square_name(square)} {outside}")
    for place, slots in _wall_lists(plan):
        for slot in sorted(set(slots)):
            if not squares.issuperset(sides(slot)):
                yield _problem(f"{place}: {slot_name(slot)} {outside}")


def _joined_to(first: int, plan: Plan) -> list[int]:
    joined = [first]
    for square in joined:
        joined += set(slots_around(square, plan.size).values()) & set(plan.sorry) - set(joined)
    return joined


def _spaces(plan: Plan) -> Iterator[Problem]:
    if not plan.sorry:
        yield _problem("sorry: the SORRY! space needs at least one square")
    joined = max((_joined_to(square, plan) for square in plan.sorry), key=len, default=[])
    if apart := sorted(set(plan.sorry) - set(joined)):
        yield _problem(f"sorry: {square_name(apart[0])} is not connected to the rest of the space", apart)
    for color, home in enumerate(plan.homes):
        at = f"{COLORS[color]}.home: {square_name(home)}"
        if home in plan.sorry:
            yield _problem(f"{at} is part of the SORRY! space", [home])
        elif plan.homes.index(home) != color:
            yield _problem(f"{at} is already {COLORS[plan.homes.index(home)]}'s Home", [home])


def _stacks(plan: Plan) -> Iterator[Problem]:
    slots = plan.slots()
    for place, walls in _wall_lists(plan):
        for slot in sorted(set(walls) - slots):
            yield _problem(f"{place}: {slot_name(slot)} is inside the SORRY! space", slots=[slot])
    colored = Counter(slot for walls in plan.walls for slot in walls)
    for slot, height in sorted((colored + Counter(plan.white)).items()):
        if colored[slot] > 1:
            yield _problem(f"{slot_name(slot)} holds more than one coloured wall", slots=[slot])
        elif height > 2:
            yield _problem(f"{slot_name(slot)} holds {height} walls, and two is the most", slots=[slot])


def _colored_walls(plan: Plan) -> Iterator[Problem]:
    ring = {slot for square in plan.sorry for slot in slots_around(square, plan.size)} & plan.slots()
    if bare := sorted(ring.difference(*plan.walls)):
        gaps = listed(map(slot_name, bare))
        yield _problem(f"the SORRY! space needs a coloured wall on every side: none at {gaps}", slots=bare)
    for color, home, walls in zip(COLORS, plan.homes, plan.walls, strict=True):
        if not ring & set(walls):
            yield _problem(f"{color}.walls: {color} needs a wall beside the SORRY! space", plan.sorry)
        if not slots_around(home, plan.size).keys() & walls:
            yield _problem(
                f"{color}.walls: {color} needs a wall beside its Home, {square_name(home)}", [home]
            )


def _routes(plan: Plan) -> Iterator[Problem]:
    closed = closed_routes(replace(plan, white=()))
    for color, home, walls in zip(COLORS, plan.homes, plan.walls, strict=True):
        beyond = {square for slot, square in slots_around(home, plan.size).items() if slot in walls}
        if beyond <= set(plan.homes):
            yield _problem(f"{color} can't step out of Home: its own wall leads into another Home", [home])
        elif color in closed:
            message = f"{color} has no route from Home to the SORRY! space, even without the white walls"
            yield _problem(message, [home])
