"""Two people take turns by link, each with a service of their own."""

import asyncio
import random

import pytest

from sorrybox.records import link
from sorrybox.tables import tokens
from sorrybox.tables.service import Caller
from tests.tables.devices import CLAW, Home, actions, names, offered, refused

pytestmark = pytest.mark.anyio

APP = "https://example.org/sorrybox/"
SEATS = [{"kind": "human", "name": "Ada"}, {"kind": "link", "name": "Nana"}]
RED, YELLOW = ("roll", "move red large b1", "end"), ("roll", "move yellow large e6", "end")


class Person:
    """A browser, with the tokens that it has kept."""

    def __init__(self, home, *held):
        self.home, self.held = home, list(held)

    async def open(self, url):
        """How the link arrived. `table` is then a device at its table."""
        self.answer = await self.home.device().call(
            "open_link", link=url, token=tokens.new_token(), tokens=self.held
        )
        self.held.append(self.answer["token"])
        self.table = self.home.device(self.answer["id"], self.answer["token"])
        return self.answer["arrival"]

    async def count(self):
        return len(await self.home.listed(*self.held))


@pytest.fixture
async def nana():
    async with Home() as home:
        yield Person(home)


async def start(home, seats=SEATS, game="ubuild"):
    table = await home.create(game, seats, **(CLAW if game == "ubuild" else {}))
    person = Person(home, table.token)
    person.table = table
    return person


async def send(person, page=APP):
    return (await person.table.ask("game_link", page=page))["url"]


def kinds(table):
    return [seat["kind"] for seat in table["seats"]]


async def test_a_later_link_moves_the_same_table_on(home, nana):
    ada = await start(home)
    first_id = (await ada.table.play(*RED))["id"]
    first = await send(ada)
    assert await nana.open(first) == "new"
    table = await nana.table.look()
    assert (kinds(table), names(table), nana.answer["seen"]) == (["link", "human"], ["Ada", "Nana"], 0)
    await nana.table.ask("rename", seat=1, name="Gran")
    await nana.table.play(*YELLOW)
    second = await send(nana)

    await home.restart()
    watcher = home.device(first_id)
    await watcher.ask("watch")
    assert await ada.open(second) == "moved"
    assert (ada.table.id, ada.answer["seen"], await ada.count()) == (first_id, 3, 1)
    assert actions(watcher.seen)[3:] == ["roll 3 claw", *YELLOW[1:]]
    assert (names(watcher.seen), watcher.seen["dice"]["commitment"]) == (["Ada", "Gran"], None)

    await home.restart()
    assert [await ada.open(second), await ada.open(first)] == ["same", "older"]
    table = await ada.table.look()
    assert (table["revision"], table["dice"]["commitment"]) == (watcher.seen["revision"], None)
    await ada.table.play("roll", "end")
    assert (await nana.open(await send(ada)), await nana.count()) == ("moved", 1)


async def test_three_people_and_a_bot_play_to_the_end_and_again(nana):
    async with Home() as first, Home() as third:
        people = [await start(first, ["human", "normal", "link", "link"], "shakin"), nana, Person(third)]
        by_seat, rng, person = {0: people[0], 2: people[1], 3: people[2]}, random.Random(0), people[0]
        while (table := await person.table.when(lambda table: table["player"] != 1))["winner"] is None:
            if table["choices"]:
                await person.table.attempt(rng.choice(offered(table["choices"])))
            else:
                url, person = await send(person), by_seat[table["player"]]
                assert await person.open(url) in ("new", "moved")
                assert (await person.table.look())["me"]["seats"] == [table["player"]]
        last = await send(person)
        for each in people:
            await each.open(last)
        records = [await each.table.record() for each in people]
        assert records[0].actions == records[1].actions == records[2].actions
        assert [await each.count() for each in people] == [1, 1, 1]

        person.table.id = (await person.table.ask("rematch"))["id"]
        for seat in (await person.table.look())["me"]["seats"]:
            await person.table.ask("play_by_link", seat=seat, by_link=True)
        assert link.read(await send(person)).identity != link.read(last).identity


async def test_nobody_here_plays_the_friends_turn_and_no_link_leaves_before_it(nana):
    ada = await start(nana.home)
    assert "Ada is still to play" in (await refused(send(ada))).text
    table = await ada.table.play(*RED)
    assert (table["choices"], table["me"]["may"][1], table["can_undo"]) == (None, [], False)
    assert (await refused(ada.table.attempt("roll"))).code == "forbidden"
    assert (await refused(ada.table.ask("use_bot", seat=1))).text == "Nana plays by link."
    await ada.table.ask("play_by_link", seat=1, by_link=False)
    assert kinds(await ada.table.play("roll")) == ["human", "human"]


