"""A turn's legal actions as short numbered menus, and the short forms in which they can be typed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sorrybox.games.base import State
from sorrybox.support.messages import Message, message
from sorrybox.support.text import plain
from sorrybox.tables.live_game import ROLL

# A lone pawn's moves go straight into the turn's menu, unless they are more than this.
_FEW_MOVES = 12


@dataclass
class Menu:
    """Each item leads to an action's notation or to another menu."""

    question: Message | None = None
    items: "list[tuple[Message | str, str | Menu]]" = field(default_factory=list)
    shortcuts: dict[str, "str | Menu"] = field(default_factory=dict)
    on_enter: str | None = None
    stem: str = ""  # the notation that a typed square or slot completes
    example: str = "1"  # what to type for the first item

    def lookup(self, answer: str) -> "str | Menu | None":
        return self.shortcuts.get(squeezed(answer)) if answer else self.on_enter


def squeezed(text: str) -> str:
    return "".join(character for character in plain(text) if character.isalnum())


def turn_menu(state: State) -> Menu:
    if state.is_chance:
        return Menu(message("terminal.menu.roll"), [(ROLL, ROLL)], {ROLL: ROLL}, on_enter=ROLL)
    menu, choices = Menu(), state.choices()
    for take in choices["takes"]:
        color = take["color"]
        label = message("terminal.menu.take", color=color, count=state.view()["home"][color])
        menu.question, menu.shortcuts[color] = message("terminal.menu.whose_home"), take["action"]
        menu.items.append((label, take["action"]))
    _add_moves(menu, choices["moves"])
    if choices["walls"]:
        walls = _wall_menu(choices["walls"], choices["slots"])
        menu.items.append((message("terminal.menu.wall"), walls))
        menu.shortcuts |= {"wall": walls} | {f"wall{key}": slots for key, slots in walls.shortcuts.items()}
    if choices["claws"]:
        claws = menu.shortcuts["claw"] = Menu(message("terminal.menu.which_claw"))
        for claw in choices["claws"]:
            claws.items.append(
                (message(f"terminal.claw_to.{claw['to']}", color=claw["color"]), claw["action"])
            )
        menu.items.append((message("terminal.menu.claw"), claws))
    if "end" in choices["others"]:
        menu.items.append((message("terminal.menu.end"), "end"))
        if len(menu.items) == 1:
            menu.question, menu.on_enter = message("terminal.menu.only_end"), "end"
    return menu


def _add_moves(menu: Menu, moves: Sequence[Mapping[str, Any]]) -> None:
    by_pawn, by_end = defaultdict(list), defaultdict(list)
    for move in sorted(moves, key=lambda move: (move["color"], move["pawn"], -move["cost"], move["to"])):
        letter = move["color"][0].upper()
        by_pawn[f"({letter})" if move["pawn"] == "large" else letter + move["pawn"][-1]].append(move)
        by_end[move["to"]].append(move["action"])
    for pawn, ends in by_pawn.items():
        stem = ends[0]["action"].rpartition(" ")[0]
        where = Menu(message("terminal.menu.pawn_to", pawn=pawn), stem=stem, example=ends[0]["to"])
        for move in ends:
            where.items.append((f"{move['to']} ({move['cost']})", move["action"]))
            where.shortcuts[move["to"]] = menu.shortcuts[squeezed(pawn + move["to"])] = move["action"]
        if len(by_pawn) == 1 and len(ends) <= _FEW_MOVES:
            menu.question, menu.items, menu.stem = where.question, list(where.items), where.stem
        else:
            menu.items.append((message("terminal.menu.move", pawn=pawn, space=ends[0]["from"]), where))
    menu.shortcuts |= {end: actions[0] for end, actions in by_end.items() if len(actions) == 1}


def _wall_menu(walls: Sequence[str], slots: Sequence[str]) -> Menu:
    lifts = {}
    for wall in walls:
        places = {slot: f"wall {wall} {slot}" for slot in slots if slot != wall}
        lifts[wall] = _slot_menu(message("terminal.menu.wall_to", slot=wall), places, f"wall {wall}")
    return _slot_menu(message("terminal.menu.which_wall"), lifts)


def _slot_menu(question: Message, choices: Mapping[str, str | Menu], stem: str = "") -> Menu:
    menu = Menu(question, stem=stem, example=min(choices))
    for slot in sorted(choices):
        one, other = slot.split("-")
        menu.items.append((slot, choices[slot]))
        menu.shortcuts[one + other] = menu.shortcuts[other + one] = choices[slot]
    return menu
