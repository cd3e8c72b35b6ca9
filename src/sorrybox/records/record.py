"""A record: a game's options and every action played, as TOML that people can type."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import tomli_w

from sorrybox.games.base import Game, State
from sorrybox.games.errors import IllegalActionError
from sorrybox.games.phases import Phase
from sorrybox.games.registry import make_game
from sorrybox.records import dice
from sorrybox.records.steps import Step, next_turn, take_step
from sorrybox.support.checks import known_format, sequence, string, table
from sorrybox.support.errors import InputError, mistake
from sorrybox.support.files import blaming, parse_toml, read_bytes, write_atomically
from sorrybox.support.messages import message
from sorrybox.support.text import plain, quoted

FORMAT = 1

_KEYS = ("format", "game", "names", "seats", "dice_seed", "turns", "options", "maze")


class RecordError(InputError):
    """A record that can't be read, or whose game breaks a rule."""


@dataclass(frozen=True, init=False)
class Record:
    """A game so far. With a `dice_seed`, every roll must follow from it.

    `names` and `seats` go by seat; `seats`, if known, says `human` or which bot plays there.
    """

    game: Game
    actions: tuple[str, ...]
    names: tuple[str, ...]
    dice_seed: str | None
    seats: tuple[str, ...]

    def __init__(
        self,
        game: Game,
        actions: Sequence[str] = (),
        names: Sequence[str] = (),
        dice_seed: str | None = None,
        seats: Sequence[str] = (),
    ) -> None:
        self.__dict__.update(
            game=game,
            actions=tuple(actions),
            names=tuple(game.start().names_or_colors(_by_seat(names, "names", game))),
            dice_seed=dice_seed,
            seats=_by_seat(seats, "seats", game),
        )

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Record":
        with blaming(os.fspath(path), RecordError):
            return cls.parse(read_bytes(path))

    @classmethod
    def parse(cls, content: bytes | str, source: str = "") -> "Record":
        """The record in some TOML, with every action checked. `source` goes in front of any error."""
        with blaming(source, RecordError):
            document = parse_toml(content)
            known_format(document, FORMAT)
            keys = table(document, "", _KEYS, required=("game", "turns"))
            written = [
                (number, action)
                for number, turn in enumerate(sequence(keys["turns"], "turns"), 1)
                for action in plain(string(turn, message("record.turn", turn=number))).split(";")
                if action.strip()
            ]
            seed = dice.read_seed(keys["dice_seed"]) if "dice_seed" in keys else None
            empty = cls(_game(keys), (), keys.get("names", ()), seed, keys.get("seats", ()))
            return replace(empty, actions=tuple(step.action for step in empty._follow(written)))

    def steps(self) -> Iterator[Step]:
        return self._follow((None, action) for action in self.actions)

    def _follow(self, actions: Iterable[tuple[int | None, str]]) -> Iterator[Step]:
        """An action from a file comes with the number of its entry of `turns`, to name if it is wrong."""
        state, last = self.game.start(), None
        for entry, written in actions:
            turn = entry or next_turn(last)
            try:
                last = take_step(state, written, last)
            except IllegalActionError as cause:
                raise RecordError(
                    message("record.illegal", turn=turn, action=quoted(written.strip()), cause=cause.message)
                ) from cause
            # A grip may have been played by skill, so only rolls are held to the seed.
            if self.dice_seed and state.phase == Phase.ROLL:
                due = dice.throw(self.dice_seed, last.throws - 1, state)
                if last.action != due:
                    raise RecordError(
                        message("record.wrong_roll", turn=turn, due=str(due), action=str(last.action))
                    )
            yield last
            state = last.after

    def states(self) -> list[State]:
        """The starting state, and the state after each action."""
        return [self.game.start(), *(step.after for step in self.steps())]

    def dumps(self) -> str:
        """Every option and the maze are spelled out, so that the record outlives a change of defaults."""
        turns: list[list[str]] = []
        for action in map(self.game.start().read, self.actions):
            if action.startswith("roll") or not turns:
                turns.append([])
            turns[-1].append(action)
        options = self.game.options()
        maze = {"maze": options.pop("maze")} if "maze" in options else {}
        known = {"names": self.names, "seats": self.seats, "dice_seed": self.dice_seed}
        head = {
            "format": FORMAT,
            "game": self.game.name,
            **{key: each for key, each in known.items() if each},
        }
        return tomli_w.dumps(
            {**head, "turns": list(map("; ".join, turns)), "options": options, **maze}, indent=2
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(path, self.dumps())


def _by_seat(entries: object, key: str, game: Game) -> tuple[str, ...]:
    words = tuple(string(entry, key) for entry in sequence(entries, key))
    if words and len(words) != game.players:
        raise mistake(key, "record.by_seat", players=game.players, given=len(words))
    return words


def _game(keys: dict[str, Any]) -> Game:
    options = keys.get("options", {})
    if isinstance(options, dict):
        spelled = set(map(plain, options))
        if "maze" in spelled:
            raise mistake("options", "record.maze_in_options")
        if "maze" in keys:
            options = options | {"maze": keys["maze"]}
        if not spelled & {"players", "colors"} and (key := next(filter(keys.get, ("names", "seats")), None)):
            options = options | {"players": len(sequence(keys[key], key, 2, 4))}
    return make_game(keys["game"], options)
