import random
import re
from pathlib import Path

import pytest

from sorrybox import Maze, MazeError, UBuild
from sorrybox.games.ubuild.maze import shelf_names
from tests.games.mazes import random_maze, standard

SAMPLE = Path(__file__).parents[1] / "data" / "maze-format-1.toml"


def red(home="a1", *walls):
    return {"red": {"home": home, "walls": ["d4-e4", "d4-d5", *walls]}}


def test_format_1_opens_whole():
    data = Maze.load(SAMPLE).to_data()
    assert data == standard(name="Barricaded", white=["a1-b1", "b2-c2", "b2-c2"])


@pytest.mark.parametrize("name", shelf_names())
def test_every_shelf_maze_is_sound_and_found_by_name(name):
    assert Maze.parse(Maze.load(name.upper()).dumps()) == UBuild(maze=name).maze


def test_any_maze_survives_a_round_trip(tmp_path):
    for seed in range(20):
        maze = random_maze(random.Random(seed))
        maze.save(tmp_path / "maze.toml")
        assert Maze.load(tmp_path / "maze.toml").to_data() == maze.to_data()


def test_a_route_that_only_white_walls_close_is_legal():
    assert UBuild(maze=standard(white=["a1-b1", "a1-a2"])).closed_routes() == ["red"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"size": 9}, "size: expected a whole number from 4 to 8"),
        ({"size": 5}, "blue.home: a6 is outside the 5x5 grid"),
        ({"format": 3, "lava": []}, "format 3 needs a newer Sorrybox"),
        ({"whites": []}, "unknown key 'whites'; did you mean 'white'?"),
        ({"red": {"home": "a1"}}, "red: the key 'walls' is missing"),
        ({"sorry": []}, "at least one square"),
        ({"sorry": ["a3", "c3", "c4", "d3", "d4"]}, "a3 is not connected"),
        ({"sorry": ["c3", "c4", "d3", "d4", "e4"]}, "d4-e4 is inside the SORRY! space"),
        ({"white": ["a1-b2"]}, "white: 'a1-b2' is not a slot: its squares don't share an edge"),
        ({"white": ["h1-a2"]}, "don't share an edge"),
        ({"white": ["f1-g1"]}, "f1-g1 is outside"),
        ({"white": [3]}, "white: expected text"),
        ({"white": ["a2-a3"] * 3}, "a2-a3 holds 3 walls"),
        ({"white": ["a1-b1"] * 2}, "a1-b1 holds 3 walls"),
        (red("a1", "a1-b1", "a5-a6"), "a5-a6 holds more than one coloured wall"),
        (red("c3"), "red.home: c3 is part of the SORRY! space"),
        (red("f6", "f5-f6"), "f6 is already red's Home"),
        (red("a1"), "red needs a wall beside its Home"),
        ({"red": {"home": "a1", "walls": ["a1-b1", "d4-e4"]}}, "none at d4-d5"),
        (red("e1", "e1-f1"), "red can't step out of Home"),
        (
            {"blue": {"home": "a6", "walls": ["a5-a6", "d2-d3", "d3-e3", "a1-a2", "b1-b2", "b1-c1"]}},
            "red has no route",
        ),
        (
            {
                "red": {"home": "a1", "walls": ["a1-b1"]},
                "blue": {"home": "a6", "walls": ["a5-a6", "d2-d3", "d3-e3", "d4-e4", "d4-d5"]},
            },
            "red needs a wall beside the SORRY! space",
        ),
    ],
)
def test_a_bad_maze_is_refused_with_its_cause(changes, cause):
    with pytest.raises(MazeError, match=re.escape(cause)):
        Maze.from_data(standard(**changes))


def test_an_unknown_name_suggests_one_from_the_shelf():
    with pytest.raises(MazeError, match="did you mean 'standard'"):
        Maze.load("standart")
