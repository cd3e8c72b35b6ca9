"""New tables: from a wish, from a record, or as a rematch."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sorrybox import bots
from sorrybox.games.base import Game
from sorrybox.games.colors import COLORS, seating
from sorrybox.games.registry import GAMES, make_game
from sorrybox.games.ubuild.state import UBuildState
from sorrybox.records import dice
from sorrybox.records.record import Record
from sorrybox.support.checks import choice
from sorrybox.support.text import printable
from sorrybox.tables import tokens
from sorrybox.tables.database import Stored, StoredStep
from sorrybox.tables.errors import InvalidError
from sorrybox.tables.history import History
from sorrybox.tables.model import HOST, Company, Frozen, Seat, Settings, Setup
from sorrybox.tables.seating import NAME_LENGTH, tidy_name
from sorrybox.tables.table import Table, progress_of

SEAT_COUNTS = (2, 3, 4)


class SeatWish(Frozen):
    """A seat as the creator asks for it. `kind` is `human`, `open` or a bot's name."""

    kind: str
    name: str = ""
    color: str | None = None


Wishes = Sequence[str | SeatWish] | None


@dataclass(frozen=True)
class Founder:
    """Who creates a table."""

    token: str = field(default_factory=tokens.new_token, repr=False)
    at_home: bool = False


@cache
def catalog() -> dict[str, Any]:
    """What a set-up screen has to offer."""
    colors = {str(count): seating(count, None) for count in SEAT_COUNTS}
    games = {name: {"options": make_game(name, {}).options(), "colors": colors} for name in GAMES}
    return {"games": games, "colors": COLORS, "bots": list(bots.NAMES)}


def known_bot(name: str) -> str:
    """A bot's proper name, or a refusal."""
    with _as_refusal():
        return choice(name, "bot", bots.NAMES)


def new_table(
    founder: Founder,
    name: str,
    options: Mapping[str, Any],
    seats: Wishes,
    *,
    youngest: int = 0,
    settings: Settings | None = None,
) -> Stored:
    """A table before the first roll. Without `seats`, everyone plays on the creator's device."""
    with _as_refusal():
        if seats is not None and len(seats) not in SEAT_COUNTS:
            raise ValueError(f"seats: a game has 2 to 4 seats, not {len(seats)}")
        game = make_game(name, options, None if seats is None else len(seats))
        wishes = _wishes(seats, game)
        if not 0 <= youngest < len(wishes):
            raise ValueError("youngest: there is no such seat")
        colors = _colors(wishes, game)
        order = [*range(youngest, len(wishes)), *range(youngest)]
        in_turn = tuple(colors[n] for n in order)
        if in_turn != game.colors:
            game = make_game(name, game.options() | {"colors": in_turn})
        company = _company([wishes[n] for n in order], game, settings)
    return _founded(
        founder, Setup(game=game.name, options=game.options(), seed=dice.new_seed()), company, History(game)
    )


def imported_table(founder: Founder, text: str, seats: Wishes, *, settings: Settings | None = None) -> Stored:
    """A table where a record leaves off."""
    with _as_refusal():
        record = Record.parse(text, "")
        game = record.game
        history = History(game).extended((action, n) for n, action in enumerate(record.actions, start=1))
        recorded = [seat if seat in bots.NAMES else "human" for seat in record.seats]
        wishes = _wishes(seats or recorded or None, game)
        for number, name in enumerate(record.names):
            given = wishes[number].name or printable(name).strip()[:NAME_LENGTH]
            wishes[number] = wishes[number].model_copy(update={"name": given})
        company = _company(wishes, game, settings)
    # Whoever has the file could foresee the rolls from its seed, so play never goes on from that.
    seed = record.dice_seed if history.state.is_over else None
    setup = Setup(
        game=game.name,
        options=game.options(),
        seed=seed or dice.new_seed(),
        checkable=seed is not None or not history,
    )
    return _founded(founder, setup, company, history)


def rematch_table(finished: Table, *, leftover: bool) -> Stored:
    """The same seats, tokens and settings, with new dice. Stand-ins stay until their owners return."""
    old, state = finished.setup, finished.history.state
    options, fresh_maze = dict(old.options), None
    if leftover:
        if not isinstance(state, UBuildState):
            raise InvalidError("Only U-Build has a maze to leave over.")
        options["maze"], fresh_maze = state.maze.to_data(), old.fresh_maze or old.options["maze"]
    elif old.fresh_maze is not None:
        options["maze"] = old.fresh_maze
    with _as_refusal():
        game = make_game(old.game, options)
    return Stored(
        id=tokens.new_table_id(),
        at_home=finished.at_home,
        setup=Setup(game=game.name, options=game.options(), seed=dice.new_seed(), fresh_maze=fresh_maze),
        company=finished.company.model_copy(update={"rematch": None}),
        progress=progress_of(History(game), version=0, revision=0),
        steps=(),
        keys=dict(finished.keys),
    )


@contextmanager
def _as_refusal() -> Iterator[None]:
    """The games and records name what is wrong with their input; pass that on."""
    try:
        yield
    except ValueError as error:
        raise InvalidError(str(error)) from error


def _wishes(seats: Wishes, game: Game) -> list[SeatWish]:
    seats = ["human"] * game.players if seats is None else seats
    if len(seats) != game.players:
        raise ValueError(f"the game is for {game.players} players, but {len(seats)} seats are given")
    return [SeatWish(kind=seat) if isinstance(seat, str) else seat for seat in seats]


def _colors(wishes: Sequence[SeatWish], game: Game) -> list[str]:
    """Each seat's wish, or else its usual colour, or else one that is left."""
    wished = [None if wish.color is None else choice(wish.color, "seats", COLORS) for wish in wishes]
    colors = [
        wish or (None if usual in wished else usual) for wish, usual in zip(wished, game.colors, strict=True)
    ]
    left = (color for color in (*game.colors, *COLORS) if color not in colors)
    for number, color in enumerate(colors):
        colors[number] = color or next(left)
    return [color for color in colors if color]


def _company(wishes: Sequence[SeatWish], game: Game, settings: Settings | None) -> Company:
    seats = []
    for wish, color in zip(wishes, game.colors, strict=True):
        kind = choice(wish.kind, "seats", ("human", "open", *bots.NAMES))
        holder, bot = (HOST if kind == "human" else None), (kind if kind in bots.NAMES else None)
        seats.append(Seat(color=color, given_name=tidy_name(wish.name), holder=holder, bot=bot))
    return Company(seats=tuple(seats), settings=settings or Settings())


def _founded(founder: Founder, setup: Setup, company: Company, history: History) -> Stored:
    return Stored(
        id=tokens.new_table_id(),
        at_home=founder.at_home,
        setup=setup,
        company=company,
        progress=progress_of(history, version=len(history), revision=0),
        steps=[StoredStep(step.action, step.version) for step in history.steps],
        keys={tokens.digest(founder.token): HOST},
    )