async def test_a_link_that_parts_opens_as_a_copy_which_later_links_move_on(home, nana):
    ada = await start(home, ["human", "human"])
    original = ada.table
    await original.play(*RED)
    await nana.open(await send(ada))
    assert kinds(await nana.table.play(*YELLOW)) == ["human", "human"]
    before = await original.play("roll")
    before = await original.play(
        next(a for a in offered(before["choices"]) if "move" in a and a != YELLOW[1])
    )
    assert await ada.open(await send(nana)) == "copy"
    copy = ada.table.id
    await nana.table.play("roll")
    assert (await ada.open(await send(nana)), ada.table.id, await ada.count()) == ("moved", copy, 2)
    assert await original.look() == before


async def test_moves_that_were_made_for_my_seat_are_pointed_out(nana):
    async with Home() as home:
        ada = await start(home)
        await ada.table.play(*RED)
        await nana.open(await send(ada))
        await nana.table.ask("play_by_link", seat=0, by_link=False)
        await nana.table.play(*YELLOW, "roll")
        assert await ada.open(await send(nana)) == "moved_mine"


async def test_only_the_creator_moves_a_table_on_and_never_for_a_guest(home, nana):
    ada = await start(home, ["human", "open"])
    original, guest = ada.table, await ada.table.guest()
    before = await original.play(*RED)
    await nana.open(await send(ada))
    await nana.table.play(*YELLOW)
    later = await send(nana)
    assert await Person(home).open(later) == await Person(home, guest.token).open(later) == "new"
    assert await ada.open(later) == "copy"
    assert (await refused(guest.ask("game_link", page=APP))).code == "forbidden"
    assert (await refused(guest.ask("play_by_link", seat=1, by_link=True))).code == "forbidden"
    assert (await refused(original.ask("play_by_link", seat=1, by_link=True))).code == "forbidden"
    assert await original.look() == before


async def test_a_link_that_is_opened_twice_at_once_acts_once(home, nana):
    ada = await start(home)
    await ada.table.play(*RED)
    await nana.open(await send(ada))
    await nana.table.play(*YELLOW)
    url = await send(nana)
    assert sorted(await asyncio.gather(ada.open(url), ada.open(url))) == ["moved", "same"]
    assert (await ada.count(), (await ada.table.look())["steps"]) == (1, 6)


async def test_a_link_holds_no_secret_and_gives_the_reader_dice_of_their_own(nana):
    async with Home() as home:
        ada = await start(home)
        await ada.table.play(*RED)
        url, table = await send(ada), await home.service.table(ada.table.id)
        sent = link.read(url)
        assert url == APP + link.ROUTE + link.write(sent)  # So it holds these fields and nothing else.
        assert all(sent.identity not in secret for secret in (table.id, ada.table.token, table.setup.seed))
        await nana.open(url)
        assert (await nana.home.service.table(nana.table.id)).setup.seed != table.setup.seed


async def test_a_bad_link_is_refused_and_makes_no_table(nana):
    ada = await start(nana.home)
    await ada.table.play(*RED)
    url = await send(ada)
    sent = link.read(url)
    forged = [
        link.write(sent._replace(players=(player, sent.players[1])))
        for player in (
            link.Player("wizard", ""),
            link.Player("human", "a\x07"),
            link.Player("human", "a" * 41),
        )
    ]
    token = tokens.new_token()
    for text in (url[:-9], *forged):
        asking = nana.home.device().call("open_link", link=text, token=token, tokens=[])
        assert (await refused(asking)).code == "invalid"
    assert await nana.home.listed(token) == {}


@pytest.mark.parametrize(
    ("page", "shared", "points_at", "reach"),
    [
        (APP, "", APP, "anywhere"),
        (APP, "https://example.org/", APP, "anywhere"),
        ("http://localhost:8000/", "http://localhost:8000/", "http://localhost:8000/", "device"),
        ("http://[::1]:8000/", "http://192.168.1.5:8000/", "http://192.168.1.5:8000/", "home"),
        ("http://attic.local/", "http://attic.local/", "http://attic.local/", "home"),
    ],
)
async def test_a_link_says_from_where_it_can_be_opened(nana, page, shared, points_at, reach):
    class Asker(Caller):
        def page_address(self):
            return {"url": shared, "reachable": True}

    answer = await (await nana.home.create("shakin", caller=Asker())).ask("game_link", page=page)
    assert (answer["url"].partition("#")[0], answer["reach"]) == (points_at, reach)
