import json
from dataclasses import replace

import pytest

from sorrybox import UBuild
from sorrybox.puzzles import puzzle
from sorrybox.puzzles.finder.__main__ import SEED, main
from sorrybox.puzzles.finder.selection import Find, finds, likeness, select

SOME = next(iter(puzzle.shipped().values()))


def placed(color, large, small1, small2):
    pawns = {color: {"large": large, "small1": small1, "small2": small2}}
    state = UBuild(4).arrange({"pawns": pawns, "tagged": [color]}, UBuild(4).colors.index(color))
    return replace(SOME, id=f"{color}{large}{small1}", position=state.apply("roll 3 claw").code)


def test_the_first_game_gives_a_shipped_puzzle():
    origin = json.loads(puzzle.FILE.read_text("utf-8"))
    assert (origin["format"], origin["seed"]) == (puzzle.FORMAT, SEED)
    found = [find.puzzle for find in finds(SEED, 0)]
    assert [each for each in found if puzzle.shipped().get(each.id) == each]


def test_the_command_writes_the_same_file_for_a_seed(tmp_path, capsys):
    def written(seed):
        main(["--seed", str(seed), "--games", "3", "--out", str(out := tmp_path / "found.json")])
        return puzzle.read(out.read_text("utf-8"))

    assert written(7) == written(7) != written(8)
    assert "grade 5:" in capsys.readouterr().out


@pytest.mark.parametrize("flags", [["--games", "0"], ["--out", "."], ["--out", "no/such/folder.json"]])
def test_the_command_refuses_before_it_searches(flags, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(flags)
    assert (stopped.value.code, flags[0] in capsys.readouterr().err.splitlines()[-1]) == (2, True)


def test_a_turned_or_mirrored_position_is_a_duplicate():
    red = placed("red", "a2", "b3", "home")
    alike = [placed("red", "b1", "home", "c2"), placed("yellow", "f5", "e4", "home")]
    other = placed("red", "b3", "a2", "home")
    assert {likeness(each) for each in alike} == {likeness(red)} != {likeness(other)}
    assert len(select([Find(game, each) for game, each in enumerate([red, *alike, other])], 9)) == 2
    assert len(select([Find(0, red), Find(0, other)], 9)) == 1
