"""Everyone who has a table open."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from sorrybox.support.messages import message
from sorrybox.tables.errors import TooManyError

SECONDS_BETWEEN_REACTIONS = 2.0

Picture: TypeAlias = Literal["hello", "bravo", "laugh", "wow", "oops", "love"]


class Reaction(TypedDict):
    table: str
    seat: int
    picture: Picture


@dataclass(eq=False)
class Listener:
    """One reader. It is woken, and handed nothing: a slow one skips ahead and holds nobody up."""

    wake: Callable[[], None]
    key: bytes = b""  # the hash of the token that it has shown
    holder: int | None = None
    has_greeted: bool = False
    is_program: bool = False  # someone's own bot, playing from elsewhere
    hear: Callable[[Reaction], None] = lambda _: None


class Audience:
    """Tells listeners of changes, and knows from their greetings who is present."""

    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        # The holder of each listener that has said who it is; None for one without a token.
        self.greeted: tuple[int | None, ...] = ()
        self._quiet_until: dict[int, float] = {}  # by seat

    def __len__(self) -> int:
        return len(self._listeners)

    @property
    def present(self) -> set[int]:
        return {holder for holder in self.greeted if holder is not None}

    @property
    def programs(self) -> set[int | None]:
        return {listener.holder for listener in self._listeners if listener.is_program} - {None}

    def enter(self, wake: Callable[[], None]) -> Listener:
        self._listeners.add(listener := Listener(wake))
        return listener

    def greet(self, listener: Listener, holder: int | None) -> None:
        if not listener.has_greeted or listener.holder != holder:
            listener.has_greeted, listener.holder = True, holder
            self._presence_changed()

    def recognize(self, keys: Mapping[bytes, int]) -> None:
        """Someone has joined or left, perhaps in another tab than the one that listens."""
        for listener in self._listeners:
            if listener.has_greeted:
                self.greet(listener, keys.get(listener.key))

    def leave(self, listener: Listener) -> None:
        self._listeners.discard(listener)
        if listener.has_greeted:
            self._presence_changed()

    def notify(self) -> None:
        """The table has changed."""
        for listener in self._listeners:
            listener.wake()

    def react(self, reaction: Reaction) -> None:
        """Pass a reaction on, unless its seat has only just sent one."""
        now, seat = time.monotonic(), reaction["seat"]
        if (wait := self._quiet_until.get(seat, now) - now) > 0:
            raise TooManyError(message("reactions.too_soon"), wait)
        self._quiet_until[seat] = now + SECONDS_BETWEEN_REACTIONS
        for listener in self._listeners:
            listener.hear(reaction)

    def _presence_changed(self) -> None:
        greeters = [listener for listener in self._listeners if listener.has_greeted]
        self.greeted = tuple(listener.holder for listener in greeters)
        for listener in greeters:
            listener.wake()
