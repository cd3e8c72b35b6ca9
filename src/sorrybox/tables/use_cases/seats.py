"""Sitting down and getting up, stand-ins, settings and invitations."""

from collections.abc import Callable, Collection
from dataclasses import replace

from sorrybox.tables import seat_rules, tokens
from sorrybox.tables.answers import Invitation, Joined
from sorrybox.tables.errors import DamagedError, NotFoundError
from sorrybox.tables.requests import AtSeat, AtTable, Handover, Join, NewSettings, Rename
from sorrybox.tables.seating import HOST, Seating
from sorrybox.tables.service import Caller, Service, token_in, use_case
from sorrybox.tables.store import Rekeying


@use_case()
async def join(service: Service, caller: Caller, request: Join) -> Joined:
    table = await service.table(request["table"])
    return {"seat": await table.join(request["token"], request["name"], request["seated"])}


@use_case()
async def leave(service: Service, caller: Caller, request: AtTable) -> None:
    """Give up a guest's seats and token at one table, even a damaged one."""
    table_id, token = request["table"], token_in(request)
    try:
        await (await service.table(table_id)).leave(token)
    except NotFoundError:
        pass  # There is nothing left to leave.
    except DamagedError:
        keys = await service.store.keys(table_id)
        if (holder := keys.get(tokens.digest(token), HOST)) == HOST:
            raise
        await service.store.save(Rekeying(table_id, {key: None for key in keys if keys[key] == holder}))


@use_case()
async def settings(service: Service, caller: Caller, request: NewSettings) -> None:
    """Change settings for everyone at the table."""
    table, holder = await service.seated(request)

    def agreed(seating: Seating) -> Seating:
        seat_rules.require_member(seating, holder)
        return replace(seating, settings={**seating.settings, **request["settings"]})

    await table.rearrange(agreed)


@use_case()
async def rename(service: Service, caller: Caller, request: Rename) -> None:
    table, holder = await service.seated(request)
    await table.rearrange(
        lambda seating: seat_rules.rename(seating, holder, request["seat"], request["name"])
    )


@use_case()
async def use_bot(service: Service, caller: Caller, request: Handover) -> None:
    await _hand_over(service, request, seat_rules.use_bot)


@use_case()
async def take_back(service: Service, caller: Caller, request: AtSeat) -> None:
    table, holder = await service.seated(request)
    await table.rearrange(lambda seating: seat_rules.take_back(seating, holder, request["seat"]))


@use_case()
async def open_seat(service: Service, caller: Caller, request: Handover) -> None:
    await _hand_over(service, request, seat_rules.open_seat)


@use_case()
async def invitation(service: Service, caller: Caller, request: AtTable) -> Invitation:
    table = await service.table(request["table"])
    return caller.invitation(f"table/{table.id}")


async def _hand_over(
    service: Service, request: Handover, rule: Callable[[Seating, int, int, Collection[int]], Seating]
) -> None:
    table, holder = await service.seated(request)

    def change(seating: Seating) -> Seating:
        if "holder" in request and seat_rules.has_changed_hands(seating, request["seat"], request["holder"]):
            return seating
        return rule(seating, holder, request["seat"], table.audience.present)

    await table.rearrange(change)
