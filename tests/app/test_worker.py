"""The service behind its worker: long work gives way, and every kind of work runs in a browser."""

import asyncio
import json
import time

from sorrybox.app import workers
from sorrybox.app.door import Door
from tests.app.phone import engine_ready
from tests.app.rows import Rows
from tests.tables.devices import QUICK_WIN, TINY_MAZE, WINNING_MOVES, until, upload

TOKEN = "t" * 43


class SlowRows(Rows):
    async def swap(self, *writes):
        await asyncio.sleep(0.03)
        return await super().swap(*writes)


def test_no_long_work_is_done_between_a_move_and_the_bots_reply(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 1000)
    diary, notes = [], []

    def endless():
        while True:
            diary.append("slow")
            time.sleep(0.002)
            yield 0

    def sent(text):
        notes.extend(json.loads(text))
        diary.extend("news" for note in json.loads(text) if note.get("events"))

    async def scene():
        door = Door(sent, SlowRows())

        async def call(name, **request):
            number = len(diary) + len(notes)
            diary.append(name)
            door.hear(json.dumps({"id": number, "call": name, "request": request | {"token": TOKEN}}))
            await until(lambda: any(note.get("id") == number for note in notes))
            return next(note for note in notes if note.get("id") == number)["answer"]

        wish = {"seats": ["human", "normal"], "settings": {"speed": "instant"}, "youngest": 0}
        table = (await call("create", game="ubuild", options=QUICK_WIN, **wish))["id"]
        await call("watch", table=table)
        door.service.start(door.service.workers.finish(None, endless()))
        for version, action in enumerate(["roll", WINNING_MOVES[0], "end"]):
            await until(lambda: diary[-1] == "slow")
            await call("act", table=table, version=version, action=action)
        await until(lambda: diary[-1] == "slow")
        await door.service.aclose()

    asyncio.run(scene())
    *moves, last = " ".join(diary).split("act")[1:]
    assert all(move.startswith(" news slow") for move in moves)
    shown, _, later = last.partition("slow")
    assert shown.count("news") >= 3  # the move, the bot's roll, and its play
    assert "news" not in later


def test_long_work_goes_on_even_if_urgent_work_never_ends(monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE_SECONDS", 0.01)
    thread = workers.OneThread()
    with thread.urgently():
        assert asyncio.run(thread.slowly(None, lambda: "done")) == "done"


def test_the_coach_the_workshop_and_records_answer_in_the_app_from_its_own_files(built_app, host, phone):
    url = host.publish(built_app, "some/where")
    device, asked = phone.open(url), []
    device.context.on("request", lambda request: asked.append(request.url))
    device.page.reload()
    engine_ready(device)

    device.start(seats=["human", "expert"], settings={"hints": True, "win_bar": True}, **QUICK_WIN)
    device.ask("act", version=0, action="roll")
    assert device.ask("hint")["actions"]
    assert device.ask("chances")["chances"][0] > 0.9
    for version, action in enumerate(WINNING_MOVES, 1):
        device.ask("act", version=version, action=action)
    assert device.ask("review")["winner"] == 0
    assert device.call("import_record", token=TOKEN, file=upload(device.ask("record")["text"]))["id"]

    trial = {"options": {"maze": TINY_MAZE}}
    file = device.call("check_draft", draft=trial["options"])["file"]
    assert device.call("read_maze", **upload(file.encode("utf-16")))["draft"]["maze"]["size"] == 4
    assert "<svg" in device.call("sheet", language="en", **trial)["text"]
    for job, request in {"measure": trial, "balance": trial, "new_maze": {"size": 4, "seed": 1}}.items():
        assert device.call(job, **request)["progress"] > 0

    assert asked
    assert [address for address in asked if not address.startswith(f"{url}/")] == []
    assert device.errors == []
