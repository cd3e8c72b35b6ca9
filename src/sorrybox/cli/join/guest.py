"""A bot in one seat of a remote table, through any break in the line and any restart of either end."""

import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any

from sorrybox.bots import Bot, bot
from sorrybox.cli.console import say, warn
from sorrybox.cli.join.remote_table import RefusedError, RemoteTable, UnreachableError
from sorrybox.records.record import Record
from sorrybox.support.errors import InputError
from sorrybox.support.files import blaming, write_atomically
from sorrybox.support.folders import data_folder
from sorrybox.support.messages import message
from sorrybox.tables import tokens
from sorrybox.tables.live_game import ROLL
from sorrybox.tournaments.own_bots import OwnBot

_FIRST_WAIT, _LONGEST_WAIT = 0.25, 5.0


def kept_token(server: str, name: str) -> str:
    """One for each server and name. It is stored before it is used, so a second run finds its seat again."""
    path = data_folder() / "joined" / hashlib.sha256(f"{server} {name}".encode()).hexdigest()[:32]
    with blaming(str(path)):
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(path, tokens.new_token())
        return path.read_text(encoding="ascii").strip()


class Guest:
    def __init__(self, table: RemoteTable, entry: str, name: str) -> None:
        self._table, self._entry, self._token = table, entry, kept_token(table.server, name)
        self._seated: dict[int, Bot] = {}
        self._wait = _FIRST_WAIT
        try:
            self._seat = table.join(self._token, name)
        except UnreachableError as cause:
            raise InputError(
                message("terminal.join.no_answer", server=table.server, cause=str(cause))
            ) from cause
        say(message("terminal.join.seated", name=name))

    def play(self, stay: bool) -> None:
        """To the end of the game; with `stay`, through its rematches too."""
        while True:
            ended = self._until(self._take_turn)
            say(message("log.win", seat=ended["winner"]), names=[seat["name"] for seat in ended["seats"]])
            if not stay:
                return
            following = self._until(lambda table: table["rematch"] is not None)["rematch"]
            self._table, self._seated = replace(self._table, id=following), {}

    def _until(self, is_done: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        while True:
            try:
                with closing(self._table.follow(self._token)) as tables:
                    for table in tables:
                        if is_done(table):
                            return table
                        self._wait = _FIRST_WAIT
            except UnreachableError as cause:
                if self._wait == _FIRST_WAIT:
                    warn(message("terminal.join.retrying", server=self._table.server, cause=str(cause)))
                time.sleep(self._wait)
                self._wait = min(2 * self._wait, _LONGEST_WAIT)

    def _take_turn(self, table: dict[str, Any]) -> bool:
        """Act if it falls to us. Returns whether the game is over."""
        seat = table["seats"][self._seat]
        if table["winner"] is None and seat["kind"] != "human":
            raise InputError(message("terminal.join.unseated"))
        # Like the server's own bots, it waits for a full table.
        if table["player"] == self._seat and table["status"] == "playing" and not seat["bot"]:
            action = ROLL if ROLL in table["legal"] else self._choose()
            try:
                if action:
                    self._table.act(self._token, table["version"], action)
            except RefusedError as refusal:
                if refusal.code != "stale":
                    raise
        return table["winner"] is not None

    def _choose(self) -> str | None:
        """None if the table has moved on since it was sent."""
        state = Record.parse(self._table.record()).states()[-1]
        if state.player != self._seat or state.is_chance:
            return None
        if isinstance(self._entry, OwnBot):
            return self._entry.ask(self._seated, state, secrets.randbits(32))
        return bot(self._entry).choose(state)
