"""Sitting down and getting up, stand-ins, settings and invitations."""

from dataclasses import replace

from sorrybox.tables import seat_rules
from sorrybox.tables.answers import Invitation, Joined
from sorrybox.tables.requests import AtSeat, AtTable, Join, NewSettings, Rename
from sorrybox.tables.seating import Seating
from sorrybox.tables.service import Caller, Service, token_in, use_case


@use_case()
async def join(service: Service, caller: Caller, request: Join) -> Joined:
    table = await service.table(request["table"])
    return {"seat": await table.join(request["token"], request["name"], request["seated"])}


@use_case()
async def leave(service: Service, caller: Caller, request: AtTable) -> None:
    await (await service.table(request["table"])).leave(token_in(request))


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
async def use_bot(service: Service, caller: Caller, request: AtSeat) -> None:
    table, holder = await service.seated(request)
    await table.rearrange(
        lambda seating: seat_rules.use_bot(seating, holder, request["seat"], table.audience.present)
    )


@use_case()
async def take_back(service: Service, caller: Caller, request: AtSeat) -> None:
    table, holder = await service.seated(request)
    await table.rearrange(lambda seating: seat_rules.take_back(seating, holder, request["seat"]))


@use_case()
async def open_seat(service: Service, caller: Caller, request: AtSeat) -> None:
    table, holder = await service.seated(request)
    await table.rearrange(
        lambda seating: seat_rules.open_seat(seating, holder, request["seat"], table.audience.present)
    )


@use_case()
async def invitation(service: Service, caller: Caller, request: AtTable) -> Invitation:
    return caller.invitation((await service.table(request["table"])).id)
