import os
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sorrybox import Maze, Record, Shakin, UBuild
from sorrybox.games.ubuild.squares import slot_name
from sorrybox.records.dice import throw
from tests.cli.running import sorrybox
from tests.games.mazes import standard
from tests.tables.devices import QUICK_WIN, TINY_MAZE, WINNING_MOVES

FRIENDS = "play ubuild --seats human,human --save game.toml --blue-die 3"
# Whichever prompt comes, one of these answers it, and none says no to another game.
ROLL_AND_REMATCH = ["roll", "take yellow", "yes"] * 100


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(path="game.toml"):
    return list(Record.load(path).actions)


@pytest.mark.parametrize(
    "game", ["shakin --seats human,easy,normal", "ubuild --seats human,normal --two-sets --fast --barricades"]
)
def test_a_whole_game_is_played_by_numbers_and_repeats_with_its_seed(game):
    for file in ("one.toml", "two.toml"):
        done = sorrybox(f"play {game} --seed 5 --save {file}", *["1"] * 600)
        assert (done.exit_code, "wins!" in done.stdout) == (0, True)
    assert Record.load("one.toml").states()[-1].is_over
    assert saved("one.toml") == saved("two.toml")


def hashes(shown):
    return re.findall(r"\b[0-9a-f]{64}\b", shown)


def test_the_hash_comes_before_the_first_roll_and_replay_verifies_each_finished_game():
    shown = sorrybox("play shakin --seats human,easy --save game.toml", *ROLL_AND_REMATCH).stdout
    first, second, *_ = hashes(shown)
    assert shown.index(first) < shown.index("Red> ")
    assert "sorrybox replay game.toml" in shown
    assert hashes(sorrybox("replay game.toml").stdout) == [first] != [second]


def test_an_unfinished_record_holds_no_seed_and_resuming_never_uses_a_known_one():
    assert hashes(sorrybox(FRIENDS).stdout)
    assert not hashes(Path("game.toml").read_text())
    seed, start = "5e" * 32, Shakin().start()
    Record(start.game, [throw(seed, 0, start)], dice_seed=seed).save("known.toml")
    assert not hashes(sorrybox("play --resume known.toml --save copy.toml --seats easy,easy").stdout)
    finished = Record.load("copy.toml")
    assert (finished.states()[-1].is_over, finished.dice_seed) == (True, None)


def test_a_finished_game_keeps_its_seed_when_it_is_resumed():
    sorrybox("play shakin --seats easy,easy --save game.toml")
    sorrybox("play --resume game.toml --seed 3 --save copy.toml")
    assert Record.load("copy.toml").dice_seed == Record.load("game.toml").dice_seed is not None


def test_without_arguments_it_asks_what_it_needs():
    answers = ["ubuild", "y", "standard", "y", "n", "n", "9", "three", "", "Zoë", "person", "", "easy"]
    assert sorrybox("play --save game.toml", *answers).exit_code == 0
    record = Record.load("game.toml")
    assert record.game == UBuild(3, barricades=True)
    assert (record.names, record.seats) == (("Zoë", "Blue", "Yellow bot"), ("human", "human", "easy"))


@pytest.mark.parametrize(
    "typed",
    [
        ["wall", "c2-b2", "e5 e6", "c2"],
        ["WALL b2\u2013c2 e5-e6", "move red large c2"],
        ["wall b2-c2", "e5-e6", "R c2"],
    ],
)
def test_walls_are_picked_in_two_steps_or_typed_whole(typed):
    sorrybox(f"{FRIENDS} --red-die wall", *typed)
    assert saved() == ["roll 3 wall", "wall b2-c2 e5-e6", "move red large c2"]


def test_a_refusal_names_its_rule_and_the_turn_goes_on():
    done = sorrybox(
        f"{FRIENDS} --red-die claw --blue-die 1", "end", "a2", "roll 3 claw", "99", "0", "help", "b1"
    )
    for said in ("must leave Home", "over its own wall", "already rolled", "Type a number", "undo"):
        assert said in done.stdout
    assert saved() == ["roll 1 claw", "move red large b1"]


def test_a_person_cannot_choose_their_roll():
    sorrybox("play shakin --seats human,human --save game.toml", "roll RRRR blank")
    assert saved() == []


def test_undo_goes_back_one_action_at_a_time_to_the_last_roll_and_no_further():
    played = (f"{FRIENDS} --red-die wall", "wall a2-a3 e5-f5", "b1", "undo")
    sorrybox(*played)
    assert saved() == ["roll 3 wall", "wall a2-a3 e5-f5"]
    done = sorrybox(*played, "undo", "undo")
    assert (saved(), done.stdout.count("nothing to undo")) == (["roll 3 wall"], 1)


def test_undo_never_crosses_a_claw_attempt():
    sorrybox(f"{FRIENDS} --red-die claw --claw-chance 0", "claw yellow sorry", "b1", "undo", "undo")
    assert saved() == ["roll 3 claw", "claw yellow sorry", "dropped"]


