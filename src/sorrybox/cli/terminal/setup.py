"""Setting a game up, from flags and from questions about whatever they leave open."""

from collections.abc import Sequence
from dataclasses import replace

from sorrybox.bots import NAMES
from sorrybox.cli.game_flags import GameFlags, split
from sorrybox.cli.terminal.prompts import ask, confirm, pick
from sorrybox.games.base import Game
from sorrybox.games.registry import GAMES
from sorrybox.games.ubuild.maze import shelf_names
from sorrybox.records.record import Record
from sorrybox.support.checks import choice

HUMAN = "human"
_SEATS = (HUMAN, *NAMES)


def new_record(name: str | None, flags: GameFlags, seats: str | None, names: str | None) -> Record:
    if name is None:
        name = list(GAMES)[pick("Which game?", ["Shakin' Sorry! (dice)", "U-Build Sorry! (maze race)"])]
        if name == "ubuild" and not flags.given():
            flags = _ask_variants(None if seats is None else len(split(seats)))
    if seats is not None:
        kinds = _kinds(split(seats), "--seats")
        game = flags.game(name, len(kinds))
        return Record(game, (), split(names) if names else _usual_names(game, kinds), seats=kinds)
    game = flags.game(name, len(split(names)) if names else None)
    if not (names or flags.given().keys() & {"players", "colors", "two_sets"}):
        game = flags.game(name, 2 + pick("How many players?", ["two", "three", "four"]))
    return _ask_seats(game, split(names) if names else [])


def resumed_record(path: str, seats: str | None, names: str | None) -> Record:
    """A record that doesn't say who plays, such as one typed by hand, is taken to be between people."""
    record = Record.load(path)
    if seats is None:
        kinds = _kinds(record.seats or [HUMAN] * record.game.players, f"{path}: seats")
    else:
        kinds = _kinds(split(seats), "--seats")
    return replace(record, seats=kinds, names=tuple(split(names)) if names else record.names)


def _kinds(seats: Sequence[str], place: str) -> tuple[str, ...]:
    if not 2 <= len(seats) <= 4:
        raise ValueError(f"{place}: expected 2 to 4 seats, such as human,normal; not {len(seats)}")
    return tuple(choice(seat, place, _SEATS) for seat in seats)


def _usual_names(game: Game, kinds: Sequence[str]) -> list[str]:
    return [color.title() + " bot" * (kind != HUMAN) for color, kind in zip(game.colors, kinds, strict=True)]


def _ask_variants(players: int | None) -> GameFlags:
    if not confirm("Change the game with a variant or another maze?"):
        return GameFlags()
    mazes = shelf_names()
    return GameFlags(
        maze=mazes[pick("Which maze?", mazes)],
        barricades=confirm("Barricades: may walls be stacked?"),
        fast=confirm("Fast game: do both small pawns use the same pips?"),
        two_sets=players in (None, 2) and confirm("Two sets: two players with two colours each?"),
    )


def _ask_seats(game: Game, names: list[str]) -> Record:
    kinds, typed = [], []
    labels = ["person", *(f"{name} bot" for name in NAMES)]
    for seat, color in enumerate(game.colors):
        question = f"Who plays {color}?" + " The youngest goes first." * (seat == 0)
        kinds.append(_SEATS[pick(question, labels, _SEATS.index("normal" if seat else HUMAN))])
        typed.append(ask(f"Name, or Enter for {color.title()}> ") if kinds[-1] == HUMAN and not names else "")
    chosen = [name or usual for name, usual in zip(typed, _usual_names(game, kinds), strict=True)]
    return Record(game, (), names or chosen, seats=kinds)
