"""Walls, the Claw, IGNORE WALLS and the leftover maze, in the standard maze."""

import pytest

from sorrybox import UBuild
from tests.games.mazes import open_maze
from tests.games.scenes import ends, play, refused

OPENING = ("roll 1 claw; move red large b1; end", "roll 1 claw; move yellow large e6; end")


def test_wall_moves_one_white_wall_to_another_empty_slot():
    state = play(UBuild(), "roll 1 wall")
    assert sum(action.startswith("wall") for action in state.legal_actions()) == 12 * (60 - 4 - 12 - 12)
    assert "another slot" in refused(state, "wall a2-a3 a2-a3")
    assert "already holds a wall" in refused(state, "wall a2-a3 b2-c2")
    assert "already holds a wall" in refused(state, "wall a2-a3 a1-b1")
    after = state.apply("wall a2-a3 e5-f5")
    assert set(after.view()["white"]) ^ set(state.view()["white"]) == {"a2-a3", "e5-f5"}
    assert "already been played" in refused(after, "wall e5-f5 a2-a3")


def test_colored_walls_never_move():
    assert "only white walls" in refused(play(UBuild(), "roll 1 wall"), "wall a1-b1 e5-f5")


@pytest.mark.parametrize("slot", ["c3-d3", "f1-g1", "a6-a7"])
def test_the_rim_and_the_inside_of_sorry_have_no_slots(slot):
    assert "not a slot" in refused(play(UBuild(), "roll 1 wall"), f"wall a2-a3 {slot}")


def test_walling_a_pawn_in_completely_is_allowed():
    state = play(
        UBuild(maze=open_maze("a3-a4", "a3-b3", "e1-e2")), "roll 6 claw; move red large a2; end", OPENING[1]
    )
    state = play(
        state, "roll 1 ignore; move red large a3; end", "roll 1 wall; wall e1-e2 a2-a3; end", "roll 6 claw"
    )
    assert ends(state, "red large") == set()


def test_red_die_does_only_what_it_shows():
    assert "shows CLAW, not WALL" in refused(play(UBuild(), "roll 1 claw"), "wall a2-a3 e5-f5")
    assert "shows IGNORE WALLS, not CLAW" in refused(play(UBuild(), "roll 1 ignore"), "claw yellow sorry")


def test_red_die_comes_before_all_moves_or_after_them_never_between():
    state = play(UBuild(), "roll 6 ignore; move red large sorry; end", OPENING[1], "roll 4 wall")
    assert ends(play(state, "wall a2-a3 e5-f5; move red small1 e4"), "red small2")
    between = play(state, "move red small1 e4; wall a2-a3 e5-f5")
    assert "ends the turn's moving" in refused(between, "move red small2 d5")


def test_claw_names_an_opponents_large_pawn_and_a_target_it_is_not_on():
    state = play(UBuild(), "roll 1 claw")
    assert [action for action in state.legal_actions() if "claw" in action] == ["claw yellow sorry"]
    assert "your own" in refused(state, "claw red sorry")
    assert "already there" in refused(state, "claw yellow home")
    assert "nobody plays blue" in refused(state, "claw blue sorry")


def test_claw_gets_one_attempt_which_is_held_or_dropped():
    state = play(UBuild(), *OPENING, "roll 1 claw; claw yellow home")
    assert (state.player, state.chance_outcomes()) == (0, {"held": 0.75, "dropped": 0.25})
    assert "attempt comes first" in refused(state, "end")
    assert state.apply("held").view()["pawns"]["yellow"]["large"] == "home"
    assert state.apply("dropped").view()["pawns"]["yellow"]["large"] == "e6"
    assert "already been played" in refused(state.apply("dropped"), "claw yellow home")


@pytest.mark.parametrize(("chance", "sure", "never"), [(0, "dropped", "held"), (1, "held", "dropped")])
def test_claw_odds_are_data(chance, sure, never):
    state = play(UBuild(claw_chance=chance), "roll 1 claw; claw yellow sorry")
    assert state.chance_outcomes() == {sure: 1}
    assert "never" in refused(state, never)


def test_a_pawn_clawed_to_sorry_tags():
    assert play(UBuild(), "roll 1 claw; claw yellow sorry; held").view()["tagged"] == ["yellow"]


def test_a_player_can_win_through_an_opponents_claw():
    state = play(UBuild(blue_die=[1, 12]), "roll 12 ignore; move red large sorry; move red small1 home; end")
    state = play(
        state, OPENING[1], "roll 12 ignore; move red small2 home; end", "roll 1 claw; claw red home; held"
    )
    assert state.winner == 0


def test_two_sets_claw_takes_neither_of_your_own():
    state = play(UBuild(two_sets=True), "roll 1 claw")
    assert {a for a in state.legal_actions() if "claw" in a} == {"claw blue sorry", "claw green sorry"}


def test_ignore_walls_covers_every_move_of_the_turn_and_no_later_one():
    state = play(UBuild(), "roll 6 ignore; move red large sorry; move red small1 b4; move red small2 e3; end")
    assert "a4" not in ends(play(state, OPENING[1], "roll 1 claw"), "red small1")


def test_barricades_stack_two_high_at_most_on_white_or_colored_walls():
    state = play(
        UBuild(barricades=True), "roll 1 wall; wall a2-a3 b2-c2; move red large b1; end", "roll 1 wall"
    )
    assert state.view()["white"].count("b2-c2") == 2
    assert "two walls high" in refused(state, "wall a4-b4 b2-c2")
    assert state.apply("wall b2-c2 a1-b1").view()["white"].count("b2-c2") == 1


def test_only_ignore_walls_crosses_a_barricade_even_on_your_own_wall():
    state = play(UBuild(barricades=True), "roll 1 wall; move red large b1; wall a2-a3 a1-b1; end", OPENING[1])
    assert "home" not in ends(play(state, "roll 1 claw"), "red large")
    assert "home" in ends(play(state, "roll 1 ignore"), "red large")


def test_a_mazes_own_barricades_come_down_but_are_not_built_without_the_option():
    state = play(UBuild(maze=open_maze("b2-c2", "b2-c2", "e1-e2")), "roll 1 wall")
    assert "wall b2-c2 a2-a3" in state.legal_actions()
    assert "barricades" in refused(state, "wall b2-c2 e1-e2")


def test_the_leftover_maze_keeps_the_final_walls_barricades_included():
    state = play(UBuild(barricades=True), "roll 1 wall; wall a2-a3 b2-c2")
    assert UBuild(maze=state.maze).start().view()["white"] == state.view()["white"]
    assert state.maze != UBuild().maze == UBuild().start().maze


def test_a_red_die_with_neither_wall_nor_ignore_needs_open_routes_for_the_colors_in_play():
    maze = open_maze("a5-a6", "a6-b6")
    assert UBuild(maze=maze, red_die=["claw"]).players == 2
    with pytest.raises(ValueError, match="close it for blue"):
        UBuild(3, maze=maze, red_die=["claw"])