def test_leaving_says_how_to_resume_and_the_game_goes_on_with_its_bots():
    left = sorrybox("play ubuild --seats human,easy --blue-die 3 --red-die ignore", "b1", "quit")
    (command,) = re.findall(r"^sorrybox (play --resume .*)", left.stdout, re.MULTILINE)
    assert "Yellow bot rolls 3 and IGNORE WALLS; moves the large pawn" in sorrybox(command, "end").stdout
    assert saved(command.split()[-1])[:3] == ["roll 3 ignore", "move red large b1", "end"]


def test_saving_never_loses_what_a_file_held():
    Path("game.toml").write_text("last week's game")
    done = sorrybox(FRIENDS, "save nowhere/game.toml", "save other.toml")
    assert Path("game-2.toml").read_text() == "last week's game"
    assert "nowhere/game.toml: can't be written" in done.stdout
    assert saved("other.toml") == saved()


def test_a_rematch_in_the_leftover_maze_keeps_the_finished_game():
    turns = (
        "roll 12 ignore; move red large sorry; move red small1 home; end;"
        "roll 12 wall; wall a2-a3 e5-f5; move yellow large e6; end; roll 12 ignore; move red small2 home"
    )
    Record(UBuild(blue_die=[12]), turns.split(";")).save("game.toml")
    sorrybox("play --resume game.toml", "move red large home", "leftover")
    end = Record.load("game.toml").states()[-1]
    assert (end.winner, Record.load("game-2.toml").game.maze) == (0, end.maze)


def test_a_leftover_maze_that_could_never_be_finished_is_not_offered():
    # One gap is left, and a wall from the top of the stack fills it for good.
    plan = Maze.from_data(TINY_MAZE).plan
    gap, *white = sorted(map(slot_name, plan.slots().difference(*plan.walls)))
    game = UBuild(**QUICK_WIN | {"maze": TINY_MAZE | {"white": [*white, "c1-d1"]}})
    Record(game).save("game.toml")
    shown = sorrybox("play --resume game.toml", f"wall c1-d1 {gap}", *WINNING_MOVES).stdout
    assert "The leftover maze. White walls close every route" in shown
    assert re.findall(r"\[\d\]", shown.partition("The leftover maze.")[2]) == ["[1]", "[2]", "[3]"]


def test_rematches_take_the_next_free_number_and_the_next_seed():
    sorrybox("play shakin --seats human,easy --seed 5 --save game.toml", *ROLL_AND_REMATCH)
    sorrybox("play shakin --seats human,easy --seed 7 --save third.toml", *ROLL_AND_REMATCH)
    assert saved("game-3.toml") == saved("third.toml") != saved("game-2.toml")


def test_the_largest_game_fits_80_by_24():
    UBuild(maze=standard(size=8)).maze.save("big.toml")
    seats = f"--seats human,human,human,human --names {'W' * 40},B,C,D"
    shown = sorrybox(f"play ubuild {seats} --maze big.toml --red-die wall --blue-die 12", "wall", "1").stdout
    for screen in shown.split("  ┌")[1:]:
        lines = screen.partition("Saved")[0].rstrip().splitlines()
        assert max(map(len, lines)) <= 80
        assert len(lines) <= 24


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("chess --seats human,easy", "game: 'chess' is unknown"),
        ("shakin --seats human,norml", "did you mean 'normal'"),
        ("shakin --seats human", "2 to 4 seats"),
        ("shakin --seats human,easy --fast", "--fast is not an option of Shakin' Sorry!"),
        ("shakin --seats human,easy --players 3", "3 players, but 2 seats"),
        ("ubuild --seats human,easy --blue-die 1,x", "--blue-die: expected numbers"),
        ("ubuild --seats human,easy --maze lost.toml", "lost.toml: can't be read"),
        ("ubuild --seats human,easy --save .", "can't be written"),
        ("--resume lost.toml", "lost.toml: can't be read"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(flags, cause):
    done = sorrybox(f"play {flags}")
    assert (done.exit_code, cause in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_in_a_real_terminal_ctrl_c_leaves_cleanly_and_no_color_is_honoured(no_color):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "sorrybox", "play", "shakin", "--seats", "human,easy"]
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}

    def read_until(text, shown=b""):
        while text not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        return shown

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    game = subprocess.Popen(command, env=environment, **streams)
    os.close(theirs)
    try:
        shown = read_until(b"Red> ")
        time.sleep(0.2)  # Readline misses a signal that comes between its prompt and its wait.
        game.send_signal(signal.SIGINT)
        shown = read_until(b"sorrybox play --resume", shown)
        assert game.wait(30) == 0
    finally:
        game.kill()
        os.close(ours)
    assert b"Traceback" not in shown
    assert bool(re.search(rb"\x1b\[[0-9;]*m", shown)) == (not no_color)
