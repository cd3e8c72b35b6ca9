"""A Shakin' state as text and as SVG."""

from collections.abc import Sequence

from sorrybox.games import svg
from sorrybox.games.base import Drawing, State
from sorrybox.games.phases import Phase
from sorrybox.games.shakin.rules import DICE_EACH, DICE_TO_WIN

_DUTY = {Phase.ROLL: "to roll", Phase.TAKE: "to take a die", Phase.OVER: "wins!"}


def as_text(state: State, names: Sequence[str]) -> Drawing:
    view = state.view()
    lines: Drawing = [[(f"{'':10}{'HOME':20}START", "dim")]]
    for seat, color in enumerate(state.game.colors):
        home, start = view["home"][color], view["start"][color]
        filled, empty = f"[{color[0].upper()}]" * home, "[ ]" * (DICE_TO_WIN - home)
        lines += [
            [
                ("> " if seat == state.position.player else "  ", "bold"),
                (f"{color:8}", color),
                (filled, color),
                (empty.ljust(19 - len(filled)), "dim"),
                (f"{start:2} {'■ ' * start}", ""),
            ],
            [("  ", ""), (names[seat] if names[seat].lower() != color else "", "bold")],
        ]
    return [*lines, [(f"{names[state.position.player]} {_DUTY[state.phase]}", "bold")]]


def as_svg(state: State) -> str:
    view, colors = state.view(), state.game.colors
    width = 240 + 24 * DICE_EACH * len(colors)
    shapes = [svg.label(140, 14, "HOME"), svg.label(250, 14, "START")]
    for seat, color in enumerate(colors):
        y = 28 + 40 * seat
        shapes += [svg.box(8, y, 76, 32, color), svg.label(46, y + 16, color, 14, on=color)]
        for die in range(max(DICE_TO_WIN, view["home"][color])):
            shapes.append(svg.box(94 + 24 * die, y + 6, 20, 20, "floor"))
            if die < view["home"][color]:
                shapes.append(svg.disc(104 + 24 * die, y + 16, 7, color))
        shapes += [
            svg.box(230 + 24 * die, y + 6, 20, 20, "white", edge=True) for die in range(view["start"][color])
        ]
    caption = f"{colors[state.position.player]} {_DUTY[state.phase]}"
    shapes.append(svg.label(width / 2, 40 + 40 * len(colors), caption, 14))
    return svg.picture(width, 56 + 40 * len(colors), repr(state), shapes)
