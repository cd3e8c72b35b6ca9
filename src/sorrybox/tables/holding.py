"""The games that a household holds: those at which its token is known."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from sorrybox.tables import tokens
from sorrybox.tables.household import keys
from sorrybox.tables.household.pages import Pages
from sorrybox.tables.service import Service
from sorrybox.tables.store import Listed, Rekeying

T = TypeVar("T")

_EVERY_TABLE = 10**9


def digest_of(key: str) -> bytes:
    return tokens.digest(keys.token_of(key))


async def held(service: Service, *digests: bytes) -> list[Listed]:
    return await service.store.listed(digests, _EVERY_TABLE)


async def reading(service: Service, key: str, *names: str) -> Pages:
    """The pages that a key opens, with some of them fetched."""
    pages = service.households.read(keys.household_of(key))
    await pages.fetch(keys.ABOUT, *names)
    await keys.require_key(pages, key)
    return pages


async def changing(service: Service, key: str, work: Callable[[Pages], Awaitable[T]]) -> T:
    """Change the household that a key opens."""

    async def checked(pages: Pages) -> T:
        await keys.require_key(pages, key)
        return await work(pages)

    return await changing_by_id(service, keys.household_of(key), checked)


async def changing_by_id(service: Service, household: str, work: Callable[[Pages], Awaitable[T]]) -> T:
    async def remembered(pages: Pages) -> tuple[T, Pages]:
        return await work(pages), pages

    answer, pages = await service.households.change([household], remembered)
    for write in pages.also:
        if isinstance(write, Rekeying):
            await service.tables.rekey(write)
    return answer


async def hold(service: Service, key: str, tables: Sequence[tuple[str, int]]) -> None:
    """Let the household play for a holder at each table. Where it plays for one already, that stays."""
    digest = digest_of(key)

    async def admit(pages: Pages) -> None:
        for table_id, holder in tables:
            if digest not in await service.store.keys(table_id):
                pages.also.append(Rekeying(table_id, {digest: holder}))

    await changing(service, key, admit)


async def hand_over(service: Service, pages: Pages, new_key: str | None) -> None:
    """Give every table to the token of a new key, or to none."""
    old = bytes.fromhex((await pages.get(keys.ABOUT))["token"])
    for row in await held(service, old):
        new = {digest_of(new_key): row.holder} if new_key else {}
        pages.also.append(Rekeying(row.id, {old: None, **new}))
