"""Joining, presence, stand-ins, settings and rematches."""

import asyncio

import pytest

from sorrybox import Maze
from sorrybox.games.ubuild.squares import slot_name
from sorrybox.support.catalogue import english
from sorrybox.tables import table as table_module
from sorrybox.tables import tokens
from tests.tables.devices import QUICK_WIN, TINY_MAZE, WINNING_MOVES, Refused, actions, names, refused, until

pytestmark = pytest.mark.anyio


async def test_a_guest_takes_the_first_open_seat(home):
    host = await home.create(seats=["human", "normal", "open", "open"])
    assert (await host.look())["status"] == "waiting"
    _, second = await host.guest("Bo"), await host.guest("")
    table = await second.look()
    assert names(table) == ["Red", "Blue bot", "Bo", "Green"]
    assert (table["status"], table["version"]) == ("playing", 0)
    assert table["me"] | {"may": []} == {"holder": 2, "host": False, "member": True, "seats": [3], "may": []}
    outside = {"holder": None, "host": False, "member": False, "seats": [], "may": [[]] * 4}
    assert (await host.stranger().look())["me"] == outside


async def test_of_many_who_take_the_last_seat_one_sits_and_the_rest_are_told(home):
    host = await home.create(seats=["human", "open"])
    tried = await asyncio.gather(*map(host.guest, "ABCDEFGH"), return_exceptions=True)
    (sitter,) = (name for name, each in zip("ABCDEFGH", tried, strict=True) if not isinstance(each, Refused))
    assert {each.code for each in tried if isinstance(each, Refused)} == {"full"}
    assert names(await host.look())[1] == sitter


async def test_sitting_down_twice_takes_one_seat_but_two_guests_may_share_a_device(home):
    host = await home.create(seats=["human", "open", "open", "open"])
    guest = host.stranger(tokens.new_token())
    for seated in (0, 1):
        twice = await asyncio.gather(*(guest.ask("join", name="Bo", seated=seated) for _ in range(2)))
        await home.restart()
        assert [*twice, await guest.ask("join", name="Bo", seated=seated)] == [{"seat": seated + 1}] * 3
    assert (await guest.look())["me"]["seats"] == [1, 2]


async def test_a_guest_who_leaves_frees_the_seat_and_is_not_taken_for_the_next(home):
    host = await home.create(seats=["human", "open"])
    guest = await host.guest()
    await guest.ask("watch")
    for _ in range(2):
        await guest.ask("leave")
    assert (await host.look())["status"] == "waiting"
    assert await home.listed(guest.token) == {}
    await host.guest("Cy")
    await until(lambda: names(guest.seen)[1] == "Cy")
    assert (guest.seen["me"]["seats"], guest.seen["seats"][1]["present"]) == ([], False)
    await home.restart()
    assert (await guest.look())["me"]["holder"] is None
    assert (await refused(host.ask("leave"))).code == "conflict"


async def test_bots_wait_for_everyone_before_they_open_the_game(home):
    host = await home.create(seats=["normal", "open"])
    await asyncio.sleep(0.05)
    assert (await host.look())["steps"] == 0
    await host.guest()
    assert actions(await host.when(lambda table: table["player"] == 1))[-1] == "end"


async def test_presence_follows_those_who_watch(home):
    host = await home.create(seats=["human", "open", "easy"])
    guest, watcher = await host.guest(), host.stranger()
    for device in (host, guest, watcher):
        await device.ask("watch")
    await until(lambda: host.seen["watchers"] == 1)
    assert [seat["present"] for seat in host.seen["seats"]] == [True, True, True]
    guest.hang_up()
    await watcher.ask("unwatch")
    await until(lambda: host.seen["watchers"] == 0)
    assert [seat["present"] for seat in host.seen["seats"]] == [True, False, True]


