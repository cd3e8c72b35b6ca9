"""A model of a table's life: devices come and go, lose answers, and play a series through restarts."""

import asyncio
import random
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from sorrybox.storage import store
from sorrybox.tables import autoplay, tokens
from sorrybox.tables.workers import Workers
from tests.tables.devices import QUICK_WIN, Home, Refused, offered, refused

DEVICES = 4
# With no threads and instant bots, time is counted in turns of the event loop.
TICKS = 40

devices = st.integers(0, DEVICES - 1)
picks = st.integers(0, 11)
# What becomes of a request. One that is not answered is sent again, as the page does.
fates = st.sampled_from(["answered", "answered", "two tabs", "answer lost", "cut off", "restart"])
seats = st.lists(st.sampled_from(["human", "open", "open", "easy"]), min_size=1, max_size=3)


def among(options, pick):
    return options[pick % len(options)]


def stepwise(method):
    """Hypothesis calls plain functions, so each step runs the machine's loop until all is quiet."""

    def step(self, **drawn):
        self.loop.run(method(self, **drawn))
        self.loop.run(self.settle())

    step.__name__ = method.__name__
    return step


class TableLife(RuleBasedStateMachine):
    """Each device has one token for the whole series. The first is the creator's."""

    def __init__(self, on_disk):
        super().__init__()
        self.folder, self.loop = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.home = Home(Path(self.folder.name, "tables.sqlite3") if on_disk else None, Workers)
        self.loop.run(self.home.__aenter__())
        self.devices = [self.home.device(token=tokens.new_token()) for _ in range(DEVICES)]
        self.present, self.names = set(), (f"Guest {number}" for number in count())
        # What has been acknowledged, by table.
        self.holders = {}  # the device in each seat
        self.known = defaultdict(set)  # the devices in whose lists it is
        self.shown = defaultdict(list)  # its actions
        self.deleted = set()

    def teardown(self):
        self.loop.run(self.home.__aexit__())
        self.loop.close()
        self.folder.cleanup()

    async def settle(self):
        for _ in range(TICKS):
            await asyncio.sleep(0)

    async def send(self, device, fate, call, **request):
        def ask():
            return device.call(call, token=device.token, **request)

        if fate == "two tabs":
            first, second = await asyncio.gather(ask(), ask())
            assert first == second
            return first
        if fate == "cut off":
            asking = asyncio.create_task(ask())
            await asyncio.sleep(0)
            device.hang_up()
            asking.cancel()
            await self.settle()
            await self.reconnect([device])
        elif fate != "answered":
            await ask()
        if fate == "restart":
            await self.home.restart()
            await self.reconnect(self.devices)
        return await ask()

    async def reconnect(self, devices):
        for device in devices:
            if device in self.present:
                try:
                    await device.ask("watch")
                except Refused as refusal:
                    assert (refusal.code, device.id in self.deleted) == ("not_found", True)

    async def go_to(self, device, table):
        device.hang_up()
        device.id = table
        self.present.add(device)
        await device.ask("watch")

    async def found(self, seats, fate):
        host = self.devices[0]
        made = await self.send(host, fate, "create", game="ubuild", seats=seats, options=QUICK_WIN)
        self.holders[made["id"]] = [host if kind == "human" else None for kind in seats]
        self.known[made["id"]].add(host)
        await self.go_to(host, made["id"])

    async def sit(self, device, fate):
        table = await device.look()
        first_open = [seat["kind"] for seat in table["seats"]].index("open")
        seated = len(table["me"]["seats"])
        joined = await self.send(device, fate, "join", table=device.id, name=next(self.names), seated=seated)
        assert joined == {"seat": first_open}
        self.holders[device.id][first_open] = device
        self.known[device.id].add(device)

    async def change_seat(self, device, fate, call, seat):
        request = {"table": device.id, "seat": seat}
        if call == "rename":
            request["name"] = "Cy"
        elif call != "take_back":
            request["holder"] = device.seen["seats"][seat]["holder"]
        await self.send(device, fate, call, **request)
        if call == "open_seat":
            self.holders[device.id][seat] = None

    async def act(self, device, fate, call, **request):
        table = await self.home.service.table(device.id)
        version, steps = table.version, len(table.versions)
        try:
            await self.send(device, fate, call, table=device.id, version=version, **request)
        except Refused as refusal:
            assert (refusal.code, fate != "answered") == ("stale", True)
        else:
            assert fate == "answered", "a repeat was played too"
        await self.settle()
        table = await self.home.service.table(device.id)
        if call == "undo":
            assert (table.version, len(table.versions)) == (version + 1, steps - 1)
            del self.shown[device.id][steps - 1 :]
        else:
            assert table.versions[steps] == version + 1
            assert table.live.steps[steps].action.startswith(request["action"])

    def here(self):
        return [device for device in self.devices if device in self.present]

    @initialize(others=seats, first=st.sampled_from(["human", "open", "easy"]), fate=fates)
    @stepwise
    async def create(self, others, first, fate):
        await self.found([first, *others] if "open" in others else ["open", *others], fate)

    @rule(device=devices, pick=picks)
    @stepwise
    async def open_a_link(self, device, pick):
        await self.go_to(self.devices[device], among([*self.holders][::-1], pick // 4))

    @rule(device=devices)
    @stepwise
    async def go_away(self, device):
        self.present.discard(self.devices[device])
        self.devices[device].hang_up()

    @rule()
    @stepwise
    async def restart(self):
        await self.home.restart()
        await self.reconnect(self.devices)

    @rule(friend=devices, fate=fates)
    @stepwise
    async def invite(self, friend, fate):
        """Some player can always make room, and the friend then gets the seat."""
        table, friend = [*self.holders][-1], self.devices[friend]
        if all(seat["kind"] != "open" for seat in (await self.home.device(table).look())["seats"]):
            for device in self.devices:
                if device in self.known[table]:
                    await self.go_to(device, table)
            device, seat = next(
                (device, seat)
                for device in self.here()
                for seat, calls in reversed([*enumerate(device.seen["me"]["may"])])
                if device.id == table and "open_seat" in calls
            )
            await self.settle()
            await self.change_seat(device, fate, "open_seat", seat)
        await self.go_to(friend, table)
        await self.sit(friend, fate)

    @rule(device=picks, pick=picks, fate=fates)
    @stepwise
    async def tap_a_seat(self, device, pick, fate):
        if self.present:
            device = among(self.here(), device)
            offers = [(call, seat) for seat, calls in enumerate(device.seen["me"]["may"]) for call in calls]
            if offers:
                await self.change_seat(device, fate, *among(offers, pick))

    @rule(pick=picks, fate=fates, undo=st.booleans())
    @stepwise
    async def play(self, pick, fate, undo):
        for device in self.here():
            if (choices := (table := await device.look())["choices"]) is not None:
                if undo and table["can_undo"]:
                    await self.act(device, fate, "undo")
                else:
                    await self.act(device, fate, "act", action=among(offered(choices)[::-1], pick))

    @rule(device=picks, leftover=st.booleans(), fate=fates)
    @stepwise
    async def finish_and_play_again(self, device, leftover, fate):
        """Bots take every seat that the players may give them, and so the game ends."""
        if not (members := [each for each in self.here() if each.seen["me"]["member"]]):
            return
        device = among(members, device)
        here = [each for each in members if each.id == device.id]
        for each in here:
            for seat in range(len(each.seen["seats"])):
                if "use_bot" in each.seen["me"]["may"][seat]:
                    await self.change_seat(each, "answered", "use_bot", seat)
        await self.settle()
        assert all(seat["bot"] for seat in device.seen["seats"]) or device.seen["winner"] is not None
        for _ in range(50):
            if (table := device.seen)["winner"] is not None:
                break
            await self.settle()
        else:
            return
        earlier, wish = device.id, {"maze": "leftover" if leftover else "fresh"}
        following = (await self.send(device, fate, "rematch", table=earlier, **wish))["id"]
        assert table["rematch"] in (None, following)
        if table["rematch"] is None:
            self.holders[following], self.known[following] = [*self.holders[earlier]], {*self.known[earlier]}
        for each in here if table["rematch"] is None else [device]:
            await self.go_to(each, following)
            assert not any(each.seen["seats"][seat]["bot"] for seat in each.seen["me"]["seats"])

    @rule(device=st.integers(1, DEVICES - 1), pick=picks, fate=fates)
    @stepwise
    async def leave(self, device, pick, fate):
        device = self.devices[device]
        if tables := [table for table in self.holders if device in self.known[table]]:
            await self.send(device, fate, "leave", table=(table := among(tables, pick)))
            self.known[table].remove(device)
            self.holders[table] = [None if each is device else each for each in self.holders[table]]

    @rule(pick=picks, fate=fates)
    @stepwise
    async def delete(self, pick, fate):
        if len(self.holders) > 1:
            self.deleted.add(table := among([*self.holders], pick))
            await self.send(self.devices[0], fate, "delete", table=table)
            del self.holders[table]
            assert (await refused(self.home.device(table).look())).code == "not_found"
            self.present -= {device for device in self.devices if device.id == table}

    @invariant()
    @stepwise
    async def whoever_is_present_sees_the_table_and_can_play(self):
        for device in self.here():
            table, mine = device.seen, [n for n, each in enumerate(self.holders[device.id]) if each is device]
            assert table["me"]["seats"] == mine
            assert all(table["seats"][seat]["present"] for seat in mine)
            assert table["rematch"] is None or table["rematch"] in self.holders
            if (player := table["player"]) is None:
                continue
            if not table["seats"][player]["bot"]:
                assert bool(table["choices"] and offered(table["choices"])) == (player in mine)
                continue
            assert player not in mine or "take_back" in table["me"]["may"][player]
            if table["steps"] or table["status"] != "waiting":  # Being watched is all that a bot needs.
                await self.settle()
                assert device.seen["version"] > table["version"]

    @invariant()
    @stepwise
    async def nothing_acknowledged_is_lost_or_doubled(self):
        """It reads the store alone, as a visit would wake the bots."""
        for device in self.devices:
            assert set(await self.home.listed(device.token)) == {
                table for table in self.holders if device in self.known[table]
            }
        for table, holders in self.holders.items():
            stored = await self.home.service.store.read(table)
            assert [seat.holder for seat in stored.seating.seats] == [
                each and stored.keys[tokens.digest(each.token)] for each in holders
            ]
            assert len(set(stored.keys.values())) == len(stored.keys) == len(self.known[table])
            actions = [step.action for step in stored.steps]
            assert actions[: len(self.shown[table])] == self.shown[table]
            self.shown[table] = actions


@pytest.mark.parametrize("on_disk", [False, True])
def test_the_life_of_a_table(on_disk, monkeypatch):
    monkeypatch.setattr(store, "GATHER_SECONDS", 0)
    monkeypatch.setattr(autoplay.secrets, "randbits", random.Random(0).getrandbits)  # The dice have one face.
    # Shrinking a failure would outlast the test's time limit, and hide it.
    runs = settings(max_examples=8 if on_disk else 20, stateful_step_count=30, phases=["generate"])
    run_state_machine_as_test(lambda: TableLife(on_disk), settings=runs)
