"""Games that could never be finished."""

import pickle

import pytest

from sorrybox import Maze, Record, UBuild
from sorrybox.games.ubuild.dead_ends import walled_in
from sorrybox.games.ubuild.squares import slot_name
from sorrybox.support.catalogue import english
from sorrybox.workshop import drafts
from tests.cli.running import sorrybox
from tests.games.mazes import standard
from tests.tables.devices import Home, refused

PLAN = Maze.load("standard").plan
COLORED = [slot_name(slot) for walls in PLAN.walls for slot in walls]
FREE = sorted(set(map(slot_name, PLAN.slots())) - set(COLORED))
FULL = standard(white=FREE)
RED_DOORS = ["d4-d5", "d4-e4"]


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.mark.parametrize(
    ("white", "options", "colors"),
    [
        (FREE, {}, ["red", "yellow"]),
        (FREE, {"red_die": ["wall", "claw"]}, ["red", "yellow"]),
        (FREE, {"red_die": ["wall", "ignore"]}, []),
        (FREE, {"barricades": True}, []),
        (FREE[1:], {}, []),
        # The one gap is filled by the wall that blocked red's door.
        (FREE[1:] + RED_DOORS, {}, ["red"]),
        (FREE[2:] + RED_DOORS, {}, []),
        ((FREE * 2 + COLORED)[1:], {"barricades": True}, ["red", "yellow"]),
        ((FREE * 2 + COLORED)[2:], {"barricades": True}, []),
    ],
)
def test_a_colour_is_walled_in_only_if_no_wall_moves_could_free_it(white, options, colors):
    assert walled_in(UBuild(maze=standard(white=white), **{"red_die": ["wall"], **options})) == colors


@pytest.mark.anyio
async def test_a_new_game_is_refused_with_the_reason_but_a_stored_one_opens(tmp_path):
    Maze.from_data(FULL).save(tmp_path / "full.toml")
    done = sorrybox(f"play ubuild --seats human,human --maze {tmp_path}/full.toml --red-die wall")
    [problem] = drafts.check({"maze": FULL, "red_die": ["wall"]})["problems"]
    game = UBuild(maze=FULL, red_die=["wall"])
    async with Home(tmp_path / "tables.sqlite3") as home:
        refusal = await refused(home.create(maze=FULL, red_die=["wall"]))
        stored = await home.imported(Record(game).dumps())
        await home.restart()
        assert (await stored.record()).game == pickle.loads(pickle.dumps(game)) == game
    assert done.exit_code == 2
    for said in (done.stderr, english(problem["message"]), refusal.text):
        assert "no room to move them" in said
