"""A person's turn: the board, the menu, and the commands that can be typed at any prompt."""

from collections.abc import Callable
from pathlib import Path

from sorrybox.cli.coach import chance_bar, show_hint
from sorrybox.cli.console import console, draw, say
from sorrybox.cli.terminal.menus import ROLL, Menu, turn_menu
from sorrybox.cli.terminal.prompts import ask, index_of, numbered
from sorrybox.cli.terminal.sitting import Sitting
from sorrybox.games.errors import IllegalActionError, NotationError
from sorrybox.games.ubuild.drawing import MAZE_LEGEND, PAWN_LEGEND
from sorrybox.support.text import plain

_RULES = {
    "shakin": (
        "Get four dice HOME. Your colour goes HOME, blanks stay with you, and any other",
        "colour goes to its player. SLIDE sends one of your HOME dice to the next player;",
        "SORRY! takes one from an opponent's HOME. Type a number, or: take green",
    ),
    "ubuild": (
        "Race your large pawn to the SORRY! space to tag the small ones, then bring all",
        "three Home, the large one last. You cross only walls of your own colour.",
        PAWN_LEGEND,
        *MAZE_LEGEND,
        "Type a number, a square such as c2, a pawn and a square such as R1 c2, or:",
        "  move red large c2     wall a2-a3 e5-f5     claw green home     end",
    ),
}


class Person:
    def __init__(self, sitting: Sitting, win_bar: bool) -> None:
        self.sitting, self.win_bar = sitting, win_bar
        self._menus: list[Menu] = []
        self._board_height = 0
        # Each command takes the rest of its line.
        self._commands: dict[str, tuple[Callable[[str], None], str]] = {
            "undo": (self._undo, "take back all that you did since the last roll or Claw attempt"),
            "hint": (
                lambda _: show_hint(sitting.state, sitting.names),
                "show the best way to play on, and why",
            ),
            "chances": (self._toggle_bar, "show everyone's chance of winning under the board, or stop"),
            "back": (self._back, "leave a list of squares or walls"),
            "list": (lambda _: self._show_menu(whole=True), "show every choice"),
            "board": (lambda _: self._start(), "draw the board again"),
            "save": (self._save, "save the game, in a file of your choice if you name one"),
            "help": (self._help, "show this"),
        }

    def act(self) -> str:
        """Ask until the person has played one action, and tell what it did."""
        self._start()
        while True:
            seat = self.sitting.state.player or 0
            answer = ask(f"{self.sitting.names[seat][:30]}> ")
            word, _, rest = answer.partition(" ")
            command = self._commands.get("help" if word == "?" else plain(word))
            if command:
                command[0](rest.strip())
            elif told := self._answer(answer):
                return told

    def _answer(self, answer: str) -> str | None:
        menu = self._menus[-1]
        index = index_of(answer, len(menu.items))
        chosen = menu.lookup(answer) if index is None else menu.items[index][1]
        if isinstance(chosen, Menu):
            self._menus.append(chosen)
            self._show_menu()
            return None
        try:
            return self.sitting.play(
                self.sitting.throw() if chosen == ROLL else chosen or self._typed(answer)
            )
        except NotationError as error:
            if len(answer.split()) > 1:
                say(_sentence(str(error)), "red")
            say(f"Type a number from 1 to {len(menu.items)}{', back' * (len(self._menus) > 1)}, or help.")
        except IllegalActionError as error:
            say(_sentence(str(error)), "red")
        return None

    def _typed(self, answer: str) -> str:
        """The notation that an answer stands for, so that even a refused short form is told why."""
        state, menu = self.sitting.state, self._menus[-1]
        if state.is_chance:
            raise IllegalActionError("the dice are thrown for you: press Enter")
        try:
            return state.read(answer)
        except NotationError:
            if menu.stem:
                return state.read(f"{menu.stem} {answer}")
            raise

    def _start(self) -> None:
        drawing = self.sitting.state.drawing(self.sitting.names)
        if self.win_bar:
            drawing.append(chance_bar(self.sitting.state))
        draw([[], *drawing])
        self._menus, self._board_height = [turn_menu(self.sitting.state)], len(drawing)
        self._show_menu()

    def _show_menu(self, whole: bool = False) -> None:
        menu = self._menus[-1]
        lines = [] if menu.on_enter else numbered([label for label, _ in menu.items])
        if len(self._menus) > 1 and not whole:
            if self._board_height + len(lines) + 2 > console().height:
                lines = [[(f"Type one, such as {menu.items[0][0].split()[0]}; `list` shows them all.", "")]]
            # The board has to stay in sight while a square or a slot is chosen.
            draw([[], *self.sitting.state.drawing(self.sitting.names)])
        draw([[(menu.question, "bold")], *lines] if menu.question else lines)

    def _toggle_bar(self, _: str) -> None:
        self.win_bar = not self.win_bar
        self._start()

    def _back(self, _: str) -> None:
        del self._menus[max(1, len(self._menus) - 1) :]
        self._show_menu()

    def _undo(self, _: str) -> None:
        if self.sitting.undo():
            say("Taken back.")
            self._start()
        else:
            say("There is nothing to undo: rolls and Claw attempts stand.")

    def _save(self, name: str) -> None:
        try:
            if name:
                self.sitting.file.move_to(Path(name.strip("\"'")).expanduser(), self.sitting.record)
            self.sitting.file.keep(self.sitting.record)
        except (ValueError, RuntimeError) as error:
            say(str(error), "red")

    def _help(self, _: str) -> None:
        for line in _RULES[self.sitting.state.game.name]:
            say(line)
        commands = {name: about for name, (_, about) in self._commands.items()} | {"quit": "save and leave"}
        draw([[(f"  {name:8}", "bold"), (about, "")] for name, about in commands.items()])
        self._show_menu(whole=len(self._menus) > 1)


def _sentence(message: str) -> str:
    is_square = message[1:2].isdigit()
    return f"{message if is_square else message[:1].upper() + message[1:]}."
