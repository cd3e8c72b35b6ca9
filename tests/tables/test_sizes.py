"""Long games, and long fields of requests."""

import asyncio
import threading
import unicodedata

import pytest

from sorrybox.games.registry import make_game
from sorrybox.records.record import Record
from sorrybox.support.files import MAX_BYTES
from sorrybox.tables import creation, open_tables, tokens
from sorrybox.tables import table as table_module
from sorrybox.tables.table import MOST_STEPS
from sorrybox.web import schema
from tests.tables.devices import QUICK_WIN, TINY_MAZE, Home, Refused, long_game, refused, until, upload

pytestmark = pytest.mark.anyio

ACCENTS = "a" + "\u0315\u0300" * 2000


async def test_a_record_of_ours_with_12500_actions_is_read_and_stored(tmp_path):
    async with Home(tmp_path / "tables.sqlite3") as home:
        host = await home.imported((record := long_game(12_500)).dumps())
        await home.restart()
        assert (await host.ask("record"))["text"].count(";") == record.dumps().count(";")
        assert (await host.play("roll"))["steps"] == 12_501


async def test_the_longest_game_that_a_table_reaches_comes_back_and_no_longer_one(home, monkeypatch):
    for module in (table_module, creation):
        monkeypatch.setattr(module, "MOST_STEPS", 8)
    host = await home.imported(long_game(7).dumps())
    await host.play("claw yellow sorry")  # and its grip
    assert "8 actions" in (await refused(host.attempt("end"))).text
    again = await home.imported((await host.ask("record"))["text"], seats=["easy", "easy"])
    assert (await again.look())["steps"] == 9
    assert (await home.service.table(again.id)).bot_to_play is None
    assert "at most 8 actions" in (await refused(home.imported(long_game(10).dumps()))).text


def test_the_longest_game_fits_the_largest_file():
    rolls = make_game("shakin", {}).start().chance_outcomes()
    longest_line = max(*map(len, rolls), len("move yellow small1 sorry")) + len('  "",\n')
    assert (MOST_STEPS + 1) * longest_line < MAX_BYTES * 0.9


async def test_few_long_games_lie_idle_in_memory(home, monkeypatch):
    monkeypatch.setattr(open_tables, "LONG_STEPS", 7)
    watched = await home.imported(long_game(8).dumps())
    await watched.ask("watch")
    hosts = [await home.imported(long_game(8).dumps()) for _ in range(6)]
    assert {table.id for table in home.service.tables} == {each.id for each in (watched, *hosts[-3:])}
    assert (await hosts[0].play("roll"))["steps"] == 9


def swollen(value):
    """Copies of a request, each with one text, key or list made very long."""
    if isinstance(value, str):
        yield ACCENTS
    elif isinstance(value, list):
        yield value[:1] * 5001
        for number, entry in enumerate(value[:2]):
            yield from ([*value[:number], each, *value[number + 1 :]] for each in swollen(entry))
    elif isinstance(value, dict):
        yield value | {ACCENTS: 1}
        for key, entry in value.items():
            yield from (value | {key: each} for each in swollen(entry))


async def test_every_field_of_every_call_is_measured_before_it_is_read(monkeypatch):
    normalized, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: normalized.append(len(text)) or normalize(form, text)
    )
    options = QUICK_WIN | {"maze": TINY_MAZE | {"name": "Tiny"}, "colors": ["red", "blue"]}
    async with Home() as home:
        host = await home.create(seats=["human", "open"])
        fields = {
            "table": host.id,
            "tokens": [tokens.new_token()],
            "home_key": "key",
            "game": "ubuild",
            "options": options,
            "draft": QUICK_WIN,
            "seats": ["human", {"kind": "open", "name": "Bo", "color": "blue"}],
            "settings": {"speed": "slow"},
            "file": upload(long_game(2).dumps()),
            "maze": "fresh",
            "language": "en",
            "action": "roll",
            **upload("size = 4"),
        }
        for call in schema.CALLS:
            shape = schema.type_of(call, "request")
            request = dict.fromkeys(shape.__required_keys__, 0)
            request |= {key: fields[key] for key in shape.__annotations__ if key in fields}
            if "token" in shape.__annotations__:
                request["token"] = tokens.new_token() if call == "join" else host.token
            for each in swollen(request):
                with pytest.raises(Refused) as refusal:
                    await host.call(call, **each)
                assert (refusal.value.code, len(refusal.value.text) < 300) == ("invalid", True), call
    assert max(normalized, default=0) <= 400


async def test_an_abandoned_import_stops_at_its_next_action(tmp_path, monkeypatch):
    begun, hung_up, taken, step_after = threading.Event(), threading.Event(), [], Record.step_after

    def slowly(*arguments):
        taken.append(begun.set() or hung_up.wait(60))
        return step_after(*arguments)

    monkeypatch.setattr(Record, "step_after", slowly)
    async with Home(tmp_path / "tables.sqlite3") as home:
        importing = asyncio.create_task(home.imported(long_game(100).dumps()))
        await until(begun.is_set)
        importing.cancel()
        await asyncio.sleep(0.01)
        hung_up.set()
        await home.service.workers.run("slow", lambda: None)
        assert (taken, list(home.service.tables)) == ([True], [])
