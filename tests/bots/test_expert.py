"""The U-Build expert: legal everywhere, repeatable, thorough in its search, and stronger than `normal`."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from sorrybox import UBuild, bot, win_chances
from sorrybox.bots.expert import player
from sorrybox.bots.expert.network import shipped_weights
from sorrybox.bots.expert.training.curriculum import draw_game
from sorrybox.bots.expert.ubuild_judge import UBuildJudge
from sorrybox.games.base import after
from sorrybox.games.phases import Phase
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate
from tests.bots.games import RED_RUN, decisions, every_ending, played
from tests.games.scenes import play
from tests.tables.devices import TINY_MAZE

# Red has tagged, and all three of its pawns are on the SORRY! space, two steps from Home.
TAGGED = ("roll 2 wall; move red large sorry; end", "roll 2 wall; move yellow large c4; end")


def tiny(**options):
    return UBuild(maze=TINY_MAZE, **options)


def turn_by_new_bots(state):
    """As at a table, where each action is asked of a bot that remembers nothing."""
    while state.phase == Phase.PLAY:
        state = state.apply(bot("expert").choose(state))
    return state


@pytest.mark.parametrize("seed", range(12))
def test_expert_takes_over_any_decision_of_any_game(seed):
    game = draw_game(random.Random(f"test {seed}"))
    for state in decisions(played(game, "random", "normal", seed=seed, max_turns=24))[::3]:
        assert bot("expert").choose(state) in state.legal_actions()
        chances = win_chances(state)
        assert len(chances) == game.players
        assert min(chances) >= 0
        assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize(
    "options",
    [
        {"red_die": ["wall"], "barricades": True},
        {"red_die": ["ignore"], "blue_die": [1]},
        {"red_die": ["claw"], "claw_chance": 0},
        {"two_sets": True, "fast": True, "barricades": True, "blue_die": [12]},
    ],
)
def test_expert_finishes_and_wins_with_unusual_dice(options):
    assert played(UBuild(**options), "expert", "random").states()[-1].winner == 0


def test_expert_digs_out_through_lines_of_barricades():
    ring = ["b1-c1", "b1-b2", "a1-a2"]
    maze = UBuild().maze.to_data() | {"white": [*ring, *ring, "c1-d1", "c1-c2", "b2-c2", "b2-b3", "a2-a3"]}
    assert played(UBuild(maze=maze, red_die=["wall"]), "expert", "random").states()[-1].winner == 0


def test_a_seed_gives_the_same_game_whatever_the_thread_did_before():
    game = UBuild(players=3)
    alone = [played(game, "expert", seed=seed, max_turns=12) for seed in (1, 2)]
    with ThreadPoolExecutor(2) as threads:
        together = list(
            threads.map(lambda seed: played(game, "expert", seed=seed, max_turns=12), (1, 2, 2, 1))
        )
    assert together == [*alone, *alone[::-1]]
    assert alone[0] != alone[1]


def test_expert_splits_the_pips_to_win():
    assert turn_by_new_bots(play(tiny(), *TAGGED, "roll 6 claw")).winner == 0


def test_expert_lifts_a_wall_first_when_that_wins():
    maze = TINY_MAZE | {"white": ["b1-b2"]}
    state = play(UBuild(maze=maze, blue_die=[8]), "roll 8 wall")
    assert bot("expert").choose(state).startswith("wall b1-b2")
    assert turn_by_new_bots(state).winner == 0


def test_expert_claws_a_rival_about_to_win_and_never_claws_one_home():
    nearly = f"roll 12 wall; {RED_RUN}; move red large b1; end"
    state = turn_by_new_bots(play(tiny(blue_die=[1, 12]), nearly, "roll 1 claw"))
    assert state.view()["claw"] == {"color": "red", "to": "sorry"}


def test_a_grip_is_worth_the_mean_of_its_outcomes():
    state = play(tiny(), *TAGGED, "roll 1 claw; claw yellow home")
    held, dropped = (win_chances(state.apply(grip))[0] for grip in ("held", "dropped"))
    assert held != dropped
    assert win_chances(state)[0] == pytest.approx(0.75 * held + 0.25 * dropped)


@pytest.mark.parametrize("options", [{}, {"fast": True}, {"two_sets": True}])
def test_the_search_comes_close_to_the_best_of_all_turns(options):
    game = UBuild(blue_die=[1, 2, 3], red_die=["wall", "ignore", "ignore"], **options)
    judge = UBuildJudge(game, shipped_weights(), contenders=1)
    judge.searcher.doubt = 0  # so that the score is the chance, even with these dice
    rolled = [step.after for step in played(game, "normal").steps() if step.before.phase == Phase.ROLL]
    walls = [state for state in rolled if state.view()["roll"] == {"blue": 1, "red": "wall"}][2:3]
    for state in walls + [state for state in rolled if state.view()["roll"]["red"] == "ignore"][4:10]:
        best = max(judge.chances(end)[state.player] for end in every_ending(state))
        assert judge.chances(after(state, judge.best_line(state)))[state.player] > best - 0.01


def test_looking_over_the_next_roll_changes_some_turns_for_the_better():
    game = UBuild()
    hasty, careful = UBuildJudge(game, shipped_weights(), contenders=1), UBuildJudge(game, shipped_weights())
    gains = []
    for state in decisions(played(game, "normal")) + decisions(played(game, "normal", seed=2)):
        ends = [after(state, judge.best_line(state)) for judge in (hasty, careful)]
        if ends[0] != ends[1]:
            gains.append(careful.worth(ends[1])[state.player] - careful.worth(ends[0])[state.player])
    assert sum(gains) > 0.02
    assert min(gains) > -0.005


def test_expert_beats_normal_even_without_its_look_over_the_next_roll(monkeypatch):
    judge = UBuildJudge(UBuild(), shipped_weights(), contenders=1)
    monkeypatch.setattr(player, "judge_of", lambda _: nullcontext(judge))
    tally = simulate(Match(UBuild(), ("expert", "normal"), seed=5, rotate=True), 200)
    assert tally.wins[0] > 0.55 * tally.games
