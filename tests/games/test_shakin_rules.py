import pytest

from sorrybox import Shakin
from sorrybox.tournaments.match import Match
from sorrybox.tournaments.simulation import simulate
from tests.games.scenes import play, refused


def dice(state, area):
    return list(state.view()[area].values())


@pytest.mark.parametrize(
    ("players", "colors"),
    [(None, "red yellow"), (3, "red blue yellow"), (4, "red blue yellow green")],
)
def test_each_player_starts_with_four_dice_in_start(players, colors):
    view = Shakin(players).start().view()
    assert view["start"] == dict.fromkeys(colors.split(), 4)
    assert view["home"] == dict.fromkeys(colors.split(), 0)


def test_a_regular_die_has_each_color_once_and_two_blanks_and_the_blue_die_four_blanks():
    state = play(Shakin(), "roll YYY. blank", "roll ....... blank")
    regular = {"R": 1, "B": 1, "Y": 1, "G": 1, ".": 2}
    blue = {"sorry": 1, "slide": 1, "blank": 4}
    odds = {f"roll {face} {word}": a * b / 36 for face, a in regular.items() for word, b in blue.items()}
    assert state.chance_outcomes() == pytest.approx(odds)


def test_every_die_in_start_is_rolled():
    assert "4 dice, not 3" in refused(Shakin().start(), "roll RRR blank")


def test_own_color_goes_home_blanks_stay_and_other_colors_go_to_their_players():
    state = play(Shakin(4), "roll RYG. blank")
    assert (dice(state, "home"), dice(state, "start")) == ([1, 0, 0, 0], [1, 4, 5, 5])


def test_a_color_that_nobody_plays_goes_left():
    assert dice(play(Shakin(colors=["red", "yellow", "blue"]), "roll GG.. blank"), "start") == [2, 6, 4]


def test_with_nothing_in_start_the_blue_die_is_rolled_alone():
    state = play(Shakin(), "roll YYYY blank", "roll Y....... blank")
    assert set(state.chance_outcomes()) == {"roll sorry", "roll slide", "roll blank"}
    assert dice(play(state, "roll sorry; take yellow"), "start") == [1, 7]


def test_slide_sends_only_one_home_die_left_even_one_just_rolled():
    state = play(Shakin(3), "roll RR.. slide")
    assert (dice(state, "home"), dice(state, "start")) == ([1, 0, 0], [2, 5, 4])


def test_slide_does_nothing_with_an_empty_home():
    assert dice(play(Shakin(), "roll .... slide"), "start") == [4, 4]


def test_slide_comes_before_the_win_is_checked():
    assert play(Shakin(), "roll RRRR slide").winner is None


def test_four_dice_home_win():
    state = play(Shakin(), "roll RRRR blank")
    assert (state.winner, state.player, state.is_over) == (0, None, True)
    assert "over" in refused(state, "roll YYYY blank")


def test_a_fifth_die_does_no_harm():
    assert play(Shakin(), "roll Y... blank", "roll YYYYY blank").winner == 1


def test_a_sorry_rolled_with_the_win_is_not_played():
    state = play(Shakin(), "roll R... blank", "roll YYYY sorry")
    assert (state.winner, dice(state, "home")) == (1, [1, 4])


def test_sorry_must_take_a_die_from_an_opponents_home_into_start():
    state = play(Shakin(3), "roll R... blank", "roll B... sorry")
    assert state.legal_actions() == ["take red"]
    assert "must take" in refused(state, "roll ... blank")
    assert "never from your own" in refused(state, "take blue")
    assert "no die in HOME" in refused(state, "take yellow")
    assert "nobody plays green" in refused(state, "take green")
    after = state.apply("take red")
    assert (dice(after, "home"), dice(after, "start"), after.player) == ([0, 1, 0], [3, 4, 4], 2)


def test_sorry_does_nothing_when_no_opponent_has_a_die_home():
    state = play(Shakin(), "roll R... sorry")
    assert (state.player, state.is_chance) == (1, True)


@pytest.mark.parametrize(
    ("odds", "turns"),
    [
        ([0.491138, 0.508862], 13.721),
        ([0.319327, 0.333402, 0.347271], 14.605),
        ([0.233189, 0.246159, 0.256232, 0.264420], 17.086),
    ],
)
def test_simulated_odds_agree_with_the_exact_ones(odds, turns):
    games = 1_000_000
    tally = simulate(Match(Shakin(len(odds)), ("random",) * len(odds), seed=1), games)
    # Four standard errors.
    assert [wins / games for wins in tally.wins] == pytest.approx(odds, abs=0.002)
    assert tally.turns / games == pytest.approx(turns, abs=0.04)
