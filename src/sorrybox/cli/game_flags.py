"""The flags that set a game up, declared once for every command that takes them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sorrybox.support.errors import InputError
from sorrybox.support.files import blaming
from sorrybox.support.messages import message
from sorrybox.support.text import quoted

if TYPE_CHECKING:
    from sorrybox.games.base import Game, State

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Makes dice and bots repeat exactly.")]
From = Annotated[str | None, typer.Option("--from", metavar="CODE", help="Start from this position.")]


def split(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]


@dataclass(frozen=True)
class GameFlags:
    """The constructors' arguments, as typed. None or False stands for a flag that wasn't given."""

    players: Annotated[int | None, typer.Option(metavar="N", help="2 to 4; by default, one a seat.")] = None
    colors: Annotated[str | None, typer.Option(metavar="LIST", help="In turn order: blue,yellow.")] = None
    maze: Annotated[
        str | None, typer.Option(metavar="FILE", help="U-Build: a maze's file or shelf name.")
    ] = None
    barricades: Annotated[bool, typer.Option("--barricades", help="U-Build: walls may be stacked.")] = False
    fast: Annotated[bool, typer.Option("--fast", help="U-Build: both small pawns use the same pips.")] = False
    two_sets: Annotated[bool, typer.Option("--two-sets", help="U-Build: two players, two colours each.")] = (
        False
    )
    blue_die: Annotated[str | None, typer.Option(metavar="LIST", help="U-Build: faces, as 1,2,3,4,5,6.")] = (
        None
    )
    red_die: Annotated[
        str | None, typer.Option(metavar="LIST", help="U-Build: faces, as wall,claw,ignore.")
    ] = None
    claw_chance: Annotated[
        float | None, typer.Option(metavar="P", help="U-Build: how often the Claw holds.")
    ] = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None and value is not False}

    def game(self, name: str, seats: int | None = None) -> "Game":
        from sorrybox.games.registry import make_game, require_winnable

        game = make_game(name, self._options(name), seats)
        require_winnable(game)
        return game

    def game_and_start(
        self, name: str | None, code: str | None, seats: int | None = None
    ) -> "tuple[Game, State | None]":
        """A position's code brings its game and options. Any that are given too must agree with it."""
        from sorrybox.games.base import State
        from sorrybox.games.positions.starts import start_in
        from sorrybox.games.registry import game_named, make_game

        if code is None:
            if name is None:
                raise InputError(message("terminal.flag.no_game", games="shakin, ubuild", flag="--from"))
            return self.game(name, seats), None
        with blaming("--from"):
            start = State.from_code(code)
            if name is not None and not isinstance(start.game, kind := game_named(name)):
                raise InputError(message("position.other_game", found=start.game.title, wanted=kind.title))
            game = make_game(start.game.name, start.game.options() | self._options(start.game.name), seats)
            return game, start_in(game, start)

    def _options(self, name: str) -> dict[str, Any]:
        from sorrybox.games.registry import game_named
        from sorrybox.games.ubuild.maze import Maze

        options, kind = self.given(), game_named(name)
        for option in options:
            if option not in inspect.signature(kind).parameters:
                flag = f"--{option.replace('_', '-')}"
                raise InputError(message("terminal.flag.other_game", flag=flag, game=kind.name))
        for option in options.keys() & {"colors", "blue_die", "red_die"}:
            options[option] = split(options[option])
        if self.blue_die is not None:
            if not all(face.isdecimal() for face in options["blue_die"]):
                raise InputError(
                    message("terminal.flag.numbers", flag="--blue-die", given=quoted(self.blue_die))
                )
            options["blue_die"] = list(map(int, options["blue_die"]))
        if self.maze is not None:
            options["maze"] = Maze.load(self.maze)
        return options


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Offer each of a command's dataclass parameters, such as GameFlags, to Typer as one flag a field."""
    declared = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {
        each.name: each.annotation for each in declared if is_dataclass(each.annotation)
    }
    offered = [each for each in declared if each.name not in groups] + [
        inspect.Parameter(
            field.name, inspect.Parameter.KEYWORD_ONLY, default=field.default, annotation=field.type
        )
        for group in groups.values()
        for field in fields(group)
    ]

    @wraps(command)
    def gathered(**arguments: Any) -> None:
        for name, group in groups.items():
            arguments[name] = group(**{field.name: arguments.pop(field.name) for field in fields(group)})
        command(**arguments)

    gathered.__dict__["__signature__"] = inspect.Signature(offered)
    gathered.__annotations__ = {each.name: each.annotation for each in offered}
    return gathered
