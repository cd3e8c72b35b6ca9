"""A whole game as the end of a link. docs/sending.md gives the format.

Links that were sent depend on the order and ranges of the numbers here, so a change needs a new version.
"""

import re
import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sorrybox.games.base import Action, Game, State
from sorrybox.games.phases import Phase
from sorrybox.games.positions.digits import Reader, Writer, spelled, unspelled
from sorrybox.games.positions.starts import start_in
from sorrybox.games.registry import make_game
from sorrybox.records.steps import Step, take_step
from sorrybox.support.errors import InputError
from sorrybox.support.messages import message

VERSION = 1
ROUTE = "#/game/"
IDENTITY_BYTES = 8
# Many times what people play. A forced step takes no room, so the length alone would bound nothing.
MOST_STEPS = 4000
LONGEST_TEXT = 12_000

_CHECKSUM = 6  # characters
_LONGEST_WORDS = 1023  # bytes
_PEOPLE = ("human", "link")
_KINDS = (*_PEOPLE, "bot")
_CLAWS: tuple[Literal["chance", "skill"], ...] = ("chance", "skill")
_FOUND = re.compile(r"(?:^|/game/)(?P<code>(?P<version>[1-9][0-9]{0,3})-[0-9A-Za-z-]*)")


class Player(NamedTuple):
    """`kind` is `human` on the sender's side, `link` on any other, or a bot's name."""

    kind: str
    name: str


class SentGame(NamedTuple):
    """`identity`, in hexadecimal, is the same in every link of one game, and opens no table."""

    identity: str
    game: Game
    players: tuple[Player, ...]
    claw: Literal["chance", "skill"]
    steps: tuple[Step, ...]
    start: State | None = None


def write(sent: SentGame) -> str:
    if len(sent.steps) > MOST_STEPS:
        raise InputError(message("link.game_too_long", most=MOST_STEPS))
    writer, start = Writer(), (sent.start or sent.game.start()).code
    writer.number(int(sent.identity, 16), 256**IDENTITY_BYTES)
    writer.one_of(sent.claw, _CLAWS)
    if "maze" in (options := sent.game.options()):
        _write_words(options["maze"]["name"], writer)
    for kind, name in sent.players:
        writer.one_of(kind if kind in _PEOPLE else "bot", _KINDS)
        if kind not in _PEOPLE:
            _write_words(kind, writer)
        _write_words(name, writer)
    writer.number(len(sent.steps), MOST_STEPS + 1)
    for step in sent.steps:
        if step.before.phase == Phase.ROLL:
            _write_roll(step.before, step.action, writer)
        else:
            writer.one_of(step.action, _open_to(step.before))
    return seal(f"{VERSION}-{start}-{spelled(writer.packed)}")


def seal(text: str) -> str:
    return text + spelled(zlib.crc32(text.encode())).ljust(_CHECKSUM, "0")


def read(text: str) -> SentGame:
    """The game in a link for any address, even with a message around it. Raises InputError."""
    start, _, numbers = _whole_code(text)[:-_CHECKSUM].partition("-")[2].rpartition("-")
    try:
        return _unpack(State.from_code(start), Reader(unspelled(numbers)))
    except ValueError as error:
        raise InputError(message("link.damaged")) from error


def _whole_code(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise InputError(message("link.too_long"))
    # Mail breaks long lines.
    found = [match for each in (text, "".join(text.split())) if (match := _FOUND.search(each))]
    if not found:
        raise InputError(message("link.damaged" if "/game/" in text else "link.not_a_link"))
    if int(found[0]["version"]) > VERSION:
        raise InputError(message("link.newer"))
    for code in (match["code"] for match in found):
        if seal(code[:-_CHECKSUM]) == code:
            return code
    raise InputError(message("link.damaged"))


def _unpack(opening: State, reader: Reader) -> SentGame:
    game = opening.game
    identity, claw = reader.number(256**IDENTITY_BYTES).to_bytes(IDENTITY_BYTES).hex(), reader.one_of(_CLAWS)
    if "maze" in (options := game.options()):
        game = make_game(game.name, options | {"maze": options["maze"] | {"name": _read_words(reader)}})
    players = []
    for _ in game.colors:
        kind = reader.one_of(_KINDS)
        players.append(Player(kind if kind in _PEOPLE else _read_words(reader), _read_words(reader)))
    steps: list[Step] = []
    start = start_in(game, opening)
    state = start or game.start()
    for _ in range(reader.number(MOST_STEPS + 1)):
        if state.is_over:
            raise ValueError("the game goes on after its end")
        action = state.throw(reader.number) if state.phase == Phase.ROLL else reader.one_of(_open_to(state))
        steps.append(take_step(state, action, steps[-1] if steps else None))
        state = steps[-1].after
    if not reader.is_spent:
        raise ValueError("numbers are left over")
    return SentGame(identity, game, tuple(players), claw, tuple(steps), start)


def _open_to(state: State) -> Sequence[Action]:
    """Sorted by notation, so that a link doesn't depend on the order in which the rules list them."""
    return sorted(state.chance_outcomes() or state.legal_actions())


def _write_roll(state: State, roll: Action, writer: Writer) -> None:
    """Die by die, as `throw` will ask for them: a handful of dice has too many outcomes to list."""
    faces = enumerate(state.faces(roll))

    def all_showing(side: int) -> list[tuple[str, str]]:
        return state.faces(state.throw(lambda sides: side % sides))

    def note(sides: int) -> int:
        die, face = next(faces)
        side = next(side for side in range(sides) if all_showing(side)[die] == face)
        writer.number(side, sides)
        return side

    state.throw(note)


def _write_words(words: str, writer: Writer) -> None:
    writer.several(words.encode(), range(256), _LONGEST_WORDS)


def _read_words(reader: Reader) -> str:
    return bytes(reader.several(range(256), _LONGEST_WORDS)).decode()
