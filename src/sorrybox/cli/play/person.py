"""A person's turn: the board, the menu, and the commands that can be typed at any prompt."""

from collections.abc import Callable
from pathlib import Path

from sorrybox.cli.coach import chance_bar, show_hint
from sorrybox.cli.console import console, draw, say, worded, words
from sorrybox.cli.play.guides import GUIDES
from sorrybox.cli.play.menus import Menu, turn_menu
from sorrybox.cli.play.prompts import ask, index_of, numbered
from sorrybox.cli.play.terminal_game import TerminalGame
from sorrybox.games.base import State
from sorrybox.games.errors import IllegalActionError, NotationError
from sorrybox.records.steps import Step
from sorrybox.render import display
from sorrybox.support.errors import message_of
from sorrybox.support.messages import message
from sorrybox.support.text import plain


class Person:
    def __init__(self, game: TerminalGame, win_bar: bool) -> None:
        self.game, self.win_bar = game, win_bar
        self._menus: list[Menu] = []
        self._board_height = 0
        self._nudged: State | None = None
        # Each command takes the rest of its line.
        self._commands: dict[str, Callable[[str], None]] = {
            "undo": self._undo,
            "hint": self._hint,
            "chances": self._toggle_bar,
            "back": self._back,
            "list": lambda _: self._show_menu(whole=True),
            "board": lambda _: self._start(),
            "save": self._save,
            "help": self._help,
        }

    def act(self) -> tuple[Step, ...]:
        """Ask until the person has played one action."""
        self._start()
        while True:
            seat = self.game.state.player or 0
            answer = ask(f"{self.game.names[seat][:30]}>")
            word, _, rest = answer.partition(" ")
            command = self._commands.get("help" if word == "?" else plain(word))
            if command:
                command(rest.strip())
            elif steps := self._answer(answer):
                return steps

    def _answer(self, answer: str) -> tuple[Step, ...]:
        menu = self._menus[-1]
        index = index_of(answer, len(menu.items))
        chosen = menu.lookup(answer) if index is None else menu.items[index][1]
        if isinstance(chosen, Menu):
            self._menus.append(chosen)
            self._show_menu()
            return ()
        try:
            return self.game.play(chosen or self._typed(answer))
        except IllegalActionError as error:
            unread = isinstance(error, NotationError)
            if not unread or len(answer.split()) > 1:
                say(message("sentence", clause=error.message), "red")
            if unread and len(self._menus) > 1:
                say(message("terminal.menu.again_or_back", last=len(menu.items), back="back", help="help"))
            elif unread:
                say(message("terminal.menu.again", last=len(menu.items), help="help"))
        return ()

    def _typed(self, answer: str) -> str:
        """The notation that an answer stands for, so that even a refused short form is told why."""
        state, menu = self.game.state, self._menus[-1]
        if state.is_chance:
            raise IllegalActionError(message("terminal.press_enter"))
        try:
            return state.read(answer)
        except NotationError:
            if menu.stem:
                return state.read(f"{menu.stem} {answer}")
            raise

    def _start(self) -> None:
        drawing = display.drawing(self.game.state, self.game.names, words())
        if self.win_bar:
            drawing.append(chance_bar(self.game.state))
        draw([[], *drawing])
        self._menus, self._board_height = [turn_menu(self.game.state)], len(drawing)
        self._show_menu()

    def _show_menu(self, whole: bool = False) -> None:
        menu = self._menus[-1]
        lines = [] if menu.on_enter else numbered([label for label, _ in menu.items])
        if len(self._menus) > 1 and not whole:
            if self._board_height + len(lines) + 2 > console().height:
                lines = [[(worded(message("terminal.menu.too_long", example=menu.example, list="list")), "")]]
            # The board has to stay in sight while a square or a slot is chosen.
            draw([[], *display.drawing(self.game.state, self.game.names, words())])
        draw([[(worded(menu.question), "bold")], *lines] if menu.question else lines)

    def _hint(self, _: str) -> None:
        show_hint(self.game.state, self.game.names, self._nudged == self.game.state)
        self._nudged = self.game.state

    def _toggle_bar(self, _: str) -> None:
        self.win_bar = not self.win_bar
        self._start()

    def _back(self, _: str) -> None:
        del self._menus[max(1, len(self._menus) - 1) :]
        self._show_menu()

    def _undo(self, _: str) -> None:
        if self.game.live.can_undo:
            self.game.undo()
            say(message("terminal.undone"))
            self._start()
        else:
            say(message("terminal.nothing_to_undo"))

    def _save(self, name: str) -> None:
        try:
            if name:
                self.game.file.move_to(Path(name.strip("\"'")).expanduser(), self.game.record)
            self.game.file.keep(self.game.record)
        except (ValueError, RuntimeError) as error:
            say(message_of(error), "red")

    def _help(self, _: str) -> None:
        for line in GUIDES[self.game.state.game.name].help:
            say(line)
        for name in [*self._commands, "quit"]:
            draw([[(f"  {name:8}", "bold"), (worded(message(f"terminal.command.{name}")), "")]])
        self._show_menu(whole=len(self._menus) > 1)
