"""Measuring a maze: the games, the routes and the verdict."""

import json
import random
from itertools import pairwise

import numpy as np
import pytest

from sorrybox import Maze, UBuild
from sorrybox.games.ubuild.maze import shelf_names
from sorrybox.support.catalogue import english
from sorrybox.support.jobs import finish
from sorrybox.tournaments.match import Match
from sorrybox.workshop import meter as meters
from sorrybox.workshop.meter import Meter
from sorrybox.workshop.meter_report import report, verdict
from sorrybox.workshop.shortest_routes import shortest_walks
from tests.games.mazes import random_game
from tests.games.oracle import COLORS, all_squares, neighbours, slot
from tests.workshop.mazes import GREEN_NEXT_DOOR, RED_SHUT_IN, STANDARD, with_white


def measured(games, players=4, max_turns=2000, **options):
    return finish(Meter(UBuild(players, **options), 1, max_turns).measure(games))


def verdict_on(wins, capped=0, **options):
    meter = Meter(UBuild(len(wins), **options), 0)
    meter.wins[0], meter.games = wins, sum(wins) + capped
    meter.lengths[30] = sum(wins)
    found = report(meter)
    return found["rating"], english(verdict(found))


def test_the_games_that_red_starts_are_the_simulators_own():
    results = Match(UBuild(4), ("normal",) * 4, 1).play(0, 120)[::4]
    meter = measured(120)
    assert meter.wins[0].tolist() == np.bincount(results["winner"], minlength=4).tolist()
    assert meter.wins.sum(axis=1).tolist() == [30] * 4


def test_the_first_turn_rotates():
    # With these dice, whoever starts in this maze wins at once.
    meter = measured(40, maze=GREEN_NEXT_DOOR, blue_die=[12], red_die=["ignore"], fast=True)
    assert meter.wins_by_turn.tolist() == [40, 0, 0, 0]
    assert meter.rates.tolist() == [0.25] * 4
    assert report(meter)["first_player"]["rate"] == 1
    assert report(meter)["rounds"] == {"short": 1, "usual": 1, "long": 1}


def test_pauses_change_nothing():
    stepwise = Meter(UBuild(4), 1)
    for games in (1, 7, 50, 90):
        finish(stepwise.measure(games))
    assert report(stepwise) == report(measured(90))


@pytest.mark.parametrize(
    ("wins", "rating", "words"),
    [
        ([780, 790, 790, 1640], "unfair", "green wins 41% of four-player games; a fair share is 25%."),
        ([1120, 640, 1120, 1120], "unfair", "blue wins only 16% of four-player games"),
        ([1020, 990, 1010, 980], "fair", "every colour wins close to 25% of four-player games."),
        ([1160, 950, 950, 940], "uneven", "red wins 29%"),
        ([35, 20, 25, 20], "unsure", "Can't tell yet: the bots need to play it some more."),
        ([25, 25, 25, 25], "unsure", "Can't tell yet"),
        ([8, 0, 0, 0], "unsure", "Can't tell yet"),
        ([1600, 2400], "unfair", "yellow wins 60% of two-player games; a fair share is 50%."),
        ([1340, 1330, 1330], "fair", "close to 33% of three-player games"),
    ],
)
def test_the_verdict_says_no_more_than_the_games_show(wins, rating, words):
    found = verdict_on(wins)
    assert found[0] == rating
    assert words in found[1]


def test_two_sets_are_judged_by_player():
    assert "red and yellow win 70%" in verdict_on([700, 300], two_sets=True)[1]


def test_a_short_cut_is_found_unfair():
    found = report(measured(200, maze=GREEN_NEXT_DOOR))
    assert found["rating"] == "unfair"
    assert english(verdict(found)).startswith("Not fair: green wins")
    assert (
        found["colors"]["green"]["low"] < found["colors"]["green"]["rate"] < found["colors"]["green"]["high"]
    )


def test_capped_games_are_counted_and_never_won():
    found = report(measured(12, max_turns=2, blue_die=[1]))
    assert (found["capped"], found["rounds"], found["rating"]) == (12, None, "endless")
    assert [each["wins"] for each in found["colors"].values()] == [0] * 4
    json.dumps(found, allow_nan=False)


def test_very_long_games_end_the_default_measurement_early(monkeypatch):
    monkeypatch.setattr(meters, "_MOST_TURNS", 3000)
    assert 0 < measured(None).games < 200
    assert measured(200).games == 200


def test_traffic_counts_every_square_on_the_way():
    # Red can only walk its one shortest route, there with the large pawn and back with all three.
    game = {"maze": "butterfly", "blue_die": [12], "red_die": ["claw"], "claw_chance": 0}
    found = report(measured(40, players=2, **game))
    route, traffic = found["routes"]["red"], found["traffic"]["red"]
    assert set(found["traffic"]) == {"red", "yellow"}
    assert traffic[route[1]] >= 1
    assert traffic[route[-2]] > traffic[route[-1]] > 0.9
    assert not {Maze.load("butterfly").to_data()[color]["home"] for color in ("blue", "green")} & set(traffic)


@pytest.mark.parametrize("name", shelf_names())
def test_a_route_is_a_shortest_one_that_crosses_only_its_colours_walls(name):
    data = Maze.load(name).to_data()
    for color, route in shortest_walks(Maze.load(name).plan).items():
        others = [data[other] for other in COLORS if other != color]
        closed = {*data["white"], *(wall for other in others for wall in other["walls"])}
        allowed = set(all_squares(data["size"])) - {other["home"] for other in others}
        assert route[0] == data[color]["home"]
        assert slot(*route[:2]) in data[color]["walls"]
        reached = {route[0]}
        for here, there in pairwise(route):
            assert there in allowed.intersection(neighbours(here, data["size"]))
            assert slot(here, there) not in closed
            assert reached.isdisjoint(data["sorry"])
            steps = [(one, other) for one in reached for other in neighbours(one, data["size"])]
            reached |= {other for one, other in steps if other in allowed and slot(one, other) not in closed}
        assert route[-1] in data["sorry"]


def test_any_game_can_be_measured_and_its_routes_agree_with_the_rules():
    for seed in range(40):
        game = random_game(random.Random(seed))
        found = report(finish(Meter(game, seed, 50).measure(2)))
        json.dumps(found, allow_nan=False)
        assert [color for color in COLORS if found["routes"].get(color, "") is None] == game.closed_routes()
        assert all(route[-1] in game.maze.to_data()["sorry"] for route in found["routes"].values() if route)


def test_the_standard_routes_are_ten_steps():
    assert [len(route) - 1 for route in shortest_walks(Maze.load("standard").plan).values()] == [10] * 4


def test_a_route_comes_back_through_home_from_a_dead_end():
    maze = Maze.from_data(with_white(STANDARD, add=["b1-b2", "b1-c1"]))
    route = shortest_walks(maze.plan)["red"]
    assert route[:4] == ["a1", "b1", "a1", "a2"]


def test_a_route_that_only_white_walls_close_is_a_warning():
    found = report(measured(4, maze=RED_SHUT_IN))
    assert found["routes"]["red"] is None
    assert [english(warning)[:30] for warning in found["warnings"]] == ["white walls close red's route "]
    assert report(measured(4))["warnings"] == []
