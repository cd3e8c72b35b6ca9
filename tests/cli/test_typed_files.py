"""Files as people save and type them. The terminal, the page and Python must make the same of each."""

import json
import warnings
from pathlib import Path

import pytest

from sorrybox import Maze, Record, UBuild
from sorrybox.support.catalogue import english
from sorrybox.tables import tokens
from tests.cli.running import sorrybox
from tests.tables.devices import Home, Refused, names, upload

pytestmark = pytest.mark.anyio

TYPED = Path(__file__).parents[1] / "data" / "typed"
CLEAN = "roll 4 ignore; move red large sorry; end; roll 2 wall; move yellow large d6; wall a4-b4 e4-e5; end"
ACTIONS = tuple(CLEAN.split("; "))
MAZE = (TYPED / "maze-given-as-record.toml").read_text()


@pytest.fixture
def anyio_backend():
    return "asyncio"


async def everywhere(path):
    """The record in a file, and its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        record = Record.load(path)
    done = sorrybox(f"replay '{path}' --json")
    async with Home() as home:
        host = home.device(token=tokens.new_token())
        answer = await host.call("import_record", token=host.token, file=upload(path.read_bytes()))
        host.id = answer["id"]
        assert ((await host.record()).actions, names(await host.look())) == (
            record.actions,
            list(record.names),
        )
    shown, said = json.loads(done.stdout), list(map(english, answer["warnings"]))
    assert (shown["names"], shown["view"]) == (list(record.names), record.states()[-1].view())
    assert [str(each.message) for each in caught] == [f"{path}: {warning}" for warning in said]
    assert [line for line in done.stderr.splitlines() if "Compiling" not in line] == [
        f"sorrybox: {path}: {warning}" for warning in said
    ]
    return record, said


async def refusal_everywhere(path, command="replay"):
    done = sorrybox(f"{command} '{path}'")
    file = upload(path.read_bytes(), path.name)
    async with Home() as home:
        with pytest.raises(Refused) as refusal:
            if command == "replay":
                await home.device().call("import_record", token=tokens.new_token(), file=file)
            else:
                await home.device().call("read_maze", **file)
    assert (done.exit_code, done.stderr.endswith(f"{refusal.value.text}\n")) == (2, True)
    return refusal.value.text


@pytest.mark.parametrize(
    "name",
    [
        *("commas-between-actions", "numbered-turns", "no-end", "move-with-to", "game-as-on-box"),
        *("quoted-number", "no-comma-after-turn", "options-above-turns", "option-without-heading"),
    ],
)
async def test_a_typed_record_is_read_as_its_clean_form(name):
    record, said = await everywhere(TYPED / f"{name}.toml")
    assert (record.game, record.actions, said) == (UBuild(fast="option" in name), ACTIONS, [])


@pytest.mark.parametrize(
    ("name", "players", "guess"),
    [
        ("windows-1250-names", ("Łucja", "Jiří"), "Windows-1250, which makes line 2"),
        ("windows-1251-names", ("Маша", "Tom"), "Windows-1251, which makes line 2"),
        ("windows-1252-names", ("Renée", "Jörg"), "Windows-1252, which makes line 2"),
        ("windows-1252-dash", ("Renée", "Jörg"), "Windows-1252, which makes line 2"),
        ("mixed-encoding", ("Zoë", "Tom"), "Windows-1252, which makes line 7"),
    ],
)
async def test_a_guessed_encoding_is_named(name, players, guess):
    record, [warning] = await everywhere(TYPED / f"{name}.toml")
    assert (record.names, guess in warning) == (players, True)


@pytest.mark.parametrize(
    ("file", "causes"),
    [
        ("title-line.toml", ["line 1", "with # in front"]),
        ("date-line.toml", ["'date' on line 1", "put # in front"]),
        ("second-player-is-blue.toml", ["line 5", 'write colors = ["red", "blue"] under [options]']),
        ("textedit.rtf", ["rich text", "Make Plain Text"]),
        ("two-records.toml", ["two records", "line 7"]),
        ("maze-given-as-record.toml", ["this is a maze, not the record"]),
    ],
)
async def test_a_refusal_says_what_the_file_is_or_what_to_write(file, causes):
    said = await refusal_everywhere(TYPED / file)
    assert [cause for cause in causes if cause not in said] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (Record(UBuild()).dumps(), "this is the record of a game, not a maze"),
        (MAZE * 2, "two mazes"),
        (Maze.load("pocket").dumps() * 2, "two mazes"),
        ("author = 'Ines'\n" + MAZE, "'author' on line 1"),
        (json.dumps(Maze.load("pocket").to_data()), "this is JSON"),
        ("PK\x03\x04", "word processor"),
        (MAZE[:50], "cut off"),
    ],
    ids=lambda value: value[:12].encode().hex(),
)
async def test_so_does_the_refusal_of_a_maze(content, cause, tmp_path):
    (tmp_path / "maze.toml").write_text(content)
    assert cause in await refusal_everywhere(tmp_path / "maze.toml", "maze show")


async def test_a_mazes_guessed_encoding_is_named(tmp_path):
    (path := tmp_path / "maze.toml").write_bytes(MAZE.replace("Yard", "Двор").encode("cp1251"))
    async with Home() as home:
        answer = await home.device().call("read_maze", **upload(path.read_bytes()))
    done, [warning] = sorrybox(f"maze show '{path}' --json"), map(english, answer["warnings"])
    assert answer["draft"]["maze"]["name"] == json.loads(done.stdout)["name"] == "Двор"
    assert "Windows-1251" in warning
    assert warning in done.stderr
    with pytest.warns(UserWarning, match="Windows-1251"):
        UBuild(maze=path)
