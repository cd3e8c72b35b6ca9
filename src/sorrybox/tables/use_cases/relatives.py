"""Playing with other devices: letting the home network in, and reactions."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from sorrybox.support.messages import message
from sorrybox.tables.audience import Picture, Reaction
from sorrybox.tables.errors import ForbiddenError
from sorrybox.tables.requests import AtTable, Word
from sorrybox.tables.service import Caller, Service, use_case


class NetworkWish(TypedDict):
    """Without `on`, it only asks."""

    home_key: Word
    on: NotRequired[bool]


class HomeNetwork(TypedDict):
    """`locked` wants the key of this start. With `none`, the switch is not the asker's, or there is none."""

    switch: Literal["on", "off", "locked", "none"]


class React(AtTable):
    picture: Picture


@use_case(early=True)
async def home_network(service: Service, caller: Caller, request: NetworkWish) -> HomeNetwork:
    """A tunnel or a careless proxy makes anyone look local, so the key must be shown as well."""
    switch = caller.switch
    if switch is None or not service.is_home_key(request["home_key"]):
        if "on" in request:
            raise ForbiddenError(message("phones.not_yours"))
        return {"switch": "none" if switch is None else "locked"}
    if "on" in request:
        await switch.turn(on=request["on"])
    return {"switch": "on" if switch.is_on else "off"}


@use_case()
async def react(service: Service, caller: Caller, request: React) -> None:
    """Show a picture to whoever has the table open now. It is no change of the table, and is not stored."""
    table, holder = await service.seated(request)
    if not (seats := table.seating.seats_of(holder)):
        raise ForbiddenError(message("refused.not_a_player"))
    player = table.live.state.player
    seat = player if player is not None and player in seats else seats[0]
    table.audience.react(Reaction(table=table.id, seat=seat, picture=request["picture"]))
