import re
import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(example, *arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [example, *arguments])
    runpy.run_path(str(ROOT / "examples" / example), run_name="__main__")
    return capsys.readouterr().out


def test_mcts_plays_a_whole_game_against_our_bot(monkeypatch, capsys):
    told = run("mcts_against_bot.py", "--games=1", "--simulations=10", monkeypatch=monkeypatch, capsys=capsys)
    assert f"MCTS won {int('Red wins!' in told)} of 1 against easy." in told
    assert "wins!" in told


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
