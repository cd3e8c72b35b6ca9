"""What a household's devices share: its members' progress, its mazes and its house rules."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sorrybox.games.ubuild.dice import read_dice
from sorrybox.support.messages import message
from sorrybox.tables import tokens
from sorrybox.tables.errors import ConflictError, DamagedError, InvalidError
from sorrybox.tables.household.pages import Pages
from sorrybox.tables.household.shapes import Entry

TOPICS, SIZES = "topic/", "sizes"
HOUSE_RULES = TOPICS + "house.rules"
MOST_TOPICS = 1000
MOST_BYTES = 2 * 1024 * 1024  # A browser keeps a copy, and has room for five.


async def stamp(pages: Pages) -> str:
    """It changes whenever an entry does."""
    return str((await pages.get(SIZES, {})).get("stamp", ""))


async def everything(pages: Pages) -> list[Entry]:
    return [
        {"topic": name.removeprefix(TOPICS), "id": entry_id, "rank": rank, "text": text}
        for name, topic in (await pages.under(TOPICS)).items()
        for entry_id, (rank, text) in topic.items()
    ]


async def house_rules(pages: Pages) -> dict[str, Any]:
    """The dice and Claw odds that the family has saved. A device may have shared any text as those."""
    with suppress(DamagedError, LookupError, TypeError, AttributeError, ValueError, RecursionError):
        _, text = (await pages.get(HOUSE_RULES, {}))[""]
        return read_dice(json.loads(text))
    return {}


async def merge(pages: Pages, entries: Sequence[Entry]) -> None:
    """Keep each entry that outranks ours."""
    if any("/" in entry["topic"] or not entry["topic"] for entry in entries):
        raise InvalidError(message("household.bad_id"))
    await pages.fetch(SIZES, *{TOPICS + entry["topic"] for entry in entries})
    changed = {}
    for entry in entries:
        topic = await pages.get(name := TOPICS + entry["topic"], {})
        if entry["id"] not in topic or entry["rank"] > topic[entry["id"]][0]:
            topic[entry["id"]] = [entry["rank"], entry["text"]]
            pages.put(name, topic)
            changed[name] = topic
    if changed:
        sizes = (await pages.get(SIZES, {})).get("bytes", {})
        sizes |= {name: len(json.dumps(topic)) for name, topic in changed.items()}
        if len(sizes) > MOST_TOPICS or sum(sizes.values()) > MOST_BYTES:
            raise ConflictError(message("household.full", megabytes=MOST_BYTES // 2**20))
        pages.put(SIZES, {"stamp": tokens.new_token(), "bytes": sizes})
