"""Games that a colour could never finish, because its white walls have nowhere to go.

They were once accepted, so only new ones are refused: stored tables, records and pickles still open.
"""

from collections import Counter
from math import inf

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.game import UBuild
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import slots_around


def walled_in(game: UBuild) -> list[str]:
    """The colours whose pawns can never get from the SORRY! space to Home, whatever is rolled and played."""
    if "ignore" in game.red_die:
        return []
    return [color for color in game.closed_routes() if not _can_open(game, COLORS.index(color))]


def _can_open(game: UBuild, color: int) -> bool:
    """A pawn needs only one open slot at a time, so one gap that travels with it will do."""
    plan = game.maze.plan
    heights = Counter(plan.white) + Counter(slot for walls in plan.walls for slot in walls)
    own = set(plan.walls[color])
    crossable = plan.slots().difference(*plan.walls) | own
    room = sum(max(0, 1 + game.barricades - heights[slot]) for slot in plan.slots())
    if game.barricades:
        # Room is never used up. Clearing a slot takes room for two walls, or for one above a pawn's own.
        return room >= 2 or (room == 1 and _fewest_stacks(plan, color, own, heights) < inf)
    # Each stack that is taken down fills a gap for good. The Claw spares the large pawn's walk, so the last
    # gap may then be filled behind the small pawns.
    spare = 0 if "claw" in game.red_die and game.claw_chance else 1
    return room > 0 and (
        _fewest_stacks(plan, color, crossable, heights) + spare <= room
        or _fewest_stacks(plan, color, own, heights) <= room
    )


def _fewest_stacks(plan: Plan, color: int, slots: set[int], heights: Counter[int]) -> float:
    """On any way from a colour's Home to the SORRY! space that crosses only these slots."""
    fewest, waiting = {plan.homes[color]: 0}, [plan.homes[color]]
    for square in waiting:
        for slot, beyond in slots_around(square, plan.size).items():
            stacks = fewest[square] + (heights[slot] > 1)
            if slot in slots and beyond not in plan.homes and stacks < fewest.get(beyond, inf):
                fewest[beyond] = stacks
                waiting.append(beyond)
    return min(fewest.get(square, inf) for square in plan.sorry)
