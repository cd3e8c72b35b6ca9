"""Everyone who has a table open."""

import asyncio
from dataclasses import dataclass, field


@dataclass(eq=False)
class Listener:
    """One connection. It has a flag, not a queue: a slow reader skips ahead and holds nothing up."""

    is_behind: asyncio.Event = field(default_factory=asyncio.Event)
    holder: int | None = None
    has_greeted: bool = False


class Audience:
    """Tells listeners of changes, and knows from their greetings who is present."""

    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        # Rises when `greeted` may have changed, so that what is derived from it can be cached.
        self.stamp = 0

    def __len__(self) -> int:
        return len(self._listeners)

    @property
    def greeted(self) -> list[int | None]:
        """The holder of each listener that has said who it is; None for one without a token."""
        return [listener.holder for listener in self._listeners if listener.has_greeted]

    @property
    def present(self) -> set[int]:
        """The holders who are here."""
        return {holder for holder in self.greeted if holder is not None}

    def enter(self) -> Listener:
        """A new listener, who has yet to see the table."""
        listener = Listener()
        listener.is_behind.set()
        self._listeners.add(listener)
        return listener

    def greet(self, listener: Listener, holder: int | None) -> None:
        """Learn who a listener is."""
        if not listener.has_greeted or listener.holder != holder:
            listener.has_greeted, listener.holder = True, holder
            self._presence_changed()

    def leave(self, listener: Listener) -> None:
        """Forget a listener."""
        self._listeners.discard(listener)
        if listener.has_greeted:
            self._presence_changed()

    def notify(self) -> None:
        """The table has changed."""
        for listener in self._listeners:
            listener.is_behind.set()

    def _presence_changed(self) -> None:
        self.stamp += 1
        for listener in self._listeners:
            if listener.has_greeted:
                listener.is_behind.set()
