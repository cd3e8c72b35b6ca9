"""Playing at a table, and looking back on what has been played."""

from functools import partial
from typing import cast

from sorrybox.games.views import View
from sorrybox.tables.answers import History, Rolls, Text, Verdict, Watched
from sorrybox.tables.requests import Act, AtTable, AtVersion, Stretch, Why
from sorrybox.tables.rolls import roll_counts
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.showing import event_of, showing, verdict_on


@use_case()
async def look(service: Service, caller: Caller, request: AtTable) -> Watched:
    table = await service.table(request["table"])
    return showing(table).seen_by(table.holder_of(request.get("token")))


@use_case()
async def act(service: Service, caller: Caller, request: Act) -> None:
    """Play an action for the seat whose turn it is. The answer comes once it is stored."""
    table, holder = await service.seated(request)
    await table.act(holder, request["version"], request["action"])


@use_case()
async def undo(service: Service, caller: Caller, request: AtVersion) -> None:
    table, holder = await service.seated(request)
    await table.undo(holder, request["version"])


@use_case()
async def hurry(service: Service, caller: Caller, request: AtTable) -> None:
    """Have the bot that is to play, if any, finish its turn without a pause."""
    table, _ = await service.seated(request)
    service.tables.hurry(table)


@use_case()
async def why(service: Service, caller: Caller, request: Why) -> Verdict:
    table = await service.table(request["table"])
    return verdict_on(table.live, request["action"], by_skill=table.by_skill)


@use_case(abandonable=True)
async def history(service: Service, caller: Caller, request: Stretch) -> History:
    table, start = await service.table(request["table"]), request["start"]
    live, stretch = table.live, slice(start, start + request["count"])
    steps, versions = live.steps[stretch], table.versions[stretch]

    def page() -> History:
        before = live.steps[start].before if start < len(live.steps) else live.state
        events = list(map(event_of, steps, range(start, start + len(steps)), versions))
        return {"view": cast(View, before.view()), "events": events, "steps": len(live.steps)}

    return await service.workers.run("quick", page)


@use_case(abandonable=True)
async def rolls(service: Service, caller: Caller, request: AtTable) -> Rolls:
    table = await service.table(request["table"])
    return {"seats": await service.workers.run("quick", partial(roll_counts, table.live))}


@use_case(abandonable=True)
async def record(service: Service, caller: Caller, request: AtTable) -> Text:
    """The game as TOML, with the dice's seed once it is over."""
    table = await service.table(request["table"])
    return {"text": await service.workers.run("quick", table.record().dumps)}
