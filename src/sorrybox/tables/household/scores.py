"""Results, each kept once, and running totals of them, so that a podium reads no result."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import cast

from sorrybox.games.views import GameName
from sorrybox.support.messages import message
from sorrybox.tables import tokens
from sorrybox.tables.errors import ConflictError, DamagedError, InvalidError
from sorrybox.tables.household import keys
from sorrybox.tables.household.pages import Pages
from sorrybox.tables.household.shapes import Entrant, Result

RESULTS, TOTALS, LATEST = "result/", "totals/", "latest"
ALL_TIME = "all"
FOLDERS = "0123456789abcdef"  # Results are filed by their first digit, to be read a part at a time.
MOST_RESULTS = 50_000
MOST_LATEST = 20


def result_id(game_identity: str) -> str:
    """A game has one result, wherever it is finished and however often."""
    return tokens.digest(f"result {game_identity}").hex()[:32]


def page_of(result: str) -> str:
    return f"{RESULTS}{result[0]}/{result[1:]}"


def pages_for(results: Iterable[str]) -> list[str]:
    """What adding results reads, but for their months' totals."""
    return [LATEST, TOTALS + ALL_TIME, *map(page_of, results)]


async def totals(pages: Pages, period: str) -> Counter[str]:
    """For a month, or ALL_TIME. Totals that are damaged are counted again."""
    with suppress(DamagedError, TypeError, ValueError):
        return +Counter(dict(await pages.get(TOTALS + period, {})))
    results = (await pages.under(RESULTS)).values()
    return Counter(mark for each in results if period in (ALL_TIME, each["month"]) for mark in _marks(each))


async def latest(pages: Pages) -> list[Result]:
    with suppress(DamagedError):
        return list(await pages.get(LATEST, []))
    return []


def beating(winner: str, loser: str, game: str, *, evened: bool) -> str:
    """The total of one member's wins in games that another was in."""
    return f"beat {winner} {loser} {game} {'evened' if evened else 'plain'}"


async def add_now(
    pages: Pages, result: str, game: str, seats: list[Entrant], winner: int, evened: bool, box: bool = False
) -> None:
    now = round(time.time(), 3)
    month, name = await keys.month_at(pages, now), cast(GameName, game)
    new = Result(
        id=result, at=now, month=month, game=name, seats=seats, winner=winner, evened=evened, box=box
    )
    await add(pages, [new])


async def add(pages: Pages, results: Sequence[Result]) -> int:
    """Count the results that are new, and take back those that are undone. Returns how many are new."""
    for result in results:
        keys.require_id(result["id"])
        if result["winner"] >= len(result["seats"]) or not re.fullmatch(r"\d{4}-\d\d", result["month"]):
            raise InvalidError(message("household.bad_result"))
    await pages.fetch(*pages_for(result["id"] for result in results))
    changes: dict[str, tuple[Result | None, Result]] = {}
    for result in results:
        old: Result | None = await pages.get(page_of(result["id"]))
        if old is None:
            changes[result["id"]] = None, result
        elif result.get("undone") and old["box"] and not old.get("undone"):
            changes[result["id"]] = old, {**old, "undone": True}
    if changes:
        await _apply(pages, list(changes.values()))
    return sum(old is None and not new.get("undone") for old, new in changes.values())


async def _apply(pages: Pages, changes: Sequence[tuple[Result | None, Result]]) -> None:
    months = {new["month"] for _, new in changes}
    counts = {period: await totals(pages, period) for period in (ALL_TIME, *months)}
    for old, new in changes:
        for period in (ALL_TIME, new["month"]):
            counts[period].subtract(_marks(old) if old else ())
            counts[period].update(_marks(new))
    if counts[ALL_TIME]["kept"] > MOST_RESULTS:
        raise ConflictError(message("household.too_many_results", most=MOST_RESULTS))
    for period, count in counts.items():
        pages.put(TOTALS + period, +count)
    for _, new in changes:
        pages.put(page_of(new["id"]), new)
    shown = {each["id"]: each for each in (*await latest(pages), *(new for _, new in changes))}
    standing = [each for each in shown.values() if not each.get("undone")]
    pages.put(LATEST, sorted(standing, key=lambda each: each["at"], reverse=True)[:MOST_LATEST])


def _marks(result: Result) -> Iterator[str]:
    """The totals to which a result adds one. Beating bots alone is counted apart from beating people."""
    yield "kept"
    if result.get("undone"):
        return
    yield "games"
    seats, winner = result["seats"], result["seats"][result["winner"]].get("member")
    members = {seat["member"] for seat in seats if "member" in seat}
    people = len(members) + sum("member" not in seat and "bot" not in seat for seat in seats)
    if people < 2 and any("bot" in seat for seat in seats):
        yield from [f"beat_bots {winner}"] if winner else []
        return
    yield from (f"played {member}" for member in members)
    if winner:
        yield f"won {winner}"
        yield from [f"evened {winner}"] if result["evened"] else []
        for loser in members - {winner}:
            yield beating(winner, loser, result["game"], evened=result["evened"])
