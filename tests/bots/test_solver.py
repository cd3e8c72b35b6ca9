"""The Shakin' table: against known figures, its own equations, and the game's public rules."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sorrybox import Shakin, bot, win_chances
from sorrybox.bots.expert import shakin_solver
from sorrybox.bots.expert.array_files import read_arrays
from sorrybox.bots.expert.shakin_table import TABLE_FILE, read_table, takes, write_table
from sorrybox.bots.expert.training import __main__ as training
from sorrybox.games.phases import Phase
from sorrybox.games.shakin.game import ShakinState
from tests.bots.games import played

ROUNDING = 1e-7  # the table holds 32-bit floats
REGRET = {2: ROUNDING, 3: ROUNDING, 4: 3e-4}


@pytest.mark.parametrize(
    ("players", "known", "within"),
    [
        (2, (0.491138, 0.508862), 1e-6),
        (3, (0.320198, 0.333280, 0.346522), 1e-6),
        (4, (0.2351, 0.2464, 0.2553, 0.2632), 1e-4),
    ],
)
def test_starting_chances_match_an_independent_solver(players, known, within):
    assert win_chances(Shakin(players).start()) == pytest.approx(known, abs=within)


@pytest.mark.parametrize(("players", "positions"), [(2, 96), (3, 2704), (4, 80896)])
def test_every_position_meets_its_equation(players, positions):
    equations, solution = shakin_solver.equations(players), read_table()[players]
    assert len(solution.keys) == positions
    assert np.array_equal(solution.keys, equations.keys)
    found = shakin_solver.check(equations, solution)
    assert found.residual < ROUNDING
    assert found.regret < REGRET[players]
    assert (found.mixed > 0) == (players == 4)


def test_the_check_notices_a_wrong_chance_and_a_wrong_victim():
    equations, solution = shakin_solver.equations(3), read_table()[3]
    chances = solution.chances.copy()
    chances[1000, 0] += 1e-4
    assert shakin_solver.check(equations, replace(solution, chances=chances)).residual > 5e-5
    evenly = (equations.robbed >= 0) / 2
    assert shakin_solver.check(equations, replace(solution, victims=evenly)).regret > 0.01


def test_solving_again_gives_the_shipped_table(tmp_path):
    solved = {players: shakin_solver.solve(shakin_solver.equations(players)) for players in (2, 3)}
    write_table(tmp_path / "table.npz", solved)
    shipped = read_arrays(TABLE_FILE)
    for name, array in read_arrays(tmp_path / "table.npz").items():
        assert array == pytest.approx(shipped[name], abs=ROUNDING)
    assert TABLE_FILE.stat().st_size < 2_000_000


def test_an_archive_of_another_format_is_refused(tmp_path):
    np.savez(tmp_path / "later.npz", format=2)
    with pytest.raises(ValueError, match=r"later\.npz: format 2"):
        read_arrays(tmp_path / "later.npz")


@pytest.mark.parametrize("colors", ["green red", "yellow red blue", "blue green yellow red"])
def test_chances_follow_from_the_public_rules_in_any_seat_and_colour(colors):
    game = Shakin(colors=colors.split())
    states = [state for seed in range(3) for state in played(game, "random", seed=seed).states()]
    assert {state.phase for state in states} == {Phase.ROLL, Phase.TAKE, Phase.OVER}
    for state in states:
        chances, outcomes = win_chances(state), state.chance_outcomes()
        assert sum(chances) == pytest.approx(1, abs=1e-12)
        if state.is_over:
            assert chances[state.winner] == 1
        elif not state.is_chance:
            best = max(win_chances(state.apply(take))[state.player] for take in state.legal_actions())
            chosen = win_chances(state.apply(bot("expert", seed=1).choose(state)))[state.player]
            assert [chances[state.player], chosen] == pytest.approx([best] * 2, abs=REGRET[game.players])
        elif len(outcomes) < 120:
            mean = sum(odds * np.array(win_chances(state.apply(roll))) for roll, odds in outcomes.items())
            assert chances == pytest.approx(mean, abs=ROUNDING)


def test_expert_mixes_its_victims_where_the_solution_does():
    game = Shakin(4)
    most_even = np.sort(read_table()[4].victims)[:, -2].argmax()
    position = shakin_solver.all_positions(game.board)[most_even]
    position["phase"], position["winner"] = Phase.TAKE, game.start().position["winner"]
    state = ShakinState(game, position.tobytes())
    expert = bot("expert", seed=1)
    seen = Counter(expert.choose(state) for _ in range(1000))
    assert len(seen) > 1
    assert {take: times / 1000 for take, times in seen.items()} == pytest.approx(takes(state), abs=0.05)


@pytest.mark.parametrize("out", [".", "no/such/folder.npz"])
@pytest.mark.parametrize("main", [shakin_solver.main, training.main])
def test_the_solver_and_the_training_refuse_a_file_before_they_begin(main, out, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["expert", "--out", out])
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # or the training would leave it set
    with pytest.raises(SystemExit):
        main()
    assert f"--out: can't write {Path(out)}" in capsys.readouterr().err


def test_win_chances_wants_a_state():
    with pytest.raises(TypeError, match=r"game\.start\(\)"):
        win_chances(Shakin())
