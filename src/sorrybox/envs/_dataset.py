"""Played games as training data: a row for each step that an environment would ask of an agent."""

import gzip
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sorrybox.bots.expert.player import win_chances
from sorrybox.envs._episode import payoffs
from sorrybox.envs._opponents import ROLL
from sorrybox.envs.encoding import Encoding, _shared
from sorrybox.games.base import Action, Game, State
from sorrybox.support.files import check_replaceable, replacing

Examples: TypeAlias = dict[str, NDArray[Any]]

_TYPES = {
    "observations": np.int8,
    "masks": np.int8,
    "actions": np.int64,
    "values": np.float32,
    "results": np.float32,
    "players": np.int64,
    "games": np.int64,
}


def examples_of(number: int, start: State, actions: Sequence[Action]) -> Examples:
    """Each is from the side of the seat to move. This runs on the workers."""
    encoding, state = _shared(start.game), start
    columns: dict[str, list[Any]] = {name: [] for name in _TYPES}
    for action in actions:
        if ids := _ids(encoding, state, action):
            seat, chances = int(state.position["player"]), win_chances(state)
            for lifted, played in zip([None, *ids], ids, strict=False):
                columns["observations"].append(encoding.observe(state, seat, lifted))
                columns["masks"].append(encoding.mask(state, lifted))
                columns["actions"].append(played)
                columns["values"].append(chances[seat])
                columns["players"].append(seat)
        state = state.apply(action)
    rewards = payoffs(start.game.players, state.winner)
    columns["results"] = [rewards[seat] for seat in columns["players"]]
    columns["games"] = [number] * len(columns["players"])
    return {name: np.array(column, _TYPES[name]) for name, column in columns.items()}


def _ids(encoding: Encoding, state: State, action: Action) -> list[int]:
    if state.is_chance:
        return [ROLL] if encoding._agent_rolls else []
    return encoding.ids(state, action)


@contextmanager
def _spool(folder: Path) -> Iterator[tuple[IO[bytes], gzip.GzipFile]]:
    with tempfile.TemporaryFile(dir=folder) as file, gzip.GzipFile("", "wb", 1, file) as packer:
        yield file, packer


class Dataset:
    """A `.npz` file of any length, written in bounded memory. Its methods raise OSError.

    An array's length comes before its rows, so these wait, compressed, in nameless files beside it.
    """

    def __init__(self, path: Path, game: Game) -> None:
        encoding = _shared(game)
        self._path, self._rows, self._is_whole = path, 0, False
        self._widths = {"observations": (encoding.size,), "masks": (encoding.actions,)}
        self._folder = check_replaceable(path)
        self._open = ExitStack()
        self._spools: dict[str, tuple[IO[bytes], gzip.GzipFile]] = {}

    def add(self, games: Sequence[Examples]) -> None:
        if not games:
            return
        self._is_whole = False
        for name in _TYPES:
            if name not in self._spools:
                self._spools[name] = self._open.enter_context(_spool(self._folder))
            for examples in games:
                self._spools[name][1].write(examples[name].tobytes())
        self._rows += sum(len(examples["actions"]) for examples in games)
        self._is_whole = True

    def finish(self) -> None:
        """Put the file in place, unless no game was added or one was added only in part."""
        try:
            if self._is_whole:
                self._write()
        finally:
            with suppress(OSError):  # A full disk has been reported by now.
                self._open.close()

    def _write(self) -> None:
        with (
            replacing(self._path) as target,
            zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
        ):
            for name, (file, packer) in self._spools.items():
                packer.close()
                file.seek(0)
                shape = self._rows, *self._widths.get(name, ())
                header = {"descr": np.dtype(_TYPES[name]).str, "fortran_order": False, "shape": shape}
                with archive.open(f"{name}.npy", "w", force_zip64=True) as array, gzip.open(file) as rows:
                    np.lib.format.write_array_header_1_0(array, header)
                    shutil.copyfileobj(rows, array)
