"""One page's conversation with the service, over any channel. docs/architecture.md describes it."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from sorrybox.support.messages import message
from sorrybox.tables.answers import Watched
from sorrybox.tables.audience import Reaction
from sorrybox.tables.errors import FailedError, InvalidError, TableError, TooManyError, no_such_table
from sorrybox.tables.requests import AtTable, Nothing
from sorrybox.tables.service import Caller, Service
from sorrybox.tables.showing import refusal_of, showing
from sorrybox.tables.table import Table
from sorrybox.tables.use_cases import USE_CASES

MOST_CALLS = 64
MOST_WATCHES = 4

Note = dict[str, Any]

log = logging.getLogger(__name__)


class _Watch:
    """A table, and what its reader was last sent of it."""

    def __init__(self, table: Table, token: str | None, wake: Callable[[], None]) -> None:
        self.table, self.listener = table, table.audience.enter(wake)
        table.greet(self.listener, token)
        shown = showing(table)
        self._now, self._me = shown.now, shown.place_of(self.listener.holder)
        self._is_to_play, self.is_new = shown.is_to_play(self._me), True

    def news(self) -> Note | None:
        if (shown := showing(self.table)).now is self._now:
            return None
        (common, events), me = shown.news_since(self._now), shown.place_of(self.listener.holder)
        changes, is_to_play = common.copy(), shown.is_to_play(me)
        if me is not self._me and me != self._me:
            changes["me"] = me
        if is_to_play != self._is_to_play or (is_to_play and "version" in changes):
            changes["choices"] = shown.choices() if is_to_play else None
        self._now, self._me, self._is_to_play = shown.now, me, is_to_play
        return {"table": self.table.id, "changes": changes, "events": events} if changes else None


class Connection:
    """A door hands it each call and sends on its notes. `check` vets a stranger's request for a call."""

    def __init__(
        self, service: Service, caller: Caller, check: Callable[[str, Any], Any] = lambda _, request: request
    ) -> None:
        self._service, self._caller, self._check = service, caller, check
        self._watches: dict[str, _Watch] = {}
        self._calls: dict[int, tuple[str, asyncio.Task[None]]] = {}
        self._answers: list[Note] = []
        self._has_news = asyncio.Event()
        self._is_closed = False

    def call(self, number: int, name: str, request: Any) -> None:
        if self._is_closed:
            return
        if len(self._calls) >= MOST_CALLS or number in self._calls:
            self.refuse(number, TooManyError(message("refused.too_many")))
        else:
            self._calls[number] = name, self._service.start(self._answer(number, name, request))

    def cancel(self, number: int) -> None:
        name, task = self._calls.get(number, ("", None))
        if task and name in USE_CASES and USE_CASES[name].is_abandonable:
            task.cancel()
            del self._calls[number]

    def refuse(self, number: int, error: TableError) -> None:
        self._answers.append({"id": number, "refusal": refusal_of(error)})
        self._has_news.set()

    async def notes(self) -> list[Note]:
        """Wait until there is something to send. What a call changed comes before its answer."""
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            notes = []
            for table_id, watch in list(self._watches.items()):
                if watch.is_new:  # No news may overtake the answer that holds the table itself.
                    watch.is_new = False
                    self._has_news.set()
                elif watch.table.is_deleted:
                    self._drop(table_id)
                    notes.append({"table": table_id, "gone": refusal_of(no_such_table())})
                elif news := watch.news():
                    notes.append(news)
            notes, self._answers = notes + self._answers, []
            if notes:
                return notes

    def close(self) -> None:
        self._is_closed = True
        for number in list(self._calls):
            self.cancel(number)
        for table_id in list(self._watches):
            self._drop(table_id)

    async def ping(self, request: Nothing) -> None:
        """Shows that the line is alive."""

    async def watch(self, request: AtTable) -> Watched:
        """Be present at a table, and be sent what changes there from now on."""
        table = await self._service.table(request["table"])
        holder = table.holder_of(request.get("token"))
        self._drop(table.id)
        self._caller.check_room(table, holder)
        if self._is_closed:
            raise asyncio.CancelledError
        if len(self._watches) == MOST_WATCHES:
            self._drop(next(iter(self._watches)))
        self._watches[table.id] = watch = _Watch(table, request.get("token"), self._has_news.set)
        watch.listener.hear = self._pass_on
        return showing(table).seen_by(holder)

    async def unwatch(self, request: AtTable) -> None:
        self._drop(request["table"])

    async def _answer(self, number: int, name: str, request: Any) -> None:
        try:
            if name in USE_CASES:
                answer = await USE_CASES[name].run(self._service, self._caller, self._check(name, request))
            elif name in OWN_CALLS:
                answer = await OWN_CALLS[name](self, self._check(name, request))
            else:
                raise InvalidError(message("refused.no_such_call"))
            self._answers.append({"id": number, "answer": answer})
            self._has_news.set()
        except TableError as error:
            self.refuse(number, error)
        except Exception:
            log.exception("The call %r failed", name)
            self.refuse(number, FailedError(message("refused.failed")))
        self._calls.pop(number, None)

    def _pass_on(self, reaction: Reaction) -> None:
        # A reader that has fallen behind misses it, as a late reaction would answer the wrong move.
        if len(self._answers) < MOST_CALLS:
            self._answers.append({"reaction": reaction})
            self._has_news.set()

    def _drop(self, table_id: str) -> None:
        if watch := self._watches.pop(table_id, None):
            watch.table.audience.leave(watch.listener)


OWN_CALLS: dict[str, Callable[..., Any]] = {
    call.__name__: call for call in (Connection.ping, Connection.watch, Connection.unwatch)
}
