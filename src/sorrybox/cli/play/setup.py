"""Setting a game up, from flags and from questions about whatever they leave open."""

from collections.abc import Sequence
from dataclasses import replace

from sorrybox.bots import NAMES
from sorrybox.bots.names import bot_name
from sorrybox.cli.console import worded
from sorrybox.cli.game_flags import GameFlags
from sorrybox.cli.play.command_lines import own_bots_flag
from sorrybox.cli.play.guides import GUIDES
from sorrybox.cli.play.prompts import ask, confirm, pick
from sorrybox.cli.telling import with_names
from sorrybox.games.base import Game, State
from sorrybox.games.registry import GAMES
from sorrybox.games.ubuild.maze import shelf_names
from sorrybox.records.record import Record
from sorrybox.support.checks import choice
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message
from sorrybox.support.text import visible

HUMAN = "human"
SEATS = (HUMAN, *NAMES)
_PLAYERS = {"two": 2, "three": 3, "four": 4}


def new_record(
    name: str | None, flags: GameFlags, code: str | None, seats: Sequence[str] | None, names: Sequence[str]
) -> Record:
    if name is None and code is None:
        name = pick(
            message("terminal.setup.game"), {each: message(f"terminal.game.{each}") for each in GAMES}
        )
        if GUIDES[name].has_variants and not flags.given():
            flags = _ask_variants(None if seats is None else len(seats))
    if seats is not None:
        game, start = flags.game_and_start(name, code, len(_counted(seats)))
        record = Record(game, seats=seats, start=start)
        return with_names(record, names or _usual_names(game, seats))
    game, start = flags.game_and_start(name, code, len(names) or None)
    if not (code or names or flags.given().keys() & {"players", "colors", "two_sets"}):
        counts = {word: message(f"terminal.players.{word}") for word in _PLAYERS}
        game = flags.game(game.name, _PLAYERS[pick(message("terminal.setup.players"), counts)])
    return _ask_seats(game, start, names)


def resumed_record(record: Record, path: str, seats: Sequence[str] | None, names: Sequence[str]) -> Record:
    """A record that doesn't say who plays, such as one typed by hand, is taken to be between people."""
    if seats is None:
        if flag := own_bots_flag(record.seats):
            raise InputError(message("terminal.setup.own_bot", file=path, flag=flag))
        recorded = record.seats or [HUMAN] * record.game.players
        seats = [choice(seat, f"{path}: seats", SEATS) for seat in recorded]
    return with_names(replace(record, seats=tuple(_counted(seats))), names)


def _counted(seats: Sequence[str]) -> Sequence[str]:
    if not 2 <= len(seats) <= 4:
        raise InputError(
            message("terminal.setup.seat_count", place="--seats", example="human,normal", given=len(seats))
        )
    return seats


def _usual_names(game: Game, kinds: Sequence[str]) -> list[str]:
    return [
        _usual_name(color, kind, kinds.count(kind) > 1)
        for color, kind in zip(game.colors, kinds, strict=True)
    ]


def _usual_name(color: str, kind: str, has_twin: bool = False) -> str:
    return worded(message("name.person", color=color) if kind == HUMAN else bot_name(kind, color, has_twin))


def _ask_variants(players: int | None) -> GameFlags:
    if not confirm(message("terminal.setup.variants")):
        return GameFlags()
    return GameFlags(
        maze=pick(message("terminal.setup.maze"), {name: name for name in shelf_names()}),
        barricades=confirm(message("terminal.setup.barricades")),
        fast=confirm(message("terminal.setup.fast")),
        two_sets=players in (None, 2) and confirm(message("terminal.setup.two_sets")),
    )


def _ask_seats(game: Game, start: State | None, names: Sequence[str]) -> Record:
    kinds, chosen = [], []
    labels = {kind: message(f"terminal.seat.{kind}") for kind in SEATS}
    for seat, color in enumerate(game.colors):
        question = message("terminal.setup.seat" if seat else "terminal.setup.first_seat", color=color)
        kinds.append(kind := pick(question, labels, "normal" if seat else HUMAN))
        usual = _usual_name(color, kind)
        typed = ask(message("terminal.setup.name", usual=usual)) if kind == HUMAN and not names else ""
        chosen.append(visible(typed))
    chosen = [typed or usual for typed, usual in zip(chosen, _usual_names(game, kinds), strict=True)]
    return with_names(Record(game, seats=kinds, start=start), names or chosen)
