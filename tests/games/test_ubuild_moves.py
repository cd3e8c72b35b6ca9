"""The blue die. Scenes are set in the standard maze without its white walls, with a die of 1 to 12."""

import pytest

from sorrybox import Maze, UBuild
from sorrybox.games.ubuild.layout import LARGE
from sorrybox.games.ubuild.rules import pips_left
from tests.games.mazes import open_maze, standard
from tests.games.scenes import ends, play, refused

YELLOW_OUT = "roll 1 claw; move yellow large e6; end"
PASS = "roll 1 claw; end"


def unspent(state):
    return pips_left(state.game.board, state.position, LARGE)


def game(*white, **options):
    return UBuild(maze=open_maze(*white), blue_die=range(1, 13), **options)


def red_at(square, *white, **options):
    """Red, untagged, is about to roll its second turn; yellow stands on e6."""
    return play(game(*white, **options), f"roll 12 ignore; move red large {square}; end", YELLOW_OUT)


def tagged(**options):
    """Red's three pawns are on the SORRY! space, and red is about to roll."""
    return red_at("sorry", **options)


def test_large_pawns_start_home_and_small_ones_on_sorry():
    pawns = {"large": "home", "small1": "sorry", "small2": "sorry"}
    assert UBuild().start().view()["pawns"] == {"red": pawns, "yellow": pawns}


def test_the_dice_are_data():
    usual = UBuild().start().chance_outcomes()
    assert (len(usual), usual["roll 6 wall"], usual["roll 1 ignore"]) == (18, 3 / 36, 1 / 36)
    state = UBuild(blue_die=[2, 2, 9], red_die=["ignore"]).start()
    assert state.chance_outcomes() == {"roll 2 ignore": 2 / 3, "roll 9 ignore": 1 / 3}
    assert "can't show" in refused(state, "roll 2 wall")
    assert "can't show" in refused(state, "roll 3 ignore")


def test_steps_share_an_edge_and_a_move_may_use_fewer_pips_than_rolled():
    assert ends(play(red_at("b2"), "roll 1 claw"), "red large") == {"a2", "b1", "b3", "c2"}
    state = play(red_at("b2"), "roll 6 claw; move red large c1")
    assert unspent(state) == 4
    assert "takes 2 pips, and only 1 pip is left" in refused(
        play(red_at("b2"), "roll 1 claw"), "move red large c1"
    )


def test_white_walls_and_other_colors_walls_block_even_unused_colors():
    assert ends(play(red_at("b4", "a4-b4"), "roll 1 claw"), "red large") == {"b3", "b5"}


def test_a_pawn_crosses_its_own_wall_at_no_extra_cost():
    assert "sorry" in ends(play(red_at("d5"), "roll 1 claw"), "red large")


def test_the_sorry_space_is_one_space():
    state = play(tagged(), "roll 1 ignore")
    assert ends(state, "red small1") == {"b3", "b4", "c2", "d2", "e3", "e4", "c5", "d5"}
    assert "write 'sorry'" in refused(play(red_at("d5"), "roll 1 claw"), "move red large d4")


def test_no_pawn_enters_another_colors_home_used_or_not():
    assert "green's Home" in refused(play(red_at("e1"), "roll 3 ignore"), "move red large f1")
    assert "f2" not in ends(play(red_at("e1", "e1-e2", "d1-e1"), "roll 6 claw"), "red large")
    assert "yellow's Home" in refused(play(red_at("f5"), "roll 3 ignore"), "move red large f6")


def test_both_dice_are_optional():
    assert play(red_at("b2"), "roll 6 wall; end").view()["pawns"]["red"]["large"] == "b2"


def test_pips_split_among_pawns_and_each_moves_once():
    state = play(tagged(), "roll 3 claw; move red small1 e4")
    assert "only once" in refused(state, "move red small1 f4")
    assert "pips are all spent" in refused(play(state, "move red small2 c5"), "move red large d5")


def test_a_move_never_comes_back_to_where_it_began():
    assert "where it began" in refused(play(red_at("d6"), "roll 4 claw"), "move red large d6")


def test_an_ordinary_space_holds_one_pawn():
    assert "another pawn" in refused(play(red_at("d6"), "roll 1 claw"), "move red large e6")


def test_passing_through_a_pawn_costs_a_pip_for_its_space():
    assert unspent(play(red_at("d6", "d5-d6", "c6-d6"), "roll 6 claw; move red large e4")) == 3


def test_bump_is_free_even_when_pips_remain():
    assert "e5" in ends(play(red_at("d6"), "roll 1 claw"), "red large")
    assert unspent(play(red_at("d6"), "roll 4 claw; move red large e5")) == 3


def test_bump_obeys_walls_and_needs_an_unoccupied_space():
    assert ends(play(red_at("d6", "e5-e6"), "roll 1 claw"), "red large") == {"c6", "d5"}


def test_pawns_pass_and_bump_off_their_own_color():
    state = play(tagged(), "roll 2 claw; move red small1 e4")
    assert ends(state, "red small2") == {"d5", "e5", "f4", "e3"}


