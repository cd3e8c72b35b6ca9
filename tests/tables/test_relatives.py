"""Reactions, and whose turn a list of tables says that it is."""

import pytest

from sorrybox.tables import audience
from tests.tables.devices import QUICK_WIN, WALL, WINNING_MOVES, refused

pytestmark = pytest.mark.anyio

A_TURN = ("roll", "move red large b1", "end")


@pytest.fixture
def _no_pause(monkeypatch):
    monkeypatch.setattr(audience, "SECONDS_BETWEEN_REACTIONS", 0)


async def watching(*devices):
    for device in devices:
        await device.ask("watch")
    return devices


async def heard(device):
    await device.call("ping")
    return [(reaction["seat"], reaction["picture"]) for reaction in device.reactions]


async def test_a_reaction_reaches_those_who_are_there_and_leaves_no_trace(home, monkeypatch):
    host, neighbour = await home.create(seats=["human", "open"], **WALL), await home.create()
    host, guest, watcher, _ = await watching(host, await host.guest(), host.stranger(), neighbour)
    before, saves = await host.look(), []
    updates = len(host.updates)
    with monkeypatch.context() as patch:
        patch.setattr(home.service.store, "save", saves.append)
        await guest.ask("react", picture="wow")
    for device in (host, guest, watcher):
        assert await heard(device) == [(1, "wow")]
    assert (await host.look(), len(host.updates), saves) == (before, updates, [])
    (late,) = await watching(host.stranger())
    await host.play(*A_TURN)
    assert (await heard(late), await heard(neighbour), len(await heard(guest))) == ([], [], 1)


async def test_only_a_seated_player_reacts_and_only_with_a_picture(home):
    host = await home.create(seats=["human", "open"])
    guest = await host.guest()
    await watching(host)
    await guest.ask("open_seat", seat=1, holder=1)
    askers = [host.stranger(), host.stranger("x" * 43), guest]
    codes = [(await refused(each.ask("react", picture="wow"))).code for each in askers]
    assert codes == ["no_token", "forbidden", "forbidden"]
    for wish in (
        {"picture": "You lose"},
        {"picture": "wow", "text": "You lose"},
        {"picture": "wow", "seat": 1},
    ):
        assert (await refused(host.ask("react", **wish))).code == "invalid"
    assert await heard(host) == []


async def test_each_seat_must_pause_however_many_tabs_it_has(home, monkeypatch):
    monkeypatch.setattr(audience, "SECONDS_BETWEEN_REACTIONS", 3600)
    host = await home.create(seats=["human", "open"])
    host, guest = await watching(host, await host.guest())
    await host.ask("react", picture="hello")
    assert (await refused(host.stranger(host.token).ask("react", picture="love"))).code == "too_many"
    await guest.ask("react", picture="laugh")
    assert await heard(guest) == [(0, "hello"), (1, "laugh")]


@pytest.mark.usefixtures("_no_pause")
async def test_of_two_on_one_device_it_is_the_one_to_play_who_reacts(home):
    (host,) = await watching(await home.create(**WALL))
    await host.ask("react", picture="oops")
    await host.play(*A_TURN)
    await host.ask("react", picture="bravo")
    assert await heard(host) == [(0, "oops"), (1, "bravo")]


async def turn_for(device):
    listed = (await device.home.listed(device.token))[device.id]
    return listed["your_turn"], listed["elsewhere"]


async def test_the_list_says_whose_turn_it_is(home):
    host = await home.create(seats=["human", "open"], **WALL)
    assert await turn_for(host) == (False, [])
    guest = await host.guest()
    assert [await turn_for(host), await turn_for(guest)] == [(True, [1]), (False, [0])]
    await host.play(*A_TURN)
    assert [await turn_for(host), await turn_for(guest)] == [(False, [1]), (True, [0])]


async def test_it_is_not_your_turn_while_a_link_is_out_or_once_the_game_is_over(home):
    host = await home.create(seats=["human", "link"], **WALL)
    assert await turn_for(host) == (True, [1])
    await host.play(*A_TURN)
    assert await turn_for(host) == (False, [1])
    winner = await home.create(**QUICK_WIN)
    await winner.play("roll", *WINNING_MOVES)
    assert await turn_for(winner) == (False, [])
