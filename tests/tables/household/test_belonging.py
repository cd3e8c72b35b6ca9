"""The key, the members, the games that a household holds, and what its devices share."""

import json

import pytest

from sorrybox.tables.household import entries, members
from tests.tables.devices import HOME_KEY, refused
from tests.tables.household.families import Family, new_id, win

pytestmark = pytest.mark.anyio


def entry(id, rank, text="1", topic="house.stars"):
    return {"topic": topic, "id": id, "rank": rank, "text": text}


async def test_only_the_key_opens_a_household_and_no_table_tells_of_it(home):
    family = await Family.of(home, "Ada", "Bo")
    await family.call("found_household", minutes_east=0)
    host, household, token = await family.table("Ada", "Bo"), family.key[:32], (await family.look())["token"]
    await win(host)
    told = json.dumps(
        [await host.ask(call) for call in ("watch", "record", "series")] + [await family.listed()]
    )
    assert not any(secret in told for secret in (household, family.key[32:], *family.ids.values()))
    for key in (household + new_id(), token, new_id() + new_id()):
        stranger = Family(home, key=key)
        askings = stranger.look(), stranger.call("scores"), stranger.put("Eve"), stranger.call("backup_index")
        assert {(await refused(asking)).code for asking in askings} == {"forbidden"}
    squatter = Family(home, key=household + new_id())
    for asking in (squatter.call("found_household", minutes_east=0), squatter.call("erase_household")):
        assert (await refused(asking)).code == "forbidden"
    assert (await refused(Family(home, key=family.key[:-1]).look())).code == "invalid"
    if home.file:
        stored = b"".join(each.read_bytes() for each in home.file.parent.iterdir())
        assert [text.encode() in stored for text in ("Ada", family.key[32:], token)] == [True, False, False]


async def test_any_device_plays_on_until_the_key_is_replaced(home):
    earlier, family = await home.create(), await Family.of(home, "Ada", "Bo")
    host = await family.table("Ada", "Bo")
    await family.call("hold_tables", tokens=[earlier.token, host.token, "no such token"])
    assert set(await family.listed()) == {earlier.id, host.id}
    tablet = home.device(host.id, (await family.look())["token"])
    await tablet.ask("watch")
    await win(tablet)
    tablet.id = (await tablet.ask("rematch"))["id"]
    await tablet.ask("watch")

    old, family.key = family.key, family.key[:32] + new_id()
    for _ in range(2):  # The first answer may be lost.
        await family.call("replace_key", key=old, new_key=family.key)
    assert (
        await refused(family.call("replace_key", key=old, new_key=old[:32] + new_id()))
    ).code == "forbidden"
    assert (await refused(tablet.attempt("roll"))).code == "forbidden"
    assert (tablet.seen["me"]["seats"], await home.listed(tablet.token)) == ([], {})
    await home.restart()
    assert set(await family.listed()) == {earlier.id, host.id, tablet.id}
    await win(home.device(tablet.id, (await family.look())["token"]))
    assert await family.podium() == [("Ada", 2, 2), ("Bo", 0, 2)]


async def test_the_servers_owner_can_give_any_household_founded_there_a_new_key(home):
    family, other = await Family.of(home, "Ada"), Family(home)
    other.caller.at_home = False
    await other.call("found_household", minutes_east=0)
    erased, later = await Family.of(home, "Cleo"), await Family.of(home, "Bo")
    await erased.call("erase_household")
    assert (await family.call("household_at_home", key="a guess"))["households"] == []
    newest, oldest = (await family.call("household_at_home", key=HOME_KEY))["households"]
    assert (newest, oldest["names"]) == ({"id": later.key[:32], "names": ["Bo"]}, ["Ada"])
    assert (
        await refused(other.call("replace_key", key=HOME_KEY, new_key=other.key[:32] + new_id()))
    ).code == "forbidden"
    family.key = oldest["id"] + new_id()
    await family.call("replace_key", key=HOME_KEY, new_key=family.key)
    assert await family.podium() == [("Ada", 0, 0)]


async def test_a_guest_who_leaves_takes_the_household_along_and_is_not_counted(home):
    family, host = await Family.of(home, "Bo"), await (await Family.of(home)).table("Ada", {"kind": "open"})
    guest = await host.guest("Bo")
    await guest.ask("sit_as", key=family.key)
    assert [table["host"] for table in (await family.listed()).values()] == [False]
    await guest.ask("leave")
    await host.guest("Cleo")
    await win(host)
    assert (await family.listed(), await family.podium()) == ({}, [("Bo", 0, 0)])


async def test_members_have_names_of_their_own_and_a_limit(home, monkeypatch):
    monkeypatch.setattr(members, "MOST_PRESENT", 2)
    monkeypatch.setattr(members, "MOST_EVER", 3)
    family = await Family.of(home, " Ada ", " Ada ")
    for name, words in [
        ("ADA", "already"),
        (" ", "Type a name"),
        ("x" * 41, "at most 40"),
        ("a\x07", "control"),
    ]:
        assert words in (await refused(family.put(name))).text
    await family.put("<b>Bo</b>")
    assert "2 people" in (await refused(family.put("Cleo"))).text
    for name in ("Cleo", "Dev"):
        await family.call("remove_member", member=(await family.look())["members"][-1]["id"])
        asking = family.put(name)
        await (asking if name == "Cleo" else refused(asking))
    assert [each["name"] for each in (await family.look())["members"]] == ["Ada", "<b>Bo</b>", "Cleo"]


async def test_the_higher_rank_wins_in_any_order_up_to_a_size(home, monkeypatch):
    family = await Family.of(home)
    await family.call("share", entries=[entry("a", 3, "3"), entry("b", 1), entry("a", 2, "2")])
    await family.call("share", entries=[entry("a", 3, "again"), entry("b", 5, None)])
    whole = await family.look()
    assert whole["entries"] == [entry("a", 3, "3"), entry("b", 5, None)]
    await family.call("share", entries=whole["entries"])
    assert (await family.look(stamp=whole["stamp"]))["entries"] is None
    monkeypatch.setattr(entries, "MOST_BYTES", 100)
    assert "fill" in (await refused(family.call("share", entries=[entry("c", 1, "x" * 100)]))).text
    assert (await refused(family.call("share", entries=[entry("c", 1, topic="a/")]))).code == "invalid"
    assert await family.look() == whole