@pytest.mark.parametrize("red", ["claw", "ignore"])
def test_first_turn_leaves_home_over_own_wall_even_with_ignore_walls(red):
    state = play(game(), f"roll 1 {red}")
    assert ends(state, "red large") == {"b1"}
    assert "over its own wall" in refused(state, "move red large a2")


def test_first_turn_cannot_end_while_leaving_is_possible():
    assert "must leave Home" in refused(play(game(), "roll 1 claw"), "end")


def test_first_turn_ignore_walls_crosses_a_barricade_on_own_wall():
    assert ends(play(game("a1-b1"), "roll 1 ignore"), "red large") == {"b1"}


def test_first_turn_may_pass_when_leaving_is_impossible_even_by_own_doing_and_the_duty_lapses():
    state = play(
        game("e1-e2", barricades=True), "roll 1 wall; wall e1-e2 a1-b1; end", YELLOW_OUT, "roll 1 claw"
    )
    assert ends(state, "red large") == {"a2"}
    assert "end" in state.legal_actions()


def test_small_pawns_wait_until_tagged():
    assert "tags them" in refused(play(red_at("b2"), "roll 3 claw"), "move red small1 e4")


def test_untagged_large_pawn_stops_on_sorry():
    state = play(red_at("d5", "d5-e5"), "roll 2 claw")
    assert "stops on the SORRY! space" in refused(state, "move red large e4")


def test_after_a_tag_any_of_the_three_may_use_the_pips_left():
    state = play(red_at("d5"), "roll 2 claw; move red large sorry")
    assert [ends(state, f"red {pawn}") for pawn in ("large", "small1", "small2")] == [{"d5", "e4"}] * 3


def test_red_die_after_the_tagging_move_ends_the_moving():
    state = play(red_at("d5"), "roll 5 claw; move red large sorry; claw yellow home; dropped")
    assert state.legal_actions() == ["end"]


def test_after_tagging_sorry_is_passed_through_like_any_space():
    state = play(red_at("d5", "d5-e5"), "roll 2 claw; move red large sorry; move red large d5; end", PASS)
    assert "e4" in ends(play(state, "roll 2 claw"), "red large")


def test_small_pawn_stops_on_entering_home_and_never_moves_again():
    state = play(red_at("sorry", "b1-b2", "a2-b2", "a2-a3"), "roll 12 claw")
    assert "home" in ends(state, "red small1")
    assert "a2" not in ends(state, "red small1")
    assert "a2" in ends(state, "red large")
    after = play(state, "move red small1 home; end", PASS, "roll 3 claw")
    assert "never moves again" in refused(after, "move red small1 b1")


def test_small_pawns_freeze_while_large_pawn_is_home_and_thaw_in_the_turn_it_leaves():
    state = play(tagged(), "roll 6 ignore; move red large home; end", PASS, "roll 2 claw")
    assert refused(state, "move red small1 e4") == "red's small pawns are frozen while its large pawn is Home"
    assert state.view()["frozen"] == ["red"]
    assert "e4" in ends(play(state, "move red large a2"), "red small1")


def test_a_player_wins_the_moment_all_pawns_are_home():
    state = play(tagged(), "roll 12 ignore; move red small1 home; move red small2 home; move red large home")
    assert (state.winner, state.player, state.legal_actions(), state.chance_outcomes()) == (0, None, [], {})


def test_fast_game_costs_the_large_pawns_pips_plus_the_greater_of_the_small_pawns():
    state = play(tagged(fast=True), "roll 3 ignore; move red small1 a4")
    assert "a5" in ends(state, "red small2")
    assert ends(play(state, "move red small2 b5"), "red large") >= {"e4", "d5"}
    assert "f4" not in ends(play(state, "move red small2 b5"), "red large")
    assert not ends(play(state, "move red small2 b6"), "red large")


def test_two_sets_first_pawn_moved_fixes_the_turns_color():
    state = play(game(two_sets=True), "roll 6 claw; move yellow large e6")
    assert "only one colour" in refused(state, "move red large b1")


def test_two_sets_cannot_end_only_while_both_colors_wait_and_the_duty_lasts_until_a_color_moves():
    state = play(game(two_sets=True), "roll 1 claw")
    assert "must leave Home" in refused(state, "end")
    state = play(
        state, "move yellow large e6; end", "roll 1 claw; move blue large a5; end", PASS, PASS, "roll 1 claw"
    )
    assert ends(state, "red large") == {"b1"}


def test_two_sets_needs_all_six_pawns_home():
    def relay(color):
        return f"move {color} small1 home; move {color} small2 home; move {color} large home"

    blue_out = "roll 1 claw; move blue large a5; end"
    state = play(game(two_sets=True), "roll 6 ignore; move red large sorry; end", blue_out)
    state = play(
        state, f"roll 12 ignore; {relay('red')}; end", PASS, "roll 6 ignore; move yellow large sorry; end"
    )
    assert play(state, PASS, f"roll 12 ignore; {relay('yellow')}").winner == 0


def test_a_home_may_touch_the_sorry_space_and_share_its_wall():
    red = {"home": "e4", "walls": ["d4-e4", "d4-d5"]}
    assert ends(play(UBuild(maze=Maze.from_data(standard(red=red))), "roll 6 claw"), "red large") == {"sorry"}
