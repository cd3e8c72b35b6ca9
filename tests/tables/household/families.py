"""A household's devices, with no door in front of the service."""

import json
import secrets

from sorrybox.tables.service import Caller
from sorrybox.web.callers import WebCaller
from tests.tables.devices import QUICK_WIN, WINNING_MOVES


class Remote(Caller):
    """One of a server's many callers."""

    is_alone = False
    check_types = WebCaller.check_types


def new_id():
    return secrets.token_hex(16)


def result(winner, *losers, **facts):
    seats = [{"member": member} for member in (winner, *losers)]
    usual = {"at": 1.0, "month": "1970-01", "game": "ubuild", "winner": 0, "evened": False, "box": False}
    return {"id": new_id(), "seats": seats} | usual | facts


async def win(host):
    """Red wins a game that was set up with QUICK_WIN."""
    return await host.play("roll", *WINNING_MOVES)


class Family:
    def __init__(self, home, caller=None, key=None):
        self.home, self.caller, self.key, self.ids = home, caller or Remote(), key or new_id() + new_id(), {}

    @classmethod
    async def of(cls, home, *names, caller=None):
        family = cls(home, caller)
        await family.call("found_household", minutes_east=0)
        for name in names:
            await family.put(name)
        return family

    async def call(self, call, /, **request):
        device = self.home.device(caller=self.caller)
        return await device.call(call, **{"key": self.key} | request)

    async def look(self, **stamp):
        return await self.call("household", minutes_east=0, **stamp)

    async def put(self, name, was=None, face="bear"):
        self.ids[name] = self.ids.get(was or name) or new_id()
        await self.call("put_member", member=self.ids[name], name=name, face=face)

    async def table(self, *seats, **wish):
        """A seat is a person's name, or a wish."""
        seats = [{"kind": "human", "name": seat} if isinstance(seat, str) else seat for seat in seats]
        host = await self.home.create(seats=seats, **QUICK_WIN | wish)
        await host.ask("sit_as", key=self.key)
        return host

    async def listed(self):
        return await self.home.listed((await self.look())["token"])

    async def podium(self, period="all_time", *columns):
        """By name, in order."""
        names = {member["id"]: member["name"] for member in (await self.look())["members"]}
        standings = (await self.call("scores"))[period]["standings"]
        return [
            (names[line["member"]], *(line[each] for each in columns or ("won", "played")))
            for line in standings
        ]

    async def backup(self):
        whole, index = await self.look(), await self.call("backup_index")
        folders = [(await self.call("backup_results", folder=each))["results"] for each in index["folders"]]
        rows = (await self.call("backup_games", tables=sorted(index["tables"])))["rows"]
        games = [
            {
                "id": row["id"],
                "head": row["head"],
                "actions": "\n".join(step[0] for step in json.loads(row["steps"])),
            }
            for row in rows
        ]
        results = [each for folder in folders for each in folder]
        return {"members": whole["members"], "entries": whole["entries"], "results": results, "games": games}

    async def restore(self, file):
        added = await self.call("restore_household", **{part: file[part] for part in file if part != "games"})
        return added["results"], (await self.call("restore_games", games=file["games"]))["fates"]
