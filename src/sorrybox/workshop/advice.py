"""What to change in a maze that moving white walls can't make fair."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sorrybox.games.colors import COLORS
from sorrybox.games.ubuild.maze_rules import problems
from sorrybox.games.ubuild.plan import Plan
from sorrybox.games.ubuild.squares import slot_name, square_name
from sorrybox.support.messages import Message, message
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.shortest_routes import shortest_walks


class _Change(NamedTuple):
    unevenness: int
    color: str
    slot: str
    whitened: bool  # or else taken away


def what_to_change(meter: Meter) -> Message:
    """A coloured wall or a Home. It is judged by the lengths of the routes, and not played."""
    game, plan = meter.game, meter.game.maze.plan
    colors = game.colors_in_play
    strongest, weakest = (game.colors[seat] for seat in (meter.rates.argmax(), meter.rates.argmin()))
    now, changes = _unevenness(plan, colors), sorted(_wall_changes(plan, colors))
    if now and changes and changes[0].unevenness <= now / 2:
        key = "balance.whiten_wall" if changes[0].whitened else "balance.remove_wall"
        return message(key, color=changes[0].color, slot=changes[0].slot)
    steps = _steps(replace(plan, white=()), colors)
    if steps[strongest] < steps[weakest]:
        home, other_home = (square_name(plan.homes[COLORS.index(color)]) for color in (strongest, weakest))
        near = {"color": strongest, "home": home, "count": steps[strongest]}
        return message(
            "balance.move_home", **near, other=weakest, other_home=other_home, steps=steps[weakest]
        )
    walls = dict(zip(COLORS, map(len, plan.walls), strict=True))
    for change in changes:
        if change.unevenness <= now and walls[change.color] > sorted(walls.values())[-2]:
            return message("balance.extra_wall", color=change.color, slot=change.slot)
    return message("balance.add_door", color=weakest, other=strongest)


def _wall_changes(plan: Plan, colors: list[str]) -> Iterator[_Change]:
    """Each coloured wall taken away, and made white, where the building rules allow it."""
    for color, own in zip(COLORS, plan.walls, strict=True):
        for slot in own:
            others = tuple(tuple(each for each in walls if each != slot) for walls in plan.walls)
            for white in (plan.white, (*plan.white, slot)):
                if not problems(changed := replace(plan, walls=others, white=white)):
                    yield _Change(_unevenness(changed, colors), color, slot_name(slot), white != plan.white)


def _steps(plan: Plan, colors: list[str]) -> dict[str, int]:
    """A closed route counts as longer than any other."""
    walks = shortest_walks(plan)
    return {color: len(walk) - 1 if (walk := walks[color]) else plan.size**2 for color in colors}


def _unevenness(plan: Plan, colors: list[str]) -> int:
    """White walls move, so the routes without them count as much as those with them."""
    routes = (_steps(each, colors).values() for each in (plan, replace(plan, white=())))
    return sum(max(steps) - min(steps) for steps in routes)
