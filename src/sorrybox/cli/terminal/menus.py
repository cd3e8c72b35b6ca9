"""A turn's legal actions as short numbered menus, and the short forms in which they can be typed."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from sorrybox.games.base import Action, State
from sorrybox.games.phases import Phase
from sorrybox.games.ubuild.notation import wall_move
from sorrybox.games.ubuild.squares import slot_name
from sorrybox.games.ubuild.state import UBuildState
from sorrybox.support.text import counted, plain

ROLL = "roll"

# A lone pawn's moves go straight into the turn's menu, unless they are more than this.
_FEW_MOVES = 12


@dataclass
class Menu:
    """Each item leads to an action's notation or to another menu."""

    question: str
    items: "list[tuple[str, str | Menu]]" = field(default_factory=list)
    shortcuts: dict[str, "str | Menu"] = field(default_factory=dict)
    on_enter: str | None = None
    stem: str = ""  # the notation that a typed square or slot completes

    def lookup(self, answer: str) -> "str | Menu | None":
        return self.shortcuts.get(squeezed(answer)) if answer else self.on_enter


def squeezed(text: str) -> str:
    return "".join(character for character in plain(text) if character.isalnum())


def turn_menu(state: State) -> Menu:
    if state.phase == Phase.ROLL:
        return Menu("Enter shakes the cup.", [("roll", ROLL)], {ROLL: ROLL}, on_enter=ROLL)
    if isinstance(state, UBuildState):
        return _ubuild_menu(state)
    menu, homes = Menu("SORRY! Whose HOME do you take a die from?"), state.view()["home"]
    for action in state.legal_actions():
        color = state.details(action)["color"]
        menu.items.append((f"{color} ({counted(homes[color], 'die', 'dice')})", action))
        menu.shortcuts[color] = action
    return menu


def _ubuild_menu(state: UBuildState) -> Menu:
    menu = Menu("")
    listed = [state.details(action) for action in state.listed_actions()]
    _add_moves(menu, [details for details in listed if details["kind"] == "move"])
    if walls := _wall_menu(state):
        menu.items.append(("move a wall", walls))
        menu.shortcuts |= {"wall": walls} | {f"wall{key}": slots for key, slots in walls.shortcuts.items()}
    if claws := [(f"{d['color']} to {d['to']}", d["action"]) for d in listed if d["kind"] == "claw"]:
        menu.shortcuts["claw"] = Menu("Which large pawn, and where to?", list(claws))
        menu.items.append(("use the Claw", menu.shortcuts["claw"]))
    if listed and listed[-1]["kind"] == "end":
        menu.items.append(("end the turn", "end"))
        if len(menu.items) == 1:
            menu.question, menu.on_enter = "Nothing is left to play. Enter ends the turn.", "end"
    return menu


def _add_moves(menu: Menu, moves: list[dict[str, Any]]) -> None:
    by_pawn, by_end = defaultdict(list), defaultdict(list)
    for move in sorted(moves, key=lambda move: (move["color"], move["pawn"], -move["cost"], move["to"])):
        letter = move["color"][0].upper()
        by_pawn[f"({letter})" if move["pawn"] == "large" else letter + move["pawn"][-1]].append(move)
        by_end[move["to"]].append(move["action"])
    for pawn, ends in by_pawn.items():
        where = Menu(f"Where does {pawn} go? Pips in brackets.", stem=ends[0]["action"].rpartition(" ")[0])
        for move in ends:
            where.items.append((f"{move['to']} ({move['cost']})", move["action"]))
            where.shortcuts[move["to"]] = menu.shortcuts[squeezed(pawn + move["to"])] = move["action"]
        if len(by_pawn) == 1 and len(ends) <= _FEW_MOVES:
            menu.question, menu.items, menu.stem = where.question, list(where.items), where.stem
        else:
            menu.items.append((f"move {pawn} from {ends[0]['from']}", where))
    menu.shortcuts |= {end: actions[0] for end, actions in by_end.items() if len(actions) == 1}


def _wall_menu(state: UBuildState) -> Menu | None:
    lifts: dict[int, Action | Menu] = {}
    for source, targets in state.wall_moves(int).items():
        name, places = slot_name(source), {target: wall_move(source, target) for target in targets}
        lifts[source] = _slot_menu(f"Where does the wall from {name} go?", dict(places), f"wall {name}")
    return _slot_menu("Which white wall?", lifts) if lifts else None


def _slot_menu(question: str, choices: "dict[int, Action | Menu]", stem: str = "") -> Menu:
    menu = Menu(question, stem=stem)
    for slot in sorted(choices, key=slot_name):
        choice = choices[slot]
        one, other = slot_name(slot).split("-")
        menu.items.append((slot_name(slot), choice))
        menu.shortcuts[one + other] = menu.shortcuts[other + one] = choice
    return menu
