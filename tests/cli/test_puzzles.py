import json
from functools import reduce

from sorrybox import State
from tests.cli.running import sorrybox


def listed(command="puzzles --json"):
    return json.loads(sorrybox(command).stdout)["puzzles"]


def test_a_win_in_the_json_is_won_with_nothing_left_to_chance():
    puzzles = listed()
    assert len(puzzles) >= 120
    assert {each["grade"] for each in puzzles} == {1, 2, 3, 4, 5}
    wins = [each for each in puzzles if each["kind"] == "win"]
    assert wins
    for each in wins:
        start = State.from_code(each["position"])
        assert {action.split()[0] for action in each["solution"]} <= {"move", "wall"}
        assert reduce(State.apply, each["solution"], start).winner == start.player


def test_the_list_names_each_and_one_can_be_seen():
    puzzles = listed()
    assert [line.split()[0] for line in sorrybox("puzzles").stdout.splitlines()[:-1]] == [
        each["id"] for each in puzzles
    ]
    block, race = (next(each for each in puzzles if each["kind"] == kind) for kind in ("block", "race"))
    assert f"can win with {block['goal']['before']} of 36 rolls" in sorrybox(f"puzzles {block['id']}").stdout
    assert race["goal"]["rolls"][0] in sorrybox(f"puzzles {race['id']}").stdout
    assert listed(f"puzzles {race['id']} --json") == [race]


def test_an_unknown_id_is_named():
    result = sorrybox("puzzles nosuch --json")
    assert (result.exit_code, result.stdout, "nosuch" in result.stderr) == (2, "", True)
