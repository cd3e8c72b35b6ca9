"""The game and seats of a new table: from a wish, or from a record."""

from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from sorrybox import bots
from sorrybox.games.base import Game, State
from sorrybox.games.colors import COLORS
from sorrybox.games.positions.starts import start_in
from sorrybox.games.registry import make_game, require_winnable
from sorrybox.games.views import Color
from sorrybox.records.record import Record, read_record
from sorrybox.records.steps import Step
from sorrybox.support.catalogue import english
from sorrybox.support.checks import choice
from sorrybox.support.messages import Message, message
from sorrybox.support.text import printable
from sorrybox.tables.errors import InvalidError
from sorrybox.tables.head_starts import start_with
from sorrybox.tables.live_game import LiveGame
from sorrybox.tables.requests import GameWish, Import, SeatWish, TableWish
from sorrybox.tables.seat_rules import NAME_LENGTH, tidy_name
from sorrybox.tables.seating import BY_LINK, HOST, USUAL_SETTINGS, Seat, Seating
from sorrybox.tables.sizes import small
from sorrybox.tables.store import Progress, Setup, Stored, StoredStep
from sorrybox.tables.table import MOST_STEPS

SEAT_COUNTS = (2, 3, 4)


def from_wish(wish: GameWish) -> tuple[LiveGame, Seating]:
    seats, youngest = wish.get("seats"), wish.get("youngest", 0)
    if seats is not None and len(seats) not in SEAT_COUNTS:
        raise InvalidError(message("refused.seat_count", seats=len(seats)))
    options = small(wish.get("options") or {}, "options")
    start = None if (code := wish.get("start")) is None else State.from_code(code)
    if start and start.game.name == wish["game"]:
        options = start.game.options() | options
    game = make_game(wish["game"], options, None if seats is None else len(seats))
    wishes = _wishes(seats, game)
    if youngest >= len(wishes):
        raise InvalidError(message("refused.no_youngest"))
    colors = _colors(wishes, game)
    if (in_turn := (*colors[youngest:], *colors[:youngest])) != game.colors:
        if start:
            raise InvalidError(message("position.own_order"))
        game = make_game(game.name, game.options() | {"colors": in_turn})
    require_winnable(game)
    if not start and (ahead := wish.get("head_starts")):
        start = start_with(game, small(ahead, "head_starts"))
    live = LiveGame(game, start=start_in(game, start))
    return live, seating_for([*wishes[youngest:], *wishes[:youngest]], game, wish)


def from_file(wish: Import, is_wanted: Callable[[], bool]) -> tuple[LiveGame, Seating, list[Message]]:
    """A record's game, seats and warnings. A long one takes seconds, and so stops once nobody waits."""
    steps: list[Step] = []

    def follow(step: Step) -> None:
        if len(steps) > MOST_STEPS:  # One over, as a table's last action may bring the Claw's grip.
            raise InvalidError(message("refused.record_too_long", most=MOST_STEPS))
        if not is_wanted():
            raise TimeoutError("nobody waits for this record")
        steps.append(step)

    reading = read_record(b64decode(wish["file"]["content"], validate=True), wish["file"]["name"], follow)
    return LiveGame.resumed(reading.record, steps), _recorded_seating(reading.record, wish), reading.warnings


def _recorded_seating(record: Record, wish: TableWish) -> Seating:
    recorded = [seat if seat in bots.NAMES else "human" for seat in record.seats]
    seating = seating_for(_wishes(wish.get("seats") or recorded or None, record.game), record.game, wish)
    if record.claw:
        seating = replace(seating, settings={**seating.settings, "claw": record.claw})
    for number, (seat, written) in enumerate(zip(seating.seats, record.names, strict=True)):
        # A name that we made from a colour is made again, in each reader's language.
        if not seat.given_name and written != english(seat.name):
            name = tidy_name(printable(written.strip()[:NAME_LENGTH])[:NAME_LENGTH])
            seating = seating.with_seat(number, replace(seat, given_name=name))
    return seating


def as_stored(
    table_id: str, live: LiveGame, seating: Seating, keys: Mapping[bytes, int], at_home: bool
) -> Stored:
    steps = [StoredStep(step.action, version) for version, step in enumerate(live.steps, start=1)]
    return Stored(table_id, at_home, Setup.of(live), seating, Progress.of(live, len(steps), 0), steps, keys)


def _wishes(seats: Sequence[str | SeatWish] | None, game: Game) -> list[SeatWish]:
    seats = ["human"] * game.players if seats is None else seats
    if len(seats) != game.players:
        raise InvalidError(message("refused.seats_and_players", players=game.players, seats=len(seats)))
    return [SeatWish(kind=seat) if isinstance(seat, str) else seat for seat in seats]


def _colors(wishes: Sequence[SeatWish], game: Game) -> list[str]:
    """Each seat's wish, or else its usual colour, or else one that is left."""
    wished = [
        None if (color := wish.get("color")) is None else choice(color, "seats", COLORS) for wish in wishes
    ]
    colors = [
        wish or (None if usual in wished else usual) for wish, usual in zip(wished, game.colors, strict=True)
    ]
    left = (color for color in (*game.colors, *COLORS) if color not in colors)
    for number, color in enumerate(colors):
        colors[number] = color or next(left)
    return [color for color in colors if color]


def seating_for(wishes: Sequence[SeatWish], game: Game, table: TableWish) -> Seating:
    seats = []
    for wish, color in zip(wishes, game.colors, strict=True):
        kind = wish["kind"]
        if kind != "link":  # That is the page's own, so the public error doesn't list it.
            kind = choice(kind, "seats", ("human", "open", *bots.NAMES))
        holder, bot = {"human": HOST, "link": BY_LINK}.get(kind), (kind if kind in bots.NAMES else None)
        seats.append(Seat(cast(Color, color), tidy_name(wish.get("name", "")), holder, bot))
    return Seating(tuple(seats), {**USUAL_SETTINGS, **table.get("settings", {})})
