"""What makes a maze playable. Each problem says where it is, so that an editor can point at it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.movement import region
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import grid, sides, slot_name, slots_around, square_name
from sorrybox.support.errors import located
from sorrybox.support.messages import Message, message


@dataclass(frozen=True)
class Problem:
    cause: Message
    place: str  # the key of the file, if one alone is to blame
    squares: tuple[str, ...]
    slots: tuple[str, ...]

    @property
    def message(self) -> Message:
        """For the reader of a file."""
        return located(self.place, self.cause)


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


def shut_in(plan: Plan, colors: list[str], *, walls_move: bool = False) -> Problem:
    """Colours whose route is closed, in a game whose red die could never open it."""
    homes = [plan.homes[COLORS.index(color)] for color in colors]
    key = "maze_rule.no_room" if walls_move else "maze_rule.shut_in"
    return _problem(message(key, colors=colors), "red_die", homes)


def _problem(
    cause: Message, place: str = "", squares: Iterable[int] = (), slots: Iterable[int] = ()
) -> Problem:
    return Problem(cause, place, tuple(map(square_name, squares)), tuple(map(slot_name, slots)))


def _wall_lists(plan: Plan) -> list[tuple[str, tuple[int, ...]]]:
    return [("white", plan.white), *zip((f"{color}.walls" for color in COLORS), plan.walls, strict=True)]


def _off_the_grid(plan: Plan) -> Iterator[Problem]:
    squares = set(grid(plan.size))
    homes = [(f"{color}.home", home) for color, home in zip(COLORS, plan.homes, strict=True)]
    for place, square in [*(("sorry", square) for square in plan.sorry), *homes]:
        if square not in squares:
            yield _problem(message("maze_rule.outside", name=square_name(square), size=plan.size), place)
    for place, slots in _wall_lists(plan):
        for slot in sorted(set(slots)):
            if not squares.issuperset(sides(slot)):
                yield _problem(message("maze_rule.outside", name=slot_name(slot), size=plan.size), place)


def _joined_to(first: int, plan: Plan) -> list[int]:
    joined = [first]
    for square in joined:
        joined += set(slots_around(square, plan.size).values()) & set(plan.sorry) - set(joined)
    return joined


def _spaces(plan: Plan) -> Iterator[Problem]:
    if not plan.sorry:
        yield _problem(message("maze_rule.no_sorry"), "sorry")
    joined = max((_joined_to(square, plan) for square in plan.sorry), key=len, default=[])
    if apart := sorted(set(plan.sorry) - set(joined)):
        yield _problem(message("maze_rule.apart", square=square_name(apart[0])), "sorry", apart)
    for color, home in zip(COLORS, plan.homes, strict=True):
        owner = COLORS[plan.homes.index(home)]
        if home in plan.sorry or owner != color:
            key = "maze_rule.home_on_sorry" if home in plan.sorry else "maze_rule.home_taken"
            cause = message(key, color=color, square=square_name(home), owner=owner)
            yield _problem(cause, f"{color}.home", [home])


def _stacks(plan: Plan) -> Iterator[Problem]:
    slots = plan.slots()
    for place, walls in _wall_lists(plan):
        for slot in sorted(set(walls) - slots):
            yield _problem(message("maze_rule.inside_sorry", slot=slot_name(slot)), place, slots=[slot])
    colored = Counter(slot for walls in plan.walls for slot in walls)
    for slot, height in sorted((colored + Counter(plan.white)).items()):
        if colored[slot] > 1:
            yield _problem(message("maze_rule.two_colored", slot=slot_name(slot)), slots=[slot])
        elif height > 2:
            yield _problem(message("maze_rule.too_high", slot=slot_name(slot), height=height), slots=[slot])


def _colored_walls(plan: Plan) -> Iterator[Problem]:
    ring = {slot for square in plan.sorry for slot in slots_around(square, plan.size)} & plan.slots()
    if bare := sorted(ring.difference(*plan.walls)):
        yield _problem(message("maze_rule.bare_sides", gaps=list(map(slot_name, bare))), slots=bare)
    for color, home, walls in zip(COLORS, plan.homes, plan.walls, strict=True):
        if not ring & set(walls):
            yield _problem(message("maze_rule.no_sorry_wall", color=color), f"{color}.walls", plan.sorry)
        if not slots_around(home, plan.size).keys() & walls:
            cause = message("maze_rule.no_home_wall", color=color, square=square_name(home))
            yield _problem(cause, f"{color}.walls", [home])


def _routes(plan: Plan) -> Iterator[Problem]:
    closed = closed_routes(replace(plan, white=()))
    for color, home, walls in zip(COLORS, plan.homes, plan.walls, strict=True):
        beyond = {square for slot, square in slots_around(home, plan.size).items() if slot in walls}
        if beyond <= set(plan.homes):
            yield _problem(message("maze_rule.no_exit", color=color), squares=[home])
        elif color in closed:
            yield _problem(message("maze_rule.no_route", color=color), squares=[home])
