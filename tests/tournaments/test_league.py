import math
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import permutations

import numpy as np
import pytest

import sorrybox
from sorrybox import Shakin, UBuild, league
from sorrybox.tournaments.match import BotError, Match
from sorrybox.tournaments.sequential import SequentialTest


def first_action(state):
    return state.legal_actions()[0]


class Dawdler:
    def __init__(self, seed, seconds=0):
        self.rng, self.seconds = random.Random(seed), seconds

    def choose(self, state):
        try:
            time.sleep(self.seconds)
        except Exception:
            raise AssertionError("a bot's own handler caught the clock") from None
        return self.rng.choice(state.legal_actions())


def test_rotation_uses_every_order_and_each_round_is_even():
    match = Match(Shakin(4), ("normal",) * 4, 1, rotate=True)
    seatings = [tuple(match.seating(number)) for number in range(24)]
    assert sorted(seatings) == sorted(permutations(range(4)))
    for first in range(0, 24, 4):
        assert np.sort(seatings[first : first + 4], axis=0).T.tolist() == [[0, 1, 2, 3]] * 4


@pytest.mark.parametrize(("players", "count"), [(2, 2), (3, 6), (4, 6)])
def test_a_pair_shares_every_seat_equally(players, count):
    seatings = Match(Shakin(players), ("easy", "random", "normal"), 1, pair=(0, 2)).seatings
    assert len(set(seatings)) == count
    assert [Counter(seat) for seat in zip(*seatings, strict=True)] == [
        {0: count // 2, 2: count // 2}
    ] * players


@pytest.mark.parametrize("game", [Shakin(3), UBuild()])
def test_paired_games_are_the_same_compiled_or_not(game):
    match = Match(game, ("easy", "normal"), 3, pair=(0, 1))
    played = [match.play_in_python(number) for number in range(5, 13)]
    assert match.play(5, 8).tolist() == [(end.winner, turns, len(actions)) for end, turns, actions in played]


def test_a_deal_has_the_same_rolls_whoever_tries_the_claw():
    match = Match(UBuild(), ("random", "normal"), 3, pair=(0, 1), max_turns=12)
    games = [match.play_in_python(number)[2] for number in range(3)]
    rolls = [[action for action in actions if action.startswith("roll")][:8] for actions in games]
    grips = [
        [number for number, action in enumerate(actions) if action.startswith("claw")] for actions in games
    ]
    assert grips[0] != grips[1]
    assert rolls[0] == rolls[1] != rolls[2]


def test_bots_are_ranked_and_every_pair_plays_the_games_asked_for():
    standings = league(UBuild(), ["easy", "normal", "random"], 41, seed=1, max_turns=300)
    assert [rating.bot for rating in standings.ratings] == ["normal", "easy", "random"]
    assert [sum(result.wins) + result.capped for result in standings.results] == [41] * 3
    assert sum(rating.elo for rating in standings.ratings) == pytest.approx(0, abs=1e-6)
    two = league(UBuild(), ["easy", "normal"], 41, seed=1, max_turns=300, workers=2)
    assert two.results == standings.results[:1]


def test_two_bots_are_apart_by_the_log_of_their_odds():
    standings = league(UBuild(), ["normal", "easy"], 200, seed=2)
    (wins, losses), (best, worst) = standings.results[0].wins, standings.ratings
    assert best.elo - worst.elo == pytest.approx(400 * math.log10((wins + 0.5) / (losses + 0.5)))


def test_a_clean_sweep_has_finite_ratings_that_tell_the_bots_apart():
    standings = league(UBuild(), ["random", "normal"], 60, seed=1)
    best, worst = standings.ratings
    assert standings.results[0].wins == (0, 60)
    assert -1000 < worst.low < worst.elo < worst.high < best.low < best.elo < best.high < 1000


def test_intervals_of_equal_bots_cover_the_truth_about_as_often_as_they_say():
    ratings = [league(Shakin(3), ["random"] * 3, 300, seed).ratings for seed in range(200)]
    covered = np.mean([rating.low <= 0 <= rating.high for each in ratings for rating in each])
    assert 0.9 <= covered <= 0.99


def test_one_deal_is_no_evidence_that_the_shared_dice_help():
    standings = league(Shakin(4), ["normal", "normal"], 6, seed=1)
    assert standings.results[0].wins == (3, 3)
    assert standings.pairing_gain == 1
    assert standings.ratings[0].high > 100


def test_a_league_leaves_the_callers_generators_where_they_were():
    random.seed(5)
    np.random.seed(5)
    league(UBuild(), {"first": first_action, "easy": "easy"}, 1, seed=1, max_turns=2)
    assert random.random() == random.Random(5).random()
    assert np.random.rand() == np.random.RandomState(5).rand()


def test_the_sequential_test_stops_early_at_the_same_game_with_any_workers():
    one, two = (league(UBuild(), ["easy", "normal"], 10**6, 1, sequential=True, workers=n) for n in (1, 2))
    assert one == two
    assert one.better == 1
    assert one.results[0].games < 50


def test_the_sequential_test_is_seldom_fooled_and_finds_a_small_edge():
    rng = np.random.default_rng(1)

    def verdict(share):
        test = SequentialTest()
        test.weigh(rng.binomial(2, share, 3000) / 2)
        return test.better

    assert sum(verdict(0.5) is not None for _ in range(200)) <= 10
    assert [verdict(0.55), verdict(0.45)] == [0, 1]


def test_own_bots_come_in_every_form_under_the_names_given():
    bots = {"class": Dawdler, "function": first_action, "object": Dawdler(1), "ours": "easy"}
    standings = league(Shakin(3), bots, 6, seed=1)
    assert {rating.bot for rating in standings.ratings} == set(bots)
    assert standings.results[-1].bots == ("object", "ours")


def test_an_own_bot_plays_itself_though_it_has_the_name_of_a_built_in_one():
    with pytest.raises(BotError, match="ZeroDivisionError"):
        league(UBuild(), {"normal": lambda state: 1 / 0, "easy": "easy"}, 1, seed=1)


def test_a_bot_that_hangs_is_stopped_and_loses_on_time():
    bots = {"asleep": partial(Dawdler, seconds=3600), "easy": "easy"}
    (result,) = league(UBuild(), bots, 4, seed=1, move_time=0.02).results
    assert (result.wins, result.late) == ((0, 4), (4, 0))


def ponders(state):
    """For far longer than it may, but not for ever, so that a broken clock fails the test."""
    end = time.monotonic() + 30
    while time.monotonic() < end:
        pass
    raise AssertionError("it was never stopped")


def shrugs_off_the_clock(state):
    with suppress(BaseException):
        time.sleep(0.1)
    return first_action(state)


@pytest.mark.parametrize("bot", [ponders, partial(Dawdler, seconds=0.1), shrugs_off_the_clock])
@pytest.mark.parametrize("lacking", ["alarms", "the main thread"])
def test_a_late_bot_loses_on_windows_and_on_a_dask_workers_thread(bot, lacking, monkeypatch):
    play = partial(league, UBuild(), {"late": bot, "easy": "easy"}, 2, seed=1, move_time=0.02)
    if lacking == "alarms":
        monkeypatch.delattr(signal, "setitimer")
        (result,) = play().results
    else:
        with ThreadPoolExecutor() as thread:
            (result,) = thread.submit(play).result().results
    assert (result.wins, result.late) == ((0, 2), (2, 0))


def test_a_league_plays_from_a_position():
    game = UBuild()
    start = game.arrange(
        {"pawns": {"red": {"large": "c1", "small1": "home", "small2": "b2"}}, "tagged": ["red"]}
    )
    match = Match(game, ("normal", "normal"), 1, start=start)
    assert (
        np.count_nonzero(match.play(0, 100)["winner"] == 0)
        == sorrybox.rollouts(start, 100, "normal", 1).wins[0]
    )
    # Whoever has red wins, so neither bot gains.
    assert abs(league(game, ["normal", "easy"], 40, 1, start=start).ratings[0].elo) < 100


def test_a_match_from_the_middle_of_a_turn_is_capped_alike_compiled_or_not():
    match = Match(UBuild(), ("easy", "easy"), 1, start=UBuild().start().apply("roll 3 claw"))
    match = replace(match, max_turns=2)
    _, turns, actions = match.play_in_python(0)
    assert match.play(0, 1).tolist() == [(-1, turns, len(actions))]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"bots": ["easy"]}, ValueError, "at least two bots"),
        ({"bots": "easy,normal"}, TypeError, "bots is a list"),
        ({"bots": ["easy", "os:system"]}, ValueError, "bots"),
        ({"bots": ["easy", first_action]}, TypeError, "give your own bots names"),
        ({"bots": {"a": "easy", "b": 3}}, ValueError, "has no method choose"),
        ({"bots": {"a": "easy", "b": lambda state: "end"}}, BotError, "illegal"),
        ({"bots": {"a": "easy", "b": lambda state: "end"}, "workers": 2}, ValueError, "b can't be sent"),
        ({"bots": ["easy"] * 3, "sequential": True}, ValueError, "between two bots"),
        ({"move_time": float("nan")}, ValueError, "some seconds"),
        ({"start": Shakin().start()}, ValueError, "position of Shakin"),
        ({"games": 0}, ValueError, "games"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        league(UBuild(), **{"bots": ["easy", "normal"], "games": 4, "seed": 1, **arguments})
