"""Who belongs to a household. Each change takes the members and returns the next, or refuses."""

import time
from collections.abc import Sequence

from sorrybox.support.messages import message
from sorrybox.tables.errors import ConflictError, InvalidError, NotFoundError
from sorrybox.tables.household.keys import require_id
from sorrybox.tables.household.shapes import MOST_ALIASES, Member
from sorrybox.tables.seat_rules import tidy_name

MEMBERS = "members"
MOST_PRESENT = 20
MOST_EVER = 60


def find(members: Sequence[Member], member_id: str | None) -> Member | None:
    return next((each for each in members if member_id in (each["id"], *each["aliases"])), None)


def named(members: Sequence[Member], name: str, *, removed: bool = False) -> Member | None:
    namesakes = (each for each in members if each["name"].lower() == name.lower())
    return next((each for each in namesakes if each["removed"] == removed), None)


def require(members: Sequence[Member], member_id: str) -> Member:
    if (member := find(members, member_id)) is None:
        raise NotFoundError(message("household.no_member"))
    return member


def put(members: Sequence[Member], member_id: str, name: str, face: str) -> list[Member]:
    """Add a member, change one, or bring one back. A seat is a member's by its name, so none is shared."""
    name, old = _tidy(name), find(members, require_id(member_id))
    if named(members, name) not in (None, old):
        raise ConflictError(message("household.name_taken", name=name))
    old = old or Member(id=member_id, name="", face="", removed=False, changed=0, aliases=[])
    return _changed(members, old, {**old, "name": name, "face": face, "removed": False})


def remove(members: Sequence[Member], member_id: str) -> list[Member]:
    old = require(members, member_id)
    return _changed(members, old, {**old, "removed": True})


def merge(members: Sequence[Member], saved: Sequence[Member]) -> list[Member]:
    """With those of a file. A stranger there is the member here who has that name; the later change wins."""
    merged, known = list(members), {each for member in saved for each in (member["id"], *member["aliases"])}
    for member in saved:
        ids = [require_id(each) for each in (member["id"], *member["aliases"])]
        member = {**member, "name": _tidy(member["name"])}
        own = next(filter(None, (find(merged, each) for each in ids)), None)
        if not (own or member["removed"]):
            own = named([each for each in merged if each["id"] not in known], member["name"])
        if own is None:
            merged.append(member)
            continue
        aliases = [*own["aliases"], *(each for each in ids if find(merged, each) is None)][:MOST_ALIASES]
        later = member if member["changed"] > own["changed"] else own
        merged[merged.index(own)] = {**later, "id": own["id"], "aliases": aliases}
    return _within_limits(merged)


def _tidy(name: str) -> str:
    if not (name := tidy_name(name)):
        raise InvalidError(message("household.no_name"))
    return name


def _changed(members: Sequence[Member], old: Member, new: Member) -> list[Member]:
    if new != old:
        new["changed"] = max(round(time.time(), 3), old["changed"] + 1)
    return _within_limits([new if each is old else each for each in members] + [new] * (old not in members))


def _within_limits(members: list[Member]) -> list[Member]:
    if sum(not each["removed"] for each in members) > MOST_PRESENT:
        raise ConflictError(message("household.too_many_members", most=MOST_PRESENT))
    if len(members) > MOST_EVER:
        raise ConflictError(message("household.too_many_ever", most=MOST_EVER))
    return members
