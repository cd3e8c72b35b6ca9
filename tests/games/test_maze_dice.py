"""A maze's own dice and Claw odds."""

import pickle
import tomllib
from pathlib import Path

import pytest

from sorrybox import Maze, MazeError, Record, UBuild
from sorrybox.render.sheet import sheet
from sorrybox.support.catalogue import catalogue
from sorrybox.workshop import drafts
from tests.cli.running import sorrybox

DATA = Path(__file__).parents[1] / "data"
SAMPLE, COMMENTED = DATA / "maze-format-2.toml", DATA / "maze-format-1-dice-comment.toml"
DICE = {"blue_die": [1, 2, 12], "red_die": ["wall", "ignore"], "claw_chance": 0.5}
POCKET = Maze.load("pocket")


@pytest.mark.parametrize("path", [SAMPLE, COMMENTED], ids=lambda path: path.stem)
def test_a_files_dice_count_in_python_the_terminal_and_the_workshop(path, tmp_path):
    game = UBuild(maze="pocket", **DICE)
    assert UBuild(maze=path) == UBuild(maze=pickle.loads(pickle.dumps(Maze.load(path)))) == game
    sorrybox(f"play ubuild --seats human,human --maze '{path}' --save {tmp_path}/game.toml")
    assert Record.load(tmp_path / "game.toml").game == game
    assert drafts.read_file(path.read_bytes(), "") == ({"maze": POCKET.to_data(), **DICE}, [])
    assert Maze.load(path).dumps() == SAMPLE.read_text()


def test_dice_that_are_given_win_even_if_they_are_the_usual_ones():
    game = UBuild(maze=SAMPLE, blue_die=[1, 2, 3, 4, 5, 6], claw_chance=0)
    assert game == UBuild(maze="pocket", red_die=DICE["red_die"], claw_chance=0)
    assert pickle.loads(pickle.dumps(game)) == Record.parse(Record(game).dumps()).game == game


def test_what_needs_nothing_new_is_written_in_the_first_format():
    assert tomllib.loads(POCKET.dumps()).keys() == tomllib.loads(COMMENTED.read_text()).keys()
    written = tomllib.loads(Record(UBuild(maze=SAMPLE), claw="chance").dumps())
    assert written.keys() == {"format", "game", "names", "turns", "options", "maze"}
    assert (tomllib.loads(POCKET.dumps())["format"], written["format"]) == (1, 1)
    assert written["maze"] == POCKET.to_data()


def test_dice_typed_at_the_end_of_the_file_are_the_mazes():
    assert Maze.parse(POCKET.dumps() + 'Blue-Die = ["2", 4]').dice == {"blue_die": [2, 4]}
    with pytest.raises(MazeError, match="blue_die: expected a whole number from 1 to 12"):
        Maze.parse(POCKET.dumps() + "blue_die = [13]")


def test_a_dice_comment_may_be_spaced_oddly_but_is_never_found_in_a_name():
    comment = COMMENTED.read_text().splitlines()[0]
    spaced = comment.replace(" ", " \u00a0").replace(",", ", ").replace("--", "\u2014")
    assert Maze.parse(f"{spaced}\n{POCKET.dumps()}").dice == DICE
    assert Maze.parse(POCKET.dumps().replace("Pocket", comment)).dice == {}


def test_a_dice_comment_that_makes_no_sense_is_a_warning():
    with pytest.warns(UserWarning, match="comment about dice was left aside: blue_die"):
        assert Maze.parse(COMMENTED.read_text().replace(",12", ",99")).dice == {}


def test_the_sheet_prints_the_dice_and_the_claws_odds():
    page = sheet(UBuild(maze=SAMPLE), catalogue("en"))
    assert [said for said in ("1, 2, 12", "WALL, IGNORE WALLS", "holds 50%") if said not in page] == []
