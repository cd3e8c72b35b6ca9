import os
import subprocess
import sys

from sorrybox import Shakin, UBuild
from sorrybox.bots.expert import appraisal
from sorrybox.games.ubuild import turn
from sorrybox.support.kernel_cache import fingerprint
from sorrybox.tournaments import playouts
from sorrybox.tournaments.match import Match
from sorrybox.workshop import trial_games
from tests.games.mazes import standard

# Red's Home is h8, whose bit is the sign bit of a word.
CORNER = standard(size=8, red={"home": "h8", "walls": ["h7-h8", "d4-e4", "d4-d5"]})


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_change_in_a_callees_file_changes_the_cache_key(tmp_path):
    def key(version, **changed):
        files = {
            "top": "from sorrybox import (\n    middle,\n)",
            "middle": "from sorrybox.leaf import N",
            "leaf": "N = 1",
            "other": "",
            "__init__": "",
        }
        (tmp_path / version / "sorrybox").mkdir(parents=True)
        for name, source in (files | changed).items():
            (tmp_path / version / "sorrybox" / f"{name}.py").write_text(source)
        return fingerprint("sorrybox.top", tmp_path / version)

    assert key("first") == key("unrelated", other="M = 2") != key("callee", leaf="N = 2")


def test_without_the_compiler_the_same_games_are_played():
    games = f"[Shakin(3), UBuild(3, maze={CORNER}, barricades=True)]"
    code = (
        "from sorrybox import Shakin, UBuild; from sorrybox.tournaments.match import Match;"
        f"print([Match(game, ('normal', 'easy', 'random'), 4).play(0, 2).tolist() for game in {games}])"
    )
    games = [Shakin(3), UBuild(3, maze=CORNER, barricades=True)]
    compiled = [Match(game, ("normal", "easy", "random"), 4).play(0, 2).tolist() for game in games]
    assert python(code, NUMBA_DISABLE_JIT="1") == str(compiled)


def test_without_the_compiler_the_expert_gives_the_same_bits():
    state = f"UBuild(maze={CORNER}, blue_die=[2], red_die=['claw', 'ignore']).start()"
    code = (
        f"from sorrybox import UBuild; from sorrybox.bots.expert.player import judge_of; state = {state};"
        "\nwith judge_of(state.game) as judge: print(judge.worth(state).tolist())"
    )
    assert python(code, NUMBA_DISABLE_JIT="1") == python(code)


def test_the_cache_is_filled_once_and_a_damaged_or_unusable_one_only_costs_a_compile(tmp_path):
    code = (
        "from sorrybox.support.kernels import when_compiling; when_compiling(lambda: print('compiling'));"
        "from sorrybox.games.shakin.rules import showing; print(showing(3, 0))"
    )
    assert python(code, SORRYBOX_CACHE=str(tmp_path)) == "compiling\n3"
    assert python(code, SORRYBOX_CACHE=str(tmp_path)) == "3"
    (stored,) = tmp_path.rglob("*.nbc")
    sound = stored.read_bytes()
    for damaged in (sound[:100], sound[:500] + bytes(4096) + sound[4596:]):
        stored.write_bytes(damaged)
        assert python(code, SORRYBOX_CACHE=str(tmp_path)) == "compiling\n3"
    assert python(code, SORRYBOX_CACHE=str(tmp_path), NUMBA_CPU_NAME="generic") == "compiling\n3"
    assert python(code, SORRYBOX_CACHE=str(tmp_path)) == "3"
    assert python(code, SORRYBOX_CACHE=str(stored)) == "compiling\n3"


def test_only_kernels_that_can_run_long_give_up_the_gil():
    long, brief = [playouts.play_ubuild, trial_games.play_trials, appraisal.appraise], [turn.play_if_legal]
    assert [each.targetoptions["nogil"] for each in (*long, *brief)] == [True, True, True, False]