async def test_a_bot_stands_in_for_an_absent_host_who_then_takes_the_seat_back(home):
    host = await home.create(seats=["human", "open"])
    guest = await host.guest()
    await host.ask("watch")
    assert (await refused(guest.ask("use_bot", seat=0))).code == "conflict"
    host.hang_up()
    assert (await refused(host.stranger().ask("use_bot", seat=0))).code == "no_token"
    assert (await guest.look())["me"]["may"] == [["use_bot"], ["rename", "use_bot", "open_seat"]]
    await guest.ask("use_bot", seat=0)
    await guest.when(lambda table: table["player"] == 1)
    assert (await refused(guest.ask("take_back", seat=0))).code == "forbidden"
    await host.ask("take_back", seat=0)
    back = (table := await host.look())["seats"][0]
    assert (back["kind"], back["bot"], names(table)[0]) == ("human", None, "Red")


async def test_the_owner_does_not_act_over_a_stand_in(home):
    host = await home.create(settings={"speed": "slow"})
    await host.ask("use_bot", seat=0)
    assert (await host.look())["choices"] is None
    assert (await refused(host.attempt("roll"))).code == "conflict"


async def test_a_bot_fills_an_open_seat_until_a_player_opens_it_again(home):
    host = await home.create(seats=["human", "open", "open"])
    guest = await host.guest()
    assert (await refused(host.ask("use_bot", seat=3))).code == "not_found"
    await host.ask("use_bot", seat=2)
    assert (await refused(host.guest())).code == "full"
    await guest.ask("open_seat", seat=2)
    assert (await host.look())["status"] == "waiting"


async def test_a_guest_who_lost_the_token_is_let_in_again_and_the_old_one_is_powerless(home):
    host = await home.create(seats=["open", "human"])
    lost = await host.guest()
    assert (await refused(lost.ask("open_seat", seat=1))).code == "forbidden"
    await lost.ask("watch")
    assert (await refused(host.ask("open_seat", seat=0))).code == "conflict"
    lost.hang_up()
    await host.ask("open_seat", seat=0)
    found = await host.guest()
    for asking in (
        lost.attempt("roll"),
        lost.ask("settings", settings={"hints": True}),
        lost.ask("use_bot", seat=1),
    ):
        assert (await refused(asking)).code == "forbidden"
    assert (await found.play("roll"))["version"] == 1


async def test_guests_cannot_come_and_go_without_end(home, monkeypatch):
    monkeypatch.setattr(table_module, "MOST_GUESTS", 2)
    host = await home.create(seats=["human", "open"])
    for _ in range(2):
        await (await host.guest()).ask("open_seat", seat=1)
    assert (await refused(host.guest())).code == "too_many"


async def test_a_new_name_reaches_the_log(home):
    host = await home.create("shakin", ["human", "open"])
    await host.play("roll")
    assert (await refused((await host.guest()).ask("rename", seat=0, name="Ha"))).code == "forbidden"
    await host.ask("rename", seat=0, name="Ada")
    table = await host.look()
    assert english(table["events"][0]["told"], names(table)).startswith("Ada rolls")


async def test_settings_change_for_everyone_without_making_a_move_stale(home):
    host = await home.create(seats=["human", "open"], settings={"claw": "skill"})
    before = await host.look()
    await (await host.guest()).ask("settings", settings={"speed": "slow", "hints": True})
    after = await host.look()
    assert after["settings"] == {"claw": "skill", "speed": "slow", "hints": True, "win_bar": False}
    assert (after["version"], after["revision"]) == (before["version"], before["revision"] + 2)
    assert (await refused(host.ask("settings", settings={"claw": "chance"}))).code == "invalid"


async def test_a_rematch_brings_everyone_along(home):
    host = await home.create("shakin", ["human", "open"], {"hints": True})
    guest, watcher = await host.guest("Bo"), host.stranger()
    assert (await refused(host.ask("rematch"))).code == "conflict"
    old = await host.finish(guest)
    assert (await refused(host.ask("rematch", maze="leftover"))).code == "invalid"
    await watcher.ask("watch")
    (next_id,) = {made["id"] for made in await asyncio.gather(host.ask("rematch"), guest.ask("rematch"))}
    assert watcher.seen["rematch"] == next_id
    table = await home.device(next_id, guest.token).look()
    assert (table["seats"], table["settings"], table["steps"]) == (old["seats"], old["settings"], 0)
    assert table["dice"]["commitment"] != old["dice"]["commitment"]
    assert table["me"]["seats"] == [1]


