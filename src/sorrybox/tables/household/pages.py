"""A household is kept as named pages of JSON. Each change to them is all or nothing."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sorrybox.support.messages import message
from sorrybox.tables.errors import DamagedError
from sorrybox.tables.rows import compact
from sorrybox.tables.store import Filing, OutdatedError, Store, Write

T = TypeVar("T")


class Pages:
    """One household's pages as one call sees them. What it puts is stored when the call is over."""

    def __init__(self, store: Store, household: str) -> None:
        self.household, self._store = household, store
        self._read: dict[str, str | None] = {}
        self._values: dict[str, Any] = {}
        self._changed: set[str] = set()
        self.also: list[Write] = []  # stored in the same go

    async def fetch(self, *names: str) -> None:
        """Read several pages in one go. A name that ends in a slash stands for all that begin so."""
        if wanted := [name for name in names if name not in self._read]:
            found = await self._store.pages(self.household, wanted)
            self._read = {**dict.fromkeys(wanted), **found, **self._read}

    async def get(self, name: str, blank: Any = None) -> Any:
        if name not in self._values:
            await self.fetch(name)
            try:
                self._values[name] = json.loads(self._read[name] or "null")
            except ValueError as error:
                raise DamagedError(message("household.damaged")) from error
        return blank if self._values[name] is None else self._values[name]

    async def under(self, start: str) -> dict[str, Any]:
        """The pages in a folder such as `result/`, but for any that is damaged."""
        await self.fetch(start)
        found = {}
        for name in sorted(name for name in self._read if name.startswith(start)):
            with suppress(DamagedError):
                if (value := await self.get(name)) is not None:
                    found[name] = value
        return found

    def put(self, name: str, value: Any) -> None:
        """None removes the page. It must have been fetched, so that another tab's change is noticed."""
        self._values[name] = value
        self._changed.add(name)

    def erase(self) -> None:
        """Remove every page that has been fetched."""
        for name in self._read:
            self.put(name, None)

    def writes(self) -> list[Write]:
        filings = (Filing(self.household, name, self._read[name], self._text(name)) for name in self._changed)
        return [*self.also, *(filing for filing in filings if filing.text != filing.was)]

    def _text(self, name: str) -> str | None:
        return None if self._values[name] is None else compact(self._values[name])


class Households:
    """Changes to one household take turns. One that another tab has overtaken is made again."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def read(self, household: str) -> Pages:
        return Pages(self._store, household)

    async def change(
        self, households: Sequence[str], work: Callable[..., Awaitable[T]], also: Sequence[Write] = ()
    ) -> T:
        """`work` is given each household's pages. What it puts is stored in one go with `also`."""
        async with AsyncExitStack() as held:
            for household in sorted(households):
                await held.enter_async_context(self._locks.setdefault(household, asyncio.Lock()))
            while True:
                drafts = [self.read(household) for household in households]
                answer = await work(*drafts)
                with suppress(OutdatedError):
                    if writes := [*also, *(write for pages in drafts for write in pages.writes())]:
                        await self._store.save(*writes)
                    return answer
