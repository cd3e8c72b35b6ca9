"""Who is winning: the podium, head to head, a series of rematches, and games with the real box."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, NotRequired

from annotated_types import Ge, MaxLen, MinLen
from typing_extensions import TypedDict

from sorrybox.games.registry import GAMES
from sorrybox.games.views import GameName
from sorrybox.tables import holding
from sorrybox.tables.household import at_table, keys, members
from sorrybox.tables.household import scores as kept
from sorrybox.tables.household.members import MEMBERS
from sorrybox.tables.household.pages import Pages
from sorrybox.tables.household.shapes import Entrant, Id, Member, Month, Result
from sorrybox.tables.requests import AtTable
from sorrybox.tables.seat_rules import tidy_name
from sorrybox.tables.service import Caller, Service, use_case
from sorrybox.tables.use_cases.household import Keyed


class Standing(TypedDict):
    """Games against people, and of those `won` the `evened` ones. Wins over bots alone only break ties."""

    member: str
    place: int
    won: int
    played: int
    evened: int
    beat_bots: int


class Duel(TypedDict):
    """How often one member has won a game that another was in."""

    winner: str
    loser: str
    won: int
    evened: int


class Ranking(TypedDict):
    games: int
    standings: list[Standing]
    duels: list[Duel]


class Scores(TypedDict):
    """A household that is `full` counts no more games."""

    month: Month
    this_month: Ranking
    all_time: Ranking
    latest: list[Result]
    full: bool


class Rivals(Keyed):
    game: GameName
    members: Annotated[list[Id], MinLen(2), MaxLen(2)]


class Wins(TypedDict):
    wins: list[int]


class AtResult(Keyed):
    id: Id


class Counted(TypedDict):
    counted: bool


class BoxGame(AtResult):
    """The device makes up the `id`. A name that is no member's is a visitor's."""

    game: GameName
    names: Annotated[list[str], MaxLen(4)]
    winner: Annotated[int, Ge(0)]
    evened: NotRequired[bool]


@use_case(early=True)
async def scores(service: Service, caller: Caller, request: Keyed) -> Scores:
    pages = await holding.reading(service, request["key"], MEMBERS, kept.LATEST, kept.TOTALS + kept.ALL_TIME)
    present = [member for member in await pages.get(MEMBERS, []) if not member["removed"]]
    month, ever = await keys.month_at(pages, time.time()), await kept.totals(pages, kept.ALL_TIME)
    return {
        "month": month,
        "this_month": _board(await kept.totals(pages, month), present),
        "all_time": _board(ever, present),
        "latest": await kept.latest(pages),
        "full": ever["kept"] >= kept.MOST_RESULTS,
    }


@use_case(early=True)
async def wins_between(service: Service, caller: Caller, request: Rivals) -> Wins:
    """How often each of two members has beaten the other at a game that was not evened out."""
    totals = await kept.totals(await holding.reading(service, request["key"]), kept.ALL_TIME)
    pairs = request["members"], request["members"][::-1]
    return {"wins": [totals[kept.beating(one, other, request["game"], evened=False)] for one, other in pairs]}


@use_case()
async def series(service: Service, caller: Caller, request: AtTable) -> Wins:
    """Each seat's wins in this run of rematches. It needs no household."""
    table = await service.table(request["table"])
    return {"wins": at_table.series(table.seating, table.live.state.winner)}


@use_case(early=True)
async def score_box_game(service: Service, caller: Caller, request: BoxGame) -> None:
    """Count a game played with the real box. Asking again changes nothing, even once it is undone."""

    async def score(pages: Pages) -> None:
        roster, seats = await pages.get(MEMBERS, []), list[Entrant]()
        for name in map(tidy_name, request["names"]):
            member = members.named(roster, name)
            seats.append({"member": member["id"]} if member else {"name": name})
        winner, evened = request["winner"], request.get("evened", False)
        await kept.add_now(pages, request["id"], request["game"], seats, winner, evened=evened, box=True)

    await holding.changing(service, request["key"], score)


@use_case(early=True)
async def undo_box_game(service: Service, caller: Caller, request: AtResult) -> None:
    async def undo(pages: Pages) -> None:
        result: Result | None = await pages.get(kept.page_of(request["id"]))
        if result:
            await kept.add(pages, [{**result, "undone": True}])

    await holding.changing(service, request["key"], undo)


@use_case(early=True)
async def is_counted(service: Service, caller: Caller, request: AtResult) -> Counted:
    """Whether a result is in the scores. Any device may have taken it back."""
    result = await (await holding.reading(service, request["key"])).get(kept.page_of(request["id"]))
    return {"counted": result is not None and not result.get("undone")}


def _board(totals: Counter[str], present: Sequence[Member]) -> Ranking:
    ids = [member["id"] for member in present]
    merits = {each: (totals[f"won {each}"], totals[f"beat_bots {each}"]) for each in ids}
    standings = [
        Standing(
            member=each,
            place=1 + sum(other > merits[each] for other in merits.values()),
            won=merits[each][0],
            played=totals[f"played {each}"],
            evened=totals[f"evened {each}"],
            beat_bots=merits[each][1],
        )
        for each in sorted(ids, key=merits.__getitem__, reverse=True)
    ]
    duels = [duel for one in ids for other in ids if (duel := _duel(totals, one, other))["won"]]
    return {"games": totals["games"], "standings": standings, "duels": duels}


def _duel(totals: Counter[str], winner: str, loser: str) -> Duel:
    plain, evened = (
        sum(totals[kept.beating(winner, loser, game, evened=kind)] for game in GAMES)
        for kind in (False, True)
    )
    return {"winner": winner, "loser": loser, "won": plain + evened, "evened": evened}
