"""`sorrybox maze check`, `balance`, `new`, `sheet` and `shelf`."""

import json
import re
from functools import partial
from xml.etree import ElementTree

import pytest

from sorrybox import Maze, Record, UBuild
from sorrybox.workshop import balance, new_maze
from tests.cli.running import sorrybox
from tests.made_up_language import LANGUAGE, write_made_up_language
from tests.workshop.mazes import BLUE_BARRICADED, GREEN_NEXT_DOOR, RED_SHUT_IN


@pytest.fixture
def saved(tmp_path):
    def save(data):
        Maze.from_data(data).save(tmp_path / "maze.toml")
        return tmp_path / "maze.toml"

    return save


def test_check_shows_every_figure_and_ends_in_the_verdict(saved):
    lines = sorrybox(f"maze check {saved(GREEN_NEXT_DOOR)} --games 200 --seed 1").stdout.splitlines()
    text = "\n".join(lines)
    for words in ("Where pawns travel", "1 step: c2 c3", "95% interval", "Going first wins", "usually takes"):
        assert words in text
    assert "0 games capped at 2,000 turns." in lines
    assert lines[-1].startswith("Not fair: green wins")
    assert max(map(len, lines[:-1])) <= 80


def test_check_prints_each_squares_traffic_on_that_square():
    command = "maze check pocket --games 50 --seed 1"
    traffic = json.loads(sorrybox(f"{command} --json").stdout)["traffic"]
    [rank_1] = [line for line in sorrybox(command).stdout.splitlines() if line.startswith("1 │")]
    for file, square in enumerate(["a1", "b1", "c1"]):
        entries = sum(squares.get(square, 0) for squares in traffic.values())
        assert float(rank_1[3 + 6 * file :][:5]) == pytest.approx(entries, abs=0.51)


def test_check_warns_of_a_closed_route_and_of_too_few_games(saved):
    answer = sorrybox(f"maze check {saved(RED_SHUT_IN)} --games 8")
    assert answer.exit_code == 0
    assert "Warning: white walls close red's route" in answer.stdout
    assert answer.stdout.endswith("Can't tell yet: the bots need to play it some more.\n")


def test_check_takes_the_games_options_and_repeats_with_a_seed():
    command = (
        "maze check secret-doors --games 20 --seed 5 --colors blue,green --max-turns 3 --blue-die 1 --json"
    )
    found = json.loads(sorrybox(command).stdout)
    assert (list(found["colors"]), found["capped"], found["fair_share"]) == (["blue", "green"], 20, 0.5)
    assert found == json.loads(sorrybox(command).stdout)
    assert "Hard to finish" in sorrybox(command.removesuffix("--json")).stdout


@pytest.mark.parametrize("command", ["check", "balance", "sheet"])
def test_a_bad_file_is_named_with_its_fault(tmp_path, command):
    (tmp_path / "mine.toml").write_text(Maze.load("standard").dumps().replace("white", "whyte"))
    answer = sorrybox(f"maze {command} {tmp_path / 'mine.toml'}")
    assert (answer.exit_code, answer.stdout) == (2, "")
    assert "mine.toml: unknown key 'whyte'; did you mean 'white'?" in answer.stderr


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("check labirynth", "did you mean 'labyrinth'?"),
        ("check pocket --maze standard", "--maze"),
        ("check pocket --games 0", "--games"),
        ("new --size 9", "--size"),
    ],
)
def test_bad_arguments_exit_with_2(command, words):
    answer = sorrybox(f"maze {command}")
    assert answer.exit_code == 2
    assert words in answer.stderr


def test_new_prints_the_same_maze_for_a_seed_and_another_for_the_next(monkeypatch):
    monkeypatch.setitem(new_maze._BUDGETS, 6, 20_000)
    one, again, other = (sorrybox(f"maze new --seed {seed}").stdout for seed in (-3, -3, 3))
    assert one == again
    assert one.startswith("# Made by: sorrybox maze new --size 6 --seed -3\n")
    assert Maze.parse(one) != Maze.parse(other)


def test_balance_prints_the_maze_and_tells_the_moves_apart_from_it(saved, monkeypatch):
    monkeypatch.setattr(balance, "_HEATS", ((4, 200), (1, 800)))
    monkeypatch.setattr(balance, "GAMES", 1000)
    monkeypatch.setattr(balance, "MOST_MOVES", 2)
    answer = sorrybox(f"maze balance {saved(BLUE_BARRICADED)} --seed 1")
    assert "a3-a4" not in Maze.parse(answer.stdout).to_data()["white"]
    assert "  a3-a4 to " in answer.stderr
    assert "Confirmed on 1,000 fresh games." in answer.stderr


@pytest.fixture
def made_up_reader(tmp_path, monkeypatch):
    monkeypatch.setenv("SORRYBOX_LOCALES", str(tmp_path))
    write_made_up_language(tmp_path)


def test_reports_are_in_the_readers_language(saved, made_up_reader, monkeypatch):
    monkeypatch.setattr(balance, "_HEATS", ((2, 100),))
    monkeypatch.setattr(balance, "GAMES", 400)
    file = saved(RED_SHUT_IN | {"name": ""})
    run = partial(sorrybox, language=LANGUAGE)
    shown = run(f"maze check {file} --games 50").stdout + run(f"maze show {file}").stdout
    shown += run(f"maze balance {file} --seed 1").stderr
    assert "%" in shown
    assert re.findall("[A-Za-z]{2,}", shown) == []


def test_json_is_in_english_for_every_reader(saved, made_up_reader, monkeypatch):
    monkeypatch.setattr(balance, "GAMES", 100)
    found = json.loads(
        sorrybox(f"maze check {saved(RED_SHUT_IN)} --games 8 --json", language=LANGUAGE).stdout
    )
    assert list(found)[-3:] == ["warnings", "rating", "verdict"]
    assert found["verdict"] == "Can't tell yet: the bots need to play it some more."
    assert found["warnings"][0].endswith("so it must move a wall or roll IGNORE WALLS")
    found = json.loads(
        sorrybox(f"maze balance {saved(GREEN_NEXT_DOOR)} --seed 1 --json", language=LANGUAGE).stdout
    )
    assert found["summary"] == "This maze has no white walls to move."
    assert found["advice"][0] == "The maze is still not fair."
    assert found["before"]["verdict"] == found["after"]["verdict"]
    assert found["after"]["verdict"].startswith("Not fair: green wins")


def test_a_rematch_in_the_leftover_maze_is_offered_with_its_verdict(tmp_path):
    game = UBuild(colors=["green", "red"], maze=GREEN_NEXT_DOOR | {"white": ["e1-e2"]}, blue_die=[4])
    moves = [f"move green {move}" for move in ("large sorry", "small1 home", "small2 home")]
    Record(game, ["roll 4 wall", "wall e1-e2 e2-e3", *moves]).save(tmp_path / "game.toml")
    shown = sorrybox(f"play --resume {tmp_path / 'game.toml'}", "move green large home").stdout
    assert shown.index("The leftover maze. Not fair: green wins") < shown.index("Play again?")


def test_sheet_is_an_svg_document():
    page = ElementTree.fromstring(sorrybox("maze sheet Fortress").stdout_bytes)
    assert page.find("{*}title").text == "Fortress"


def test_every_name_on_the_shelf_can_be_played():
    names = [line.split()[0] for line in sorrybox("maze shelf").stdout.splitlines()]
    assert sorted(names) == sorted(json.loads(sorrybox("maze shelf --json").stdout))
    for name in names:
        assert json.loads(sorrybox(f"simulate ubuild --maze {name} --games 4 --json").stdout)["capped"] == 0