@pytest.mark.parametrize("first", ["host", "guest"])
async def test_someone_who_comes_back_for_the_rematch_plays_it_in_person(home, first):
    host = await home.create(seats=["human", "open"], **QUICK_WIN)
    guest = await host.guest()
    await host.ask("use_bot", seat=1)
    await host.play("roll", *WINNING_MOVES)
    if first == "host":
        guest.id, earlier = (await host.ask("rematch"))["id"], guest.id
        assert (await guest.look())["seats"][1]["bot"] == "normal"
        guest.id = earlier
    guest.id = (await guest.ask("rematch"))["id"]
    assert (await guest.look())["seats"][1]["bot"] is None


@pytest.mark.parametrize("restart", [False, True])
async def test_a_deleted_rematch_can_be_asked_for_again(home, restart):
    host = await home.create(**QUICK_WIN)
    await host.play("roll", *WINNING_MOVES)
    first = home.device((await host.ask("rematch"))["id"], host.token)
    if restart:
        await home.restart()
    await first.ask("delete")
    assert (await host.look())["rematch"] is None
    assert (await home.device((await host.ask("rematch"))["id"]).look())["steps"] == 0


async def test_the_leftover_maze_is_played_on_until_a_fresh_one_is_asked_for(home):
    host, mazes = await home.create(**QUICK_WIN), []
    for wall, maze in [("c3-c4 c3-d3", "leftover"), ("d2-d3 c2-d2", "leftover"), ("c3-d3 b3-c3", "fresh")]:
        assert (await host.play("roll", f"wall {wall}", *WINNING_MOVES))["winner"] == 0
        host.id = (await host.ask("rematch", maze=maze))["id"]
        mazes.append((await host.look())["view"]["white"])
    assert mazes == [["c3-d3", "d2-d3"], ["c2-d2", "c3-d3"], TINY_MAZE["white"]]


async def test_a_second_tab_learns_that_its_device_has_sat_down_or_left(home):
    host = await home.create(seats=["open", "human"])
    first, second = (host.stranger(token) for token in [tokens.new_token()] * 2)
    await second.ask("watch")
    await first.ask("join", name="Bo", seated=0)
    await until(lambda: second.seen["choices"])
    await first.ask("leave")
    await until(lambda: second.seen["me"]["holder"] is None)


@pytest.mark.parametrize("call", ["open_seat", "use_bot"])
async def test_a_repeated_handover_leaves_the_newcomer_alone(home, call):
    host = await home.create(seats=["human", "open"])
    await host.guest("Bo")
    await host.ask(call, seat=1, holder=1)
    await host.ask("open_seat", seat=1)
    await host.guest("Cy")
    before = await host.look()
    await host.ask(call, seat=1, holder=1)
    assert await host.look() == before


async def test_a_guest_leaves_one_game_of_a_series_and_the_results_keep_the_name(home):
    host = await home.create(seats=["human", "open"], **QUICK_WIN)
    guest = await host.guest("Bo")
    await host.play("roll", *WINNING_MOVES)
    second = home.device((await host.ask("rematch"))["id"], host.token)
    await guest.ask("leave")
    assert (list(await home.listed(guest.token)), names(await host.look())) == ([second.id], ["Red", "Bo"])
    await second.play("roll", *WINNING_MOVES)
    await second.stranger(guest.token).ask("leave")
    third = await home.device((await second.ask("rematch"))["id"]).look()
    assert (await home.listed(guest.token), third["status"], names(third)) == (
        {},
        "waiting",
        ["Red", "Yellow"],
    )


async def test_a_leftover_maze_that_could_never_be_finished_is_refused(home):
    # One gap is left, and a wall from the top of the stack fills it for good.
    plan = Maze.from_data(TINY_MAZE).plan
    gap, *white = sorted(map(slot_name, plan.slots().difference(*plan.walls)))
    host = await home.create(**QUICK_WIN | {"maze": TINY_MAZE | {"white": [*white, "c1-d1"]}})
    await host.play("roll", f"wall c1-d1 {gap}", *WINNING_MOVES)
    assert "no room to move them" in (await refused(host.ask("rematch", maze="leftover"))).text
    assert (await host.look())["rematch"] is None
    assert (await host.ask("rematch"))["id"] == (await host.look())["rematch"]
