"""A Shakin' state as text and as a picture."""

from collections.abc import Sequence

from sorrybox.games.shakin.rules import DICE_EACH, DICE_TO_WIN
from sorrybox.render import svg
from sorrybox.render.scene import Scene
from sorrybox.render.spans import Drawing
from sorrybox.support.catalogue import Catalogue
from sorrybox.support.messages import message


def drawing(scene: Scene, names: Sequence[str], words: Catalogue) -> Drawing:
    view, (home_title, start_title) = scene.view, _titles(words)
    colors = {color: words.say(message(f"color.{color}")) for (color,) in scene.sets}
    width = max(7, *map(len, colors.values()))
    lines: Drawing = [[(f"{'':{width + 3}}{home_title:19} {start_title}", "dim")]]
    for seat, (color,) in enumerate(scene.sets):
        home, start, said = view["home"][color], view["start"][color], colors[color]
        filled, empty = f"[{color[0].upper()}]" * home, "[ ]" * (DICE_TO_WIN - home)
        lines += [
            [
                ("> " if seat == scene.seat else "  ", "bold"),
                (f"{said:{width}} ", color),
                (filled, color),
                (empty.ljust(19 - len(filled)), "dim"),
                (f"{start:2} {'■ ' * start}", ""),
            ],
            [("  ", ""), (names[seat] if names[seat].lower() != said.lower() else "", "bold")],
        ]
    return [*lines, [(words.say(message(f"board.phase_{view['phase']}", seat=scene.seat), names), "bold")]]


def picture(scene: Scene, words: Catalogue) -> str:
    view, seats, (home_title, start_title) = scene.view, len(scene.sets), _titles(words)
    width = 240 + 24 * DICE_EACH * seats
    shapes = [svg.label(140, 14, home_title, 12), svg.label(250, 14, start_title, 12)]
    for seat, (color,) in enumerate(scene.sets):
        y, said = 44 + 40 * seat, words.say(message(f"color.{color}"))
        shapes += [svg.box(46, y, 76, 32, color, corner=3), svg.label(46, y, said, 14, on=color)]
        for die in range(max(DICE_TO_WIN, view["home"][color])):
            shapes.append(svg.box(104 + 24 * die, y, 20, 20, "floor", corner=3))
            if die < view["home"][color]:
                shapes.append(svg.disc(104 + 24 * die, y, 7, color))
        for die in range(view["start"][color]):
            shapes.append(svg.box(240 + 24 * die, y, 20, 20, "white", edge="ink", corner=3))
    caption = words.say(message(f"picture.phase_{view['phase']}", color=scene.sets[scene.seat][0]))
    shapes.append(svg.label(width / 2, 40 + 40 * seats, caption, 14))
    return svg.document(width, 56 + 40 * seats, caption, shapes)


def _titles(words: Catalogue) -> tuple[str, str]:
    return words.say(message("board.home")), words.say(message("board.start"))
