import re
import runpy
import sys
from pathlib import Path

import numpy as np

from sorrybox import UBuild
from sorrybox.envs import openspiel

ROOT = Path(__file__).parents[2]


def run(example, *arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [example, *arguments])
    runpy.run_path(str(ROOT / "examples" / example), run_name="__main__")
    return capsys.readouterr().out


def test_mcts_plays_a_whole_game_against_our_bot(monkeypatch, capsys):
    told = run("mcts_against_bot.py", "--games=1", "--simulations=10", monkeypatch=monkeypatch, capsys=capsys)
    assert f"MCTS won {int('Red wins!' in told)} of 1 against easy." in told
    assert "wins!" in told


def test_mcts_tells_one_lift_from_another():
    rollouts = runpy.run_path(str(ROOT / "examples" / "mcts_against_bot.py"))["Rollouts"]
    state = openspiel.load(UBuild()).new_initial_state(UBuild().start().apply("roll 3 wall"))
    lifts = [action for action in state.legal_actions() if state.action_to_string(action).startswith("lift")]
    # With the same dice each time, so that only the wall differs.
    values = {rollouts(32, np.random.RandomState(1)).evaluate(state.child(lift))[0] for lift in lifts}
    assert len(values) > 2


def test_the_ubuild_learner_goes_from_no_wins_to_some(monkeypatch, capsys):
    told = run("learn_ubuild.py", "--updates=300", "--games=100", monkeypatch=monkeypatch, capsys=capsys)
    before, after = map(int, re.findall(r"it won (\d+) of 100 ", told))
    assert before < 3 and after > 20


def test_the_learners_values_approach_the_exact_ones(monkeypatch, capsys):
    told = run("learn_shakin.py", monkeypatch=monkeypatch, capsys=capsys)
    errors = [float(line.split()[-1]) for line in told.splitlines()[1:]]
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] < 0.005 < errors[0]


def test_the_python_in_the_research_page_runs():
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "research.md").read_text(encoding="utf-8"), re.DOTALL
    )
    assert blocks
    for block in blocks:
        exec(block, {})
