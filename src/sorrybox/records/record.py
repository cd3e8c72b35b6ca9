"""A record: a game's options and every action played, as TOML that people can type."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from sorrybox.games.base import Game, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.games.positions.starts import start_in
from sorrybox.records import dice
from sorrybox.records.heading import claw_of, game_and_start, record_keys
from sorrybox.records.steps import Step, next_turn, take_step
from sorrybox.records.turns import as_turns, played
from sorrybox.support.checks import sequence, string
from sorrybox.support.documents import dump_toml, read_document
from sorrybox.support.errors import InputError, mistake
from sorrybox.support.files import MAX_BYTES, blaming, read_bytes, warn_about, write_atomically
from sorrybox.support.messages import Message, message
from sorrybox.support.text import quoted

FORMAT = 2
_FORMAT_WITHOUT_START = 1


class RecordError(InputError):
    """A record that can't be read, or whose game breaks a rule."""


@dataclass(frozen=True, init=False)
class Record:
    """A game so far. With a `dice_seed`, every roll must follow from it.

    `names` and `seats` go by seat; `seats`, if known, says `human` or which bot plays there.
    `start` is the position that it began from, unless that was the usual one.
    `claw`, if known, is how a table played the Claw.
    """

    game: Game
    actions: tuple[str, ...]
    names: tuple[str, ...]
    dice_seed: str | None
    seats: tuple[str, ...]
    start: State | None = None
    claw: Literal["chance", "skill"] | None = field(default=None, compare=False)

    def __init__(
        self,
        game: Game,
        actions: Sequence[str] = (),
        names: Sequence[str] = (),
        dice_seed: str | None = None,
        seats: Sequence[str] = (),
        start: State | None = None,
        *,
        claw: Literal["chance", "skill"] | None = None,
    ) -> None:
        self.__dict__.update(
            game=game,
            actions=tuple(actions),
            names=tuple(game.start().names_or_colors(_by_seat(names, "names", game))),
            dice_seed=dice_seed,
            seats=_by_seat(seats, "seats", game),
            start=start_in(game, start),
            claw=claw,
        )

    @property
    def opening(self) -> State:
        return self.start or self.game.start()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Record":
        with blaming(os.fspath(path), RecordError):
            content = read_bytes(path)
        return cls.parse(content, os.fspath(path))

    @classmethod
    def parse(cls, content: bytes | str, source: str = "") -> "Record":
        """The record in some TOML, with every action checked. `source` goes in front of any error."""
        reading = read_record(content, source)
        warn_about(source, reading.warnings)
        return reading.record

    def steps(self) -> Iterator[Step]:
        last = None
        for action in self.actions:
            yield (last := self.step_after(last, action, next_turn(last)))

    def step_after(self, last: Step | None, written: str, turn: int) -> Step:
        """One more action, held to the rules and the seed. `turn` is the one to name if it is wrong."""
        state = last.after if last else self.opening
        try:
            step = take_step(state, written, last)
        except IllegalActionError as cause:
            raise RecordError(
                message("record.illegal", turn=turn, action=quoted(written.strip()), cause=cause.message)
            ) from cause
        # A grip may have been played by skill, so only rolls are held to the seed.
        if self.dice_seed and state.phase == Phase.ROLL:
            due = dice.throw(self.dice_seed, step.throws - 1, state)
            if step.action != due:
                raise RecordError(
                    message("record.wrong_roll", turn=turn, due=str(due), action=str(step.action))
                )
        return step

    def states(self) -> list[State]:
        """The starting state, and the state after each action."""
        return [self.opening, *(step.after for step in self.steps())]

    def dumps(self) -> str:
        """Every option and the maze are spelled out, so that the record outlives a change of defaults."""
        turns = as_turns(map(self.game.start().read, self.actions))
        options = self.game.options()
        maze = {"maze": options.pop("maze")} if "maze" in options else {}
        known = {"names": self.names, "seats": self.seats, "dice_seed": self.dice_seed}
        start = {"start": self.start.code} if self.start else {}
        head = {
            "format": FORMAT if start else _FORMAT_WITHOUT_START,
            "game": self.game.name,
            **{key: each for key, each in known.items() if each},
        }
        # No rule depends on it, and as a key it would lock the first release out of every table's record.
        note = f'# claw = "{self.claw}"\n' if self.claw and "claw_chance" in options else ""
        return note + dump_toml({**head, **start, "turns": turns, "options": options, **maze})

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(path, self.dumps())


def _by_seat(entries: object, key: str, game: Game) -> tuple[str, ...]:
    # The first release kept a name of any length, and nothing costly is done with one.
    words = tuple(string(entry, key, MAX_BYTES) for entry in sequence(entries, key))
    if words and len(words) != game.players:
        raise mistake(key, "record.by_seat", players=game.players, given=len(words))
    return words


class Reading(NamedTuple):
    record: Record
    warnings: list[Message]
    text: str  # the file, as valid TOML
    spans: list[range]  # for each entry of `turns`, the actions that it spells out


def read_record(
    content: bytes | str, source: str = "", follow: Callable[[Step], None] = lambda _: None
) -> Reading:
    """`follow` is given each step as it is checked, and may raise to stop the reading."""

    def step_after(last: Step | None, written: str, turn: int) -> Step:
        follow(step := empty.step_after(last, written, turn))
        return step

    with blaming(source, RecordError):
        document = read_document(content, "record")
        keys = record_keys(document, FORMAT)
        seed = dice.read_seed(keys["dice_seed"]) if "dice_seed" in keys else None
        game, start = game_and_start(keys)
        empty = Record(game, (), keys.get("names", ()), seed, keys.get("seats", ()), start)
        actions, spans = played(document, keys["turns"], empty.opening, step_after)
        record = replace(empty, actions=tuple(actions), claw=claw_of(document))
        return Reading(record, document.warnings, document.text, spans)
